use std::time::Duration;

use async_trait::async_trait;
use url::Url;

/// Sends one request, with no cookies and no referrer. Dropping the future aborts it.
#[async_trait(?Send)]
pub trait Http {
    async fn send(&self, request: Request) -> Result<Response, NetworkError>;

    /// A browser names itself in `User-Agent`. Anywhere else, that is left to us.
    fn is_browser(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Get,
    Post,
    Put,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Redirects {
    /// The default, since a redirect would carry a key to another host.
    Refuse,
    Follow,
}

/// Has no `Debug`, because its headers and address may hold a key.
#[derive(Clone)]
pub struct Request {
    pub method: Method,
    pub url: Url,
    pub headers: Vec<(String, String)>,
    pub body: Option<String>,
    pub redirects: Redirects,
    pub timeout: Duration,
    /// A longer reply is refused while it is still arriving.
    pub max_bytes: usize,
}

impl Request {
    pub fn get(url: Url) -> Self {
        Self {
            method: Method::Get,
            url,
            headers: Vec::new(),
            body: None,
            redirects: Redirects::Refuse,
            timeout: Duration::from_secs(20),
            max_bytes: 16 << 20,
        }
    }

    pub fn post_json(url: Url, body: &serde_json::Value) -> Self {
        Self { method: Method::Post, body: Some(body.to_string()), ..Self::get(url) }
            .header("content-type", "application/json")
    }

    #[must_use]
    pub fn header(mut self, name: &str, value: impl Into<String>) -> Self {
        self.headers.push((name.to_owned(), value.into()));
        self
    }
}

#[derive(Clone, Debug)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Response {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let (_, value) = self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }

    /// The wait that the service asks for. A web page often cannot see this header.
    pub fn retry_after(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.header("retry-after")?.trim().parse().ok()?).ok()
    }
}

/// Why no reply arrived. Each reads on after the service's name: "Wikipedia could not be reached".
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NetworkError {
    /// Browsers do not tell being offline from a DNS, TLS or CORS failure.
    #[error("could not be reached")]
    Unreachable,
    /// It is not followed, since that would carry a key to another host.
    #[error("redirects to another address")]
    Redirected,
    #[error("broke off in the middle of its reply")]
    Interrupted,
    #[error("did not answer within {0} seconds")]
    TimedOut(u64),
    #[error("sent a reply of over {} MB", .0 >> 20)]
    TooLarge(usize),
}
