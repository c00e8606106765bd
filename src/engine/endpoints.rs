//! The tasks that talk to one remote source.

use super::{Engine, Events, JobEvent};
use crate::host::Result;
use crate::library::Document;
use crate::models::EMBEDDING_SIZE;
use crate::privacy::Gate;
use crate::sources::{self, Query, SourceSettings, ZoteroSettings};

const TRIAL_QUERY: &str = "Vaccines prevent measles.";

impl Engine {
    pub(super) async fn test_source(
        &self,
        settings: SourceSettings,
        _: Events<'_>,
    ) -> Result<String> {
        let mut query = Query::new(Gate::default().outbound(TRIAL_QUERY).await?);
        // Any vector of unit length will do, so a test needs no model.
        query.vector = Some(vec![(EMBEDDING_SIZE as f32).sqrt().recip(); EMBEDDING_SIZE]);
        settings.open(&self.network)?.test(&query).await
    }

    pub(super) async fn read_zotero(
        &self,
        settings: ZoteroSettings,
        events: Events<'_>,
    ) -> Result<Vec<Document>> {
        let on_progress = |done, total| events(JobEvent::Transferring { done, total });
        let on_notice = |failure| events(JobEvent::Notice { failure });
        sources::read_zotero(&settings, &self.network, &on_progress, &on_notice).await
    }
}
