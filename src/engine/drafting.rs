//! The check of a draft.

use super::draft_request::DraftRequest;
use super::table::tasks;
use super::{Engine, Events};
use crate::draft::DraftReport;
use crate::host::{Failure, Result};

tasks! {
    DraftTasks, run_drafting:
    /// A `claims` event has the sentences, and a `sentence` event follows for each.
    draft(DraftRequest) -> DraftReport;
}

impl Engine {
    async fn draft(&self, _: DraftRequest, _: Events<'_>) -> Result<DraftReport> {
        Err(Failure::internal("drafts are not checked yet"))
    }
}
