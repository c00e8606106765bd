//! The check task: from a request to a report.

use std::cell::RefCell;

use futures::FutureExt;
use futures::future::join_all;
use serde_json::json;

use super::cache::{Cache, CacheUse, LIFETIME};
use super::request::CheckRequest;
use crate::check::{Checker, ClaimResult, Finding, Method, Outcome, Readers, Report, Subject};
use crate::claims::{self, Candidate, Scope};
use crate::engine::jobs::account::Account;
use crate::engine::limits::{claim_within_limit, publication_date};
use crate::engine::{Engine, Events, JobEvent, Settings};
use crate::eval::{Labelled, LabelledCase, Replay, Scores, replay, score};
use crate::host::{Failure, FailureKind, Result, SpanKind, Storage};
use crate::models::{EMBEDDER_ID, Judge, RANKER_ID, model_info};
use crate::retrieve::Excerpt;
use crate::text::Language;
use crate::verdict::{Decider, Standing};

/// Enough to keep both model workers and the network busy.
const CLAIMS_AT_ONCE: usize = 3;

struct Job<'a> {
    request: &'a CheckRequest,
    checker: Checker,
    account: &'a Account,
    model_storage: &'a dyn Storage,
    cache: &'a Cache,
    cache_use: CacheUse,
    /// Stands for all that the job's results depend on, other than their claims.
    circumstances: String,
}

impl Engine {
    pub(crate) async fn check(&self, request: CheckRequest, events: Events<'_>) -> Result<Report> {
        request.validate()?;
        let announce = |candidates: &[Candidate]| {
            let claims = candidates.iter().map(|candidate| candidate.claim.clone()).collect();
            events(JobEvent::Claims { claims });
        };
        let (job, candidates) = if request.scan.is_some() && request.one_claim != Some(true) {
            let candidates = self.find_on_device(&request, Scope::Article)?;
            announce(&candidates);
            (self.job(&request).await?, candidates)
        } else {
            let job = self.job(&request).await?;
            let span = self.network.begin(SpanKind::Stage, "extract", None);
            let candidates = span.end(job.extract().await)?;
            announce(&candidates);
            (job, candidates)
        };
        let subjects = request.subjects(candidates);
        let results = RefCell::new(vec![None; subjects.len()]);
        self.check_each(&job, &subjects, (0..subjects.len()).collect(), &results, events).await;
        // A model that has failed a spot check meanwhile loses its verdicts of this job.
        if job.standing().await? == Some(Standing::FailedSpotCheck) {
            let mut withdrawn = Vec::new();
            for (index, result) in results.borrow().iter().flatten().enumerate() {
                if matches!(&result.outcome, Outcome::Checked(it) if it.decider == Some(Decider::Llm))
                {
                    withdrawn.push((index, result.entry.clone()));
                }
            }
            for entry in withdrawn.iter().filter_map(|(_, entry)| entry.as_ref()) {
                self.withdraw(entry).await;
            }
            let again = withdrawn.into_iter().map(|(index, _)| index).collect();
            self.check_each(&job, &subjects, again, &results, events).await;
        }
        Ok(Report::of(results.take().into_iter().flatten().collect(), job.method()))
    }

    /// `waiting` has places among the subjects. Those on screen are checked first.
    async fn check_each(
        &self,
        job: &Job<'_>,
        subjects: &[Subject],
        waiting: Vec<usize>,
        results: &RefCell<Vec<Option<ClaimResult>>>,
        events: Events<'_>,
    ) {
        let (request, waiting) = (job.request, RefCell::new(waiting));
        let next = || {
            let mut waiting = waiting.borrow_mut();
            let claims = waiting.iter().map(|&index| &subjects[index].candidate.claim);
            let place = self.next_in_view(request.scan.as_ref(), claims)?;
            Some(waiting.remove(place))
        };
        let work = async || {
            while let Some(index) = next() {
                let on_nearest = |passages| events(JobEvent::Nearest { index, passages });
                let outcome = job.outcome(&subjects[index], &on_nearest).await;
                let mut result = ClaimResult {
                    entry: None,
                    ruling: None,
                    claim: subjects[index].candidate.claim.clone(),
                    outcome: outcome.unwrap_or_else(|failure| Outcome::Failed { failure }),
                };
                if request.keeps(&result.outcome) {
                    let page = [request.url.clone(), request.title.clone()];
                    let report = Report::of(vec![result.clone()], job.method());
                    result.entry = self.keep(json!(report), page, events).await;
                }
                result.ruling = self.ruling_on(&result, request.is_private, events).await;
                events(JobEvent::Result { index, result: result.clone() });
                results.borrow_mut()[index] = Some(result);
            }
        };
        join_all((0..CLAIMS_AT_ONCE).map(|_| work())).await;
    }

    pub(crate) async fn report_of(
        &self,
        results: Vec<ClaimResult>,
        _: Events<'_>,
    ) -> Result<Report> {
        let settings = self.settings();
        Ok(Report::of(results, Method::current(settings.needs_judge(), settings.judge_size())))
    }

    pub(crate) async fn score(&self, rows: Vec<Labelled>, _: Events<'_>) -> Result<Scores> {
        Ok(score(&rows))
    }

    pub(crate) async fn replay(&self, cases: Vec<LabelledCase>, _: Events<'_>) -> Result<Replay> {
        Ok(replay(&cases))
    }

    pub(crate) async fn clear_cache(&self, (): (), _: Events<'_>) -> Result<()> {
        self.cache.clear().await
    }

    async fn job<'a>(&'a self, request: &'a CheckRequest) -> Result<Job<'a>> {
        let settings = match &request.scan {
            Some(scan) if scan.automatic == Some(true) => self.settings().unasked()?,
            _ => Settings::clone(&self.settings()),
        };
        let date = publication_date(request.date.as_deref())?;
        let retriever = self.under(&settings).retriever_for(request, &settings).await?;
        let library_state = match &retriever.library {
            Some(library) => library.state().await.ok(),
            None => None,
        };
        let inputs = (
            [EMBEDDER_ID, RANKER_ID, Judge::from(settings.judge_size()).id()],
            retriever.pack.models().map(|_| Judge::Multilingual.id()),
            Settings { spending: None, trace: None, ..settings.clone() },
            library_state,
            &retriever.profiler.domains,
            self.gate_state().await?,
            &request.date,
            &request.speaker,
            (&request.url, retriever.page.telling_words()),
            &request.evidence,
            &request.collections,
            &request.exclude,
        );
        let forbids_keeping = settings
            .sources
            .iter()
            .any(|source| source.longest_keep().is_some_and(|limit| limit < LIFETIME));
        Ok(Job {
            request,
            account: &self.account,
            model_storage: &*self.model_storage,
            cache: &self.cache,
            cache_use: if forbids_keeping || request.is_private == Some(true) {
                CacheUse::Off
            } else {
                request.cache.unwrap_or_default()
            },
            circumstances: Cache::key(&inputs),
            checker: Checker {
                as_of: date.unwrap_or(retriever.today()),
                speaker: request.speaker.clone().filter(|name| !name.trim().is_empty()),
                retriever,
                network: self.network.clone(),
                llm: self.llm()?.filter(|_| settings.llm.is_some()),
                use_judge: settings.needs_judge(),
            },
        })
    }
}

impl Job<'_> {
    fn method(&self) -> Method {
        Method::current(self.checker.use_judge, self.checker.retriever.models.which_judge())
    }

    /// `None` without an LLM, or before its exam.
    async fn standing(&self) -> Result<Option<Standing>> {
        let Some(examiner) = &self.checker.llm else { return Ok(None) };
        Ok(examiner.stored().await?.map(|result| result.standing()))
    }

    /// What an LLM decided is not served once it has lost its standing.
    async fn key_for(&self, subject: &Subject) -> Result<String> {
        let standing = self.standing().await?.unwrap_or(Standing::Good);
        let claim = &subject.candidate.claim.text;
        Ok(Cache::key(&(claim, &subject.links, standing, &self.circumstances)))
    }

    async fn extract(&self) -> Result<Vec<Candidate>> {
        let CheckRequest { text, title, before, .. } = self.request;
        let context = self.request.context(self.checker.as_of);
        if self.request.one_claim == Some(true) {
            return Ok(vec![claims::explicit(text, &context)]);
        }
        let scope = self.request.scope();
        let Some(examiner) = &self.checker.llm else {
            return Ok(claims::find(text, &context, scope));
        };
        let key = Cache::key(
            &json!({"extract": [text, title, before], "urgent": self.request.urgent, "in": self.circumstances}),
        );
        if let Some(candidates) = self.cache.get(&key, self.cache_use).await {
            return self
                .checker
                .network
                .begin(SpanKind::CacheHit, "extract", None)
                .end(Ok(candidates));
        }
        let gate = &self.checker.retriever.gate;
        let candidates =
            match claims::find_with_llm(&examiner.llm, gate, text, &context, scope).await {
                Err(failure) if self.can_do_without(&failure) => {
                    return Ok(claims::find(text, &context, scope));
                }
                found => found?,
            };
        self.cache.put(&key, &candidates, self.cache_use).await;
        Ok(candidates)
    }

    /// At one of the user's caps, the on-device judge carries on alone.
    fn can_do_without(&self, failure: &Failure) -> bool {
        failure.kind == FailureKind::Quota && self.account.is_capped() && self.checker.use_judge
    }

    /// An LLM in good standing does not wait for the judge's download. `None` if the judge must read it.
    async fn ahead_of_the_judge(
        &self,
        subject: &Subject,
        on_nearest: &dyn Fn(Vec<Excerpt>),
    ) -> Result<Option<Finding>> {
        let models = &self.checker.retriever.models;
        let role = models.which_judge().role();
        let Some(examiner) = self.checker.llm.as_ref().filter(|_| self.checker.use_judge) else {
            return Ok(None);
        };
        if model_info(self.model_storage, role).await?.installed
            || examiner.standing().await != Ok(Standing::Good)
        {
            return Ok(None);
        }
        // The call goes on by itself.
        drop(models.prepare(role).now_or_never());
        match self.checker.check(subject, Readers::LlmAlone, on_nearest).await {
            Ok(finding) => Ok(Some(finding)),
            Err(failure)
                if self.can_do_without(&failure)
                    || self.standing().await? != Some(Standing::Good) =>
            {
                Ok(None)
            }
            Err(failure) => Err(failure),
        }
    }

    async fn outcome(
        &self,
        subject: &Subject,
        on_nearest: &dyn Fn(Vec<Excerpt>),
    ) -> Result<Outcome> {
        let candidate = &subject.candidate;
        claim_within_limit(&candidate.claim.text)?;
        let refusal = self.checker.retriever.pack.refusal(Language::from_code(&candidate.language));
        if let Some(refusal) = refusal.clone().filter(|_| self.checker.llm.is_none()) {
            return Ok(Outcome::NotCheckable {
                reason: refusal.to_string(),
                remedy: refusal.remedy,
            });
        }
        if let Some(reason) = candidate.not_checkable.clone() {
            return Ok(Outcome::NotCheckable { reason, remedy: None });
        }
        let key = self.key_for(subject).await?;
        if let Some(finding) = self.cache.get::<Finding>(&key, self.cache_use).await {
            let hit = self.checker.network.begin(
                SpanKind::CacheHit,
                "check",
                Some(&candidate.claim.text),
            );
            return hit.end(Ok(Outcome::Checked(Box::new(Finding { cached: true, ..finding }))));
        }
        if let Some(finding) = self.ahead_of_the_judge(subject, on_nearest).await? {
            return Ok(Outcome::Checked(Box::new(finding)));
        }
        let finding = match self.checker.check(subject, Readers::Both, on_nearest).await {
            Err(failure) if self.can_do_without(&failure) && refusal.is_none() => {
                let mut finding =
                    self.checker.check(subject, Readers::JudgeAlone, on_nearest).await?;
                finding.warnings.retain(|warning| *warning != failure);
                finding.warnings.push(failure);
                finding
            }
            checked => checked?,
        };
        // A source that failed may answer next time.
        if finding.warnings.is_empty() {
            self.cache.put(&self.key_for(subject).await?, &finding, self.cache_use).await;
        }
        Ok(Outcome::Checked(Box::new(finding)))
    }
}
