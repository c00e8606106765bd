use serde::{Deserialize, Serialize};

use super::Doubt;
use super::{Objection, Stance, Step};

/// Each `usize` is a place among the case's exhibits.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Decision {
    pub conclusion: Conclusion,
    pub reason: Reason,
    pub by: Decider,
    /// The exhibits that a reader is shown: first a verdict's basis, and then what failed.
    pub shown: Vec<usize>,
    /// One for each exhibit.
    pub rulings: Vec<Ruling>,
    /// One for the claim, or for each of its parts, if it came to weighing sources.
    pub weighings: Vec<Weighing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Conclusion {
    Verdict { stance: Stance, confidence: f64 },
    Uncertain(Doubt),
}

impl Conclusion {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Verdict { stance: Stance::Supports, .. } => Verdict::True,
            Self::Verdict { stance: Stance::Refutes, .. } => Verdict::False,
            Self::Uncertain(_) => Verdict::Uncertain,
        }
    }

    /// UNCERTAIN asserts nothing, and has 0.
    pub fn confidence(self) -> f64 {
        if let Self::Verdict { confidence, .. } = self { confidence } else { 0.0 }
    }

    pub fn doubt(self) -> Option<Doubt> {
        if let Self::Uncertain(doubt) = self { Some(doubt) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Reason {
    NothingFound,
    /// No passage takes a side.
    Silence,
    Exhibit(usize),
    EachPart,
    Conflict(usize, usize),
    /// The objection in this exhibit's ruling.
    Objection(usize),
    /// Places among the case's parts.
    OnlyPart {
        confirmed: usize,
        open: usize,
    },
    /// The LLM's own sentence.
    Explanation,
    NoQuote,
    ModelsDisagree,
}

/// Whether one exhibit bears out the use that is made of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ruling {
    pub status: Status,
    /// Why it is not supported, and at which step that showed.
    pub objection: Option<(Step, Objection)>,
    pub by: Decider,
    /// The cautions that an LLM and its critic set aside.
    pub overruled: Vec<Objection>,
}

/// How far the sources on one side can carry a verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Weighing {
    /// Each as an exhibit and a place among its witnesses, and whether it counts.
    pub witnesses: Vec<(usize, usize, bool)>,
    pub total: f64,
    pub least: f64,
    /// The most confidence that the total allows. `None` if it is too light for any verdict.
    pub ceiling: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    True,
    False,
    Uncertain,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["TRUE", "FALSE", "UNCERTAIN"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    /// A rule of the audit.
    Code,
    /// The on-device judge.
    Judge,
    /// The user's LLM. This cannot be repeated without it.
    Llm,
    /// The audit could not be finished. The citation is `weak`, and counts in no score.
    Nobody,
}

/// Whether the source bears out the use that was made of it. Only `supported` can carry a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Supported,
    Weak,
    Unsupported,
    /// The cited passage does not exist.
    Missing,
}
