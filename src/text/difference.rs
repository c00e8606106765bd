//! Two wordings, word for word.

use serde::{Deserialize, Serialize};

/// Some words, and which of the two texts has them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WordRun"))]
pub struct Run {
    pub text: String,
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WordSide"))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Both,
    Draft,
    Source,
}
