//! Numbers with their units, read from text and compared in code. A model cannot do arithmetic.

mod compare;
mod derive;
mod numeral;
mod parse;
mod strict;
mod style;
#[cfg(test)]
mod tests;
mod units;

use std::ops::Range;

use super::Agreement;
use super::Language;
pub use derive::{Derivation, MOST_TERMS, derive, unlike_terms};
pub use parse::quantities;
pub use style::{NumberStyle, has_unread_number, may_have_decimal_commas};
pub use units::Dimension;

#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    /// With its bound and its unit: "more than 5 km".
    pub span: Range<usize>,
    /// In its own unit. For a range, the lower end.
    pub value: f64,
    pub bound: Bound,
    pub unit: units::Unit,
    /// The worth of the last digit that was meant: 100,000 for "2.4 million".
    step: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    Exact,
    About,
    Nearly,
    Over,
    AtLeast,
    Under,
    AtMost,
    /// A range, up to this value.
    UpTo(f64),
}

/// The text without its amounts.
pub fn without_figures(text: &str, language: Language) -> String {
    let gloss = language.gloss(text);
    let mut rest = text.to_owned();
    for amount in quantities(&gloss.text).into_iter().rev() {
        let span = gloss.span_in_original(&amount.span);
        rest.replace_range(span.start..rest.floor_char_boundary(span.end), "");
    }
    rest.split_whitespace().collect::<Vec<_>>().join(" ")
}
