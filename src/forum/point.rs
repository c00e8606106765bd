//! A statement with the citations that were put forward for it.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::audit::{Citation, Decider, Status};
use crate::retrieve::{Excerpt, independent_sources};
use crate::text::terms;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    /// Unique in its report.
    pub id: String,
    /// What was audited. Without an LLM, it is the source's own words.
    pub statement: String,
    /// Why it matters, in an LLM's words. The audit only sees that it brings in no outside facts.
    pub reasoning: String,
    /// As its speaker stated it. A quotation has none.
    pub confidence: Option<Confidence>,
    /// The best among its citations, and `missing` if it has none.
    pub status: Status,
    /// Why it is not `supported`.
    pub objection: Option<String>,
    pub citations: Vec<Citation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Confidence {
    High,
    Medium,
    Low,
}

impl Confidence {
    pub fn read(stated: &serde_json::Value) -> Option<Self> {
        match stated.as_str()? {
            "high" => Some(Self::High),
            "medium" => Some(Self::Medium),
            "low" => Some(Self::Low),
            _ => None,
        }
    }
}

impl Point {
    /// Sets the status and the objection from the citations.
    pub(super) fn settle(&mut self) {
        let citations = self.citations.iter();
        (self.status, self.objection) = match citations.min_by_key(|cited| cited.status as u8) {
            Some(best) => (best.status, best.objection.clone()),
            None => (Status::Missing, Some("No source was cited.".to_owned())),
        };
    }

    pub fn holds(&self) -> bool {
        self.status == Status::Supported
    }

    /// It fails only because its audit could not be finished, which is not its speaker's fault.
    pub fn is_unaudited(&self) -> bool {
        !self.holds() && self.citations.iter().any(|cited| cited.decided_by == Decider::Nobody)
    }
}

/// One document, one title or the same words. Two articles on one site are two works.
pub fn is_same_work(a: &Excerpt, b: &Excerpt) -> bool {
    let unlinked = [a, b].map(|excerpt| Excerpt { link: None, ..excerpt.clone() });
    independent_sources(unlinked.iter()) == 1
}

/// The terms that two texts share, as a count and as a share of all their terms.
pub fn overlap(a: &str, b: &str) -> (usize, f32) {
    let (ours, theirs): (HashSet<_>, HashSet<_>) = (terms(a).collect(), terms(b).collect());
    let shared = ours.intersection(&theirs).count();
    (shared, shared as f32 / (ours.len() + theirs.len() - shared).max(1) as f32)
}
