//! Whether a text is one that the tagger, which reads only English, cannot be trusted with.

use std::collections::BTreeMap;

use crate::host::{Failure, FailureKind, Result};
use crate::text::{Language, sentences};

/// About two sentences. Less is a quotation or a saying, unless it is a third of the text.
const SUBSTANTIAL_BYTES: usize = 120;

/// The language of the largest part that is not English, if that part is substantial.
pub fn foreign_language(text: &str) -> Option<Language> {
    let opening = Language::of_source(text);
    let mut bytes = BTreeMap::<_, usize>::new();
    for span in sentences(text) {
        let sentence = &text[span];
        let language = match opening.is_english() {
            true => Language::of_source(sentence),
            false => opening.or_that_of(sentence),
        };
        if !language.is_english() {
            *bytes.entry(language.code()).or_default() += sentence.len();
        }
    }
    let (code, most) = bytes.into_iter().max_by_key(|(_, count)| *count)?;
    (most >= SUBSTANTIAL_BYTES || most * 3 >= text.len()).then(|| Language::from_code(code))
}

/// Neither the tagger nor the guess finds a name in a script without capitals.
pub fn refuse_caseless(text: &str) -> Result<()> {
    let is_caseless = |it: &char| it.is_alphabetic() && !it.is_lowercase() && !it.is_uppercase();
    let bytes: usize = text.chars().filter(is_caseless).map(char::len_utf8).sum();
    if bytes < SUBSTANTIAL_BYTES && bytes * 2 <= text.len() {
        return Ok(());
    }
    Err(Failure::new(
        FailureKind::Settings,
        "Names cannot be found in a script without capitals, so nothing was sent.",
        "In place of anonymising everything, mark the text as an interview and confirm its names.",
    ))
}
