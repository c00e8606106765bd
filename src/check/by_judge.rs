//! The on-device judge reads the best sources, one at a time.

use super::search::Search;
use crate::audit::{Auditor, CaseFile, Evidence, Reading};
use crate::claims::parts;
use crate::host::Result;
use crate::retrieve::{Found, Origin, SearchPlan};
use crate::text::without_figures;
use crate::verdict::{Conclusion, Doubt, Policy, Verdict, decide};

const MOST_READINGS: usize = 3;
/// On the open web, where the best hits often only repeat the claim.
const MOST_WEB_READINGS: usize = 4;
const MOST_REBUTTALS: usize = 2;
const READ_TOGETHER: usize = 3;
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
    /// What stays open is read across its sources and in parts. What seems true is searched for what is against it.
    pub async fn in_full(auditor: &Auditor<'_>, search: &mut Search<'_>) -> Result<Self> {
        let claim = search.claim();
        let mut judged = Self::default();
        judged.read(auditor, claim, None, &search.readable()).await?;
        if judged.is_open() {
            judged.read_together(auditor, claim).await?;
        }
        judged.challenge(auditor, search).await?;
        let parts = parts(claim);
        if parts.len() > 1 && judged.is_open() {
            for (place, part) in parts.iter().enumerate() {
                let passages = auditor
                    .retriever
                    .rank_for(SearchPlan::plain(part, auditor.language), &search.readable())
                    .await?;
                judged.read(auditor, part, Some(place), &passages).await?;
            }
            judged.file.case.parts = parts;
        }
        Ok(judged)
    }

    fn conclusion(&self) -> Conclusion {
        decide(&self.file.case, &Policy::for_claims()).conclusion
    }

    fn is_open(&self) -> bool {
        self.conclusion().doubt() == Some(Doubt::Thin)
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
        let is_web = passages.first().is_some_and(Found::is_on_the_open_web);
        let most = if is_web { MOST_WEB_READINGS } else { MOST_READINGS };
        self.read_up_to(most, auditor, (statement, part), passages).await
    }

    async fn read_up_to(
        &mut self,
        most: usize,
        auditor: &Auditor<'_>,
        (statement, part): (&str, Option<usize>),
        passages: &[Found],
    ) -> Result<()> {
        let Some(closest) = passages.first() else { return Ok(()) };
        let least_relevance = (closest.relevance - RELEVANCE_GAP).min(HIGH_RELEVANCE);
        for _ in 0..most {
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
            let companions = (unread.iter().copied()).filter(|found| {
                found.passage != lead.passage
                    && is_same_work(found, lead)
                    && found.language == lead.language
            });
            let work: Vec<_> = [lead].into_iter().chain(companions).collect();
            let picks = auditor.pick(statement, &work).await?;
            let reading = if is_first {
                auditor.read_enough(statement, &picks).await?
            } else {
                auditor.read(statement, picks.fewest()).await?
            };
            self.add(auditor, reading, part, is_first).await?;
        }
        Ok(())
    }

    /// One source may have half of the answer, and the next the rest.
    async fn read_together(&mut self, auditor: &Auditor<'_>, claim: &str) -> Result<()> {
        let mut works: Vec<&Evidence> = Vec::new();
        for Reading { evidence, .. } in self.readings.iter().filter(|it| !it.is_hearsay()) {
            let lead = |it: &Evidence| it.quotes[0].found.clone();
            if !works.iter().any(|known| is_same_work(&lead(known), &lead(evidence))) {
                works.push(evidence);
            }
        }
        if works.len() < 2 {
            return Ok(());
        }
        let quotes = works.iter().take(READ_TOGETHER).flat_map(|it| it.quotes.clone()).collect();
        let reading = auditor.read(claim, Evidence { quotes }).await?;
        self.add(auditor, reading, None, true).await
    }

    /// The claim's own figure hides the sources that have another, and its own words those that rebut it.
    async fn challenge(&mut self, auditor: &Auditor<'_>, search: &mut Search<'_>) -> Result<()> {
        let claim = search.claim();
        let is_confirmed = |judged: &Self| judged.conclusion().verdict() == Verdict::True;
        if is_confirmed(self) && search.again(&without_figures(claim, auditor.language)).await? {
            self.read(auditor, claim, None, &search.readable()).await?;
        }
        let saying =
            self.file.case.exhibits.iter().filter(|it| it.judge.is_some_and(|it| it.entails > 0.0));
        let saying: Vec<_> = saying.collect();
        let circulates = !saying.is_empty() && saying.iter().all(|it| it.is_from_the_open_web());
        if circulates && (is_confirmed(self) || self.is_open()) {
            let rebuttals = search.rebuttals().await?;
            self.read_up_to(MOST_REBUTTALS, auditor, (claim, None), &rebuttals).await?;
        }
        Ok(())
    }

    async fn add(
        &mut self,
        auditor: &Auditor<'_>,
        reading: Reading,
        part: Option<usize>,
        is_closest: bool,
    ) -> Result<()> {
        let entry = reading.entry(reading.leaning(), None);
        let mut entry = auditor.confirmed(entry, &reading.evidence).await?;
        entry.exhibit.part = part;
        if let Some(signals) = &mut entry.exhibit.judge {
            signals.is_closest = is_closest;
        }
        if self.file.add(entry) {
            self.readings.push(reading);
        }
        Ok(())
    }
}

/// Within one work, "he" is the same man. Untitled texts that were handed in together count as one.
fn is_same_work(a: &Found, b: &Found) -> bool {
    let (ours, theirs) = (&a.passage.document, &b.passage.document);
    let is_told_by_title = !ours.title.is_empty() || a.origin == Origin::Given;
    let is_named_alike =
        (&ours.title, &ours.date, &ours.url) == (&theirs.title, &theirs.date, &theirs.url);
    a.origin == b.origin && (ours.id == theirs.id || (is_told_by_title && is_named_alike))
}
