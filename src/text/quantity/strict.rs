//! A copy desk's comparison: rounding is allowed, and no other gap.

use super::units::Unit;
use super::{Bound, Dimension, Quantity};

/// "About" allows this share, where rounding allows less.
const ABOUT: f64 = 0.03;
const NEARLY: f64 = 0.1;
/// Whoever writes "more than 500" does not mean 900.
const FARTHEST_FROM_A_BOUND: f64 = 1.5;

impl Quantity {
    /// An exact result, in the base unit of its dimension.
    pub fn worked_out(value: f64, dimension: Dimension) -> Self {
        Self { span: 0..0, value, bound: Bound::Exact, unit: Unit::plain(dimension), step: 0.0 }
    }

    /// In the base unit of its dimension, and without a sign, since a loss is written either way.
    pub fn size(&self) -> f64 {
        (self.value * self.unit.size).abs()
    }

    /// The least and the most that round to it, in the base unit.
    pub fn rounded_from(&self) -> [f64; 2] {
        let is_plain = self.value.abs() < 1e3 && self.step >= 1.0 && self.is_exact();
        let half_step =
            if is_plain { 0.0 } else { (self.step / 2.0).min(NEARLY * self.value.abs()) };
        [-half_step, half_step].map(|gap| self.size() + gap * self.unit.size)
    }

    /// Both ends of a range, or else itself.
    pub fn ends(&self) -> Vec<Self> {
        let Bound::UpTo(high) = self.bound else { return vec![self.clone()] };
        [self.value, high].map(|value| Self { value, bound: Bound::Exact, ..self.clone() }).into()
    }

    #[must_use]
    pub fn with_bound(self, bound: Bound) -> Self {
        Self { bound, ..self }
    }

    /// The same number in another amount's unit, times `scale`.
    #[must_use]
    pub fn in_unit_of(&self, other: &Self, scale: f64) -> Self {
        Self { value: self.value * scale, unit: other.unit, ..self.clone() }
    }

    /// Its digits from the first to the last that is not 0.
    pub fn digits(&self) -> String {
        let all = format!("{:.9e}", self.value.abs());
        all.split('e').next().unwrap_or_default().replace('.', "").trim_end_matches('0').to_owned()
    }

    /// Whether this is a fair way to print the source's amount.
    pub fn prints(&self, source: &Self) -> bool {
        if self.unit.dimension != source.unit.dimension {
            return false;
        }
        let own = self.value.abs();
        let given = ((source.value * source.unit.size + source.unit.zero - self.unit.zero)
            / self.unit.size)
            .abs();
        let hair = 1e-9 * own;
        let is_same = (own - given).abs() <= hair;
        let is_whole = self.step.fract() == 0.0;
        let half_step = self.step / 2.0 + hair;
        match self.bound {
            _ if is_same && self.bound == source.bound => true,
            // A limit is a figure like any other: "up to 97" is not "up to 79".
            Bound::AtMost if source.bound == Bound::AtMost => {
                self.clone().with_bound(Bound::Exact).prints(source)
            }
            // "A third" and "three in five" are meant loosely.
            Bound::Exact | Bound::About if self.is_fraction() => {
                (own - given).abs() <= 0.8 * self.step
            }
            // The 0 of "30" is a digit like any other, and those of "3,000" are not.
            Bound::Exact if own < 100.0 && is_whole => {
                (own - given).abs() <= half_step.min(0.5 + hair)
            }
            Bound::Exact | Bound::UpTo(_) => {
                (own - given).abs() <= half_step.min(NEARLY * own).max(self.least_rounding())
            }
            Bound::About => {
                let loose = if is_whole { half_step } else { 2.0 * half_step };
                (own - given).abs() <= loose.min(2.0 * NEARLY * own).max(ABOUT * own)
            }
            // "Waits of over four hours" are those past the source's "four hours".
            Bound::Over | Bound::Under if is_same && self.unit.dimension == Dimension::Duration => {
                true
            }
            Bound::Nearly if is_same => matches!(source.bound, Bound::Under | Bound::About),
            Bound::Nearly => given < own && own - given <= (NEARLY * own).max(half_step.min(0.5)),
            Bound::Over | Bound::AtLeast if is_same => {
                self.bound == Bound::AtLeast || source.bound == Bound::AtLeast
            }
            Bound::Over | Bound::AtLeast => own < given && given <= FARTHEST_FROM_A_BOUND * own,
            Bound::Under if is_same => source.bound == Bound::Nearly,
            Bound::Under | Bound::AtMost => {
                given <= own + hair && own <= FARTHEST_FROM_A_BOUND * given
            }
        }
    }

    fn is_fraction(&self) -> bool {
        self.unit.dimension == Dimension::Percent
            && self.value > 5.0
            && self.step == self.value / 10.0
    }

    /// "£2m" is £2.4m rounded to its last digit, however large a share that is.
    fn least_rounding(&self) -> f64 {
        let is_scaled = [1e-2, 1e-1, 1.0, 1e6, 1e9, 1e12].contains(&self.step);
        if is_scaled { self.step / 2.0 * (1.0 + 1e-9) } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use crate::text::quantities;

    #[test]
    fn a_figure_is_the_sources_rounded_to_its_last_digit() {
        let cases = [
            ("£23m", "£23.4m", true),
            ("£23m", "£23.6m", false),
            ("£2m", "£2.4m", true),
            ("$1.18 billion", "$1,182.3 million", true),
            ("£48.6m", "£486m", false),
            ("£56", "£58", false),
            ("30 per cent", "28%", false),
            ("4,200", "4,212", true),
            ("84 cents", "$0.84", true),
            ("20 micrograms", "20 mg", false),
            ("almost 5 per cent", "4.99%", true),
            ("nearly 500", "510", false),
            ("up to 97 hours", "up to 79 hours", false),
            ("up to $10,500", "up to $10,505", true),
            ("more than 500", "480", false),
            ("more than 500", "500", false),
            ("more than 4,200", "4,212", true),
            ("nearly three years", "34 months", true),
            ("about a third", "35%", true),
            ("roughly 9%", "7%", false),
            ("about 410", "approximately 410", true),
            ("£9.5m", "€9.5m", false),
        ];
        for (draft, source, expected) in cases {
            let prints = quantities(draft)[0].prints(&quantities(source)[0]);
            assert_eq!(prints, expected, "{draft} for {source}");
        }
    }
}
