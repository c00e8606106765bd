//! What is worth checking in a text, without checking it.

use super::check_request::text_within_limit;
use super::{Engine, Events};
use crate::claims::{RatedSentence, rate};
use crate::host::Result;

impl Engine {
    pub(super) async fn rate_sentences(
        &self,
        text: String,
        _: Events<'_>,
    ) -> Result<Vec<RatedSentence>> {
        text_within_limit(&text)?;
        Ok(rate(&text))
    }
}
