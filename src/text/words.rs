use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_segmentation::UnicodeSegmentation;

use super::{decomposed, is_combining_mark};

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

/// The stems of the words that say what a text is about, in order, with repeats.
pub fn terms(text: &str) -> impl Iterator<Item = String> {
    words(text).filter(|word| !is_stop_word(word.text)).map(|word| stem(word.text))
}

/// Words in capitals are kept, since "US", "WHO" and "IT" are names.
pub fn is_stop_word(word: &str) -> bool {
    let is_acronym = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    word.len() <= 7
        && !is_acronym
        && STOP_WORDS.binary_search(&word.to_ascii_lowercase().as_str()).is_ok()
}

#[rustfmt::skip]
const STOP_WORDS: &[&str] = &[
    "a", "about", "also", "am", "an", "and", "are", "as", "at", "be", "because", "been", "being",
    "but", "by", "can", "could", "did", "do", "does", "for", "from", "had", "has", "have", "having",
    "he", "her", "here", "hers", "him", "his", "how", "i", "if", "in", "into", "is", "it", "its",
    "me", "my", "of", "on", "onto", "or", "our", "she", "should", "so", "such", "than", "that",
    "the", "their", "them", "then", "there", "these", "they", "this", "those", "to", "upon", "us",
    "was", "we", "were", "what", "when", "where", "which", "while", "who", "whom", "whose", "why",
    "will", "with", "would", "you", "your",
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_ignore_case_accents_and_endings() {
        let found: Vec<_> =
            terms("The WHO’s cafés on STRAẞE 5 opened to 90,000 in the U.S.").collect();
        assert_eq!(found, ["who", "cafe", "strass", "5", "open", "90000", "us"]);
    }

    #[test]
    fn stop_words_are_sorted_for_the_search() {
        assert!(STOP_WORDS.is_sorted());
    }
}
