//! Opens the remote sources, and has the tasks that talk to one.

use std::rc::Rc;

use super::requests::SourceTest;
use super::{Engine, Events, JobEvent, Settings};
use crate::host::Result;
use crate::library::Document;
use crate::models::EMBEDDING_SIZE;
use crate::privacy::Gate;
use crate::sources::{self, Query, Source, Surroundings, ZoteroSettings};

const TRIAL_QUERY: &str = "Vaccines prevent measles.";

impl Engine {
    /// Make them for each job.
    pub(super) fn open_sources(&self, settings: &Settings) -> Result<Vec<Box<dyn Source>>> {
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

    pub(super) async fn test_source(&self, test: SourceTest, _: Events<'_>) -> Result<String> {
        let mut query = Query::new(Gate::default().outbound(TRIAL_QUERY).await?);
        // Any vector of unit length will do, so a test needs no model.
        query.vector = Some(vec![(EMBEDDING_SIZE as f32).sqrt().recip(); EMBEDDING_SIZE]);
        let settings = Settings { llm: test.llm, ..Settings::clone(&self.settings()) };
        test.source.open(&self.surroundings(&settings)?)?.test(&query).await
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
