//! The text of a chat reply, and why it ended. Any field may be missing or null.

use serde_json::Value;

use super::Provider;

#[derive(Debug, PartialEq)]
pub enum Reply {
    Finished(String),
    CutOff,
    /// The window filled up, so a higher cap would not help.
    WindowFull,
    /// The model or a filter would not answer, with its reason.
    Declined(String),
    /// The service itself says that the text is no good.
    Spoilt,
}

/// `None` if the body is not a chat reply at all.
pub fn read(provider: Provider, body: &Value) -> Option<Reply> {
    let (content, stop, reason) = match provider {
        Provider::Anthropic => {
            (body.get("content")?, &body["stop_reason"], &body["stop_details"]["explanation"])
        }
        Provider::Ollama => (&body.get("message")?["content"], &body["done_reason"], &Value::Null),
        _ => {
            let choice = &body.get("choices")?[0];
            (&choice["message"]["content"], &choice["finish_reason"], &choice["message"]["refusal"])
        }
    };
    if let Some(reason) = reason.as_str().filter(|reason| !reason.is_empty()) {
        return Some(Reply::Declined(reason.to_owned()));
    }
    Some(match stop.as_str().unwrap_or_default() {
        "length" | "max_tokens" => Reply::CutOff,
        "model_context_window_exceeded" => Reply::WindowFull,
        "schema_enforcement_failed" | "error" => Reply::Spoilt,
        // Gemini adds its reason, as in "content_filter: RECITATION".
        stop if stop == "refusal" || stop.starts_with("content_filter") => {
            Reply::Declined(stop.to_owned())
        }
        _ => Reply::Finished(text_of(content)),
    })
}

/// The tokens read and written, under whichever names the provider has for them.
pub fn tokens(body: &Value) -> (Option<u64>, Option<u64>) {
    let count = |places: [&str; 3]| {
        places.iter().find_map(|place| {
            body.pointer(place)?.as_u64().filter(|&count| count <= u32::MAX.into())
        })
    };
    (
        count(["/usage/prompt_tokens", "/usage/input_tokens", "/prompt_eval_count"]),
        count(["/usage/completion_tokens", "/usage/output_tokens", "/eval_count"]),
    )
}

/// Content is a string, or blocks of which some are the model's thinking.
fn text_of(content: &Value) -> String {
    match content {
        Value::String(text) => text.clone(),
        Value::Array(blocks) => blocks
            .iter()
            .filter(|block| block["type"] == "text")
            .filter_map(|block| block["text"].as_str())
            .collect(),
        _ => String::new(),
    }
}
