//! What every remote source needs: take turns, wait out a rate limit, and name what went wrong.

use std::cell::Cell;
use std::time::Duration;

use async_lock::Semaphore;
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use super::USUAL_DEADLINE;
use crate::host::{
    Ending, Failure, FailureKind, Network, NetworkError, Reply, Request, Response, Result, Secret,
};
use crate::text::counted;

const RETRIES: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_secs(2);
/// A service that asks for a longer wait gets none: the user is told instead.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// How much of a search's deadline may go on waiting. The rest is for its requests.
const PATIENCE: Duration = Duration::from_secs(15);
const LONGEST_REASON_CHARS: usize = 200;
/// Where services put their own words about an error.
const REASON_PLACES: &[&str] = &[
    "/error/root_cause/0/reason",
    "/error/reason",
    "/error/message",
    "/detail/error",
    "/response/message",
    "/message",
    "/errMsg",
    "/error",
    "/errors/0/message",
    "/errors/0",
];

pub struct Service {
    name: String,
    /// Removed from whatever the service says.
    secrets: Vec<Secret>,
    network: Network,
    turns: Semaphore,
    /// When the present spell of waiting began. `None` if its work has no usual deadline.
    spell: Option<Cell<Timestamp>>,
}

/// What a reply means for its request.
#[derive(PartialEq)]
pub enum Retry {
    ByStatus,
    /// It says "try later" with a status of success.
    Later,
    /// It has the status of a rate limit, but no short wait ends it.
    Never,
}

impl Service {
    pub fn new(name: &str, network: &Network, requests_at_once: usize) -> Self {
        let turns = Semaphore::new(requests_at_once);
        let spell = Some(Cell::new(Timestamp::MIN));
        Self { name: name.to_owned(), secrets: Vec::new(), network: network.clone(), turns, spell }
    }

    /// For work that has the time to wait out a whole minute's limit.
    pub fn unhurried(self) -> Self {
        Self { spell: None, ..self }
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A key from the settings, which no message will then repeat. A blank one counts as none.
    pub fn key(&mut self, key: Option<&Secret>) -> Result<Option<Secret>> {
        let Some(key) = key.filter(|key| !key.is_empty()) else { return Ok(None) };
        if !key.expose().bytes().all(|byte| byte.is_ascii_graphic()) {
            let cause = "was given a key with a space or a special character in it";
            return Err(self.failure(FailureKind::Settings, cause, "Copy the key again."));
        }
        self.hide(key);
        Ok(Some(key.clone()))
    }

    pub fn hide(&mut self, secret: &Secret) {
        self.secrets.push(secret.clone());
    }

    /// `what` is a setting that was left empty, such as "a key".
    pub fn lacks(&self, what: &str) -> Failure {
        self.failure(FailureKind::Settings, &format!("needs {what}"), "Add it to its settings.")
    }

    /// An address from the settings. It is never repeated in a message, since it could hold a key.
    pub fn address(&self, text: &str, example: &str) -> Result<Url> {
        let is_usable =
            |url: &Url| matches!(url.scheme(), "http" | "https") && !url.authority().contains('@');
        Url::parse(text.trim()).ok().filter(is_usable).ok_or_else(|| {
            Failure::new(
                FailureKind::Settings,
                format!(
                    "The address for {} is not a plain http:// or https:// address.",
                    self.name
                ),
                format!("Enter one such as {example}."),
            )
        })
    }

    /// The reply, whatever its status.
    pub async fn send(&self, request: Request) -> Result<Response> {
        self.send_judging(request, |_| Retry::ByStatus).await
    }

    /// For a request that costs the user money. It is charged once, and only if it is sent.
    pub async fn send_paid(&self, request: Request) -> Result<Response> {
        self.exchange(request, true, |_| Retry::ByStatus).await
    }

    /// For a service that has its own ways to say whether to try again.
    pub async fn send_judging(
        &self,
        request: Request,
        judge: impl Fn(&Response) -> Retry,
    ) -> Result<Response> {
        self.exchange(request, false, judge).await
    }

    async fn exchange(
        &self,
        request: Request,
        is_paid: bool,
        judge: impl Fn(&Response) -> Retry,
    ) -> Result<Response> {
        let _wait = self.network.waits.begin(&self.name);
        // The turn is kept while waiting, so that a rate limit slows every claim down.
        let _turn = self.turns.acquire().await;
        let reply = match self.network.refusal_of(&self.name) {
            Some(refusal) => refusal,
            None => {
                if is_paid {
                    self.network.ledger.charge().await?;
                }
                self.last_reply(request, judge).await
            }
        };
        reply.map_err(|error| {
            let next_step = match error {
                NetworkError::Redirected => "Enter the address that it leads to.",
                _ => "Check your connection and the source's address, then try again.",
            };
            Failure::new(FailureKind::Network, format!("{} {error}.", self.name), next_step)
        })
    }

    async fn last_reply(&self, request: Request, judge: impl Fn(&Response) -> Retry) -> Reply {
        let Network { clock, refusals, .. } = &self.network;
        let (mut retries, mut waited) = (0, Duration::ZERO);
        loop {
            let reply = self.network.send(request.clone()).await;
            let mut ending = Ending::of(&reply);
            if let Ok(response) = &reply {
                let may_pass = match judge(response) {
                    Retry::ByStatus => matches!(response.status, 429 | 502..=504),
                    other => {
                        ending = Ending::Refused;
                        other == Retry::Later
                    }
                };
                let wait = response.retry_after().unwrap_or(FIRST_WAIT * (1 << retries));
                let is_too_long = wait > LONGEST_WAIT || waited >= LONGEST_WAIT;
                if may_pass && retries < RETRIES && !is_too_long && self.has_time_for(wait) {
                    clock.sleep(wait).await;
                    waited += wait;
                    retries += 1;
                    match self.network.refusal_of(&self.name) {
                        Some(refusal) => return refusal,
                        None => continue,
                    }
                }
            }
            refusals.note(&self.name, &reply, ending, clock.now());
            return reply;
        }
    }

    /// A search that waited past its deadline would be blamed on the connection. So all requests
    /// share one spell of waiting, and the next spell begins a whole deadline after it.
    fn has_time_for(&self, wait: Duration) -> bool {
        let Some(spell) = &self.spell else { return true };
        let now = self.network.clock.now();
        if now >= spell.get() + USUAL_DEADLINE {
            spell.set(now);
        }
        now + wait <= spell.get() + PATIENCE
    }

    /// `cause` reads on after the service's name.
    pub fn failure(&self, kind: FailureKind, cause: &str, next_step: &str) -> Failure {
        Failure::new(kind, format!("{} {cause}.", self.name), next_step)
    }

    pub fn unreadable(&self) -> Failure {
        self.failure(
            FailureKind::Service,
            "sent a reply that could not be read",
            "Check the source's address, and that no sign-in page stands in the way.",
        )
    }

    /// The list that a reply must hold. Without it, or with an error in place of any item, the
    /// search has failed, not found nothing.
    pub fn list<'a>(&self, reply: &'a Value, pointer: &str) -> Result<&'a [Value]> {
        let has_error = [&reply["error"], &reply["errors"]].into_iter().any(|error| match error {
            Value::String(words) => !words.is_empty(),
            Value::Array(errors) => !errors.is_empty(),
            Value::Object(members) => !members.is_empty(),
            other => *other == true,
        }) || reply["status"] == "error"
            || [&reply["ok"], &reply["success"]].contains(&&Value::Bool(false));
        let list = reply.pointer(pointer).and_then(Value::as_array);
        let list = list.filter(|list| !(list.is_empty() && has_error));
        list.map(Vec::as_slice).ok_or_else(|| match self.reason(reply) {
            Some(reason) => self.failure(
                FailureKind::Service,
                &format!("answered with an error (“{reason}”)"),
                "Check the source's settings, or try again in a few minutes.",
            ),
            None => self.unreadable(),
        })
    }

    /// The service's own words about an error, short and with no key in them.
    pub fn reason(&self, reply: &Value) -> Option<String> {
        let words = REASON_PLACES.iter().find_map(|place| reply.pointer(place)?.as_str())?;
        let words = self.secrets.iter().fold(words.to_owned(), |words, key| key.redact(&words));
        Some(words.chars().take(LONGEST_REASON_CHARS).collect())
    }

    pub fn read<T: DeserializeOwned>(&self, response: &Response) -> Result<T> {
        use FailureKind::{Key, Service, Settings};
        let (kind, cause, next_step) = match response.status {
            200..300 => {
                return serde_json::from_slice(&response.body).map_err(|_| self.unreadable());
            }
            401 => (Key, "asks for a valid key", "Check the source's settings."),
            // Tavily's limits have statuses of their own.
            402 | 432 | 433 => return Err(self.spent(response)),
            403 if !self.secrets.is_empty() => {
                (Key, "refused access", "Check the key, and what it is allowed to do.")
            }
            403 => (Service, "refused access", "Try from another network, or switch it off."),
            404 | 405 => (Settings, "has nothing at that address", "Check the source's address."),
            429 => return Err(self.limited(response)),
            500.. => (Service, "is busy or has a fault", "Try again in a few minutes."),
            _ => (Service, "refused the request", "Check the source's settings."),
        };
        Err(self.refusal(response, kind, cause, next_step))
    }

    fn limited(&self, response: &Response) -> Failure {
        let wait = response.retry_after().map_or("a while".to_owned(), in_words);
        let next_step = format!("Wait {wait}, then try again.");
        self.refusal(response, FailureKind::Service, "is limiting the rate of requests", &next_step)
    }

    pub fn spent(&self, response: &Response) -> Failure {
        let cause = "says that the allowance is spent";
        self.refusal(response, FailureKind::Quota, cause, "Add credit, or switch it off.")
    }

    /// A failure that also gives the reply's status, and the service's own words.
    pub fn refusal(
        &self,
        response: &Response,
        kind: FailureKind,
        cause: &str,
        next_step: &str,
    ) -> Failure {
        let reply = serde_json::from_slice(&response.body).unwrap_or_default();
        let reason = self.reason(&reply).map(|words| format!(": “{words}”")).unwrap_or_default();
        self.failure(kind, &format!("{cause} (status {}{reason})", response.status), next_step)
    }
}

/// Rounded up, such as "40 seconds" or "2 hours".
pub fn in_words(wait: Duration) -> String {
    let seconds = usize::try_from(wait.as_secs()).unwrap_or(usize::MAX).max(1);
    match seconds {
        ..120 => counted(seconds, "second"),
        120..7200 => counted(seconds.div_ceil(60), "minute"),
        _ => counted(seconds.div_ceil(3600), "hour"),
    }
}

/// A setting that is not blank.
pub fn given(setting: &Option<String>) -> Option<&str> {
    setting.as_deref().map(str::trim).filter(|value| !value.is_empty())
}

/// An address below `base`. Each segment is escaped, so none can lead elsewhere.
pub fn below(base: &Url, segments: &[&str]) -> Url {
    let mut url = base.clone();
    if let Ok(mut path) = url.path_segments_mut() {
        path.pop_if_empty().extend(segments);
    }
    url
}

pub fn with_bearer(request: Request, key: Option<&Secret>) -> Request {
    match key {
        Some(key) => request.header("authorization", format!("Bearer {}", key.expose())),
        None => request,
    }
}
