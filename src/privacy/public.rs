//! The institutions that stay verbatim. In the list, `*` at either end stands for any words.

use super::atoms::keys;
use super::name::{LEGAL_FORMS, NameKind};

pub fn usual_institutions() -> impl Iterator<Item = &'static str> {
    include_str!("public-institutions.txt").lines()
}

struct Pattern {
    words: Vec<String>,
    has_open_start: bool,
    has_open_end: bool,
}

pub struct PublicList(Vec<Pattern>);

impl PublicList {
    pub fn new(lines: &[String]) -> Self {
        let pattern = |line: &String| Pattern {
            words: keys(line),
            has_open_start: line.starts_with('*'),
            has_open_end: line.ends_with('*'),
        };
        Self(lines.iter().map(pattern).filter(|pattern| !pattern.words.is_empty()).collect())
    }

    /// A person is never an institution, whatever her name.
    pub fn has(&self, name: &str, kind: NameKind) -> bool {
        kind == NameKind::Organization && self.covers(name)
    }

    pub fn covers(&self, name: &str) -> bool {
        let all = keys(name);
        let is_company = all.last().is_some_and(|word| LEGAL_FORMS.has(word));
        let is_prefix = |word: &&String| matches!(word.as_str(), "the" | "us" | "uk" | "u" | "s");
        let words = &all[all.iter().take_while(is_prefix).count()..];
        self.0.iter().any(|pattern| {
            let fits = |(at, window): (usize, &[String])| {
                window == pattern.words
                    && (at == 0 || pattern.has_open_start)
                    && (at + window.len() == words.len() || pattern.has_open_end)
            };
            all == pattern.words
                || (!is_company && words.windows(pattern.words.len()).enumerate().any(fits))
        })
    }
}
