//! What kind of thing a source is.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SourceKind {
    PrimaryRecord,
    PeerReviewed,
    Preprint,
    News,
    ReferenceWork,
    PressRelease,
    FactCheck,
}

impl SourceKind {
    pub(super) fn name(self) -> &'static str {
        [
            "Primary record",
            "Peer-reviewed",
            "Preprint",
            "News",
            "Reference work",
            "Press release",
            "Fact-check",
        ][self as usize]
    }
}
