//! The newsroom's notes on domains.

use std::collections::BTreeSet;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use crate::engine::privacy::AnyReport;
use crate::engine::{Engine, Events, JobEvent, Settings};
use crate::check::{ClaimResult, Decision};
use crate::host::{Failure, FailureKind, Result};
use crate::models::{JudgeSize, Role, model_info};
use crate::provenance::{DomainList, DomainNote};
use crate::record::{
    self, Entry, ExportFile, Format, HistoryListing, HistoryQuery, Imprint, PublishRequest,
    Published, Restored, Review, ReviewChange, Verification, WordFile,
};
use crate::trace::Deleted;

impl Engine {
    pub(crate) async fn list_domains(&self, (): (), _: Events<'_>) -> Result<DomainList> {
        DomainList::load(&*self.record_storage).await
    }

    pub(crate) async fn note_domain(&self, note: DomainNote, _: Events<'_>) -> Result<DomainList> {
        DomainList::change(&*self.record_storage, vec![note]).await
    }

    pub(crate) async fn import_domains(&self, file: String, _: Events<'_>) -> Result<DomainList> {
        DomainList::import(&*self.record_storage, &file).await
    }
}
