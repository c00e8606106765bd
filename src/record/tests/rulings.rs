use std::rc::Rc;

use futures::executor::block_on;
use serde_json::{Value, json};

use super::report;
use crate::host::fakes::MemoryStorage;
use crate::record::{Entry, History};
use crate::verdict::Verdict;

/// A FALSE of that hour, which cites that passage.
fn checked(claim: &str, passage: &str, hour: u8) -> Value {
    let mut report = report(claim, &format!("2026-06-15T{hour:02}:00:00Z"));
    report["claims"][0]["citations"][0]["chunk_id"] = json!(passage);
    report
}

fn keep(history: &History, report: Value) -> String {
    let entry = Entry::new(report, None, None).unwrap();
    block_on(history.add_result(entry.clone())).unwrap();
    entry.id
}

fn rule(history: &History, id: &str, action: &str) {
    let change = json!({"id": id, "action": action, "verdict": "TRUE", "reason": "I rang them."});
    let now = "2026-06-16T08:00:00Z".parse().unwrap();
    block_on(history.review(&serde_json::from_value(change).unwrap(), now)).unwrap();
}

/// What an export of the report's file would show.
fn ruling(history: &History, report: Value) -> Option<Option<Verdict>> {
    let entry = block_on(history.with_rulings(report, false)).unwrap();
    entry.report.claims()[0].ruling.as_ref().map(|ruling| ruling.overruled_to)
}

#[test]
fn a_ruling_stands_on_the_same_claim_and_evidence_until_it_is_withdrawn() {
    let history = History::new(Rc::new(MemoryStorage::default()));
    let [earlier, ruled] = [1, 2].map(|hour| keep(&history, checked("Fares fell.", "p1", hour)));
    rule(&history, &ruled, "overrule");
    let later = keep(&history, checked("fares  fell", "p1", 3));
    let apart = keep(&history, checked("Fares fell.", "p2", 4));
    let decided = || {
        [&earlier, &ruled, &later, &apart]
            .map(|id| block_on(history.get(id)).unwrap().review.decision.is_some())
    };
    assert_eq!(decided(), [true, true, true, false]);
    assert_eq!(ruling(&history, checked("Fares fell.", "p1", 5)), Some(Some(Verdict::True)));
    assert_eq!(ruling(&history, checked("Fares rose.", "p1", 5)), None);

    let mut file = checked("Fares fell.", "p1", 3);
    file["claims"][0]["entry"] = json!(later);
    file["claims"][0]["ruling"] = json!(block_on(history.get(&later)).unwrap().review.decision);
    rule(&history, &later, "withdraw");
    assert_eq!(decided(), [false; 4]);
    assert_eq!(ruling(&history, file), None);
}

#[test]
fn an_approval_is_of_a_verdict_and_not_of_whatever_the_machine_says_next() {
    let history = History::new(Rc::new(MemoryStorage::default()));
    rule(&history, &keep(&history, checked("Fares fell.", "p1", 1)), "approve");
    let mut again = checked("Fares fell.", "p1", 2);
    assert_eq!(ruling(&history, again.clone()), Some(None));
    again["claims"][0]["verdict"] = json!("TRUE");
    assert_eq!(ruling(&history, again), Some(Some(Verdict::False)));
}

#[test]
fn rulings_are_found_without_their_index_and_in_a_backup_and_go_with_their_entry() {
    let storage = Rc::new(MemoryStorage::default());
    let (history, report) = (History::new(storage.clone()), checked("Fares fell.", "p1", 1));
    let id = keep(&history, report.clone());
    rule(&history, &id, "overrule");
    storage.entries.borrow_mut().insert("history.rulings".into(), b"{".to_vec());
    assert!(ruling(&history, report.clone()).is_some());
    storage.entries.borrow_mut().remove("history.rulings");
    assert!(ruling(&History::new(storage.clone()), report.clone()).is_some());

    let backup = json!(block_on(history.get(&id)).unwrap()).to_string();
    block_on(history.remove(&id)).unwrap();
    assert_eq!(ruling(&history, report.clone()), None);
    block_on(history.restore(&backup, 1)).unwrap();
    assert!(ruling(&history, report).is_some());
}
