//! Does each quote still stand in its passage, and is the same observed of it?

use std::rc::Rc;

use super::Verifier;
use crate::audit::{CaseFile, Citation, Entry, Evidence, Proposal, Quote};
use crate::host::Result;
use crate::library::{DateOrigin, Document, Passage};
use crate::retrieve::{Found, Origin, origins};
use crate::text::{Language, byte_offset};
use crate::verdict::{
    Case, Criticism, Decider, Decision, Exhibit, Force, Observation, Opinion, Policy, Rule,
    Signals, Standing, Witness, decide,
};

/// These look at more than a report keeps: the whole document, where it was found, or an LLM's words.
const UNREPEATABLE: [Rule; 4] = [Rule::Quote, Rule::Subject, Rule::Debunk, Rule::Grounding];
/// The judge's logits may move this much from one processor to another.
const NOISE: f64 = 0.1;

impl Verifier<'_> {
    /// Checks the citations of one claim or point, which may be for these `statements`: its own,
    /// and then its parts. Returns the case, and what follows from it under today's policy.
    pub(super) async fn citations(
        &mut self,
        citations: &[Citation],
        statements: &[String],
        stated: Option<&Case>,
        policy: &Policy,
    ) -> Result<(Case, Decision)> {
        let mut readings: Vec<Vec<&Citation>> = Vec::new();
        for cited in citations {
            self.quote(cited, statements);
            match readings.iter_mut().find(|known| is_read_with(known[0], cited)) {
                Some(known) => known.push(cited),
                None => readings.push(vec![cited]),
            }
        }
        let case = match stated.filter(|_| self.excuse.is_none()) {
            Some(case) => {
                self.compare(case, &readings, statements).await?;
                case.clone()
            }
            None => {
                if self.excuse.is_none() {
                    self.fault("It lacks the case from which it was decided.");
                }
                self.case_anew(&readings, statements).await?
            }
        };
        let decision = decide(&case, policy);
        if self.excuse.is_none() {
            for cited in citations {
                let ruled = case
                    .exhibits
                    .iter()
                    .zip(&decision.rulings)
                    .find(|(it, _)| it.id == cited.reading);
                if ruled.is_none_or(|(exhibit, ruling)| cited.ruled(exhibit, ruling) != *cited) {
                    let quote = &cited.excerpt.quote;
                    self.fault(format!(
                        "What is said of the quote “{quote}” does not follow from its audit."
                    ));
                }
            }
        }
        Ok((case, decision))
    }

    pub(super) fn quote(&mut self, cited: &Citation, statements: &[String]) {
        let quote = &cited.excerpt.quote;
        if cited.decided_by == Decider::Llm {
            self.cannot_repeat(format!("An LLM decided what this quote means: “{quote}”"));
        }
        if !cited.verbatim && !cited.holds() {
            return;
        }
        if let Some(Quote { found, span }) = in_passage(cited) {
            self.found.quotes += 1;
            let own = found.excerpt(span);
            if (&own.before, &own.after) != (&cited.excerpt.before, &cited.excerpt.after) {
                self.differs(format!("Some of the words around the quote “{quote}” are left out."));
            }
        } else {
            self.fault(format!(
                "The quote “{quote}” does not stand at its place in the passage that was read."
            ));
        }
        if !statements.contains(&cited.statement) {
            self.fault(format!("A quote was audited for other words: “{}”", cited.statement));
        }
    }

    /// `None` if none of its quotes stands in a passage.
    async fn read_again(
        &mut self,
        cited: &[&Citation],
        use_judge: bool,
        language: Language,
        proposal: Option<Proposal<'_>>,
    ) -> Result<Option<Entry>> {
        let quotes: Vec<_> = cited.iter().filter_map(|cited| in_passage(cited)).collect();
        if quotes.is_empty() {
            return Ok(None);
        }
        self.found.readings += 1;
        let reading = self
            .auditor(use_judge, language)
            .read(&cited[0].statement, Evidence { quotes })
            .await?;
        Ok(Some(reading.entry(cited[0].stance, proposal)))
    }

    /// Is the same observed of each cited exhibit as the report's own case says?
    async fn compare(
        &mut self,
        case: &Case,
        readings: &[Vec<&Citation>],
        statements: &[String],
    ) -> Result<()> {
        if !case.parts.is_empty() && case.parts != statements[1..] {
            self.fault("Its parts are not those of its claim.");
        }
        let mut witnessed = Vec::new();
        for cited in readings {
            let Some(stated) = case.exhibits.iter().find(|it| it.id == cited[0].reading) else {
                continue;
            };
            let statement = stated.part.map_or(statements.first(), |part| case.parts.get(part));
            if stated.witnesses.is_empty() {
                continue;
            }
            let observed = |rule| stated.observations.iter().find(|it| it.rule == rule);
            let can_change = observed(Rule::Dates).is_some_and(|it| it.force == Force::Binding);
            let proposal =
                stated.llm.map(|sureness| Proposal { sureness, explanation: "", can_change });
            let language = Language::from_stated(stated.language.as_deref());
            let fresh = self.read_again(cited, stated.judge.is_some(), language, proposal).await?;
            let is_unanchored = stated.failures().any(|(it, _)| it.rule == Rule::Quote);
            let is_same = statement == Some(&cited[0].statement)
                && fresh.is_some_and(|fresh| is_observed_alike(&fresh.exhibit, stated));
            if !is_same && !is_unanchored {
                let quote = &cited[0].excerpt.quote;
                self.fault(format!("The quote “{quote}” fails the audit that the report gives it: a new reading finds otherwise."));
            }
            witnessed.extend(
                cited.iter().filter(|it| it.verbatim).map(|it| &it.excerpt).zip(&stated.witnesses),
            );
        }
        let own = origins(&witnessed.iter().map(|(excerpt, _)| *excerpt).collect::<Vec<_>>());
        if own
            .iter()
            .zip(&witnessed)
            .any(|(&first, (_, it))| it.origin != witnessed[first].1.origin)
        {
            self.fault("It counts sources as independent that are not.");
        }
        Ok(())
    }

    /// The case that today's rules make of the citations which the report says are sound.
    async fn case_anew(
        &mut self,
        readings: &[Vec<&Citation>],
        statements: &[String],
    ) -> Result<Case> {
        let mut file = CaseFile::default();
        file.case.parts = statements[1..].to_vec();
        for cited in readings.iter().filter(|cited| cited[0].holds()) {
            let is_by_llm = cited[0].decided_by == Decider::Llm;
            let proposal =
                is_by_llm.then_some(Proposal { sureness: 1.0, explanation: "", can_change: false });
            let language =
                Language::from_stated(cited[0].language.as_deref()).or_that_of(&cited[0].statement);
            let Some(mut entry) = self.read_again(cited, !is_by_llm, language, proposal).await?
            else {
                continue;
            };
            if is_by_llm {
                entry.exhibit.critic = Some(Criticism { objection: None, probability: 1.0 });
                file.case.opinion = Some(Opinion::silent("The LLM", Standing::Good));
            }
            if cited[0].statement != statements[0] {
                entry.exhibit.part =
                    file.case.parts.iter().position(|it| *it == cited[0].statement);
            }
            file.add(entry);
        }
        for cited in file.audit(&Policy::for_citations()).1.iter().filter(|cited| !cited.holds()) {
            let (quote, objection) =
                (&cited.excerpt.quote, cited.objection.as_deref().unwrap_or_default());
            self.differs(format!(
                "The quote “{quote}” is marked supported, but fails the audit now. {objection}"
            ));
        }
        Ok(file.case)
    }
}

fn is_read_with(a: &Citation, b: &Citation) -> bool {
    (&a.reading, &a.statement, a.stance, a.status) == (&b.reading, &b.statement, b.stance, b.status)
}

fn is_observed_alike(fresh: &Exhibit, stated: &Exhibit) -> bool {
    // A long quotation may open before the passage that a report keeps.
    let was_hearsay = stated.failures().any(|(it, _)| it.rule == Rule::Hearsay);
    let repeatable = |exhibit: &Exhibit| -> Vec<Observation> {
        let is_repeatable =
            |rule| !(UNREPEATABLE.contains(&rule) || (was_hearsay && rule == Rule::Hearsay));
        exhibit.observations.iter().filter(|it| is_repeatable(it.rule)).cloned().collect()
    };
    let is_same_source = |(a, b): (&Witness, &Witness)| {
        (&a.title, a.weight, &a.weighed_because, a.is_fact_check)
            == (&b.title, b.weight, &b.weighed_because, b.is_fact_check)
    };
    let is_judged_alike = |(a, b): (Signals, Signals)| {
        let pairs = [
            (a.entails, b.entails),
            (a.contradicts, b.contradicts),
            (a.relevance, b.relevance),
            (a.vouches.unwrap_or(f64::MAX), b.vouches.unwrap_or(f64::MAX)),
        ];
        let Signals { entails, contradicts, vouches, relevance, is_closest, .. } = b;
        pairs.iter().all(|(a, b)| (a - b).abs() <= NOISE)
            && Signals { entails, contradicts, vouches, relevance, is_closest, ..a } == b
    };
    repeatable(fresh) == repeatable(stated)
        && fresh.clash == stated.clash
        && fresh.witnesses.len() == stated.witnesses.len()
        && fresh.witnesses.iter().zip(&stated.witnesses).all(is_same_source)
        && fresh.judge.zip(stated.judge).is_none_or(is_judged_alike)
}

/// The quote in a document that consists of its passage.
fn in_passage(cited: &Citation) -> Option<Quote> {
    let Citation { excerpt, passage, passage_start, .. } = cited;
    let offset = |units: usize| byte_offset(passage, units.checked_sub(*passage_start)?);
    let span = offset(excerpt.start)?..offset(excerpt.end)?;
    let stands = cited.verbatim
        && !span.is_empty()
        && passage.get(span.clone())? == excerpt.quote
        && passage[..span.start].ends_with(&excerpt.before)
        && passage[span.end..].starts_with(&excerpt.after);
    let document = Document {
        id: excerpt.doc_id.clone(),
        title: excerpt.title.clone(),
        date: excerpt.date.clone(),
        date_from: Some(DateOrigin::Stated),
        text: passage.clone(),
        blocks: cited.blocks.clone(),
        ..Document::default()
    };
    let passage = Passage {
        id: excerpt.chunk_id.clone(),
        span: 0..passage.len(),
        document: Rc::new(document),
    };
    let profile = Rc::new(excerpt.profile.clone().unwrap_or_default());
    stands.then_some(Quote {
        found: Found {
            passage,
            language: Language::from_stated(cited.language.as_deref()),
            origin: Origin::Given,
            relevance: cited.relevance as f32,
            profile,
        },
        span,
    })
}
