use super::super::foreign::foreign_language;
use super::*;
use crate::host::Remedy;

const GERMAN: &str = "Ich habe mit Ines Varga über die Fabrik gesprochen. Danach hat mir Brandhuber \
                      gesagt, dass der kleine sepp nicht mehr dort ist.";
const NAMES: &str = "Ines Varga, Brandhuber und sepp in der Fabrik";

fn refused_id(gate: &Gate) -> String {
    match block_on(gate.outbound("Anything.")).unwrap_err().remedy {
        Some(Remedy::ConfirmNames { id }) => id,
        other => panic!("{other:?}"),
    }
}

fn confirm(name_store: &NameStore, device: &Device, id: &str) {
    let add = json!([{ "name": "sepp", "kind": "person" }]);
    let confirmation = json!({ "id": id, "add": add, "remove": ["Fabrik"] });
    let confirmation = serde_json::from_value(confirmation).unwrap();
    block_on(name_store.confirm(&confirmation, device, &|_, _| ())).unwrap();
}

fn assert_masked(gate: &Gate) {
    assert_eq!(sent(gate, NAMES), "Expert_B, Expert_D und Expert_A in der Fabrik");
}

#[test]
fn only_a_substantial_part_makes_a_text_foreign() {
    let english = "We met at the mill in the spring, and they told us all about it. ".repeat(40);
    let cases = [
        (GERMAN.to_owned(), Some("de")),
        (format!("{english}{GERMAN} {english}"), Some("de")),
        ("Warszawa jest stolicą Polski i największym miastem w kraju.".into(), Some("pl")),
        ("我昨天在北京见到了王伟。".into(), Some("zh")),
        (format!("{english}Ich bin ein Berliner. {english}"), None),
        (format!("Ich bin ein Berliner. {english}"), None),
        (INTERVIEW.into(), None),
    ];
    for (text, code) in cases {
        assert_eq!(foreign_language(&text).map(|it| it.code()), code, "{text}");
    }
}

#[test]
fn an_interview_waits_until_its_names_are_confirmed_and_again_once_it_changes() {
    let device = device(&[GERMAN]);
    let id = refused_id(&gate(&device));
    let review = block_on(name_store(&device).review(&id, &*device, &|_, _| ())).unwrap();
    let is_guess = |name| review.names.iter().find(|it| it.name == name).map(|it| it.is_guess);
    assert_eq!(["Ines Varga", "Brandhuber", "Ich"].map(is_guess), [Some(false), Some(true), None]);
    confirm(&name_store(&device), &device, &id);
    assert_masked(&gate(&device));

    device.interviews.replace(vec!["Ich habe auch noch mit Lechner über das Werk gesprochen."]);
    assert_ne!(refused_id(&gate(&device)), id);
}

#[test]
fn forgetting_a_confirmed_name_takes_the_confirmation_back() {
    let device = device(&[GERMAN]);
    let id = refused_id(&gate(&device));
    confirm(&name_store(&device), &device, &id);
    correct(&device, json!({ "action": "forget", "name": "Brandhuber" })).unwrap();
    assert_eq!(refused_id(&gate(&device)), id);
}

#[test]
fn a_private_window_confirms_for_itself_and_stores_nothing() {
    let device = device(&[]);
    let name_store = name_store(&device);
    let handed = |is_private| {
        let policy = Policy { is_private, ..Policy::default() };
        let gate = Gate::new(name_store.clone(), device.clone(), policy);
        gate.protect(Interview::new(vec![GERMAN.into()]));
        gate
    };
    let id = refused_id(&handed(true));
    confirm(&name_store, &device, &id);
    assert_masked(&handed(true));
    assert!(block_on(crate::host::Storage::keys(&*device.storage)).unwrap().is_empty());
    assert_eq!(refused_id(&handed(false)), id);
}

#[test]
fn one_that_is_gone_stays_a_guess_and_can_still_be_confirmed() {
    let device = device(&[]);
    let (name_store, interview) =
        (name_store(&device), [Rc::new(Interview::new(vec![GERMAN.into()]))]);
    block_on(name_store.part_with(&interview, Some(&*device), &|_, _| ())).unwrap();
    assert!(!sent(&gate(&device), NAMES).contains("Brandhuber"));
    assert!(block_on(name_store.require_all_confirmed()).is_err());
    confirm(&name_store, &device, &block_on(name_store.unconfirmed()).unwrap()[0].id);
    block_on(name_store.require_all_confirmed()).unwrap();
    let text = sent(&gate(&device), NAMES);
    assert!(text.ends_with("Fabrik") && !text.contains("Brandhuber") && !text.contains("sepp"));
}

#[test]
fn anonymising_everything_goes_by_capitals_and_refuses_a_script_without_them() {
    let gate = gate_under(&device(&[]), Policy { tags_everything: true, ..Policy::default() });
    assert_eq!(
        sent(&gate, "Die Brücke wurde mit Brandhuber für 3 Millionen Euro gebaut."),
        "Die Brücke wurde mit Expert_A für 3 Millionen Euro gebaut."
    );
    let refusal = block_on(gate.outbound("我昨天在北京见到了王伟。")).unwrap_err();
    assert!(refusal.message.starts_with("Names cannot be found"));
}

#[test]
fn a_name_that_she_adds_is_hidden_in_a_script_without_spaces() {
    const CHINESE: &str = "我昨天在北京见到了王伟和他的同事。";
    let device = device(&[CHINESE]);
    let add = json!([{ "name": "王伟", "kind": "person" }]);
    let confirmation = json!({ "id": refused_id(&gate(&device)), "add": add, "remove": [] });
    let confirmation = serde_json::from_value(confirmation).unwrap();
    block_on(name_store(&device).confirm(&confirmation, &*device, &|_, _| ())).unwrap();
    assert!(!sent(&gate(&device), CHINESE).contains("王伟"));
}
