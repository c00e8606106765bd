//! Whether one text is a version of another.

use xxhash_rust::xxh3::xxh3_64;

/// A text that keeps under one pair in this many of the old one's is a quotation, and no version.
const LEAST_KEPT: usize = 20;

/// The distinct pairs of neighbouring words in some texts. A text's ends count as words.
#[derive(PartialEq)]
pub struct Wording(Vec<u64>);

impl Wording {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut pairs = Vec::new();
        for text in texts {
            let words = crate::text::words(text).map(|word| xxh3_64(word.text.as_bytes()));
            let mut last = 0u64;
            for word in words.chain([0]) {
                pairs.push(last.rotate_left(1) ^ word);
                last = word;
            }
        }
        pairs.sort();
        pairs.dedup();
        Self(pairs)
    }

    /// The percentage of the shorter text that is in both, if this can be a version of `old`.
    pub fn likeness_to(&self, old: &Self) -> Option<usize> {
        let shared = self.0.iter().filter(|pair| old.0.binary_search(pair).is_ok()).count();
        let shorter = self.0.len().min(old.0.len()).max(1);
        (2 * shared >= shorter && LEAST_KEPT * shared >= old.0.len())
            .then(|| shared * 100 / shorter)
    }
}

pub fn is_version_of(new: &str, old: &str) -> bool {
    new == old || Wording::of([new]).likeness_to(&Wording::of([old])).is_some()
}
