use serde::{Deserialize, Serialize};

/// A remote source that the user has switched on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum SourceSettings {
    Wikipedia {
        /// The `api.php` of another MediaWiki.
        #[cfg_attr(test, ts(optional))]
        url: Option<String>,
    },
}

/// What a settings screen shows of a kind of source.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SourceInfo {
    pub kind: String,
    pub name: String,
    /// What the service is sent, as a whole sentence.
    pub receives: String,
}
