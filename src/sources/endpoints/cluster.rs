//! The connection to one index of Elasticsearch or OpenSearch.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use url::Url;

use super::{Endpoint, EndpointSettings};
use crate::host::{Network, Request, Response, Result, Secret};
use crate::sources::service::{below, given};

pub const USUAL_INDEX: &str = "plumbline";

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Elasticsearch,
    OpenSearch,
}

impl Dialect {
    pub fn name(self) -> &'static str {
        match self {
            Self::Elasticsearch => "Elasticsearch",
            Self::OpenSearch => "OpenSearch",
        }
    }
}

pub struct Cluster {
    pub(super) endpoint: Endpoint,
    pub(super) dialect: Dialect,
    index: Url,
    authorization: Option<String>,
}

impl Cluster {
    pub fn new(dialect: Dialect, settings: &EndpointSettings, network: &Network) -> Result<Self> {
        let index = given(&settings.index).unwrap_or(USUAL_INDEX);
        let mut endpoint = Endpoint::new(dialect.name(), Some(index), settings, network)?;
        let password = settings.password.as_ref().filter(|password| !password.is_empty());
        let authorization = match (&endpoint.key, given(&settings.username), password) {
            (Some(key), ..) => Some(format!("ApiKey {}", key.expose())),
            (None, Some(username), Some(password)) => {
                let token = BASE64_STANDARD.encode(format!("{username}:{}", password.expose()));
                endpoint.service.hide(password);
                endpoint.service.hide(&Secret::new(&token));
                Some(format!("Basic {token}"))
            }
            (None, Some(_), None) => return Err(endpoint.service.lacks("a password")),
            (None, None, Some(_)) => return Err(endpoint.service.lacks("a user name")),
            (None, None, None) => None,
        };
        Ok(Self { index: below(&endpoint.url, &[index]), endpoint, dialect, authorization })
    }

    /// For a push, which has no deadline.
    pub fn unhurried(mut self) -> Self {
        self.endpoint.service = self.endpoint.service.unhurried();
        self
    }

    pub(super) fn url(&self, path: &[&str]) -> Url {
        below(&self.index, path)
    }

    pub(super) async fn send(&self, mut request: Request) -> Result<Response> {
        if let Some(authorization) = &self.authorization {
            request = request.header("authorization", authorization);
        }
        self.endpoint.service.send(request).await
    }

    pub(super) async fn mapping_reply(&self) -> Result<Response> {
        self.send(Request::get(self.url(&["_mapping"]))).await
    }

    /// An alias or a pattern has one for each of its indices.
    pub(super) fn mappings(&self, response: &Response) -> Result<Vec<Value>> {
        let reply: serde_json::Map<_, _> = self.endpoint.service.read(response)?;
        Ok(reply.into_iter().map(|(_, index)| index["mappings"].clone()).collect())
    }
}
