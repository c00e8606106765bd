//! The tasks by which the user confirms the names in an interview in another language.

use std::rc::Rc;

use serde::Deserialize;

use crate::engine::{Engine, Events, JobEvent};
use crate::host::Result;
use crate::library::Document;
use crate::privacy::{NameConfirmation, NameReview};
use crate::retrieve::as_interview;

/// With neither field, it is for every interview that waits.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct NameReviewRequest {
    /// From a `confirm_names` remedy, or from the list of names.
    pub id: Option<String>,
    /// Interviews that are in no library. Those with nothing to confirm are left out.
    pub documents: Option<Vec<Document>>,
}

impl Engine {
    pub(super) async fn review_names(
        &self,
        NameReviewRequest { id, documents }: NameReviewRequest,
        events: Events<'_>,
    ) -> Result<Vec<NameReview>> {
        let name_store = self.name_store();
        let mut ids = Vec::from_iter(id);
        if ids.is_empty() && documents.is_none() {
            ids.extend(name_store.unconfirmed().await?.into_iter().map(|it| it.id));
        }
        for document in documents.iter().flatten() {
            let id = name_store.hand_in(&Rc::new(as_interview(document)), false).await?;
            ids.extend(id.filter(|id| !ids.contains(id)));
        }
        let progress = |done, total| events(JobEvent::Indexing { done, total });
        let mut reviews = Vec::new();
        for id in ids {
            reviews.push(name_store.review(&id, &*self.models(false), &progress).await?);
        }
        Ok(reviews)
    }

    pub(super) async fn confirm_names(
        &self,
        confirmation: NameConfirmation,
        events: Events<'_>,
    ) -> Result<()> {
        let progress = |done, total| events(JobEvent::Indexing { done, total });
        self.name_store().confirm(&confirmation, &*self.models(false), &progress).await
    }
}
