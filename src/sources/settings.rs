use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::endpoints::{
    Chroma, Cluster, Dialect, Elastic, EndpointSettings, JsonEndpoint, Postgrest,
};
use super::live::{
    EuropePmc, FactCheck, Guardian, LiveSettings, Perplexity, ProviderSearch,
    ProviderSearchSettings, Tavily,
};
use super::service::given;
use super::wikipedia::Wikipedia;
use super::{Source, Surroundings};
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
        /// The user's e-mail address or web site, by which Wikimedia allows a program more requests.
        #[cfg_attr(test, ts(optional))]
        contact: Option<String>,
    },
    AnthropicSearch(ProviderSearchSettings),
    OpenaiSearch(ProviderSearchSettings),
    OpenrouterSearch(ProviderSearchSettings),
    TavilyTrial {
        /// A proxy that stands in for the service's origin.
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
    pub fn open(&self, around: &Surroundings) -> Result<Box<dyn Source>> {
        let network = around.network;
        let through = |offer, settings| ProviderSearch::new(offer, settings, around).map(Box::new);
        Ok(match self {
            Self::Wikipedia { url, contact } => {
                Box::new(Wikipedia::new(given(url), given(contact), around)?)
            }
            Self::AnthropicSearch(settings) => through(&ProviderSearch::ANTHROPIC, settings)?,
            Self::OpenaiSearch(settings) => through(&ProviderSearch::OPENAI, settings)?,
            Self::OpenrouterSearch(settings) => through(&ProviderSearch::OPENROUTER, settings)?,
            Self::TavilyTrial { url } => Box::new(Tavily::trial(url.clone(), network)?),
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
                Cluster::new(Dialect::Elasticsearch, settings, network).map(Cluster::unhurried)
            }
            Self::Opensearch(settings) => {
                Cluster::new(Dialect::OpenSearch, settings, network).map(Cluster::unhurried)
            }
            _ => Err(Failure::new(
                FailureKind::Settings,
                "A library can be pushed only to Elasticsearch or OpenSearch.",
                "Choose one of them.",
            )),
        }
    }

    pub fn is_public(&self) -> bool {
        match self {
            Self::Wikipedia { url, .. } => given(url).is_none_or(|url| {
                url::Url::parse(url).is_ok_and(|url| !super::looks_private(&url))
            }),
            Self::Elasticsearch(_)
            | Self::Opensearch(_)
            | Self::Chroma(_)
            | Self::Postgrest(_)
            | Self::Json(_) => false,
            _ => true,
        }
    }

    pub fn is_paid(&self) -> bool {
        matches!(
            self,
            Self::AnthropicSearch(_)
                | Self::OpenaiSearch(_)
                | Self::OpenrouterSearch(_)
                | Self::Tavily(_)
                | Self::Perplexity(_)
        )
    }

    /// How long the source's terms let its text be kept, if they set a limit.
    pub fn longest_keep(&self) -> Option<Duration> {
        matches!(self, Self::Guardian(_)).then_some(Guardian::LONGEST_KEEP)
    }
}

/// Refuses two sources of one name, since a citation finds its source again by name.
pub fn open_all(
    settings: &[SourceSettings],
    around: &Surroundings,
) -> Result<Vec<Box<dyn Source>>> {
    let mut sources: Vec<Box<dyn Source>> = Vec::new();
    for settings in settings {
        let source = settings.open(around)?;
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
