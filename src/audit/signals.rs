//! What is measured of a reading, and the fitted weights that turn it into probabilities.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Stance;
use crate::host::read_json;

/// Named measurements. `scripts/fit-confidence.py` reads them from reports and writes the weights.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Signals(BTreeMap<String, f64>);

#[derive(Deserialize)]
struct Weights {
    audit: Signals,
    supports: Signals,
    refutes: Signals,
}

static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| read_json(include_str!("weights.json")).expect("valid weights"));

impl Signals {
    pub(super) fn new<const N: usize>(values: [(&str, f32); N]) -> Self {
        // Rounded, so that a report holds exactly what decided it.
        Self(
            values
                .into_iter()
                .map(|(name, value)| {
                    (name.to_owned(), (f64::from(value) * 1000.0).round() / 1000.0)
                })
                .collect(),
        )
    }

    pub(super) fn get(&self, name: &str) -> f64 {
        self.0[name]
    }

    pub(super) fn set(&mut self, name: &str, value: f64) {
        self.0.insert(name.to_owned(), value);
    }

    /// How likely the evidence is to say all that the statement says, if that is as likely as not beforehand.
    pub fn says_it_all(&self) -> f64 {
        self.weigh(&WEIGHTS.audit)
    }

    /// How likely the statement is to be as the stance has it.
    pub fn likelihood(&self, stance: Stance) -> f64 {
        self.weigh(if stance == Stance::Supports { &WEIGHTS.supports } else { &WEIGHTS.refutes })
    }

    fn weigh(&self, weights: &Self) -> f64 {
        let value = |name: &str| if name == "bias" { 1.0 } else { self.get(name) };
        let logit: f64 = weights.0.iter().map(|(name, weight)| weight * value(name)).sum();
        1.0 / (1.0 + (-logit).exp())
    }
}

pub fn logit(probability: f32) -> f32 {
    let probability = probability.clamp(1e-4, 1.0 - 1e-4);
    (probability / (1.0 - probability)).ln()
}
