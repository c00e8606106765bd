use serde_json::json;

use super::*;
use crate::host::{FailureKind, Method};
use crate::models::EMBEDDER_ID;

fn hits(ids: &[&str]) -> Response {
    let hit = |id: &&str| json!({ "_id": id, "_score": null, "_source": { "text": id } });
    let hits: Vec<_> = ids.iter().map(hit).collect();
    reply(200, json!({ "timed_out": false, "_shards": { "failed": 0 }, "hits": { "hits": hits } }))
}

fn cluster(mapping: Value, answer: impl Fn(&Value) -> Response + 'static) -> Rc<FakeServer> {
    serve(move |request| match (request.method, request.url.path()) {
        (Method::Get, "/news/_mapping") if mapping.is_null() => reply(403, "{}"),
        (Method::Get, "/news/_mapping") => reply(200, json!({ "news-1": { "mappings": mapping } })),
        (Method::Post, "/news/_search") => answer(&body(request)),
        other => panic!("{other:?}"),
    })
}

fn source(kind: &str, mut more: Value, server: &Rc<FakeServer>) -> Box<dyn Source> {
    more["kind"] = kind.into();
    more["url"] = "https://own.example/".into();
    more["index"] = "news".into();
    open(more, server)
}

fn with_everything() -> Value {
    json!({ "_meta": { "plumbline": { "embedder": EMBEDDER_ID } }, "properties": {
        "text": { "type": "text" },
        "embedding": { "type": "dense_vector", "dims": 384 },
        "ml": { "properties": { "tokens": { "type": "sparse_vector" } } },
    } })
}

fn three_ways(elser: Response) -> Rc<FakeServer> {
    cluster(with_everything(), move |body| {
        if let Some(knn) = body.get("knn") {
            assert_eq!(members(knn), ["field", "query_vector", "k", "num_candidates"]);
            assert_eq!(knn["query_vector"].as_array().unwrap().len(), 384);
            hits(&["near", "both"])
        } else if let Some(sparse) = body["query"].get("sparse_vector") {
            let expected = json!({ "field": "ml.tokens", "inference_id": ".elser-2-elasticsearch", "query": CLAIM });
            assert_eq!(*sparse, expected);
            elser.clone()
        } else {
            hits(&["word", "both"])
        }
    })
}

#[test]
fn three_kinds_of_search_are_fused_by_rank() {
    let server = three_ways(hits(&["sparse"]));
    let found = search(&*source("elasticsearch", json!({ "key": KEY }), &server), CLAIM).unwrap();
    assert_eq!(texts(&found), ["both", "word", "near", "sparse"]);
    let requests = server.requests.borrow();
    assert_eq!(
        body(&requests[1])["query"]["bool"]["should"][0],
        json!({ "match": { "text": CLAIM } })
    );
    assert!(
        requests.iter().all(|one| header(one, "authorization") == Some(&format!("ApiKey {KEY}")))
    );
}

#[test]
fn a_licence_refusal_costs_only_elser_and_the_test_says_so() {
    let reason = "current license is non-compliant for [inference]";
    let server = three_ways(reply(403, json!({ "error": { "reason": reason } })));
    let source = source("elasticsearch", json!({}), &server);
    assert_eq!(texts(&search(&*source, CLAIM).unwrap()), ["both", "word", "near"]);
    assert_eq!(
        block_on(source.test(&query(CLAIM))).unwrap(),
        "Elasticsearch (news) can be searched by keywords (BM25) and by vectors (kNN); the cluster's licence does not cover ELSER."
    );
}

#[test]
fn opensearch_has_its_own_vector_queries_and_signs_in_with_a_password() {
    let mapping = json!({ "properties": { "text": { "type": "text" },
        "v": { "type": "knn_vector", "dimension": 384 }, "s": { "type": "rank_features" } } });
    let server = cluster(mapping, |body| match members(&body["query"])[..] {
        ["knn"] if members(&body["query"]["knn"]["v"]) == ["vector", "k"] => hits(&["near"]),
        ["neural_sparse"] => {
            assert_eq!(
                body["query"]["neural_sparse"]["s"],
                json!({ "query_text": CLAIM, "model_id": "m1" })
            );
            hits(&["sparse"])
        }
        _ => hits(&[]),
    });
    let more = json!({ "vector_field": "v", "sparse_field": "s", "inference_id": "m1", "username": "ana", "password": "é b" });
    assert_eq!(
        texts(&search(&*source("opensearch", more, &server), CLAIM).unwrap()),
        ["near", "sparse"]
    );
    assert_eq!(header(&server.requests.borrow()[0], "authorization"), Some("Basic YW5hOsOpIGI="));
}

#[test]
fn unknown_vectors_are_left_alone_and_a_hidden_mapping_leaves_keywords() {
    let foreign = json!({ "properties": { "text": { "type": "text" }, "embedding": { "type": "dense_vector", "dims": 384 } } });
    for mapping in [foreign, Value::Null] {
        let server = cluster(mapping, |_| hits(&["word"]));
        let source = source("elasticsearch", json!({}), &server);
        assert_eq!(texts(&search(&*source, CLAIM).unwrap()), ["word"]);
        assert_eq!((server.requests.borrow().len(), source.wants_vector()), (2, false));
    }
}

#[test]
fn a_field_that_the_index_lacks_is_named() {
    for setting in ["text_field", "vector_field", "sparse_field"] {
        let server = cluster(with_everything(), |_| hits(&[]));
        let failure = search(&*source("elasticsearch", json!({ setting: "bdy" }), &server), CLAIM)
            .unwrap_err();
        assert!(failure.kind == FailureKind::Settings && failure.message.contains("“bdy”"));
    }
}

#[test]
fn a_partial_search_counts_only_if_it_found_something() {
    let partial = |hits: Value| {
        let body = json!({ "_shards": { "failed": 1 }, "hits": { "hits": hits } });
        let server = cluster(Value::Null, move |_| reply(200, &body));
        search(&*source("opensearch", json!({}), &server), CLAIM)
    };
    assert_eq!(
        texts(&partial(json!([{ "_id": "1", "_source": { "text": "Some." } }])).unwrap()),
        ["Some."]
    );
    assert!(partial(json!([])).unwrap_err().message.contains("only a part"));
}

#[test]
fn a_row_is_fetched_again_by_its_id() {
    let server = cluster(Value::Null, |body| match body["query"]["ids"]["values"][0].as_str() {
        Some("a/b") => hits(&["a/b"]),
        _ => hits(&[]),
    });
    let source = source("elasticsearch", json!({}), &server);
    let fetch = |id: &str| {
        block_on(source.fetch_again(&Rc::new(Document { id: id.into(), ..Document::default() })))
    };
    assert_eq!(fetch("a/b").unwrap().unwrap().text, "a/b");
    assert_eq!(fetch("gone"), Ok(None));
}
