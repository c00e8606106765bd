//! Tavily's web search. Its model-written answer is no evidence, and is not asked for.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{Api, LiveSettings, RESULTS, keyed_fields, prose, web_page};
use crate::host::{Network, Request, Result};
use crate::library::Document;
use crate::sources::reading::text_of;
use crate::sources::service::with_bearer;
use crate::sources::{Query, Source, SourceInfo};
use crate::text::sentences;

pub struct Tavily(Api);

impl Tavily {
    pub fn info() -> SourceInfo {
        SourceInfo {
            kind: "tavily",
            name: "Tavily",
            about: "Searches the web and the news, and reads whole pages.",
            receives: "Tavily is sent each claim that you check.",
            is_web_search: true,
            origin: Some("https://api.tavily.com"),
            costs_money: true,
            fields: keyed_fields("From your account at tavily.com."),
            ..SourceInfo::default()
        }
    }

    pub fn new(settings: &LiveSettings, network: &Network) -> Result<Self> {
        Api::new(&Self::info(), &["search"], 3, settings, network).map(Self)
    }
}

#[async_trait(?Send)]
impl Source for Tavily {
    fn name(&self) -> &str {
        self.0.service.name()
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let Api { service, url, key } = &self.0;
        let body = json!({
            "query": prose(query),
            "search_depth": "basic",
            "max_results": RESULTS,
            "include_raw_content": "text",
        });
        let request = with_bearer(Request::post_json(url.clone(), &body), Some(key));
        service.charge().await?;
        let reply = service.read(&service.send(request).await?)?;
        Ok(service.list(&reply, "/results")?.iter().flat_map(documents).collect())
    }
}

fn documents(result: &Value) -> Vec<Document> {
    // The snippet may join sentences from all over the page with no mark between them.
    let each_sentence = |stretch: String| -> Vec<String> {
        sentences(&stretch).into_iter().map(|span| stretch[span].to_owned()).collect()
    };
    let parts = match text_of(&result["raw_content"]) {
        Some(page) => vec![page],
        None => {
            web_page::stretches(&result["content"]).into_iter().flat_map(each_sentence).collect()
        }
    };
    web_page::documents(result, &result["published_date"], parts)
}
