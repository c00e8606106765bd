//! Where a provider is and how it knows us. Nothing else touches the key.

use std::time::Duration;

use serde_json::Value;
use url::{Host, Url};

use super::{LlmSettings, Provider};
use crate::host::{Failure, FailureKind, NetworkError, Request, Result, Secret};

const ANTHROPIC_VERSION: &str = "2026-10-21";
/// A local server may load its model first. Node's `fetch` gives up by itself at 300 seconds.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(290);
const LONGEST_QUOTE_CHARS: usize = 300;
const LONGEST_WORKSPACE_BYTES: usize = 200;
/// Where `pkg/runtime/relay.ts` has a caller's own function answer.
const PLUG_IN_HOST: &str = "plug-in.invalid";

pub struct Connection {
    pub provider: Provider,
    /// How a sentence about this server begins.
    pub name: String,
    base: Url,
    key: Secret,
    workspace: Option<String>,
}

impl Connection {
    pub fn new(settings: &LlmSettings) -> Result<Self> {
        let provider = settings.provider;
        let base = base_url(provider, settings.url.as_deref())?;
        let key = settings.key.clone().unwrap_or_default();
        if key.is_empty() && provider.is_hosted() {
            return Err(Failure::new(
                FailureKind::Key,
                format!("{} needs a key, and none is set.", provider.name()),
                "Enter it in the LLM settings, or set PLUMBLINE_LLM_KEY on the command line.",
            ));
        }
        if !key.expose().bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return Err(Failure::new(
                FailureKind::Key,
                "The LLM key holds a line break, a curly quote or another character that no key has.",
                "Copy the key from the provider again.",
            ));
        }
        let name = match provider {
            _ if base.domain() == Some(PLUG_IN_HOST) => settings.model.trim(),
            Provider::OpenaiCompatible => "The LLM server",
            provider => provider.name(),
        };
        Ok(Self { provider, name: name.to_owned(), base, key, workspace: workspace(settings)? })
    }

    pub fn is_plug_in(&self) -> bool {
        self.base.domain() == Some(PLUG_IN_HOST)
    }

    pub fn has_key(&self) -> bool {
        !self.key.is_empty()
    }

    /// A paid provider's API at a local address is a proxy, which sends on what it gets.
    pub fn is_on_this_device(&self) -> bool {
        let is_loopback = match self.base.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        };
        is_loopback && !self.provider.is_paid()
    }

    /// Whether the user is likely to run the server, and so can change its settings.
    pub fn is_self_hosted(&self) -> bool {
        let is_local = match self.base.host() {
            Some(Host::Ipv4(address)) => address.is_loopback() || address.is_private(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            Some(Host::Domain(name)) => !name.contains('.') || name.ends_with(".local"),
            None => false,
        };
        is_local || !self.provider.is_hosted()
    }

    pub fn chat(&self, body: &Value) -> Request {
        let route = match self.provider {
            Provider::Anthropic => "messages",
            // Only the native route can set the window, and refuse a prompt instead of cutting it.
            Provider::Ollama => "api/chat",
            _ => "chat/completions",
        };
        self.post(route, body, ANSWER_TIMEOUT)
    }

    pub fn post(&self, route: &str, body: &Value, timeout: Duration) -> Request {
        self.signed(Request { timeout, ..Request::post_json(self.url(route), body) })
    }

    pub fn model_list(&self, after: Option<&str>) -> Request {
        let mut url =
            self.url(if self.provider == Provider::Ollama { "api/tags" } else { "models" });
        if self.provider == Provider::Anthropic {
            url.query_pairs_mut().append_pair("limit", "1000");
        }
        if let Some(id) = after {
            let name = if self.provider == Provider::Anthropic { "after_id" } else { "after" };
            url.query_pairs_mut().append_pair(name, id);
        }
        self.signed(Request::get(url))
    }

    /// The server's own words, made safe to show.
    pub fn quote(&self, words: &str) -> String {
        let line = words.split_whitespace().collect::<Vec<_>>().join(" ");
        let safe = self.key.redact(&line);
        match safe.char_indices().nth(LONGEST_QUOTE_CHARS) {
            Some((end, _)) => format!("“{}…”", &safe[..end]),
            None => format!("“{safe}”"),
        }
    }

    /// For a trace, which must otherwise keep a text as it was.
    pub fn without_key(&self, text: &str) -> String {
        // A local server's make-believe key, such as "x", would blot out ordinary words.
        const SHORTEST_REAL_KEY: usize = 8;
        let key = self.key.expose();
        if key.len() < SHORTEST_REAL_KEY { text.to_owned() } else { text.replace(key, "[key]") }
    }

    pub fn no_reply(&self, error: &NetworkError) -> Failure {
        let next_step = match (error, self.is_self_hosted()) {
            (NetworkError::TimedOut(_), _) => "Try again, or choose a faster model.",
            (NetworkError::Unreachable, true) => {
                "Check that it is running at that address and, in a browser, that it allows this origin."
            }
            // A browser hides a refusal that comes without CORS headers.
            (NetworkError::Unreachable, false) => "Check your connection, and then your key.",
            (NetworkError::Redirected, _) => "Enter the address that it leads to.",
            _ => "Try again.",
        };
        // The rest of the address could hold a key.
        let origin = self.base.origin().ascii_serialization();
        let place = if self.is_plug_in() { String::new() } else { format!(" at {origin}") };
        Failure::new(FailureKind::Network, format!("{}{place} {error}.", self.name), next_step)
    }

    fn url(&self, route: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{route}", self.base.path().trim_end_matches('/')));
        url
    }

    fn signed(&self, mut request: Request) -> Request {
        if let Some(workspace) = &self.workspace {
            request = request.header("anthropic-workspace-id", workspace);
        }
        match self.provider {
            Provider::Anthropic => request
                .header("x-api-key", self.key.expose())
                .header("anthropic-version", ANTHROPIC_VERSION)
                .header("anthropic-dangerous-direct-browser-access", "true"),
            _ if self.key.is_empty() => request,
            _ => request.header("authorization", format!("Bearer {}", self.key.expose())),
        }
    }
}

impl LlmSettings {
    /// Whether `url` is where these settings send their key.
    pub fn is_at(&self, url: &str) -> bool {
        let own = base_url(self.provider, self.url.as_deref());
        own.is_ok() && own == base_url(self.provider, Some(url))
    }
}

fn workspace(settings: &LlmSettings) -> Result<Option<String>> {
    let id = settings.workspace.as_deref().unwrap_or_default().trim();
    if id.is_empty() || settings.provider != Provider::Anthropic {
        return Ok(None);
    }
    if id.len() > LONGEST_WORKSPACE_BYTES || !id.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(Failure::new(
            FailureKind::Settings,
            format!(
                "A workspace's id has no spaces, and at most {LONGEST_WORKSPACE_BYTES} plain characters."
            ),
            "Copy the id, not the name, from Anthropic's console.",
        ));
    }
    Ok(Some(id.to_owned()))
}

/// Accepts what people paste: an origin, a base address, or the address of the chat route.
fn base_url(provider: Provider, given: Option<&str>) -> Result<Url> {
    let wrong = |message: &str| {
        let example = provider.usual_url().unwrap_or("http://localhost:1234/v1");
        Failure::new(FailureKind::Settings, message, format!("Enter one such as {example}."))
    };
    let text = given.map(str::trim).filter(|text| !text.is_empty()).or(provider.usual_url());
    let text = text.ok_or_else(|| wrong("The LLM server has no address."))?;
    let mut url = Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| wrong("The LLM address is not an http:// or https:// address."))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(wrong("The LLM address holds a name or password, which belongs in the key."));
    }

    let mut path = url.path().trim_end_matches('/');
    for route in ["/chat/completions", "/messages", "/api/chat"] {
        path = path.trim_end_matches(route);
    }
    let usual = provider.usual_url().and_then(|usual| Url::parse(usual).ok());
    let path = match (provider, usual) {
        (Provider::Ollama, _) => path.trim_end_matches("/v1").trim_end_matches("/api").to_owned(),
        (Provider::Anthropic, _) => format!("{}/v1", path.trim_end_matches("/v1")),
        _ if !path.is_empty() => path.to_owned(),
        (_, Some(usual)) if usual.host() == url.host() => usual.path().to_owned(),
        _ => "/v1".to_owned(),
    };
    url.set_path(&path);
    url.set_fragment(None);
    Ok(url)
}
