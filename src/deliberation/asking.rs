//! Every question to an LLM goes through here: fitted to its window, and through the gate both ways.

use serde_json::{Value, json};

use super::Deliberation;
use super::reference::{Reference, split};
use crate::check::Examiner;
use crate::host::{Failure, FailureKind, Result};
use crate::llm::{Prompt, prompt_size};

impl Deliberation<'_> {
    /// Asks the model that speaks. Lists that do not fit lose their last items, in `question` too.
    pub async fn ask(
        &self,
        system: &'static str,
        question: &mut Value,
        fields: Value,
    ) -> Result<Value> {
        self.put(self.llms.as_ref().map(|llms| &*llms.speaker), system, question, fields).await
    }

    /// Asks the model that audits.
    pub async fn ask_auditor(
        &self,
        system: &'static str,
        question: &mut Value,
        fields: Value,
    ) -> Result<Value> {
        self.put(self.llms.as_ref().map(|llms| &*llms.auditor), system, question, fields).await
    }

    /// The question is JSON, so that no passage can pose as the end of the evidence.
    async fn put(
        &self,
        model: Option<&Examiner>,
        system: &'static str,
        question: &mut Value,
        fields: Value,
    ) -> Result<Value> {
        let llm = &model.ok_or_else(|| Failure::internal("there is no LLM to ask"))?.llm;
        question["as_of"] = json!(self.as_of);
        let room = llm.prompt_room().saturating_sub(prompt_size(system));
        while prompt_size(&question.to_string()) > room && shorten(question) {}
        // A pseudonym may be longer than the name that it stands for.
        let user = loop {
            let user = self.retriever.gate.outbound(&question.to_string()).await?;
            if prompt_size(user.as_str()) <= room || !shorten(question) {
                break user;
            }
        };
        self.calls.set(self.calls.get() + 1);
        let first_field = fields.as_object().and_then(|fields| fields.keys().next().cloned());
        let mut reply: Value = llm.ask(&Prompt { system, user, schema: object(fields) }).await?;
        if first_field.is_some_and(|field| reply[field].is_null()) {
            let message = "The LLM left out the main part of its answer.";
            let next_step = "Try again, or choose another model.";
            return Err(Failure::new(FailureKind::Service, message, next_step));
        }
        self.map_back(&mut reply);
        Ok(reply)
    }

    fn map_back(&self, value: &mut Value) {
        // A quote gets back the forms of names that its own passage has.
        let quote =
            value["source"].as_str().zip(value["quote"].as_str()).and_then(|(tag, quote)| {
                let found = self.passages.resolve(&Reference::read(tag), quote)?;
                Some(self.retriever.gate.inbound_from(found.passage.text(), quote))
            });
        if let Some(quote) = quote {
            value["quote"] = json!(quote);
            return;
        }
        match value {
            Value::String(text) => *text = self.retriever.gate.inbound(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.map_back(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.map_back(field)),
            _ => {}
        }
    }
}

/// Drops the last item of the longest list. Every list keeps one.
fn shorten(question: &mut Value) -> bool {
    let fields = question.as_object_mut().into_iter().flat_map(|fields| fields.values_mut());
    let lists = fields.filter(|field| list(field).len() > 1);
    let longest = lists.max_by_key(|field| field.to_string().len());
    longest.and_then(|field| field.as_array_mut()?.pop()).is_some()
}

pub fn object(fields: Value) -> Value {
    let names: Vec<_> = fields.as_object().into_iter().flat_map(|fields| fields.keys()).collect();
    json!({"type": "object", "additionalProperties": false, "required": names, "properties": fields})
}

pub fn list_of(item: Value) -> Value {
    json!({"type": "array", "items": item})
}

pub fn choice(names: &[&str]) -> Value {
    json!({"type": "string", "enum": names})
}

// A reply is read field by field, so that one bad item does not cost the others.

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Cut to so many characters.
pub fn text_of(value: &Value, longest: usize) -> String {
    value.as_str().unwrap_or_default().trim().chars().take(longest).collect()
}

/// Without the references in it, whose short ids mean nothing to a reader.
pub fn prose_of(value: &Value, longest: usize) -> String {
    split(&text_of(value, longest)).0
}

/// The first few sentences of a list.
pub fn texts_of(value: &Value) -> Vec<String> {
    const MOST: usize = 4;
    const LONGEST: usize = 400;
    let texts = list(value).iter().map(|item| prose_of(item, LONGEST));
    texts.filter(|text| !text.is_empty()).take(MOST).collect()
}
