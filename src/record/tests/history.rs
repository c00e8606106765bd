use std::rc::Rc;

use futures::executor::block_on;
use serde_json::json;

use super::{entry, report};
use crate::host::Result;
use crate::host::fakes::MemoryStorage;
use crate::record::{Entry, History, HistoryQuery, Review};
use crate::verdict::Verdict;

fn found(history: &History, query: serde_json::Value) -> Vec<String> {
    let listing = block_on(history.list(&serde_json::from_value(query).unwrap())).unwrap();
    listing.entries.into_iter().map(|entry| entry.text).collect()
}

fn review(history: &History, change: serde_json::Value, hour: u8) -> Result<Review> {
    let now = format!("2026-06-16T{hour:02}:00:00Z").parse().unwrap();
    block_on(history.review(&serde_json::from_value(change).unwrap(), now))
}

#[test]
fn entries_are_found_by_their_words_and_reviews_newest_first() {
    let history = History::new(Rc::new(MemoryStorage::default()));
    let later = Entry::new(report("Ferries sank", "2026-06-15T12:00:00.5Z"), None, None).unwrap();
    for entry in [&later, &entry("The barrier cost £84 million")] {
        assert!(block_on(history.add(entry)).unwrap());
    }
    assert_eq!(found(&history, json!({})), ["Ferries sank", "The barrier cost £84 million"]);
    assert_eq!(found(&history, json!({"words": "FERRY courier"})), ["Ferries sank"]);
    assert_eq!(found(&history, json!({"words": "news.example.net barr"})).len(), 1);

    let overrule = json!({"id": later.id[..6], "action": "overrule", "verdict": "TRUE", "reason": "The harbourmaster confirms it."});
    review(&history, overrule, 1).unwrap();
    assert!(!block_on(history.add(&later)).unwrap());
    assert_eq!(
        found(&history, json!({"words": "harbourmaster", "verdict": "TRUE", "decided": true})),
        ["Ferries sank"]
    );
    let kept = block_on(history.get(&later.id)).unwrap();
    assert_eq!(
        (kept.machine_verdict(), kept.review.decision.unwrap().overruled_to),
        (Some(Verdict::False), Some(Verdict::True))
    );
}

#[test]
fn to_overrule_takes_a_reason_and_another_verdict() {
    let (history, entry) = (History::new(Rc::new(MemoryStorage::default())), entry("Ferries sank"));
    block_on(history.add(&entry)).unwrap();
    for (verdict, reason, cause) in [("TRUE", " ", "a reason"), ("FALSE", "I agree.", "other than")]
    {
        let change =
            json!({"id": entry.id, "action": "overrule", "verdict": verdict, "reason": reason});
        assert!(review(&history, change, 1).unwrap_err().message.contains(cause));
    }
    assert!(
        review(&history, json!({"id": "../../x", "note": ""}), 1)
            .unwrap_err()
            .message
            .contains("no entry")
    );
    assert_eq!(block_on(history.get(&entry.id)), Ok(entry));
}

#[test]
fn restoring_keeps_the_later_review_and_names_each_bad_line() {
    let storage = Rc::new(MemoryStorage::default());
    let (history, ids) =
        (History::new(storage.clone()), ["One", "Two"].map(|words| entry(words).id));
    let note = |id: &str, note: &str, hour| {
        review(&history, json!({"id": id, "note": note}), hour).unwrap()
    };
    let mut backup = String::new();
    for (words, id) in ["One", "Two"].iter().zip(&ids) {
        block_on(history.add(&entry(words))).unwrap();
        note(id, "backed up", 2);
        backup += &format!("{}\r\n", json!(block_on(history.get(id)).unwrap()));
    }
    note(&ids[0], "earlier", 1);
    note(&ids[1], "later", 3);
    let astray = json!(Entry { id: "../domains".into(), ..entry("Three") });
    let restored = block_on(history.restore(&format!("{backup}{{\"cut\n\n{astray}"), 1)).unwrap();
    let lines: Vec<_> = restored.problems.iter().map(|problem| &problem.message[..6]).collect();
    assert_eq!((restored.updated, restored.unchanged, lines), (1, 1, vec!["Line 3", "Line 5"]));
    assert_eq!(
        ids.each_ref().map(|id| block_on(history.get(id)).unwrap().review.note),
        ["backed up", "later"]
    );

    storage.entries.borrow_mut().insert(format!("history.card.{}", ids[0]), b"{".to_vec());
    let reopened = History::new(storage.clone());
    assert_eq!(block_on(reopened.list(&HistoryQuery::default())).unwrap().damaged, ids[..1]);
    assert_eq!(block_on(reopened.restore(&backup, 1)).unwrap().added, 1);
    block_on(reopened.remove(&ids[0])).unwrap();
    assert_eq!(storage.entries.borrow().len(), 2);
    block_on(reopened.clear()).unwrap();
    assert!(storage.entries.borrow().is_empty());
}

#[test]
fn a_verdict_on_what_was_said_is_listed_as_one() {
    let history = History::new(Rc::new(MemoryStorage::default()));
    let mut said = report("The mayor said that ferries sank", "2026-06-16T12:00:00Z");
    said["claims"][0]["was_said"] = json!(true);
    for entry in [Entry::new(said, None, None).unwrap(), entry("Ferries sank")] {
        block_on(history.add(&entry)).unwrap();
    }
    let listing = block_on(history.list(&HistoryQuery::default())).unwrap();
    assert_eq!(listing.entries.iter().map(|it| it.was_said).collect::<Vec<_>>(), [true, false]);
}
