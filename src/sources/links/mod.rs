//! Reads the page or PDF behind a link, and keeps strangers' links out of the user's network.

mod faults;
mod guard;
mod missing;
#[cfg(test)]
pub mod tests;

use std::cell::RefCell;
use std::collections::HashMap;
use std::net::IpAddr;
use std::rc::Rc;
use std::time::Duration;

use async_lock::{OnceCell, Semaphore};
use async_trait::async_trait;
use serde::Deserialize;
use url::{Origin, Url};

pub use guard::looks_private;

use crate::host::{Clock, Failure, FailureKind, NetworkError, Response, Result, within};
use crate::library::Document;

const MAX_BYTES: usize = 64 << 20;
const MAX_REDIRECTS: usize = 10;
const TIME_TO_FETCH: Duration = Duration::from_secs(60);
const TIME_TO_READ: Duration = Duration::from_secs(120);
const LINKS_AT_ONCE: usize = 3;
/// The status of a redirect in a browser.
const OPAQUE_REDIRECT: u16 = 0;

/// What the host does for a link. Dropping a future stops its work.
#[async_trait(?Send)]
pub trait LinkHost {
    /// What a name resolves to. A browser cannot tell, and gives no address.
    async fn resolve(&self, name: &str) -> Result<Vec<IpAddr>, NetworkError>;

    /// One GET, without cookies and without following a redirect. If there are `addresses` it
    /// connects to no other, so that a name cannot change its answer after it was checked.
    async fn get(
        &self,
        url: &Url,
        addresses: &[IpAddr],
        max_bytes: usize,
    ) -> Result<Response, NetworkError>;

    /// `name` is what messages call the file.
    async fn read(&self, name: &str, url: &Url, response: &Response) -> Result<FileContents>;
}

#[derive(Default, Deserialize)]
pub struct FileContents {
    pub documents: Vec<Document>,
    pub problems: Vec<Failure>,
}

type PendingPage = Rc<OnceCell<Result<Rc<Document>>>>;

/// One is made for each job, and fetches each address once.
pub struct LinkReader {
    host: Rc<dyn LinkHost>,
    clock: Rc<dyn Clock>,
    allowed: Vec<Origin>,
    readings: RefCell<HashMap<Url, PendingPage>>,
    turns: Semaphore,
}

impl LinkReader {
    /// `allowed_origins` may be fetched although they are local or private.
    pub fn new(
        host: Rc<dyn LinkHost>,
        clock: Rc<dyn Clock>,
        allowed_origins: &[String],
    ) -> Result<Self> {
        let allowed = allowed_origins.iter().enumerate().map(|(index, origin)| {
            Ok(web_address(origin, None).map_err(|fault| faults::origin(index, fault))?.origin())
        });
        Ok(Self {
            host,
            clock,
            allowed: allowed.collect::<Result<_>>()?,
            readings: RefCell::default(),
            turns: Semaphore::new(LINKS_AT_ONCE),
        })
    }

    /// The document's id is the link, and its `url` is where the link's redirects ended.
    ///
    /// Naming a link allows its own origin, and no other that it redirects to.
    pub async fn read(&self, url: &str, named_by_user: bool) -> Result<Rc<Document>> {
        let url = web_address(url, None)?;
        let named = named_by_user.then(|| url.origin());
        // Before the lookup, so that what the user named is not handed to a page's link.
        let addresses = self.admit(&url, named.as_ref()).await?;
        let reading = self.readings.borrow_mut().entry(url.clone()).or_default().clone();
        let read = async || {
            let _turn = self.turns.acquire().await;
            let fetching = self.fetch(url.clone(), addresses, named.as_ref());
            let (last, response) = self.in_time(&url, fetching).await?;
            let document = self.document(&last, &response).await?;
            Ok(Rc::new(Document { id: url.to_string(), url: Some(last.into()), ..document }))
        };
        reading.get_or_init(read).await.clone()
    }

    /// A stranger's link, for a caller that cannot wait as long as a link may take.
    pub async fn read_within(&self, url: &str, limit: Duration) -> Result<Rc<Document>> {
        let late = NetworkError::TimedOut(limit.as_secs());
        match within(&*self.clock, limit, self.read(url, false)).await {
            Some(read) => read,
            None => Err(faults::network(&web_address(url, None)?, &late)),
        }
    }

    /// The addresses to connect to, if the link may be fetched.
    async fn admit(&self, url: &Url, named: Option<&Origin>) -> Result<Vec<IpAddr>> {
        if self.allowed.iter().chain(named).any(|origin| *origin == url.origin()) {
            return Ok(Vec::new());
        }
        if guard::looks_private(url) {
            return Err(faults::private(url));
        }
        let Some(name) = url.domain() else { return Ok(Vec::new()) };
        let resolving =
            async { self.host.resolve(name).await.map_err(|error| faults::network(url, &error)) };
        let addresses = self.in_time(url, resolving).await?;
        if addresses.iter().copied().any(guard::is_private) {
            return Err(faults::private(url));
        }
        Ok(addresses)
    }

    async fn fetch(
        &self,
        mut url: Url,
        mut addresses: Vec<IpAddr>,
        named: Option<&Origin>,
    ) -> Result<(Url, Response)> {
        for _ in 0..=MAX_REDIRECTS {
            let sent = self.host.get(&url, &addresses, MAX_BYTES).await;
            let response = sent.map_err(|error| faults::network(&url, &error))?;
            match response.status {
                200..=299 => return Ok((url, response)),
                OPAQUE_REDIRECT | 301..=303 | 307 | 308 => {}
                status => return Err(faults::status(&url, status)),
            }
            let location =
                response.header("location").ok_or_else(|| faults::hidden_redirect(&url))?;
            let next = web_address(location, Some(&url)).map_err(|_| {
                faults::redirect(&url, "redirects to something that is not a plain web address")
            })?;
            addresses = self.admit(&next, named).await.map_err(|failure| Failure {
                message: format!("{} redirects, and {}", faults::name(&url), failure.message),
                ..failure
            })?;
            url = next;
        }
        Err(faults::redirect(&url, &format!("still redirects after {MAX_REDIRECTS} redirects")))
    }

    async fn document(&self, url: &Url, response: &Response) -> Result<Document> {
        let content_type = response.header("content-type").unwrap_or_default();
        let media_type = content_type.split(';').next().unwrap_or_default().trim().to_lowercase();
        if is_unreadable(&media_type) {
            return Err(faults::unsupported(url, &media_type));
        }
        let name = faults::name(url);
        let reading = within(&*self.clock, TIME_TO_READ, self.host.read(&name, url, response));
        let FileContents { mut documents, mut problems } = reading.await.ok_or_else(|| {
            faults::of(url, FailureKind::Input, "takes too long to read", "Use a shorter version.")
        })??;
        documents.retain(|document| !document.text.trim().is_empty());
        match documents.len() {
            0 => Err(problems.drain(..).next().unwrap_or_else(|| faults::no_text(url))),
            1 if missing::says_it_is_missing(&documents[0]) => Err(faults::missing(url)),
            1 => Ok(documents.remove(0)),
            count => Err(faults::of(
                url,
                FailureKind::Input,
                &format!("holds {count} documents, not one"),
                "Download it, and add the file to the library.",
            )),
        }
    }

    async fn in_time<T>(&self, url: &Url, work: impl Future<Output = Result<T>>) -> Result<T> {
        let late = || Err(faults::network(url, &NetworkError::TimedOut(TIME_TO_FETCH.as_secs())));
        within(&*self.clock, TIME_TO_FETCH, work).await.unwrap_or_else(late)
    }
}

/// Servers label documents carelessly, so only what surely holds no prose is turned away.
fn is_unreadable(media_type: &str) -> bool {
    let (kind, format) = media_type.split_once('/').unwrap_or_default();
    matches!(kind, "image" | "audio" | "video" | "font" | "model")
        || matches!(format, "zip" | "gzip" | "x-tar" | "wasm" | "javascript" | "css")
}

/// The message leaves the text out, since it could hold a password.
fn web_address(text: &str, base: Option<&Url>) -> Result<Url> {
    let is_plain =
        |url: &Url| matches!(url.scheme(), "http" | "https") && !url.authority().contains('@');
    let parsed = Url::options().base_url(base).parse(text.trim());
    let mut url = parsed.ok().filter(is_plain).ok_or_else(|| {
        Failure::new(
            FailureKind::Input,
            "That is not a plain web address.",
            "Give one that starts with http:// or https://, and has no user name or password.",
        )
    })?;
    url.set_fragment(None);
    Ok(url)
}
