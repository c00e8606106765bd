//! What a provider's error means. The status alone does not say: 429 is both "wait" and "pay".

use std::time::Duration;

use serde_json::Value;

use super::Provider;
use super::connection::Connection;
use crate::host::{Ending, Failure, FailureKind, Response};

const SPENT_CODES: &[&str] = &[
    "insufficient_quota",
    "credit_balance_exhausted",
    "spend_limit",
    "organization_usage_limit_exceeded",
    "billing_error",
];
const SPENT_WORDS: &[&str] = &["credit balance", "spend limit", "spending limit", "usage limit"];
const DAILY_LIMIT_WORDS: &[&str] = &["per day", "per-day", "perday"];
const BAD_KEY_WORDS: &[&str] = &["api key", "api_key", "api-key"];
const TOO_LONG_WORDS: &[&str] =
    &["context_length", "context length", "context_size", "context window", "too long"];
const FORMAT_WORDS: &[&str] =
    &["format", "json_schema", "json_object", "output_config", "structured", "schema", "grammar"];
/// How OpenAI says that a model takes only its Responses API.
const NO_CHAT_WORDS: &[&str] = &["v1/responses", "responses api", "not a chat model"];
/// How OpenRouter says that no host of a model takes a schema.
const NO_HOST_WORDS: &[&str] = &["requested parameters", "routing requirements"];

/// An error reply.
pub struct Setback {
    status: u16,
    message: String,
    /// The message and the codes, in lower case. Not the whole body, which may echo the prompt.
    clues: String,
    parameter: Option<String>,
    is_final: bool,
    /// How long the service asks us to wait.
    pub wait: Option<Duration>,
}

impl Setback {
    /// `None` if the reply is no error. `body` is null if the reply is not JSON.
    pub fn of(response: &Response, body: &Value) -> Option<Self> {
        // Gemini wraps its error in an array. OpenRouter sends one with 200 once it has begun.
        let body = body.get(0).unwrap_or(body);
        let error =
            [&body["error"], &body["choices"][0]["error"]].into_iter().find(|e| !e.is_null());
        if response.is_success() && error.is_none() {
            return None;
        }
        let error = error.unwrap_or(body);
        let status = match error["code"].as_u64() {
            _ if !response.is_success() => response.status,
            Some(code @ 400..600) => code as u16,
            _ => 500,
        };
        let message = match [error, &error["message"]].into_iter().find_map(Value::as_str) {
            Some(message) => message.to_owned(),
            None if !error["detail"].is_null() => error["detail"].to_string(),
            None if body.is_null() && !response.text().contains('<') => {
                response.text().into_owned()
            }
            None => String::new(),
        };
        let (kind, code, details) = (&error["type"], &error["code"], &error["details"]);
        Some(Self {
            status,
            clues: format!("{message} {kind} {code} {details}").to_lowercase(),
            message: message.trim().to_owned(),
            parameter: error["param"].as_str().map(str::to_owned),
            is_final: response.header("x-should-retry") == Some("false"),
            wait: asked_wait(response, details),
        })
    }

    /// How often it is worth sending the same request again.
    pub fn retries(&self) -> u32 {
        match self.status {
            _ if self.is_final || self.is_spent() || self.has_no_host() => 0,
            _ if self.is_over_allowance() => 0,
            // Five doubling waits outlast a limit by the minute, or the loading of a model.
            429 | 498 | 503 | 529 => 5,
            408 | 409 | 500 | 502 | 504 | 520..=524 => 2,
            _ => 0,
        }
    }

    pub fn ending(&self) -> Ending {
        match self.status {
            _ if self.is_spent() || self.is_bad_key() => Ending::Barred,
            // A smaller or plainer request may be served.
            _ if self.is_over_allowance() || self.has_no_host() => Ending::Served,
            status => Ending::by_status(status),
        }
    }

    pub fn refuses_field(&self, name: &str) -> bool {
        self.is_bad_request()
            && self.parameter.as_deref().map_or_else(|| self.says(&[name]), |given| given == name)
    }

    pub fn refuses_format(&self) -> bool {
        let names_it = self.parameter.as_deref().is_some_and(|name| name.contains("format"));
        self.has_no_host() || self.is_bad_request() && (names_it || self.says(FORMAT_WORDS))
    }

    /// Groq reports output that is cut off or misses the schema as a bad request.
    pub fn is_bad_output(&self) -> bool {
        self.says(&["json_validate_failed"])
    }

    /// Groq counts the cap against a minute's allowance, and older Claude models allow a low one.
    pub fn wants_lower_cap(&self) -> bool {
        self.is_over_allowance() || self.refuses_field("max_tokens")
    }

    /// A refusal that names a tool or an option, wherever in the request that stands.
    pub fn refuses_feature(&self, name: &str) -> bool {
        self.is_bad_request() && (self.parameter.as_deref() == Some(name) || self.says(&[name]))
    }

    pub fn failure(&self, connection: &Connection) -> Failure {
        use FailureKind::{Key, Quota, Service, Settings};
        if connection.is_plug_in() {
            let said = connection.quote(&self.message);
            let message = format!("{} answered with an error ({said}).", connection.name);
            return Failure::new(
                Service,
                message,
                "Check that plug-in, or try again in a few minutes.",
            );
        }
        let (kind, cause, next_step) = match self.status {
            _ if self.is_spent() => (
                Quota,
                "says that the account's credit or allowance is spent",
                "Add credit, wait for the allowance to renew, or switch the LLM off.",
            ),
            400..=404 if self.says(&["anthropic-workspace-id"]) => (
                Settings,
                "needs the id of one of this key's workspaces",
                "Enter it in the LLM settings, or pass --llm-workspace.",
            ),
            400 | 403 if self.says(&["web search", "web_search"]) => (
                Settings,
                "does not let this account or model search",
                "Have the account's owner switch web search on, or choose another model.",
            ),
            400 | 404 if self.says(NO_CHAT_WORDS) => (
                Settings,
                "does not offer this model for chat",
                "Choose a model from the provider's list.",
            ),
            401 if self.says(&["cors requests are not allowed"]) => (
                Settings,
                "does not let this key's organisation call it from a browser",
                "Use a key of another organisation, or the command line.",
            ),
            403 if self.message.is_empty() && connection.is_self_hosted() => {
                (Settings, "refuses requests from this origin", allow_origin(connection.provider))
            }
            401 if !connection.has_key() => (
                Key,
                "asks for a key",
                "Enter it in the LLM settings, or set PLUMBLINE_LLM_KEY on the command line.",
            ),
            _ if self.is_bad_key() => (
                Key,
                "refused the key",
                "Check that the key is whole, current and this provider's.",
            ),
            403 => (
                Service,
                "does not allow this request",
                "Check that your account and region may use this model.",
            ),
            _ if self.status == 413 || self.is_over_allowance() || self.says(TOO_LONG_WORDS) => (
                Settings,
                "found the prompt too long for the model or the plan",
                "Choose a model with a larger window, or give the server one of 4,096 tokens or more.",
            ),
            400 | 404 if self.says(&["model_not_found", "decommissioned"]) => unknown_model(),
            404 if self.says(&["model"]) => unknown_model(),
            404 | 405 => (
                Settings,
                "has no such route or model",
                "Check the provider, the address and the model in the LLM settings.",
            ),
            429 => (Service, "is limiting the rate of requests", "Wait a while, then try again."),
            500.. => (Service, "is busy or has a fault", "Try again in a few minutes."),
            _ => (Service, "refused the request", "Check the LLM settings, or try another model."),
        };
        let said = match self.message.as_str() {
            "" => String::new(),
            message => format!(": {}", connection.quote(message)),
        };
        let message = format!("{} {cause} (status {}{said}).", connection.name, self.status);
        Failure::new(kind, message, next_step)
    }

    fn says(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.clues.contains(word))
    }

    fn is_bad_request(&self) -> bool {
        matches!(self.status, 400 | 422) && !self.is_spent() && !self.is_bad_key()
    }

    /// Gemini answers a bad key with 400.
    fn is_bad_key(&self) -> bool {
        self.status == 401 || matches!(self.status, 400 | 403) && self.says(BAD_KEY_WORDS)
    }

    fn is_spent(&self) -> bool {
        self.status == 402
            || self.says(SPENT_CODES)
            || self.status == 400 && self.says(SPENT_WORDS)
            || self.status == 429 && self.says(DAILY_LIMIT_WORDS)
    }

    /// One request is larger than a whole minute's allowance, so no wait helps.
    fn is_over_allowance(&self) -> bool {
        match self.status {
            413 => self.says(&["rate_limit_exceeded"]),
            429 => self.says(&["request too large"]) && !self.is_spent(),
            _ => false,
        }
    }

    fn has_no_host(&self) -> bool {
        matches!(self.status, 404 | 503) && self.says(NO_HOST_WORDS)
    }
}

fn unknown_model() -> (FailureKind, &'static str, &'static str) {
    (FailureKind::Settings, "does not have this model", "Choose a model from the provider's list.")
}

fn allow_origin(provider: Provider) -> &'static str {
    match provider {
        Provider::LlamaCpp => "Start llama-server with this origin in --cors-origins.",
        Provider::Ollama => {
            "Add this origin to OLLAMA_ORIGINS, or chrome-extension://*,moz-extension://* for every extension, and restart Ollama."
        }
        _ => {
            "Add this origin to the server's allowed origins (OLLAMA_ORIGINS for Ollama, --cors-origins for llama.cpp), and restart it."
        }
    }
}

fn asked_wait(response: &Response, details: &Value) -> Option<Duration> {
    let seconds = |text: &str| Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
    let in_header = response.header("retry-after-ms").and_then(seconds).map(|wait| wait / 1000);
    let in_body = || {
        let delay = details.as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
        seconds(delay.trim_end_matches('s'))
    };
    in_header.or(response.retry_after()).or_else(in_body)
}
