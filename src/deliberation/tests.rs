use futures::executor::block_on;
use serde_json::{Value, json};

use super::fakes::{Stage, document, point};
use super::{Draft, Point, Search, list};
use crate::llm::prompt_size;
use crate::verdict::{Decider, Status};

const RIDERS: &str = "The trams carried 14 million riders.";
const LOOSELY: &str = "The trams carried many riders.";

/// Audits what `item` makes of the passages.
fn vet(stage: &Stage, item: impl Fn(&Value) -> Value) -> Point {
    let documents =
        vec![document("Trams", "2025", RIDERS), document("Depot", "2019", "The trams are green.")];
    let mut deliberation = stage.deliberation("The trams are a success.", documents);
    let found = block_on(deliberation.search_all("Test", &[Search::plain("trams", 8)])).unwrap();
    let draft = Draft::read("1".into(), &item(&deliberation.shown(&found, 9999))).unwrap();
    block_on(deliberation.vet("Test", vec![draft])).remove(0)
}

fn outcome(point: &Point) -> (Status, Decider) {
    (point.status, point.citations[0].decided_by)
}

#[test]
fn no_model_overrules_a_mechanical_step() {
    let stage = Stage::new(|_, _| None);
    let wrong =
        vet(&stage, |shown| point(shown, "The trams carried 41 million riders.", &[RIDERS]));
    assert_eq!(outcome(&wrong), (Status::Unsupported, Decider::Code));
    let invented = vet(&stage, |shown| point(shown, RIDERS, &["Everyone rides the trams."]));
    assert_eq!(outcome(&invented), (Status::Missing, Decider::Code));
    assert!(invented.citations[0].is_invented());
    assert!(stage.asked.borrow().is_empty());
}

#[test]
fn a_citation_holds_all_that_is_needed_to_audit_it_again() {
    let stage = Stage::new(|_, _| None);
    let point = vet(&stage, |shown| point(shown, RIDERS, &["carried 14 million riders"]));
    let cited = &point.citations[0];
    assert_eq!(outcome(&point), (Status::Supported, Decider::Llm));
    assert_eq!((cited.statement.as_str(), cited.passage.as_str()), (RIDERS, RIDERS));
    assert_eq!(cited.excerpt.doc_id, "/home/reporter/Trams.pdf");
    assert_eq!(stage.asked.borrow()[0].1, "strong");
}

#[test]
fn a_point_has_one_state_and_its_auditor_sees_all_that_was_cited() {
    let stage = Stage::new(|_, _| None);
    let states = |other: &'static str| {
        let point = vet(&stage, |shown| point(shown, RIDERS, &[other, RIDERS]));
        (point.status, point.citations.iter().map(|cited| cited.status).collect::<Vec<_>>())
    };
    assert_eq!(states("The trams are green."), (Status::Supported, vec![Status::Supported; 2]));
    assert_eq!(list(&stage.questions("reviews")[0]["items"][0]["evidence"]).len(), 2);
    assert_eq!(states("The trams are free."), (Status::Missing, vec![Status::Missing; 2]));
}

#[test]
fn a_number_that_merely_stands_near_is_left_to_the_auditor() {
    let text =
        "Under 14 CFR 25 the trams must compare both sensors, and 3 depots will do the work.";
    let stage = Stage::new(|_, _| None);
    let mut deliberation = stage.deliberation("Trams", vec![document("Rule", "2025", text)]);
    let found = block_on(deliberation.search_all("Test", &[Search::plain("trams", 8)])).unwrap();
    let item =
        point(&deliberation.shown(&found, 9999), "The trams must compare two sensors.", &[text]);
    let vetted = block_on(deliberation.vet("Test", vec![Draft::read("1".into(), &item).unwrap()]));
    assert_eq!(outcome(&vetted[0]), (Status::Supported, Decider::Llm));
}

#[test]
fn an_auditor_that_upholds_everything_loses_its_say() {
    let all = [1, 2].map(|number| json!({"number": number, "upheld": true}));
    let stage = Stage::new(move |role, _| (role == "reviews").then(|| json!({"reviews": all})));
    let point = vet(&stage, |shown| {
        point(shown, "The trams turned away 14 million riders in a strike.", &[RIDERS])
    });
    assert_eq!(
        point.case.unwrap().opinion.unwrap().standing,
        crate::verdict::Standing::FailedSpotCheck
    );
    assert_eq!(point.citations[0].decided_by, Decider::Judge);
}

#[test]
fn the_audit_model_can_withdraw_what_the_judge_passed() {
    let objection =
        json!({"reviews": [{"number": 1, "upheld": false, "objection": "Which year?"}]});
    let stage = Stage::new(move |role, _| (role == "reviews").then(|| objection.clone()));
    let point = vet(&stage, |shown| point(shown, RIDERS, &[RIDERS]));
    assert_eq!(outcome(&point), (Status::Weak, Decider::Llm));
    assert!(point.objection.unwrap().contains("strong objects: Which year?"));
}

#[test]
fn only_a_model_that_passed_the_exam_decides_for_the_judge() {
    let yes_to_all =
        json!({"citations": [], "explanation": "", "verdict": "true", "confidence": 1});
    for (passes, use_judge, expected) in [
        (true, true, (Status::Supported, Decider::Llm)),
        (false, true, (Status::Weak, Decider::Judge)),
        (true, false, (Status::Supported, Decider::Llm)),
        (false, false, (Status::Weak, Decider::Nobody)),
    ] {
        let answer = yes_to_all.clone();
        let script =
            move |role: &str, _: &Value| (role == "citations" && !passes).then(|| answer.clone());
        let stage = Stage { use_judge, ..Stage::new(script) };
        assert_eq!(outcome(&vet(&stage, |shown| point(shown, LOOSELY, &[RIDERS]))), expected);
    }
}

#[test]
fn a_failed_review_leaves_the_judges_ruling_or_none() {
    for (use_judge, expected) in
        [(true, (Status::Supported, Decider::Judge)), (false, (Status::Weak, Decider::Nobody))]
    {
        let stage = Stage { use_judge, ..Stage::new(|_, _| Some(json!(400))) };
        assert_eq!(outcome(&vet(&stage, |shown| point(shown, RIDERS, &[RIDERS]))), expected);
    }
}

#[test]
fn reasoning_may_not_bring_in_facts_of_its_own() {
    let point = vet(&Stage::new(|_, _| None), |shown| {
        let mut item = point(shown, RIDERS, &[RIDERS]);
        item["relevance"] = json!("The buses carried only 3 million.");
        item
    });
    assert_eq!((point.status, point.reasoning.as_str()), (Status::Supported, ""));
}

#[test]
fn the_tool_obeys_its_filters_and_its_bounds() {
    let stage = Stage::new(|_, question| {
        let (source, from_year) = match list(&question["searches_that_found_nothing"]).len() {
            0 => ("No such publisher", 2000),
            _ => ("", 2021),
        };
        let filters = json!({"from_year": from_year, "to_year": null, "source": source});
        Some(
            json!({"search_knowledge_base": [{"query": "trams", "top_k": 900, "filters": filters}]}),
        )
    });
    let years = 2010..2023;
    let dated = |year| document(&format!("Report {year}"), &format!("{year}"), RIDERS);
    let mut deliberation = stage.deliberation("Trams", years.map(dated).rev().collect());
    let found = block_on(deliberation.research("Test", "Search.", json!({}), false)).unwrap();
    let titles: Vec<_> = found.iter().map(|found| &found.passage.document.title).collect();
    assert_eq!(titles, ["Report 2022", "Report 2021"]);
    assert_eq!(deliberation.searches[0].search.top_k, 8);
    assert!(deliberation.searches[0].found.is_empty());
}

#[test]
fn a_long_question_is_cut_to_the_window_evenly() {
    let stage = Stage::new(|_, _| None);
    let side = vec![RIDERS.repeat(10); 40];
    let mut question = json!({"for": side, "against": side});
    block_on(stage.deliberation("Trams", Vec::new()).ask(
        "Read.",
        &mut question,
        json!({"marks": {}}),
    ))
    .unwrap();
    let sent = &stage.questions("marks")[0];
    assert!((6000..7200).contains(&prompt_size(&sent.to_string())));
    assert!(list(&sent["for"]).len().abs_diff(list(&sent["against"]).len()) <= 1);
}
