use serde::{Deserialize, Serialize};

use super::Expert;
use crate::deliberation::{Confidence, Contradiction, Point, Proceedings};
use crate::verdict::Status;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PanelReport {
    #[cfg_attr(test, ts(type = "\"panel\""))]
    pub kind: String,
    #[serde(flatten)]
    pub proceedings: Proceedings,
    pub experts: Vec<Testimony>,
    /// There is none without an LLM, or if the synthesiser failed.
    pub briefing: Option<Briefing>,
    /// The gravest first.
    pub contradictions: Vec<Contradiction>,
    /// There is none without an LLM, since a quotation is faithful to itself.
    pub faithfulness: Option<Faithfulness>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seat {
    pub expert: Expert,
    /// Why this expert was called.
    pub reason: String,
}

/// Only the claims are audited. The rest is the LLM's own words, and is empty without one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Testimony {
    pub seat: Seat,
    pub perspective: String,
    pub claims: Vec<Point>,
    pub confidence: Option<Confidence>,
    pub uncertainties: Vec<String>,
    pub follow_up_questions: Vec<String>,
    /// Its work was lost to a failure, which is among the report's `setbacks`.
    pub failed: bool,
}

impl Testimony {
    pub fn of(seat: Seat) -> Self {
        Self {
            seat,
            perspective: String::new(),
            claims: Vec::new(),
            confidence: None,
            uncertainties: Vec::new(),
            follow_up_questions: Vec::new(),
            failed: false,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Briefing {
    /// The bottom line, a point for each part of the question. Its `reasoning` gives its scope.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Vec<Point>>", optional))]
    pub answer: Vec<Point>,
    pub findings: Vec<Point>,
    /// Claims on which the experts differ, each side as a point of its own. A side that the
    /// synthesiser left out is here as its expert's claim, with that id.
    pub disagreements: Vec<Point>,
    pub open_questions: Vec<String>,
}

impl Briefing {
    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.answer.iter().chain(&self.findings).chain(&self.disagreements)
    }
}

/// Of all claims, the synthesiser's too. One that only repeats sound quotes is left out, and so is
/// one whose audit could not be finished.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Faithfulness {
    pub overall: Tally,
    /// Stated confidence against what the audit found: high, medium, low.
    pub by_confidence: Vec<Tally>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    pub confidence: Option<Confidence>,
    pub claims: usize,
    pub supported: usize,
    pub weak: usize,
    pub unsupported: usize,
    pub missing: usize,
    /// The share that is supported, from 0 to 1. There is none without claims.
    pub rate: Option<f64>,
}

impl Faithfulness {
    pub fn of(claims: &[&Point]) -> Self {
        let is_new = |&(place, claim): &(usize, &&Point)| {
            let mut earlier = claims[..place].iter().copied();
            let is_repeat = claim.holds() && claim.repeats(earlier.clone());
            !is_repeat && earlier.all(|it| it.id != claim.id)
        };
        let claims: Vec<_> =
            claims.iter().enumerate().filter(is_new).map(|(_, claim)| claim).collect();
        let tally = |confidence: Option<Confidence>| {
            let counted = || {
                let audited = claims.iter().filter(|claim| !claim.is_unaudited());
                audited.filter(|claim| confidence.is_none() || claim.confidence == confidence)
            };
            let with = |status| counted().filter(|claim| claim.status == status).count();
            let (claims, supported) = (counted().count(), with(Status::Supported));
            Tally {
                confidence,
                claims,
                supported,
                weak: with(Status::Weak),
                unsupported: with(Status::Unsupported),
                missing: with(Status::Missing),
                rate: (claims > 0).then(|| supported as f64 / claims as f64),
            }
        };
        let stated = [Confidence::High, Confidence::Medium, Confidence::Low];
        Self { overall: tally(None), by_confidence: stated.map(Some).map(tally).into() }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum PanelEvent {
    Seated {
        seats: Vec<Seat>,
    },
    /// Its claims have been audited.
    Testified {
        testimony: Testimony,
    },
    Comparing,
    Briefing,
}
