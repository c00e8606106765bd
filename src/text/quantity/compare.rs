use super::Agreement;
use super::{Bound, Dimension, Quantity};

/// Rounding may move a figure by this share at most: 540 is not "500".
const ROUNDING: f64 = 0.05;
const ABOUT: f64 = 0.1;
/// Sources differ by this much through revisions and methods, so such a gap proves nothing.
const SMALL_GAP: f64 = 0.05;
const SMALL_GAP_FROM_ABOUT: f64 = 0.25;

impl Quantity {
    pub fn is_exact(&self) -> bool {
        self.bound == Bound::Exact
    }

    pub fn agreement_with(&self, source: &Self) -> Agreement {
        if self.unit.dimension != source.unit.dimension {
            // "aged 30" is "30 years old", and "60 degrees" leaves its scale unsaid.
            let omits_unit = |a: &Self, b: &Self| {
                a.unit.dimension == Dimension::Count
                    && !matches!(
                        b.unit.dimension,
                        Dimension::Percent | Dimension::PercentagePoints | Dimension::Money(_)
                    )
            };
            let bare = (omits_unit(self, source) || omits_unit(source, self))
                .then(|| self.compare(source, &|value| value));
            return bare
                .filter(|&agreement| agreement <= Agreement::Fits)
                .map_or(Agreement::Unlike, |_| Agreement::Fits);
        }
        let (from, to) = (source.unit, self.unit);
        // A temperature may be a reading or a change, and the two convert differently.
        let as_change = self.compare(source, &|value| value * from.size / to.size);
        as_change
            .min(self.compare(source, &|value| (value * from.size + from.zero - to.zero) / to.size))
    }

    fn compare(&self, source: &Self, convert: &dyn Fn(f64) -> f64) -> Agreement {
        let value = convert(source.value);
        let is_same = |a: f64, b: f64| (a - b).abs() <= 1e-9 * a.abs();
        if self.unit == source.unit && self.bound == source.bound && is_same(self.value, value) {
            return Agreement::Equal;
        }
        // Accounts write a loss or a cost with a minus, and prose without.
        if self.unit.dimension != Dimension::Temperature && self.value * value < 0.0 {
            let unsigned = |it: &Self| Self { value: it.value.abs(), ..it.clone() };
            return unsigned(self).compare(&unsigned(source), convert).max(Agreement::Near);
        }
        let (source_low, source_high) = source.limits();
        let (source_low, source_high) = (convert(source_low), convert(source_high));
        let size = self.value.abs();
        // What the source rounded in its own unit cannot be exact in the claim's.
        let conversion = if self.unit.size == source.unit.size { 0.0 } else { 0.01 * size };
        let rounding = (self.step / 2.0).min(ROUNDING * size).max(conversion) + 1e-9 * size;
        let (low, high) = match self.bound {
            Bound::Exact => (self.value - rounding, self.value + rounding),
            Bound::About => (self.value - ABOUT * size, self.value + ABOUT * size),
            Bound::Nearly => (self.value - ABOUT * size, self.value + rounding / 5.0),
            _ => self.limits(),
        };
        // "More than 500" is what "about 500" was rounded from, but it is not "500".
        let is_hedged = matches!(self.bound, Bound::About | Bound::Nearly);
        let inside = (low <= source_low && source_high <= high)
            || (is_hedged && is_same(self.value, value) && !matches!(source.bound, Bound::UpTo(_)));
        if inside {
            return Agreement::Fits;
        }
        let loose = is_hedged || matches!(source.bound, Bound::About | Bound::Nearly);
        let margin = size * if loose { SMALL_GAP_FROM_ABOUT } else { SMALL_GAP };
        let (low, high) = self.limits();
        if source_low <= high + margin && low - margin <= source_high {
            Agreement::Near
        } else {
            Agreement::Differs
        }
    }

    /// The least and the most that it says, before any rounding.
    fn limits(&self) -> (f64, f64) {
        let hair = 1e-6 * self.value.abs();
        match self.bound {
            Bound::Exact | Bound::About | Bound::Nearly => (self.value, self.value),
            Bound::Over => (self.value + hair, f64::INFINITY),
            Bound::AtLeast => (self.value, f64::INFINITY),
            Bound::Under => (f64::NEG_INFINITY, self.value - hair),
            Bound::AtMost => (f64::NEG_INFINITY, self.value),
            Bound::UpTo(high) => (self.value, high),
        }
    }
}
