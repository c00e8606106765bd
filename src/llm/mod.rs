//! The user's own LLM: providers, structured output and retries.

mod answer;
mod budget;
mod catalogue;
mod client;
mod connection;
mod provider;
mod reply;
mod request;
mod schema;
mod search;
mod setback;
#[cfg(test)]
mod tests;

pub use budget::prompt_size;
pub use client::{Llm, Prompt};
pub use provider::{LlmSettings, Provider, ProviderInfo, providers};
pub use schema::schema_of;
pub use search::{Hit, WebSearch};
