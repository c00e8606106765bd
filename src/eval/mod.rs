//! Scores verdicts against labels.

mod replay;

use serde::{Deserialize, Serialize};

pub use replay::{LabelledCase, Replay, replay};

use crate::verdict::Verdict;

const CALIBRATION_BINS: usize = 10;

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Labelled {
    pub label: Verdict,
    /// `None` for a claim that was not checkable.
    pub verdict: Option<Verdict>,
    pub confidence: f64,
}

/// A share is `None` when it would be a share of nothing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scores {
    pub claims: usize,
    /// How many got TRUE or FALSE.
    pub verdicts: usize,
    pub wrong: usize,
    /// Right verdicts, over all verdicts.
    pub precision: Option<f64>,
    /// The same, for FALSE alone.
    pub false_precision: Option<f64>,
    /// Right verdicts, over all claims labelled TRUE or FALSE.
    pub recall: Option<f64>,
    /// The expected calibration error of the verdicts' confidence, in ten equal bins.
    pub calibration_error: Option<f64>,
}

pub fn score(rows: &[Labelled]) -> Scores {
    let share = |part: f64, whole: usize| (whole > 0).then(|| part / whole as f64);
    let right =
        |rows: &[&Labelled]| rows.iter().filter(|row| row.verdict == Some(row.label)).count();
    let decided: Vec<_> = rows
        .iter()
        .filter(|row| matches!(row.verdict, Some(Verdict::True | Verdict::False)))
        .collect();
    let refuted: Vec<_> = rows.iter().filter(|row| row.verdict == Some(Verdict::False)).collect();
    let mut excess = [0.0; CALIBRATION_BINS];
    for row in &decided {
        let bin = ((row.confidence * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1);
        excess[bin] += row.confidence - right(&[row]) as f64;
    }
    Scores {
        claims: rows.len(),
        verdicts: decided.len(),
        wrong: decided.len() - right(&decided),
        precision: share(right(&decided) as f64, decided.len()),
        false_precision: share(right(&refuted) as f64, refuted.len()),
        recall: share(
            right(&decided) as f64,
            rows.iter().filter(|row| row.label != Verdict::Uncertain).count(),
        ),
        calibration_error: share(
            excess.iter().map(|excess: &f64| excess.abs()).sum(),
            decided.len(),
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::{False, True, Uncertain};

    #[test]
    fn a_verdict_on_an_uncertain_claim_is_wrong_and_no_verdict_costs_only_recall() {
        let rows = [
            (True, Some(True), 1.0),
            (False, Some(False), 0.75),
            (Uncertain, Some(False), 0.75),
            (True, Some(Uncertain), 0.0),
            (False, None, 0.0),
        ];
        let scores = score(&rows.map(|(label, verdict, confidence)| Labelled {
            label,
            verdict,
            confidence,
        }));
        let expected = Scores {
            claims: 5,
            verdicts: 3,
            wrong: 1,
            precision: Some(2.0 / 3.0),
            false_precision: Some(0.5),
            recall: Some(0.5),
            calibration_error: Some(0.5 / 3.0),
        };
        assert_eq!(scores, expected);
        assert_eq!(score(&[]).precision, None);
    }
}
