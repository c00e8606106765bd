//! The tasks that change the library, and those that fetch a document for it.

use std::rc::Rc;

use serde::Deserialize;

use super::added::{AddReport, FileReport, Vanished};
use crate::engine::{Engine, Events, JobEvent};
use crate::host::{Failure, FailureKind, Result};
use crate::library::{Added, Document, Incoming, Library, Placement, place_file, place_named};
use crate::sources::LinkReader;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct MoveRequest {
    pub ids: Vec<String>,
    /// Without one, the documents leave their collections.
    pub collection: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct DateRequest {
    pub ids: Vec<String>,
    /// `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. Without one, the documents lose their dates.
    pub date: Option<String>,
}

/// All the documents that were read from one file.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileRequest {
    /// The name under which it was read.
    pub name: String,
    /// The name is a full path or an address. Two different files may have one bare name.
    pub is_location: bool,
    pub documents: Vec<Document>,
}

impl Engine {
    pub(crate) async fn add_documents(
        &self,
        mut documents: Vec<Document>,
        events: Events<'_>,
    ) -> Result<AddReport> {
        let _turn = self.library()?.turn_to_place().await;
        tidy_collections(&mut documents);
        place_named(&self.library()?.documents().await?, &mut documents);
        self.store(documents, &|done, total| events(JobEvent::Stored { done, total })).await
    }

    pub(crate) async fn add_file(
        &self,
        file: FileRequest,
        events: Events<'_>,
    ) -> Result<FileReport> {
        let FileRequest { name, is_location, mut documents } = file;
        // A file that could not be read says nothing of its earlier version.
        if documents.is_empty() {
            return Ok(FileReport::default());
        }
        let _turn = self.library()?.turn_to_place().await;
        tidy_collections(&mut documents);
        let incoming = Incoming { name, is_location, documents };
        let Placement { documents, mut vanished, namesakes } =
            place_file(&self.library()?.documents().await?, incoming);
        let valid = documents.iter().filter(|document| document.validate().is_ok());
        let ids: Vec<_> = valid.map(|document| document.id.clone()).collect();
        let progress = |done, total| events(JobEvent::Stored { done, total });
        let stored = self.store(documents, &progress).await?;
        vanished.retain(|_| !ids.is_empty());
        if !vanished.is_empty() {
            let ids = vanished.iter().map(|document| document.id.clone()).collect();
            self.remove_documents(ids, events).await?;
        }
        let removed = vanished.iter().map(|document| Vanished::of(document)).collect();
        Ok(FileReport { stored: AddReport { removed, ..stored }, ids, namesakes })
    }

    /// Stores the documents that are valid, and names the others.
    pub(crate) async fn store(
        &self,
        mut documents: Vec<Document>,
        progress: &dyn Fn(usize, usize),
    ) -> Result<AddReport> {
        let mut refused = Vec::new();
        documents.retain(|document| {
            document.validate().map_err(|failure| refused.push(failure)).is_ok()
        });
        let storing = async {
            self.mark_by_content(&mut documents).await?;
            self.library()?.add_with_progress(documents, progress).await
        };
        let Added { added, replaced, unchanged } = self.changing_library(&|_| (), storing).await?;
        Ok(AddReport { added, replaced, unchanged, removed: Vec::new(), refused })
    }

    pub(crate) async fn index_library(&self, (): (), events: Events<'_>) -> Result<()> {
        let models = self.models(false);
        self.library()?
            .index(&*models, &|done, total| events(JobEvent::Indexing { done, total }))
            .await?;
        self.index_other_languages(events).await
    }

    /// A library that cannot be read or written is left to the search, which says so or makes do.
    pub(crate) async fn restore_vectors(&self, (): (), events: Events<'_>) -> Result<()> {
        let Some(library) = &self.library else { return Ok(()) };
        if library.has_lost_vectors().await != Ok(true) {
            return Ok(());
        }
        match self.index_library((), events).await {
            Err(failure) if failure.kind == FailureKind::Storage => Ok(()),
            indexed => indexed,
        }
    }

    pub(crate) async fn date_documents(&self, to: DateRequest, _: Events<'_>) -> Result<usize> {
        self.library()?.set_date(&to.ids, to.date).await
    }

    pub(crate) async fn remove_documents(
        &self,
        ids: Vec<String>,
        events: Events<'_>,
    ) -> Result<usize> {
        self.changing_library(events, self.library()?.remove(&ids)).await
    }

    pub(crate) async fn move_documents(&self, to: MoveRequest, _: Events<'_>) -> Result<usize> {
        self.library()?.set_collection(&to.ids, collection_name(to.collection.as_deref())).await
    }

    pub(crate) async fn read_url(&self, url: String, _: Events<'_>) -> Result<Document> {
        Ok(Rc::unwrap_or_clone(self.link_reader()?.read(&url, true).await?))
    }

    /// Make one for each job.
    pub(crate) fn link_reader(&self) -> Result<LinkReader> {
        self.link_reader_under(&self.settings())
    }

    pub(crate) fn link_reader_under(
        &self,
        settings: &crate::engine::Settings,
    ) -> Result<LinkReader> {
        let allowed = settings.allowed_origins.as_deref().unwrap_or_default();
        LinkReader::new(self.links.clone(), self.network.clock.clone(), allowed)
    }

    pub(crate) fn library(&self) -> Result<&Library> {
        self.library.as_deref().ok_or_else(|| {
            Failure::new(
                FailureKind::Settings,
                "No library is open.",
                "Name the place where it is kept.",
            )
        })
    }
}

fn tidy_collections(documents: &mut [Document]) {
    for document in documents {
        document.collection = collection_name(document.collection.as_deref());
    }
}

fn collection_name(given: Option<&str>) -> Option<String> {
    given.map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned)
}
