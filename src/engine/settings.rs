use serde::{Deserialize, Serialize};

use super::anonymising::PrivacySettings;
use super::spending::Spending;
use super::tracing::TraceSettings;
use crate::host::{Failure, FailureKind, Result};
use crate::llm::LlmSettings;
use crate::sources::{CrossrefSettings, SourceSettings};

/// Until it is configured, the engine searches the library alone and sends nothing anywhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Settings {
    pub use_library: bool,
    pub sources: Vec<SourceSettings>,
    pub llm: Option<LlmSettings>,
    /// Someone with an LLM may do without the judge, and save its download.
    pub use_judge: bool,
    /// Local or private origins, such as `http://wiki.lan:8080`, whose links may be read.
    pub allowed_origins: Option<Vec<String>>,
    pub privacy: Option<PrivacySettings>,
    /// By default there is no cap.
    pub spending: Option<Spending>,
    pub trace: Option<TraceSettings>,
    /// Switches on the look-up of retractions, corrections and funders.
    pub crossref: Option<CrossrefSettings>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            use_library: true,
            sources: Vec::new(),
            llm: None,
            use_judge: true,
            allowed_origins: None,
            privacy: None,
            spending: None,
            trace: None,
            crossref: None,
        }
    }
}

impl Settings {
    pub(super) fn needs_judge(&self) -> bool {
        self.use_judge || self.llm.is_none()
    }

    pub(super) fn without(&self, skipped: &[String]) -> Self {
        let is_kept = |id: String| !skipped.contains(&id);
        let sources = self.sources.iter().enumerate().filter(|(at, _)| is_kept(at.to_string()));
        Self {
            use_library: self.use_library && is_kept("library".to_owned()),
            sources: sources.map(|(_, source)| source.clone()).collect(),
            ..self.clone()
        }
    }

    /// These settings as they apply to a scan that nobody asked for.
    pub(super) fn unasked(&self) -> Result<Self> {
        let mut free = self.clone();
        if self.spending.is_some_and(|spending| spending.automatic == Some(true)) {
            return Ok(free);
        }
        free.sources.retain(|source| !source.is_paid());
        free.llm.take_if(|llm| llm.provider.is_paid());
        if free.needs_judge() && !self.needs_judge() {
            return Err(Failure::new(
                FailureKind::Settings,
                "An automatic scan may not use your LLM, and the on-device judge is off.",
                "Switch on the judge, or let automatic scans make paid calls.",
            ));
        }
        Ok(free)
    }
}
