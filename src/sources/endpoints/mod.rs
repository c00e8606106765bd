//! Search servers that the user runs.

mod chroma;
mod cluster;
mod elastic;
mod json;
mod methods;
mod postgrest;
mod push;
mod rows;
mod vector_test;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

pub use chroma::Chroma;
pub use cluster::{Cluster, Dialect};
pub use elastic::Elastic;
pub use json::JsonEndpoint;
pub use postgrest::Postgrest;
pub use push::PushReport;
pub use vector_test::{StoredRow, test_vectors};

use super::description::{SourceField, SourceGroup};
use super::service::{Service, given};
use super::{Query, SourceInfo};
use crate::host::{Failure, Network, Result, Secret};
use rows::RowFields;

const RESULTS: usize = 8;
const REQUESTS_AT_ONCE: usize = 6;

/// Each kind of endpoint reads the fields that its `SourceInfo` lists.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct EndpointSettings {
    /// What results call it.
    pub name: Option<String>,
    pub url: Option<String>,
    pub key: Option<Secret>,
    pub username: Option<String>,
    pub password: Option<Secret>,
    pub index: Option<String>,
    pub collection: Option<String>,
    pub tenant: Option<String>,
    pub database: Option<String>,
    pub function: Option<String>,
    pub id_field: Option<String>,
    pub text_field: Option<String>,
    pub title_field: Option<String>,
    pub url_field: Option<String>,
    pub date_field: Option<String>,
    pub source_field: Option<String>,
    pub vector_field: Option<String>,
    pub sparse_field: Option<String>,
    pub inference_id: Option<String>,
}

/// What every kind of endpoint has.
struct Endpoint {
    service: Service,
    url: Url,
    key: Option<Secret>,
    fields: RowFields,
}

impl Endpoint {
    /// `part` is the index or collection, which tells two endpoints of one kind apart.
    fn new(
        kind: &str,
        part: Option<&str>,
        settings: &EndpointSettings,
        network: &Network,
    ) -> Result<Self> {
        let usual_name = part.map_or_else(|| kind.to_owned(), |part| format!("{kind} ({part})"));
        let name = given(&settings.name).unwrap_or(&usual_name);
        let mut service = Service::new(name, network, REQUESTS_AT_ONCE);
        let url = given(&settings.url).ok_or_else(|| service.lacks("an address"))?;
        let url = service.address(url, "https://search.example.org")?;
        let key = service.key(settings.key.as_ref())?;
        Ok(Self { service, url, key, fields: RowFields::new(settings) })
    }
}

/// `own_fields` stand between the address and the field mapping, of which `unmapped` are left out.
fn endpoint_info(
    address_hint: &'static str,
    own_fields: Vec<SourceField>,
    unmapped: &[&str],
) -> SourceInfo {
    let mut fields = vec![SourceField::url(address_hint).required()];
    fields.extend(own_fields);
    fields.push(SourceField::text("name", "Name in results").advanced());
    fields.extend(RowFields::form().filter(|field| !unmapped.contains(&field.name)));
    SourceInfo { group: SourceGroup::Endpoint, fields, ..SourceInfo::default() }
}

/// Six decimals lose nothing that matters, and halve the size of a request.
fn rounded(vector: &[f32]) -> Vec<f64> {
    vector.iter().map(|value| (f64::from(*value) * 1e6).round() / 1e6).collect()
}

fn stored_vector(value: &Value) -> Option<Vec<f32>> {
    value.as_array()?.iter().map(|number| Some(number.as_f64()? as f32)).collect()
}

fn vector_of(query: &Query) -> Result<Vec<f64>> {
    query.vector.as_deref().map(rounded).ok_or_else(|| Failure::internal("a query has no vector"))
}
