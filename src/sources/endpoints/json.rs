//! The plain JSON endpoint that `docs/reference/sources.md` defines.

use async_trait::async_trait;
use serde_json::json;

use super::{Endpoint, EndpointSettings, RESULTS, endpoint_info};
use crate::host::{Network, Request, Result};
use crate::library::Document;
use crate::sources::description::SourceField;
use crate::sources::service::with_bearer;
use crate::sources::{Query, Source, SourceInfo};

const NAME: &str = "JSON endpoint";
const CONTRACT_VERSION: u32 = 1;

pub struct JsonEndpoint(Endpoint);

impl JsonEndpoint {
    pub fn info() -> SourceInfo {
        let key = SourceField::secret("key", "Key").hint("Sent as a bearer token.");
        SourceInfo {
            kind: "json",
            name: NAME,
            about: "Any archive, behind a small web service that you write.",
            receives: "Your endpoint is sent each claim that you check, and its language.",
            ..endpoint_info("Where searches are posted.", vec![key], &[])
        }
    }

    pub fn new(settings: &EndpointSettings, network: &Network) -> Result<Self> {
        Endpoint::new(NAME, None, settings, network).map(Self)
    }
}

#[async_trait(?Send)]
impl Source for JsonEndpoint {
    fn name(&self) -> &str {
        self.0.service.name()
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let Endpoint { service, url, key, fields } = &self.0;
        let body = json!({
            "version": CONTRACT_VERSION,
            "query": query.text.as_str(),
            "language": query.language,
            "limit": RESULTS,
        });
        let request = with_bearer(Request::post_json(url.clone(), &body), key.as_ref());
        let reply = service.read(&service.send(request).await?)?;
        fields.documents(service.list(&reply, "/results")?, service)
    }
}
