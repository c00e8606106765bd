//! Copies a library into an Elasticsearch or OpenSearch index, one row a passage.

use std::collections::HashSet;
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

use super::cluster::Cluster;
use super::methods::VECTOR_FIELD;
use super::rows::DOUBTFUL_FIELD;
use super::{Dialect, rounded};
use crate::host::{Failure, FailureKind, Method, Request, Result};
use crate::library::{Document, Passage};
use crate::models::{EMBEDDER_ID, EMBEDDING_SIZE};
use crate::structure::{doubtful_words, pictures};
use crate::text::utf16_len;

const FORMAT_VERSION: u64 = 1;
/// About a megabyte.
const ROWS_PER_REQUEST: usize = 200;
const DOCUMENTS_PER_SWEEP: usize = 1000;
/// A row's id may have 512 bytes.
const LONGEST_READABLE_ID: usize = 400;
const WRITE_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PushReport {
    /// Documents of which every passage was stored.
    pub documents: usize,
    pub passages: usize,
    /// Passages of an earlier push that their documents no longer have.
    pub dropped: u64,
    /// False for an OpenSearch that lacks the k-NN plug-in.
    pub has_vectors: bool,
    /// One for each document that the index refused, in whole or in part.
    pub failures: Vec<Failure>,
}

/// What is known of a document while its passages go by.
struct Version {
    id: String,
    /// Tells this push's rows from those of another text.
    revision: String,
    /// How far its text has been measured, in bytes and in UTF-16 units.
    measured: (usize, usize),
}

impl Version {
    fn of(document: &Document) -> Self {
        let revision = digest(&format!("{}\0{}", document.id, document.text));
        Self { id: document.id.clone(), revision, measured: (0, 0) }
    }

    fn page_of(&mut self, Passage { document, span, .. }: &Passage) -> Option<usize> {
        let starts = document.page_starts.as_ref()?;
        let offset = self.measured.1 + utf16_len(&document.text[self.measured.0..span.start]);
        self.measured = (span.start, offset);
        Some(starts.partition_point(|start| *start as usize <= offset).max(1))
    }
}

impl Cluster {
    /// `passages` come in their documents' order.
    pub async fn push(
        &self,
        mut passages: impl ExactSizeIterator<Item = (Passage, Option<Vec<f32>>)>,
        on_progress: &dyn Fn(usize, usize),
    ) -> Result<PushReport> {
        let service = &self.endpoint.service;
        let mut report = PushReport { has_vectors: self.prepare().await?, ..PushReport::default() };
        let total = passages.len();
        let mut versions: Vec<Version> = Vec::new();
        let mut refused = HashSet::new();
        while passages.len() > 0 {
            let batch: Vec<_> = passages.by_ref().take(ROWS_PER_REQUEST).collect();
            let mut lines = String::new();
            for (passage, vector) in &batch {
                let current = versions.pop_if(|version| version.id == passage.document.id);
                let mut version = current.unwrap_or_else(|| Version::of(&passage.document));
                let vector = vector.as_deref().filter(|_| report.has_vectors);
                let action = json!({ "index": { "_id": row_id(passage) } });
                lines += &format!("{action}\n{}\n", row(passage, vector, &mut version));
                versions.push(version);
            }
            let reply = self.post("_bulk", None, "application/x-ndjson", lines).await?;
            let items = service.list(&reply, "/items")?;
            if items.len() != batch.len() {
                return Err(service.unreadable());
            }
            for (item, (passage, _)) in items.iter().zip(&batch) {
                if matches!(item["index"]["status"].as_u64(), Some(200..300)) {
                    report.passages += 1;
                } else if refused.insert(passage.document.id.clone()) {
                    report.failures.push(self.refused(&passage.document, &item["index"]));
                }
            }
            on_progress(total - passages.len(), total);
        }
        // A document that was refused keeps what an earlier push gave it.
        versions.retain(|version| !refused.contains(&version.id));
        report.documents = versions.len();
        self.post("_refresh", None, "application/json", String::new()).await?;
        for versions in versions.chunks(DOCUMENTS_PER_SWEEP) {
            report.dropped += self.drop_earlier(versions).await?;
        }
        Ok(report)
    }

    /// Creates the index, or makes sure that a push did. Says whether it holds vectors.
    async fn prepare(&self) -> Result<bool> {
        let service = &self.endpoint.service;
        let response = self.mapping_reply().await?;
        if response.status == 404 {
            return self.create().await;
        }
        let mappings = self.mappings(&response)?;
        match mappings.iter().map(|mapping| &mapping["_meta"]["plumbline"]).collect::<Vec<_>>()[..]
        {
            [mark] if *mark == own_mark(true) => Ok(true),
            [mark] if *mark == own_mark(false) => Ok(false),
            _ => Err(service.failure(
                FailureKind::Settings,
                "is an index that this version of Plumbline did not make, so it was left alone",
                "Name a new index.",
            )),
        }
    }

    async fn create(&self) -> Result<bool> {
        let put = |with_vectors| {
            let request = Request::post_json(self.url(&[]), &layout(self.dialect, with_vectors));
            self.send(Request { method: Method::Put, timeout: WRITE_TIMEOUT, ..request })
        };
        let response = put(true).await?;
        let lacks_plugin = response.status == 400 && response.text().contains("[index.knn]");
        let response = if lacks_plugin { put(false).await? } else { response };
        self.endpoint.service.read::<Value>(&response).map(|_| !lacks_plugin)
    }

    async fn drop_earlier(&self, versions: &[Version]) -> Result<u64> {
        let (ids, revisions): (Vec<_>, Vec<_>) =
            versions.iter().map(|version| (&version.id, &version.revision)).unzip();
        let body = json!({ "query": { "bool": {
            "filter": { "terms": { "document_id": ids } },
            "must_not": { "terms": { "revision": revisions } },
        } } });
        let query = Some("refresh=true");
        let reply =
            self.post("_delete_by_query", query, "application/json", body.to_string()).await?;
        let is_whole = reply["timed_out"] != true && reply["failures"][0].is_null();
        reply["deleted"].as_u64().filter(|_| is_whole).ok_or_else(|| {
            let cause = "stored the passages, but did not drop all the old ones";
            self.endpoint.service.failure(FailureKind::Service, cause, "Push again.")
        })
    }

    async fn post(
        &self,
        action: &str,
        query: Option<&str>,
        media_type: &str,
        body: String,
    ) -> Result<Value> {
        let mut url = self.url(&[action]);
        url.set_query(query);
        let body = Some(body).filter(|body| !body.is_empty());
        let request =
            Request { method: Method::Post, body, timeout: WRITE_TIMEOUT, ..Request::get(url) };
        self.endpoint.service.read(&self.send(request.header("content-type", media_type)).await?)
    }

    fn refused(&self, document: &Document, item: &Value) -> Failure {
        let service = &self.endpoint.service;
        let name: String = document.id.chars().take(80).collect();
        let reason = service.reason(item).unwrap_or_else(|| format!("status {}", item["status"]));
        let cause = format!("refused a passage of “{name}” ({reason})");
        service.failure(FailureKind::Service, &cause, "Mend the cause, then push again.")
    }
}

fn own_mark(with_vectors: bool) -> Value {
    match with_vectors {
        true => json!({ "version": FORMAT_VERSION, "embedder": EMBEDDER_ID }),
        false => json!({ "version": FORMAT_VERSION }),
    }
}

fn layout(dialect: Dialect, with_vectors: bool) -> Value {
    let prose = json!({ "type": "text", "analyzer": "english" });
    let mut properties = json!({
        "title": prose,
        "text": prose,
        "date": { "type": "date", "format": "strict_date_optional_time" },
        "page": { "type": "integer" },
        "document_id": { "type": "keyword" },
    });
    for label in ["revision", "url", "source", "authors", "licence", "collection", DOUBTFUL_FIELD] {
        properties[label] = json!({ "type": "keyword", "ignore_above": 2048 });
    }
    let mut settings = json!({});
    match (with_vectors, dialect) {
        (false, _) => {}
        (true, Dialect::Elasticsearch) => {
            properties[VECTOR_FIELD] = json!({
                "type": "dense_vector", "dims": EMBEDDING_SIZE, "index": true, "similarity": "cosine",
            });
        }
        (true, Dialect::OpenSearch) => {
            settings["index.knn"] = true.into();
            properties[VECTOR_FIELD] = json!({
                "type": "knn_vector",
                "dimension": EMBEDDING_SIZE,
                "method": { "name": "hnsw", "engine": "lucene", "space_type": "cosinesimil" },
            });
        }
    }
    let mappings =
        json!({ "_meta": { "plumbline": own_mark(with_vectors) }, "properties": properties });
    json!({ "settings": settings, "mappings": mappings })
}

fn row(passage: &Passage, vector: Option<&[f32]>, version: &mut Version) -> Value {
    let document = &passage.document;
    let mut row = json!({
        "document_id": document.id,
        "revision": version.revision,
        "title": document.title,
        "text": passage.text(),
        "url": document.url,
        "date": document.known_date(),
        "source": document.source,
        "authors": document.authors,
        "licence": document.licence,
        "collection": document.collection,
        "page": version.page_of(passage),
    });
    // A passage's blocks cost a walk through its document.
    let blocks = pictures(document.blocks()).next().map(|_| passage.blocks()).unwrap_or_default();
    if let Some(words) = doubtful_words(passage.text(), &blocks) {
        row[DOUBTFUL_FIELD] = words.into();
    }
    if let Some(vector) = vector {
        row[VECTOR_FIELD] = rounded(vector).into();
    }
    row
}

fn row_id(Passage { document, id, .. }: &Passage) -> String {
    match document.id.len() {
        ..=LONGEST_READABLE_ID => format!("{}#{id}", document.id),
        _ => format!("{}#{id}", digest(&document.id)),
    }
}

fn digest(text: &str) -> String {
    format!("{:032x}", xxh3_128(text.as_bytes()))
}
