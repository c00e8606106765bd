//! Reads a provider's list of models.

use serde_json::Value;

use super::Provider;

/// Parts of the names of models that do not chat. Most lists say nothing of what a model does.
#[rustfmt::skip]
const OTHER_KINDS: &[&str] = &[
    "audio", "babbage", "dall", "davinci", "embed", "embedding", "embeddings", "guard", "image",
    "imagen", "live", "moderation", "orpheus", "realtime", "rerank", "reranker", "sora",
    "transcribe", "tts", "veo", "whisper",
];

/// Parts of the names of OpenAI's models that its chat route may refuse.
const NOT_FOR_OPENAI_CHAT: &[&str] = &["codex", "computer", "instruct", "pro", "research"];

pub struct Page {
    pub chat_models: Vec<String>,
    /// The id after which the next page starts.
    pub next: Option<String>,
}

/// `None` if the body is not a list of models.
pub fn read(provider: Provider, body: &Value) -> Option<Page> {
    let (list, id) = if provider == Provider::Ollama { ("models", "name") } else { ("data", "id") };
    let entries = body.get(list).unwrap_or(body).as_array()?;
    let chat_models = entries
        .iter()
        .filter(|entry| entry["active"] != false && entry["lifecycle"] != "retired")
        .filter_map(|entry| entry[id].as_str())
        .map(|id| if provider == Provider::Gemini { id.trim_start_matches("models/") } else { id })
        // llama.cpp names its one model by the file's path, which could hold any word.
        .filter(|id| provider == Provider::LlamaCpp || !has_part(id, OTHER_KINDS))
        .filter(|id| provider != Provider::Openai || !has_part(id, NOT_FOR_OPENAI_CHAT))
        .map(str::to_owned)
        .collect();
    let next = body["last_id"].as_str().filter(|_| body["has_more"] == true).map(str::to_owned);
    Some(Page { chat_models, next })
}

fn has_part(id: &str, parts: &[&str]) -> bool {
    id.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|part| parts.contains(&part))
}
