//! A language's words for those that the rules look for.

use std::collections::HashMap;

use super::digits::roman;
use super::tokens::{Kind, Token, tokens};

/// In a phrase, it stands for a number, which takes its place in the English.
pub const NUMBER: &str = "#";

pub struct Glossary {
    /// By a phrase's first word.
    whole: HashMap<String, Vec<Phrase>>,
    /// Those that open with a pattern or a number.
    open: Vec<Phrase>,
}

struct Phrase {
    parts: Vec<String>,
    english: &'static str,
}

pub struct Match {
    pub english: &'static str,
    /// How many tokens it takes.
    pub length: usize,
    /// The token that `#` stands for.
    pub number: Option<usize>,
}

impl Glossary {
    /// Each line is `english = phrase | phrase`. A `*` at the end of a word stands for any ending.
    pub fn parse(file: &'static str) -> Self {
        let mut glossary = Self { whole: HashMap::new(), open: Vec::new() };
        for (english, phrases) in file.lines().filter_map(|line| line.split_once(" = ")) {
            for phrase in phrases.split('|') {
                let mut parts: Vec<String> = Vec::new();
                for token in tokens(phrase) {
                    match parts.last_mut().filter(|_| matches!(token.text, "*" | "'")) {
                        Some(word) => word.push_str(token.text),
                        None => parts.push(token.lower),
                    }
                }
                let is_open = parts[0] == NUMBER || parts[0].ends_with('*');
                let list = match is_open {
                    true => &mut glossary.open,
                    false => glossary.whole.entry(parts[0].clone()).or_default(),
                };
                list.push(Phrase { parts, english });
            }
        }
        glossary
    }

    /// The longest phrase that the tokens open with. Of equals, a whole word wins, and then the first.
    pub fn longest(&self, tokens: &[Token]) -> Option<Match> {
        let phrases =
            self.whole.get(&tokens.first()?.lower).into_iter().flatten().chain(&self.open);
        let phrase = phrases.filter(|it| it.opens(tokens)).rev().max_by_key(|it| it.parts.len())?;
        let number = phrase.parts.iter().position(|part| part == NUMBER);
        Some(Match { english: phrase.english, length: phrase.parts.len(), number })
    }

    /// Quicker than `english_for`, since it tries no pattern. The word is in lower case.
    pub fn for_whole_word(&self, word: &str) -> Option<&'static str> {
        self.whole.get(word)?.iter().find(|it| it.parts.len() == 1).map(|it| it.english)
    }

    pub fn english_for(&self, word: &str) -> Option<&'static str> {
        self.longest(&tokens(word)).map(|found| found.english)
    }
}

impl Phrase {
    fn opens(&self, tokens: &[Token]) -> bool {
        let fits = |(part, token): (&String, &Token)| match part.as_str() {
            NUMBER if token.kind == Kind::Number => true,
            NUMBER => self.english.ends_with("century") && roman(token.text).is_some(),
            pattern => fits(pattern, &token.lower),
        };
        self.parts.len() <= tokens.len() && self.parts.iter().zip(tokens).all(fits)
    }
}

/// A `*` in the pattern stands for any letters.
pub fn fits(pattern: &str, word: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => word.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => pattern == word,
    }
}
