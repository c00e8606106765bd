use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::provenance::SourceProfile;
use crate::retrieve::{Excerpt, Found};
use crate::text::utf16_span;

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
    /// What it was audited as supporting or refuting. With the rest, this lets it be audited again.
    pub statement: String,
    /// The whole passage as it was read. Empty if there is none.
    pub passage: String,
    /// Where the passage starts in its document, in UTF-16 units.
    pub passage_start: usize,
    /// The ranker's logit for the passage.
    pub relevance: f64,
    /// Quotes that were read together share this, and their ruling. Empty if it was never read.
    pub reading: String,
    /// Who gave it its status.
    pub decided_by: Decider,
}

impl Citation {
    /// For words of a passage that have not been read, or (`None`) for a passage that does not exist.
    pub fn unread(found: Option<&Found>, quote: Option<Range<usize>>, stance: Stance) -> Self {
        let excerpt = |found: &Found| Excerpt {
            profile: Some(SourceProfile::clone(&found.profile)),
            ..found.excerpt(quote.clone().unwrap_or(found.passage.span.clone()))
        };
        let passage = found.map(|found| &found.passage);
        Self {
            excerpt: found.map(excerpt).unwrap_or_default(),
            stance,
            status: Status::Missing,
            objection: None,
            verbatim: quote.is_some(),
            steps: Vec::new(),
            statement: String::new(),
            passage: passage.map_or("", |passage| passage.text()).to_owned(),
            passage_start: passage.map_or(0, |it| utf16_span(&it.document.text, &it.span).start),
            relevance: found.map_or(0.0, |found| (f64::from(found.relevance) * 1e3).round() / 1e3),
            reading: String::new(),
            decided_by: Decider::Code,
        }
    }

    pub fn holds(&self) -> bool {
        self.status == Status::Supported
    }

    /// It names a passage that does not exist, or words that are not in it.
    pub fn is_invented(&self) -> bool {
        self.decided_by != Decider::Nobody
            && !self.verbatim
            && (self.status == Status::Missing || !self.excerpt.quote.is_empty())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    /// A mechanical step.
    Code,
    /// The on-device judge.
    Judge,
    /// The user's LLM. This cannot be repeated without it.
    Llm,
    /// The audit could not be finished. The citation is `weak`, and counts in no score.
    Nobody,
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
