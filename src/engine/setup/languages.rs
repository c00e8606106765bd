//! The optional download for other languages.

use crate::engine::{Engine, Events, JobEvent};
use crate::host::Result;
use crate::library::Space;
use crate::models::{self, Judge, ModelInfo};
use crate::retrieve::LanguagePack;

impl Engine {
    pub(crate) async fn language_models(&self) -> Result<Vec<ModelInfo>> {
        models::catalogue(&*self.model_storage, &Judge::Multilingual.roles()).await
    }

    /// An LLM reads other languages without it, so beside one nothing is downloaded.
    pub(crate) async fn language_pack(&self, urgent: bool) -> Result<LanguagePack> {
        let settings = self.settings();
        if settings.other_languages != Some(true) {
            return Ok(LanguagePack::default());
        }
        let is_stored = self.has_language_models().await?;
        Ok(match is_stored || settings.llm.is_none() {
            true => LanguagePack::new(self.models_with(Judge::Multilingual, urgent), is_stored),
            false => LanguagePack::default(),
        })
    }

    pub(crate) async fn has_language_models(&self) -> Result<bool> {
        Ok(self.language_models().await?.iter().all(|model| model.installed))
    }

    pub(crate) async fn prepare_languages(&self, (): (), events: Events<'_>) -> Result<()> {
        let models = self.models_with(Judge::Multilingual, false);
        for role in Judge::Multilingual.roles() {
            models.prepare(role).await?;
        }
        let Some(library) = &self.library else { return Ok(()) };
        let progress = |done, total| events(JobEvent::Indexing { done, total });
        library.index_in(Space::Multilingual, &*models, &progress).await
    }

    pub(crate) async fn remove_languages(&self, (): (), _: Events<'_>) -> Result<()> {
        for role in Judge::Multilingual.roles() {
            models::remove(&*self.model_storage, role).await?;
        }
        Ok(())
    }

    /// English documents get such vectors only once a claim in another language needs them.
    pub(crate) async fn index_other_languages(&self, events: Events<'_>) -> Result<()> {
        let pack = self.language_pack(false).await?;
        let Some(models) = pack.models() else { return Ok(()) };
        let progress = |done, total| events(JobEvent::Indexing { done, total });
        match self.library()?.lacks_vectors(Space::OtherLanguages).await? {
            true => self.library()?.index_in(Space::OtherLanguages, &**models, &progress).await,
            false => Ok(()),
        }
    }
}
