//! What the check of a draft is asked to do.

use std::collections::HashSet;

use serde::Deserialize;

use crate::draft::DraftReport;
use crate::engine::limits::{evidence_within_limit, within_limit};
use crate::host::{Failure, FailureKind, Result};
use crate::library::Document;

/// About 30,000 words.
const LONGEST_DRAFT: usize = 200_000;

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

impl DraftRequest {
    pub(crate) fn validate(&self, has_other_sources: bool) -> Result<()> {
        let refusal =
            |message, next_step| Err(Failure::new(FailureKind::Input, message, next_step));
        if !self.text.contains(char::is_alphanumeric) {
            return refusal("The draft is empty.", "Paste or open its text.");
        }
        within_limit("The draft", &self.text, LONGEST_DRAFT, "Check it in parts.")?;
        if self.sources.is_empty() && !has_other_sources {
            return refusal(
                "The draft has no readable source.",
                "Add the story's documents and transcripts.",
            );
        }
        evidence_within_limit(&self.sources)?;
        let mut ids = HashSet::new();
        if !self.sources.iter().all(|source| ids.insert(&source.id)) {
            return refusal("Two sources have the same id.", "Give each an id of its own.");
        }
        self.sources.iter().try_for_each(Document::validate)
    }
}
