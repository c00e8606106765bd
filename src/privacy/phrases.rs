//! A text's phrases, by which its words are known again in an edit, a passage or a prompt.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::text::is_stop_word;

const WORDS: usize = 3;

/// A hash of each run of three words, without case, marks or stop words. Never store one.
pub fn phrases(text: &str) -> HashSet<u64> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty() && !is_stop_word(word));
    let hashes: Vec<_> = words.map(|word| hash(word.to_lowercase())).collect();
    hashes.windows(WORDS).map(hash).collect()
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
