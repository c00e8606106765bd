//! `Expert_A` to `Expert_Z`, then `Expert_AA`.

use std::ops::Range;

use super::NameKind;

const PERSON: &str = "Expert";
const ORGANIZATION: &str = "Organization";
/// Each stem as an LLM may write it back.
const SPELLINGS: [(&str, &str); 3] =
    [(PERSON, PERSON), (ORGANIZATION, ORGANIZATION), ("Organisation", ORGANIZATION)];

pub fn pseudonym(kind: NameKind, number: usize) -> String {
    let (mut letters, mut rest) = (String::new(), number + 1);
    while rest > 0 {
        letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    format!("{}_{letters}", if kind == NameKind::Person { PERSON } else { ORGANIZATION })
}

/// Whether the gate has changed a text, which then no longer has the words of its source.
pub fn has_pseudonym(text: &str) -> bool {
    text.contains(PHONE) || text.contains(EMAIL) || !pseudonyms(text, &['_']).is_empty()
}

/// The pseudonyms in a text, in order and in their proper spelling. `marks` may follow the stem.
pub fn pseudonyms(text: &str, marks: &[char]) -> Vec<(Range<usize>, String)> {
    let at = |(start, _)| {
        let rest: &str = &text[start..];
        let (stem, rest) = SPELLINGS
            .iter()
            .find_map(|(written, stem)| Some((stem, rest.strip_prefix(written)?)))?;
        let rest = rest.strip_prefix(marks)?;
        let after = rest.trim_start_matches(|c: char| c.is_ascii_uppercase());
        let letters = &rest[..rest.len() - after.len()];
        // A longer run is a word in capitals, and may be a name.
        ((1..=3).contains(&letters.len()) && !after.starts_with(|c: char| c.is_ascii_lowercase()))
            .then(|| (start..text.len() - after.len(), format!("{stem}_{letters}")))
    };
    text.match_indices(['E', 'O']).filter_map(at).collect()
}

pub const EMAIL: &str = "[email]";

pub const PHONE: &str = "[phone]";
