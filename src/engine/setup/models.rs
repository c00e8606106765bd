//! The tasks behind a settings screen.

use std::rc::Rc;

use crate::engine::{Engine, Events, Settings};
use crate::host::Result;
use crate::llm::ProviderInfo;
use crate::llm::{self, Llm};
use crate::models::ModelInfo;
use crate::models::{self, Role};
use crate::sources;
use crate::sources::SourceInfo;
use crate::text::Language;
use crate::trace::OtlpExporter;
use serde::Serialize;

const ENGLISH_MODELS: [Role; 4] = [Role::Embedder, Role::Ranker, Role::Judge, Role::LargeJudge];

impl Engine {
    pub(crate) async fn configure(&self, settings: Settings, _: Events<'_>) -> Result<()> {
        if let Some(llm) = &settings.llm {
            Llm::new(llm.clone(), self.network.clone())?;
        }
        self.open_sources(&settings)?;
        if let Some(otlp) = settings.trace.as_ref().and_then(|trace| trace.otlp.as_ref()) {
            OtlpExporter::new(otlp)?;
        }
        if let Some(crossref) = &settings.crossref {
            sources::Crossref::new(crossref, &self.network)?;
        }
        self.link_reader_under(&settings)?;
        self.settings.replace(Rc::new(settings));
        self.llm.take();
        Ok(())
    }

    pub(crate) async fn setup_info(&self, (): (), _: Events<'_>) -> Result<SetupInfo> {
        Ok(SetupInfo {
            models: models::catalogue(&*self.model_storage, &ENGLISH_MODELS).await?,
            language_models: self.language_models().await?,
            languages: Language::others().map(|it| it.name().to_owned()).collect(),
            providers: llm::providers(),
            sources: sources::kinds(),
        })
    }

    /// The small models come first, since they are enough to show the nearest passages.
    pub(crate) async fn prepare_models(&self, (): (), _: Events<'_>) -> Result<()> {
        let (models, _under_way) = (self.models(false), self.preparing.read().await);
        models.prepare(Role::Embedder).await?;
        models.prepare(Role::Ranker).await?;
        if self.settings().needs_judge() {
            models.prepare(models.which_judge().role()).await?;
        }
        Ok(())
    }

    /// Until it is there, a search goes by its words.
    pub(crate) async fn is_fetching_embedder(&self) -> Result<bool> {
        Ok(self.preparing.try_write().is_none()
            && !models::model_info(&*self.model_storage, Role::Embedder).await?.installed)
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetupInfo {
    pub models: Vec<ModelInfo>,
    /// The optional download for other languages.
    pub language_models: Vec<ModelInfo>,
    /// Their names, in English.
    pub languages: Vec<String>,
    pub providers: Vec<ProviderInfo>,
    pub sources: Vec<SourceInfo>,
}
