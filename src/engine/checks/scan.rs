//! Scans of a page: its claims, those on screen first, and its links.

use futures::StreamExt;
use serde::{Deserialize, Serialize};

use super::request::CheckRequest;
use super::request::Scan;
use crate::audit::Auditor;
use crate::check::{LinkResult, LinkedSentence, Method, REPORT_VERSION, audit_link};
use crate::claims::{self, Candidate, Claim, Scope};
use crate::engine::limits::publication_date;
use crate::engine::{Engine, Events, JobEvent};
use crate::host::{Failure, FailureKind, Result};
use crate::text::Language;

const LINKS_AT_ONCE: usize = 3;
const MOST_LINKS: usize = 500;

/// The span of a part that is on screen, in UTF-16 units.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    pub page: String,
    pub part: u32,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LinkReport {
    pub version: u32,
    #[serde(flatten)]
    pub method: Method,
    pub links: Vec<LinkResult>,
}

impl Engine {
    pub(crate) async fn look_at(&self, view: View, _: Events<'_>) -> Result<()> {
        self.views.borrow_mut().set((view.page, view.part), (view.start, view.end));
        Ok(())
    }

    /// The place of the claim to check next: on screen, or else below it, or else just above it.
    pub(crate) fn next_in_view<'a>(
        &self,
        scan: Option<&Scan>,
        waiting: impl Iterator<Item = &'a Claim>,
    ) -> Option<usize> {
        let view = scan.and_then(|scan| self.views.borrow().get(&(scan.page.clone(), scan.part)));
        let (start, end) = view.unwrap_or((0, usize::MAX));
        let distance = |claim: &Claim| match (claim.end <= start, claim.start >= end) {
            (true, _) => (2, start - claim.end),
            (_, is_below) => (u8::from(is_below), claim.start),
        };
        waiting.enumerate().min_by_key(|(_, claim)| distance(claim)).map(|(place, _)| place)
    }

    pub(crate) async fn find_claims(
        &self,
        request: CheckRequest,
        _: Events<'_>,
    ) -> Result<Vec<Claim>> {
        request.validate()?;
        let found = self.find_on_device(&request, Scope::Article)?;
        Ok(found.into_iter().map(|candidate| candidate.claim).collect())
    }

    pub(crate) fn find_on_device(
        &self,
        request: &CheckRequest,
        scope: Scope,
    ) -> Result<Vec<Candidate>> {
        let as_of = publication_date(request.date.as_deref())?.unwrap_or(self.today());
        let mut found = claims::find(&request.text, &request.context(as_of), scope);
        // The classifier reads English only. Elsewhere a figure is the best sign of a claim.
        found.retain(|it| {
            scope == Scope::Selection
                || it.language == "en"
                || it.claim.text.contains(char::is_numeric)
        });
        Ok(found)
    }

    pub(crate) async fn audit_links(
        &self,
        request: CheckRequest,
        events: Events<'_>,
    ) -> Result<LinkReport> {
        request.validate()?;
        let as_of = publication_date(request.date.as_deref())?.unwrap_or(self.today());
        let linked = request.linked(self.find_on_device(&request, Scope::Selection)?, as_of);
        if linked.len() > MOST_LINKS {
            return Err(Failure::new(
                FailureKind::Input,
                format!("The text has {} links, and the limit is {MOST_LINKS}.", linked.len()),
                "Audit it in parts.",
            ));
        }
        let sentence = |(candidate, url): &(Candidate, String)| LinkedSentence {
            claim: candidate.claim.clone(),
            url: url.clone(),
        };
        events(JobEvent::Links { links: linked.iter().map(sentence).collect() });
        let retriever = &self.retriever_on_page(&request).await?;
        let audits = linked.iter().enumerate().map(|(index, link)| async move {
            let auditor =
                &Auditor::with_judge(retriever, as_of, Language::from_code(&link.0.language));
            let outcome = audit_link(auditor, &link.0, &link.1).await?;
            let result = LinkResult { sentence: sentence(link), outcome };
            events(JobEvent::Link { index, result: result.clone() });
            Ok((index, result))
        });
        let mut audits = futures::stream::iter(audits).buffer_unordered(LINKS_AT_ONCE);
        let mut done = Vec::new();
        while let Some(audited) = audits.next().await {
            done.push(audited?);
        }
        done.sort_by_key(|(index, _)| *index);
        let links = done.into_iter().map(|(_, result)| result).collect();
        let method = Method::current(true, retriever.models.which_judge());
        Ok(LinkReport { version: REPORT_VERSION, method, links })
    }
}
