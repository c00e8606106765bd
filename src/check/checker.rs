use std::rc::Rc;

use jiff::civil::Date;

use super::Subject;
use super::by_judge::Judged;
use super::by_llm::Consultation;
use super::report::{Rejected, quoted};
use super::search::Search;
use super::{Audience, Correction, Examiner, Finding, Trail, correct, sourcing};
use crate::audit::{Auditor, Days, gives_orders, is_attribution, nearest_sentence};
use crate::host::{Failure, FailureKind, Network, Result, SpanKind};
use crate::retrieve::{
    Disclosure, Excerpt, Found, Reach, Retriever, SearchResults, Selection, unsupported,
};
use crate::text::Language;
use crate::verdict::{
    Decision, Objection, Opinion, Policy, Searched, Stance, Standing, Verdict, Words, decide,
};

const NEAREST_PASSAGES: usize = 3;
const MOST_REJECTED: usize = 16;

/// Checks the claims of one job.
pub struct Checker {
    pub retriever: Retriever,
    /// Its ledger is told of each stage.
    pub network: Network,
    /// The day on which the claims were made.
    pub as_of: Date,
    /// Who made them.
    pub speaker: Option<String>,
    pub llm: Option<Rc<Examiner>>,
    pub use_judge: bool,
}

/// Who reads the evidence, of those that the settings allow.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    Both,
    JudgeAlone,
    LlmAlone,
}

impl Checker {
    pub async fn check(
        &self,
        subject: &Subject,
        readers: Readers,
        on_nearest: &dyn Fn(Vec<Excerpt>),
    ) -> Result<Finding> {
        let claim = subject.candidate.claim.text.as_str();
        let language = Language::from_code(&subject.candidate.language);
        let auditor = &Auditor {
            retriever: &self.retriever,
            days: Days { as_of: self.as_of, today: self.retriever.today() },
            use_judge: self.use_judge
                && readers != Readers::LlmAlone
                && self.retriever.pack.refusal(language).is_none(),
            language,
        };
        let examiner = self.llm.as_deref().filter(|_| readers != Readers::JudgeAlone);
        let may_consult = match examiner {
            Some(examiner) => examiner.stored().await?.is_none_or(|result| result.passed),
            None => false,
        };
        let reach = if may_consult { Reach::FAR } else { Reach::NEAR };
        let mut search = Search {
            retriever: &self.retriever,
            subject,
            reach,
            results: SearchResults::default(),
        };
        let stage = |name| self.network.begin(SpanKind::Stage, name, Some(claim));
        stage("hunt").end(search.begin().await)?;
        let nearest = search.results.found.iter().take(NEAREST_PASSAGES);
        on_nearest(nearest.map(|found| preview(claim, found)).collect());

        let examiner = examiner.filter(|_| !search.results.found.is_empty());
        let (mut judged, correction) = stage("synthesise and criticise")
            .end(self.read(auditor, examiner, &mut search).await)?;
        let results = &mut search.results;
        judged.file.case.searched = Some(Searched {
            sources: results.searched.clone(),
            is_complete: results.failures.is_empty(),
            has_found: !results.relevant().is_empty(),
        });
        judged.file.case.lacked_the_judge = readers == Readers::LlmAlone;
        let decision = decide(&judged.file.case, &Policy::for_claims());
        if decision.conclusion.verdict() == Verdict::Uncertain && !may_consult {
            // The ranker cannot tell how near a passage is that it cannot read.
            let near =
                if results.relevant().is_empty() { &results.found } else { results.relevant() };
            if let Some(unread) = near.iter().find(|it| !self.retriever.can_judge(language, it)) {
                results.note(unsupported("a source that was found", unread.language));
            }
        }
        let correction = match decision.shown.first().map(|&best| judged.readings.get(best)) {
            _ if decision.conclusion.verdict() != Verdict::False => None,
            // The verdict stands without a correction, so a failure here is only a warning.
            Some(Some(refutation)) => (stage("correct")
                .end(correct::mend(auditor, refutation).await))
            .unwrap_or_else(|failure| {
                results.note(failure);
                None
            }),
            _ => correction,
        };
        Ok(self.finding((claim, language), judged, &decision, correction, search.results))
    }

    /// By the LLM if it is in good standing, both before it reads and afterwards. Else by the judge.
    async fn read(
        &self,
        auditor: &Auditor<'_>,
        examiner: Option<&Examiner>,
        search: &mut Search<'_>,
    ) -> Result<(Judged, Option<Correction>)> {
        let mut barred = None;
        if let Some(examiner) = examiner {
            if examiner.standing().await? == Standing::Good {
                let consultation =
                    Consultation { examiner, auditor, speaker: self.speaker.as_deref() };
                let consulted = consultation.hold(search).await?;
                if examiner.standing().await? == Standing::Good {
                    return Ok(consulted);
                }
            }
            let (model, standing) = (examiner.llm.model().to_owned(), examiner.standing().await?);
            if !auditor.use_judge {
                let message = Objection::NoStanding { model, standing }.words(Stance::Supports);
                return Err(Failure::new(
                    FailureKind::Settings,
                    message,
                    "Choose a more capable model.",
                ));
            }
            barred = Some(Opinion::silent(&model, standing));
        }
        let mut judged = Judged::in_full(auditor, search).await?;
        judged.file.case.opinion = barred;
        Ok((judged, None))
    }

    fn finding(
        &self,
        (claim, language): (&str, Language),
        Judged { file, readings }: Judged,
        decision: &Decision,
        correction: Option<Correction>,
        results: SearchResults,
    ) -> Finding {
        let citations = file.citations(decision, &decision.shown);
        let selection = Selection {
            searched: results.searched.clone(),
            queries: results.queries.clone(),
            failed: results.failures.iter().map(|failure| failure.message.clone()).collect(),
            blocked: self.retriever.profiler.blocked(),
        };
        let is_uncited = |found: &&Found| {
            let place = (&found.passage.document.id, &found.passage.id);
            !quoted(&citations).any(|quote| (&quote.doc_id, &quote.chunk_id) == place)
        };
        let why_not = |found: &Found| {
            let read = readings.iter().position(|reading| reading.evidence.draws_on(found));
            let objection = match read {
                Some(index) => decision.rulings[index].objection(),
                None if gives_orders(&found.passage) => Some(&Objection::GivesOrders),
                None if !self.retriever.can_judge(language, found)
                    && file.case.opinion.is_none() =>
                {
                    return unsupported("it", found.language).message;
                }
                None if !found.is_relevant() => Some(&Objection::OffTopic),
                None => return "Other passages were closer to the claim.".to_owned(),
            };
            let stance = read.map_or(Stance::Supports, |index| file.case.exhibits[index].stance);
            objection.map_or("It was read, but did not decide the verdict.".to_owned(), |it| {
                it.words(stance)
            })
        };
        let rejected: Vec<_> = (results.found.iter().filter(is_uncited).take(MOST_REJECTED))
            .map(|found| Rejected { excerpt: preview(claim, found), why: why_not(found) })
            .collect();
        let Words { reason, next_step, decided_by, remarks, weighing } =
            Words::of(&file.case, decision);
        Finding {
            verdict: decision.conclusion.verdict(),
            confidence: (decision.conclusion.confidence() * 100.0).round() / 100.0,
            sourcing: sourcing(decision.conclusion.verdict(), &citations, Audience::User),
            reason,
            remarks,
            doubt: decision.conclusion.doubt(),
            next_step,
            decided_by,
            decider: Some(decision.by),
            nearest: rejected.iter().take(NEAREST_PASSAGES).map(|it| it.excerpt.clone()).collect(),
            was_said: is_attribution(&language.gloss(claim).text),
            correction,
            as_of: self.as_of.to_string(),
            checked_at: self.retriever.network.clock.now().to_string(),
            cached: false,
            weighing,
            disclosure: Disclosure::of(&quoted(&citations).collect::<Vec<_>>(), selection),
            citations,
            trail: Trail {
                case: Some(file.case),
                rejected,
                queries: results.queries,
                searched: results.searched,
            },
            warnings: results.failures,
        }
    }
}

fn preview(claim: &str, found: &Found) -> Excerpt {
    found.excerpt(nearest_sentence(claim, found))
}
