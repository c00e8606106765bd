//! A quote that may have been misread in its picture refutes nothing.

use super::Citation;
use crate::structure::doubtful_word;
use crate::verdict::{Objection, Stance};

/// A misread word is unlikely to agree with a statement by chance, so support is let through.
pub fn misreading(citations: &[Citation]) -> Option<Objection> {
    let mut against = citations.iter().filter(|it| it.stance == Stance::Refutes && it.verbatim);
    against.find_map(|Citation { excerpt, passage, passage_start, blocks, .. }| {
        let [start, end] = [excerpt.start, excerpt.end].map(|it| it.saturating_sub(*passage_start));
        let word = doubtful_word(passage, blocks.as_ref()?, &(start..end))?;
        Some(Objection::MayBeMisread { word })
    })
}
