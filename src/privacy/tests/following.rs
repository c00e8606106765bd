//! Names stay protected when their interview is gone, until the user releases them.

use super::*;
use crate::privacy::register::REGISTER_KEY;

const TEXT: &str = "Okafor met Müller of Brightwell.";

#[test]
fn names_outlive_their_interview_and_are_released_one_by_one() {
    let device = device(&[INTERVIEW]);
    let masked = sent(&gate(&device), TEXT);
    device.interviews.take();
    assert_eq!(sent(&gate(&device), TEXT), masked);
    assert!(
        block_on(name_store(&device).names(false)).unwrap().names.iter().all(|it| it.is_protected)
    );
    correct(&device, json!({"action": "forget", "name": "Jane Okafor"})).unwrap();
    assert_eq!(sent(&gate(&device), TEXT), "Okafor met Expert_B of Organization_A.");
}

#[test]
fn an_interview_that_the_tagger_never_read_is_covered_by_a_guess() {
    let device = device(&[]);
    let interview = [Rc::new(Interview::new(vec![INTERVIEW.into()]))];
    block_on(name_store(&device).part_with(&interview, None, &|_, _| ())).unwrap();
    let masked = sent(&gate(&device), "Ask okafor, Müller, ADEYEMI or Brightwell what came of it.");
    assert_eq!(masked, "Ask Expert_A, Expert_B, Expert_H or Organization_A what came of it.");
    assert_eq!(device.calls.get(), 0);
    assert!(
        !String::from_utf8_lossy(&device.storage.entries.borrow()[REGISTER_KEY]).contains("came")
    );
}

#[test]
fn a_guess_leaves_no_trace_once_the_tagger_has_read_the_interview() {
    let device = device(&["Ines Varga works in Leeds."]);
    let name_store = name_store(&device);
    block_on(async { name_store.remember(&name_store.in_library().await?).await }).unwrap();
    assert_eq!(block_on(name_store.names(false)).unwrap().unread_interviews, 1);
    assert_eq!(sent(&gate(&device), "Varga, Leeds"), "Expert_A, Leeds");
}

#[test]
fn taking_the_mark_away_releases_the_names_of_every_version() {
    let device = device(&[INTERVIEW, "Ines Varga came."]);
    sent(&gate(&device), TEXT);
    device.interviews.take();
    let (name_store, edited) = (name_store(&device), Content::of("An edit."));
    block_on(name_store.hand_down(&[(Content::of(INTERVIEW), edited.clone())])).unwrap();
    block_on(name_store.release(&[edited])).unwrap();
    assert_eq!(sent(&gate(&device), "Okafor, Varga"), "Okafor, Expert_F");
}

#[test]
fn the_maps_of_every_format_open_whole() {
    let device = device(&[]);
    let open =
        |map: &str| device.storage.entries.borrow_mut().insert(REGISTER_KEY.into(), map.into());
    let first = include_str!("../../../tests/fixtures/stored-by-0.1/records/pseudonyms.json");
    open(&first.replace(r#""public_removed":[]"#, r#""public_removed":["* Court *"]"#));
    assert_eq!(sent(&gate(&device), "Ask Okafor."), "Ask Expert_A.");
    let public = block_on(name_store(&device).names(false)).unwrap().public_institutions;
    assert!(public.contains(&"* Police".into()) && !public.contains(&"* Crown Court".into()));

    open(include_str!("../../../tests/fixtures/pseudonyms-format-2.json"));
    assert_eq!(sent(&gate(&device), "Ask Okafor or Varga."), "Ask Expert_A or Expert_B.");
    let marks = block_on(name_store(&device).marks()).unwrap();
    assert!(marks.contains(&Content::of("Ines  Varga came.\n")));
}
