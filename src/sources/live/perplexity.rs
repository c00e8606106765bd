//! Perplexity's Search API, which gives words from the pages and not a model's.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{Api, LiveSettings, RESULTS, keyed_fields, prose, web_page};
use crate::host::{Network, Request, Result};
use crate::library::Document;
use crate::sources::service::with_bearer;
use crate::sources::{Query, Source, SourceInfo};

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

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let Api { service, url, key } = &self.0;
        let body =
            json!({ "query": prose(query), "max_results": RESULTS, "max_tokens_per_page": 1024 });
        let request = with_bearer(Request::post_json(url.clone(), &body), Some(key));
        service.charge().await?;
        let reply = service.read(&service.send(request).await?)?;
        Ok(service.list(&reply, "/results")?.iter().flat_map(documents).collect())
    }
}

/// `last_updated` does not date a page's facts, so only `date` is read.
fn documents(result: &Value) -> Vec<Document> {
    let stretches = web_page::stretches(&result["snippet"]);
    // Paragraphs that follow each other here may be far apart on the page.
    let paragraphs = stretches.iter().flat_map(|stretch| stretch.split("\n\n")).map(str::trim);
    let parts = paragraphs.filter(|part| !part.is_empty()).map(str::to_owned).collect();
    web_page::documents(result, &result["date"], parts)
}
