//! What the tasks take and return, where no lower layer has a type for it.

use serde::Serialize;

use crate::host::Failure;
use crate::llm::ProviderInfo;
use crate::models::ModelInfo;
use crate::sources::SourceInfo;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetupInfo {
    pub models: Vec<ModelInfo>,
    pub providers: Vec<ProviderInfo>,
    pub sources: Vec<SourceInfo>,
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
