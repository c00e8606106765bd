//! Troubles that end in an answer all the same.

use std::time::Duration;

use super::*;
use crate::host::FailureKind;

#[test]
fn refused_parameters_are_dropped_and_remembered() {
    let server = FakeServer::new(|request| {
        let has = |name| body(request).get(name).is_some();
        Ok(if has("max_tokens") {
            let message = "'max_tokens' is not supported. Use 'max_completion_tokens' instead.";
            reply(400, json!({"error": {"message": message, "param": "max_tokens"}}))
        } else if has("temperature") {
            error(400, "unsupported_value", "This model does not take a temperature of 0.")
        } else {
            completion(ANSWER, "stop")
        })
    });
    let llm = llm(Provider::OpenaiCompatible, &server);
    assert_eq!([ask(&llm), ask(&llm)], [answer(), answer()]);
    let sent = bodies(&server);
    assert_eq!(sent.len(), 4);
    assert!(sent[3]["max_completion_tokens"].is_u64());
}

#[test]
fn structured_output_falls_back_to_json_mode_and_then_to_words() {
    let refusal = error(400, "", "This model does not support response format `json_schema`.");
    let server = scripted([refusal.clone(), refusal, completion(ANSWER, "stop")]);
    let llm = llm(Provider::Openai, &server);
    assert_eq!([ask(&llm), ask(&llm)], [answer(), answer()]);
    let sent = bodies(&server);
    let formats: Vec<_> =
        sent.iter().map(|body| body["response_format"]["type"].as_str()).collect();
    assert_eq!(formats, [Some("json_schema"), Some("json_object"), None, None]);
    let system = sent[1]["messages"][0]["content"].as_str().unwrap();
    assert!(system.contains("JSON") && system.contains(&schema().to_string()));
}

#[test]
fn each_provider_has_its_own_way_to_refuse_a_schema() {
    for (provider, refusal, place) in [
        (
            Provider::Anthropic,
            error(400, "", "This model does not support output_config.format"),
            "/output_config",
        ),
        (
            Provider::Openrouter,
            error(404, "", "No endpoints found that can handle the requested parameters."),
            "/response_format/json_schema",
        ),
        (Provider::Ollama, reply(400, json!({"error": "invalid format"})), "/format/type"),
    ] {
        let server = scripted([refusal, says(provider, ANSWER)]);
        assert_eq!(ask(&llm(provider, &server)), answer());
        let sent: Vec<_> =
            bodies(&server).iter().map(|body| body.pointer(place).is_some()).collect();
        assert_eq!(sent, [true, false]);
    }
}

#[test]
fn the_answer_is_found_behind_thinking_fences_and_prose() {
    let draft = r#"{"verdict": "true", "quote": ""}"#;
    for text in [
        format!("<think>Perhaps {draft} or {{a, b}} or {{\"</think>{ANSWER}"),
        format!("Perhaps {{\"verdict\": \"\n</think>\n\n{ANSWER}"),
        format!("```json\n{ANSWER}\n```"),
        format!("The form:\n```\n{draft}\n```\nFor {{this}} claim: {ANSWER} Done {{}}."),
        ANSWER.replace("false", "FALSE"),
    ] {
        let server = scripted([completion(&text, "stop")]);
        assert_eq!(ask(&llm(Provider::LlamaCpp, &server)), answer(), "{text}");
        assert_eq!(bodies(&server).len(), 1);
    }
}

#[test]
fn a_think_tag_inside_a_quote_is_only_text() {
    let text = json!({"verdict": "true", "quote": "End with </think>\n{"}).to_string();
    let found = ask(&llm(Provider::LlamaCpp, &scripted([completion(&text, "stop")])));
    assert_eq!(found.unwrap().quote, "End with </think>\n{");
}

#[test]
fn output_that_is_cut_off_gets_one_retry_with_more_room() {
    let half = &ANSWER[..30];
    for (provider, cut_off, cap) in [
        (Provider::Openai, completion(half, "length"), "/max_completion_tokens"),
        (Provider::OpenaiCompatible, completion(half, "stop"), "/max_tokens"),
        (Provider::LlamaCpp, completion(&format!("<think>{ANSWER}"), "stop"), "/max_tokens"),
        (Provider::Groq, error(400, "json_validate_failed", ""), "/max_completion_tokens"),
        (
            Provider::Anthropic,
            reply(200, json!({"content": [], "stop_reason": "max_tokens"})),
            "/max_tokens",
        ),
        (
            Provider::Ollama,
            reply(200, json!({"message": {}, "done_reason": "length"})),
            "/options/num_predict",
        ),
    ] {
        let server = scripted([cut_off.clone(), says(provider, ANSWER)]);
        assert_eq!(ask(&llm(provider, &server)), answer());
        let [first, second] = &bodies(&server)[..] else { panic!("{provider:?}") };
        assert!(second.pointer(cap).unwrap().as_u64() > first.pointer(cap).unwrap().as_u64());
        assert!(second.to_string().contains("Be brief") && !first.to_string().contains("Be brief"));

        let server = scripted([cut_off]);
        assert!(ask(&llm(provider, &server)).unwrap_err().message.contains("cut off"));
        assert_eq!(bodies(&server).len(), 2);
    }
}

#[test]
fn an_answer_of_the_wrong_shape_gets_one_retry() {
    for text in ["", "It is false.", r#"{"verdict": "false"}"#] {
        let server = scripted([completion(text, "stop"), completion(ANSWER, "stop")]);
        assert_eq!(ask(&llm(Provider::Gemini, &server)), answer());
        let server = scripted([completion(text, "stop")]);
        assert_eq!(ask(&llm(Provider::Gemini, &server)).unwrap_err().kind, FailureKind::Service);
        assert_eq!(bodies(&server).len(), 2);
    }
}

#[test]
fn a_cap_over_the_allowance_is_lowered() {
    for status in [413, 429] {
        let too_large =
            error(status, "rate_limit_exceeded", "Request too large: reduce max_tokens");
        let server = scripted([too_large.clone(), completion(ANSWER, "stop")]);
        assert_eq!(ask(&llm(Provider::Groq, &server)), answer());
        let caps: Vec<_> =
            bodies(&server).iter().map(|b| b["max_completion_tokens"].as_u64()).collect();
        assert_eq!(caps, [Some(4096), Some(2048)]);

        let server = scripted([too_large]);
        assert!(ask(&llm(Provider::Groq, &server)).unwrap_err().message.contains("too long"));
        assert!(server.clock.sleeps.borrow().is_empty());
    }
}

#[test]
fn a_model_that_cannot_stop_thinking_is_asked_to_think_little_under_any_name() {
    for (model, requests) in [("gpt-oss:20b", 2), ("my-own-name", 3)] {
        let server = FakeServer::new(|request| {
            Ok(says(Provider::Ollama, if body(request)["think"] == false { "" } else { ANSWER }))
        });
        let settings = LlmSettings { model: model.into(), ..settings(Provider::Ollama) };
        let llm = Llm::new(settings, server.network()).unwrap();
        assert_eq!([ask(&llm), ask(&llm)], [answer(), answer()]);
        assert_eq!(bodies(&server).len(), requests);
    }
}

#[test]
fn rate_limits_are_waited_out_for_as_long_as_the_service_asks() {
    let limited = error(429, "rate_limit_exceeded", "Limit reached on tokens per minute (TPM)");
    let with_header =
        Response { headers: vec![("Retry-After".into(), "7".into())], ..limited.clone() };
    let details =
        json!([{"violations": [{"quotaId": "RequestsPerMinute"}]}, {"retryDelay": "34s"}]);
    let message = "You exceeded your current quota, please check your plan and billing details.";
    let in_body =
        reply(429, json!([{"error": {"code": 429, "message": message, "details": details}}]));
    let loading = error(503, "", "Loading model");
    let server = scripted([limited, loading, with_header, in_body, completion(ANSWER, "stop")]);
    assert_eq!(ask(&llm(Provider::Gemini, &server)), answer());
    assert_eq!(*server.clock.sleeps.borrow(), [2, 4, 7, 34].map(Duration::from_secs));
}
