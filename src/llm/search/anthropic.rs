//! Anthropic's search gives no text but short citations, so its fetch tool is asked for the pages.

use serde_json::{Value, json};

use super::{Dialect, Findings, OUTPUT_CAP, TASK, Turn, items};

pub const DIALECT: Dialect = Dialect { route: "messages", optional: &[FETCH], body, read };

const FETCH: &str = "web_fetch";
/// A PDF ignores the limit on a page's tokens, and the user pays for them all.
const THEN_FETCH: &str = "Then fetch the three most telling results, but no PDF.";
const THEN_CITE: &str = "End with a few short sentences that cite the results.";

fn body(turn: &Turn) -> Value {
    let mut tools =
        vec![json!({"type": "web_search_20250305", "name": "web_search", "max_uses": 1})];
    let mut system = vec![TASK];
    if !turn.refused.contains(&FETCH) {
        tools.push(json!({
            "type": "web_fetch_20250910",
            "name": FETCH,
            "max_uses": 3,
            "max_content_tokens": 6000,
        }));
        system.push(THEN_FETCH);
    }
    system.push(THEN_CITE);
    let mut messages = vec![json!({"role": "user", "content": turn.query})];
    if !turn.earlier.is_empty() {
        messages.push(json!({"role": "assistant", "content": turn.earlier}));
    }
    json!({
        "model": turn.model,
        "max_tokens": OUTPUT_CAP,
        "system": system.join(" "),
        "messages": messages,
        "tools": tools,
    })
}

/// `page_age` is a page's last change, which does not date its facts, so it is not read.
fn read(body: &Value, findings: &mut Findings) -> Option<()> {
    for block in body["content"].as_array()? {
        let content = &block["content"];
        match block["type"].as_str().unwrap_or_default() {
            "web_search_tool_result" if content.is_array() => {
                findings.has_searched = true;
                items(content).for_each(|result| findings.add(result, &Value::Null));
            }
            "web_search_tool_result" => {
                findings.error = content["error_code"].as_str().map(str::to_owned);
            }
            "web_fetch_tool_result" => {
                let document = &content["content"];
                let source = &document["source"];
                let text = source["data"].as_str().filter(|_| source["type"] == "text");
                let result = json!({"url": content["url"], "title": document["title"]});
                if let Some(hit) = findings.hit(&result) {
                    hit.page = text.filter(|text| !text.trim().is_empty()).map(str::to_owned);
                }
            }
            "text" => items(&block["citations"])
                .filter(|citation| citation["type"] == "web_search_result_location")
                .for_each(|citation| findings.add(citation, &citation["cited_text"])),
            _ => {}
        }
    }
    Some(())
}
