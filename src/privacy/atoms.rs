//! The units in which names are matched: runs of letters or of digits, without case or accents.

use std::ops::Range;

use crate::text::{decomposed, is_combining_mark};

/// From here on scripts have no spaces, so each character is an atom.
const UNSPACED: char = '\u{2e80}';

#[derive(Clone, Debug)]
pub struct Atom {
    pub key: String,
    pub span: Range<usize>,
    /// Also true of digits, and of scripts that have no case.
    pub is_capitalised: bool,
    pub is_upper: bool,
}

impl Atom {
    pub fn new(text: &str, span: Range<usize>) -> Self {
        let word = &text[span.clone()];
        Self {
            key: fold(word),
            is_capitalised: !word.starts_with(char::is_lowercase),
            is_upper: !word.contains(char::is_lowercase),
            span,
        }
    }

    pub fn is_initial(&self) -> bool {
        self.key.chars().count() == 1 && self.is_word()
    }

    /// Letters of a script that has spaces.
    pub fn is_word(&self) -> bool {
        self.key.starts_with(|c: char| c.is_alphabetic() && c < UNSPACED)
    }

    /// "JaneOkafor" as two atoms.
    pub fn humps(&self, text: &str) -> Vec<Self> {
        let letters: Vec<_> = text[self.span.clone()].char_indices().collect();
        let is_lower = |at: usize| letters.get(at).is_some_and(|(_, c)| c.is_lowercase());
        let is_hump =
            |&at: &usize| letters[at].1.is_uppercase() && (is_lower(at - 1) || is_lower(at + 1));
        let cuts = (1..letters.len()).filter(is_hump).map(|at| self.span.start + letters[at].0);
        let mut start = self.span.start;
        let hump = |end| Self::new(text, std::mem::replace(&mut start, end)..end);
        cuts.chain([self.span.end]).map(hump).collect()
    }
}

pub fn atoms(text: &str) -> Vec<Atom> {
    let (mut atoms, mut start) = (Vec::new(), 0);
    while let Some(skipped) = text[start..].find(char::is_alphanumeric) {
        start += skipped;
        let end = start + atom_length(&text[start..]);
        atoms.push(Atom::new(text, start..end));
        start = end;
    }
    atoms
}

pub fn keys(text: &str) -> Vec<String> {
    atoms(text).into_iter().map(|atom| atom.key).collect()
}

/// What stands between two atoms.
pub fn gap<'a>(text: &'a str, left: &Atom, right: &Atom) -> &'a str {
    &text[left.span.end..right.span.start]
}

fn atom_length(text: &str) -> usize {
    let first = text.chars().next().unwrap_or_default();
    let is_letter = |c: char| (c.is_alphabetic() && c < UNSPACED) || is_combining_mark(c);
    if first.is_numeric() {
        return text.len() - text.trim_start_matches(char::is_numeric).len();
    }
    if !is_letter(first) {
        return first.len_utf8();
    }
    let mut rest = text.trim_start_matches(is_letter);
    loop {
        let is_irish = matches!(&text[..text.len() - rest.len()], "O" | "D");
        let after_apostrophe = rest.strip_prefix(['\'', '’']).filter(|_| is_irish);
        let after_line = rest.strip_prefix("-\n").or_else(|| rest.strip_prefix("-\r\n"));
        let next = after_apostrophe
            .filter(|next| next.starts_with(char::is_uppercase))
            .or(after_line.filter(|next| next.starts_with(char::is_lowercase)))
            .or_else(|| rest.strip_prefix(['\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}']));
        match next {
            Some(next) if next.starts_with(is_letter) => rest = next.trim_start_matches(is_letter),
            _ => return text.len() - rest.len(),
        }
    }
}

pub fn fold(word: &str) -> String {
    let mut key = String::new();
    for letter in decomposed(word).flat_map(char::to_lowercase) {
        match letter {
            'ł' => key.push('l'),
            'ı' => key.push('i'),
            'ø' => key.push('o'),
            'đ' | 'ð' => key.push('d'),
            'ß' => key.push_str("ss"),
            'æ' => key.push_str("ae"),
            'œ' => key.push_str("oe"),
            _ if letter.is_alphanumeric() && !is_combining_mark(letter) => key.push(letter),
            _ => {}
        }
    }
    key
}

/// An address with its `%20` and the like read out.
pub fn decoded(address: &str) -> String {
    let escaped = address.replace('&', "%26").replace('=', "%3D").replace('+', "%2B");
    url::form_urlencoded::parse(escaped.as_bytes()).map(|(text, _)| text).collect()
}
