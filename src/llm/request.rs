//! The body of a chat request, in each provider's dialect.

use serde_json::{Value, json};

use super::Provider;
use super::budget::Budget;

/// How JSON is asked for, from the strongest promise to none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    #[default]
    Schema,
    AnyJson,
    Text,
}

/// What a server has refused so far, so that it is not sent again.
#[derive(Clone, Default)]
pub struct Quirks {
    pub format: Format,
    pub refused: Vec<&'static str>,
    /// The model answers with nothing when Ollama tells it not to think.
    pub must_think: bool,
}

pub struct Attempt<'a> {
    pub provider: Provider,
    pub model: &'a str,
    pub system: &'a str,
    pub user: &'a str,
    pub schema: &'a Value,
    /// What went wrong the first time, as an instruction.
    pub note: Option<&'static str>,
    pub cap: usize,
    pub quirks: Quirks,
}

pub fn schema_instruction(schema: &Value) -> String {
    format!("Answer with one JSON object and nothing else. It must fit this JSON schema:\n{schema}")
}

impl Attempt<'_> {
    pub fn body(&self) -> Value {
        let mut body = match self.provider {
            Provider::Anthropic => self.anthropic(),
            Provider::Ollama => self.ollama(),
            _ => self.openai(),
        };
        for (name, value) in self.optional_fields() {
            body[name] = value;
        }
        body
    }

    /// The fields that are sent although the request would do without them.
    pub fn optional_fields(&self) -> Vec<(&'static str, Value)> {
        let cap = |names: [&'static str; 2]| {
            let name = names.into_iter().find(|name| !self.quirks.refused.contains(name));
            (name.unwrap_or(names[0]), json!(self.cap))
        };
        let newer_cap = cap(["max_completion_tokens", "max_tokens"]);
        let older_cap = cap(["max_tokens", "max_completion_tokens"]);
        // Only for servers of open models, whose default is to sample. Hosted ones refuse it.
        let steady = ("temperature", json!(0));
        let mut fields = match self.provider {
            Provider::Anthropic => vec![],
            Provider::Openai | Provider::Groq => vec![newer_cap],
            // OpenRouter passes over each host that does not list the name, and most list this one.
            Provider::Gemini | Provider::Openrouter => vec![older_cap],
            Provider::Ollama => {
                let think = if self.forbids_thinking() { json!(false) } else { json!("low") };
                vec![("think", think), ("truncate", json!(false)), ("shift", json!(false))]
            }
            Provider::LlamaCpp => {
                vec![older_cap, steady, ("chat_template_kwargs", json!({"enable_thinking": false}))]
            }
            Provider::OpenaiCompatible => vec![older_cap, steady],
        };
        fields.retain(|(name, _)| !self.quirks.refused.contains(name));
        fields
    }

    /// gpt-oss takes only a level of thinking. Under another name, its empty answer gives it away.
    pub fn forbids_thinking(&self) -> bool {
        self.provider == Provider::Ollama
            && !self.quirks.must_think
            && !self.model.to_lowercase().contains("gpt-oss")
    }

    /// The next way to ask for JSON, should this one be refused.
    pub fn weaker_format(&self) -> Option<Format> {
        match self.quirks.format {
            Format::Schema if self.provider != Provider::Anthropic => Some(Format::AnyJson),
            Format::Text => None,
            _ => Some(Format::Text),
        }
    }

    fn system_text(&self) -> String {
        // Other servers use a schema only to constrain decoding, or ignore it.
        let shows_schema = self.quirks.format == Format::Schema
            && matches!(self.provider, Provider::Anthropic | Provider::Openai);
        let instruction = (!shows_schema).then(|| schema_instruction(self.schema));
        let parts = [Some(self.system), instruction.as_deref(), self.note];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
    }

    fn messages(&self) -> Value {
        json!([
            {"role": "system", "content": self.system_text()},
            {"role": "user", "content": self.user},
        ])
    }

    fn anthropic(&self) -> Value {
        let mut body = json!({
            "model": self.model,
            "max_tokens": self.cap,
            "system": self.system_text(),
            "messages": [{"role": "user", "content": self.user}],
        });
        if self.quirks.format == Format::Schema {
            body["output_config"] =
                json!({"format": {"type": "json_schema", "schema": self.schema}});
        }
        body
    }

    fn ollama(&self) -> Value {
        let window = Budget::of(self.provider).window;
        let mut body = json!({
            "model": self.model,
            "messages": self.messages(),
            "stream": false,
            "options": {"num_ctx": window, "num_predict": self.cap, "temperature": 0},
        });
        match self.quirks.format {
            Format::Schema => body["format"] = self.schema.clone(),
            Format::AnyJson => body["format"] = json!("json"),
            Format::Text => {}
        }
        body
    }

    fn openai(&self) -> Value {
        let mut body = json!({"model": self.model, "messages": self.messages()});
        body["response_format"] = match self.quirks.format {
            Format::Schema => json!({
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": true, "schema": self.schema},
            }),
            Format::AnyJson => json!({"type": "json_object"}),
            Format::Text => return body,
        };
        if self.provider == Provider::Openrouter {
            // Otherwise it may pick a host that drops the schema without a word.
            body["provider"] = json!({"require_parameters": true});
        }
        body
    }
}
