use std::rc::Rc;

use futures::executor::block_on;
use serde_json::{Value, json};

use super::draft;
use crate::draft::{DraftReport, RulingAction};
use crate::host::Result;
use crate::host::fakes::MemoryStorage;
use crate::library::Document;
use crate::record::{History, Papers, WordFile};

const WRONG: &str = "The barrier cost £84m.";
const UNSOURCED: &str = "It took nine years.";

fn papers(text: &str) -> Papers {
    let source = Document { id: "audit".into(), text: text.into(), ..Document::default() };
    let file = WordFile { name: "barrier.docx".into(), base64: "UEsFBg==".into() };
    Papers::new(vec![source], Some(file)).unwrap()
}

fn keep(history: &History, report: DraftReport, source: &str) -> (String, DraftReport) {
    let url = Some("file:///desk/barrier.docx".to_owned());
    block_on(history.keep_story(report, papers(source), url)).unwrap()
}

fn act(history: &History, report: &DraftReport, action: Value, hour: u8) -> Result<DraftReport> {
    let now = format!("2026-06-15T{hour:02}:00:00Z").parse().unwrap();
    block_on(history.act_on_story(report, &serde_json::from_value(action).unwrap(), now))
}

fn on(sentence: usize, action: &str) -> Value {
    json!({"action": action, "sentence": sentence, "finding": 0, "reason": "Rounded", "note": "Rang the clerk"})
}

fn sign() -> Value {
    json!({"action": "sign_off", "name": "Ada Reck"})
}

fn actions(report: &DraftReport) -> Vec<Option<RulingAction>> {
    report.sentences.iter().map(|it| Some(it.findings[0].ruling.as_ref()?.action)).collect()
}

fn new_history() -> (Rc<MemoryStorage>, History) {
    let storage = Rc::new(MemoryStorage::default());
    (storage.clone(), History::new(storage))
}

#[test]
fn a_story_is_signed_off_only_when_nothing_is_open() {
    let (_, history) = new_history();
    let report = draft(&[WRONG, UNSOURCED], 1);
    let refusal = |report, action| act(&history, report, action, 2).unwrap_err().message;
    assert!(refusal(&report, sign()).contains("2 points are still open"));
    let blank = json!({"action": "dismiss", "sentence": 0, "finding": 0, "reason": " "});
    assert!(refusal(&report, blank).contains("takes a reason"));
    let long =
        json!({"action": "own_check", "sentence": 0, "finding": 0, "note": "x".repeat(10_001)});
    assert!(refusal(&report, long).contains("at most 10000"));
    assert!(refusal(&report, on(2, "accept")).contains("no finding 0 in sentence 2"));

    let ruled = act(&history, &report, on(0, "dismiss"), 2).unwrap();
    assert!(refusal(&ruled, sign()).contains("1 point is still open"));
    let ruled = act(&history, &ruled, on(1, "own_check"), 2).unwrap();
    assert!(refusal(&ruled, json!({"action": "sign_off", "name": ""})).contains("takes a name"));
    let signed = act(&history, &ruled, sign(), 3).unwrap();
    assert_eq!(signed.valid_sign_off().unwrap().at, "2026-06-15T03:00:00Z");
    assert_eq!(act(&history, &signed, on(0, "withdraw"), 4).unwrap().sign_off, None);

    let mut other_source = signed.clone();
    other_source.sources[0].digest = "other".into();
    assert_eq!(other_source.valid_sign_off(), None);
    let mut failed = ruled.clone();
    failed.sentences[0].status = crate::verdict::Mark::Failed;
    assert!(refusal(&failed, sign()).contains("1 point is still open"));
}

#[test]
fn a_stale_tab_loses_neither_rulings_nor_the_note_nor_the_later_text() {
    let (storage, history) = new_history();
    let (id, stale) = keep(&history, draft(&[WRONG, UNSOURCED], 1), "It cost £48m.");
    let ruled = act(&history, &stale, on(0, "dismiss"), 2).unwrap();
    let note = serde_json::from_value(json!({"id": id, "note": "For Friday"})).unwrap();
    block_on(history.review(&note, "2026-06-15T02:30:00Z".parse().unwrap())).unwrap();

    let (same, later) = keep(&history, draft(&["It leaks.", WRONG, UNSOURCED], 3), "It cost more.");
    assert_eq!((&same, actions(&later)), (&id, vec![None, Some(RulingAction::Dismiss), None]));
    let both = act(&history, &stale, on(1, "own_check"), 4).unwrap();
    assert_eq!(actions(&both), [Some(RulingAction::Dismiss), Some(RulingAction::OwnCheck)]);
    assert!(act(&history, &both, sign(), 5).unwrap_err().message.contains("another version"));
    act(&history, &later, on(1, "withdraw"), 6).unwrap();
    keep(&history, ruled, "It cost £48m.");

    let story = block_on(history.story(&id)).unwrap();
    assert_eq!(actions(&story.report), [None, None, Some(RulingAction::OwnCheck)]);
    assert_eq!((&*story.review.note, &*story.sources[0].text), ("For Friday", "It cost more."));
    assert_eq!(storage.entries.borrow().len(), 3);
}

#[test]
fn a_voided_sign_off_does_not_come_back_with_the_old_text() {
    let (_, history) = new_history();
    let (_, report) = keep(&history, draft(&[WRONG], 1), "It cost £48m.");
    let ruled = act(&history, &report, on(0, "accept"), 2).unwrap();
    let signed = act(&history, &ruled, sign(), 3).unwrap();
    assert_eq!(keep(&history, draft(&[WRONG], 4), "It cost £48m.").1.sign_off, signed.sign_off);
    assert_eq!(keep(&history, draft(&[WRONG, UNSOURCED], 5), "It cost £48m.").1.sign_off, None);
    let undone = DraftReport { checked_at: "2026-06-15T06:00:00Z".into(), ..signed };
    assert_eq!(keep(&history, undone, "It cost £48m.").1.sign_off, None);
}

#[test]
fn a_story_is_found_backed_up_restored_and_deleted_with_its_sources() {
    let (storage, history) = new_history();
    let (id, report) = keep(&history, draft(&[WRONG, UNSOURCED], 1), "It cost £48m.");
    let early = block_on(history.line(&id)).unwrap();
    act(&history, &report, on(1, "own_check"), 2).unwrap();
    let query = json!({"kind": "draft", "words": "nine clerk", "decided": false});
    let listing = block_on(history.list(&serde_json::from_value(query).unwrap())).unwrap();
    assert_eq!(listing.entries[0].desk.as_ref().unwrap().open, 1);
    assert_eq!(block_on(history.story_from("file:///desk/barrier.docx")).unwrap().unwrap().id, id);

    let (late, (_, other)) = (block_on(history.line(&id)).unwrap(), new_history());
    let restored = block_on(other.restore(&[&*early, &late, &early].concat(), 1)).unwrap();
    assert_eq!((restored.added, restored.updated, restored.unchanged), (1, 1, 1));
    assert_eq!(block_on(other.line(&id)).unwrap(), late);

    let papers = storage.entries.borrow().keys().find(|it| it.contains("papers")).cloned();
    storage.entries.borrow_mut().insert(papers.unwrap(), b"{}".to_vec());
    assert!(block_on(history.story(&id)).unwrap_err().message.contains("damaged"));
    assert_eq!(block_on(history.restore(&late, 1)).unwrap().added, 1);
    assert_eq!(block_on(history.story(&id)).unwrap().word_file.unwrap().name, "barrier.docx");

    block_on(history.remove(&id)).unwrap();
    assert_eq!(actions(&act(&history, &report, on(0, "accept"), 3).unwrap()).len(), 2);
    assert!(storage.entries.borrow().is_empty());
}

#[test]
fn a_story_of_a_later_release_is_neither_read_nor_replaced() {
    let (storage, history) = new_history();
    let (id, report) = keep(&history, draft(&[WRONG], 1), "It cost £48m.");
    let line = block_on(history.line(&id)).unwrap();
    let later = line.replacen("\"version\":2", "\"version\":3", 1);
    for line in [&later, &line.replace("\"papers\":{\"version\":1", "\"papers\":{\"version\":2")] {
        let restored = block_on(history.restore(line, 1)).unwrap();
        assert!(restored.problems[0].message.contains("later version"));
    }
    let key = format!("history.report.{id}");
    storage.entries.borrow_mut().insert(key.clone(), later.clone().into_bytes());
    assert!(block_on(history.keep_story(report, papers("It cost £48m."), None)).is_err());
    assert_eq!(storage.entries.borrow()[&key], later.as_bytes());
}
