//! A Chroma collection, through version 2 of its HTTP API, which searches by vector only.

use std::rc::Rc;

use async_lock::OnceCell;
use async_trait::async_trait;
use serde_json::{Value, json};
use url::Url;

use super::{
    Endpoint, EndpointSettings, RESULTS, StoredRow, endpoint_info, stored_vector, vector_of,
};
use crate::host::{FailureKind, Network, Request, Result};
use crate::library::Document;
use crate::models::EMBEDDING_SIZE;
use crate::sources::description::SourceField;
use crate::sources::reading::text_of;
use crate::sources::service::{below, given};
use crate::sources::{Query, Source, SourceInfo, counted};

const NAME: &str = "Chroma";
const USUAL_TENANT: &str = "default_tenant";
const USUAL_DATABASE: &str = "default_database";
const INCLUDE: [&str; 2] = ["documents", "metadatas"];

pub struct Chroma {
    endpoint: Endpoint,
    collections: Url,
    collection: String,
    collection_id: OnceCell<String>,
}

impl Chroma {
    pub fn info() -> SourceInfo {
        let fields = vec![
            SourceField::text("collection", "Collection").required(),
            SourceField::secret("key", "API key"),
            SourceField::text("tenant", "Tenant").or(USUAL_TENANT).advanced(),
            SourceField::text("database", "Database").or(USUAL_DATABASE).advanced(),
        ];
        SourceInfo {
            kind: "chroma",
            name: NAME,
            about: "A collection embedded with all-MiniLM-L6-v2, which is Chroma's default.",
            receives: "Your Chroma server is sent the vector of each claim that you check.",
            ..endpoint_info("Such as http://localhost:8000.", fields, &["id_field", "text_field"])
        }
    }

    pub fn new(settings: &EndpointSettings, network: &Network) -> Result<Self> {
        let collection = given(&settings.collection);
        let endpoint = Endpoint::new(NAME, collection, settings, network)?;
        let tenant = given(&settings.tenant).unwrap_or(USUAL_TENANT);
        let database = given(&settings.database).unwrap_or(USUAL_DATABASE);
        let path = ["api", "v2", "tenants", tenant, "databases", database, "collections"];
        Ok(Self {
            collection: collection.ok_or_else(|| endpoint.service.lacks("a collection"))?.into(),
            collections: below(&endpoint.url, &path),
            collection_id: OnceCell::new(),
            endpoint,
        })
    }

    async fn call(&self, mut request: Request) -> Result<Value> {
        let service = &self.endpoint.service;
        if let Some(key) = &self.endpoint.key {
            request = request.header("x-chroma-token", key.expose());
        }
        let response = service.send(request).await?;
        if response.status == 422 && response.text().contains("Quota exceeded") {
            return Err(service.spent(&response));
        }
        service.read(&response)
    }

    async fn find_collection(&self) -> Result<String> {
        let service = &self.endpoint.service;
        let reply = self.call(Request::get(below(&self.collections, &[&self.collection]))).await?;
        if let Some(size) = reply["dimension"].as_u64().filter(|n| *n != EMBEDDING_SIZE as u64) {
            let cause = format!("holds vectors of {size} numbers, not {EMBEDDING_SIZE}");
            let next_step = "Use a collection that was embedded with all-MiniLM-L6-v2.";
            return Err(service.failure(FailureKind::Settings, &cause, next_step));
        }
        text_of(&reply["id"]).ok_or_else(|| service.unreadable())
    }

    /// A reply has parallel columns. `within` leads from each to the list of its cells.
    async fn records(&self, action: &str, body: &Value, within: &str) -> Result<Vec<StoredRow>> {
        let Endpoint { service, fields, .. } = &self.endpoint;
        let id = self.collection_id.get_or_try_init(|| self.find_collection()).await?;
        let reply =
            self.call(Request::post_json(below(&self.collections, &[id, action]), body)).await?;
        let ids = service.list(&reply, &format!("/ids{within}"))?;
        let cell = |column: &str, row: usize| {
            reply.pointer(&format!("/{column}{within}/{row}")).unwrap_or(&Value::Null)
        };
        let record = |(row, id)| {
            let document = fields.document(id, cell("documents", row), cell("metadatas", row))?;
            Some(StoredRow { document, vector: stored_vector(cell("embeddings", row)) })
        };
        let documents: Vec<_> = ids.iter().enumerate().filter_map(record).collect();
        if documents.is_empty() && !ids.is_empty() {
            let next_step = "Store each record's text as its document.";
            return Err(service.failure(
                FailureKind::Settings,
                "has records with no text",
                next_step,
            ));
        }
        Ok(documents)
    }

    async fn query(&self, query: &Query, include: &[&str]) -> Result<Vec<StoredRow>> {
        let vectors = [vector_of(query)?];
        let body = json!({ "query_embeddings": vectors, "n_results": RESULTS, "include": include });
        self.records("query", &body, "/0").await
    }
}

#[async_trait(?Send)]
impl Source for Chroma {
    fn name(&self) -> &str {
        self.endpoint.service.name()
    }

    fn wants_vector(&self) -> bool {
        true
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        Ok(self.query(query, &INCLUDE).await?.into_iter().map(|row| row.document).collect())
    }

    async fn embedded_rows(&self, query: &Query) -> Result<Vec<StoredRow>> {
        self.query(query, &["documents", "metadatas", "embeddings"]).await
    }

    async fn fetch_again(&self, kept: &Rc<Document>) -> Result<Option<Rc<Document>>> {
        let body = json!({ "ids": [kept.id], "include": INCLUDE });
        Ok(self.records("get", &body, "").await?.pop().map(|row| Rc::new(row.document)))
    }

    async fn test(&self, query: &Query) -> Result<String> {
        let found = counted(self.search(query).await?.len(), "record");
        Ok(format!("{} searched by vector and gave {found}.", self.name()))
    }
}
