use std::collections::BTreeSet;
use std::sync::OnceLock;

/// A fixed list of words, written with white space between them.
pub struct WordSet {
    list: &'static str,
    words: OnceLock<BTreeSet<&'static str>>,
}

impl WordSet {
    pub const fn new(list: &'static str) -> Self {
        Self { list, words: OnceLock::new() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.get_or_init(|| self.list.split_whitespace().collect()).contains(word)
    }
}
