//! One checked claim, story, debate or briefing in the history, and what a person made of it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::report::AnyReport;
use super::report::refusal;
use crate::check::{ClaimResult, Decision};
use crate::host::Result;
use crate::verdict::Verdict;
use jiff::Timestamp;

pub(super) const VERSION: u32 = 1;
/// A release that knows no stories can then say that it is too old for one.
const STORY_VERSION: u32 = 2;
const ID_DIGITS: usize = 16;
const LONGEST_NOTE: usize = 10_000;

/// Stored, and backed up, in this form: a new field must be optional, and none may be renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry {
    pub version: u32,
    pub id: String,
    /// When the report was made, in ISO 8601.
    pub made_at: String,
    /// The page that the claim stood on.
    pub url: Option<String>,
    pub page_title: Option<String>,
    /// As it was made, with its evidence as it was read. Only a story's is ever replaced.
    #[cfg_attr(test, ts(type = "Report | DebateReport | PanelReport | DraftReport"))]
    pub report: AnyReport,
    #[serde(default)]
    pub review: Review,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    pub note: String,
    pub decision: Option<Decision>,
    /// In ISO 8601, or empty if nobody has touched it.
    pub changed_at: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ReviewChange {
    pub id: String,
    /// Replaces the note.
    pub note: Option<String>,
    pub action: Option<ReviewAction>,
    /// To overrule takes a verdict and a reason.
    pub verdict: Option<Verdict>,
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ReviewAction {
    Approve,
    Overrule,
    /// Takes back an approval or an overruling.
    Withdraw,
}

impl Entry {
    /// A result that comes from the cache gets the same id again, and so keeps its review.
    pub fn new(report: Value, url: Option<String>, page_title: Option<String>) -> Result<Self> {
        let report = AnyReport::read(report)?;
        let made_at = report.made_at();
        let identity = [report.subject(), made_at, url.as_deref().unwrap_or_default()].join("\n");
        let (version, id) = match report.draft() {
            Some(draft) => (STORY_VERSION, short_digest(&draft.story)),
            None => (VERSION, short_digest(&identity)),
        };
        let made_at = made_at.to_owned();
        Ok(Self { version, id, made_at, url, page_title, report, review: Review::default() })
    }

    /// Reads an entry from a backup or from storage.
    pub fn read(json: &[u8]) -> Result<Self> {
        let damaged = |cause: &str| {
            refusal(
                &format!("This is not an entry of a history: {cause}."),
                "Use a backup as Plumbline wrote it.",
            )
        };
        let value: Value = serde_json::from_slice(json).map_err(|_| damaged("it is not JSON"))?;
        if is_later(&value) {
            return Err(refusal(
                "This entry is from a later version of Plumbline.",
                "Update Plumbline.",
            ));
        }
        let entry: Self =
            serde_json::from_value(value).map_err(|error| damaged(&error.to_string()))?;
        // The id becomes a file's name.
        if entry.id.len() != ID_DIGITS
            || !entry.id.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
        {
            return Err(damaged("its id has the wrong form"));
        }
        Ok(entry)
    }

    pub(super) fn is_from_later_release(json: &[u8]) -> bool {
        serde_json::from_slice(json).is_ok_and(|value| is_later(&value))
    }

    pub(super) fn machine_verdict(&self) -> Option<Verdict> {
        Some(self.report.first_finding()?.verdict)
    }

    /// What a person made of one of its claims.
    pub(super) fn decision_on<'a>(&'a self, result: &'a ClaimResult) -> Option<&'a Decision> {
        self.review.decision.as_ref().or(result.ruling.as_ref())
    }
}

impl Review {
    pub(super) fn changed(
        mut self,
        change: &ReviewChange,
        machine: Option<Verdict>,
        now: &str,
    ) -> Result<Self> {
        let [note, reason] =
            [&change.note, &change.reason].map(|text| text.as_deref().map(str::trim));
        if note.into_iter().chain(reason).any(|text| text.chars().count() > LONGEST_NOTE) {
            return Err(refusal(
                &format!("A note or a reason has at most {LONGEST_NOTE} characters."),
                "Shorten it.",
            ));
        }
        let reason = reason.unwrap_or_default();
        let decision = |overruled_to| {
            Some(Decision { overruled_to, reason: reason.to_owned(), at: now.to_owned() })
        };
        self.decision = match change.action {
            None => self.decision,
            Some(ReviewAction::Withdraw) => None,
            Some(ReviewAction::Approve) => decision(None),
            Some(ReviewAction::Overrule) if machine.is_none() => {
                return Err(refusal(
                    "This entry has no verdict to overrule.",
                    "Add a note instead.",
                ));
            }
            Some(ReviewAction::Overrule)
                if change.verdict.is_none() || change.verdict == machine =>
            {
                return Err(refusal(
                    "To overrule takes a verdict other than the machine's.",
                    "Choose one, or approve it.",
                ));
            }
            Some(ReviewAction::Overrule) if reason.is_empty() => {
                return Err(refusal(
                    "To overrule takes a reason.",
                    "Say why the machine's verdict is wrong.",
                ));
            }
            Some(ReviewAction::Overrule) => decision(change.verdict),
        };
        Ok(Self {
            note: note.map_or(self.note, str::to_owned),
            decision: self.decision,
            changed_at: now.to_owned(),
        })
    }
}

fn is_later(entry: &Value) -> bool {
    let latest = if entry["report"]["kind"] == "draft" { STORY_VERSION } else { VERSION };
    entry["version"].as_u64().is_some_and(|version| version > latest.into())
}

pub(super) fn short_digest(identity: &str) -> String {
    format!("{:x}", Sha256::digest(identity))[..ID_DIGITS].to_owned()
}

/// ISO times do not sort as text, since their fractions of a second differ in length.
pub(super) fn moment(time: &str) -> Option<Timestamp> {
    time.parse().ok()
}
