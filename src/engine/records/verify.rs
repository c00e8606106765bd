//! Checks a report against itself.

use crate::engine::privacy::AnyReport;
use crate::engine::{Engine, Events, Settings};
use crate::host::Result;
use crate::models::{JudgeSize, Role, model_info};
use crate::record::{self, Verification};

impl Engine {
    /// A report is read by the judge that made it, but none but the light one is downloaded unasked.
    pub(crate) async fn verify(&self, file: AnyReport, _: Events<'_>) -> Result<Verification> {
        let settings = self.settings();
        let is_stored = self.has_language_models().await?;
        let retriever = async |size| {
            let (judge, other_languages) = (Some(size), Some(is_stored));
            self.under(&Settings { judge, other_languages, ..Settings::clone(&settings) })
                .retriever(false)
                .await
        };
        let (light, large) =
            (retriever(JudgeSize::Light).await?, retriever(JudgeSize::Large).await?);
        let may_use_large = settings.judge_size() == JudgeSize::Large
            || model_info(&*self.model_storage, Role::LargeJudge).await?.installed;
        record::verify(&file.report, &light, may_use_large.then_some(&large)).await
    }
}
