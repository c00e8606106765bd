//! Whether a text is one that the tagger, which reads only English, cannot be trusted with.

use std::collections::BTreeMap;

use super::guessing::guessed_names_but_nouns;
use super::name::Name;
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

/// What is hidden beside the tagger's names, in a text that nobody confirms.
pub fn names_by_capitals(text: &str) -> Result<Vec<Name>> {
    let Some(language) = foreign_language(text) else { return Ok(Vec::new()) };
    let letters = || text.chars().filter(|it| it.is_alphabetic());
    let caseless = letters().filter(|it| !it.is_lowercase() && !it.is_uppercase());
    let caseless: usize = caseless.map(char::len_utf8).sum();
    if caseless < SUBSTANTIAL_BYTES && caseless * 3 < text.len() {
        return Ok(guessed_names_but_nouns(text, language));
    }
    Err(Failure::new(
        FailureKind::Settings,
        format!("Names cannot be found in {}, so nothing was sent.", language.name()),
        "In place of anonymising everything, mark the text as an interview and confirm its names.",
    ))
}
