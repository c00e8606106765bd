//! Troubles that end in a failure, which names its cause and never the key.

use super::*;
use crate::host::{FailureKind, NetworkError};

#[test]
fn a_spent_quota_stops_this_call_and_all_later_ones() {
    let monthly = json!({"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}});
    let daily = json!({"code": 429, "details": [{"violations": [{"quotaId": "RequestsPerDay"}]}]});
    for (provider, spent) in [
        (Provider::Openai, error(429, "insufficient_quota", "")),
        (Provider::Openai, error(429, "project_spend_limit_exceeded", "")),
        (Provider::Anthropic, error(400, "", "Your credit balance is too low.")),
        (Provider::Anthropic, reply(429, json!({"error": monthly}))),
        (
            Provider::Groq,
            error(429, "rate_limit_exceeded", "Limit reached on tokens per day (TPD)"),
        ),
        (Provider::Gemini, reply(429, json!([{"error": daily}]))),
        (Provider::Openrouter, reply(200, json!({"error": {"code": 402, "message": "No credit"}}))),
    ] {
        let server = scripted([spent, says(provider, ANSWER)]);
        let llm = llm(provider, &server);
        assert_eq!(
            [ask(&llm), ask(&llm)].map(|result| result.unwrap_err().kind),
            [FailureKind::Quota; 2]
        );
        assert_eq!(bodies(&server).len(), 1);
    }
}

#[test]
fn final_errors_are_named_and_not_retried() {
    use FailureKind::{Key, Service, Settings};
    let declined = json!({"choices": [{"message": {"refusal": "No."}, "finish_reason": "stop"}]});
    let blocked = json!({"choices": [{"finish_reason": "content_filter: RECITATION"}]});
    let long_wait =
        Response { headers: vec![("retry-after".into(), "900".into())], ..reply(429, "") };
    for (provider, response, kind, words) in [
        (Provider::Ollama, reply(403, ""), Settings, "OLLAMA_ORIGINS"),
        (Provider::OpenaiCompatible, reply(403, ""), Settings, "OLLAMA_ORIGINS"),
        (Provider::LlamaCpp, reply(403, ""), Settings, "--cors-origins"),
        (Provider::Openai, error(401, "", &format!("Wrong key:\n{KEY}.")), Key, "refused the key"),
        (
            Provider::Gemini,
            reply(400, json!([{"error": {"message": "API key not valid."}}])),
            Key,
            "refused the key",
        ),
        (
            Provider::Anthropic,
            error(401, "", "CORS requests are not allowed for this Organization"),
            Settings,
            "from a browser",
        ),
        (Provider::Groq, error(400, "model_decommissioned", ""), Settings, "this model"),
        (
            Provider::Ollama,
            reply(404, json!({"error": "model 'small' not found"})),
            Settings,
            "this model",
        ),
        (
            Provider::LlamaCpp,
            reply(400, json!({"error": {"type": "exceed_context_size_error"}})),
            Settings,
            "too long",
        ),
        (Provider::Openai, reply(400, format!("Cannot read {KEY}")), Service, "Cannot read [key]"),
        (Provider::Openai, reply(200, "<html>Sign in</html>"), Service, "address"),
        (Provider::Openai, reply(200, declined), Service, "declined"),
        (Provider::Gemini, reply(200, blocked), Service, "RECITATION"),
        (
            Provider::Anthropic,
            reply(200, json!({"content": [], "stop_reason": "refusal"})),
            Service,
            "declined",
        ),
        (
            Provider::Openai,
            error(
                404,
                "",
                "This model is only supported in v1/responses and not in v1/chat/completions.",
            ),
            Settings,
            "does not offer this model for chat",
        ),
        (Provider::Groq, long_wait, Service, "rate"),
    ] {
        let server = scripted([response]);
        let failure = ask(&llm(provider, &server)).unwrap_err();
        let text = failure.to_string();
        assert!(failure.kind == kind && text.contains(words) && !text.contains(KEY), "{failure:?}");
        assert_eq!(bodies(&server).len(), 1, "{text}");
    }
}

#[test]
fn retries_come_to_an_end_and_leave_later_calls_free() {
    for (response, requests) in [(reply(429, ""), 6), (reply(502, "<h1>Bad gateway</h1>"), 3)] {
        let server = scripted([response]);
        let llm = llm(Provider::Openai, &server);
        for calls in [1, 2] {
            let failure = ask(&llm).unwrap_err();
            assert!(failure.kind == FailureKind::Service && !failure.message.contains('<'));
            assert_eq!(bodies(&server).len(), requests * calls);
        }
    }
}

#[test]
fn a_server_that_refuses_everything_is_given_up() {
    let server =
        scripted([error(400, "", "Bad max_tokens, max_completion_tokens, temperature, format")]);
    assert_eq!(
        ask(&llm(Provider::OpenaiCompatible, &server)).unwrap_err().kind,
        FailureKind::Service
    );
    assert!(bodies(&server).len() < 12);
}

#[test]
fn an_unreachable_server_is_named_by_its_origin_alone() {
    let server = FakeServer::new(|_| Err(NetworkError::Unreachable));
    let url = Some(format!("http://localhost:8/v1?key={KEY}"));
    let llm = Llm::new(LlmSettings { url, ..settings(Provider::LlamaCpp) }, server.network());
    let failure = ask(&llm.unwrap()).unwrap_err();
    assert_eq!(failure.kind, FailureKind::Network);
    assert_eq!(failure.message, "llama.cpp at http://localhost:8 could not be reached.");
}

#[test]
fn a_plug_in_is_known_by_its_name_and_not_by_its_address() {
    let fails = |server: Rc<FakeServer>| {
        let url = Some("https://plug-in.invalid/0".to_owned());
        let settings = LlmSettings { url, ..settings(Provider::OpenaiCompatible) };
        ask(&Llm::new(settings, server.network()).unwrap()).unwrap_err().message
    };
    let thrown = scripted([reply(500, json!({"error": "no GPU"}))]);
    assert_eq!(fails(thrown), "small answered with an error (“no GPU”).");
    let silent = FakeServer::new(|_| Err(NetworkError::TimedOut(290)));
    assert_eq!(fails(silent), "small did not answer within 290 seconds.");
}
