use serde::{Deserialize, Serialize};

use crate::llm::LlmSettings;
use crate::sources::SourceSettings;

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
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            use_library: true,
            sources: Vec::new(),
            llm: None,
            use_judge: true,
            allowed_origins: None,
        }
    }
}

impl Settings {
    pub(super) fn needs_judge(&self) -> bool {
        self.use_judge || self.llm.is_none()
    }
}
