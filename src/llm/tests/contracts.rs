//! Each provider gets a request that its documentation allows.

use super::*;
use crate::host::{FailureKind, Redirects};
use crate::llm::{prompt_size, providers};

/// A provider's chat address, and the fields beside `model` and `messages` that it accepts.
fn contract(provider: Provider) -> (&'static str, &'static str) {
    match provider {
        Provider::Anthropic => {
            ("https://api.anthropic.com/v1/messages", "max_tokens system output_config")
        }
        Provider::Openai => {
            ("https://api.openai.com/v1/chat/completions", "max_completion_tokens response_format")
        }
        Provider::Groq => (
            "https://api.groq.com/openai/v1/chat/completions",
            "max_completion_tokens response_format",
        ),
        Provider::Gemini => (
            "https://generativelanguage.googleapis.com/v1beta/openai/chat/completions",
            "max_tokens response_format",
        ),
        Provider::Openrouter => {
            ("https://openrouter.ai/api/v1/chat/completions", "max_tokens response_format provider")
        }
        Provider::Ollama => {
            ("http://localhost:11434/api/chat", "stream format options think truncate shift")
        }
        Provider::LlamaCpp => (
            "http://127.0.0.1:9931/v1/chat/completions",
            "max_tokens response_format temperature chat_template_kwargs",
        ),
        Provider::OpenaiCompatible => {
            ("http://localhost:1234/v1/chat/completions", "max_tokens response_format temperature")
        }
    }
}

fn strict_server(provider: Provider) -> Rc<FakeServer> {
    FakeServer::new(move |request| {
        let (url, fields) = contract(provider);
        let body = body(request);
        let has = |name: &str, value: &str| request.headers.contains(&(name.into(), value.into()));
        let is_known = |name: &String| {
            fields.split(' ').chain(["model", "messages"]).any(|field| field == name)
        };
        let (is_signed, given_schema) = match provider {
            Provider::Anthropic => (
                has("x-api-key", KEY)
                    && has("anthropic-version", "2026-10-21")
                    && has("anthropic-dangerous-direct-browser-access", "true"),
                &body["output_config"]["format"]["schema"],
            ),
            Provider::Ollama => (true, &body["format"]),
            _ => (
                has("authorization", &format!("Bearer {KEY}")),
                &body["response_format"]["json_schema"]["schema"],
            ),
        };
        Ok(if request.url.as_str() != url {
            reply(404, "")
        } else if !is_signed {
            reply(401, "")
        } else if !body.as_object().unwrap().keys().all(is_known) || *given_schema != schema() {
            reply(400, "")
        } else {
            says(provider, ANSWER)
        })
    })
}

#[test]
fn every_provider_accepts_the_first_request_and_the_key_is_in_one_header() {
    for info in providers() {
        let server = strict_server(info.provider);
        assert_eq!(ask(&llm(info.provider, &server)), answer(), "{}", info.name);
        let [request] = &server.requests.borrow()[..] else { panic!("{}", info.name) };
        assert_eq!(request.headers.iter().filter(|(_, value)| value.contains(KEY)).count(), 1);
        assert!(!body(request).to_string().contains(KEY));
        assert_eq!(request.redirects, Redirects::Refuse);
        assert!(request.timeout.as_secs() > 120);
    }
}

#[test]
fn a_key_that_spans_workspaces_needs_one_and_is_told_so() {
    let server = FakeServer::new(|request| {
        let workspace = ("anthropic-workspace-id".to_owned(), "wrkspc_01".to_owned());
        Ok(if request.headers.contains(&workspace) {
            says(Provider::Anthropic, ANSWER)
        } else {
            error(400, "", "anthropic-workspace-id is required for this API key.")
        })
    });
    let ask_in = |id: &str| {
        let settings = LlmSettings { workspace: Some(id.into()), ..settings(Provider::Anthropic) };
        ask(&Llm::new(settings, server.network())?)
    };
    assert_eq!(ask_in(" wrkspc_01 "), answer());
    assert!(ask_in("").unwrap_err().next_step.contains("--llm-workspace"));
    assert_eq!(ask_in("a\r\nb: c").unwrap_err().kind, FailureKind::Settings);
    assert_eq!(server.requests.borrow().len(), 2);
}

#[test]
fn ollama_is_told_its_window_and_not_to_cut() {
    let server = strict_server(Provider::Ollama);
    ask(&llm(Provider::Ollama, &server)).unwrap();
    let sent = &bodies(&server)[0];
    assert_eq!([&sent["stream"], &sent["truncate"], &sent["shift"]], [false; 3]);
    assert_eq!(sent["options"]["num_ctx"], 8192);
    assert!(sent["messages"][0]["content"].as_str().unwrap().contains(&schema().to_string()));
}

#[test]
fn a_full_prompt_and_its_longest_answer_fit_in_four_thousand_tokens() {
    // Each text, and a harsh count of the tokens that it takes.
    for (piece, tokens) in [("Tolls rose a lot. ", 6), ("1990", 4), ("橋梁", 2)] {
        let server = scripted([completion("{", "length"), completion(ANSWER, "stop")]);
        let llm = llm(Provider::OpenaiCompatible, &server);
        let count = (llm.prompt_room() - "Judge.".len()) / prompt_size(piece);
        assert_eq!(ask_about(&llm, &piece.repeat(count)), answer());
        for sent in bodies(&server) {
            let system = sent["messages"][0]["content"].as_str().unwrap().len() / 3;
            let cap = sent["max_tokens"].as_u64().unwrap() as usize;
            assert!(system + count * tokens + cap <= 4000, "{piece}");
        }
    }
}

#[test]
fn a_prompt_that_may_not_fit_is_not_sent() {
    let server = scripted([completion(ANSWER, "stop")]);
    let llm = llm(Provider::OpenaiCompatible, &server);
    for text in ["a".repeat(llm.prompt_room()), "橋".repeat(4000)] {
        assert_eq!(ask_about(&llm, &text).unwrap_err().kind, FailureKind::Input);
    }
    assert!(server.requests.borrow().is_empty());
}

#[test]
fn pasted_addresses_lead_to_the_chat_route() {
    for (provider, given, expected) in [
        (Provider::OpenaiCompatible, " http://box:8/v1/ ", "http://box:8/v1/chat/completions"),
        (
            Provider::OpenaiCompatible,
            "http://box/a/chat/completions?v=2",
            "http://box/a/chat/completions?v=2",
        ),
        (Provider::Groq, "https://api.groq.com", contract(Provider::Groq).0),
        (Provider::Ollama, "http://box:11434/v1", "http://box:11434/api/chat"),
        (Provider::Anthropic, "http://box/claude", "http://box/claude/v1/messages"),
    ] {
        let server = scripted([says(provider, ANSWER)]);
        let settings = LlmSettings { url: Some(given.into()), ..settings(provider) };
        ask(&Llm::new(settings, server.network()).unwrap()).unwrap();
        assert_eq!(server.requests.borrow()[0].url.as_str(), expected);
    }
}

#[test]
fn unusable_settings_are_named_before_anything_is_sent() {
    let server = scripted([completion(ANSWER, "stop")]);
    let at =
        |url: &str| LlmSettings { url: Some(url.into()), ..settings(Provider::OpenaiCompatible) };
    let with = |key: &str| LlmSettings { key: Some(Secret::new(key)), ..settings(Provider::Groq) };
    for (settings, words) in [
        (at(""), "no address"),
        (at("localhost:1234"), "http://"),
        (at(KEY), "http://"),
        (at(&format!("https://me:{KEY}@box")), "password"),
        (with(" "), "needs a key"),
        (with(&format!("“{KEY}”")), "character"),
        (with(&format!("{KEY}\nmore")), "line break"),
        (LlmSettings { model: " ".into(), ..settings(Provider::Groq) }, "No LLM model"),
    ] {
        let failure = Llm::new(settings, server.network()).and_then(|llm| ask(&llm)).unwrap_err();
        assert!(failure.message.contains(words) && !failure.to_string().contains(KEY), "{failure}");
    }
    assert!(server.requests.borrow().is_empty());
}

#[test]
fn model_lists_are_paged_and_hold_only_chat_models() {
    let paged = FakeServer::new(|request| {
        Ok(reply(
            200,
            match request.url.query() {
                Some("limit=1000") => {
                    json!({"data": [{"id": "b"}], "has_more": true, "last_id": "b"})
                }
                Some("limit=1000&after_id=b") => json!({"data": [{"id": "a"}], "last_id": "a"}),
                _ => Value::Null,
            },
        ))
    });
    assert_eq!(block_on(llm(Provider::Anthropic, &paged).models()).unwrap(), ["a", "b"]);

    for (provider, list) in [
        (Provider::Openai, json!({"data": [{"id": "tts-1"}, {"id": "chat"}, {"id": "dall-e-3"}]})),
        (
            Provider::Openai,
            json!(
                ["gpt-5-pro", "o3-deep-research", "computer-use-preview", "gpt-5.1-codex", "chat"]
                    .map(|id| json!({ "id": id }))
            ),
        ),
        (
            Provider::Gemini,
            json!({"data": [{"id": "models/chat"}, {"id": "models/embedding-001"}]}),
        ),
        (Provider::Ollama, json!({"models": [{"name": "chat"}, {"name": "nomic-embed-text"}]})),
    ] {
        let server = scripted([reply(200, list)]);
        assert_eq!(block_on(llm(provider, &server).models()).unwrap(), ["chat"]);
    }
}

#[test]
fn the_connection_test_needs_a_structured_answer() {
    let test = |text| block_on(llm(Provider::Groq, &scripted([completion(text, "stop")])).test());
    assert_eq!(test(r#"{"ok": true}"#), Ok(()));
    assert_eq!(test("Hello!").unwrap_err().kind, FailureKind::Service);
}
