//! OpenRouter's search, by Exa, which gives extracts of the pages whatever the model.

use serde_json::{Value, json};

use super::{Dialect, Findings, OUTPUT_CAP, TASK, Turn, items};

pub const DIALECT: Dialect = Dialect { route: "chat/completions", optional: &[PLUGIN], body, read };

/// It always searches once, but is called deprecated. The tool leaves the choice to the model.
const PLUGIN: &str = "plugin";
const BE_BRIEF: &str = "Answer in one sentence that cites the results.";

fn body(turn: &Turn) -> Value {
    let mut body = json!({
        "model": turn.model,
        "max_tokens": OUTPUT_CAP,
        "messages": [
            {"role": "system", "content": format!("{TASK} {BE_BRIEF}")},
            {"role": "user", "content": turn.query},
        ],
    });
    if turn.refused.contains(&PLUGIN) {
        let parameters = json!({"engine": "exa", "max_results": 5, "max_uses": 1});
        body["tools"] = json!([{"type": "openrouter:web_search", "parameters": parameters}]);
    } else {
        body["plugins"] = json!([{"id": "web", "engine": "exa", "max_results": 5}]);
    }
    body
}

/// Its results are the only sign that a search ran.
fn read(body: &Value, findings: &mut Findings) -> Option<()> {
    let annotations = items(&body.get("choices")?[0]["message"]["annotations"]);
    for citation in annotations.filter_map(|annotation| annotation.get("url_citation")) {
        findings.has_searched = true;
        findings.add(citation, &citation["content"]);
    }
    Some(())
}
