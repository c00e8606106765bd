//! Asks for a JSON answer, and recovers from whatever can be recovered from.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::budget::{Budget, Caps, SMALLEST_CAP, prompt_size};
use super::connection::Connection;
use super::reply::{self, Reply};
use super::request::{Attempt, Quirks, schema_instruction};
use super::setback::Setback;
use super::{LlmSettings, answer, catalogue};
use crate::host::{
    Ending, Exchange, Failure, FailureKind, Network, NetworkError, Remedy, Request, Response,
    Result, SpanKind,
};
use crate::privacy::Outbound;

const FIRST_WAIT: Duration = Duration::from_secs(2);
/// A service that asks for a longer wait gets none: the user is told instead.
const LONGEST_WAIT: Duration = Duration::from_secs(65);
const MOST_LIST_PAGES: usize = 20;
const BE_BRIEF: &str = "Your last answer was cut off. Be brief: think little, keep explanations and quotes short, and finish the JSON.";
const BE_EXACT: &str = "Your last answer could not be read. Give only one JSON object, with every field of the schema.";

pub struct Prompt {
    pub system: &'static str,
    pub user: Outbound,
    /// An object with every property required, no others allowed, and no ranges or references.
    pub schema: Value,
}

/// One model at one provider. It remembers refused parameters while it lives.
#[derive(Clone)]
pub struct Llm {
    pub(super) connection: Rc<Connection>,
    model: String,
    pub(super) network: Network,
    pub(super) quirks: Rc<RefCell<Quirks>>,
}

impl Llm {
    /// The model may be empty, so that [`Llm::models`] can offer a choice.
    pub fn new(settings: LlmSettings, network: Network) -> Result<Self> {
        Ok(Self::over(Connection::new(&settings)?, &settings.model, network))
    }

    pub(super) fn over(connection: Connection, model: &str, network: Network) -> Self {
        let (connection, model) = (Rc::new(connection), model.trim().to_owned());
        Self { connection, model, network, quirks: Rc::default() }
    }

    /// The same client, with all that it remembers, on another job's account.
    #[must_use]
    pub fn on(&self, network: Network) -> Self {
        Self { network, ..self.clone() }
    }

    pub fn is_on_this_device(&self) -> bool {
        self.connection.is_on_this_device()
    }

    pub fn model(&self) -> &str {
        &self.model
    }

    /// The characters of system and user text that fit beside a schema and an answer.
    /// Measure with [`prompt_size`] where a text may be mostly digits or not in English.
    pub fn prompt_room(&self) -> usize {
        self.budget().room()
    }

    /// The chat models on offer, in alphabetical order.
    pub async fn models(&self) -> Result<Vec<String>> {
        let mut models = Vec::new();
        let mut after = None;
        for _ in 0..MOST_LIST_PAGES {
            let request = self.connection.model_list(after.as_deref());
            let body =
                self.send(request).await?.map_err(|setback| setback.failure(&self.connection))?;
            let page = catalogue::read(self.connection.provider, &body)
                .ok_or_else(|| self.not_an_llm_server())?;
            models.extend(page.chat_models);
            after = page.next;
            if after.is_none() {
                break;
            }
        }
        models.sort();
        models.dedup();
        Ok(models)
    }

    /// Asks a real question, since a list of models may need no key and no allowed origin.
    pub async fn test(&self) -> Result<()> {
        let schema = json!({
            "type": "object",
            "properties": {"ok": {"type": "boolean"}},
            "required": ["ok"],
            "additionalProperties": false,
        });
        let asked = self.ask_text("This is a connection test.", "Set ok to true.", &schema);
        asked.await.map(|_: IgnoredAny| ())
    }

    /// The model's answer. A prompt that may not fit is refused, never cut.
    pub async fn ask<T: DeserializeOwned>(&self, prompt: &Prompt) -> Result<T> {
        self.ask_text(prompt.system, prompt.user.as_str(), &prompt.schema).await
    }

    async fn ask_text<T: DeserializeOwned>(
        &self,
        system: &str,
        user: &str,
        schema: &Value,
    ) -> Result<T> {
        if self.model.is_empty() {
            let next_step = "Choose one in the LLM settings, or pass --llm-model.";
            return Err(Failure::new(FailureKind::Settings, "No LLM model is chosen.", next_step));
        }
        let caps = self.caps(system, user, schema)?;
        let mut attempt = Attempt {
            provider: self.connection.provider,
            model: &self.model,
            system,
            user,
            schema,
            note: None,
            cap: caps.first,
            quirks: Quirks::default(),
        };
        loop {
            let is_cut_off = match self.complete(&mut attempt).await? {
                Reply::Finished(text) if text.trim().is_empty() && attempt.forbids_thinking() => {
                    self.quirks.borrow_mut().must_think = true;
                    continue;
                }
                Reply::Finished(text) => {
                    let found = answer::find(&text, schema);
                    // A model that writes several objects means the last.
                    let mut answers = found.objects.into_iter().rev().map(serde_json::from_value);
                    match answers.find_map(Result::ok) {
                        Some(answer) if !found.is_cut_off => return Ok(answer),
                        _ => found.is_cut_off,
                    }
                }
                Reply::CutOff => true,
                Reply::Spoilt => false,
                Reply::WindowFull => return Err(unusable("ran out of room in its window")),
                Reply::Declined(reason) => {
                    let reason = self.connection.quote(&reason);
                    return Err(unusable(&format!("declined to answer ({reason})")));
                }
            };
            if attempt.note.is_some() {
                return Err(unusable(if is_cut_off {
                    "was cut off before the end of its answer, even with more room"
                } else {
                    "did not answer in the JSON form that was asked for, in two attempts"
                }));
            }
            attempt.note = Some(if is_cut_off { BE_BRIEF } else { BE_EXACT });
            attempt.cap = caps.second;
        }
    }

    /// One call, which is charged and traced.
    async fn complete(&self, attempt: &mut Attempt<'_>) -> Result<Reply> {
        self.admit().await?;
        let mut open = self.network.begin(SpanKind::Llm, &self.model, None);
        let exchange = open.span.exchange.insert(Exchange {
            provider: attempt.provider.id(),
            system: [attempt.system]
                .into_iter()
                .chain(attempt.note)
                .collect::<Vec<_>>()
                .join("\n\n"),
            prompt: self.connection.without_key(attempt.user),
            ..Exchange::default()
        });
        let reply = self.chat(attempt).await.and_then(|body| {
            let Some(body) = body else { return Ok(Reply::CutOff) };
            let reply =
                reply::read(attempt.provider, &body).ok_or_else(|| self.not_an_llm_server())?;
            (exchange.input_tokens, exchange.output_tokens) = reply::tokens(&body);
            exchange.reply = self.connection.without_key(&match &reply {
                Reply::Finished(text) => text.clone(),
                _ => body.to_string(),
            });
            Ok(reply)
        });
        open.end(reply)
    }

    /// Sends the request, giving up one refused part after another until the server takes it.
    /// `None` if the server itself refuses what the model wrote.
    async fn chat(&self, attempt: &mut Attempt<'_>) -> Result<Option<Value>> {
        loop {
            attempt.quirks = self.quirks.borrow().clone();
            let setback = match self.send(self.connection.chat(&attempt.body())).await? {
                Ok(body) => return Ok(Some(body)),
                Err(setback) if setback.is_bad_output() => return Ok(None),
                Err(setback) => setback,
            };
            let mut quirks = self.quirks.borrow_mut();
            let mut sent = attempt.optional_fields().into_iter().map(|(name, _)| name);
            if let Some(name) = sent.find(|name| setback.refuses_field(name)) {
                quirks.refused.push(name);
            } else if let Some(format) =
                attempt.weaker_format().filter(|_| setback.refuses_format())
            {
                quirks.format = quirks.format.max(format);
            } else if setback.wants_lower_cap() && attempt.cap / 2 >= SMALLEST_CAP {
                attempt.cap /= 2;
            } else {
                return Err(setback.failure(&self.connection));
            }
        }
    }

    async fn send(&self, request: Request) -> Result<Result<Value, Setback>> {
        self.send_within(request, Duration::MAX).await
    }

    /// Sends one request, and again while waiting may help and all the waits fit in `patience`.
    pub(super) async fn send_within(
        &self,
        request: Request,
        mut patience: Duration,
    ) -> Result<Result<Value, Setback>> {
        let (name, Network { clock, refusals, waits, .. }) = (self.name(), &self.network);
        let _wait = waits.begin(&name);
        let mut retries = 0;
        loop {
            let reply = self.network.send(request.clone()).await;
            let answer = reply.as_ref().map(body_of);
            let back_off = FIRST_WAIT * (1 << retries);
            let (wait, ending) = match &answer {
                Ok(Err(setback)) => {
                    let wait = setback.wait.unwrap_or(back_off);
                    let may_pass =
                        retries < setback.retries() && wait <= LONGEST_WAIT.min(patience);
                    (may_pass.then_some(wait), setback.ending())
                }
                Err(NetworkError::Interrupted) if retries == 0 => (Some(back_off), Ending::Refused),
                _ => (None, Ending::of(&reply)),
            };
            let Some(wait) = wait else {
                refusals.note(&name, &reply, ending, clock.now());
                return answer.map_err(|error| self.connection.no_reply(error));
            };
            clock.sleep(wait).await;
            self.unless_stopped()?;
            patience = patience.saturating_sub(wait);
            retries += 1;
        }
    }

    /// A provider's limits are for each model.
    fn name(&self) -> String {
        format!("your LLM ({})", self.model)
    }

    /// Comes before each call. One that will not be sent costs nothing.
    pub(super) async fn admit(&self) -> Result<()> {
        self.unless_stopped()?;
        if self.connection.provider.is_paid() { self.network.ledger.charge().await } else { Ok(()) }
    }

    /// Fails with the model's last refusal, once the job has stopped asking it.
    fn unless_stopped(&self) -> Result<()> {
        let Some(refusal) = self.network.refusal_of(&self.name()) else { return Ok(()) };
        let response = refusal.map_err(|error| self.connection.no_reply(&error))?;
        body_of(&response).map(drop).map_err(|setback| setback.failure(&self.connection))
    }

    fn budget(&self) -> Budget {
        Budget::of(self.connection.provider)
    }

    fn caps(&self, system: &str, user: &str, schema: &Value) -> Result<Caps> {
        let length = system.chars().count() + user.chars().count();
        let size = [system, user, &schema_instruction(schema)].into_iter().map(prompt_size).sum();
        self.budget().caps(size).filter(|_| length <= self.prompt_room()).ok_or_else(|| {
            Failure::new(
                FailureKind::Input,
                format!("A prompt of {length} characters is too long to be sure that the LLM reads it all."),
                "Check a shorter text, or choose a provider with a larger window.",
            )
        })
    }

    pub(super) fn not_an_llm_server(&self) -> Failure {
        Failure::new(
            FailureKind::Service,
            format!("{} sent a reply that is not in this provider's form.", self.connection.name),
            "Check the provider and the address in the LLM settings.",
        )
    }
}

fn body_of(response: &Response) -> Result<Value, Setback> {
    let body = serde_json::from_slice(&response.body).unwrap_or_default();
    Setback::of(response, &body).map_or(Ok(body), Err)
}

fn unusable(cause: &str) -> Failure {
    let next_step = "Try again, or choose another model.";
    Failure::new(FailureKind::Service, format!("The LLM {cause}."), next_step)
        .with_remedy(Remedy::ChooseModel)
}
