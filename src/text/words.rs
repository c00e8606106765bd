use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_segmentation::UnicodeSegmentation;

use super::{WordSet, composed, decomposed, is_combining_mark};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Word<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

/// Words and numbers, without punctuation. Each Chinese character counts as a word.
pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    text.unicode_word_indices().map(|(start, text)| Word { text, start })
}

/// The form under which a word is matched: no case, accents, ending or thousands separator.
///
/// Stored libraries hold these forms, so a change here needs a new library format.
pub fn stem(word: &str) -> String {
    let lower = word.to_lowercase();
    let plain: String = if lower.is_ascii() {
        lower
    } else {
        let unaccented: String = decomposed(&lower).filter(|&c| !is_combining_mark(c)).collect();
        unaccented.replace('’', "'").replace('ß', "ss")
    };
    if plain.starts_with(|c: char| c.is_ascii_digit()) {
        return plain.replace(',', "");
    }
    Stemmer::create(Algorithm::English).stem(&plain.replace('.', "")).into_owned()
}

/// The same in another language, whose stemmer needs the accents.
pub(super) fn stem_with(stemmer: Algorithm, word: &str) -> String {
    let lower = composed(&word.to_lowercase());
    let stem = Stemmer::create(stemmer).stem(&lower);
    decomposed(&stem).filter(|&c| !is_combining_mark(c) && c != '.').collect()
}

/// The stems of the words that say what a text is about, in order, with repeats.
pub fn terms(text: &str) -> impl Iterator<Item = String> {
    words(text).filter(|word| !is_stop_word(word.text)).map(|word| stem(word.text))
}

/// Words in capitals are kept, since "US", "WHO" and "IT" are names.
pub fn is_stop_word(word: &str) -> bool {
    let is_acronym = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    word.len() <= 7 && !is_acronym && STOP_WORDS.has(&word.to_ascii_lowercase())
}

static STOP_WORDS: WordSet = WordSet::new(include_str!("../../lang/en/stop-words.txt"));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_ignore_case_accents_and_endings() {
        let found: Vec<_> =
            terms("The WHO’s cafés on STRAẞE 5 opened to 90,000 in the U.S.").collect();
        assert_eq!(found, ["who", "cafe", "strass", "5", "open", "90000", "us"]);
    }
}
