//! The newsroom's notes on domains.

use crate::engine::{Engine, Events};
use crate::host::Result;
use crate::provenance::{DomainList, DomainNote};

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
