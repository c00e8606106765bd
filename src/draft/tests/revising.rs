use super::{check, run, sources};
use crate::draft::{Change, DeskAction, DraftReport};
use crate::verdict::Mark;

const NOW: &str = "2025-02-13T09:00:00Z";
const DRAFT: &str = "The new pier cost £48.6m. Repairs took two months. Gulls ate 900 sprats.";

fn signed() -> DraftReport {
    let mut report = check(DRAFT);
    for (sentence, finding) in [(0, 0), (1, 0), (2, 0), (2, 1)] {
        report.act(&DeskAction::Accept { sentence, finding }, NOW).unwrap();
    }
    report.act(&DeskAction::SignOff { name: "Ines".into() }, NOW).unwrap();
    report
}

#[test]
fn after_an_edit_the_rest_stays_with_its_rulings() {
    let mut before = signed();
    before.sentences[1].findings[0].message = "As it was.".into();
    let draft = "Östlund wept. The new pier cost £486m. Repairs took two months.";
    let after = run(draft, sources(), Some(before.clone()), None).unwrap();
    let changes: Vec<_> = after.sentences.iter().map(|it| it.change.clone()).collect();
    let edited =
        Change { was: Some(before.sentences[0].text.clone()), status: Some(Mark::Problem) };
    assert_eq!(changes, [Some(Change { was: None, status: None }), Some(edited), None]);
    let kept = &after.sentences[2].findings[0];
    assert_eq!(
        (kept.message.as_str(), kept.ruling.is_some(), kept.start),
        ("As it was.", true, 52)
    );
    assert_eq!(after.removed, ["Gulls ate 900 sprats."]);
    assert_eq!((after.story, after.sign_off), (before.story, None));
}

#[test]
fn other_sources_void_the_sign_off_and_keep_the_rulings() {
    assert!(run(DRAFT, sources(), Some(signed()), None).unwrap().sign_off.is_some());
    let after = run(DRAFT, sources()[..1].to_vec(), Some(signed()), None).unwrap();
    assert_eq!((after.open_count(), after.sign_off), (0, None));
}

#[test]
fn a_sentence_is_checked_again_when_its_pronoun_means_someone_else() {
    let draft = |name| format!("{name} said hello.\n\"The new pier cost £486m,\" she said.");
    let before = check(&draft("Ada Kearsley"));
    assert_eq!(before.sentences[1].status, Mark::Confirmed);
    let after = run(&draft("Ines Varga"), sources(), Some(before), None).unwrap();
    assert_eq!(after.sentences[1].status, Mark::Problem);
}
