//! Lists, tests and examines the user's LLM.

use crate::check::{ExamResult, Examiner};
use crate::engine::{Engine, Events};
use crate::host::Result;
use crate::llm::{Llm, LlmSettings};
use jiff::{SignedDuration, Timestamp};
use std::rc::Rc;

/// A client remembers the parameters that were refused, which another host of the model may take.
pub(crate) const LLM_MEMORY: SignedDuration = SignedDuration::from_mins(2);

pub(crate) struct RecentLlm {
    llm: Examiner,
    since: Timestamp,
}

impl Engine {
    pub(crate) async fn list_llm_models(
        &self,
        settings: LlmSettings,
        _: Events<'_>,
    ) -> Result<Vec<String>> {
        Llm::new(settings, self.network.clone())?.models().await
    }

    pub(crate) async fn test_llm(&self, settings: LlmSettings, _: Events<'_>) -> Result<()> {
        Llm::new(settings, self.network.clone())?.test().await
    }

    pub(crate) async fn examine_llm(
        &self,
        settings: LlmSettings,
        _: Events<'_>,
    ) -> Result<ExamResult> {
        let result = self.examiner(settings)?.examine().await?;
        self.llm.take();
        Ok(result)
    }

    pub(crate) async fn exam_result(
        &self,
        settings: LlmSettings,
        _: Events<'_>,
    ) -> Result<Option<ExamResult>> {
        self.examiner(settings)?.stored().await
    }

    pub(crate) fn examiner(&self, settings: LlmSettings) -> Result<Examiner> {
        let identity =
            serde_json::json!([settings.provider, settings.url, settings.model]).to_string();
        Ok(Examiner::new(
            Llm::new(settings, self.network.clone())?,
            self.network.clone(),
            &identity,
            self.cache_storage.clone(),
        ))
    }

    pub(crate) fn llm(&self) -> Result<Option<Rc<Examiner>>> {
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
