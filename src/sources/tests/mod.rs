//! Each source against a mock that accepts only what the service's documents describe.

mod catalogue;
mod dates;
mod elastic;
mod endpoints;
mod live;
mod provider_search;
mod push;
mod zotero;

use std::rc::Rc;

use futures::executor::block_on;
use serde_json::Value;

use super::links::tests::reader;
use super::{Query, Source, SourceSettings, Surroundings};
use crate::host::fakes::{FakeServer, reply};
use crate::host::{Network, Request, Response, Result};
use crate::library::Document;
use crate::models::EMBEDDING_SIZE;
use crate::privacy::Gate;

const KEY: &str = "k3y-Zq81HxT7vw";
const CLAIM: &str = "The Saltmarsh Bridge opened in 1932.";

fn serve(handler: impl Fn(&Request) -> Response + 'static) -> Rc<FakeServer> {
    FakeServer::new(move |request| Ok(handler(request)))
}

fn answering(body: Value) -> Rc<FakeServer> {
    serve(move |_| reply(200, &body))
}

fn settings(value: Value) -> SourceSettings {
    serde_json::from_value(value).unwrap()
}

pub fn around(network: &Network) -> Surroundings<'_> {
    Surroundings { network, links: Rc::new(reader(&[]).0), pace: Rc::default(), llm: None }
}

fn open(value: Value, server: &Rc<FakeServer>) -> Box<dyn Source> {
    settings(value).open(&around(&server.network())).unwrap()
}

fn query(text: &str) -> Query {
    let text = block_on(Gate::default().outbound(text)).unwrap();
    Query { vector: Some(vec![0.05; EMBEDDING_SIZE]), ..Query::new(text) }
}

fn search(source: &dyn Source, text: &str) -> Result<Vec<Document>> {
    block_on(source.search(&query(text)))
}

fn texts(documents: &[Document]) -> Vec<&str> {
    documents.iter().map(|document| document.text.as_str()).collect()
}

fn header<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.headers.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
}

fn parameter(request: &Request, name: &str) -> String {
    let found = request.url.query_pairs().find(|(key, _)| key == name);
    found.map(|(_, value)| value.into_owned()).unwrap_or_default()
}

fn body(request: &Request) -> Value {
    assert_eq!(header(request, "content-type"), Some("application/json"));
    serde_json::from_str(request.body.as_deref().unwrap()).unwrap()
}

fn members(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}
