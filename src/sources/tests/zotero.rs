use std::cell::RefCell;
use std::time::Duration;

use serde_json::json;

use super::*;
use crate::host::{FailureKind, NetworkError};
use crate::sources::read_zotero;

fn read(settings: Value, server: &Rc<FakeServer>) -> Result<(Vec<Document>, Vec<String>)> {
    let notices = RefCell::new(Vec::new());
    let on_notice = |failure: crate::host::Failure| notices.borrow_mut().push(failure.message);
    let settings = serde_json::from_value(settings).unwrap();
    let documents = block_on(read_zotero(&settings, &server.network(), &|_, _| {}, &on_notice))?;
    Ok((documents, notices.take()))
}

fn page(request: &Request, all: &[Value]) -> Response {
    let [start, limit] = ["start", "limit"].map(|name| parameter(request, name).parse().unwrap());
    assert!(limit <= 100);
    let mut response = reply(200, json!(all.iter().skip(start).take(limit).collect::<Vec<_>>()));
    response.headers.push(("Total-Results".into(), all.len().to_string()));
    response
}

fn work(key: &str, summary: &str) -> Value {
    json!({ "key": key, "data": { "itemType": "report", "title": key, "abstractNote": summary, "date": "May 2020",
        "DOI": "10.1/x", "creators": [{ "firstName": "Ana", "lastName": "Roy" }, { "name": "WHO" }] } })
}

#[test]
fn the_web_api_is_paged_and_its_backoff_is_kept() {
    let works: Vec<_> = (0..230).map(|number| work(&format!("W{number}"), "Summary.")).collect();
    let server = serve(move |request| {
        assert_eq!(request.url.host_str(), Some("api.zotero.org"));
        let sent = ["zotero-api-key", "zotero-api-version"].map(|name| header(request, name));
        assert_eq!(sent, [Some(KEY), Some("3")]);
        match request.url.path() {
            "/keys/current" => Response {
                headers: vec![("Backoff".into(), "7".into())],
                ..reply(200, json!({ "userID": 42 }))
            },
            "/users/42/items/top" => page(request, &works),
            "/users/42/items" => page(request, &[]),
            other => panic!("{other}"),
        }
    });
    let (documents, notices) = read(json!({ "key": KEY }), &server).unwrap();
    assert_eq!((documents.len(), notices.len()), (230, 0));
    assert_eq!(*server.clock.sleeps.borrow(), [Duration::from_secs(7)]);
    let Document { id, date, url, authors, .. } = &documents[229];
    assert_eq!((id.as_str(), date.as_deref()), ("zotero:W229", Some("2020-05")));
    assert_eq!(url.as_deref(), Some("https://doi.org/10.1/x"));
    assert_eq!(authors.as_deref().unwrap(), ["Ana Roy", "WHO"]);
}

#[test]
fn the_app_gives_full_text_and_whatever_is_lacking_is_named() {
    let server = serve(|request| {
        let sent = ["zotero-api-key", "zotero-allowed-request"].map(|name| header(request, name));
        assert_eq!((request.url.port(), sent), (Some(23119), [None, Some("1")]));
        let works = [
            work("Cut", "Unused."),
            work("Scan", "Summary."),
            work("Bare", ""),
            work("Broken", "Unused."),
        ];
        let file =
            |parent| json!({ "key": format!("{parent}File"), "data": { "parentItem": parent } });
        match request.url.path().strip_prefix("/api/users/0/items").unwrap() {
            "/top" => page(request, &works),
            "" => page(request, &["Cut", "Scan", "Broken"].map(file)),
            "/CutFile/fulltext" => reply(
                200,
                json!({ "content": "One.\u{c}Two.", "indexedPages": 2, "totalPages": 9 }),
            ),
            "/ScanFile/fulltext" => reply(404, "Not found"),
            _ => reply(500, "Fault"),
        }
    });
    let (documents, notices) = read(json!({ "local": true, "key": KEY }), &server).unwrap();
    assert_eq!(texts(&documents), ["One.\nTwo.", "Summary."]);
    assert_eq!(documents[0].page_starts, Some(vec![0, 5]));
    assert_eq!(
        notices,
        [
            "“Cut” is cut short: Zotero indexed 2 of its 9 pages.",
            "“Scan” has no full text, so only its abstract was read.",
            "“Bare” was left out: it has no full text and no abstract.",
            "“Broken” was left out: Zotero is busy or has a fault (status 500).",
        ]
    );
}

#[test]
fn a_refusal_says_what_to_do() {
    let refusing = serve(|_| reply(403, "Forbidden"));
    assert_eq!(read(json!({ "key": KEY }), &refusing).unwrap_err().kind, FailureKind::Key);
    assert!(read(json!({ "user": "ana" }), &refusing).unwrap_err().message.contains("by number"));
    for server in [refusing, FakeServer::new(|_| Err(NetworkError::Unreachable))] {
        assert!(
            read(json!({ "local": true }), &server)
                .unwrap_err()
                .next_step
                .starts_with("Start Zotero")
        );
    }
}
