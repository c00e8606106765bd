//! Public search services.

mod europe_pmc;
mod fact_check;
mod guardian;
mod perplexity;
mod tavily;
mod web_page;

use serde::{Deserialize, Serialize};
use url::Url;

pub use europe_pmc::EuropePmc;
pub use fact_check::FactCheck;
pub use guardian::{Guardian, shorten_for_keeping};
pub use perplexity::Perplexity;
pub use tavily::Tavily;

use super::catalogue::SourceField;
use super::service::{Service, below, given};
use super::{Query, SourceInfo};
use crate::host::{Network, Result, Secret};
use crate::text::{is_stop_word, words};

const RESULTS: usize = 5;
const MOST_KEYWORDS: usize = 12;
const LONGEST_KEYWORD_CHARS: usize = 40;
/// Tavily refuses 400.
const LONGEST_QUERY_CHARS: usize = 380;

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

/// The telling words, in lower case and without signs, so that none is an operator.
fn keywords(query: &Query) -> Vec<String> {
    let mut keywords = Vec::new();
    let telling = words(query.text.as_str()).filter(|word| !is_stop_word(word.text));
    let parts = telling.flat_map(|word| word.text.split(|c: char| !c.is_alphanumeric()));
    for part in parts.map(str::to_lowercase) {
        let fits = (2..=LONGEST_KEYWORD_CHARS).contains(&part.chars().count());
        let is_operator = matches!(part.as_str(), "and" | "or" | "not");
        if fits && !is_operator && keywords.len() < MOST_KEYWORDS && !keywords.contains(&part) {
            keywords.push(part);
        }
    }
    keywords
}

/// The whole sentence, for an engine that reads prose, less `site:`, `-word`, quotes and `OR`.
fn prose(query: &Query) -> String {
    let is_sign = |c: char| c.is_whitespace() || "\"“”:*|()[]{}<>~^\\".contains(c);
    let words = query.text.as_str().split(is_sign).map(|word| {
        match word.trim_start_matches(['-', '+', '!', '@', '#']) {
            operator @ ("AND" | "OR" | "NOT") => operator.to_lowercase(),
            word => word.to_owned(),
        }
    });
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(LONGEST_QUERY_CHARS).collect()
}
