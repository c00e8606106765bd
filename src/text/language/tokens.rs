//! The pieces that a glossary is matched against.

use std::ops::Range;

use super::digits;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    /// With its apostrophe, where it has lost a vowel: "l'".
    Word,
    Sign,
}

pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub lower: String,
    pub span: Range<usize>,
}

impl Token<'_> {
    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let (kind, length) = if first.is_ascii_digit() {
            (Kind::Number, digits::length(rest))
        } else if first.is_alphabetic() {
            let end = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
            let after = rest[end..].strip_prefix(['\'', '’']);
            let elided = after.filter(|after| after.starts_with(char::is_alphanumeric));
            (Kind::Word, elided.map_or(end, |after| rest.len() - after.len()))
        } else {
            (Kind::Sign, first.len_utf8())
        };
        let (start, own) = (text.len() - rest.len(), &rest[..length]);
        let lower = own.to_lowercase().replace('’', "'");
        found.push(Token { kind, text: own, lower, span: start..start + length });
        rest = rest[length..].trim_start();
    }
    found
}
