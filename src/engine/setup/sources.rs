//! Opens the remote sources, and has the tasks that talk to one.

use std::rc::Rc;

use crate::engine::{Engine, Events, JobEvent, Settings};
use crate::host::Result;
use crate::library::Document;
use crate::llm::LlmSettings;
use crate::models::{self, EMBEDDING_SIZE, Role};
use crate::privacy::Gate;
use crate::sources::SourceSettings;
use crate::sources::{self, Query, Source, Surroundings, ZoteroSettings};
use serde::Deserialize;

const TRIAL_QUERY: &str = "Vaccines prevent measles.";

impl Engine {
    /// Make them for each job.
    pub(crate) fn open_sources(&self, settings: &Settings) -> Result<Vec<Box<dyn Source>>> {
        sources::open_all(&settings.sources, &self.surroundings(settings)?)
    }

    fn surroundings<'a>(&'a self, settings: &'a Settings) -> Result<Surroundings<'a>> {
        Ok(Surroundings {
            network: &self.network,
            links: Rc::new(self.link_reader_under(settings)?),
            pace: self.pace.clone(),
            llm: settings.llm.as_ref(),
        })
    }

    pub(crate) async fn test_source(&self, test: SourceTest, _: Events<'_>) -> Result<String> {
        let settings = Settings { llm: test.llm, ..Settings::clone(&self.settings()) };
        let source = test.source.open(&self.surroundings(&settings)?)?;
        let outcome = source.test(&trial_query(TRIAL_QUERY).await?).await?;
        let blank = trial_query("").await?;
        let rows = source.embedded_rows(&blank).await?;
        if rows.is_empty() {
            return Ok(outcome);
        }
        let has_embedder =
            models::model_info(&*self.model_storage, Role::Embedder).await?.installed;
        let remark = if has_embedder || test.may_download == Some(true) {
            sources::test_vectors(&*source, &rows, blank, &*self.models(false)).await?
        } else {
            "Test it again once the models are downloaded, to see which model made its vectors."
        };
        Ok(format!("{outcome} {remark}"))
    }

    pub(crate) async fn read_zotero(
        &self,
        settings: ZoteroSettings,
        events: Events<'_>,
    ) -> Result<Vec<Document>> {
        let on_progress = |done, total| events(JobEvent::Transferring { done, total });
        let on_notice = |failure| events(JobEvent::Notice { failure });
        sources::read_zotero(&settings, &self.network, &on_progress, &on_notice).await
    }
}

/// Any vector of unit length will do, so a trial needs no model.
async fn trial_query(text: &str) -> Result<Query> {
    let vector = vec![(EMBEDDING_SIZE as f32).sqrt().recip(); EMBEDDING_SIZE];
    Ok(Query { vector: Some(vector), ..Query::new(Gate::default().outbound(text).await?) })
}

/// Settings that may not have been saved yet.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SourceTest {
    pub source: SourceSettings,
    /// A web search may take its key from this.
    pub llm: Option<LlmSettings>,
    /// The embedder may be downloaded, to test an endpoint's vectors against it.
    pub may_download: Option<bool>,
}
