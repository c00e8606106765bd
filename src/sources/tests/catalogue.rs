//! What holds for every kind of source, with settings made as a generated form makes them.

use std::time::Duration;

use serde_json::json;

use super::*;
use crate::host::{FailureKind, NetworkError, Redirects};
use crate::sources::description::{SourceFieldType, SourceGroup};
use crate::sources::{SourceInfo, USUAL_DEADLINE, kinds, open_all};

/// Required fields, the key and the model are filled in, and the others left blank.
fn filled(info: &SourceInfo) -> Value {
    let mut form = json!({ "kind": info.kind });
    for field in &info.fields {
        form[field.name] = match (field.name, field.required) {
            ("key", _) => KEY,
            ("model", _) => "small",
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
        let llm =
            info.provider.map(|provider| json!({"provider": provider, "model": "m", "key": KEY}));
        let llm = llm.map(|llm| serde_json::from_value(llm).unwrap());
        let around = Surroundings { llm: llm.as_ref(), ..around(&network) };
        let kept = serde_json::to_value(settings(form.clone())).unwrap();
        for field in &info.fields {
            assert_eq!(kept[field.name], form[field.name], "{} {}", info.kind, field.name);
            let mut without = form.clone();
            without[field.name] = " ".into();
            assert_eq!(settings(without).open(&around).is_err(), field.required);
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
    assert!(open_all(&[own(""), own("Archive")], &around(&network)).is_ok());
    let failure = open_all(&[own(""), own("")], &around(&network)).err().unwrap();
    assert_eq!(failure.message, "Two sources are called “JSON endpoint”.");
}

#[test]
fn only_the_guardian_limits_how_long_text_is_kept() {
    for info in kinds() {
        let hours = settings(filled(&info)).longest_keep().map(|keep| keep.as_secs() / 3600);
        assert_eq!(hours, (info.kind == "guardian").then_some(24));
    }
}

#[test]
fn the_form_the_settings_and_the_source_agree_on_what_is_paid() {
    for info in kinds() {
        let is_paid = open(filled(&info), &answering(json!({}))).is_paid();
        assert_eq!(
            [settings(filled(&info)).is_paid(), is_paid],
            [info.costs_money; 2],
            "{}",
            info.kind
        );
        assert!(info.price.is_some() || !is_paid);
    }
}

#[test]
fn a_rate_limit_is_named_before_the_deadline_however_long_the_wait() {
    for (info, seconds) in kinds().iter().flat_map(|info| [7, 24, 60].map(|wait| (info, wait))) {
        let headers = vec![("retry-after".to_owned(), seconds.to_string())];
        let server = serve(move |_| Response { headers: headers.clone(), ..reply(429, "") });
        let source = open(filled(info), &server);
        let failure = search(&*source, CLAIM).unwrap_err();
        assert!(failure.message.contains("limiting the rate"), "{failure}");
        assert!(server.clock.sleeps.borrow().iter().sum::<Duration>() < source.deadline());
    }
}

#[test]
fn the_requests_of_one_search_share_its_time_for_waiting() {
    let is_limited = std::cell::Cell::new(true);
    let server = serve(move |_| {
        let headers = vec![("retry-after".to_owned(), "14".to_owned())];
        let status = if is_limited.replace(!is_limited.get()) { 429 } else { 200 };
        Response { headers, ..reply(status, json!({"resultList": {"result": []}})) }
    });
    let failure = search(&*open(json!({"kind": "europe-pmc"}), &server), CLAIM).unwrap_err();
    assert_eq!(failure.next_step, "Wait 14 seconds, then try again.");
    assert!(server.clock.sleeps.borrow().iter().sum::<Duration>() < USUAL_DEADLINE);
}
