use serde_json::json;

use super::*;
use crate::host::Method;
use crate::library::passages;
use crate::sources::PushReport;

fn bulk_lines(request: &Request) -> Vec<Value> {
    assert_eq!(header(request, "content-type"), Some("application/x-ndjson"));
    let lines = request.body.as_deref().unwrap().strip_suffix('\n').unwrap();
    lines.split('\n').map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Has no index yet, and refuses the document "bad" inside a reply of success.
fn empty_cluster() -> Rc<FakeServer> {
    serve(|request| match (request.method, request.url.path()) {
        (Method::Get, "/plumbline/_mapping") => reply(404, "{}"),
        (Method::Put, "/plumbline") | (Method::Post, "/plumbline/_refresh") => reply(200, "{}"),
        (Method::Post, "/plumbline/_bulk") => {
            let item = |pair: &[Value]| {
                assert!(pair[0]["index"]["_id"].as_str().unwrap().len() <= 512);
                match pair[1]["document_id"] == "bad" {
                    true => {
                        json!({ "index": { "status": 429, "error": { "reason": "queue is full" } } })
                    }
                    false => json!({ "index": { "status": 201 } }),
                }
            };
            let items: Vec<_> = bulk_lines(request).chunks(2).map(item).collect();
            reply(200, json!({ "errors": true, "items": items }))
        }
        (Method::Post, "/plumbline/_delete_by_query") => {
            reply(200, json!({ "deleted": 2, "failures": [] }))
        }
        other => panic!("{other:?}"),
    })
}

fn push(kind: &str, ids: &[&str], server: &Rc<FakeServer>) -> Result<PushReport> {
    let document = |id: &&str| {
        let text = "# 🌍\nOne.\n# B\nTwo.".to_owned();
        Rc::new(Document {
            id: (*id).into(),
            text,
            page_starts: Some(vec![0, 10]),
            ..Document::default()
        })
    };
    let all = ids.iter().map(document).flat_map(|document| passages(&document));
    let rows: Vec<_> = all.map(|passage| (passage, Some(vec![0.05; EMBEDDING_SIZE]))).collect();
    let cluster = settings(json!({ "kind": kind, "url": "https://own.example" }))
        .cluster(&server.network())?;
    block_on(cluster.push(rows.into_iter(), &|_, _| {}))
}

#[test]
fn each_dialect_gets_its_own_vector_mapping_and_rows_carry_their_page() {
    for (kind, field_type, size) in
        [("elasticsearch", "dense_vector", "dims"), ("opensearch", "knn_vector", "dimension")]
    {
        let server = empty_cluster();
        assert!(push(kind, &[&"long".repeat(200)], &server).unwrap().has_vectors);
        let requests = server.requests.borrow();
        let layout = body(&requests[1]);
        let field = &layout["mappings"]["properties"]["embedding"];
        assert_eq!((&field["type"], &field[size]), (&json!(field_type), &json!(384)));
        assert_eq!(layout["settings"]["index.knn"] == true, kind == "opensearch");
        let lines = bulk_lines(&requests[2]);
        assert_eq!([&lines[1]["page"], &lines[3]["page"]], [1, 2]);
        assert_eq!(lines[1]["embedding"].as_array().unwrap().len(), 384);
    }
}

#[test]
fn a_refused_document_is_reported_once_and_keeps_its_earlier_passages() {
    let server = empty_cluster();
    let report = push("elasticsearch", &["bad", "good"], &server).unwrap();
    assert_eq!((report.documents, report.passages, report.dropped), (1, 2, 2));
    let messages: Vec<_> = report.failures.iter().map(|failure| &failure.message).collect();
    assert_eq!(messages, ["Elasticsearch (plumbline) refused a passage of “bad” (queue is full)."]);
    let sweep = body(server.requests.borrow().last().unwrap());
    assert_eq!(sweep["query"]["bool"]["filter"]["terms"]["document_id"], json!(["good"]));
}

#[test]
fn an_index_of_someone_else_is_not_written_to() {
    let server = answering(json!({ "plumbline": { "mappings": { "properties": {} } } }));
    assert!(push("opensearch", &["good"], &server).unwrap_err().message.contains("left alone"));
    assert_eq!(server.requests.borrow().len(), 1);
}
