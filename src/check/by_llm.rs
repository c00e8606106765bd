//! What the user's LLM makes of the evidence.

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::json;

use crate::audit::{Proposal, Stance};
use crate::host::Result;
use crate::llm::{Llm, Prompt, prompt_size};
use crate::privacy::Gate;
use crate::retrieve::Found;

const SYSTEM: &str = include_str!("../llm/prompts/synthesise.txt");
const MOST_PASSAGES: usize = 6;

pub struct Synthesis<'a> {
    pub stance: Option<Stance>,
    pub confidence: f32,
    pub explanation: String,
    pub proposals: Vec<Proposal<'a>>,
}

#[derive(Deserialize)]
struct Reply {
    verdict: String,
    confidence: f32,
    explanation: String,
    citations: Vec<Cited>,
}

#[derive(Deserialize)]
struct Cited {
    passage: String,
    quote: String,
}

pub async fn synthesise<'a>(
    llm: &Llm,
    gate: &Gate,
    claim: &str,
    as_of: Date,
    evidence: &'a [Found],
) -> Result<Synthesis<'a>> {
    let mut shown = &evidence[..evidence.len().min(MOST_PASSAGES)];
    while shown.len() > 1
        && prompt_size(SYSTEM) + prompt_size(&question(claim, as_of, shown)) > llm.prompt_room()
    {
        shown = &shown[..shown.len() - 1];
    }
    let user = gate.outbound(&question(claim, as_of, shown)).await?;
    let reply: Reply = llm.ask(&Prompt { system: SYSTEM, user, schema: schema() }).await?;
    let stance = match reply.verdict.to_lowercase().as_str() {
        "true" => Some(Stance::Supports),
        "false" => Some(Stance::Refutes),
        _ => None,
    };
    let propose = |stance, cited: &Cited| {
        let position = (0..shown.len())
            .find(|&position| passage_id(position).eq_ignore_ascii_case(cited.passage.trim()));
        Proposal {
            found: position.map(|position| &shown[position]),
            quote: gate.inbound(&cited.quote),
            stance,
        }
    };
    Ok(Synthesis {
        stance,
        confidence: reply.confidence.clamp(0.0, 1.0),
        explanation: gate.inbound(&reply.explanation),
        proposals: reply
            .citations
            .iter()
            .take(MOST_PASSAGES)
            .filter_map(|cited| Some(propose(stance?, cited)))
            .collect(),
    })
}

fn passage_id(position: usize) -> String {
    format!("P{}", position + 1)
}

/// JSON, so that no passage can pose as the end of the evidence.
fn question(claim: &str, as_of: Date, evidence: &[Found]) -> String {
    let passages = evidence.iter().enumerate().map(|(position, Found { passage, .. })| {
        json!({"id": passage_id(position), "title": passage.document.title, "date": passage.document.date, "text": passage.text()})
    });
    json!({"claim": claim, "as_of": as_of, "passages": passages.collect::<Vec<_>>()}).to_string()
}

fn schema() -> serde_json::Value {
    json!({
        "type": "object",
        "additionalProperties": false,
        "required": ["citations", "explanation", "verdict", "confidence"],
        "properties": {
            "citations": {"type": "array", "items": {
                "type": "object",
                "additionalProperties": false,
                "required": ["passage", "quote"],
                "properties": {"passage": {"type": "string"}, "quote": {"type": "string"}},
            }},
            "explanation": {"type": "string"},
            "verdict": {"type": "string", "enum": ["true", "false", "uncertain"]},
            "confidence": {"type": "number"},
        },
    })
}
