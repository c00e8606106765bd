use serde_json::json;

use super::*;
use crate::host::FailureKind;

const URL: &str = "https://own.example/v1";

#[test]
fn fields_are_mapped_by_name_or_by_path() {
    let rows = json!({ "results": [
        { "id": 7, "story": { "body": ["One.", "Two."] }, "head.line": "Bridge", "when": 1_700_000_000, "url": "file:///x" },
        { "id": 8 },
    ] });
    let server = answering(rows);
    let mapping = json!({ "kind": "json", "url": URL, "text_field": "story.body", "title_field": "head.line", "date_field": "when" });
    let expected = Document {
        id: "7".into(),
        title: "Bridge".into(),
        text: "One.\n\nTwo.".into(),
        date: Some("2023-11-14".into()),
        ..Document::default()
    };
    assert_eq!(search(&*open(mapping, &server), CLAIM).unwrap(), [expected]);
    let unmapped = search(&*open(json!({ "kind": "json", "url": URL }), &server), CLAIM);
    assert_eq!(unmapped.unwrap_err().message, "JSON endpoint has no text in the field “text”.");
}

#[test]
fn postgrest_falls_back_to_a_function_that_takes_no_words() {
    let server = serve(|request| {
        assert_eq!(request.url.path(), "/v1/rpc/match_passages");
        match members(&body(request))[..] {
            ["query_embedding", "match_count"] => {
                reply(200, json!([{ "id": "a", "text": "One." }]))
            }
            _ => reply(404, json!({ "code": "PGRST202", "message": "No such function" })),
        }
    });
    let source = open(json!({ "kind": "postgrest", "url": URL }), &server);
    assert_eq!(texts(&search(&*source, CLAIM).unwrap()), ["One."]);
    let said = block_on(source.test(&query(CLAIM))).unwrap();
    assert_eq!(said, "PostgreSQL searched by vector and gave 1 row.");
    assert_eq!(server.requests.borrow().len(), 3);
}

#[test]
fn a_supabase_key_is_no_bearer_token_and_hidden_rows_are_explained() {
    for (key, bearer) in [("sb_publishable_1", None), ("eyJh.b.c", Some("Bearer eyJh.b.c"))] {
        let server = answering(json!([]));
        let source = open(json!({ "kind": "postgrest", "url": URL, "key": key }), &server);
        assert!(block_on(source.test(&query(CLAIM))).unwrap().contains("row-level security"));
        let request = &server.requests.borrow()[0];
        assert_eq!(
            (header(request, "apikey"), header(request, "authorization")),
            (Some(key), bearer)
        );
    }
}

fn chroma(dimension: usize, answer: Response) -> Result<Vec<Document>> {
    let server = serve(move |request| {
        assert_eq!(header(request, "x-chroma-token"), Some(KEY));
        let collections =
            "/v1/api/v2/tenants/default_tenant/databases/default_database/collections/";
        match request.url.path().strip_prefix(collections).unwrap() {
            "a%2Fb" => reply(200, json!({ "id": "uuid", "dimension": dimension })),
            "uuid/query" => answer.clone(),
            other => panic!("{other}"),
        }
    });
    search(
        &*open(json!({ "kind": "chroma", "url": URL, "collection": "a/b", "key": KEY }), &server),
        CLAIM,
    )
}

#[test]
fn chroma_has_columns_with_empty_cells() {
    let columns = json!({ "ids": [["a", "b", "c"]], "documents": [["One.", null, "Three."]],
        "metadatas": [[null, null, { "title": "Third" }]] });
    let found = chroma(384, reply(200, columns)).unwrap();
    assert_eq!(texts(&found), ["One.", "Three."]);
    assert_eq!((found[1].id.as_str(), found[1].title.as_str()), ("c", "Third"));
}

#[test]
fn chroma_names_another_vector_size_and_a_spent_quota() {
    assert!(chroma(768, reply(200, "{}")).unwrap_err().message.contains("768"));
    let spent = reply(422, json!({ "error": "ChromaError", "message": "Quota exceeded: reads" }));
    assert_eq!(chroma(384, spent).unwrap_err().kind, FailureKind::Quota);
}
