//! What the user's LLM is asked of a claim, and the form of its answers.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use crate::audit::Quote;
use crate::host::Result;
use crate::llm::{Llm, Prompt, prompt_size, schema_of};
use crate::privacy::Gate;
use crate::retrieve::Found;
use crate::sources::looks_private;
use crate::verdict::{Criticism, Doubt, Stance};

const SYNTHESISE: &str = include_str!("../llm/prompts/synthesise.txt");
const CRITICISE: &str = include_str!("../llm/prompts/criticise.txt");
const MOST_CITATIONS: usize = 6;
const MOST_QUESTIONS: usize = 2;
const LONGEST_QUESTION: usize = 300;
const LONGEST_SENTENCE: usize = 1000;

/// A claim with its evidence, as every question shows it.
#[derive(Clone)]
pub struct Brief<'a> {
    pub llm: &'a Llm,
    pub gate: &'a Gate,
    pub claim: &'a str,
    pub speaker: Option<&'a str>,
    pub as_of: Date,
    /// Best first. Those that do not fit the window are left out from the end.
    pub passages: Vec<Found>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Cited {
    passage: String,
    pub quote: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    True,
    False,
    Uncertain,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum DoubtKind {
    #[default]
    None,
    Thin,
    Conflicting,
    PartlySupported,
}

#[derive(Deserialize, JsonSchema)]
pub struct Synthesis {
    pub citations: Vec<Cited>,
    pub explanation: String,
    pub verdict: Answer,
    pub confidence: f64,
    #[serde(default)]
    doubt: DoubtKind,
    #[serde(default)]
    pub can_change: bool,
    #[serde(default)]
    pub correction: String,
    #[serde(default)]
    pub questions: Vec<String>,
}

impl Synthesis {
    pub fn stance(&self) -> Option<Stance> {
        match self.verdict {
            Answer::True => Some(Stance::Supports),
            Answer::False => Some(Stance::Refutes),
            Answer::Uncertain => None,
        }
    }

    pub fn doubt(&self) -> Option<Doubt> {
        (self.verdict == Answer::Uncertain).then_some(match self.doubt {
            DoubtKind::None | DoubtKind::Thin => Doubt::Thin,
            DoubtKind::Conflicting => Doubt::Conflicting,
            DoubtKind::PartlySupported => Doubt::PartlySupported,
        })
    }
}

#[derive(Deserialize, JsonSchema)]
struct Critique {
    objection: String,
    upheld: bool,
    confidence: f64,
    #[serde(default)]
    correction_upheld: bool,
}

/// What the critic is to pass.
pub struct Charge<'a> {
    pub stance: Stance,
    pub quotes: &'a [Quote],
    pub cautions: Vec<String>,
    pub correction: &'a str,
}

impl Brief<'_> {
    /// The passage that a citation names, which may not exist.
    pub fn named_by(&self, cited: &Cited) -> Option<&Found> {
        let number: usize = cited.passage.trim().strip_prefix(['P', 'p'])?.parse().ok()?;
        self.passages.get(number.checked_sub(1)?)
    }

    pub fn id_of(&self, found: &Found) -> Option<String> {
        let place = self.passages.iter().position(|shown| shown.is(found))?;
        Some(format!("P{}", place + 1))
    }

    /// Afterwards the brief has only the passages that were shown.
    pub async fn synthesise(&mut self, advice: &[String], may_ask: bool) -> Result<Synthesis> {
        let question = json!({"advice": advice, "may_ask": may_ask});
        let mut reply: Synthesis = self.ask(SYNTHESISE, question).await?;
        reply.citations.truncate(MOST_CITATIONS);
        for cited in &mut reply.citations {
            let source = self.named_by(cited).map_or("", |found| found.passage.text());
            cited.quote = self.gate.inbound_from(source, &cited.quote);
        }
        let asked = reply.questions.iter().map(|it| self.prose(it, LONGEST_QUESTION));
        let asked = asked.filter(|it| may_ask && it.contains(char::is_alphanumeric));
        Ok(Synthesis {
            explanation: self.prose(&reply.explanation, LONGEST_SENTENCE),
            correction: self.prose(&reply.correction, LONGEST_SENTENCE),
            questions: asked.take(MOST_QUESTIONS).collect(),
            confidence: reply.confidence.clamp(0.0, 1.0),
            ..reply
        })
    }

    /// The critic sees none of the reasoning. Also returns whether it upholds the correction.
    pub async fn criticise(mut self, charge: Charge<'_>) -> Result<(Criticism, bool)> {
        let quote = |it: &Quote| json!({"passage": self.id_of(&it.found), "quote": it.text()});
        let question = json!({
            "verdict": if charge.stance == Stance::Supports { Answer::True } else { Answer::False },
            "quotes": charge.quotes.iter().map(quote).collect::<Value>(),
            "cautions": charge.cautions,
            "correction": charge.correction,
        });
        let reply: Critique = self.ask(CRITICISE, question).await?;
        let objection = (!reply.upheld).then(|| self.prose(&reply.objection, LONGEST_SENTENCE));
        let probability = reply.confidence.clamp(0.0, 1.0);
        Ok((Criticism { objection, probability }, reply.correction_upheld))
    }

    fn prose(&self, text: &str, longest: usize) -> String {
        self.gate.inbound(text.trim()).chars().take(longest).collect()
    }

    /// The question is JSON, so that no passage can pose as the end of the evidence.
    async fn ask<T: DeserializeOwned + JsonSchema>(
        &mut self,
        system: &'static str,
        own: Value,
    ) -> Result<T> {
        let mut question =
            json!({"claim": self.claim, "speaker": self.speaker, "as_of": self.as_of});
        question
            .as_object_mut()
            .into_iter()
            .zip(own.as_object())
            .for_each(|(all, own)| all.extend(own.clone()));
        let room = self.llm.prompt_room().saturating_sub(prompt_size(system));
        let user = loop {
            question["passages"] = self.passages.iter().zip(1..).map(shown).collect();
            let is_least = self.passages.len() <= 1;
            if is_least || prompt_size(&question.to_string()) <= room {
                // A pseudonym may be longer than the name that it stands for.
                let user = self.gate.outbound(&question.to_string()).await?;
                if is_least || prompt_size(user.as_str()) <= room {
                    break user;
                }
            }
            self.passages.pop();
        };
        self.llm.ask(&Prompt { system, user, schema: schema_of::<T>() }).await
    }
}

fn shown((found, number): (&Found, usize)) -> Value {
    let document = &found.passage.document;
    let address = document.url.as_deref().and_then(|url| Url::parse(url).ok());
    let site =
        address.filter(|url| !looks_private(url)).and_then(|url| crate::retrieve::site_of(&url));
    let mut shown = json!({"id": format!("P{number}")});
    let title = Some(&document.title).filter(|title| !title.is_empty());
    let source = site.as_ref().or(document.source.as_ref()).filter(|&source| Some(source) != title);
    let date = document.date_for_verdicts();
    for (name, label) in [("title", title), ("source", source), ("date", date.as_ref())] {
        if let Some(label) = label {
            shown[name] = json!(label);
        }
    }
    shown["text"] = json!(found.passage.text());
    shown
}
