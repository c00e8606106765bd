//! Wikipedia, through MediaWiki's Action API. It reads parsed HTML, since extracts leave out tables.

mod article;
mod identity;
mod inline;
mod keywords;
mod line;
mod pace;
mod table;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use async_lock::OnceCell;
use async_trait::async_trait;
use futures::future::try_join_all;
use serde_json::Value;
use url::Url;

pub use self::pace::Pace;

use self::identity::{HOW_TO_BE_KNOWN, Identity};
use self::keywords::{Keywords, is_named_in, is_titled};
use super::service::{Retry, Service};
use super::{Query, Source, Surroundings};
use crate::host::{Failure, FailureKind, Request, Response, Result};
use crate::library::Document;

pub const NAME: &str = "Wikipedia";
/// Each request has its own time limit. This leaves room for waiting out limits by the minute.
const DEADLINE: Duration = Duration::from_mins(15);
/// Wikimedia's limit for one client.
const REQUESTS_AT_ONCE: usize = 3;
const ARTICLES_PER_CLAIM: usize = 3;
const HITS_PER_SEARCH: &str = "8";
const BUSY_CODES: &[&str] = &["ratelimited", "maxlag", "cirrussearch-too-busy-error"];

pub struct Wikipedia {
    service: Service,
    /// Replaces the Wikipedia of the query's language.
    api: Option<Url>,
    identity: Identity,
    /// `None` for another wiki, whose limits are not known.
    pace: Option<Rc<Pace>>,
    searches: Memo<Vec<String>>,
    articles: Memo<Option<Document>>,
}

#[async_trait(?Send)]
impl Source for Wikipedia {
    fn name(&self) -> &str {
        NAME
    }

    fn deadline(&self) -> Duration {
        DEADLINE
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let titles = self.best_titles(query).await?;
        let articles = titles.iter().map(|title| self.article(title, &query.language));
        let mut documents: Vec<Document> = Vec::new();
        for document in try_join_all(articles).await?.into_iter().flatten() {
            // Two titles may lead to one article.
            if documents.iter().all(|known| known.id != document.id) {
                documents.push(document);
            }
        }
        Ok(documents)
    }
}

impl Wikipedia {
    pub fn new(api: Option<&str>, contact: Option<&str>, around: &Surroundings) -> Result<Self> {
        let service = Service::new(NAME, around.network, REQUESTS_AT_ONCE).unhurried();
        let api = api.map(|api| service.address(api, "https://en.wikipedia.org/w/api.php"));
        let api = api.transpose()?;
        Ok(Self {
            identity: Identity::new(contact, &service)?,
            pace: api.as_ref().is_none_or(is_wikipedia).then(|| around.pace.clone()),
            api,
            service,
            searches: Memo::new(),
            articles: Memo::new(),
        })
    }

    async fn best_titles(&self, query: &Query) -> Result<Vec<String>> {
        let claim = query.text.as_str();
        let keywords = Keywords::of(claim);
        let mut hits = Vec::new();
        for words in keywords.together() {
            hits = self.titles(&words, &query.language).await?;
            if !hits.is_empty() {
                break;
            }
        }
        // A false claim's words match the wrong articles, so its subject's own is sought as well.
        let mut best = Vec::new();
        let mut guesses = Vec::new();
        for subject in keywords.subjects() {
            let own = |titles: &[String]| titles.iter().find(|t| is_titled(t, &subject)).cloned();
            if let Some(title) = own(&hits) {
                best.push(title);
                continue;
            }
            let titles = self.titles(&subject, &query.language).await?;
            best.extend(own(&titles));
            guesses.extend(titles.into_iter().next());
        }
        let (named, others): (Vec<_>, Vec<_>) =
            hits.into_iter().partition(|title| is_named_in(title, claim));
        let mut hits = named.into_iter().chain(others).filter(|title| !best.contains(title));
        let ranked = best.iter().cloned().chain(hits.next()).chain(guesses).chain(hits);
        Ok(keywords::first_distinct(ranked, ARTICLES_PER_CLAIM))
    }

    async fn titles(&self, words: &str, language: &str) -> Result<Vec<String>> {
        let parameters = [
            ("action", "query"),
            ("list", "search"),
            ("srsearch", words),
            // MediaWiki's own search looks only at titles unless told otherwise.
            ("srwhat", "text"),
            ("srlimit", HITS_PER_SEARCH),
            ("srprop", ""),
        ];
        let search = async {
            let reply = self.call(language, &parameters).await?;
            let hits = reply["query"]["search"].as_array().ok_or_else(|| self.failure(&reply))?;
            Ok(hits.iter().filter_map(|hit| hit["title"].as_str()).map(str::to_owned).collect())
        };
        self.searches.get_or(format!("{language}:{words}"), search).await
    }

    /// `None` for a page that has gone since it was indexed, or that only lists other pages.
    async fn article(&self, title: &str, language: &str) -> Result<Option<Document>> {
        let parameters = [
            ("action", "parse"),
            ("page", title),
            ("prop", "text|properties"),
            ("redirects", "1"),
            ("disableeditsection", "1"),
            ("disabletoc", "1"),
            ("disablelimitreport", "1"),
        ];
        let fetch = async {
            let reply = self.call(language, &parameters).await?;
            let page = &reply["parse"];
            let is_gone = reply["error"]["code"] == "missingtitle";
            if is_gone || page["properties"].get("disambiguation").is_some() {
                return Ok(None);
            }
            let html = page["text"].as_str().ok_or_else(|| self.failure(&reply))?;
            let title = page["title"].as_str().unwrap_or(title);
            let (text, blocks) = article::read(title, html);
            Ok(Some(Document {
                id: format!("wikipedia:{language}:{title}"),
                title: title.to_owned(),
                text,
                blocks: (!blocks.is_empty()).then_some(blocks),
                url: Some(page_url(self.api(language)?, title).into()),
                source: Some(NAME.to_owned()),
                licence: Some("CC BY-SA 4.0".to_owned()),
                ..Document::default()
            }))
        };
        self.articles.get_or(format!("{language}:{title}"), fetch).await
    }

    async fn call(&self, language: &str, parameters: &[(&str, &str)]) -> Result<Value> {
        let mut url = self.api(language)?;
        url.query_pairs_mut()
            .extend_pairs([("format", "json"), ("formatversion", "2"), ("origin", "*")])
            .extend_pairs(parameters);
        if let Some(pace) = &self.pace {
            let clock = &*self.service.network().clock;
            pace.take_turn(self.identity.requests_per_minute(), clock).await;
        }
        let retry = |response: &Response| match self.service.read::<Value>(response) {
            Ok(reply) if BUSY_CODES.iter().any(|code| reply["error"]["code"] == *code) => {
                Retry::Later
            }
            _ => Retry::ByStatus,
        };
        let request = self.identity.sign(Request::get(url));
        let response = self.service.send_judging(request, retry).await?;
        self.service.read(&response).map_err(|failure| match response.status {
            429 if !self.identity.is_known => {
                Failure { next_step: HOW_TO_BE_KNOWN.to_owned(), ..failure }
            }
            _ => failure,
        })
    }

    fn api(&self, language: &str) -> Result<Url> {
        if let Some(api) = &self.api {
            return Ok(api.clone());
        }
        // The code becomes part of a host name.
        let is_code = (2..=12).contains(&language.len())
            && language.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        let url = Url::parse(&format!("https://{language}.wikipedia.org/w/api.php"));
        url.ok().filter(|_| is_code).ok_or_else(|| {
            let next_step = "Give a language code such as en or de.";
            self.service.failure(FailureKind::Input, "has no edition in that language", next_step)
        })
    }

    /// MediaWiki's errors come with status 200.
    fn failure(&self, reply: &Value) -> Failure {
        let error = &reply["error"];
        let Some(reason) = error["info"].as_str().or(error["code"].as_str()) else {
            return self.service.unreadable();
        };
        let reason: String = reason.chars().take(200).collect();
        let cause = format!("answered with an error (“{reason}”)");
        self.service.failure(FailureKind::Service, &cause, "Try again in a few minutes.")
    }
}

fn is_wikipedia(url: &Url) -> bool {
    url.domain().is_some_and(|domain| domain.ends_with(".wikipedia.org"))
}

/// Wikipedia's short form lets a page be recognised as its own source. The long form suits any wiki.
fn page_url(mut url: Url, title: &str) -> Url {
    let name = title.replace(' ', "_");
    url.set_query(None);
    if is_wikipedia(&url) {
        url.set_path(&format!("/wiki/{}", name.replace('%', "%25")));
    } else {
        url = url.join("index.php").unwrap_or(url);
        url.query_pairs_mut().append_pair("title", &name);
    }
    url
}

/// Does each piece of work once, even when it is asked for while under way. A failure is not kept.
struct Memo<T>(RefCell<HashMap<String, Rc<OnceCell<T>>>>);

impl<T: Clone> Memo<T> {
    fn new() -> Self {
        Self(RefCell::default())
    }

    async fn get_or(&self, key: String, work: impl Future<Output = Result<T>>) -> Result<T> {
        let cell = self.0.borrow_mut().entry(key).or_default().clone();
        cell.get_or_try_init(|| work).await.cloned()
    }
}
