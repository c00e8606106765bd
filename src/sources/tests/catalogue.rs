//! What holds for every kind of source, with settings made as a generated form makes them.

use serde_json::json;

use super::*;
use crate::host::{FailureKind, NetworkError, Redirects};
use crate::sources::catalogue::{SourceFieldType, SourceGroup};
use crate::sources::{SourceInfo, kinds, open_all};

/// Required fields and the key are filled in, and the others left blank.
fn filled(info: &SourceInfo) -> Value {
    let mut form = json!({ "kind": info.kind });
    for field in &info.fields {
        form[field.name] = match (field.name, field.required) {
            ("key", _) => KEY,
            (_, false) => "",
            _ if field.r#type == SourceFieldType::Url => "https://own.example",
            _ => "news",
        }
        .into();
    }
    form
}

#[test]
fn every_field_is_a_setting_and_every_required_one_is_missed() {
    let network = answering(json!({})).network();
    for info in kinds() {
        let form = filled(&info);
        let kept = serde_json::to_value(settings(form.clone())).unwrap();
        for field in &info.fields {
            assert_eq!(kept[field.name], form[field.name], "{} {}", info.kind, field.name);
            let mut without = form.clone();
            without[field.name] = " ".into();
            assert_eq!(settings(without).open(&network).is_err(), field.required);
        }
    }
}

#[test]
fn a_source_calls_only_its_own_origin_and_follows_no_redirect() {
    for info in kinds() {
        let server = answering(json!({}));
        let _ = search(&*open(filled(&info), &server), CLAIM);
        assert_eq!(info.origin.is_some(), info.group == SourceGroup::Live);
        let origin = info.origin.unwrap_or("https://own.example").replace('*', "en");
        assert!(!server.requests.borrow().is_empty());
        for request in server.requests.borrow().iter() {
            assert_eq!(request.url.origin().ascii_serialization(), origin);
            assert_eq!(request.redirects, Redirects::Refuse);
        }
    }
}

#[test]
fn a_failure_is_never_an_empty_result_and_never_holds_the_key() {
    let echo = json!({ "error": { "message": format!("Bad key {KEY} given") } }).to_string();
    let replies = [200, 400, 401, 403, 404, 429, 500].map(|status| Ok(reply(status, &echo)));
    let others = [Ok(reply(200, "<html>Sign in</html>")), Err(NetworkError::Unreachable)];
    for info in kinds() {
        let takes_key = info.fields.iter().any(|field| field.name == "key");
        for outcome in replies.iter().chain(&others) {
            let outcome = outcome.clone();
            let status = outcome.as_ref().map_or(0, |response| response.status);
            let source = open(filled(&info), &FakeServer::new(move |_| outcome.clone()));
            let failure = search(&*source, CLAIM).expect_err(info.kind);
            assert!(failure.message.starts_with(source.name()), "{failure}");
            assert!(!(takes_key && failure.to_string().contains(KEY)), "{failure}");
            assert!(status != 401 || failure.kind == FailureKind::Key, "{failure}");
        }
    }
}

#[test]
fn sources_must_differ_in_name() {
    let network = answering(json!({})).network();
    let own =
        |name| settings(json!({ "kind": "json", "url": "https://own.example", "name": name }));
    assert!(open_all(&[own(""), own("Archive")], &network).is_ok());
    let failure = open_all(&[own(""), own("")], &network).err().unwrap();
    assert_eq!(failure.message, "Two sources are called “JSON endpoint”.");
}

#[test]
fn only_the_guardian_limits_how_long_text_is_kept() {
    for info in kinds() {
        let hours = settings(filled(&info)).longest_keep().map(|keep| keep.as_secs() / 3600);
        assert_eq!(hours, (info.kind == "guardian").then_some(24));
    }
}
