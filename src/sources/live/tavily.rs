//! Tavily's web search. Its model-written answer is no evidence, and is not asked for.

use std::cell::RefCell;
use std::time::Duration;

use async_trait::async_trait;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::web_page::{WebPage, stretches};
use super::{Api, LiveSettings, RESULTS, keyed_fields, proxy_field};
use crate::host::{Failure, FailureKind, Network, Request, Response, Result};
use crate::library::Document;
use crate::sources::reading::text_of;
use crate::sources::service::{Retry, in_words, with_bearer};
use crate::sources::{Query, Source, SourceInfo};
use crate::text::{plain_query, sentences};

pub struct Tavily {
    api: Api,
    /// Once the trial's allowance is spent, the job sends no more.
    spent: RefCell<Option<Failure>>,
}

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
            price: Some("It needs a key, and searches are billed."),
            fields: keyed_fields("From your account at tavily.com."),
            ..SourceInfo::default()
        }
    }

    pub fn trial_info() -> SourceInfo {
        SourceInfo {
            kind: "tavily-trial",
            name: "Tavily's trial",
            about: "Searches the web and the news with no key, to try it out.",
            costs_money: false,
            price: Some("It is free, and stops when a small allowance is spent."),
            fields: vec![proxy_field()],
            ..Self::info()
        }
    }

    pub fn new(settings: &LiveSettings, network: &Network) -> Result<Self> {
        Self::of(&Self::info(), settings, network)
    }

    pub fn trial(url: Option<String>, network: &Network) -> Result<Self> {
        Self::of(&Self::trial_info(), &LiveSettings { key: None, url }, network)
    }

    fn of(info: &SourceInfo, settings: &LiveSettings, network: &Network) -> Result<Self> {
        let api = Api::new(info, &["search"], 3, settings, network)?;
        Ok(Self { api, spent: RefCell::default() })
    }

    async fn send_without_key(&self, request: Request) -> Result<Response> {
        if let Some(failure) = self.spent.borrow().clone() {
            return Err(failure);
        }
        let service = &self.api.service;
        let retry =
            |response: &Response| trial_limit(response).map_or(Retry::ByStatus, |_| Retry::Never);
        let request = request.header("x-tavily-access-mode", "keyless");
        let response = service.send_judging(request, retry).await?;
        let Some(limit) = trial_limit(&response) else { return Ok(response) };
        let wait = limit["retry_after_seconds"].as_u64().map(Duration::from_secs);
        let when = wait.map_or("later".to_owned(), |wait| format!("in {}", in_words(wait)));
        let failure = service.failure(
            FailureKind::Quota,
            "has no free searches left",
            &format!("Try again {when}, or search the web with a key from Tavily, Anthropic, OpenAI or OpenRouter."),
        );
        Err(self.spent.borrow_mut().insert(failure).clone())
    }
}

#[async_trait(?Send)]
impl Source for Tavily {
    fn name(&self) -> &str {
        self.api.service.name()
    }

    fn is_paid(&self) -> bool {
        !self.api.key.is_empty()
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let Api { service, url, key } = &self.api;
        let body = json!({
            "query": plain_query(query.text.as_str()),
            "search_depth": "basic",
            "max_results": RESULTS,
            "include_raw_content": "text",
            "include_published_date": true,
        });
        let request = Request::post_json(url.clone(), &body);
        let response = if self.is_paid() {
            service.send_paid(with_bearer(request, Some(key))).await?
        } else {
            self.send_without_key(request).await?
        };
        let (reply, now) = (service.read(&response)?, service.network().clock.now());
        let results = service.list(&reply, "/results")?.iter();
        Ok(results.filter_map(|result| documents(result, now)).flatten().collect())
    }
}

/// The limit is known by its body, since its status is not documented.
fn trial_limit(response: &Response) -> Option<Value> {
    let error = serde_json::from_slice::<Value>(&response.body).ok()?.get_mut("error")?.take();
    let is_limit = ["window", "retry_after_seconds"].iter().any(|name| !error[name].is_null());
    (is_limit || response.status == 429 && error["code"].is_string()).then_some(error)
}

fn documents(result: &Value, now: Timestamp) -> Option<Vec<Document>> {
    let page = WebPage::of(result, &result["published_date"], now)?;
    if let Some(text) = text_of(&result["raw_content"]) {
        return Some(vec![page.whole(text)]);
    }
    // The snippet may join sentences from all over the page with no mark between them.
    let each_sentence = |stretch: String| -> Vec<String> {
        sentences(&stretch).into_iter().map(|span| stretch[span].to_owned()).collect()
    };
    Some(page.snippets(stretches(result["content"].as_str()?).into_iter().flat_map(each_sentence)))
}
