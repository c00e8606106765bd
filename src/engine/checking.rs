//! The check task: from a request to a report.

use std::rc::Rc;

use futures::StreamExt;
use serde_json::json;

use super::cache::{Cache, CacheUse, LIFETIME};
use super::check_request::{CheckRequest, claim_within_limit, publication_date};
use super::{Engine, Events, JobEvent, Settings};
use crate::check::{Checker, ClaimResult, Finding, Outcome, REPORT_VERSION, Report, Subject};
use crate::claims::{self, Candidate, Context};
use crate::eval::{Labelled, Scores, score};
use crate::host::{Failure, FailureKind, Result};
use crate::library::Filter;
use crate::models::MODELS_ID;
use crate::retrieve::{Excerpt, Hunter, Page};
use crate::sources;

/// Enough to keep both model workers and the network busy.
const CLAIMS_AT_ONCE: usize = 3;
const UNSUPPORTED_LANGUAGE: &str = "Language not supported: the on-device models read English only. With an LLM, other languages are checked too.";

struct Job<'a> {
    request: &'a CheckRequest,
    checker: Checker,
    cache: &'a Cache,
    cache_use: CacheUse,
    /// Stands for all that the job's results depend on, other than their claims.
    circumstances: String,
}

impl Engine {
    pub(super) async fn check(&self, request: CheckRequest, events: Events<'_>) -> Result<Report> {
        request.validate()?;
        let job = &self.job(&request).await?;
        let candidates = job.extract().await?;
        events(JobEvent::Claims {
            claims: candidates.iter().map(|candidate| candidate.claim.clone()).collect(),
        });
        let checks = candidates.into_iter().enumerate().map(|(index, candidate)| async move {
            let claim = candidate.claim.clone();
            let outcome = job
                .outcome(candidate, &|passages| events(JobEvent::Nearest { index, passages }))
                .await;
            let result = ClaimResult {
                claim,
                outcome: outcome.unwrap_or_else(|failure| Outcome::Failed { failure }),
            };
            events(JobEvent::Result { index, result: result.clone() });
            result
        });
        let claims = futures::stream::iter(checks).buffered(CLAIMS_AT_ONCE).collect().await;
        Ok(Report { version: REPORT_VERSION, claims })
    }

    pub(super) async fn score(&self, rows: Vec<Labelled>, _: Events<'_>) -> Result<Scores> {
        Ok(score(&rows))
    }

    pub(super) async fn clear_cache(&self, (): (), _: Events<'_>) -> Result<()> {
        self.cache.clear().await
    }

    /// A hunter that has no source yet.
    pub(super) fn hunter(&self, urgent: bool) -> Result<Hunter> {
        Ok(Hunter {
            library: None,
            given: None,
            remote: Vec::new(),
            links: self.link_reader()?,
            filter: Filter::default(),
            page: Page::default(),
            models: self.turns.models(urgent),
            gate: Rc::default(),
            clock: self.network.clock.clone(),
        })
    }

    async fn job<'a>(&'a self, request: &'a CheckRequest) -> Result<Job<'a>> {
        let settings = self.settings();
        let date = publication_date(request.date.as_deref())?;
        let hunter = self.hunter_for(request, &settings).await?;
        let library_state = match &hunter.library {
            Some(library) => library.state().await.ok(),
            None => None,
        };
        let inputs = (
            MODELS_ID,
            &*settings,
            library_state,
            date,
            &request.url,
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
            cache: &self.cache,
            cache_use: if forbids_keeping {
                CacheUse::Off
            } else {
                request.cache.unwrap_or_default()
            },
            circumstances: Cache::key(&inputs),
            checker: Checker {
                as_of: date.unwrap_or(hunter.today()),
                hunter,
                llm: self.llm()?,
                use_judge: settings.needs_judge(),
            },
        })
    }

    async fn hunter_for(&self, request: &CheckRequest, settings: &Settings) -> Result<Hunter> {
        let mut hunter = self.hunter(request.urgent == Some(true))?;
        hunter.page = request.page()?;
        hunter.filter.exclude = request.exclude.clone().unwrap_or_default();
        hunter.filter.collections = request.collections.clone().unwrap_or_default();
        if let Some(evidence) = &request.evidence {
            hunter.given = Some(evidence.iter().cloned().map(Rc::new).collect());
            return Ok(hunter);
        }
        hunter.remote = sources::open_all(&settings.sources, &self.network)?;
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
    async fn extract(&self) -> Result<Vec<Candidate>> {
        let CheckRequest { text, title, before, .. } = self.request;
        let context = Context {
            title: title.as_deref().unwrap_or_default(),
            before: before.as_deref().unwrap_or_default(),
            as_of: self.checker.as_of,
        };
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
            return Ok(candidates);
        }
        let candidates =
            claims::find_with_llm(&examiner.llm, &self.checker.hunter.gate, text, &context, scope)
                .await?;
        self.cache.put(&key, &candidates, self.cache_use).await;
        Ok(candidates)
    }

    async fn outcome(
        &self,
        candidate: Candidate,
        on_nearest: &dyn Fn(Vec<Excerpt>),
    ) -> Result<Outcome> {
        claim_within_limit(&candidate.claim.text)?;
        if candidate.language != "en" && self.checker.llm.is_none() {
            return Ok(Outcome::NotCheckable { reason: UNSUPPORTED_LANGUAGE.to_owned() });
        }
        if let Some(reason) = candidate.not_checkable {
            return Ok(Outcome::NotCheckable { reason });
        }
        let subject = Subject { links: self.request.links_of(&candidate.claim), candidate };
        let key = Cache::key(
            &json!({"check": subject.candidate.claim.text, "links": subject.links, "in": self.circumstances}),
        );
        if let Some(finding) = self.cache.get::<Finding>(&key, self.cache_use).await {
            return Ok(Outcome::Checked(Box::new(Finding { cached: true, ..finding })));
        }
        let finding = self.checker.check(&subject, on_nearest).await?;
        // A source that failed may answer next time.
        if finding.warnings.is_empty() {
            self.cache.put(&key, &finding, self.cache_use).await;
        }
        Ok(Outcome::Checked(Box::new(finding)))
    }
}
