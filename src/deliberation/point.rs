//! A statement with the citations that were put forward for it.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::audit::{CaseFile, Citation, Entry};
use crate::retrieve::{Excerpt, independent_sources};
use crate::structure::Block;
use crate::text::terms;
use crate::verdict::{Case, Decider, Policy, Status};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    /// Unique in its report.
    pub id: String,
    /// What was audited. Without an LLM, it is the source's own words, with a row's units spelt out.
    pub statement: String,
    /// Why it matters, in an LLM's words. It is left out if it brings in outside facts.
    pub reasoning: String,
    /// As its speaker stated it. A quotation has none.
    pub confidence: Option<Confidence>,
    /// That of all its citations, which are read together. It is `missing` if it has none.
    pub status: Status,
    /// Why it is not `supported`.
    pub objection: Option<String>,
    pub citations: Vec<Citation>,
    /// What its status was decided from. The first release's reports lack it.
    #[serde(default)]
    #[cfg_attr(test, ts(optional = nullable))]
    pub case: Option<Case>,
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
    pub fn uncited(id: String, statement: String) -> Self {
        Self {
            id,
            statement,
            reasoning: String::new(),
            confidence: None,
            status: Status::Missing,
            objection: Some("No source was cited.".to_owned()),
            citations: Vec::new(),
            case: None,
        }
    }

    /// The point as the policy rules on this case, which has one exhibit or none.
    #[must_use]
    pub fn resting_on(self, file: CaseFile, policy: &Policy) -> Self {
        let (_, citations) = file.audit(policy);
        let Some(Citation { status, objection, .. }) = citations.first().cloned() else {
            return self;
        };
        Self { status, objection, citations, case: Some(file.case), ..self }
    }

    pub(super) fn entry(&self) -> Option<Entry> {
        let exhibit = self.case.as_ref()?.exhibits.first()?.clone();
        Some(Entry { exhibit, citations: self.citations.clone() })
    }

    /// Every word that it quotes has been quoted by one of these.
    pub fn repeats<'a>(&self, earlier: impl Iterator<Item = &'a Self> + Clone) -> bool {
        let quoted = earlier.flat_map(|point| &point.citations).filter(|cited| cited.holds());
        !self.citations.is_empty()
            && self.citations.iter().all(|cited| quoted.clone().any(|it| it.overlaps(cited)))
    }

    /// It quotes a row of a table.
    pub(super) fn is_row(&self) -> bool {
        self.citations.iter().any(|cited| {
            let offset = |at: usize| at.saturating_sub(cited.passage_start) as u32;
            let (start, end) = (offset(cited.excerpt.start), offset(cited.excerpt.end));
            cited.blocks.iter().flatten().any(|block| {
                matches!(block, Block::Table(table)
                    if table.rows.iter().any(|row| row.span.start < end && start < row.span.end))
            })
        })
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
