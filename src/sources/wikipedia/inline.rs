//! The words inside an element, on one line.

use crate::sources::html::{Element, Node};

/// Stands where a line or list item ended, until it is known what should part them.
const BREAK: char = '\u{1e}';

pub fn is_block(element: &Element) -> bool {
    matches!(
        element.name.as_str(),
        "blockquote"
            | "caption"
            | "center"
            | "dd"
            | "div"
            | "dl"
            | "dt"
            | "hr"
            | "li"
            | "ol"
            | "p"
            | "pre"
            | "section"
            | "table"
            | "td"
            | "th"
            | "ul"
            | "h1"
            | "h2"
            | "h3"
            | "h4"
            | "h5"
            | "h6"
    )
}

/// Lines and list items are parted by `separator`. Tables are left out: they get lines of their own.
pub fn line(nodes: &[Node], separator: &str) -> String {
    let mut raw = String::new();
    collect(nodes, &mut raw);
    raw.retain(|c| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}'));
    let mut line = String::new();
    for part in raw.split(BREAK).filter(|part| !part.trim().is_empty()) {
        let runs_on = line.ends_with([',', ';', ':', '.']) || part.trim().starts_with('(');
        if !line.is_empty() {
            line.push_str(if runs_on { " " } else { separator });
        }
        line.push_str(&part.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    line
}

fn collect(nodes: &[Node], out: &mut String) {
    for node in nodes {
        let element = match node {
            Node::Text(text) => {
                out.push_str(text);
                continue;
            }
            Node::Element(element) => element,
        };
        match element.name.as_str() {
            "br" | "table" => out.push(BREAK),
            "sup" => out.push_str(&raised(line(&element.children, " "))),
            // A formula is a picture, and without it the sentence would say something else.
            "img" if element.attribute("class").contains("mwe-math") => {
                out.push_str(element.attribute("alt"));
            }
            _ if is_block(element) => {
                out.push(BREAK);
                collect(&element.children, out);
                out.push(BREAK);
            }
            _ => collect(&element.children, out),
        }
    }
}

/// Keeps 10⁶ from reading as 106.
fn raised(text: String) -> String {
    let raise = |c: char| match c {
        '-' | '−' => Some('⁻'),
        _ => "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(c.to_digit(10)? as usize),
    };
    text.chars().map(raise).collect::<Option<String>>().unwrap_or(text)
}
