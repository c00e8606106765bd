use serde::{Deserialize, Serialize};

use crate::audit::Citation;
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
