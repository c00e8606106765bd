//! What is worth checking in a text, without checking it.

use crate::claims::{RatedSentence, rate};
use crate::engine::limits::text_within_limit;
use crate::engine::{Engine, Events};
use crate::host::Result;

impl Engine {
    pub(crate) async fn rate_sentences(
        &self,
        text: String,
        _: Events<'_>,
    ) -> Result<Vec<RatedSentence>> {
        text_within_limit(&text)?;
        Ok(rate(&text))
    }
}
