//! What every remote source needs: take turns, wait out a rate limit, and name what went wrong.

use std::time::Duration;

use async_lock::Semaphore;
use serde::de::DeserializeOwned;
use url::Url;

use crate::host::{Failure, FailureKind, Network, Request, Response, Result};

const RETRIES: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_secs(2);
/// A service that asks for a longer wait gets none: the user is told instead.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub struct Service {
    name: &'static str,
    network: Network,
    turns: Semaphore,
}

impl Service {
    pub fn new(name: &'static str, network: &Network, requests_at_once: usize) -> Self {
        Self { name, network: network.clone(), turns: Semaphore::new(requests_at_once) }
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

    /// `is_busy` recognises a service's own way to say "try later" with a status of success.
    pub async fn json<T: DeserializeOwned>(
        &self,
        request: Request,
        is_busy: impl Fn(&T) -> bool,
    ) -> Result<T> {
        // The turn is kept while waiting, so that a rate limit slows every claim down.
        let _turn = self.turns.acquire().await;
        let mut retries = 0;
        loop {
            let response = self.network.send(request.clone()).await.map_err(|error| {
                let next_step = "Check your connection and the source's address, then try again.";
                Failure::new(FailureKind::Network, format!("{} {error}.", self.name), next_step)
            })?;
            let outcome = self.read(&response);
            let may_pass =
                matches!(response.status, 429 | 502..=504) || outcome.as_ref().is_ok_and(&is_busy);
            let wait = response.retry_after().unwrap_or(FIRST_WAIT * (1 << retries));
            if !may_pass || retries == RETRIES || wait > LONGEST_WAIT {
                return outcome;
            }
            self.network.clock.sleep(wait).await;
            retries += 1;
        }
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

    fn read<T: DeserializeOwned>(&self, response: &Response) -> Result<T> {
        use FailureKind::{Key, Quota, Service, Settings};
        let (kind, cause, next_step) = match response.status {
            200..300 => {
                return serde_json::from_slice(&response.body).map_err(|_| self.unreadable());
            }
            401 => (Key, "asks for a valid key", "Check the source's settings."),
            402 => (Quota, "says that the allowance is spent", "Add credit, or switch it off."),
            403 => (Service, "refused access", "Try from another network, or switch it off."),
            404 | 405 => (Settings, "has nothing at that address", "Check the source's address."),
            429 => (Service, "is limiting the rate of requests", "Wait a while, then try again."),
            500.. => (Service, "is busy or has a fault", "Try again in a few minutes."),
            _ => (Service, "refused the request", "Check the source's settings."),
        };
        Err(self.failure(kind, &format!("{cause} (status {})", response.status), next_step))
    }
}
