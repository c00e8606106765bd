use std::cell::RefCell;
use std::rc::Rc;

use futures::channel::mpsc::unbounded;
use futures::executor::block_on;
use serde_json::{Value, json};

use crate::debate::report::{DebateEvent, DebateReport, Ending, Side};
use crate::debate::{Debate, Direction, Lens, Steering, estimate};
use crate::deliberation::fakes::{self, Stage, document, point};
use crate::deliberation::{Deliberation, Mode};
use crate::host::{FailureKind, Result};
use crate::library::Document;
use crate::verdict::{Stance, Status};

const MOTION: &str = "The trams cut traffic.";
const FOR: &str = "The trams cut traffic on the ring road.";
const MORE: &str = "Shops along the trams doubled their takings.";
const AGAINST: &str = "The trams did not cut traffic in the old town.";

fn documents() -> Vec<Rc<Document>> {
    vec![
        document("Count", "2025", FOR),
        document("Trade", "2025", MORE),
        document("Survey", "2024", AGAINST),
    ]
}

/// `on_pause` answers each pause. Without one the debate never waits.
fn hold(
    deliberation: Deliberation<'static>,
    rounds: usize,
    on_pause: Option<&dyn Fn() -> Steering>,
) -> Result<DebateReport> {
    let (sender, steering) = unbounded();
    let events = &|event| {
        if let (DebateEvent::Paused { .. }, Some(answer)) = (event, on_pause) {
            sender.unbounded_send(answer()).unwrap();
        }
    };
    let (lenses, pauses) = (vec![Lens::Empiricist], on_pause.is_some());
    block_on(Debate { deliberation, rounds, lenses, pauses, steering, events }.hold())
}

fn speech(question: &Value, quotes: &[&str]) -> Value {
    json!({"arguments": quotes.iter().map(|quote| point(question, quote, &[quote])).collect::<Value>()})
}

fn marks(ours: u8, theirs: u8) -> Value {
    let mark = |mark| json!({"logic": mark, "rebuttal": mark, "explanation": "So it seems."});
    json!({"marks": [{"lens": "Empiricist", "for": mark(ours), "against": mark(theirs)}]})
}

/// Each side quotes the same in every round, and the jury marks them alike.
fn script(
    ours: &'static [&str],
    theirs: &'static [&str],
) -> impl Fn(&str, &Value) -> Option<Value> {
    move |role, question| match role {
        "arguments" => {
            Some(speech(question, if question["your_side"] == "for" { ours } else { theirs }))
        }
        "marks" => Some(marks(6, 6)),
        _ => None,
    }
}

#[test]
fn a_side_that_invents_loses_and_its_citation_stays_visible() {
    let stage = Stage::new(script(&[FOR, MORE], &[AGAINST, "Nobody rides the trams."]));
    let report = hold(stage.deliberation(MOTION, documents()), 1, None).unwrap();
    let jury = report.jury.unwrap();
    assert_eq!(jury.winner, Some(Side::Proponent));
    assert_eq!(
        jury.scorecards[1].penalties[0].explanation,
        "1 point with an invented quote, at 25 each."
    );
    assert_eq!(report.turns[1].arguments[1].point.citations[0].status, Status::Missing);
    assert_eq!(report.proceedings.llm_calls, estimate(1).expected);
    assert!(!report.proceedings.coverage.is_thin);
    let sent = stage.server.requests.borrow();
    assert!(sent.iter().all(|request| !request.body.as_ref().unwrap().contains("/home/reporter")));
}

#[test]
fn a_jury_that_favours_whoever_it_hears_first_names_no_winner() {
    let usual = script(&[FOR], &[AGAINST]);
    let stage = Stage::new(move |role, question| match role {
        "marks" => {
            let is_for_first = question.as_object()?.keys().nth(1)? == "for";
            Some(if is_for_first { marks(10, 0) } else { marks(4, 7) })
        }
        "synthesis" => {
            let points = [
                point(question, FOR, &[FOR]),
                point(question, "The trams cut traffic by 90%.", &[FOR]),
            ];
            Some(json!({"synthesis": points}))
        }
        _ => usual(role, question),
    });
    let jury = hold(stage.deliberation(MOTION, documents()), 1, None).unwrap().jury.unwrap();
    assert_eq!(jury.winner, None);
    assert!(jury.reason.contains("order"), "{}", jury.reason);
    let statuses: Vec<_> = jury.synthesis.iter().map(|point| point.status).collect();
    assert_eq!(statuses, [Status::Supported, Status::Weak]);
}

#[test]
fn a_jury_that_cannot_read_every_argument_names_no_winner() {
    let stage = Stage::new(|role, question| match role {
        "arguments" => {
            let (side, round) = (question["your_side"].as_str()?, question["round"].as_u64()?);
            let probe = |topic: &str| {
                let word = format!("{side}{}{topic} ", "x".repeat(round as usize));
                json!({"kind": "gap", "statement": word.repeat(30), "relevance": word.repeat(30)})
            };
            let quote = if side == "for" { FOR } else { AGAINST };
            let sound = point(question, quote, &[quote]);
            Some(json!({"arguments": [sound, probe("fares"), probe("noise")]}))
        }
        "marks" => Some(marks(10, 0)),
        _ => None,
    });
    let held = |rounds| hold(stage.deliberation(MOTION, documents()), rounds, None).unwrap();
    assert_eq!(held(1).jury.unwrap().winner, Some(Side::Proponent));
    let long = held(4);
    assert_eq!(long.jury.unwrap().winner, None);
    assert!(json!(long.proceedings.setbacks).to_string().contains("too long for this model"));
}

#[test]
fn it_stops_when_a_round_brings_nothing_new() {
    let stage = Stage::new(script(&[FOR], &[AGAINST]));
    let report = hold(stage.deliberation(MOTION, documents()), 6, None).unwrap();
    assert_eq!((report.ending, report.turns.len()), (Ending::NothingNew, 4));
}

#[test]
fn it_stops_when_a_side_concedes() {
    let usual = script(&[FOR], &[]);
    let stage = Stage::new(move |role, question| {
        let mut answer = usual(role, question)?;
        answer["concede"] = json!(true);
        Some(answer)
    });
    let report = hold(stage.deliberation(MOTION, documents()), 6, None).unwrap();
    assert_eq!(report.ending, Ending::Converged);
    assert_eq!(report.turns.iter().map(|turn| turn.concedes).collect::<Vec<_>>(), [false, true]);
    assert_eq!(
        report.proceedings.coverage.notes,
        ["No evidence against the motion passed the audit."]
    );
}

#[test]
fn a_document_added_in_a_pause_is_cited_in_the_next_round() {
    let stage = Stage::new(script(&[FOR], &[AGAINST]));
    let late = RefCell::new(vec![document("Survey", "2024", AGAINST)]);
    let on_pause = || {
        let documents = late.take();
        let direction = if documents.is_empty() { Direction::Finish } else { Direction::Continue };
        Steering { documents, direction: Some(direction) }
    };
    let report =
        hold(stage.deliberation(MOTION, documents()[..1].to_vec()), 6, Some(&on_pause)).unwrap();
    let status = |turn: usize| report.turns[turn].arguments[0].point.status;
    assert_eq!([status(1), status(3)], [Status::Missing, Status::Supported]);
    assert_eq!(report.ending, Ending::Stopped);
    assert_eq!(report.proceedings.documents, ["Count", "Survey"]);
    assert!(report.proceedings.searches.iter().any(|it| it.by == "You" && it.found == ["Survey"]));
}

#[test]
fn a_lost_turn_loses_no_other_and_decides_nothing() {
    for (status, ending, turns) in [(400, Ending::AllRounds, 4), (401, Ending::Failed, 2)] {
        let usual = script(&[FOR, MORE], &[]);
        let stage = Stage::new(move |role, question| match question["your_side"].as_str() {
            Some("against") if role == "arguments" => Some(json!(status)),
            _ => usual(role, question),
        });
        let report = hold(stage.deliberation(MOTION, documents()), 2, None).unwrap();
        assert_eq!((report.ending, report.turns.len()), (ending, turns));
        assert!(report.turns[0].arguments[0].point.holds() && report.turns[1].failed);
        assert_eq!(report.proceedings.setbacks[0].during, "Devil's advocate, round 1");
        assert_eq!(report.jury.unwrap().winner, None);
    }
}

#[test]
fn a_refused_key_fails_the_debate_at_its_first_call() {
    let stage = Stage::new(|_, _| Some(json!(401)));
    assert_eq!(
        hold(stage.deliberation(MOTION, documents()), 2, None).unwrap_err().kind,
        FailureKind::Key
    );
    assert_eq!(stage.asked.borrow().len(), 1);
}

#[test]
fn a_probe_needs_a_source_only_for_a_figure_of_its_own() {
    let stage = Stage::new(|role, _| {
        let probe =
            |statement| json!({"kind": "gap", "statement": statement, "confidence": "high"});
        let probes = [probe("No count was made at night."), probe("At night traffic rose by 40%.")];
        (role == "arguments").then(|| json!({"arguments": probes}))
    });
    let report = hold(stage.deliberation(MOTION, documents()), 1, None).unwrap();
    let needs: Vec<_> = report.turns[1].arguments.iter().map(|one| one.needs_source).collect();
    assert_eq!(needs, [false, true]);
}

#[test]
fn without_an_llm_each_side_only_quotes() {
    let report = hold(fakes::deliberation(MOTION, documents(), None, true), 3, None).unwrap();
    let said = |turn: usize| {
        let point = &report.turns[turn].arguments[0].point;
        (point.statement.as_str(), point.citations[0].stance, point.status)
    };
    assert_eq!(said(0), (FOR, Stance::Supports, Status::Supported));
    assert_eq!(said(1), (AGAINST, Stance::Refutes, Status::Supported));
    assert_eq!(report.background[0].statement, MORE);
    assert_eq!((report.proceedings.mode, report.turns.len()), (Mode::Quotation, 2));
    assert!(report.jury.is_none());
}

#[test]
fn a_side_is_not_marked_on_a_rebuttal_that_it_could_not_give() {
    let is_marked = |rounds| {
        let stage = Stage::new(script(&[FOR], &[AGAINST]));
        let jury =
            hold(stage.deliberation(MOTION, documents()), rounds, None).unwrap().jury.unwrap();
        jury.scorecards.iter().map(|card| card.rebuttal_strength.is_some()).collect::<Vec<_>>()
    };
    assert_eq!([is_marked(1), is_marked(2)], [[false, true], [true, true]]);
}

#[test]
fn without_an_llm_one_figure_does_not_stand_for_a_table_of_them() {
    let text = "A permit for the pier costs £400.\n\nPier works (£000)\n\n- Item: Piles; Cost: 1,200\n- Item: Deck; Cost: 340";
    let documents = vec![fakes::with_tables("Pier", text)];
    let report =
        hold(fakes::deliberation("The pier costs £400.", documents, None, true), 1, None).unwrap();
    let background: Vec<_> = report.background.iter().map(|it| it.statement.as_str()).collect();
    assert!(
        background.ends_with(&["Item: Piles; Cost: £1.2 million", "Item: Deck; Cost: £340,000"])
    );
    assert!(report.proceedings.caveats[0].contains("several figures"));
    assert!(report.jury.is_none());
}
