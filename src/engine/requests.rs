//! What the tasks take and return, where no lower layer has a type for it.

use serde::{Deserialize, Serialize};

use crate::host::Failure;
use crate::library::Document;
use crate::llm::ProviderInfo;
use crate::models::ModelInfo;
use crate::sources::SourceInfo;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckRequest {
    pub text: String,
    /// The text is one claim, to be tried as it stands.
    pub one_claim: Option<bool>,
    /// Where the text was published. That page is not its own evidence.
    pub url: Option<String>,
    /// When it was published, as `YYYY-MM-DD`.
    pub date: Option<String>,
    /// If given, nothing else is consulted.
    pub evidence: Option<Vec<Document>>,
    /// Ids of documents to leave out.
    pub exclude: Option<Vec<String>>,
    /// Someone is waiting for this check, so other jobs make way.
    pub urgent: Option<bool>,
}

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
