use std::rc::Rc;

use futures::executor::block_on;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::store::JOBS_KEPT_A_DAY;
use super::*;
use crate::host::fakes::{FakeServer, MemoryStorage, reply};
use crate::host::{Exchange, Secret};
use crate::privacy::Gate;

fn noon(days_later: i64) -> Timestamp {
    "2026-06-15T12:00:00Z".parse::<Timestamp>().unwrap()
        + SignedDuration::from_hours(24 * days_later)
}

fn trace(days_later: i64) -> Trace {
    let started = noon(days_later);
    let failure = Failure::new(FailureKind::Network, "Osk ferry page is down.", "Retry.");
    let stage = Span {
        kind: SpanKind::Stage,
        name: "hunt".into(),
        subject: Some("The Osk ferry sank.".into()),
        started,
        milliseconds: 5,
        failure: Some(failure.clone()),
        exchange: None,
    };
    let exchange = Exchange {
        prompt: "Did the Osk ferry sink?".into(),
        input_tokens: Some(70),
        output_tokens: Some(9),
        ..Exchange::default()
    };
    let mut trace = Trace::new("check", started);
    trace.add(Span { kind: SpanKind::Llm, exchange: Some(exchange), ..stage.clone() });
    trace.add(stage);
    trace.end(12, Some(failure));
    trace
}

#[test]
fn a_days_totals_outlast_its_oldest_traces() {
    let store = TraceStore::new(Rc::new(MemoryStorage::default()));
    let traces: Vec<_> = (0..=JOBS_KEPT_A_DAY).map(|_| trace(0)).collect();
    traces.iter().for_each(|trace| block_on(store.add(trace)).unwrap());
    let TraceListing { days, jobs } = block_on(store.list(None)).unwrap();
    let (count, totals) = (traces.len() as u64, days[0].totals);
    assert_eq!((totals.jobs, totals.errors, totals.input_tokens), (count, count, 70 * count));
    assert_eq!(jobs.len(), JOBS_KEPT_A_DAY);
    assert_eq!(block_on(store.get(&traces[0].job.id)), Ok(None));
    assert_eq!(block_on(store.get(&jobs[0].id[..8])).unwrap().unwrap().job, jobs[0]);
}

#[test]
fn what_is_deleted_takes_its_traces_along_and_leaves_the_totals() {
    let document =
        |old: &str, new: &str| Deleted::documents([[old.into(), new.into()]].into_iter());
    let (memo, other) = ("The pumps\nfailed twice in March.", "Fares rose by a tenth in June.");
    for (deleted, prompt, stays) in [
        (Deleted::subjects(&["The Osk ferry sank.".into()]), "", false),
        (Deleted::subjects(&["The Osk ferry sank twice.".into()]), "", true),
        (document(memo, ""), memo, false),
        (document(memo, ""), other, true),
        (document(&format!("{memo} {other}"), other), other, true),
        (document("Jane Okafor left Brightwell.", ""), "Expert_A left Organization_A.", false),
        (document("Guilty.", ""), "Guilty.", false),
    ] {
        let (store, mut trace) = (TraceStore::new(Rc::new(MemoryStorage::default())), trace(0));
        trace.spans[0].exchange.as_mut().unwrap().prompt = json!({"text": prompt}).to_string();
        block_on(store.add(&trace)).unwrap();
        block_on(store.forget(&deleted)).unwrap();
        let TraceListing { days, jobs } = block_on(store.list(None)).unwrap();
        let stored = block_on(store.get(&trace.job.id)).unwrap();
        assert_eq!((stored.is_some(), jobs.len() == 1), (stays, stays), "{prompt}");
        assert_eq!(days[0].totals, trace.job.totals);
    }
}

#[test]
fn traces_last_thirty_days_or_until_they_are_cleared() {
    let storage = Rc::new(MemoryStorage::default());
    let store = TraceStore::new(storage.clone());
    [0, 1, 30].into_iter().for_each(|day| block_on(store.add(&trace(day))).unwrap());
    let listing = block_on(store.list(Some(jiff::civil::date(2026, 6, 16)))).unwrap();
    let days: Vec<_> = listing.days.iter().map(|day| day.day.as_str()).collect();
    assert_eq!((days, listing.jobs[0].started), (vec!["2026-07-15", "2026-06-16"], noon(1)));
    block_on(store.clear()).unwrap();
    assert!(storage.entries.borrow().is_empty());
}

fn export(include_text: bool, status: u16) -> (crate::host::Result<()>, crate::host::Request) {
    let server = FakeServer::new(move |_| Ok(reply(status, "sk-lf-1")));
    let settings = OtlpSettings {
        url: "https://langfuse.example.org/api/public/otel/".into(),
        user: Some("pk".into()),
        key: Some(Secret::new("sk-lf-1")),
        include_text: Some(include_text),
    };
    let exporter = OtlpExporter::new(&settings).unwrap();
    let sent = block_on(exporter.send(&trace(0), &server.network(), &Gate::default()));
    (sent, server.requests.take().remove(0))
}

#[test]
fn an_export_holds_text_only_if_the_user_says_so() {
    let (sent, request) = export(false, 200);
    assert_eq!((sent, request.url.path()), (Ok(()), "/api/public/otel/v1/traces"));
    assert!(request.headers.contains(&("authorization".into(), "Basic cGs6c2stbGYtMQ==".into())));
    let body = request.body.unwrap();
    assert!(!body.contains("Osk") && !body.contains("sk-lf"));
    let body: Value = serde_json::from_str(&body).unwrap();
    let spans = &body["resourceSpans"][0]["scopeSpans"][0]["spans"];
    assert_eq!(spans[1]["parentSpanId"], spans[0]["spanId"]);
    assert_eq!(spans[0]["endTimeUnixNano"], "1781524800012000000");
    let tokens = json!({"key": "gen_ai.usage.input_tokens", "value": {"intValue": "70"}});
    assert!(spans[1]["attributes"].as_array().unwrap().contains(&tokens));

    let body = export(true, 200).1.body.unwrap();
    assert!(body.contains("Did the Osk ferry sink?") && body.contains("The Osk ferry sank."));
}

#[test]
fn a_refused_key_is_named_but_not_repeated() {
    let failure = export(false, 401).0.unwrap_err();
    assert_eq!(failure.kind, FailureKind::Key);
    assert!(!failure.to_string().contains("sk-lf"));
}
