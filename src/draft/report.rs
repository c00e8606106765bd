//! The history stores these as JSON: a new field must be optional, and none may be renamed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::audit::Citation;
use crate::check::Method;
use crate::host::{Failure, write_json};
use crate::library::{Document, sha256_hex};
use crate::retrieve::Disclosure;
use crate::verdict::{Case, Decider, Mark};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DraftReport {
    pub version: u32,
    #[cfg_attr(test, ts(type = "\"draft\""))]
    pub kind: String,
    #[serde(flatten)]
    pub method: Method,
    /// The same for every version of one story.
    pub story: String,
    pub text: String,
    /// The day on which it is to be printed, as `YYYY-MM-DD`.
    pub as_of: String,
    /// In ISO 8601.
    pub checked_at: String,
    pub sources: Vec<StorySource>,
    /// The LLM that read it.
    pub model: Option<String>,
    /// In the order of the text, which they cover but for white space.
    pub sentences: Vec<Sentence>,
    /// The sentences of the previous version that this one no longer has in any form.
    pub removed: Vec<String>,
    pub sign_off: Option<SignOff>,
    /// What could not be searched or asked, while the rest could.
    pub warnings: Vec<Failure>,
    pub disclosure: Disclosure,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StorySource {
    pub id: String,
    pub title: String,
    /// Of its text, date and blocks.
    pub digest: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftSentence"))]
pub struct Sentence {
    /// Exactly the draft's text from `start` to `end`, which count UTF-16 units.
    pub text: String,
    pub start: usize,
    pub end: usize,
    pub status: Mark,
    /// What differs, then what was not found, then what agrees. A problem or an unconfirmed sentence
    /// has at least one that does not agree.
    pub findings: Vec<Finding>,
    /// It accuses a named person of something.
    pub is_allegation: bool,
    pub decider: Decider,
    /// Why it is `failed`.
    pub failure: Option<Failure>,
    /// How it differs from the previous version. Absent if it does not, or there was none.
    pub change: Option<Change>,
    /// The sentence as it was read, with "he" and "last year" spelt out.
    pub read_as: String,
    /// What the status follows from.
    pub case: Option<Case>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftChange"))]
pub struct Change {
    /// Its earlier words and status. Absent for a new sentence.
    pub was: Option<String>,
    pub status: Option<Mark>,
}

/// One thing in a sentence, beside what the sources have for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftFinding"))]
pub struct Finding {
    pub kind: Kind,
    pub outcome: Outcome,
    /// One or two plain sentences.
    pub message: String,
    /// The draft's words, which stand at `start` in its text, in UTF-16 units.
    pub draft: String,
    pub start: usize,
    pub end: usize,
    /// The source's form of them, such as "Kearsley" or "£486m".
    pub source: Option<String>,
    /// Such as "(12,800 − 9,400) ÷ 9,400 = 36.2%".
    pub working: Option<String>,
    /// For a quotation that differs: both wordings, run by run.
    pub difference: Vec<crate::text::Run>,
    /// None where the draft contradicts itself, or nothing was found. Of sources that disagree, both.
    pub citations: Vec<Citation>,
    pub ruling: Option<Ruling>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftFindingKind"))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Quotation,
    Speaker,
    Name,
    Title,
    Figure,
    Date,
    Direction,
    Rank,
    Arithmetic,
    // What the sentence says as a whole.
    Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftOutcome"))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Differs,
    NotFound,
    Agrees,
}

/// What a person made of a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftRuling"))]
pub struct Ruling {
    pub action: RulingAction,
    /// Why she dismissed it, or how she checked it.
    pub reason: String,
    /// In ISO 8601.
    pub at: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftRulingAction"))]
#[serde(rename_all = "snake_case")]
pub enum RulingAction {
    Accept,
    Dismiss,
    OwnCheck,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SignOff {
    pub name: String,
    /// In ISO 8601.
    pub at: String,
    /// What was signed: `DraftReport::digest`.
    pub digest: String,
}

impl StorySource {
    pub fn of(document: &Document) -> Self {
        let content = (&document.text, document.known_date(), &document.blocks);
        let (id, title) = (document.id.clone(), document.title.clone());
        Self { id, title, digest: sha256_hex(&write_json(&content)) }
    }
}

impl DraftReport {
    /// Of its text and its sources, so that any change to them voids a sign-off.
    pub fn digest(&self) -> String {
        let mut sources: Vec<_> = self.sources.iter().map(|it| it.digest.as_str()).collect();
        sources.sort_unstable();
        sha256_hex(format!("{}\n{}", sources.join(" "), self.text).as_bytes())
    }
}
