use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Source;
use super::endpoints::{
    Chroma, Cluster, Dialect, Elastic, EndpointSettings, JsonEndpoint, Postgrest,
};
use super::live::{EuropePmc, FactCheck, Guardian, LiveSettings, Perplexity, Tavily};
use super::service::given;
use super::wikipedia::Wikipedia;
use crate::host::{Failure, FailureKind, Network, Result};

/// A remote source that the user has switched on: its `kind`, and a string for each field that the
/// kind's `SourceInfo` lists. A blank field counts as left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum SourceSettings {
    Wikipedia {
        /// The `api.php` of another MediaWiki.
        #[cfg_attr(test, ts(optional))]
        url: Option<String>,
    },
    Tavily(LiveSettings),
    Perplexity(LiveSettings),
    GoogleFactCheck(LiveSettings),
    EuropePmc(LiveSettings),
    Guardian(LiveSettings),
    Elasticsearch(EndpointSettings),
    Opensearch(EndpointSettings),
    Chroma(EndpointSettings),
    Postgrest(EndpointSettings),
    Json(EndpointSettings),
}

impl SourceSettings {
    pub fn open(&self, network: &Network) -> Result<Box<dyn Source>> {
        Ok(match self {
            Self::Wikipedia { url } => Box::new(Wikipedia::new(given(url), network)?),
            Self::Tavily(settings) => Box::new(Tavily::new(settings, network)?),
            Self::Perplexity(settings) => Box::new(Perplexity::new(settings, network)?),
            Self::GoogleFactCheck(settings) => Box::new(FactCheck::new(settings, network)?),
            Self::EuropePmc(settings) => Box::new(EuropePmc::new(settings, network)?),
            Self::Guardian(settings) => Box::new(Guardian::new(settings, network)?),
            Self::Elasticsearch(settings) => {
                Box::new(Elastic::new(Dialect::Elasticsearch, settings, network)?)
            }
            Self::Opensearch(settings) => {
                Box::new(Elastic::new(Dialect::OpenSearch, settings, network)?)
            }
            Self::Chroma(settings) => Box::new(Chroma::new(settings, network)?),
            Self::Postgrest(settings) => Box::new(Postgrest::new(settings, network)?),
            Self::Json(settings) => Box::new(JsonEndpoint::new(settings, network)?),
        })
    }

    /// The index that a library can be pushed to.
    pub(crate) fn cluster(&self, network: &Network) -> Result<Cluster> {
        match self {
            Self::Elasticsearch(settings) => {
                Cluster::new(Dialect::Elasticsearch, settings, network)
            }
            Self::Opensearch(settings) => Cluster::new(Dialect::OpenSearch, settings, network),
            _ => Err(Failure::new(
                FailureKind::Settings,
                "A library can be pushed only to Elasticsearch or OpenSearch.",
                "Choose one of them.",
            )),
        }
    }

    pub fn is_paid(&self) -> bool {
        matches!(self, Self::Tavily(_) | Self::Perplexity(_))
    }

    /// How long the source's terms let its text be kept, if they set a limit.
    pub fn longest_keep(&self) -> Option<Duration> {
        matches!(self, Self::Guardian(_)).then_some(Guardian::LONGEST_KEEP)
    }
}

/// Refuses two sources of one name, since a citation finds its source again by name.
pub fn open_all(settings: &[SourceSettings], network: &Network) -> Result<Vec<Box<dyn Source>>> {
    let mut sources: Vec<Box<dyn Source>> = Vec::new();
    for settings in settings {
        let source = settings.open(network)?;
        if sources.iter().any(|other| other.name() == source.name()) {
            return Err(Failure::new(
                FailureKind::Settings,
                format!("Two sources are called “{}”.", source.name()),
                "Give one of them another name, or remove it.",
            ));
        }
        sources.push(source);
    }
    Ok(sources)
}
