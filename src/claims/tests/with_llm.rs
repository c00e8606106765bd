use futures::executor::block_on;
use serde_json::{Value, json};

use super::*;
use crate::host::fakes::{FakeServer, reply};
use crate::host::{FailureKind, Result};
use crate::llm::Llm;
use crate::privacy::Gate;

/// What comes of a server that always gives this answer, and how often it was asked.
pub fn run(text: &str, status: u16, answer: Value) -> (Result<Vec<Candidate>>, usize) {
    let choice = json!({"message": {"content": answer.to_string()}, "finish_reason": "stop"});
    let server = FakeServer::new(move |_| Ok(reply(status, json!({"choices": [choice]}))));
    let settings =
        json!({"provider": "openai-compatible", "url": "http://127.0.0.1:9/v1", "model": "m"});
    let llm = Llm::new(serde_json::from_value(settings).unwrap(), server.network()).unwrap();
    let found = block_on(find_with_llm(&llm, &Gate::default(), text, &CONTEXT, Scope::Selection));
    (found, server.requests.borrow().len())
}

/// Each claim is a span and its wording.
fn answered(text: &str, id: &str, kind: &str, claims: &[(&str, &str)]) -> Vec<Candidate> {
    let claims = claims.iter().map(|(span, claim)| json!({"span": span, "claim": claim, "queries": ["a", " ", "b", "c"], "hypothetical": "So."}));
    let sentence = json!({"id": id, "kind": kind, "claims": claims.collect::<Vec<_>>()});
    run(text, 200, json!({"sentences": [sentence]})).0.unwrap()
}

#[test]
fn faithful_claims_are_taken_with_their_searches() {
    let text = "Tomas Reck met Jon Dale. He was born in Osk and raised in Dalby.";
    let claims = [
        ("raised in Dalby", "Jon Dale was raised in Dalby."),
        ("He was born in Osk", "Jon Dale was born in Osk."),
    ];
    let found = answered(text, "S2", "fact", &claims);
    assert_eq!(texts(&found), ["Tomas Reck met Jon Dale.", claims[1].1, claims[0].1]);
    assert_eq!(spanned(text, &found[2]), "raised in Dalby");
    assert_eq!(found[2].queries, ["a", "b"]);
    assert_eq!(found[2].hypothetical.as_deref(), Some("So."));
    let dated = answered(
        "Rents fell 4% last year.",
        "S1",
        "fact",
        &[("Rents fell 4% last year", "Rents fell 4% in 2025.")],
    );
    assert_eq!(dated[0].queries.len(), 2);
}

#[test]
fn unfaithful_claims_give_way_to_the_keyless_result() {
    let cases = [
        ("Osk cut fares by 5%.", "Osk slashed fares", "Osk cut fares by 5%."),
        ("Osk cut fares by 5%.", "Osk cut fares by 5%", "Osk cut fares by 6%."),
        ("Osk cut fares by 5%.", "Osk cut fares by 5%", "Osk cut fares to 5%."),
        ("Osk cut fares by 5%.", "Osk cut fares by 5%", "Osk cut fares by 5% in Norvale."),
        ("Osk cut fares by 5%.", "Osk cut fares by 5%", "Osk raised fares by 5%."),
        ("Osk cut fares by 5%.", "Osk cut fares by 5%", "Osk never cut fares by 5%."),
        ("Osk cut fares by 5%.", "Osk cut fares", "Osk cut fares."),
        ("Osk cut fares by 5%.", "cut fares by 5%", "Dalby cut fares by 5%."),
        ("Osk cut fares by 5%.", "Osk", "Osk."),
        ("Osk did not raise tolls.", "raise tolls", "Osk did raise tolls."),
        ("Reck said Osk cut fares.", "Osk cut fares", "Osk cut fares."),
        ("Osk beat Dalby.", "Osk beat Dalby", "Dalby beat Osk."),
        ("Osk beat Dalby.", "Osk beat Dalby", "Osk was beat by Dalby."),
        ("Osk has nearly 40 buses.", "40 buses", "Osk has 40 buses."),
        ("Reck is the mayor of Osk.", "Reck is the mayor of Osk", "Reck was the mayor of Osk."),
    ];
    for (sentence, span, claim) in cases {
        let text = format!("Dalby has 6 buses. {sentence}");
        let keyless = find(&text, &CONTEXT, Scope::Selection);
        assert_eq!(answered(&text, "S2", "fact", &[(span, claim)]), keyless, "{claim}");
    }
}

#[test]
fn a_model_cannot_make_a_fact_vanish() {
    let text = "The bridge opened in 1936 and cost £2m.";
    let keyless = find(text, &CONTEXT, Scope::Selection);
    assert_eq!(answered(text, "S1", "opinion", &[]), keyless);
    assert_eq!(answered(text, "S9", "fact", &[]), keyless);
    let half = answered(text, "S1", "fact", &[("cost £2m", "The bridge cost £2m.")]);
    assert_eq!(texts(&half), texts(&keyless));
    assert!(answered("We can do so much better.", "S1", "opinion", &[])[0].not_checkable.is_some());
}

#[test]
fn only_an_unusable_reply_is_passed_over() {
    let text = "Tolls rose 9% in 2020.";
    assert_eq!(run(text, 200, json!("Sorry.")).0, Ok(find(text, &CONTEXT, Scope::Selection)));
    assert_eq!(run(text, 401, json!({})).0.unwrap_err().kind, FailureKind::Key);
}

#[test]
fn many_sentences_share_a_call() {
    let (found, calls) = run(&"Tolls rose 9% in 2020. ".repeat(40), 200, json!({"sentences": []}));
    assert_eq!((found.unwrap().len(), calls), (40, 3));
    assert_eq!(run("Did tolls rise?", 200, json!({})).1, 0);
}
