//! What the tasks take and return, where no lower layer has a type for it.

use serde::{Deserialize, Serialize};

use crate::host::Failure;
use crate::llm::{LlmSettings, ProviderInfo};
use crate::models::ModelInfo;
use crate::sources::{SourceInfo, SourceSettings};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetupInfo {
    pub models: Vec<ModelInfo>,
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
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AddReport {
    pub added: usize,
    pub replaced: usize,
    pub unchanged: usize,
    /// The others went in all the same.
    pub refused: Vec<Failure>,
}
