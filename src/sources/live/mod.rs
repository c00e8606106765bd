//! Public search services.

mod europe_pmc;
mod fact_check;
mod guardian;
mod keywords;
mod perplexity;
mod provider_search;
mod tavily;
mod web_page;

use serde::{Deserialize, Serialize};
use url::Url;

pub use europe_pmc::EuropePmc;
pub use fact_check::FactCheck;
pub use guardian::{Guardian, shorten_for_keeping};
pub use perplexity::Perplexity;
pub use provider_search::{ProviderSearch, ProviderSearchSettings};
pub use tavily::Tavily;

use super::SourceInfo;
use super::description::SourceField;
use super::service::{Service, below, given};
use crate::host::{Network, Result, Secret};

const RESULTS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct LiveSettings {
    pub key: Option<Secret>,
    /// A proxy that stands in for the service's origin.
    pub url: Option<String>,
}

struct Api {
    service: Service,
    url: Url,
    /// Empty for a service that takes none.
    key: Secret,
}

impl Api {
    fn new(
        info: &SourceInfo,
        path: &[&str],
        requests_at_once: usize,
        settings: &LiveSettings,
        network: &Network,
    ) -> Result<Self> {
        let mut service = Service::new(info.name, network, requests_at_once);
        let origin = info.origin.unwrap_or_default();
        let base = service.address(given(&settings.url).unwrap_or(origin), origin)?;
        let key = service.key(settings.key.as_ref())?;
        if key.is_none() && info.fields.iter().any(|field| field.name == "key") {
            return Err(service.lacks("a key"));
        }
        Ok(Self { service, url: below(&base, path), key: key.unwrap_or_default() })
    }

    fn url_with(&self, parameters: &[(&str, &str)]) -> Url {
        let mut url = self.url.clone();
        url.query_pairs_mut().extend_pairs(parameters);
        url
    }
}

fn proxy_field() -> SourceField {
    SourceField::url("A proxy of yours, to call in place of the service.").advanced()
}

fn keyed_fields(where_from: &'static str) -> Vec<SourceField> {
    vec![SourceField::secret("key", "API key").required().hint(where_from), proxy_field()]
}
