//! Perplexity's Search API, which gives words from the pages and not a model's.

use async_trait::async_trait;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::web_page::{WebPage, stretches};
use super::{Api, LiveSettings, RESULTS, keyed_fields};
use crate::host::{Network, Request, Result};
use crate::library::Document;
use crate::sources::service::with_bearer;
use crate::sources::{Query, Source, SourceInfo};
use crate::text::plain_query;

pub struct Perplexity(Api);

impl Perplexity {
    pub fn info() -> SourceInfo {
        SourceInfo {
            kind: "perplexity",
            name: "Perplexity",
            about: "Searches the web, and gives extracts of the pages.",
            receives: "Perplexity is sent each claim that you check.",
            is_web_search: true,
            origin: Some("https://api.perplexity.ai"),
            costs_money: true,
            price: Some("It needs a key, and searches are billed."),
            fields: keyed_fields("From the API settings of your account at perplexity.ai."),
            ..SourceInfo::default()
        }
    }

    pub fn new(settings: &LiveSettings, network: &Network) -> Result<Self> {
        Api::new(&Self::info(), &["search"], 3, settings, network).map(Self)
    }
}

#[async_trait(?Send)]
impl Source for Perplexity {
    fn name(&self) -> &str {
        self.0.service.name()
    }

    fn is_paid(&self) -> bool {
        true
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let Api { service, url, key } = &self.0;
        let body = json!({ "query": plain_query(query.text.as_str()), "max_results": RESULTS, "max_tokens_per_page": 1024 });
        let request = with_bearer(Request::post_json(url.clone(), &body), Some(key));
        let reply = service.read(&service.send_paid(request).await?)?;
        let now = service.network().clock.now();
        let results = service.list(&reply, "/results")?.iter();
        Ok(results.filter_map(|result| documents(result, now)).flatten().collect())
    }
}

/// `last_updated` does not date a page's facts, so only `date` is read.
fn documents(result: &Value, now: Timestamp) -> Option<Vec<Document>> {
    let stretches = stretches(result["snippet"].as_str()?);
    // Paragraphs that follow each other here may be far apart on the page.
    let paragraphs = stretches.iter().flat_map(|stretch| stretch.split("\n\n")).map(str::trim);
    let parts = paragraphs.filter(|part| !part.is_empty()).map(str::to_owned);
    Some(WebPage::of(result, &result["date"], now)?.snippets(parts))
}
