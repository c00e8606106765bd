//! A text's language, and what follows from it. `CONTRIBUTING.md` describes a language's folder.

mod detect;
mod digits;
mod folder;
mod gloss;
mod glossary;
mod numbers;
#[cfg(test)]
mod tests;
mod tokens;

use detect::{ENGLISH, is_plainly_english, is_plainly_foreign};
pub use detect::{language, language_within};
use folder::{FOLDERS, Folder};
pub use gloss::Gloss;

use super::words::stem_with;
use super::{is_stop_word, stem, words};

/// So many bytes at its start tell a document's language.
const HEAD: usize = 1200;

/// English, a language with a folder in `lang/`, or one that only an LLM can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language(&'static str);

impl Language {
    pub const ENGLISH: Self = Self(ENGLISH);

    pub fn of(text: &str) -> Self {
        Self(language(text))
    }

    /// Of a sentence that stands in a text in this language.
    pub fn or_that_of(self, sentence: &str) -> Self {
        Self(language_within(sentence, self.0))
    }

    /// A list of names or a row of figures is in no language, so in doubt a source is English.
    pub fn of_source(text: &str) -> Self {
        let head = &text[..text.floor_char_boundary(HEAD)];
        if !is_plainly_english(head) && is_plainly_foreign(head) {
            Self::of(head)
        } else {
            Self::ENGLISH
        }
    }

    /// Of part of a source, which may be in another language than its start.
    pub fn of_part(part: &str, source: &str) -> Self {
        match Self::of_source(source) {
            Self::ENGLISH => Self::of_source(part),
            own => own.or_that_of(part),
        }
    }

    pub fn from_code(code: &str) -> Self {
        Self(detect::known(code).map_or("und", |(code, _)| code))
    }

    /// Those that the multilingual models are used for.
    pub fn others() -> impl Iterator<Item = Self> {
        FOLDERS.iter().map(|folder| Self(folder.code))
    }

    pub fn code(self) -> &'static str {
        self.0
    }

    /// As a report has it, which names no language for English.
    pub fn stated(self) -> Option<String> {
        (!self.is_english()).then(|| self.0.to_owned())
    }

    pub fn from_stated(code: Option<&str>) -> Self {
        code.map_or(Self::ENGLISH, Self::from_code)
    }

    /// In English.
    pub fn name(self) -> &'static str {
        detect::known(self.0).map_or("another language", |(_, name)| name)
    }

    pub fn is_english(self) -> bool {
        self == Self::ENGLISH
    }

    /// The rules of the audit can read it.
    pub fn is_supported(self) -> bool {
        self.is_english() || self.is_other()
    }

    /// It is one of [`others`](Self::others).
    pub fn is_other(self) -> bool {
        self.folder().is_some()
    }

    fn folder(self) -> Option<&'static Folder> {
        FOLDERS.iter().find(|folder| folder.code == self.0)
    }

    pub fn is_stop_word(self, word: &str) -> bool {
        self.folder().map_or_else(|| is_stop_word(word), |folder| folder.is_stop_word(word))
    }

    /// The word without an article that has lost its vowel: the "Italia" of "dell'Italia".
    pub fn without_elision(self, word: &str) -> &str {
        let parts = self.folder().zip(word.split_once(['\'', '’']));
        let elided = parts.filter(|(folder, (lead, _))| folder.is_stop_word(&format!("{lead}'")));
        elided.map_or(word, |(_, (_, rest))| rest)
    }

    /// The form under which a word is matched, unless it is a stop word.
    pub fn term(self, word: &str) -> Option<String> {
        let word = self.without_elision(word);
        (!self.is_stop_word(word)).then(|| match self.folder() {
            Some(folder) => stem_with(folder.grammar.stemmer, word),
            None => stem(word),
        })
    }

    /// The terms of a text that is to be compared with one in the `other` language.
    pub fn terms_beside(self, other: Self, text: &str) -> Vec<String> {
        if self == other {
            words(text).filter_map(|word| self.term(word.text)).collect()
        } else {
            super::terms(&self.gloss(text).text).collect()
        }
    }

    /// The text as the rules read it. An English one is its own gloss.
    pub fn gloss(self, text: &str) -> Gloss {
        self.folder().map_or_else(|| Gloss::same(text), |folder| Gloss::of(text, folder))
    }
}

/// Whether the full stop between these texts is that of an abbreviation or an ordinal number in
/// another language: "Mio. Euro", "am 3. Oktober".
pub(super) fn goes_on_after_stop(before: &str, after: &str) -> bool {
    const NEARBY: usize = 200;
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(NEARBY))..];
    let after = &after[..after.floor_char_boundary(NEARBY)];
    let goes_on =
        |folder: &Folder| folder.abbreviates(before, after) || folder.is_ordinal(before, after);
    FOLDERS.iter().any(goes_on)
        && Language::of(&format!("{before}. {after}")).folder().is_some_and(goes_on)
}
