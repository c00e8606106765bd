//! How far the sources on one side can carry a verdict.

use crate::retrieve::{Excerpt, independent};

/// A preprint or a press release is just enough. A demoted source needs a second.
const LEAST_WEIGHT: f64 = 0.75;
/// The most confidence that each total weight allows. One source can simply be wrong.
const CEILINGS: [(f64, f64); 4] = [(2.0, 0.98), (1.25, 0.95), (1.0, 0.93), (LEAST_WEIGHT, 0.85)];

pub struct Weighing {
    /// `None` if the sources are too light for any verdict.
    pub most_confidence: Option<f64>,
    /// A sentence for each source, and one for their sum.
    pub explanation: Vec<String>,
}

impl Weighing {
    /// Takes the first quote of each argument.
    pub fn of(quotes: &[&Excerpt]) -> Self {
        let sources = independent(quotes.iter().copied());
        let total: f64 = sources.iter().map(|source| source.weight()).sum();
        let most_confidence =
            CEILINGS.iter().find(|(least, _)| total >= *least).map(|(_, most)| *most);
        let line = |quote: &&Excerpt| {
            let name = if quote.title.is_empty() {
                "One text".to_owned()
            } else {
                format!("“{}”", quote.title)
            };
            match &quote.profile {
                _ if !sources.iter().any(|source| std::ptr::eq(*source, *quote)) => {
                    format!("{name} adds nothing, because it is not independent of another source.")
                }
                Some(profile) => format!(
                    "{name} counts {}, because {}.",
                    profile.weight, profile.weighed_because
                ),
                None => format!("{name} counts 1."),
            }
        };
        let mut explanation: Vec<_> = quotes.iter().map(line).collect();
        let total = (total * 100.0).round() / 100.0;
        explanation.push(match most_confidence {
            Some(most) => {
                format!("A weight of {total} allows a confidence of at most {:.0}%.", most * 100.0)
            }
            None => format!("A verdict needs a weight of {LEAST_WEIGHT}, and this has {total}."),
        });
        Self { most_confidence, explanation }
    }
}
