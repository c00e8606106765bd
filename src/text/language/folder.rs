//! What `lang/<code>/` says of a language.

use std::sync::LazyLock;

use rust_stemmers::Algorithm;
use serde::Deserialize;

use super::glossary::Glossary;
use crate::text::{WordSet, is_month, words};

macro_rules! folder {
    ($code:literal) => {
        Folder {
            code: $code,
            grammar: serde_json::from_str(folder!($code, "grammar.json"))
                .expect("a valid grammar.json"),
            stop_words: WordSet::new(folder!($code, "stop-words.txt")),
            abbreviations: WordSet::new(folder!($code, "abbreviations.txt")),
            telling_words: folder!($code, "telling-words.txt"),
            glossary: LazyLock::new(|| Glossary::parse(folder!($code, "glossary.txt"))),
        }
    };
    ($code:literal, $file:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/lang/", $code, "/", $file))
    };
}

pub static FOLDERS: LazyLock<Vec<Folder>> =
    LazyLock::new(|| include!(concat!(env!("OUT_DIR"), "/languages.rs")).into());

pub struct Folder {
    pub code: &'static str,
    pub grammar: Grammar,
    stop_words: WordSet,
    abbreviations: WordSet,
    pub telling_words: &'static str,
    pub glossary: LazyLock<Glossary>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grammar {
    pub stemmer: Algorithm,
    /// Some of its countries write 1,234.5 and others 1.234,5.
    #[serde(default)]
    pub has_both_number_styles: bool,
    #[serde(default)]
    pub has_dot_after_ordinals: bool,
    /// Where every noun has a capital: the words that show what follows to be no name.
    #[serde(default)]
    pub determiners: Vec<String>,
    /// Patterns with one `*`.
    pub participles: Vec<String>,
    /// How many words after its "has" or "is" a participle may stand.
    pub participle_within: usize,
}

impl Folder {
    /// Words in capitals are kept, since "UN" and "ES" are names.
    pub fn is_stop_word(&self, word: &str) -> bool {
        let is_acronym = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase());
        !is_acronym && self.stop_words.has(&word.to_lowercase().replace('’', "'"))
    }

    pub fn is_determiner(&self, word: &str) -> bool {
        self.grammar.determiners.contains(&word.to_lowercase())
    }

    /// Whether `before` ends with an abbreviation, and `after` does not open like a sentence.
    pub fn abbreviates(&self, before: &str, after: &str) -> bool {
        let word = before.rsplit([' ', '\u{a0}', '(', '\n']).next().unwrap_or_default();
        self.abbreviations.has(&word.to_lowercase()) && !self.opens_a_sentence(after)
    }

    /// Whether `before` ends with a number that the full stop after it makes an ordinal.
    pub fn is_ordinal(&self, before: &str, after: &str) -> bool {
        let mut earlier = before.split_whitespace().rev();
        let is_number = |word: &str| word.len() <= 3 && word.bytes().all(|it| it.is_ascii_digit());
        let is_a_month = |word: &str| self.glossary.english_for(word).is_some_and(is_month);
        self.grammar.has_dot_after_ordinals
            && earlier.next().is_some_and(is_number)
            && (words(after).next().is_some_and(|word| is_a_month(word.text))
                || (earlier.next().is_some_and(|word| self.is_determiner(word))
                    && !self.opens_a_sentence(after)))
    }

    fn opens_a_sentence(&self, text: &str) -> bool {
        words(text).next().is_none_or(|word| word.is_capitalised() && self.is_stop_word(word.text))
    }
}
