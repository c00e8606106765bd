//! Points that cannot both be true, as far as the on-device judge can tell.

use serde::{Deserialize, Serialize};

use super::{Deliberation, Point, overlap};
use crate::audit::{CaseFile, Evidence, Quote};
use crate::host::Result;
use crate::text::anchor;
use crate::verdict::{Conclusion, Decider, Doubt, Policy, Stance, decide};

/// Each costs the judge two readings.
const MOST_PAIRS: usize = 6;
/// The judge reads a statement about something else as a contradiction, so it is shown only near ones.
const FEWEST_SHARED_TERMS: usize = 2;
const LEAST_OVERLAP: f32 = 0.25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Contradiction {
    /// The ids of two points.
    pub between: [String; 2],
    pub severity: Severity,
    pub explanation: String,
    /// The judge, or the LLM. An LLM's explanation is not audited.
    pub found_by: Decider,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Both cannot be true.
    High,
    /// They point to opposite answers.
    Medium,
    /// They differ in emphasis, scope or period.
    Low,
}

impl Deliberation<'_> {
    /// Among the points that have a real quote, in the pairs that `may_conflict` admits by position.
    pub async fn contradictions(
        &self,
        points: &[&Point],
        may_conflict: &dyn Fn(usize, usize) -> bool,
    ) -> Vec<Contradiction> {
        let mut pairs: Vec<(f32, &Point, &Point)> = Vec::new();
        for (second, b) in points.iter().enumerate().filter(|_| self.use_judge) {
            for (first, a) in points[..second].iter().enumerate() {
                let (shared, share) = overlap(&a.statement, &b.statement);
                let is_near = shared >= FEWEST_SHARED_TERMS && share >= LEAST_OVERLAP;
                let are_apart = self
                    .quote_of(a)
                    .zip(self.quote_of(b))
                    .is_some_and(|(a, b)| a.found.passage != b.found.passage);
                // A table's rows share their headers, and are each about something else.
                let is_one_document = |a: &Point, b: &Point| {
                    let mut cited = a.citations.iter().zip(&b.citations);
                    cited.any(|(a, b)| a.excerpt.doc_id == b.excerpt.doc_id)
                };
                let are_items = (a.is_row() || b.is_row()) && is_one_document(a, b);
                if is_near && are_apart && !are_items && may_conflict(first, second) {
                    pairs.insert(pairs.partition_point(|pair| pair.0 >= share), (share, a, b));
                }
            }
        }
        let mut found = Vec::new();
        for (_, a, b) in pairs.into_iter().take(MOST_PAIRS) {
            let compared = self.compare(a, b).await;
            found.extend(self.salvage("Looking for contradictions", compared).flatten());
        }
        found
    }

    fn quote_of(&self, point: &Point) -> Option<Quote> {
        let excerpt = &point.citations.iter().find(|cited| cited.verbatim)?.excerpt;
        let found = self.passages.get(&excerpt.doc_id, &excerpt.chunk_id)?;
        let (span, start) =
            (anchor(found.passage.text(), &excerpt.quote)?, found.passage.span.start);
        Some(Quote { found: found.clone(), span: start + span.start..start + span.end })
    }

    /// Each statement is audited as refuted by the other's source. A real conflict goes both ways.
    async fn compare(&self, a: &Point, b: &Point) -> Result<Option<Contradiction>> {
        let (mut has_other_figure, mut has_changed) = (false, false);
        for (stated, other) in [(a, b), (b, a)] {
            let evidence = Evidence { quotes: self.quote_of(other).into_iter().collect() };
            let reading = self.auditor().read(&stated.statement, evidence).await?;
            let file = CaseFile::of([reading.entry(Stance::Refutes, None)]);
            match decide(&file.case, &Policy::for_contradictions()).conclusion {
                Conclusion::Verdict { .. } => {}
                Conclusion::Uncertain(Doubt::ChangedSince) => has_changed = true,
                Conclusion::Uncertain(_) => return Ok(None),
            }
            has_other_figure |= reading.mended.is_some();
        }
        let (severity, explanation) = match (has_changed, has_other_figure) {
            (true, _) => (
                Severity::Low,
                "They differ, but this can change, and they may be from different times.",
            ),
            (_, true) => (Severity::High, "They give different figures for the same thing."),
            _ => (Severity::Medium, "The on-device judge reads each as contradicting the other."),
        };
        Ok(Some(Contradiction {
            between: [a.id.clone(), b.id.clone()],
            severity,
            explanation: explanation.to_owned(),
            found_by: Decider::Judge,
        }))
    }
}
