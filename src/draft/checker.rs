//! From a draft and its sources to a report.

use std::rc::Rc;

use super::Story;
use super::by_llm::Session;
use super::gathering::{gather, has_other_sources};
use super::observing::Observer;
use super::other_languages;
use super::revision::Revision;
use super::rules::{Spellings, contradictions};
use super::search::Index;
use super::sentence_case::SentenceCase;
use super::statement::{Statement, statements};
use super::{DraftReport, Sentence, StorySource};
use crate::audit::Auditor;
use crate::check::{Examiner, Method, REPORT_VERSION, quoted};
use crate::host::{Failure, FailureKind, Result, random_id};
use crate::retrieve::{Disclosure, Origin, Retriever, SearchResults, Selection, unsupported};
use crate::text::{Language, utf16_len};
use crate::verdict::{Decider, Mark, Objection, Stance, Standing};

/// The judge reads 512 tokens, and needs room for the evidence.
const LONGEST_SENTENCE: usize = 1_500;

pub struct DraftChecker<'a> {
    /// It has the sources that she has added to the story's own.
    pub retriever: Retriever,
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
        let language = Language::of(&story.text);
        if let Some(refusal) = self.retriever.pack.refusal(language).filter(|_| examiner.is_none())
        {
            return Err(refusal);
        }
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
            match revision.unchanged(at, starts[at], has_other_sources(&self.retriever)) {
                Some(sentence) => finish(at, sentence),
                None if statement.text.chars().count() > LONGEST_SENTENCE => {
                    finish(at, too_long(statement, starts[at]))
                }
                None => waiting.push(at),
            }
        }
        let mut results = SearchResults::default();
        if !waiting.is_empty() {
            let open = waiting.iter().map(|&at| &all[at]);
            let lines = gather(&self.retriever, &story, open, &mut results).await?;
            let (models, spellings) = (&*self.retriever.models, Spellings::of(&lines));
            let index = Index::of(&lines, models).await?;
            let observer = Observer { index, spellings, models, use_judge: self.use_judge };
            let passages = other_languages::passages_of(&lines);
            let own = story.sources.iter().map(|it| Language::of_source(&it.text));
            let failure = self.retriever.pack.fetch_for(language, own).await?;
            failure.into_iter().for_each(|failure| results.note(failure));
            let unread = passages.iter().find(|it| !self.retriever.can_judge(language, it));
            if let Some(unread) = unread.filter(|_| examiner.is_none()) {
                let what = format!("“{}”", unread.passage.document.title);
                results.note(unsupported(&what, unread.language));
            }
            let (mut own_cases, mut earlier) = (Vec::new(), Vec::new());
            for (place, &at) in waiting.iter().enumerate() {
                if at > 0 && (place == 0 || waiting[place - 1] != at - 1) {
                    earlier = observer.printed(&all[at - 1]).await?;
                }
                let language = if language.is_english() {
                    Language::of_source(&all[at].text)
                } else {
                    language.or_that_of(&all[at].text)
                };
                let mut own_case =
                    observer.observe(&all[at], language, &clashes[at], &mut earlier).await?;
                if self.use_judge {
                    let auditor = Auditor::with_judge(&self.retriever, story.as_of, language);
                    own_case = other_languages::read(&auditor, &passages, &lines, own_case).await?;
                }
                match examiner {
                    Some(_) => own_cases.push((at, own_case)),
                    None => finish(at, own_case.sentence(&lines, starts[at])),
                }
            }
            if let Some(examiner) = examiner {
                let (retriever, draft, as_of) = (&self.retriever, &story.text, story.as_of);
                let session = Session { examiner, retriever, lines: &lines, draft, as_of };
                let mut tell = |at: usize, own_case: &SentenceCase, failure: Option<&Failure>| {
                    finish(at, with_failure(own_case.sentence(&lines, starts[at]), failure));
                    failure.into_iter().for_each(|failure| results.note(failure.clone()));
                };
                session.read(&mut own_cases, &mut tell).await;
                // A model that has failed a spot check meanwhile loses all that it decided.
                if let Some(failure) = self.barred(examiner).await? {
                    report.warnings.push(failure);
                    report.model = None;
                    for (at, own_case) in &mut own_cases {
                        own_case.withdraw(examiner.llm.model());
                        tell(*at, own_case, None);
                    }
                }
            }
        }
        report.sentences = done.into_iter().flatten().collect();
        report.warnings.extend(results.failures.iter().cloned());
        report.disclosure = disclosure(&report, results, self.retriever.profiler.blocked());
        revision.complete(&mut report);
        Ok(report)
    }

    fn blank_report(&self, story: &Story) -> DraftReport {
        DraftReport {
            version: REPORT_VERSION,
            kind: "draft".to_owned(),
            method: Method::current(self.use_judge, self.retriever.models.which_judge()),
            story: story.previous.as_ref().map_or_else(random_id, |it| it.story.clone()),
            text: story.text.clone(),
            as_of: story.as_of.to_string(),
            checked_at: self.retriever.network.clock.now().to_string(),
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

fn disclosure(report: &DraftReport, results: SearchResults, blocked: Vec<String>) -> Disclosure {
    let findings = report.sentences.iter().flat_map(|it| &it.findings);
    let quotes: Vec<_> = findings.flat_map(|it| quoted(&it.citations)).collect();
    let own = (!report.sources.is_empty()).then(|| Origin::Given.name().to_owned());
    let failed = report.warnings.iter().map(|it| it.message.clone()).collect();
    let searched = own.into_iter().chain(results.searched).collect();
    Disclosure::of(&quotes, Selection { searched, queries: results.queries, failed, blocked })
}
