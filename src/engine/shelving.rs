//! The tasks that fill and read the library.

use std::rc::Rc;

use super::requests::AddReport;
use super::{Engine, Events, JobEvent};
use crate::host::{Failure, FailureKind, Result};
use crate::library::{Added, Document, Library};

impl Engine {
    pub(super) async fn add_documents(
        &self,
        mut documents: Vec<Document>,
        _: Events<'_>,
    ) -> Result<AddReport> {
        let mut refused = Vec::new();
        documents.retain(|document| {
            document.validate().map_err(|failure| refused.push(failure)).is_ok()
        });
        let Added { added, replaced, unchanged } = self.library()?.add(documents).await?;
        Ok(AddReport { added, replaced, unchanged, refused })
    }

    pub(super) async fn index_library(&self, (): (), events: Events<'_>) -> Result<()> {
        let models = self.turns.models(false);
        self.library()?
            .index(&*models, &|done, total| events(JobEvent::Indexing { done, total }))
            .await
    }

    pub(super) async fn get_document(&self, id: String, _: Events<'_>) -> Result<Option<Document>> {
        Ok(self.library()?.document(&id).await?.map(Rc::unwrap_or_clone))
    }

    fn library(&self) -> Result<&Library> {
        self.library.as_deref().ok_or_else(|| {
            Failure::new(
                FailureKind::Settings,
                "No library is open.",
                "Name the place where it is kept.",
            )
        })
    }
}
