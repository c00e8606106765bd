//! What is worth checking in a text.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Claim {
    /// The claim as it is checked, which may be worded more fully than its span.
    pub text: String,
    /// Its span in the text that was handed in, in UTF-16 units.
    pub start: usize,
    pub end: usize,
}
