//! Turns what a service sends into plain values.

use serde_json::Value;
use url::Url;

use super::html::{self, Element, Node};

/// A string that is not blank.
pub fn text_of(value: &Value) -> Option<String> {
    value.as_str().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
}

/// Only an address that is safe to offer as a link.
pub fn link_of(value: &Value) -> Option<String> {
    let url = Url::parse(value.as_str()?).ok()?;
    matches!(url.scheme(), "http" | "https").then(|| url.into())
}

/// The text of a little HTML, such as an abstract.
pub fn without_markup(markup: &str) -> String {
    let mut text = String::new();
    write(&html::parse(markup, |tag| matches!(&*tag.name, "script" | "style")), &mut text);
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn write(element: &Element, text: &mut String) {
    let (before, after) = match element.name.as_str() {
        "p" | "div" | "br" | "li" | "h1" | "h2" | "h3" | "h4" | "title" => ("\n", "\n"),
        // Ten to the fifth must not become 105.
        "sup" => ("^", ""),
        _ => ("", ""),
    };
    text.push_str(before);
    for node in &element.children {
        match node {
            Node::Text(words) => text.push_str(&words.replace('\n', " ")),
            Node::Element(child) => write(child, text),
        }
    }
    text.push_str(after);
}
