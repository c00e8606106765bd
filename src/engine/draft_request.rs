//! What the check of a draft is asked to do.

use serde::Deserialize;

use crate::draft::DraftReport;
use crate::library::Document;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct DraftRequest {
    pub text: String,
    /// The story's own sources.
    pub sources: Vec<Document>,
    /// When it is to be printed, as `YYYY-MM-DD`. By default, today.
    pub date: Option<String>,
    /// Searches the library too.
    pub use_library: Option<bool>,
    /// The collections of the library to search. By default, all of it.
    pub collections: Option<Vec<String>>,
    /// Searches the settings' sources too, which are sent the draft's sentences.
    pub use_remote_sources: Option<bool>,
    /// `true` agrees that the LLM is sent the draft and passages of its sources. If nothing is
    /// said, only an LLM on this device is used.
    pub use_llm: Option<bool>,
    /// The story's last report. Only what has changed is checked again, and her rulings stay.
    pub previous: Option<DraftReport>,
    /// It comes from a private window, so nothing of it is stored.
    pub is_private: Option<bool>,
}
