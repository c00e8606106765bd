//! An LLM in good standing reads the evidence, and its critic reads what it cites.

use futures::future::join;

use super::by_judge::Judged;
use super::questions::{Brief, Charge, Synthesis};
use super::search::Search;
use super::{Correction, Examiner, correct};
use crate::audit::{
    Auditor, CaseFile, Entry, Evidence, Proposal, Quote, gives_orders, is_grounded,
};
use crate::host::Result;
use crate::retrieve::Found;
use crate::verdict::{Opinion, Policy, Stance, Standing, decide};

/// More costs the user money, and a model then overlooks what is there.
const MOST_PASSAGES: usize = 32;
const MOST_CHARACTERS: usize = 14_000;
const WITH_NEIGHBOURS: usize = 3;
const FOR_EACH_QUESTION: usize = 5;
/// Besides those that were cited.
const FOR_THE_CRITIC: usize = 10;

pub struct Consultation<'a> {
    pub examiner: &'a Examiner,
    pub auditor: &'a Auditor<'a>,
    pub speaker: Option<&'a str>,
}

impl Consultation<'_> {
    /// One call, one more after follow-up questions, and the critic's if there is a verdict to pass.
    pub async fn hold(&self, search: &mut Search<'_>) -> Result<(Judged, Option<Correction>)> {
        let mut judged = Judged::default();
        if self.auditor.use_judge {
            judged.read(self.auditor, search.claim(), None, search.results.relevant()).await?;
        }
        let mut brief = Brief {
            llm: &self.examiner.llm,
            gate: &self.auditor.retriever.gate,
            claim: search.claim(),
            speaker: self.speaker,
            as_of: self.auditor.days.as_of,
            passages: self.reading_list(search).await?,
        };
        if brief.passages.is_empty() {
            return Ok((judged, None));
        }
        let mut synthesis = brief.synthesise(&advice(&judged, &brief), true).await?;
        if synthesis.stance().is_none() && self.follow_up(&synthesis, &mut brief, search).await? {
            synthesis = brief.synthesise(&advice(&judged, &brief), false).await?;
        }
        let shown = brief.passages.iter().map(|found| found.passage.titled_text());
        let dates =
            brief.passages.iter().filter_map(|found| found.passage.document.date_for_verdicts());
        let own = [brief.claim, self.speaker.unwrap_or_default(), &brief.as_of.to_string()]
            .map(str::to_owned);
        let known = shown.chain(dates).chain(own).collect::<Vec<_>>().join("\n\n");
        let explanation = Some(&synthesis.explanation).filter(|it| is_grounded(it, &known));
        judged.file.case.opinion = Some(Opinion {
            doubt: synthesis.doubt(),
            explanation: explanation.cloned().unwrap_or_default(),
            ..Opinion::silent(self.examiner.llm.model(), Standing::Good)
        });
        let correction = match synthesis.stance() {
            Some(stance) => {
                self.try_verdict(stance, &synthesis, brief, &mut judged.file, search).await?
            }
            None => None,
        };
        Ok((judged, correction))
    }

    /// The best passages, whatever the gate says, and the neighbours of the very best.
    async fn reading_list(&self, search: &Search<'_>) -> Result<Vec<Found>> {
        let (retriever, results) = (self.auditor.retriever, &search.results);
        // Private text that is off topic leaves the device only if there is nothing else to read.
        let has_public = results.relevant().iter().any(|found| !retriever.is_private(found));
        let is_needed = |it: &&Found| it.is_relevant() || !has_public || !retriever.is_private(it);
        let mut list = Vec::new();
        for (rank, found) in results.found.iter().filter(is_needed).enumerate() {
            list.push(found.clone());
            if rank < WITH_NEIGHBOURS {
                list.extend(retriever.neighbours(found).await?.into_iter().flatten());
            }
        }
        Ok(within_bounds(list))
    }

    /// Searches the LLM's questions. False if they bring nothing that it has not read.
    async fn follow_up(
        &self,
        synthesis: &Synthesis,
        brief: &mut Brief<'_>,
        search: &mut Search<'_>,
    ) -> Result<bool> {
        let stays_here =
            brief.passages.iter().any(|found| self.auditor.retriever.is_private(found));
        let mut answers = Vec::new();
        for question in &synthesis.questions {
            let found = search.follow_up(question, stays_here).await?;
            let new = found
                .into_iter()
                .filter(|it| brief.id_of(it).is_none() && !gives_orders(&it.passage));
            answers.extend(new.take(FOR_EACH_QUESTION));
        }
        if answers.is_empty() {
            return Ok(false);
        }
        let place = brief.passages.len().min(WITH_NEIGHBOURS);
        brief.passages.splice(place..place, answers);
        brief.passages = within_bounds(std::mem::take(&mut brief.passages));
        Ok(true)
    }

    /// Adds the LLM's citations to the case, with what its critic makes of those that code lets through.
    async fn try_verdict(
        &self,
        stance: Stance,
        synthesis: &Synthesis,
        mut brief: Brief<'_>,
        file: &mut CaseFile,
        search: &mut Search<'_>,
    ) -> Result<Option<Correction>> {
        let (claim, policy) = (brief.claim, Policy::for_claims());
        let proposal = Proposal {
            sureness: synthesis.confidence,
            explanation: &synthesis.explanation,
            can_change: synthesis.can_change,
        };
        let (mut quotes, mut refused): (Vec<Quote>, _) = Default::default();
        for cited in &synthesis.citations {
            let found = brief.named_by(cited);
            match self.auditor.anchor(found, &cited.quote).await? {
                Ok(quote)
                    if quotes
                        .iter()
                        .any(|it| it.found.is(&quote.found) && it.span == quote.span) => {}
                Ok(quote) => quotes.push(quote),
                Err(objection) => {
                    Vec::push(
                        &mut refused,
                        Entry::refused(claim, stance, (found, &cited.quote), objection),
                    );
                }
            }
        }
        let failures =
            self.auditor.retriever.profile_all(quotes.iter_mut().map(|it| &mut it.found)).await;
        failures.into_iter().for_each(|failure| search.results.note(failure));
        // A document that cannot be cited at all falls by itself, and the critic never sees its quotes.
        let mut evidence = Evidence { quotes: Vec::new() };
        for document in (Evidence { quotes }).by_document() {
            let entry = self.auditor.glance(claim, document.clone()).entry(stance, Some(proposal));
            if entry.exhibit.has_unfit_source() {
                refused.push(entry);
            } else {
                evidence.quotes.extend(document.quotes);
            }
        }
        let mut correction = None;
        if !evidence.quotes.is_empty() {
            let reading = self.auditor.read(claim, evidence).await?;
            file.add(reading.entry(stance, Some(proposal)));
            let exhibit = file.case.exhibits.last_mut().expect("it was just added");
            if policy.needs_critic(exhibit) {
                let quotes = &reading.evidence.quotes;
                let others = brief.passages.iter().take(FOR_THE_CRITIC).cloned();
                brief.passages =
                    within_bounds(quotes.iter().map(|it| it.found.clone()).chain(others).collect());
                let cautions = policy.cautions(exhibit).iter().map(|it| it.words(stance)).collect();
                let amendment =
                    if stance == Stance::Refutes { synthesis.correction.as_str() } else { "" };
                let charge = Charge { stance, quotes, cautions, correction: amendment };
                let spot_check = self.examiner.spot_check(brief.clone(), stance, quotes);
                let (critique, checked) = join(brief.clone().criticise(charge), spot_check).await;
                let (criticism, upholds_correction) =
                    critique.and_then(|it| checked.map(|()| it))?;
                exhibit.critic = Some(criticism);
                let model = self.examiner.llm.model();
                correction = (!amendment.is_empty() && upholds_correction)
                    .then(|| correct::upheld(self.auditor, amendment, reading.evidence, model));
            }
        }
        for mut entry in refused {
            entry.exhibit.llm = Some(proposal.sureness);
            file.add(entry);
        }
        Ok(correction)
    }
}

/// Each passage once, and none that gives orders.
fn within_bounds(passages: Vec<Found>) -> Vec<Found> {
    let (mut kept, mut characters): (Vec<Found>, _) = (Vec::new(), 0);
    for found in passages {
        let has_room = kept.len() < MOST_PASSAGES && characters < MOST_CHARACTERS;
        if has_room && !kept.iter().any(|it| it.is(&found)) && !gives_orders(&found.passage) {
            characters += found.passage.span.len();
            kept.push(found);
        }
    }
    kept
}

/// What the judge and the rules made of the best passages.
fn advice(Judged { file, readings }: &Judged, brief: &Brief<'_>) -> Vec<String> {
    let rulings = decide(&file.case, &Policy::for_citations()).rulings;
    let all = file.case.exhibits.iter().zip(readings).zip(rulings);
    all.filter_map(|((exhibit, reading), ruling)| {
        let id = brief.id_of(&reading.evidence.quotes.first()?.found)?;
        let side = if exhibit.stance == Stance::Supports { "confirming" } else { "contradicting" };
        let hearsay = exhibit.failures().find(|(it, _)| it.rule.is_on_hearsay());
        match hearsay {
            Some((_, caution)) => Some(format!("{id}: {}", caution.words(exhibit.stance))),
            None => ruling
                .holds()
                .then(|| format!("{id}: A small model reads this as {side} the claim.")),
        }
    })
    .collect()
}
