//! PostgreSQL with pgvector, through a function that PostgREST or Supabase exposes.

use std::cell::Cell;

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{Endpoint, EndpointSettings, RESULTS, StoredRow, endpoint_info, vector_of};
use crate::host::{FailureKind, Network, Request, Response, Result};
use crate::library::Document;
use crate::sources::description::SourceField;
use crate::sources::service::{below, given, with_bearer};
use crate::sources::{Query, Source, SourceInfo, counted};

const NAME: &str = "PostgreSQL";
const USUAL_FUNCTION: &str = "match_passages";

pub struct Postgrest {
    endpoint: Endpoint,
    function: String,
    /// Many existing functions take a vector and no words.
    takes_text: Cell<bool>,
}

impl Postgrest {
    pub fn info() -> SourceInfo {
        let fields = vec![
            SourceField::secret("key", "Key").hint("A JWT, or Supabase's publishable key."),
            SourceField::text("function", "Search function").or(USUAL_FUNCTION),
        ];
        SourceInfo {
            kind: "postgrest",
            name: NAME,
            about: "A pgvector table of all-MiniLM-L6-v2 vectors, through PostgREST or Supabase.",
            receives: "Your database is sent each claim that you check, and its vector.",
            ..endpoint_info("PostgREST's address. Supabase's ends in /rest/v1.", fields, &[])
        }
    }

    pub fn new(settings: &EndpointSettings, network: &Network) -> Result<Self> {
        let function = given(&settings.function);
        Ok(Self {
            endpoint: Endpoint::new(NAME, function, settings, network)?,
            function: function.unwrap_or(USUAL_FUNCTION).to_owned(),
            takes_text: Cell::new(true),
        })
    }

    async fn call(&self, query: &Query, with_text: bool) -> Result<Response> {
        let Endpoint { service, url, key, .. } = &self.endpoint;
        let mut body = json!({ "query_embedding": vector_of(query)?, "match_count": RESULTS });
        if with_text {
            // PostgreSQL's text cannot hold a zero byte.
            body["query_text"] = query.text.as_str().replace('\0', " ").into();
        }
        let mut request = Request::post_json(below(url, &["rpc", &self.function]), &body);
        if let Some(key) = key {
            // Supabase refuses its own keys as bearer tokens.
            let token = Some(key).filter(|key| !key.expose().starts_with("sb_"));
            request = with_bearer(request.header("apikey", key.expose()), token);
        }
        service.send(request).await
    }
}

#[async_trait(?Send)]
impl Source for Postgrest {
    fn name(&self) -> &str {
        self.endpoint.service.name()
    }

    fn wants_vector(&self) -> bool {
        true
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let Endpoint { service, fields, .. } = &self.endpoint;
        let is_unknown =
            |reply: &Response| reply.status == 404 && reply.text().contains("PGRST202");
        let with_text = self.takes_text.get();
        let mut response = self.call(query, with_text).await?;
        if with_text && is_unknown(&response) {
            response = self.call(query, false).await?;
            self.takes_text.set(is_unknown(&response));
        }
        if is_unknown(&response) {
            let cause = format!("has no function {}(query_embedding, match_count)", self.function);
            let next_step = "Create it with pgvector.sql from the manual, or correct its name.";
            return Err(service.failure(FailureKind::Settings, &cause, next_step));
        }
        let reply: Value = service.read(&response)?;
        fields.documents(service.list(&reply, "")?, service)
    }

    async fn embedded_rows(&self, query: &Query) -> Result<Vec<StoredRow>> {
        let rows = self.search(query).await?.into_iter();
        Ok(rows.map(|document| StoredRow { document, vector: None }).collect())
    }

    async fn test(&self, query: &Query) -> Result<String> {
        let found = self.search(query).await?.len();
        let by = if self.takes_text.get() { "keyword and vector" } else { "vector" };
        let doubt = match found {
            0 => ", so the table may be empty, or hidden from this key by row-level security",
            _ => "",
        };
        Ok(format!("{} searched by {by} and gave {}{doubt}.", self.name(), counted(found, "row")))
    }
}
