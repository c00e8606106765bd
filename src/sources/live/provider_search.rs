//! Web search with the key of an LLM's provider. The evidence is the pages, never the model's prose.

use std::rc::Rc;
use std::time::Duration;

use async_trait::async_trait;
use futures::future::join_all;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::web_page::{WebPage, stretches};
use super::{RESULTS, proxy_field};
use crate::host::{Failure, FailureKind, Network, Remedy, Result, Secret, SpanKind};
use crate::library::Document;
use crate::llm::{Hit, LlmSettings, Provider, WebSearch};
use crate::sources::description::SourceField;
use crate::sources::service::given;
use crate::sources::{LinkReader, Query, Source, SourceInfo, Surroundings};

/// A slow page must not cost us those that have been read.
const TIME_FOR_PAGES: Duration = Duration::from_secs(20);

/// What is left blank is taken from the LLM's settings, if it is of the same provider.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ProviderSearchSettings {
    pub key: Option<Secret>,
    /// Replaces the provider's usual address.
    pub url: Option<String>,
    pub model: Option<String>,
    /// The id of an Anthropic workspace, for a key that spans several.
    pub workspace: Option<String>,
}

/// What differs between the providers, for the user.
pub struct Offer {
    provider: Provider,
    kind: &'static str,
    name: &'static str,
    origin: &'static str,
    receives: &'static str,
    price: &'static str,
}

pub struct ProviderSearch {
    name: &'static str,
    search: WebSearch,
    links: Rc<LinkReader>,
    network: Network,
}

impl ProviderSearch {
    pub const ANTHROPIC: Offer = Offer {
        provider: Provider::Anthropic,
        kind: "anthropic-search",
        name: "Anthropic web search",
        origin: "https://api.anthropic.com",
        receives: "Anthropic and its search engine are sent each claim that you check, and none of your passages. The sites found may get a request from you, without cookies.",
        price: "A search costs about 1 cent, plus the tokens of up to three pages. One claim can take several searches.",
    };
    pub const OPENAI: Offer = Offer {
        provider: Provider::Openai,
        kind: "openai-search",
        name: "OpenAI web search",
        origin: "https://api.openai.com",
        receives: "OpenAI and its search engine are sent each claim that you check, and none of your passages. The sites found get a request from you, without cookies.",
        price: "A search costs about 1 cent, plus the tokens of its results. One claim can take several searches.",
    };
    pub const OPENROUTER: Offer = Offer {
        provider: Provider::Openrouter,
        kind: "openrouter-search",
        name: "OpenRouter web search",
        origin: "https://openrouter.ai",
        receives: "OpenRouter, the model's host and Exa are sent each claim that you check, and none of your passages. The sites found get a request from you, without cookies.",
        price: "A search costs about 2 cents, also with a free model, plus the tokens of its results. One claim can take several searches.",
    };

    pub fn info(offer: &Offer) -> SourceInfo {
        let as_the_llms = "Leave it empty if your LLM is from the same company.";
        let mut fields = vec![
            SourceField::secret("key", "API key").hint(as_the_llms),
            SourceField::text("model", "Model that searches").hint(as_the_llms),
            proxy_field(),
        ];
        if offer.provider == Provider::Anthropic {
            let workspace = SourceField::text("workspace", "Workspace id");
            fields.push(workspace.hint("For a key that spans several.").advanced());
        }
        SourceInfo {
            kind: offer.kind,
            name: offer.name,
            about: "Finds pages on the web and in the news. Only their own words count as evidence.",
            receives: offer.receives,
            is_web_search: true,
            origin: Some(offer.origin),
            costs_money: true,
            price: Some(offer.price),
            provider: Some(offer.provider),
            fields,
            ..SourceInfo::default()
        }
    }

    pub fn new(offer: &Offer, own: &ProviderSearchSettings, around: &Surroundings) -> Result<Self> {
        let network = around.network.clone();
        let search =
            WebSearch::new(offer.name, &account(offer, own, around.llm)?, network.clone())?;
        Ok(Self { name: offer.name, search, links: around.links.clone(), network })
    }

    /// The whole page if it can be had, and else the provider's snippets of it.
    async fn read(&self, hit: Hit) -> Result<Vec<Document>> {
        let result = json!({"url": hit.url, "title": hit.title});
        let Some(page) = WebPage::of(&result, &Value::Null, self.network.clock.now()) else {
            return Ok(Vec::new());
        };
        if let Some(text) = hit.page {
            return Ok(vec![page.whole(text)]);
        }
        // Providers cut a snippet at a length, and do not always mark that.
        let parts: Vec<_> =
            hit.snippets.iter().flat_map(|it| stretches(&format!("{it} …"))).collect();
        let span = self.network.begin(SpanKind::Stage, "read a page that was found", None);
        match span.end(self.links.read_within(&hit.url, TIME_FOR_PAGES).await) {
            // Less than its own snippets is a paywall's teaser, or a request to allow cookies.
            Ok(read) if read.text.len() >= parts.iter().map(String::len).sum() => {
                Ok(vec![page.as_read(&read)])
            }
            Err(failure) if parts.is_empty() => Err(failure),
            _ => Ok(page.snippets(parts)),
        }
    }

    fn unread(&self, failures: &[Failure], first: &Failure) -> Failure {
        let message =
            format!("{} found pages, but none could be read. {}", self.name, first.message);
        if !failures.iter().any(|it| matches!(it.remedy, Some(Remedy::AllowLink { .. }))) {
            return Failure::new(FailureKind::Service, message, &first.next_step);
        }
        let next_step =
            "Check your connection and, in a browser, that Plumbline may read all sites.";
        Failure::new(FailureKind::Network, message, next_step).with_remedy(Remedy::AllowAllSites)
    }
}

#[async_trait(?Send)]
impl Source for ProviderSearch {
    fn name(&self) -> &str {
        self.name
    }

    fn deadline(&self) -> Duration {
        WebSearch::LONGEST_TIME + TIME_FOR_PAGES
    }

    fn is_paid(&self) -> bool {
        true
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let hits = self.search.search(&query.text).await?.into_iter().take(RESULTS);
        let (mut documents, mut failures) = (Vec::new(), Vec::new());
        for read in join_all(hits.map(|hit| self.read(hit))).await {
            match read {
                Ok(more) => documents.extend(more),
                Err(failure) => failures.push(failure),
            }
        }
        match failures.first() {
            Some(first) if documents.is_empty() => Err(self.unread(&failures, first)),
            _ => Ok(documents),
        }
    }
}

/// A key stays with its address: the LLM's goes to no other, and the source's own not to the LLM's.
fn account(
    offer: &Offer,
    own: &ProviderSearchSettings,
    llm: Option<&LlmSettings>,
) -> Result<LlmSettings> {
    let Offer { provider, kind, name, .. } = *offer;
    let llm = llm.filter(|llm| llm.provider == provider);
    let lacks = |what: &str, next_step: String| {
        Failure::new(FailureKind::Settings, format!("{name} needs {what}."), next_step)
    };
    let variable = format!("PLUMBLINE_{}_KEY", kind.replace('-', "_").to_uppercase());
    let (url, workspace) =
        (given(&own.url).map(str::to_owned), given(&own.workspace).map(str::to_owned));
    let (key, url, workspace) = match (own.key.clone().filter(|key| !key.is_empty()), llm) {
        (Some(key), _) => (Some(key), url, workspace),
        (None, Some(llm)) if url.as_deref().is_none_or(|url| llm.is_at(url)) => {
            (llm.key.clone(), llm.url.clone(), workspace.or_else(|| llm.workspace.clone()))
        }
        (None, Some(_)) => {
            let next_step =
                format!("Give it one ({variable} on the command line), or remove its address.");
            return Err(lacks("a key of its own, since its address is not your LLM's", next_step));
        }
        (None, None) => {
            let next_step = format!(
                "Use an LLM from the same company, or give it a key of its own ({variable} on the command line)."
            );
            return Err(lacks("a key", next_step));
        }
    };
    let model = given(&own.model).or(llm.map(|llm| llm.model.trim())).filter(|it| !it.is_empty());
    let model = model.ok_or_else(|| {
        lacks("a model", format!("Choose one (--set {kind}.model=NAME on the command line)."))
    })?;
    Ok(LlmSettings { provider, url, model: model.to_owned(), key, workspace })
}
