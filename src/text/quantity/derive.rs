//! Sums and differences, recomputed from like units only.

use super::units::Unit;
use super::{Agreement, Bound, Dimension, Quantity};

/// With more terms to choose from, some sum would fit by chance.
pub const MOST_TERMS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derivation {
    Sum,
    /// In the same unit, or in points between two percentages.
    Difference,
    /// A change, as a percentage of where it began.
    Growth,
}

/// Whether the claimed amount can be worked out in this way from the source's, given in their order.
pub fn derive(claimed: &Quantity, how: Derivation, source: &[Quantity]) -> bool {
    let dimension = claimed.unit.dimension;
    let fits = |value: f64, unit| {
        let result = Quantity { span: 0..0, value, bound: Bound::Exact, unit, step: 0.0 };
        claimed.agreement_with(&result) <= Agreement::Fits
    };
    let of = |dimension| {
        let is_term = |term: &&Quantity| {
            term.unit.dimension == dimension && matches!(term.bound, Bound::Exact | Bound::About)
        };
        source
            .iter()
            .filter(is_term)
            .take(MOST_TERMS)
            .map(|term| term.value * term.unit.size)
            .collect::<Vec<_>>()
    };
    let pairs = |terms: Vec<f64>| {
        (0..terms.len())
            .flat_map(move |a| terms[a + 1..].iter().map(|&b| (terms[a], b)).collect::<Vec<_>>())
    };
    match how {
        Derivation::Sum => {
            let terms = of(dimension);
            (2..=terms.len()).any(|count| {
                terms.windows(count).any(|run| fits(run.iter().sum(), Unit::plain(dimension)))
            })
        }
        // The gap between two percentages is in points, never in percent.
        Derivation::Difference if dimension == Dimension::Percent => false,
        Derivation::Difference => {
            let terms = of(if dimension == Dimension::PercentagePoints {
                Dimension::Percent
            } else {
                dimension
            });
            pairs(terms).any(|(a, b)| fits((a - b).abs(), Unit::plain(dimension)))
        }
        Derivation::Growth => {
            let mut like_pairs =
                source.iter().take(MOST_TERMS).flat_map(|term| pairs(of(term.unit.dimension)));
            dimension == Dimension::Percent
                && like_pairs
                    .any(|(from, to)| fits(100.0 * ((to - from) / from).abs(), claimed.unit))
        }
    }
}

/// Two amounts of different kinds, of which the first is of the total's kind.
#[derive(Clone, Copy)]
pub struct UnlikeTerms<'a> {
    pub pair: [&'a Quantity; 2],
    /// The total is what comes of adding their numbers and ignoring their units.
    pub make_the_total: bool,
}

/// The pair that a total which does not recompute was most likely made from.
pub fn unlike_terms<'a>(total: &Quantity, source: &'a [Quantity]) -> Option<UnlikeTerms<'a>> {
    let is_like = |term: &&Quantity| term.unit.dimension == total.unit.dimension;
    let terms = || source.iter().take(MOST_TERMS);
    let pairs = terms().filter(is_like).flat_map(|like| {
        terms().filter(|term| !is_like(term)).map(move |unlike| {
            // Whoever adds 30 to 8 billion means 38 billion.
            let magnitude = 1000_f64.powf((like.value.abs().max(1.0).log10() / 3.0).floor());
            let value = like.value + unlike.value * magnitude;
            let sum = Quantity { value, bound: Bound::Exact, ..like.clone() };
            let make_the_total = total.agreement_with(&sum) <= Agreement::Fits;
            UnlikeTerms { pair: [like, unlike], make_the_total }
        })
    });
    // Where the source has several terms of the right kind, the sum may simply be wrong.
    let is_only_term = terms().filter(is_like).count() == 1;
    pairs.filter(|terms| terms.make_the_total || is_only_term).min_by_key(|it| !it.make_the_total)
}
