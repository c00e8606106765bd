//! What a copy desk writes beside a sentence of a draft.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftStatus"))]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// Every fact in it has an audited quote.
    Confirmed,
    /// A source differs in some fact, or it contradicts itself or the draft.
    Problem,
    /// It states a fact that the sources do not settle.
    Unconfirmed,
    NotFactual,
    Failed,
}
