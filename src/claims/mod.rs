//! What is worth checking in a text.

use serde::{Deserialize, Serialize};

use crate::text::{sentences, utf16_len};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Claim {
    /// The claim as it is checked, which may be worded more fully than its span.
    pub text: String,
    /// Its span in the text that was handed in, in UTF-16 units.
    pub start: usize,
    pub end: usize,
}

impl Claim {
    /// The whole text as one claim.
    pub fn whole(text: &str) -> Self {
        let start = utf16_len(&text[..text.len() - text.trim_start().len()]);
        Self::at(start, text.trim())
    }

    fn at(start: usize, words: &str) -> Self {
        let text = words.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { text, start, end: start + utf16_len(words) }
    }
}

/// Each sentence of the text. Headings are not claims.
pub fn extract(text: &str) -> Vec<Claim> {
    let (mut bytes, mut units) = (0, 0);
    sentences(text)
        .into_iter()
        .filter(|span| {
            !text[span.clone()].starts_with('#') && text[span.clone()].contains(char::is_alphabetic)
        })
        .map(|span| {
            units += utf16_len(&text[bytes..span.start]);
            bytes = span.start;
            Claim::at(units, &text[span])
        })
        .collect()
}
