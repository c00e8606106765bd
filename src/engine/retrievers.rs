//! Puts together the sources and models of one job.

use super::checks::request::CheckRequest;
use super::limits::publication_date;
use super::{Engine, Settings};
use crate::host::{Failure, FailureKind, Result};
use crate::library::Filter;
use crate::provenance::{DomainList, Profiler};
use crate::retrieve::{Page, Retriever};
use crate::sources::Crossref;
use std::rc::Rc;

impl Engine {
    /// A retriever that has no source yet.
    pub(crate) async fn retriever(&self, urgent: bool) -> Result<Retriever> {
        let models = self.models(urgent);
        Ok(Retriever {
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

    pub(crate) async fn profiler(&self) -> Result<Profiler> {
        let crossref = self.settings().crossref.as_ref().map(|it| Crossref::new(it, &self.network));
        Ok(Profiler::new(DomainList::load(&*self.record_storage).await?, crossref.transpose()?))
    }

    /// A retriever for the text of a request, which has no source yet.
    pub(crate) async fn retriever_on_page(&self, request: &CheckRequest) -> Result<Retriever> {
        let is_private = request.is_private == Some(true);
        self.account.charge_to(request.scan.as_ref().map(|scan| scan.page.clone()));
        let retriever = self.retriever(request.urgent == Some(true)).await?;
        let gate = self.gate(&retriever.models, is_private);
        self.account.gate.replace(Some(gate.clone()));
        let mut profiler = self.profiler().await?;
        profiler.as_of = publication_date(request.date.as_deref())?;
        Ok(Retriever { gate, page: request.page()?, profiler, ..retriever })
    }

    pub(crate) async fn retriever_for(
        &self,
        request: &CheckRequest,
        settings: &Settings,
    ) -> Result<Retriever> {
        let mut retriever = self.retriever_on_page(request).await?;
        retriever.filter.exclude = request.exclude.clone().unwrap_or_default();
        retriever.filter.collections = request.collections.clone().unwrap_or_default();
        if let Some(evidence) = &request.evidence {
            retriever.given = Some(evidence.iter().cloned().map(Rc::new).collect());
            retriever.protect_given();
            return Ok(retriever);
        }
        let remote = self.open_sources(settings)?;
        retriever.remote = (remote.into_iter().zip(&settings.sources))
            .map(|(source, its)| self.traced(source, its.is_public()))
            .collect();
        if let Some(library) = self.library.as_ref().filter(|_| settings.use_library) {
            // A library that cannot be opened stays in, so that each result names the fault.
            retriever.library = (library.is_empty().await != Ok(true)).then(|| library.clone());
        }
        if retriever.library.is_none()
            && retriever.remote.is_empty()
            && request.links.as_ref().is_none_or(Vec::is_empty)
        {
            let message = "There is nothing to check against: the library is empty, and no other source is on.";
            return Err(Failure::new(
                FailureKind::Settings,
                message,
                "Add documents to the library, or switch on a source.",
            ));
        }
        Ok(retriever)
    }
}
