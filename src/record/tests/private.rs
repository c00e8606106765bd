use serde_json::{Value, json};

use super::exports::{changed, decided, written};
use super::report;
use crate::record::{Entry, Format, private_sources, realign, remove_notes, remove_paths};

fn asked(entry: &Entry, format: Format) -> Vec<String> {
    private_sources(std::slice::from_ref(entry), format)
}

#[test]
fn notes_and_reasons_are_private_and_can_be_left_out() {
    let mut entry = decided("Fares fell", Some("TRUE"));
    entry.review.note = "Tip from Jane Okafor".into();
    let both = ["Your note on “Fares fell”", "Your reason for the ruling on “Fares fell”"];
    for format in [Format::Markdown, Format::Html, Format::Json, Format::Csv] {
        assert_eq!(asked(&entry, format), both);
    }
    assert_eq!(asked(&entry, Format::Text), both[1..]);
    assert!(asked(&entry, Format::Ris).is_empty());

    let mut json = json!(entry);
    json["report"]["claims"][0]["ruling"] = json["review"]["decision"].clone();
    remove_notes(&mut json);
    let bare: Entry = serde_json::from_value(json).unwrap();
    assert!(asked(&bare, Format::Json).is_empty());
    assert!(!["Okafor", "rang"].iter().any(|word| written(&bare, Format::Json).contains(word)));
    assert!(
        written(&bare, Format::Text).contains("Overruled to TRUE by a person on 2026-06-16.\n")
    );
}

#[test]
fn a_text_from_the_users_own_hands_or_server_is_private_whatever_its_address() {
    for (found_in, searched, is_private, is_linked) in [
        (json!("public_service"), "Archive", false, true),
        (json!("own_server"), "Archive", true, false),
        (json!("given"), "Given evidence", true, true),
        (json!(null), "Wikipedia", false, true),
        (json!(null), "Archive", true, false),
    ] {
        let mut report = report("Memo", "2026-06-15T12:00:00Z");
        report["disclosure"]["selection"]["searched"] = json!([searched]);
        report["claims"][0]["trail"]["searched"] = json!([searched]);
        report["claims"][0]["citations"][0]["found_in"] = found_in.clone();
        let review = decided("", None).review;
        let entry = Entry { review, ..Entry::new(report, None, None).unwrap() };
        let linked = written(&entry, Format::ClaimReview).contains("example.org");
        let private = asked(&entry, Format::Html).contains(&"Memo".to_owned());
        assert_eq!((private, linked), (is_private, is_linked), "{found_in} {searched}");
    }
}

#[test]
fn no_export_has_a_folder_of_this_device() {
    let mut entry = changed("Memo", |claim| {
        claim["citations"][0]["doc_id"] = json!("/home/ana/Secret Story/notes.txt");
        let message = "/home/ana/Secret Story/library cannot be used (EACCES).";
        claim["warnings"] = json!([{"kind": "storage", "message": message, "next_step": ""}]);
    });
    entry.url = Some("file:///home/ana/Secret%20Story/draft.html".into());
    for format in [Format::Json, Format::Csv] {
        assert!(!written(&entry, format).contains("Secret"));
    }
    let ids = [
        ("/a/notes.txt", "notes.txt"),
        (r"C:\b\notes.txt", "notes.txt (2)"),
        ("/a/notes.txt", "notes.txt"),
        ("story/rows.csv:3", "rows.csv:3"),
        ("https://example.org/a.html", "https://example.org/a.html"),
        ("10.1000/j.abc", "10.1000/j.abc"),
    ];
    let mut json: Value = ids.iter().map(|(id, _)| json!({"doc_id": id})).collect();
    remove_paths(&mut json);
    assert_eq!(json, ids.iter().map(|(_, id)| json!({"doc_id": id})).collect::<Value>());
}

#[test]
fn a_point_that_is_its_own_quote_stays_so_under_pseudonyms() {
    let point = |statement: &str, quote: &str| json!({"statement": statement, "citations": [{"statement": statement, "quote": quote}]});
    let mut masked = point("Expert_A left.", "Expert_B left.");
    realign(&point("Okafor left.", "Okafor left."), &mut masked);
    assert_eq!(masked, point("Expert_B left.", "Expert_B left."));
}

#[test]
fn a_published_verdict_counts_only_the_sources_that_readers_are_shown() {
    let text = "The pier cost £4.";
    let mut claims = super::report(text, "2026-06-15T12:00:00Z")["claims"].take();
    claims[0]["end"] = json!(17);
    let public = claims[0]["citations"][0].clone();
    let mut memo = public.clone();
    for field in ["doc_id", "title", "quote", "reading"] {
        memo[field] = json!("A leaked memo");
    }
    (memo["link"], memo["in_library"]) = (json!(null), json!(true));
    claims[0]["citations"] = json!([public, memo]);
    let request = serde_json::from_value(json!({"text": text, "claims": claims})).unwrap();
    let published = crate::record::publish(request).publication;
    assert_eq!(published.verdicts[0].sourcing.as_deref(), Some("One source"));
}
