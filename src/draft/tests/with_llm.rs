use serde_json::{Value, json};

use super::{run, sources};
use crate::deliberation::fakes::Stage;
use crate::deliberation::list;
use crate::draft::DraftReport;
use crate::verdict::{Decider, Mark};

/// The model gives every sentence this status and quote. `is_honest` if it passes spot checks.
fn read(draft: &str, status: &'static str, quote: &'static str, is_honest: bool) -> DraftReport {
    let own = draft.to_owned();
    let stage = Stage::new(move |role, question| {
        let passages = list(&question["passages"]);
        let passage = passages
            .iter()
            .find(|it| it["text"].as_str().unwrap().contains(quote))
            .or(passages.first())?;
        let answer = |it: &Value| {
            let is_spot_check = !own.contains(it["text"].as_str().unwrap());
            json!({
                "id": it["id"], "citations": [{"passage": passage["id"], "quote": quote}],
                "explanation": "So it reads.", "confidence": 0.9, "kind": "meaning",
                "status": if is_spot_check && is_honest { "problem" } else { status },
                "draft_words": "", "source_words": "", "objection": "", "upheld": true,
            })
        };
        (role == "sentences").then(
            || json!({role: list(&question["sentences"]).iter().map(answer).collect::<Value>()}),
        )
    });
    run(draft, sources(), None, Some(stage.examiner("model"))).unwrap()
}

fn mark_of(report: &DraftReport) -> (Mark, Decider) {
    (report.sentences[0].status, report.sentences[0].decider)
}

#[test]
fn an_llm_decides_what_code_cannot_prove() {
    let quote = "Repairs took two weeks.";
    assert_eq!(
        mark_of(&read("Mending lasted a fortnight.", "confirmed", quote, true)),
        (Mark::Confirmed, Decider::Llm)
    );
    assert_eq!(
        mark_of(&read("Mending dragged on for ages.", "problem", quote, true)),
        (Mark::Problem, Decider::Llm)
    );
    let overruled = read("Repairs took two months.", "confirmed", quote, true);
    assert!(overruled.sentences[0].findings[0].message.contains("model overruled a caution"));
}

#[test]
fn no_llm_passes_a_misquote_an_invented_quote_or_a_figure_as_comment() {
    let misquote = "Oke called it \"a plan built on mud and wishful thinking\".";
    assert_eq!(
        mark_of(&read(misquote, "confirmed", "a plan built on sand", true)),
        (Mark::Problem, Decider::Code)
    );
    assert_eq!(
        mark_of(&read("Mending lasted a fortnight.", "confirmed", "It was a fortnight.", true)).0,
        Mark::Unconfirmed
    );
    assert_eq!(
        mark_of(&read("Gulls ate 900 sprats.", "not_factual", "", true)).0,
        Mark::Unconfirmed
    );
}

#[test]
fn a_model_that_confirms_anything_loses_what_it_decided() {
    let report = read(
        "Gulls ate sprats off Osk.\nThe new pier cost £486m.",
        "confirmed",
        "The new pier cost £486m.",
        false,
    );
    assert_eq!((report.sentences[0].status, &report.model), (Mark::Unconfirmed, &None));
    assert!(report.warnings[0].message.contains("failed a spot check"));
}

#[test]
fn a_failed_call_is_no_unconfirmed_sentence() {
    let stage = Stage::new(|role, _| (role == "sentences").then(|| json!(401)));
    let report = run(
        "Gulls ate 900 sprats.\nThe new pier cost £48.6m.",
        sources(),
        None,
        Some(stage.examiner("model")),
    )
    .unwrap();
    assert_eq!(
        report.sentences.iter().map(|it| it.status).collect::<Vec<_>>(),
        [Mark::Failed, Mark::Problem]
    );
}
