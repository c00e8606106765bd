use serde::{Deserialize, Serialize};

use crate::audit::Citation;
use crate::claims::Claim;
use crate::host::{Failure, Remedy};
use crate::models::Judge;
use crate::retrieve::{Disclosure, Excerpt, Selection};
use crate::verdict::{Case, Decider, Doubt, POLICY, Verdict};

pub const REPORT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    pub version: u32,
    #[serde(flatten)]
    pub method: Method,
    pub claims: Vec<ClaimResult>,
    pub disclosure: Disclosure,
}

/// What made a report. The first release named neither.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Method {
    /// The version of the rules and their thresholds.
    pub policy: Option<String>,
    /// The on-device judge, unless it was off.
    pub judge: Option<String>,
    /// How its words were changed after it was made. The judge would not read them alike again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub altered: Option<Alteration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Alteration {
    Pseudonyms,
    /// A source's terms forbid keeping more than the quote.
    Shortened,
}

impl Method {
    pub fn current(use_judge: bool, judge: impl Into<Judge>) -> Self {
        let judge = use_judge.then(|| judge.into().id().to_owned());
        Self { policy: Some(POLICY.to_owned()), judge, altered: None }
    }
}

impl Report {
    pub fn of(claims: Vec<ClaimResult>, method: Method) -> Self {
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
        Self { version: REPORT_VERSION, method, disclosure: Disclosure::of(&quotes, all), claims }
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
    /// What a person has ruled on this claim and evidence, in the history.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub ruling: Option<super::Decision>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Outcome {
    Checked(Box<Finding>),
    NotCheckable {
        reason: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        remedy: Option<Remedy>,
    },
    Failed {
        failure: Failure,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    pub verdict: Verdict,
    /// A score from 0 to 1 for programs, which no reader is shown. UNCERTAIN has 0.
    pub confidence: f64,
    /// What a TRUE or a FALSE rests on, such as "One source: a document in your library".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub sourcing: Option<String>,
    /// One sentence.
    pub reason: String,
    /// Each caution that the LLM overruled, or why it had no say.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub remarks: Vec<String>,
    /// Why it is UNCERTAIN.
    pub doubt: Option<Doubt>,
    /// What the user can do about an UNCERTAIN.
    pub next_step: Option<String>,
    /// Such as "the on-device judge".
    pub decided_by: String,
    /// The same, for programs. The first release's reports lack it.
    #[serde(default)]
    #[cfg_attr(test, ts(optional = nullable))]
    pub decider: Option<Decider>,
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

impl ClaimResult {
    pub fn finding(&self) -> Option<&Finding> {
        if let Outcome::Checked(finding) = &self.outcome { Some(finding) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Correction {
    pub text: String,
    /// It holds only if one of these is `supported`.
    pub citations: Vec<Citation>,
    #[serde(default)]
    #[cfg_attr(test, ts(optional = nullable))]
    pub case: Option<Case>,
}

impl Correction {
    pub fn holds(&self) -> bool {
        self.citations.iter().any(Citation::holds)
    }
}

/// How a claim was checked. The audit's steps are with each citation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trail {
    pub queries: Vec<String>,
    /// The sources that answered.
    pub searched: Vec<String>,
    pub rejected: Vec<Rejected>,
    /// What the verdict was decided from. The first release's reports lack it.
    #[serde(default)]
    #[cfg_attr(test, ts(optional = nullable))]
    pub case: Option<Case>,
}

/// A passage that was found and not cited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rejected {
    pub excerpt: Excerpt,
    pub why: String,
}
