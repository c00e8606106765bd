//! Searches Elasticsearch and OpenSearch. Their own fusion needs a licence or a pipeline, so each
//! kind of search is a request of its own, and the ranks are fused here.

use std::rc::Rc;
use std::time::Duration;

use async_lock::OnceCell;
use async_trait::async_trait;
use futures::future::join_all;
use serde_json::{Value, json};

use super::cluster::{Cluster, USUAL_INDEX};
use super::methods::{Method, USUAL_ELSER, methods, property};
use super::rows::member;
use super::{Dialect, Endpoint, EndpointSettings, RESULTS, StoredRow, endpoint_info};
use crate::host::{Failure, FailureKind, Network, Request, Response, Result};
use crate::library::Document;
use crate::sources::description::SourceField;
use crate::sources::service::given;
use crate::sources::{Query, Source, SourceInfo};

const FUSION_CONSTANT: f32 = 60.0;
/// ELSER's first call can hang while its model starts, and must not cost the other results.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(12);

pub struct Elastic {
    cluster: Cluster,
    settings: EndpointSettings,
    methods: OnceCell<Vec<Method>>,
}

impl Elastic {
    pub fn info(dialect: Dialect) -> SourceInfo {
        let vector_hint = "Only for all-MiniLM-L6-v2 vectors. A pushed library's is found unasked.";
        let mut fields = vec![
            SourceField::text("index", "Index").or(USUAL_INDEX),
            SourceField::text("username", "User name"),
            SourceField::secret("password", "Password"),
            SourceField::text("vector_field", "Vector field").hint(vector_hint).advanced(),
            SourceField::text("sparse_field", "Sparse vector field").advanced(),
        ];
        let model = SourceField::text("inference_id", "Sparse model's id").advanced();
        let kind = match dialect {
            Dialect::Elasticsearch => {
                let key = SourceField::secret("key", "API key");
                fields
                    .insert(1, key.hint("In its encoded form. Or give a user name and password."));
                fields.push(model.or(USUAL_ELSER));
                "elasticsearch"
            }
            Dialect::OpenSearch => {
                fields.push(model);
                "opensearch"
            }
        };
        SourceInfo {
            kind,
            name: dialect.name(),
            about: "An index of your own, searched by keyword and, where it can be, by meaning.",
            receives: "Your cluster is sent each claim that you check, and its vector.",
            ..endpoint_info("Such as https://localhost:9200.", fields, &["id_field"])
        }
    }

    pub fn new(dialect: Dialect, settings: &EndpointSettings, network: &Network) -> Result<Self> {
        let cluster = Cluster::new(dialect, settings, network)?;
        Ok(Self { cluster, settings: settings.clone(), methods: OnceCell::new() })
    }

    async fn find_methods(&self) -> Result<Vec<Method>> {
        let Endpoint { service, fields, .. } = &self.cluster.endpoint;
        let response = self.cluster.mapping_reply().await?;
        // A key that may search need not be allowed to read the mapping.
        let mapping = match response.status {
            403 => Value::Null,
            _ => (self.cluster.mappings(&response)?.into_iter())
                .find(|mapping| !property(mapping, &fields.text).is_null())
                .ok_or_else(|| fields.no_text(service))?,
        };
        methods(&mapping, self.cluster.dialect, &self.settings).map_err(|cause| {
            service.failure(FailureKind::Settings, &cause, "Correct the fields in its settings.")
        })
    }

    /// What each method found, or `None` where the cluster's licence does not cover it.
    async fn try_each(
        &self,
        query: &Query,
    ) -> Result<Vec<(&Method, Option<Result<Vec<Document>>>)>> {
        let methods = self.methods.get_or_try_init(|| self.find_methods()).await?;
        let search = |method| async move {
            let fields = &self.cluster.endpoint.fields;
            let response = async { self.post(Method::body(method, query, fields)?).await }.await;
            let is_optional = !matches!(method, Method::Keywords);
            let is_unlicensed = is_optional && response.as_ref().is_ok_and(refuses_licence);
            (method, (!is_unlicensed).then(|| self.hits(&response?)))
        };
        Ok(join_all(methods.iter().map(search)).await)
    }

    async fn post(&self, mut body: Value) -> Result<Response> {
        body["size"] = RESULTS.into();
        body["_source"] = json!(self.cluster.endpoint.fields.names());
        let request = Request::post_json(self.cluster.url(&["_search"]), &body);
        self.cluster.send(Request { timeout: SEARCH_TIMEOUT, ..request }).await
    }

    /// Part of a result is used, but a partial search that found nothing has failed.
    fn hits(&self, response: &Response) -> Result<Vec<Document>> {
        let Endpoint { service, fields, .. } = &self.cluster.endpoint;
        let reply = service.read(response)?;
        let hits = service.list(&reply, "/hits/hits")?;
        let is_partial =
            reply["timed_out"] == true || reply["_shards"]["failed"].as_u64() > Some(0);
        let document = |hit: &Value| {
            fields.document(&hit["_id"], member(&hit["_source"], &fields.text), &hit["_source"])
        };
        match hits.iter().filter_map(document).collect::<Vec<_>>() {
            documents if !documents.is_empty() => Ok(documents),
            _ if !hits.is_empty() => Err(fields.no_text(service)),
            _ if is_partial => Err(service.failure(
                FailureKind::Service,
                "searched only a part of the index",
                "Check the cluster's health, then try again.",
            )),
            nothing => Ok(nothing),
        }
    }
}

#[async_trait(?Send)]
impl Source for Elastic {
    fn name(&self) -> &str {
        self.cluster.endpoint.service.name()
    }

    fn wants_vector(&self) -> bool {
        let is_by_vector = |method: &Method| matches!(method, Method::Vector { .. });
        self.methods.get().is_none_or(|methods| methods.iter().any(is_by_vector))
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let mut lists = Vec::new();
        let mut failure = None;
        for outcome in self.try_each(query).await?.into_iter().filter_map(|(_, outcome)| outcome) {
            match outcome {
                Ok(list) => lists.push(list),
                Err(cause) => failure = failure.or(Some(cause)),
            }
        }
        let documents = fuse(lists);
        failure.filter(|_| documents.is_empty()).map_or(Ok(documents), Err)
    }

    async fn nearest(&self, query: &Query) -> Result<Vec<Document>> {
        let methods = self.methods.get_or_try_init(|| self.find_methods()).await?;
        match methods.iter().find(|method| matches!(method, Method::Vector { .. })) {
            Some(method) => {
                self.hits(&self.post(method.body(query, &self.cluster.endpoint.fields)?).await?)
            }
            None => Ok(Vec::new()),
        }
    }

    /// A push names its embedder in the index. A search that fails has been reported by `test`.
    async fn embedded_rows(&self, query: &Query) -> Result<Vec<StoredRow>> {
        if given(&self.settings.vector_field).is_none() {
            return Ok(Vec::new());
        }
        let rows = self.nearest(query).await.unwrap_or_default().into_iter();
        Ok(rows.map(|document| StoredRow { document, vector: None }).collect())
    }

    /// A search for the id, since `_mget` refuses an alias of several indices.
    async fn fetch_again(&self, kept: &Rc<Document>) -> Result<Option<Rc<Document>>> {
        let response = self.post(json!({ "query": { "ids": { "values": [kept.id] } } })).await?;
        let namesakes = self.hits(&response)?.into_iter();
        Ok(namesakes.min_by_key(|document| document.text != kept.text).map(Rc::new))
    }

    async fn test(&self, query: &Query) -> Result<String> {
        let sample = self.hits(&self.post(json!({ "query": { "match_all": {} } })).await?)?;
        let mut working = Vec::new();
        let mut remarks = String::new();
        for (method, outcome) in self.try_each(query).await? {
            let name = method.name();
            match outcome {
                Some(Ok(_)) => working.push(name),
                Some(Err(failure)) if working.is_empty() => return Err(failure),
                Some(Err(Failure { message, .. })) => {
                    remarks += &format!("; {name} failed: {}", message.trim_end_matches('.'));
                }
                None => remarks += &format!("; the cluster's licence does not cover {name}"),
            }
        }
        if sample.is_empty() {
            remarks += "; the index is empty";
        }
        Ok(format!("{} can be searched by {}{remarks}.", self.name(), working.join(" and by ")))
    }
}

fn refuses_licence(response: &Response) -> bool {
    !response.is_success() && response.text().contains("license is non-compliant")
}

/// Reciprocal rank fusion.
fn fuse(lists: Vec<Vec<Document>>) -> Vec<Document> {
    let mut scored: Vec<(f32, Document)> = Vec::new();
    for (rank, document) in lists.into_iter().flat_map(|list| (1u8..=u8::MAX).zip(list)) {
        let score = (FUSION_CONSTANT + f32::from(rank)).recip();
        match scored.iter_mut().find(|(_, known)| *known == document) {
            Some((sum, _)) => *sum += score,
            None => scored.push((score, document)),
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(RESULTS).map(|(_, document)| document).collect()
}
