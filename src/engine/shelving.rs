//! The tasks that change the library, and those that fetch a document for it.

use std::collections::HashMap;
use std::rc::Rc;

use serde::Deserialize;

use super::requests::AddReport;
use super::{Engine, Events, JobEvent};
use crate::host::{Failure, FailureKind, Result};
use crate::library::{Added, Document, Library};
use crate::sources::LinkReader;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct MoveRequest {
    pub ids: Vec<String>,
    /// Without one, the documents leave their collections.
    pub collection: Option<String>,
}

impl Engine {
    pub(super) async fn add_documents(
        &self,
        mut documents: Vec<Document>,
        events: Events<'_>,
    ) -> Result<AddReport> {
        let stored = self.library()?.documents().await?;
        let collections: HashMap<_, _> =
            stored.iter().filter_map(|one| Some((&one.id, one.collection.as_ref()?))).collect();
        for document in &mut documents {
            document.collection = collection_name(document.collection.as_deref())
                .or_else(|| collections.get(&document.id).copied().cloned());
        }
        drop(stored);
        self.store(documents, &|done, total| events(JobEvent::Stored { done, total })).await
    }

    /// Stores the documents that are valid, and names the others.
    pub(super) async fn store(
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
        Ok(AddReport { added, replaced, unchanged, refused })
    }

    pub(super) async fn index_library(&self, (): (), events: Events<'_>) -> Result<()> {
        let models = self.turns.models(false);
        self.library()?
            .index(&*models, &|done, total| events(JobEvent::Indexing { done, total }))
            .await
    }

    pub(super) async fn remove_documents(
        &self,
        ids: Vec<String>,
        events: Events<'_>,
    ) -> Result<usize> {
        self.changing_library(events, self.library()?.remove(&ids)).await
    }

    pub(super) async fn move_documents(&self, to: MoveRequest, _: Events<'_>) -> Result<usize> {
        self.library()?.set_collection(&to.ids, collection_name(to.collection.as_deref())).await
    }

    pub(super) async fn read_url(&self, url: String, _: Events<'_>) -> Result<Document> {
        Ok(Rc::unwrap_or_clone(self.link_reader()?.read(&url, true).await?))
    }

    /// Make one for each job.
    pub(super) fn link_reader(&self) -> Result<LinkReader> {
        self.link_reader_under(&self.settings())
    }

    pub(super) fn link_reader_under(&self, settings: &super::Settings) -> Result<LinkReader> {
        let allowed = settings.allowed_origins.as_deref().unwrap_or_default();
        LinkReader::new(self.links.clone(), self.network.clock.clone(), allowed)
    }

    pub(super) fn library(&self) -> Result<&Library> {
        self.library.as_deref().ok_or_else(|| {
            Failure::new(
                FailureKind::Settings,
                "No library is open.",
                "Name the place where it is kept.",
            )
        })
    }
}

fn collection_name(given: Option<&str>) -> Option<String> {
    given.map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned)
}
