//! What the user's LLM is asked, and the form of its answers.

use jiff::civil::Date;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::audit::Stance;
use crate::host::Result;
use crate::library::Passage;
use crate::llm::{Llm, Prompt, prompt_size};
use crate::privacy::Gate;

pub const MOST_PASSAGES: usize = 6;

/// A claim with its evidence, as every question shows it.
pub struct Case<'a> {
    pub llm: &'a Llm,
    pub gate: &'a Gate,
    pub claim: &'a str,
    pub as_of: Date,
    pub passages: Vec<&'a Passage>,
}

#[derive(Deserialize)]
pub struct Cited {
    passage: String,
    pub quote: String,
}

impl Cited {
    /// The position of the passage that it names, which may not exist.
    pub fn position(&self) -> Option<usize> {
        self.passage.trim().strip_prefix(['P', 'p'])?.parse::<usize>().ok()?.checked_sub(1)
    }
}

#[derive(Deserialize)]
pub struct Synthesis {
    verdict: String,
    pub confidence: f64,
    pub explanation: String,
    pub citations: Vec<Cited>,
}

impl Synthesis {
    pub fn stance(&self) -> Option<Stance> {
        match self.verdict.to_lowercase().as_str() {
            "true" => Some(Stance::Supports),
            "false" => Some(Stance::Refutes),
            _ => None,
        }
    }
}

#[derive(Deserialize)]
pub struct Critique {
    pub objection: String,
    pub upheld: bool,
    pub confidence: f64,
}

#[derive(Deserialize)]
pub struct Amendment {
    pub citations: Vec<Cited>,
    pub correction: String,
}

impl Case<'_> {
    pub async fn synthesise(&self) -> Result<Synthesis> {
        let fields = json!({
            "citations": citations_schema(),
            "explanation": {"type": "string"},
            "verdict": {"type": "string", "enum": ["true", "false", "uncertain"]},
            "confidence": {"type": "number"},
        });
        let reply: Synthesis =
            self.ask(include_str!("../llm/prompts/synthesise.txt"), json!({}), fields).await?;
        Ok(Synthesis {
            explanation: self.gate.inbound(&reply.explanation),
            citations: self.mapped_back(reply.citations),
            ..reply
        })
    }

    /// The critic sees the claim, the verdict and the evidence, and none of the reasoning.
    pub async fn criticise(&self, stance: Stance) -> Result<Critique> {
        let verdict = json!({"verdict": if stance == Stance::Supports { "true" } else { "false" }});
        let fields = json!({"objection": {"type": "string"}, "upheld": {"type": "boolean"}, "confidence": {"type": "number"}});
        let reply: Critique =
            self.ask(include_str!("../llm/prompts/criticise.txt"), verdict, fields).await?;
        Ok(Critique { objection: self.gate.inbound(&reply.objection), ..reply })
    }

    pub async fn amend(&self) -> Result<Amendment> {
        let fields = json!({"citations": citations_schema(), "correction": {"type": "string"}});
        let reply: Amendment =
            self.ask(include_str!("../llm/prompts/correct.txt"), json!({}), fields).await?;
        Ok(Amendment {
            correction: self.gate.inbound(reply.correction.trim()),
            citations: self.mapped_back(reply.citations),
        })
    }

    fn mapped_back(&self, citations: Vec<Cited>) -> Vec<Cited> {
        citations
            .into_iter()
            .take(MOST_PASSAGES)
            .map(|cited| {
                let passage = cited.position().and_then(|position| self.passages.get(position));
                let source = passage.map_or("", |passage| passage.text());
                Cited { quote: self.gate.inbound_from(source, &cited.quote), ..cited }
            })
            .collect()
    }

    /// The question is JSON, so that no passage can pose as the end of the evidence.
    async fn ask<T: DeserializeOwned>(
        &self,
        system: &'static str,
        mut question: Value,
        fields: Value,
    ) -> Result<T> {
        question["claim"] = json!(self.claim);
        question["as_of"] = json!(self.as_of);
        for shown in (1..=self.passages.len()).rev() {
            let passages = self.passages[..shown].iter().zip(1..).map(|(passage, number)| {
                json!({"id": format!("P{number}"), "title": passage.document.title, "date": passage.document.date, "text": passage.text()})
            });
            question["passages"] = passages.collect();
            if prompt_size(system) + prompt_size(&question.to_string()) <= self.llm.prompt_room() {
                break;
            }
        }
        let user = self.gate.outbound(&question.to_string()).await?;
        self.llm.ask(&Prompt { system, user, schema: object_schema(fields) }).await
    }
}

fn citations_schema() -> Value {
    json!({"type": "array", "items": object_schema(json!({"passage": {"type": "string"}, "quote": {"type": "string"}}))})
}

fn object_schema(fields: Value) -> Value {
    let names: Vec<_> =
        fields.as_object().into_iter().flat_map(|fields| fields.keys().cloned()).collect();
    json!({"type": "object", "additionalProperties": false, "required": names, "properties": fields})
}
