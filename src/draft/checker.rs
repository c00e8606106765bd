//! From a draft and its sources to a report.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use futures::StreamExt;
use jiff::civil::Date;

use super::by_llm::{SENTENCES_A_CALL, Session};
use super::consistency::contradictions;
use super::docket::Docket;
use super::lines::Lines;
use super::names::Spellings;
use super::note::{Note, Proof, Remark};
use super::revision::Revision;
use super::search::Index;
use super::statement::{Statement, sentence_spans, statements};
use super::{
    DraftReport, Kind, Outcome, Sentence, StorySource, arithmetic, dates, direction, figures,
    hedges, meaning, names, quotations, ranks, titles,
};
use crate::audit::{Evidence, Quote, is_attribution};
use crate::check::{Examiner, Method, REPORT_VERSION, quoted};
use crate::claims::is_comment;
use crate::host::{Failure, FailureKind, Result, random_id};
use crate::library::{Document, passages};
use crate::retrieve::{Disclosure, Found, Harvest, Hunter, Origin, Quest, Selection, as_interview};
use crate::text::{language, utf16_len};
use crate::verdict::{Decider, Mark, Objection, Opinion, Stance, Standing};

const CALLS_AT_ONCE: usize = 3;
/// The judge reads 512 tokens, and needs room for the evidence.
const LONGEST_SENTENCE: usize = 1_500;
/// Two texts with fewer sentences in common are not versions of one.
const FEWEST_SHARED: usize = 5;
const FOUND_FOR_A_SENTENCE: usize = 3;
/// The ranker's logit, over which a remark is about something that the sources treat.
const TREATED: f32 = -3.0;

pub struct Story {
    pub text: String,
    pub sources: Vec<Rc<Document>>,
    pub as_of: Date,
    pub previous: Option<DraftReport>,
}

pub struct DraftChecker<'a> {
    /// It has the sources that she has added to the story's own.
    pub hunter: Hunter,
    pub llm: Option<Rc<Examiner>>,
    pub use_judge: bool,
    pub on_sentence: &'a dyn Fn(usize, &Sentence),
}

impl DraftChecker<'_> {
    pub async fn check(&self, story: Story) -> Result<DraftReport> {
        let all = statements(&story.text, story.as_of);
        let clashes = contradictions(&all);
        let mut report = self.blank_report(&story);
        let examiner = self.examiner(&mut report).await?;
        report.model = examiner.map(|it| it.llm.model().to_owned());
        let revision = Revision::between(story.previous.as_ref(), &report, &all, &clashes);
        let starts = utf16_starts(&story.text, &all);
        let mut done: Vec<Option<Sentence>> = vec![None; all.len()];
        let mut finish = |at: usize, sentence: Sentence| {
            let sentence = revision.carried_over(at, sentence);
            (self.on_sentence)(at, &sentence);
            done[at] = Some(sentence);
        };
        let mut waiting = Vec::new();
        for (at, statement) in all.iter().enumerate() {
            match revision.unchanged(at, starts[at], self.has_other_sources()) {
                Some(sentence) => finish(at, sentence),
                None if statement.text.chars().count() > LONGEST_SENTENCE => {
                    finish(at, too_long(statement, starts[at]))
                }
                None => waiting.push(at),
            }
        }
        let mut harvest = Harvest::default();
        if !waiting.is_empty() {
            let lines =
                self.lines(&story, waiting.iter().map(|&at| &all[at]), &mut harvest).await?;
            let (index, spellings) =
                (Index::of(&lines, &*self.hunter.models).await?, Spellings::of(&lines));
            let use_judge = self.use_judge && language(&story.text) == "en";
            let (mut dockets, mut earlier) = (Vec::new(), Vec::new());
            for &at in &waiting {
                let docket = self
                    .observe(&all[at], (&index, &spellings), &clashes[at], &mut earlier, use_judge)
                    .await?;
                match examiner {
                    Some(_) => dockets.push((at, docket)),
                    None => finish(at, docket.sentence(&lines, starts[at])),
                }
            }
            if let Some(examiner) = examiner {
                let session = Session {
                    examiner,
                    hunter: &self.hunter,
                    lines: &lines,
                    draft: &story.text,
                    as_of: story.as_of,
                };
                let read = async |batch: &mut [(usize, Docket<'_>)]| {
                    let failure =
                        session.hold(batch.iter_mut().map(|(_, it)| it).collect()).await.err();
                    batch
                        .iter()
                        .map(|(at, it)| {
                            (
                                *at,
                                with_failure(it.sentence(&lines, starts[*at]), failure.as_ref()),
                                failure.clone(),
                            )
                        })
                        .collect::<Vec<_>>()
                };
                let mut batches = futures::stream::iter(dockets.chunks_mut(SENTENCES_A_CALL))
                    .map(read)
                    .buffer_unordered(CALLS_AT_ONCE);
                while let Some(batch) = batches.next().await {
                    for (at, sentence, failure) in batch {
                        failure.into_iter().for_each(|failure| harvest.note(failure));
                        finish(at, sentence);
                    }
                }
                drop(batches);
                // A model that has failed a spot check meanwhile loses all that it decided.
                if let Some(failure) = self.barred(examiner).await? {
                    harvest.note(failure);
                    report.model = None;
                    for (at, docket) in &mut dockets {
                        docket.case.opinion =
                            Some(Opinion::silent(examiner.llm.model(), Standing::FailedSpotCheck));
                        docket.case.exhibits.retain(|exhibit| exhibit.llm.is_none());
                        docket.fault = None;
                        finish(*at, docket.sentence(&lines, starts[*at]));
                    }
                }
            }
        }
        report.sentences = done.into_iter().flatten().collect();
        report.warnings.extend(harvest.failures.iter().cloned());
        report.disclosure = disclosure(&report, harvest);
        revision.complete(&mut report);
        Ok(report)
    }

    fn blank_report(&self, story: &Story) -> DraftReport {
        DraftReport {
            version: REPORT_VERSION,
            kind: "draft".to_owned(),
            method: Method::current(self.use_judge),
            story: story.previous.as_ref().map_or_else(random_id, |it| it.story.clone()),
            text: story.text.clone(),
            as_of: story.as_of.to_string(),
            checked_at: self.hunter.network.clock.now().to_string(),
            sources: story.sources.iter().map(|it| StorySource::of(it)).collect(),
            model: None,
            sentences: Vec::new(),
            removed: Vec::new(),
            sign_off: None,
            warnings: Vec::new(),
            disclosure: Disclosure::of(&[], Selection::default()),
        }
    }

    /// The LLM, if it is in good standing. Otherwise the report says why it had no say.
    async fn examiner(&self, report: &mut DraftReport) -> Result<Option<&Examiner>> {
        let Some(examiner) = self.llm.as_deref() else { return Ok(None) };
        let barred = self.barred(examiner).await?;
        report.warnings.extend(barred.clone());
        Ok(barred.is_none().then_some(examiner))
    }

    /// Without the judge, nobody else can read the draft.
    async fn barred(&self, examiner: &Examiner) -> Result<Option<Failure>> {
        let (model, standing) = (examiner.llm.model().to_owned(), examiner.standing().await?);
        let message = Objection::NoStanding { model, standing }.words(Stance::Supports);
        let failure = Failure::new(FailureKind::Settings, message, "Choose a more capable model.");
        match standing {
            Standing::Good => Ok(None),
            _ if self.use_judge => Ok(Some(failure)),
            _ => Err(failure),
        }
    }

    fn has_other_sources(&self) -> bool {
        self.hunter.library.is_some() || !self.hunter.remote.is_empty()
    }

    /// All of the story's own sources, and what the others have on these sentences.
    async fn lines<'s>(
        &self,
        story: &Story,
        statements: impl Iterator<Item = &'s Statement>,
        harvest: &mut Harvest,
    ) -> Result<Lines> {
        let mut works: Vec<Vec<Found>> = Vec::new();
        for document in &story.sources {
            if is_version_of(&story.text, document) {
                let message = format!(
                    "“{}” is a version of the draft, so it was not used as a source.",
                    document.title
                );
                harvest.note(Failure::new(
                    FailureKind::Input,
                    message,
                    "Remove it from the sources.",
                ));
                continue;
            }
            if document.is_interview() {
                self.hunter.gate.protect(as_interview(document));
            }
            works.push(
                passages(document)
                    .into_iter()
                    .map(|it| Found::new(it, Origin::Given, 0.0))
                    .collect(),
            );
        }
        let mut found: BTreeMap<_, BTreeMap<_, Found>> = BTreeMap::new();
        for statement in statements.filter(|it| self.has_other_sources() && !is_comment(&it.text)) {
            harvest.found.clear();
            self.hunter
                .hunt(Quest::plain(&statement.read_as, language(&story.text)), harvest)
                .await?;
            for it in harvest.relevant().iter().take(FOUND_FOR_A_SENTENCE) {
                let work = (it.origin.name().to_owned(), it.passage.document.id.clone());
                found.entry(work).or_default().insert(it.passage.span.start, it.clone());
            }
        }
        works.extend(found.into_values().map(|work| work.into_values().collect()));
        let failures =
            self.hunter.profile_all(works.iter_mut().filter_map(|work| work.first_mut())).await;
        failures.into_iter().for_each(|failure| harvest.note(failure));
        let mut lines = Lines::default();
        for work in works.iter_mut().filter(|work| !work.is_empty()) {
            let (profile, document) = (work[0].profile.clone(), work[0].passage.document.clone());
            // A service may give another piece of the same page for each search.
            work.retain(|it| it.passage.document.text == document.text);
            work.iter_mut().for_each(|it| it.profile = profile.clone());
            lines.add(work);
        }
        if lines.all.is_empty() && !self.has_other_sources() {
            let message =
                "No source has any text to check against. A copy of the draft does not count.";
            return Err(Failure::new(
                FailureKind::Input,
                message,
                "Add the story's documents and transcripts.",
            ));
        }
        Ok(lines)
    }

    /// Runs every rule, and then the judge. `earlier` carries one sentence's figures to the next.
    async fn observe<'s>(
        &self,
        statement: &'s Statement,
        (index, spellings): (&Index<'_>, &Spellings),
        clashes: &[Note],
        earlier: &mut Vec<usize>,
        use_judge: bool,
    ) -> Result<Docket<'s>> {
        let (models, lines) = (&*self.hunter.models, index.lines);
        let near = &index.near(statement, models).await?;
        let proof = Proof { statement, index, lines, near };
        let names = names::compare(proof, spellings);
        let is_of_another = names.iter().any(|it| it.remark == Remark::NotFound);
        let figures = figures::compare(proof, earlier, is_of_another);
        let mut notes = quotations::compare(proof);
        let is_quoting = !notes.is_empty();
        notes.extend(figures.notes.iter().cloned());
        let agreeing = notes.iter().filter(|it| it.outcome() == Outcome::Agrees);
        let hosts: Vec<_> = agreeing.flat_map(|it| &it.cites).map(|(line, _)| *line).collect();
        notes.extend(quotations::reported(proof, &hosts).filter(|_| !is_quoting));
        notes.extend(arithmetic::multiples(proof, &figures.facts));
        notes.extend(direction::compare(proof, &figures));
        notes.extend(ranks::compare(proof, &figures));
        notes.extend(dates::compare(proof, &hosts));
        notes.extend(names);
        notes.extend(titles::compare(proof));
        notes.extend(hedges::compare(proof, &hosts));
        // A figure that a source has is not the wrong one of two.
        let is_unsourced = |clash: &&Note| {
            notes.iter().any(|it| it.span == clash.span && it.remark == Remark::NotFound)
        };
        let clashes: Vec<_> = clashes.iter().filter(is_unsourced).cloned().collect();
        notes.retain(|note| !clashes.iter().any(|it| it.span == note.span));
        notes.extend(clashes);
        *earlier = figures.facts.iter().flatten().copied().collect();

        let chosen = meaning::evidence(proof, &notes);
        let is_settled = notes.iter().any(|it| it.outcome() == Outcome::Differs);
        let signals = match use_judge && !is_settled && !chosen.is_empty() {
            true => Some(meaning::read(proof, &notes, &chosen, models).await?),
            false => None,
        };
        let has_specifics =
            notes.iter().any(|it| it.kind != Kind::Name || it.outcome() != Outcome::Agrees)
                || statement.speaker.is_some()
                || is_attribution(&statement.text)
                || statement.is_allegation();
        let is_touched = signals.is_some_and(|it| it.contradicts > 0.0 && it.coverage > 1.0 / 3.0);
        let is_bare = !statement.text.contains(char::is_alphanumeric);
        let states_no_fact = is_bare
            || (!has_specifics
                && near.best(1, TREATED).count() == 0
                && !is_touched
                && is_comment(&statement.text));
        let quote = |&line: &usize| Quote {
            found: lines.all[line].found.clone(),
            span: lines.all[line].span.clone(),
        };
        let evidence = Evidence { quotes: chosen.iter().map(quote).collect() };
        let nearest = chosen
            .into_iter()
            .chain(notes.iter().flat_map(|it| &it.cites).map(|(line, _)| *line))
            .chain(near.ranked.iter().map(|(line, _)| *line))
            .collect();
        let mut docket = Docket::new(statement, notes, nearest);
        docket.case.states_no_fact = states_no_fact;
        docket.exhibit(Stance::Supports, &evidence, signals);
        if signals.is_some_and(|it| it.contradicts > 0.0) {
            docket.exhibit(Stance::Refutes, &evidence, signals);
        }
        Ok(docket)
    }
}

/// A draft may lift sentences from a release, but then it has others of its own.
fn is_version_of(draft: &str, source: &Document) -> bool {
    fn sentences(text: &str) -> BTreeSet<&str> {
        sentence_spans(text).into_iter().map(|span| &text[span]).collect()
    }
    let (ours, theirs) = (sentences(draft), sentences(&source.text));
    let shared = ours.intersection(&theirs).count();
    shared >= FEWEST_SHARED && 3 * shared >= 2 * ours.len().max(theirs.len())
}

fn utf16_starts(text: &str, statements: &[Statement]) -> Vec<usize> {
    let (mut bytes, mut units) = (0, 0);
    let start = |statement: &Statement| {
        units += utf16_len(&text[bytes..statement.span.start]);
        bytes = statement.span.start;
        units
    };
    statements.iter().map(start).collect()
}

fn too_long(statement: &Statement, start: usize) -> Sentence {
    let message = format!("This sentence has over {LONGEST_SENTENCE} characters.");
    let sentence = Sentence {
        text: statement.text.clone(),
        start,
        end: start + utf16_len(&statement.text),
        status: Mark::Unconfirmed,
        findings: Vec::new(),
        is_allegation: false,
        decider: Decider::Nobody,
        failure: None,
        change: None,
        read_as: statement.text.clone(),
        case: None,
    };
    with_failure(sentence, Some(&Failure::new(FailureKind::Input, message, "Split it.")))
}

/// What the device has settled stands. The rest must not look as if it had been read.
fn with_failure(sentence: Sentence, failure: Option<&Failure>) -> Sentence {
    match failure.filter(|_| sentence.status == Mark::Unconfirmed) {
        Some(failure) => Sentence {
            status: Mark::Failed,
            failure: Some(failure.clone()),
            findings: Vec::new(),
            decider: Decider::Nobody,
            case: None,
            ..sentence
        },
        None => sentence,
    }
}

fn disclosure(report: &DraftReport, harvest: Harvest) -> Disclosure {
    let findings = report.sentences.iter().flat_map(|it| &it.findings);
    let quotes: Vec<_> = findings.flat_map(|it| quoted(&it.citations)).collect();
    let own = (!report.sources.is_empty()).then(|| Origin::Given.name().to_owned());
    let failed = report.warnings.iter().map(|it| it.message.clone()).collect();
    let searched = own.into_iter().chain(harvest.searched).collect();
    Disclosure::of(
        &quotes,
        Selection { searched, queries: harvest.queries, failed, blocked: Vec::new() },
    )
}
