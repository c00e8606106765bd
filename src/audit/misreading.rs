//! A quote that may have been misread in its picture refutes nothing.

use super::Citation;
use crate::structure::{doubtful_word, look_alike};
use crate::verdict::{Objection, Stance};

/// A misread word is unlikely to agree with a statement by chance, so support is let through.
pub fn misreading(citations: &[Citation]) -> Option<Objection> {
    let mut against = citations.iter().filter(|it| it.stance == Stance::Refutes && it.verbatim);
    against.find_map(|Citation { excerpt, passage, passage_start, blocks, statement, .. }| {
        let [start, end] = [excerpt.start, excerpt.end].map(|it| it.saturating_sub(*passage_start));
        let (blocks, quote) = (blocks.as_ref()?, start..end);
        let word = doubtful_word(passage, blocks, &quote)
            .or_else(|| look_alike(passage, blocks, &quote, statement))?;
        Some(Objection::MayBeMisread { word })
    })
}
