//! The on-device judge reads the best sources, one at a time.

use super::search::Search;
use crate::audit::{Auditor, CaseFile, Evidence, Reading};
use crate::claims::parts;
use crate::host::Result;
use crate::retrieve::{Found, Origin};
use crate::verdict::{Doubt, Policy, Verdict, decide};

const MOST_READINGS: usize = 3;
/// After the first, a passage is read only if the ranker thinks nearly as well of it, or very well.
const RELEVANCE_GAP: f32 = 4.0;
const HIGH_RELEVANCE: f32 = 4.0;

/// A case, and the reading behind each of its exhibits that the judge made.
#[derive(Default)]
pub struct Judged {
    pub file: CaseFile,
    pub readings: Vec<Reading>,
}

impl Judged {
    /// A TRUE is searched again for counter-evidence, and a long claim that stays open is tried in parts.
    pub async fn in_full(auditor: &Auditor<'_>, search: &mut Search<'_>) -> Result<Self> {
        let (claim, policy) = (search.claim(), Policy::for_claims());
        let mut judged = Self::default();
        judged.read(auditor, claim, None, search.harvest.relevant()).await?;
        let is_confirmed = decide(&judged.file.case, &policy).conclusion.verdict() == Verdict::True;
        if is_confirmed && search.without_figures().await? {
            judged.read(auditor, claim, None, search.harvest.relevant()).await?;
        }
        let parts = parts(claim);
        if parts.len() > 1
            && decide(&judged.file.case, &policy).conclusion.doubt() == Some(Doubt::Thin)
        {
            for (place, part) in parts.iter().enumerate() {
                let passages = auditor.hunter.rank_for(part, search.harvest.relevant()).await?;
                judged.read(auditor, part, Some(place), &passages).await?;
            }
            judged.file.case.parts = parts;
        }
        Ok(judged)
    }

    /// Adds an exhibit from each of the best passages that none has drawn on yet.
    /// The later readings are the search for counter-evidence.
    pub async fn read(
        &mut self,
        auditor: &Auditor<'_>,
        statement: &str,
        part: Option<usize>,
        passages: &[Found],
    ) -> Result<()> {
        let Some(closest) = passages.first() else { return Ok(()) };
        let least_relevance = (closest.relevance - RELEVANCE_GAP).min(HIGH_RELEVANCE);
        for _ in 0..MOST_READINGS {
            let own = || self.readings.iter().filter(|reading| reading.statement == statement);
            let is_unread = |found: &&Found| !own().any(|reading| reading.evidence.draws_on(found));
            let unread: Vec<_> = passages.iter().filter(is_unread).collect();
            let is_first = own().next().is_none();
            let linked = unread.iter().find(|found| is_first && found.origin == Origin::Linked);
            let Some(&lead) =
                linked.or(unread.first().filter(|found| found.relevance >= least_relevance))
            else {
                break;
            };
            let companions = (unread.iter().copied())
                .filter(|found| found.passage != lead.passage && is_same_work(found, lead));
            let work: Vec<_> = [lead].into_iter().chain(companions).collect();
            let reading = auditor.read(statement, Evidence::gather(statement, &work)).await?;
            let entry = reading.entry(reading.leaning(), None);
            let mut entry = auditor.confirmed(entry, &reading.evidence).await?;
            entry.exhibit.part = part;
            if let Some(signals) = &mut entry.exhibit.judge {
                signals.is_closest = is_first || reading.evidence.draws_on(closest);
            }
            if self.file.add(entry) {
                self.readings.push(reading);
            }
        }
        Ok(())
    }
}

/// Only sentences of one work are read together, or "he" could be anyone. Untitled texts that
/// were handed in together count as one.
fn is_same_work(a: &Found, b: &Found) -> bool {
    let (ours, theirs) = (&a.passage.document, &b.passage.document);
    let is_told_by_title = !ours.title.is_empty() || a.origin == Origin::Given;
    a.origin == b.origin
        && (ours.id == theirs.id
            || (is_told_by_title && ours.title == theirs.title && ours.date == theirs.date))
}
