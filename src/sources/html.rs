//! A tree of HTML that closes its tags, as a wiki's does. Repairing tag soup takes a far larger parser.

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// Readers of the tree recurse, so deeper elements are flattened.
const GREATEST_DEPTH: usize = 100;
const VOID_ELEMENTS: &[&str] = &[
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
];

pub enum Node {
    Text(String),
    Element(Element),
}

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
}

impl Element {
    /// Empty if the attribute is absent.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        self.attributes.iter().any(|(key, _)| key == name)
    }

    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.attribute("class").split_whitespace()
    }

    pub fn has_class(&self, name: &str) -> bool {
        self.classes().any(|class| class == name)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }
}

/// A nameless root that holds everything but the `unwanted` elements.
pub fn parse(html: &str, unwanted: impl Fn(&Element) -> bool) -> Element {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut open = vec![Element::default()];
    let add = |open: &mut Vec<Element>, node: Node| {
        let is_wanted = !matches!(&node, Node::Element(element) if unwanted(element));
        if let Some(parent) = open.last_mut().filter(|_| is_wanted) {
            parent.children.push(node);
        }
    };
    let close_to = |open: &mut Vec<Element>, depth: usize| {
        while let Some(element) = (open.len() > depth).then(|| open.pop()).flatten() {
            add(open, Node::Element(element));
        }
    };

    let mut emitter = DefaultEmitter::default();
    // So that a "<" in a style or script opens no tag.
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => {
                let attributes =
                    tag.attributes.iter().map(|(key, value)| (text(key), text(value))).collect();
                let element = Element { name: text(&tag.name), attributes, children: Vec::new() };
                let is_empty = tag.self_closing || VOID_ELEMENTS.contains(&element.name.as_str());
                if is_empty || open.len() > GREATEST_DEPTH {
                    add(&mut open, Node::Element(element));
                } else {
                    open.push(element);
                }
            }
            Token::EndTag(tag) => {
                let name = text(&tag.name);
                if let Some(depth) = open.iter().rposition(|element| element.name == name) {
                    close_to(&mut open, depth);
                }
            }
            Token::String(words) => add(&mut open, Node::Text(text(&words))),
            _ => {}
        }
    }
    close_to(&mut open, 1);
    open.pop().unwrap_or_default()
}
