//! The kinds of search that an Elasticsearch or OpenSearch index allows, and their queries.

use serde_json::{Value, json};

use super::rows::RowFields;
use super::{Dialect, EndpointSettings, RESULTS, vector_of};
use crate::host::Result;
use crate::models::{EMBEDDER_ID, EMBEDDING_SIZE};
use crate::sources::Query;
use crate::sources::service::given;

/// The field that a push fills.
pub const VECTOR_FIELD: &str = "embedding";
pub const USUAL_ELSER: &str = ".elser-2-elasticsearch";

pub enum Method {
    Keywords,
    Vector { field: String, dialect: Dialect },
    SemanticText { field: String },
    Sparse { field: String, model: String, dialect: Dialect },
}

impl Method {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Keywords => "keywords (BM25)",
            Self::Vector { .. } => "vectors (kNN)",
            Self::SemanticText { .. } => "semantic_text",
            Self::Sparse { dialect: Dialect::Elasticsearch, .. } => "ELSER",
            Self::Sparse { dialect: Dialect::OpenSearch, .. } => "neural sparse vectors",
        }
    }

    /// None of these queries parses its text, so no word can act as an operator.
    pub fn body(&self, query: &Query, fields: &RowFields) -> Result<Value> {
        let text = query.text.as_str();
        let clause = match self {
            Self::Keywords => json!({ "bool": { "should": [
                { "match": { &fields.text: text } },
                { "match": { &fields.title: { "query": text, "boost": 0.5 } } },
            ] } }),
            Self::Vector { field, dialect: Dialect::Elasticsearch } => {
                return Ok(json!({ "knn": {
                    "field": field,
                    "query_vector": vector_of(query)?,
                    "k": RESULTS,
                    "num_candidates": 10 * RESULTS,
                } }));
            }
            Self::Vector { field, dialect: Dialect::OpenSearch } => {
                json!({ "knn": { field: { "vector": vector_of(query)?, "k": RESULTS } } })
            }
            Self::SemanticText { field } => {
                json!({ "semantic": { "field": field, "query": text } })
            }
            Self::Sparse { field, model, dialect: Dialect::Elasticsearch } => {
                json!({ "sparse_vector": { "field": field, "inference_id": model, "query": text } })
            }
            Self::Sparse { field, model, dialect: Dialect::OpenSearch } => {
                json!({ "neural_sparse": { field: { "query_text": text, "model_id": model } } })
            }
        };
        Ok(json!({ "query": clause }))
    }
}

/// The error reads on after the source's name. `mapping` is null if the key may not read it.
pub fn methods(
    mapping: &Value,
    dialect: Dialect,
    settings: &EndpointSettings,
) -> Result<Vec<Method>, String> {
    let vector = vector_method(mapping, dialect, settings)?;
    let sparse = sparse_method(mapping, dialect, settings)?;
    Ok([Some(Method::Keywords), vector, sparse].into_iter().flatten().collect())
}

/// Another model's vectors give nonsense and no error, so a field is never picked by its size.
fn vector_method(
    mapping: &Value,
    dialect: Dialect,
    settings: &EndpointSettings,
) -> Result<Option<Method>, String> {
    let is_ours = mapping["_meta"]["plumbline"]["embedder"] == EMBEDDER_ID;
    let Some(field) = given(&settings.vector_field).or(is_ours.then_some(VECTOR_FIELD)) else {
        return Ok(None);
    };
    let property = property(mapping, field);
    let dialect = match property["type"].as_str() {
        _ if mapping.is_null() => dialect,
        Some("dense_vector") if property["dims"] == EMBEDDING_SIZE => Dialect::Elasticsearch,
        Some("knn_vector") if property["dimension"] == EMBEDDING_SIZE => Dialect::OpenSearch,
        _ => return Err(format!("has no vectors of {EMBEDDING_SIZE} numbers in “{field}”")),
    };
    Ok(Some(Method::Vector { field: field.to_owned(), dialect }))
}

fn sparse_method(
    mapping: &Value,
    dialect: Dialect,
    settings: &EndpointSettings,
) -> Result<Option<Method>, String> {
    let Some(field) = given(&settings.sparse_field).map(str::to_owned).or_else(|| {
        (dialect == Dialect::Elasticsearch).then(|| first_sparse_field(mapping)).flatten()
    }) else {
        return Ok(None);
    };
    let usual = (dialect == Dialect::Elasticsearch).then_some(USUAL_ELSER);
    let model = given(&settings.inference_id).or(usual).map(str::to_owned);
    match (property(mapping, &field)["type"].as_str(), model) {
        (Some("semantic_text"), _) => Ok(Some(Method::SemanticText { field })),
        (None, _) if !mapping.is_null() => Err(format!("has no field “{field}”")),
        (_, Some(model)) => Ok(Some(Method::Sparse { field, model, dialect })),
        (_, None) => Err(format!("needs the id of the model that filled “{field}”")),
    }
}

fn first_sparse_field(mapping: &Value) -> Option<String> {
    mapping["properties"].as_object()?.iter().find_map(|(name, property)| {
        match property["type"].as_str() {
            Some("semantic_text" | "sparse_vector") => Some(name.clone()),
            None => Some(format!("{name}.{}", first_sparse_field(property)?)),
            Some(_) => None,
        }
    })
}

pub fn property<'a>(mapping: &'a Value, field: &str) -> &'a Value {
    field.split('.').fold(mapping, |parent, name| &parent["properties"][name])
}
