//! OpenAI searches only in its Responses API, and promises no more of a page than its address.

use serde_json::{Value, json};

use super::{Dialect, Findings, OUTPUT_CAP, TASK, Turn, items};

pub const DIALECT: Dialect =
    Dialect { route: "responses", optional: &[ONE_CALL, RESULTS], body, read };

/// Each search is billed, and a model that reasons would make many.
const ONE_CALL: &str = "max_tool_calls";
const RESULTS: &str = "web_search_call.results";

fn body(turn: &Turn) -> Value {
    let mut include = vec!["web_search_call.action.sources", RESULTS];
    include.retain(|name| !turn.refused.contains(name));
    let mut body = json!({
        "model": turn.model,
        "instructions": TASK,
        "input": turn.query,
        "store": false,
        "max_output_tokens": OUTPUT_CAP,
        "tool_choice": "required",
        "tools": [{"type": "web_search", "search_context_size": "low"}],
        "include": include,
    });
    if !turn.refused.contains(&ONE_CALL) {
        body[ONE_CALL] = json!(1);
    }
    body
}

fn read(body: &Value, findings: &mut Findings) -> Option<()> {
    let output = body["output"].as_array()?;
    // The cited pages come first. A citation's offsets are into the model's answer, not the page.
    let parts = output.iter().flat_map(|item| items(&item["content"]));
    for citation in parts.flat_map(|part| items(&part["annotations"])) {
        findings.add(citation, &Value::Null);
    }
    for call in output.iter().filter(|item| item["type"] == "web_search_call") {
        if call["status"] != "completed" {
            findings.error = call["status"].as_str().map(str::to_owned);
            continue;
        }
        let action = &call["action"];
        findings.has_searched |= action["type"].as_str().is_none_or(|kind| kind == "search");
        for result in items(&call["results"]).chain(items(&action["sources"])) {
            findings.add(result, &result["snippet"]);
        }
    }
    Some(())
}
