use serde::{Deserialize, Serialize};

use crate::retrieve::Excerpt;

/// A quote that was put forward for or against a claim, and how it fared in the audit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Citation {
    #[serde(flatten)]
    pub excerpt: Excerpt,
    pub stance: Stance,
    pub status: Status,
    /// Why it is not `supported`, in plain words.
    pub objection: Option<String>,
    /// False when the words are not in the source. The offsets then mean nothing.
    pub verbatim: bool,
    /// In order, up to the first that failed.
    pub steps: Vec<StepResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Supports,
    Refutes,
}

/// Whether the source bears out the use that was made of it. Only `supported` can carry a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Supported,
    Weak,
    Unsupported,
    /// The cited passage does not exist.
    Missing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepResult {
    pub step: Step,
    pub passed: bool,
    /// What was found, as a whole sentence.
    pub note: String,
}

/// The first three are mechanical, and no model overrules them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// The passage exists, and the quote stands in it.
    Quote,
    /// Names, numbers and dates are in the source.
    Specifics,
    /// Derived numbers recompute.
    Arithmetic,
    /// The source means it, with its hedges, scope and speaker.
    Meaning,
    /// Nothing rests on general knowledge.
    Grounding,
}
