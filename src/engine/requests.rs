//! What the tasks take and return, where no lower layer has a type for it.

use serde::{Deserialize, Serialize};

use crate::host::Failure;
use crate::library::Document;
use crate::llm::{LlmSettings, ProviderInfo};
use crate::models::ModelInfo;
use crate::sources::{SourceInfo, SourceSettings};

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

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AddReport {
    pub added: usize,
    pub replaced: usize,
    pub unchanged: usize,
    /// The rows that a file's new version no longer has.
    pub removed: Vec<Vanished>,
    /// The others went in all the same.
    pub refused: Vec<Failure>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Vanished {
    pub id: String,
    /// Its title, or else its first words.
    pub title: String,
}

impl Vanished {
    pub(super) fn of(Document { id, title, text, .. }: &Document) -> Self {
        let words = if title.is_empty() { text } else { title };
        Self { id: id.clone(), title: words.chars().take(80).collect() }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileReport {
    pub stored: AddReport,
    /// The ids under which its documents are stored.
    pub ids: Vec<String>,
    /// The documents of other files of this name, beside which it was stored as a new one.
    pub namesakes: Vec<String>,
}
