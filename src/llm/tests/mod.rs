mod contracts;
mod errors;
mod fuzz;
mod recovery;

use std::cell::RefCell;
use std::rc::Rc;

use futures::executor::block_on;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Llm, LlmSettings, Prompt, Provider};
use crate::host::fakes::{FakeServer, reply};
use crate::host::{Request, Response, Result, Secret};
use crate::privacy::Gate;

const KEY: &str = "sk-live-81Hq27ZtVb";
const ANSWER: &str = r#"{"verdict": "false", "quote": "It is 330 m tall."}"#;

#[derive(Debug, PartialEq, Deserialize)]
struct Answer {
    verdict: String,
    quote: String,
}

fn answer() -> Result<Answer> {
    Ok(Answer { verdict: "false".into(), quote: "It is 330 m tall.".into() })
}

fn schema() -> Value {
    json!({
        "type": "object",
        "properties": {
            "verdict": {"type": "string", "enum": ["true", "false"]},
            "quote": {"type": "string"},
        },
        "required": ["verdict", "quote"],
        "additionalProperties": false,
    })
}

fn settings(provider: Provider) -> LlmSettings {
    let url = (provider == Provider::OpenaiCompatible).then(|| "http://localhost:1234".into());
    LlmSettings {
        provider,
        url,
        model: "small".into(),
        key: Some(Secret::new(KEY)),
        workspace: None,
    }
}

fn llm(provider: Provider, server: &Rc<FakeServer>) -> Llm {
    Llm::new(settings(provider), server.network()).unwrap()
}

fn ask_about(llm: &Llm, text: &str) -> Result<Answer> {
    let user = block_on(Gate::default().outbound(text))?;
    block_on(llm.ask(&Prompt { system: "Judge.", user, schema: schema() }))
}

fn ask(llm: &Llm) -> Result<Answer> {
    ask_about(llm, "The tower is 500 m tall.")
}

/// Gives these replies in turn, and the last one for ever.
fn scripted(replies: impl IntoIterator<Item = Response>) -> Rc<FakeServer> {
    let replies = RefCell::new(Vec::from_iter(replies));
    FakeServer::new(move |_| {
        let mut left = replies.borrow_mut();
        Ok(if left.len() > 1 { left.remove(0) } else { left[0].clone() })
    })
}

fn body(request: &Request) -> Value {
    serde_json::from_str(request.body.as_deref().unwrap()).unwrap()
}

fn bodies(server: &FakeServer) -> Vec<Value> {
    server.requests.borrow().iter().map(body).collect()
}

fn completion(text: &str, stop: &str) -> Response {
    let message = json!({"role": "assistant", "content": text, "refusal": null});
    reply(200, json!({"choices": [{"message": message, "finish_reason": stop}]}))
}

/// A finished reply in the provider's own form.
fn says(provider: Provider, text: &str) -> Response {
    match provider {
        Provider::Anthropic => {
            let content =
                json!([{"type": "thinking", "thinking": "{"}, {"type": "text", "text": text}]);
            reply(200, json!({"content": content, "stop_reason": "end_turn", "stop_details": null}))
        }
        Provider::Ollama => {
            reply(200, json!({"message": {"content": text}, "done_reason": "stop"}))
        }
        _ => completion(text, "stop"),
    }
}

fn error(status: u16, code: &str, message: &str) -> Response {
    reply(status, json!({"error": {"message": message, "code": code, "param": null}}))
}
