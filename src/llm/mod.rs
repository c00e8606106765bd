//! The user's own LLM: providers, structured output and retries.

mod provider;

pub use provider::{LlmSettings, Provider, ProviderInfo};
