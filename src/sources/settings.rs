use serde::{Deserialize, Serialize};

use super::Source;
use super::wikipedia::{self, Wikipedia};
use crate::host::{Network, Result};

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

impl SourceSettings {
    pub fn open(&self, network: &Network) -> Result<Box<dyn Source>> {
        match self {
            Self::Wikipedia { url } => Ok(Box::new(Wikipedia::new(url.as_deref(), network)?)),
        }
    }
}

/// Every kind of source, in the order in which a settings screen lists them.
pub fn kinds() -> Vec<SourceInfo> {
    vec![SourceInfo {
        kind: "wikipedia".to_owned(),
        name: wikipedia::NAME.to_owned(),
        receives: "Wikipedia is sent the names and keywords of each claim that you check."
            .to_owned(),
    }]
}
