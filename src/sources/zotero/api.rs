//! Version 3 of Zotero's API, which the website and the app both speak.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use jiff::Timestamp;
use serde_json::Value;
use url::Url;

use super::{ZoteroSettings, item};
use crate::host::{Clock, FailureKind, Network, Request, Response, Result, Secret};
use crate::sources::service::{Service, below, given};

pub const REQUESTS_AT_ONCE: usize = 4;
const WEB_ADDRESS: &str = "https://api.zotero.org";
const LOCAL_ADDRESS: &str = "http://localhost:23119/api";
const PAGE_SIZE: usize = 100;
const LONGEST_BACKOFF_SECONDS: u64 = 3600;
const LOCAL_ADVICE: &str = "Start Zotero, and under Settings, Advanced, allow other applications \
    on this computer to communicate with it.";

pub struct Api {
    service: Service,
    clock: Rc<dyn Clock>,
    library: Url,
    key: Option<Secret>,
    is_local: bool,
    /// When the pause that Zotero last asked for is over.
    not_before: Cell<Timestamp>,
}

impl Api {
    pub async fn connect(settings: &ZoteroSettings, network: &Network) -> Result<Self> {
        let is_local = settings.local == Some(true);
        let usual = if is_local { LOCAL_ADDRESS } else { WEB_ADDRESS };
        let mut service = Service::new("Zotero", network, REQUESTS_AT_ONCE).unhurried();
        let base = service.address(given(&settings.url).unwrap_or(usual), usual)?;
        let mut api = Self {
            key: service.key(settings.key.as_ref().filter(|_| !is_local))?,
            service,
            clock: network.clock.clone(),
            library: base.clone(),
            is_local,
            not_before: Cell::new(Timestamp::MIN),
        };
        let (owners, number) = match (given(&settings.group), given(&settings.user)) {
            (Some(group), _) => ("groups", group.to_owned()),
            (None, _) if is_local => ("users", "0".to_owned()),
            (None, Some(user)) => ("users", user.to_owned()),
            (None, None) => ("users", api.key_owner(&base).await?),
        };
        if number.parse::<u64>().is_err() {
            let cause = "knows users and groups by number, not by name";
            let next_step = "Copy the number from the group's address, or from your keys page.";
            return Err(api.service.failure(FailureKind::Settings, cause, next_step));
        }
        api.library = below(&base, &[owners, &number]);
        Ok(api)
    }

    /// Every page of a list. `Link` is not followed, so that the key goes to no other address.
    pub async fn all(&self, path: &[&str], filter: &[(&str, &str)]) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        let mut seen = HashSet::new();
        let mut start = 0;
        loop {
            let mut url = below(&self.library, path);
            url.query_pairs_mut()
                .extend_pairs(filter)
                // An item that is added meanwhile then shifts no page.
                .extend_pairs([("sort", "dateAdded"), ("direction", "asc")])
                .extend_pairs([("limit", PAGE_SIZE.to_string()), ("start", start.to_string())]);
            let response = self.get(url).await?;
            let page: Vec<Value> = self.service.read(&response)?;
            start += page.len();
            let total = response.header("total-results").and_then(|total| total.parse().ok());
            let is_last = total.map_or(page.len() < PAGE_SIZE, |total| start >= total);
            let before = items.len();
            items.extend(page.into_iter().filter(|one| seen.insert(item::key(one).to_owned())));
            if is_last || items.len() == before {
                return Ok(items);
            }
        }
    }

    /// Null for a file that Zotero has not indexed, or not synced.
    pub async fn full_text(&self, file: &str) -> Result<Value> {
        let response = self.get(below(&self.library, &["items", file, "fulltext"])).await?;
        if response.status == 404 { Ok(Value::Null) } else { self.service.read(&response) }
    }

    async fn key_owner(&self, base: &Url) -> Result<String> {
        if self.key.is_none() {
            return Err(self.service.lacks("a key, or the number of a public library"));
        }
        let reply: Value =
            self.service.read(&self.get(below(base, &["keys", "current"])).await?)?;
        reply["userID"].as_u64().map(|id| id.to_string()).ok_or_else(|| self.service.unreadable())
    }

    async fn get(&self, url: Url) -> Result<Response> {
        while let Ok(wait) =
            Duration::try_from(self.clock.now().duration_until(self.not_before.get()))
            && !wait.is_zero()
        {
            self.clock.sleep(wait).await;
        }
        let mut request = Request::get(url).header("zotero-api-version", "3");
        if let Some(key) = &self.key {
            request = request.header("zotero-api-key", key.expose());
        }
        if self.is_local {
            // Without it the app drops whatever a browser sends.
            request = request.header("zotero-allowed-request", "1");
        }
        let response = self.service.send(request).await;
        if self.is_local && response.as_ref().map_or(true, |response| response.status == 403) {
            let cause = "is not running, or its local API is off";
            return Err(self.service.failure(FailureKind::Settings, cause, LOCAL_ADVICE));
        }
        let response = response?;
        if response.status == 403 {
            let next_step = "Give a key that may read this library.";
            return Err(self.service.refusal(
                &response,
                FailureKind::Key,
                "refused access",
                next_step,
            ));
        }
        if let Some(seconds) = response.header("backoff").and_then(|wait| wait.parse::<u64>().ok())
        {
            let pause = Duration::from_secs(seconds.min(LONGEST_BACKOFF_SECONDS));
            self.not_before.set(self.not_before.get().max(self.clock.now() + pause));
        }
        Ok(response)
    }
}
