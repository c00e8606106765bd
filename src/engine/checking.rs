//! The check task: from a request to a report.

use std::cell::RefCell;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::join_all;
use serde_json::json;

use super::account::Account;
use super::cache::{Cache, CacheUse, LIFETIME};
use super::check_request::{CheckRequest, claim_within_limit, publication_date};
use super::{Engine, Events, JobEvent, Settings};
use crate::check::{Checker, ClaimResult, Finding, Method, Outcome, Readers, Report, Subject};
use crate::claims::{self, Candidate, Scope};
use crate::eval::{Labelled, LabelledCase, Replay, Scores, replay, score};
use crate::host::{Failure, FailureKind, Result, SpanKind, Storage};
use crate::library::Filter;
use crate::models::{EMBEDDER_ID, Judge, RANKER_ID, model_info};
use crate::provenance::{DomainList, Profiler};
use crate::retrieve::{Excerpt, Hunter, Page};
use crate::sources::Crossref;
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
    pub(super) async fn check(&self, request: CheckRequest, events: Events<'_>) -> Result<Report> {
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

    pub(super) async fn score(&self, rows: Vec<Labelled>, _: Events<'_>) -> Result<Scores> {
        Ok(score(&rows))
    }

    pub(super) async fn replay(&self, cases: Vec<LabelledCase>, _: Events<'_>) -> Result<Replay> {
        Ok(replay(&cases))
    }

    pub(super) async fn clear_cache(&self, (): (), _: Events<'_>) -> Result<()> {
        self.cache.clear().await
    }

    /// A hunter that has no source yet.
    pub(super) async fn hunter(&self, urgent: bool) -> Result<Hunter> {
        let models = self.models(urgent);
        Ok(Hunter {
            library: None,
            given: None,
            remote: Vec::new(),
            links: self.link_reader()?,
            filter: Filter::default(),
            page: Page::default(),
            profiler: Profiler::default(),
            gate: self.gate(&models, false),
            models,
            pack: self.language_pack(urgent).await?,
            network: self.network.clone(),
        })
    }

    async fn job<'a>(&'a self, request: &'a CheckRequest) -> Result<Job<'a>> {
        let settings = match &request.scan {
            Some(scan) if scan.automatic == Some(true) => self.settings().unasked()?,
            _ => Settings::clone(&self.settings()),
        };
        let date = publication_date(request.date.as_deref())?;
        let hunter = self.under(&settings).hunter_for(request, &settings).await?;
        let library_state = match &hunter.library {
            Some(library) => library.state().await.ok(),
            None => None,
        };
        let inputs = (
            [EMBEDDER_ID, RANKER_ID, Judge::from(settings.judge_size()).id()],
            hunter.pack.models().map(|_| Judge::Multilingual.id()),
            Settings { spending: None, trace: None, ..settings.clone() },
            library_state,
            &hunter.profiler.domains,
            self.gate_state().await?,
            &request.date,
            &request.speaker,
            (&request.url, hunter.page.telling_words()),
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
                as_of: date.unwrap_or(hunter.today()),
                speaker: request.speaker.clone().filter(|name| !name.trim().is_empty()),
                hunter,
                network: self.network.clone(),
                llm: self.llm()?.filter(|_| settings.llm.is_some()),
                use_judge: settings.needs_judge(),
            },
        })
    }

    pub(super) async fn profiler(&self) -> Result<Profiler> {
        let crossref = self.settings().crossref.as_ref().map(|it| Crossref::new(it, &self.network));
        Ok(Profiler::new(DomainList::load(&*self.record_storage).await?, crossref.transpose()?))
    }

    /// A hunter for the text of a request, which has no source yet.
    pub(super) async fn hunter_on_page(&self, request: &CheckRequest) -> Result<Hunter> {
        let is_private = request.is_private == Some(true);
        self.account.charge_to(request.scan.as_ref().map(|scan| scan.page.clone()));
        let hunter = self.hunter(request.urgent == Some(true)).await?;
        let gate = self.gate(&hunter.models, is_private);
        self.account.gate.replace(Some(gate.clone()));
        let mut profiler = self.profiler().await?;
        profiler.as_of = publication_date(request.date.as_deref())?;
        Ok(Hunter { gate, page: request.page()?, profiler, ..hunter })
    }

    pub(super) async fn hunter_for(
        &self,
        request: &CheckRequest,
        settings: &Settings,
    ) -> Result<Hunter> {
        let mut hunter = self.hunter_on_page(request).await?;
        hunter.filter.exclude = request.exclude.clone().unwrap_or_default();
        hunter.filter.collections = request.collections.clone().unwrap_or_default();
        if let Some(evidence) = &request.evidence {
            hunter.given = Some(evidence.iter().cloned().map(Rc::new).collect());
            hunter.protect_given();
            return Ok(hunter);
        }
        let remote = self.open_sources(settings)?;
        hunter.remote = (remote.into_iter().zip(&settings.sources))
            .map(|(source, its)| self.traced(source, its.is_public()))
            .collect();
        if let Some(library) = self.library.as_ref().filter(|_| settings.use_library) {
            // A library that cannot be opened stays in, so that each result names the fault.
            hunter.library = (library.is_empty().await != Ok(true)).then(|| library.clone());
        }
        if hunter.library.is_none()
            && hunter.remote.is_empty()
            && request.links.as_ref().is_none_or(Vec::is_empty)
        {
            let message = "There is nothing to check against: the library is empty, and no other source is on.";
            return Err(Failure::new(
                FailureKind::Settings,
                message,
                "Add documents to the library, or switch on a source.",
            ));
        }
        Ok(hunter)
    }
}

impl Job<'_> {
    fn method(&self) -> Method {
        Method::current(self.checker.use_judge, self.checker.hunter.models.which_judge())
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
        let gate = &self.checker.hunter.gate;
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
        let models = &self.checker.hunter.models;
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
        let refusal = self.checker.hunter.pack.refusal(Language::from_code(&candidate.language));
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
