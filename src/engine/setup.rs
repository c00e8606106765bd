//! The tasks behind a settings screen.

use std::rc::Rc;

use jiff::{SignedDuration, Timestamp};

use super::requests::SetupInfo;
use super::{Engine, Events, Settings};
use crate::check::{ExamResult, Examiner};
use crate::host::Result;
use crate::llm::{self, Llm, LlmSettings};
use crate::models::{self, Role};
use crate::sources;
use crate::text::Language;
use crate::trace::OtlpExporter;

/// A client remembers the parameters that were refused, which another host of the model may take.
const LLM_MEMORY: SignedDuration = SignedDuration::from_mins(2);

const ENGLISH_MODELS: [Role; 4] = [Role::Embedder, Role::Ranker, Role::Judge, Role::LargeJudge];

pub(super) struct RecentLlm {
    llm: Examiner,
    since: Timestamp,
}

impl Engine {
    pub(super) async fn configure(&self, settings: Settings, _: Events<'_>) -> Result<()> {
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

    pub(super) async fn setup_info(&self, (): (), _: Events<'_>) -> Result<SetupInfo> {
        Ok(SetupInfo {
            models: models::catalogue(&*self.model_storage, &ENGLISH_MODELS).await?,
            language_models: self.language_models().await?,
            languages: Language::others().map(|it| it.name().to_owned()).collect(),
            providers: llm::providers(),
            sources: sources::kinds(),
        })
    }

    /// The small models come first, since they are enough to show the nearest passages.
    pub(super) async fn prepare_models(&self, (): (), _: Events<'_>) -> Result<()> {
        let (models, _under_way) = (self.models(false), self.preparing.read().await);
        models.prepare(Role::Embedder).await?;
        models.prepare(Role::Ranker).await?;
        if self.settings().needs_judge() {
            models.prepare(models.which_judge().role()).await?;
        }
        Ok(())
    }

    /// Until it is there, a search goes by its words.
    pub(super) async fn is_fetching_embedder(&self) -> Result<bool> {
        Ok(self.preparing.try_write().is_none()
            && !models::model_info(&*self.model_storage, Role::Embedder).await?.installed)
    }

    pub(super) async fn list_llm_models(
        &self,
        settings: LlmSettings,
        _: Events<'_>,
    ) -> Result<Vec<String>> {
        Llm::new(settings, self.network.clone())?.models().await
    }

    pub(super) async fn test_llm(&self, settings: LlmSettings, _: Events<'_>) -> Result<()> {
        Llm::new(settings, self.network.clone())?.test().await
    }

    pub(super) async fn examine_llm(
        &self,
        settings: LlmSettings,
        _: Events<'_>,
    ) -> Result<ExamResult> {
        let result = self.examiner(settings)?.examine().await?;
        self.llm.take();
        Ok(result)
    }

    pub(super) async fn exam_result(
        &self,
        settings: LlmSettings,
        _: Events<'_>,
    ) -> Result<Option<ExamResult>> {
        self.examiner(settings)?.stored().await
    }

    pub(super) fn examiner(&self, settings: LlmSettings) -> Result<Examiner> {
        let identity =
            serde_json::json!([settings.provider, settings.url, settings.model]).to_string();
        Ok(Examiner::new(
            Llm::new(settings, self.network.clone())?,
            self.network.clone(),
            &identity,
            self.cache_storage.clone(),
        ))
    }

    pub(super) fn llm(&self) -> Result<Option<Rc<Examiner>>> {
        let Some(settings) = self.settings().llm.clone() else { return Ok(None) };
        let now = self.network.clock.now();
        let recent =
            match self.llm.take().filter(|recent| now.duration_since(recent.since) < LLM_MEMORY) {
                Some(recent) => recent,
                None => RecentLlm { llm: self.examiner(settings)?, since: now },
            };
        let llm = Rc::new(recent.llm.on(self.network.clone()));
        self.llm.replace(Some(recent));
        Ok(Some(llm))
    }
}
