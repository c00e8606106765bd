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
