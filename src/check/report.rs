use serde::{Deserialize, Serialize};

use crate::audit::{Citation, Signals, Stance, Step};
use crate::claims::Claim;
use crate::host::Failure;
use crate::retrieve::Excerpt;

pub const REPORT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    pub version: u32,
    pub claims: Vec<ClaimResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClaimResult {
    #[serde(flatten)]
    pub claim: Claim,
    #[serde(flatten)]
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Outcome {
    Checked(Box<Finding>),
    NotCheckable { reason: String },
    Failed { failure: Failure },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    pub verdict: Verdict,
    /// How likely a TRUE or FALSE is to be right. UNCERTAIN asserts nothing, and has 0.
    pub confidence: f64,
    /// One sentence.
    pub reason: String,
    /// Why it is UNCERTAIN.
    pub doubt: Option<Doubt>,
    /// What the user can do about an UNCERTAIN.
    pub next_step: Option<String>,
    /// Such as "the on-device judge".
    pub decided_by: String,
    /// Those that failed the audit stay here, with their objection.
    pub citations: Vec<Citation>,
    /// The closest passages that were not cited.
    pub nearest: Vec<Excerpt>,
    /// Sources that could not be searched, while others could.
    pub warnings: Vec<Failure>,
    /// The verdict is on whether someone said this, not on whether it is so.
    pub was_said: bool,
    /// What the evidence says instead.
    pub correction: Option<Correction>,
    /// The day as of which the claim was read, as `YYYY-MM-DD`.
    pub as_of: String,
    /// When the check ran, in ISO 8601.
    pub checked_at: String,
    /// This is an earlier check's result.
    pub cached: bool,
    pub trail: Trail,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Correction {
    pub text: String,
    /// It holds only if one of these is `supported`.
    pub citations: Vec<Citation>,
}

/// How a claim was checked. The audit's steps are with each citation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trail {
    pub queries: Vec<String>,
    /// The sources that answered.
    pub searched: Vec<String>,
    pub rejected: Vec<Rejected>,
    pub readings: Vec<ReadingRecord>,
}

/// A passage that was found and not cited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rejected {
    pub excerpt: Excerpt,
    pub why: String,
}

/// What was measured each time that the judge read some evidence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadingRecord {
    /// The claim, or one part of it.
    pub statement: String,
    pub title: String,
    pub stance: Stance,
    /// The audit's first objection, before confidence was weighed.
    pub failed_step: Option<Step>,
    pub signals: Signals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    True,
    False,
    Uncertain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    NothingFound,
    Thin,
    Conflicting,
    PartlySupported,
    ChangedSince,
    ModelsDisagree,
}
