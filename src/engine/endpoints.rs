//! The tasks that talk to one remote source.

use super::{Engine, Events};
use crate::host::Result;
use crate::models::EMBEDDING_SIZE;
use crate::privacy::Gate;
use crate::sources::{Query, SourceSettings};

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
}
