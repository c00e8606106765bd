use serde::{Deserialize, Serialize};

use crate::host::Secret;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Provider {
    Anthropic,
    Openai,
    Groq,
    Gemini,
    Openrouter,
    Ollama,
    LlamaCpp,
    /// Any other server that speaks OpenAI's chat completions.
    OpenaiCompatible,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct LlmSettings {
    pub provider: Provider,
    /// Replaces the provider's usual address.
    pub url: Option<String>,
    pub model: String,
    pub key: Option<Secret>,
    /// The id of an Anthropic workspace, for a key that spans several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub workspace: Option<String>,
}

/// What a settings form shows of a provider.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProviderInfo {
    pub provider: Provider,
    pub name: String,
    /// The usual address, if there is one.
    pub url: Option<String>,
    pub needs_key: bool,
}

/// Every provider, in the order in which a form lists them.
pub fn providers() -> Vec<ProviderInfo> {
    use Provider::*;
    [Anthropic, Openai, Groq, Gemini, Openrouter, Ollama, LlamaCpp, OpenaiCompatible]
        .into_iter()
        .map(|provider| ProviderInfo {
            provider,
            name: provider.name().to_owned(),
            url: provider.usual_url().map(str::to_owned),
            needs_key: provider.is_hosted(),
        })
        .collect()
}

impl Provider {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Anthropic => "Anthropic",
            Self::Openai => "OpenAI",
            Self::Groq => "Groq",
            Self::Gemini => "Gemini",
            Self::Openrouter => "OpenRouter",
            Self::Ollama => "Ollama",
            Self::LlamaCpp => "llama.cpp",
            Self::OpenaiCompatible => "Other OpenAI-compatible server",
        }
    }

    /// As settings and traces spell it.
    pub(super) fn id(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    pub(super) fn usual_url(self) -> Option<&'static str> {
        Some(match self {
            Self::Anthropic => "https://api.anthropic.com/v1",
            Self::Openai => "https://api.openai.com/v1",
            Self::Groq => "https://api.groq.com/openai/v1",
            Self::Gemini => "https://generativelanguage.googleapis.com/v1beta/openai",
            Self::Openrouter => "https://openrouter.ai/api/v1",
            Self::Ollama => "http://localhost:11434",
            Self::LlamaCpp => "http://127.0.0.1:9931/v1",
            Self::OpenaiCompatible => return None,
        })
    }

    pub(super) fn is_hosted(self) -> bool {
        !matches!(self, Self::Ollama | Self::LlamaCpp | Self::OpenaiCompatible)
    }
}

impl Provider {
    /// Any other address may be a proxy to a service that bills.
    pub fn is_paid(self) -> bool {
        self != Self::Ollama
    }
}
