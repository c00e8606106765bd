use serde::{Deserialize, Serialize};

use crate::audit::{Citation, Signals, Stance, Step};
use crate::claims::Claim;
use crate::host::Failure;
use crate::retrieve::{Disclosure, Excerpt, Selection};

pub const REPORT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    pub version: u32,
    pub claims: Vec<ClaimResult>,
    pub disclosure: Disclosure,
}

impl Report {
    pub fn of(claims: Vec<ClaimResult>) -> Self {
        let (mut quotes, mut all) = (Vec::new(), Selection::default());
        for ClaimResult { outcome, .. } in &claims {
            match outcome {
                Outcome::Checked(finding) => {
                    quotes.extend(quoted(&finding.citations));
                    let own = finding.disclosure.selection.clone();
                    all.searched.extend(own.searched);
                    all.queries.extend(own.queries);
                    all.failed.extend(own.failed);
                    all.blocked.extend(own.blocked);
                }
                Outcome::Failed { failure } => all.failed.push(failure.message.clone()),
                Outcome::NotCheckable { .. } => {}
            }
        }
        Self { version: REPORT_VERSION, disclosure: Disclosure::of(&quotes, all), claims }
    }
}

/// The words that really stand in their sources.
pub fn quoted(citations: &[Citation]) -> impl Iterator<Item = &Excerpt> {
    citations.iter().filter(|cited| cited.verbatim).map(|cited| &cited.excerpt)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClaimResult {
    #[serde(flatten)]
    pub claim: Claim,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Its id in the history, if it was kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub entry: Option<String>,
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
    /// How the sources' weights bore on the verdict, as sentences.
    pub weighing: Vec<String>,
    pub disclosure: Disclosure,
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

impl Verdict {
    pub fn name(self) -> &'static str {
        ["TRUE", "FALSE", "UNCERTAIN"][self as usize]
    }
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
