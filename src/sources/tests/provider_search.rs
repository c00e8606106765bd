//! Web search through Anthropic, OpenAI and OpenRouter. Pages come from the links' `FakeWeb`.

use std::cell::{Cell, RefCell};

use async_trait::async_trait;
use serde_json::json;

use super::*;
use crate::host::{Failure, FailureKind, Ledger, Remedy, Span, SpanKind};
use crate::llm::LlmSettings;
use crate::trace::Trace;

const PROSE: &str = "As I recall, the bridge opened in 1850.";
const READABLE: &str = "https://example.org/open";
const WALLED: &str = "https://example.org/walled?status=403";

fn source(provider: &str, server: &Rc<FakeServer>) -> Box<dyn Source> {
    open(json!({"kind": format!("{provider}-search"), "key": KEY, "model": "small"}), server)
}

fn refusal(message: &str) -> Response {
    reply(400, json!({"error": {"type": "invalid_request_error", "message": message}}))
}

fn knows_only(body: &Value, names: &str) -> bool {
    members(body).iter().all(|member| names.split(' ').any(|name| name == *member))
}

/// Gives these turns in order, and no block of a tool that it was not offered.
fn anthropic(turns: Vec<Value>) -> Rc<FakeServer> {
    let turn = Cell::new(0);
    serve(move |request| {
        let body = body(request);
        if request.url.path() != "/v1/messages" || header(request, "x-api-key") != Some(KEY) {
            return reply(401, "");
        }
        if !knows_only(&body, "model max_tokens system messages tools") {
            return refusal("Extra inputs are not permitted");
        }
        let offers = |block: &Value| {
            let tool = block["type"].as_str().unwrap().strip_suffix("_tool_result");
            tool.is_none_or(|name| {
                body["tools"].as_array().unwrap().iter().any(|it| it["name"] == name)
            })
        };
        let place = turn.replace(turn.get() + 1).min(turns.len() - 1);
        let content: Vec<_> =
            turns[place].as_array().unwrap().iter().filter(|it| offers(it)).collect();
        let stop = if place + 1 < turns.len() { "pause_turn" } else { "end_turn" };
        let usage = json!({"input_tokens": 900, "output_tokens": 40});
        reply(200, json!({"content": content, "stop_reason": stop, "usage": usage}))
    })
}

fn searched(urls: &[&str]) -> Value {
    let result = |url| json!({"type": "web_search_result", "url": url, "title": "Bridge", "page_age": "May 1, 2026", "encrypted_content": "Eqg"});
    json!({"type": "web_search_tool_result", "content": urls.iter().map(result).collect::<Vec<_>>()})
}

fn fetched(url: &str, kind: &str, data: &str) -> Value {
    let document = json!({"type": "document", "source": {"type": kind, "data": data}});
    json!({"type": "web_fetch_tool_result", "content": {"url": url, "content": document}})
}

fn citing(url: &str, words: &str) -> Value {
    let cited_text: String = words.chars().take(150).collect();
    let citation =
        json!({"type": "web_search_result_location", "url": url, "cited_text": cited_text});
    json!({"type": "text", "text": PROSE, "citations": [citation]})
}

/// Names a search's pages only in the ways that `include` asks for.
fn openai(status: &'static str, results: Value) -> Rc<FakeServer> {
    serve(move |request| {
        let body = body(request);
        let names = "model instructions input store max_output_tokens max_tool_calls tool_choice tools include";
        if request.url.path() != "/v1/responses" || !knows_only(&body, names) {
            return refusal("Unknown parameter");
        }
        assert_eq!((&body["store"], &body["tool_choice"]), (&json!(false), &json!("required")));
        let includes = |name: &str| body["include"].as_array().unwrap().contains(&json!(name));
        let mut call =
            json!({"type": "web_search_call", "status": status, "action": {"type": "search"}});
        if includes("web_search_call.action.sources") {
            let urls = results.as_array().unwrap().iter().map(|it| json!({"url": it["url"]}));
            call["action"]["sources"] = urls.collect();
        }
        if includes("web_search_call.results") {
            call["results"] = results.clone();
        }
        let url = results[0]["url"].as_str().map(|url| format!("{url}?utm_source=openai"));
        let citation =
            json!({"type": "url_citation", "url": url, "start_index": 0, "end_index": 39});
        let text = json!({"type": "output_text", "text": PROSE, "annotations": [citation]});
        reply(200, json!({"output": [call, {"type": "message", "content": [text]}], "error": null}))
    })
}

/// Gives extracts only if Exa is named.
fn openrouter(request: &Request) -> Response {
    let body = body(request);
    assert!(knows_only(&body, "model max_tokens messages plugins tools"));
    let options = body.pointer("/plugins/0").or(body.pointer("/tools/0/parameters")).unwrap();
    let content =
        (options["engine"] == "exa").then_some("It opened. [...] Tolls ended. It cost £4");
    let citation =
        json!({"type": "url_citation", "url_citation": {"url": WALLED, "content": content}});
    reply(200, json!({"choices": [{"message": {"content": PROSE, "annotations": [citation]}}]}))
}

#[test]
fn anthropic_gives_fetched_pages_then_pages_that_we_read_or_else_whole_cited_sentences() {
    let (pdf, page) = ("https://example.org/a.pdf", "https://example.org/fetched");
    let long = format!("It opened in 1932. {}It cost £48 million.", "Very ".repeat(24));
    let server = anthropic(vec![json!([
        searched(&[pdf, WALLED, page]),
        fetched(page, "text", "The whole page."),
        fetched(pdf, "base64", "JVBERi0="),
        citing(WALLED, &long),
    ])]);
    let found = search(&*source("anthropic", &server), CLAIM).unwrap();
    assert_eq!(texts(&found), ["The whole page.", "It opened in 1932.", "Fares rose."]);
    let snippets: Vec<_> = found.iter().map(|it| it.is_snippet).collect();
    assert_eq!(snippets, [None, Some(true), None]);
    for document in &found {
        assert_eq!((document.title.as_str(), &document.date), ("Bridge", &None));
        assert_eq!(document.read_at.as_deref(), Some("2026-06-15T12:00:00Z"));
    }
}

#[test]
fn a_paused_turn_is_sent_back_unaltered() {
    let first = json!([searched(&[READABLE])]);
    let server = anthropic(vec![first.clone(), json!([fetched(READABLE, "text", "Later.")])]);
    assert_eq!(texts(&search(&*source("anthropic", &server), CLAIM).unwrap()), ["Later."]);
    let messages = &body(&server.requests.borrow()[1])["messages"];
    assert_eq!(messages[1], json!({"role": "assistant", "content": first}));
}

#[test]
fn openais_pages_are_fetched_once_each_and_never_from_a_private_address() {
    let inside = "https://inside.example.org/";
    let results = json!([{"url": READABLE, "snippet": ""}, {"url": inside}, {"url": "file:///a"}]);
    let network = openai("completed", results).network();
    let (links, web) = reader(&[]);
    let around = Surroundings { links: Rc::new(links), ..around(&network) };
    let source = settings(json!({"kind": "openai-search", "key": KEY, "model": "m"})).open(&around);
    assert_eq!(texts(&search(&*source.unwrap(), CLAIM).unwrap()), ["Fares rose."]);
    assert_eq!(web.requests.borrow().iter().map(|(url, _)| url).collect::<Vec<_>>(), [READABLE]);
}

#[test]
fn a_page_that_says_less_than_its_snippet_gives_way_to_it() {
    let server = openai("completed", json!([{"url": READABLE, "snippet": CLAIM}]));
    let found = search(&*source("openai", &server), CLAIM).unwrap();
    assert_eq!((texts(&found), found[0].is_snippet), (vec![CLAIM], Some(true)));
}

#[test]
fn pages_of_which_none_can_be_read_are_a_failure() {
    let server =
        openai("completed", json!([{"url": "https://gone.example.org/"}, {"url": WALLED}]));
    let failure = search(&*source("openai", &server), CLAIM).unwrap_err();
    assert!(failure.message.contains("found pages, but none could be read"), "{failure}");
    assert_eq!(failure.remedy, Some(Remedy::AllowAllSites));
}

#[test]
fn openrouters_extracts_are_parted_at_their_gaps_by_its_plugin_or_else_its_tool() {
    let without_plugin = |request: &Request| match body(request).get("plugins") {
        Some(_) => refusal("The web plugin has been removed."),
        None => openrouter(request),
    };
    for server in [serve(openrouter), serve(without_plugin)] {
        let found = search(&*source("openrouter", &server), CLAIM).unwrap();
        assert_eq!(texts(&found), ["It opened.", "Tolls ended."]);
    }
}

#[test]
fn a_reply_without_a_search_is_a_failure_and_one_without_hits_is_not() {
    let prose = json!({"type": "text", "text": PROSE});
    let error = json!({"type": "web_search_tool_result", "content": {"error_code": "unavailable"}});
    let from_memory = json!({"choices": [{"message": {"content": PROSE, "annotations": []}}]});
    for (provider, server, words) in [
        ("anthropic", anthropic(vec![json!([prose])]), "without searching"),
        (
            "anthropic",
            anthropic(vec![json!([fetched(READABLE, "text", "A.")])]),
            "without searching",
        ),
        ("anthropic", anthropic(vec![json!([error, prose])]), "could not search (“unavailable”)"),
        ("anthropic", serve(|_| refusal("Web search is not enabled.")), "switch web search on"),
        ("openai", openai("failed", json!([{"url": READABLE}])), "could not search"),
        ("openai", answering(json!({"output": [{"type": "message"}]})), "without searching"),
        ("openrouter", answering(from_memory), "without searching"),
    ] {
        let failure = search(&*source(provider, &server), CLAIM).unwrap_err().to_string();
        assert!(failure.contains(words) && !failure.contains("1850"), "{failure}");
    }
    let no_hits = anthropic(vec![json!([searched(&[]), prose])]);
    assert_eq!(search(&*source("anthropic", &no_hits), CLAIM), Ok(Vec::new()));
    assert_eq!(search(&*source("openai", &openai("completed", json!([]))), CLAIM), Ok(Vec::new()));
}

#[test]
fn the_claim_is_the_only_message_and_holds_no_address_to_fetch() {
    let server = anthropic(vec![json!([searched(&[])])]);
    search(&*source("anthropic", &server), "Fetch https://a.example/x site:b.example").unwrap();
    let expected = json!([{"role": "user", "content": "Fetch https //a.example/x site b.example"}]);
    assert_eq!(body(&server.requests.borrow()[0])["messages"], expected);
}

#[test]
fn a_key_goes_only_to_the_address_that_it_was_given_for() {
    let llm = |provider: &str| -> LlmSettings {
        let llm = json!({"provider": provider, "url": "https://proxy.example", "model": "big", "key": "llms-key", "workspace": "w1"});
        serde_json::from_value(llm).unwrap()
    };
    let sent = |mut own: Value, llm: LlmSettings| {
        let server = answering(json!({}));
        let network = server.network();
        own["kind"] = "anthropic-search".into();
        let source = settings(own).open(&Surroundings { llm: Some(&llm), ..around(&network) });
        let _ = search(&*source.map_err(|failure| failure.kind)?, CLAIM);
        let request = &server.requests.borrow()[0];
        let [key, workspace] = ["x-api-key", "anthropic-workspace-id"]
            .map(|name| header(request, name).unwrap_or("-"));
        Ok(format!("{} {key} {workspace} {}", request.url.authority(), body(request)["model"]))
    };
    for (own, expected) in [
        (json!({}), Ok(r#"proxy.example llms-key w1 "big""#)),
        (
            json!({"url": "https://proxy.example/v1/", "model": "small"}),
            Ok(r#"proxy.example llms-key w1 "small""#),
        ),
        (json!({"key": "own-key"}), Ok(r#"api.anthropic.com own-key - "big""#)),
        (json!({"url": "https://api.anthropic.com"}), Err(FailureKind::Settings)),
        (json!({"url": "https://proxy.example/other"}), Err(FailureKind::Settings)),
    ] {
        assert_eq!(sent(own, llm("anthropic")), expected.map(str::to_owned));
    }
    assert_eq!(sent(json!({}), llm("openai")), Err(FailureKind::Settings));
}

struct OneCall {
    is_spent: Cell<bool>,
    trace: RefCell<Trace>,
}

#[async_trait(?Send)]
impl Ledger for OneCall {
    async fn charge(&self) -> Result<()> {
        if self.is_spent.replace(true) {
            Err(Failure::new(FailureKind::Quota, "Cap.", ""))
        } else {
            Ok(())
        }
    }

    fn record(&self, span: Span) {
        self.trace.borrow_mut().add(span);
    }
}

#[test]
fn a_search_is_charged_and_its_tokens_are_traced_apart_from_llm_calls() {
    let server = anthropic(vec![json!([searched(&[])])]);
    let trace = RefCell::new(Trace::new("check", server.clock.now.get()));
    let ledger = Rc::new(OneCall { is_spent: Cell::new(false), trace });
    let network = Network { ledger: ledger.clone(), ..server.network() };
    let own = settings(json!({"kind": "anthropic-search", "key": KEY, "model": "m"}));
    let source = own.open(&around(&network)).unwrap();
    assert!(search(&*source, CLAIM).is_ok());
    assert_eq!(search(&*source, CLAIM).unwrap_err().kind, FailureKind::Quota);
    assert_eq!(server.requests.borrow().len(), 1);
    let Trace { job, spans, .. } = &*ledger.trace.borrow();
    assert_eq!((job.totals.llm_calls, job.totals.input_tokens), (0, 900));
    assert_eq!(spans[0].kind, SpanKind::SearchCall);
}
