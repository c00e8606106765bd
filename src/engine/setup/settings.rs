use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::engine::jobs::spending::Spending;
use crate::engine::jobs::tracing::TraceSettings;
use crate::engine::privacy::PrivacySettings;
use crate::host::{Failure, FailureKind, Result};
use crate::llm::LlmSettings;
use crate::models::JudgeSize;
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
    /// By default the light one.
    pub judge: Option<JudgeSize>,
    /// Lets the multilingual models be used, and be downloaded when a text first needs them.
    pub other_languages: Option<bool>,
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
            judge: None,
            other_languages: None,
            allowed_origins: None,
            privacy: None,
            spending: None,
            trace: None,
            crossref: None,
        }
    }
}

impl Engine {
    /// This job's engine under other settings, which its gate and its link reader then follow too.
    pub(crate) fn under(&self, settings: &Settings) -> Self {
        Self { settings: Rc::new(RefCell::new(Rc::new(settings.clone()))), ..self.clone() }
    }
}

impl Settings {
    pub(crate) fn needs_judge(&self) -> bool {
        self.use_judge || self.llm.is_none()
    }

    pub(crate) fn judge_size(&self) -> JudgeSize {
        self.judge.unwrap_or_default()
    }

    pub(crate) fn without(&self, skipped: &[String]) -> Self {
        let is_kept = |id: String| !skipped.contains(&id);
        let sources = self.sources.iter().enumerate().filter(|(at, _)| is_kept(at.to_string()));
        Self {
            use_library: self.use_library && is_kept("library".to_owned()),
            sources: sources.map(|(_, source)| source.clone()).collect(),
            ..self.clone()
        }
    }

    pub(crate) fn anonymising_everything(mut self) -> Self {
        self.privacy.get_or_insert_default().anonymize_everything = Some(true);
        self
    }

    /// These settings as they apply to a scan that nobody asked for. A page sees its own marks, so
    /// it could ask private sources whatever it liked: those are left out, local links included.
    pub(crate) fn unasked(&self) -> Result<Self> {
        let mut free = Self { use_library: false, allowed_origins: None, ..self.clone() };
        free.sources.retain(SourceSettings::is_public);
        if self.spending.is_none_or(|spending| spending.automatic != Some(true)) {
            free.sources.retain(|source| !source.is_paid());
            free.llm.take_if(|llm| llm.provider.is_paid());
        }
        if free.sources.is_empty() {
            return Err(Failure::new(
                FailureKind::Settings,
                "None of your sources is one that an automatic scan may use.",
                "Check this page yourself, or switch on a free public source such as Wikipedia.",
            ));
        }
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

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn with(sources: Value) -> Settings {
        let settings = json!({
            "use_library": true, "use_judge": true, "sources": sources,
            "allowed_origins": ["http://wiki.lan"], "spending": {"automatic": true},
        });
        serde_json::from_value(settings).unwrap()
    }

    #[test]
    fn an_automatic_scan_has_no_private_source_even_if_it_may_spend() {
        let own_wiki = json!({"kind": "wikipedia", "url": "http://wiki.lan/api.php"});
        let own_server = json!({"kind": "json", "url": "https://archive.example.org"});
        let unasked = with(json!([own_wiki, {"kind": "wikipedia"}, own_server])).unasked().unwrap();
        assert_eq!(unasked.sources, with(json!([{"kind": "wikipedia"}])).sources);
        assert_eq!((unasked.use_library, unasked.allowed_origins), (false, None));
        assert_eq!(with(json!([own_server])).unasked().unwrap_err().kind, FailureKind::Settings);
    }
}
