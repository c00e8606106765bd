//! Whether a model's own words keep to what it was shown.

use super::{figures, names};
use crate::text::Cues;

const GENERAL_KNOWLEDGE: &str = "general knowledge|common knowledge|is well known|is widely known|my knowledge|my training|everyone knows|as i recall";

pub(super) fn admits_memory(explanation: &str) -> bool {
    Cues::of(explanation).any(GENERAL_KNOWLEDGE)
}

/// It has no figure and no full name that `known` lacks. Other prose is not shown to a reader.
pub fn is_grounded(prose: &str, known: &str) -> bool {
    has_only_figures_of(prose, known)
        && (names::compare(prose, known).iter())
            .all(|name| name.is_in_source || name.is_doubtful || !name.text.contains(' '))
}

pub fn has_only_figures_of(prose: &str, known: &str) -> bool {
    figures::compare(prose, known).iter().all(figures::Figure::is_confirmed)
}
