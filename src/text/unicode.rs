//! Unicode's normal forms.

use unicode_normalization_alignments::UnicodeNormalization;
pub use unicode_normalization_alignments::char::is_combining_mark;

/// NFKD: accents stand apart from their letters, and ligatures are spelt out.
pub fn decomposed(text: &str) -> impl Iterator<Item = char> {
    text.nfkd().map(|(character, _)| character)
}

/// NFC.
pub fn composed(text: &str) -> String {
    text.nfc().map(|(character, _)| character).collect()
}
