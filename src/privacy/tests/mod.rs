mod confirming;
mod following;
mod fuzz;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use async_trait::async_trait;
use futures::executor::block_on;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;
use crate::host::fakes::MemoryStorage;
use crate::host::{Failure, Result};
use crate::models::{Entailment, Entity, EntityKind, Models, Pair, Role, Tagging};

const INTERVIEW: &str = "Jane Okafor of Brightwell Turbines Ltd met Zoë Müller, Mark Price and the \
                         Department of Energy. Dr Łukasz van Wyk came too.\nADEYEMI: So did I.";
const TAGGED: [(&str, EntityKind); 13] = [
    ("Julia Court", EntityKind::Person),
    ("John Doe", EntityKind::Person),
    ("Maple Court", EntityKind::Place),
    ("Republic Freight", EntityKind::Organization),
    ("Dalby Precision Assembly", EntityKind::Organization),
    ("Leeds Police", EntityKind::Organization),
    ("Jane Okafor", EntityKind::Person),
    ("Tom Okafor", EntityKind::Person),
    ("Zoë Müller", EntityKind::Person),
    ("Mark Price", EntityKind::Person),
    ("Ines Varga", EntityKind::Person),
    ("Brightwell Turbines Ltd", EntityKind::Organization),
    ("Department of Energy", EntityKind::Organization),
];

/// The library, the tagger and the store of one device.
#[derive(Default)]
struct Device {
    interviews: RefCell<Vec<&'static str>>,
    storage: Rc<MemoryStorage>,
    calls: Cell<usize>,
    is_broken: Cell<bool>,
}

#[async_trait(?Send)]
impl Interviews for Device {
    async fn all(&self) -> Result<Vec<Rc<Interview>>> {
        Ok(self
            .interviews
            .borrow()
            .iter()
            .map(|&text| Rc::new(Interview::new(vec![text.into()])))
            .collect())
    }
}

#[async_trait(?Send)]
impl Models for Device {
    async fn prepare(&self, _: Role) -> Result<()> {
        unreachable!()
    }
    async fn embed(&self, _: &[String]) -> Result<Vec<Vec<f32>>> {
        unreachable!()
    }
    async fn rank(&self, _: &str, _: &[String]) -> Result<Vec<f32>> {
        unreachable!()
    }
    async fn judge(&self, _: &[Pair]) -> Result<Vec<Entailment>> {
        unreachable!()
    }
    async fn tag(&self, texts: &[String]) -> Result<Vec<Tagging>> {
        self.calls.set(self.calls.get() + 1);
        if self.is_broken.get() {
            return Err(Failure::internal("no tagger"));
        }
        let entities = TAGGED.iter().filter_map(|&(name, kind)| {
            texts[0].find(name).map(|start| Entity { kind, span: start..start + name.len() })
        });
        let everyday = ["mark", "price", "turbines"].map(String::from).into();
        Ok(vec![Tagging { entities: entities.collect(), everyday }])
    }
}

fn device(interviews: &[&'static str]) -> Rc<Device> {
    Rc::new(Device { interviews: RefCell::new(interviews.into()), ..Device::default() })
}

fn name_store(device: &Rc<Device>) -> Rc<NameStore> {
    Rc::new(NameStore::new(device.storage.clone(), device.clone()))
}

/// Each is a new session.
fn gate_under(device: &Rc<Device>, policy: Policy) -> Gate {
    Gate::new(name_store(device), device.clone(), policy)
}

fn gate(device: &Rc<Device>) -> Gate {
    gate_under(device, Policy::default())
}

fn sent(gate: &Gate, text: &str) -> String {
    block_on(gate.outbound(text)).unwrap().as_str().to_owned()
}

fn correct(device: &Rc<Device>, correction: Value) -> Result<()> {
    block_on(name_store(device).correct(&serde_json::from_value(correction).unwrap()))
}

#[test]
fn every_form_of_a_name_gets_its_one_pseudonym() {
    let gate = gate(&device(&[INTERVIEW]));
    for (text, expected) in [
        ("Okafor’s view, says Prof. J. Okafor", "Expert_A’s view, says Expert_A"),
        ("JANE OKAFOR: ask okafor, or J.O. today", "Expert_A: ask Expert_A, or Expert_A. today"),
        ("/a/jane_okafor.docx JaneOkafor2.pdf jokafor", "/a/Expert_A.docx Expert_A2.pdf Expert_A"),
        ("Oka-\nfor and the Okafors", "Expert_A and the Expert_As"),
        ("Zoe\u{308} Muller, Mueller, MÜLLER", "Expert_B, Expert_B, Expert_B"),
        ("Price will mark the price in price.txt", "Expert_C will mark the price in Expert_C.txt"),
        ("Lukasz van Wyk and Adeyemi", "Expert_D and Expert_E"),
        ("Brightwell's turbines, BRIGHTWELL TURBINES", "Organization_A's turbines, Organization_A"),
        ("The Department of Energy and Expert_A", "The Department of Energy and Expert_A"),
    ] {
        assert_eq!(sent(&gate, text), expected);
    }
}

#[test]
fn contacts_go_and_figures_stay() {
    let gate = gate(&device(&[INTERVIEW]));
    for phone in
        ["+44 20 7946 0958", "(202) 555-0143", "020 7946 0958", "202.555.0143", "+12025550143"]
    {
        assert_eq!(sent(&gate, &format!("It is {phone}.")), "It is [phone].");
    }
    assert_eq!(sent(&gate, "Call 555 0143, or j.okafor@example.org."), "Call [phone], or [email].");
    let figures =
        "From 01.02.2024 (1990-1995) 10 000 000 000 or 0.123456789, +1,200,000; press@example.org";
    assert_eq!(sent(&gate, figures), figures);
}

#[test]
fn what_touches_a_name_or_a_number_does_not_shield_it() {
    let gate = gate(&device(&[INTERVIEW]));
    for (text, expected) in [
        ("mobile202-555-0143", "mobile[phone]"),
        ("Jane07700900999or 020 7946 0958x2", "Expert_A[phone]or [phone]x2"),
        ("０２０ ７９４６ ０９５８, 020 79\u{200b}46 0958", "[phone], [phone]"),
        ("\u{1b}[1;31mokafor\u{1b}[0msaid", "\u{1b}[1;31mExpert_A\u{1b}[0msaid"),
        ("Oka\u{1b}[Kfor [32m202-555-0143[0m", "Expert_A [32m[phone][0m"),
        ("Oka\u{2060}for, \u{1b}[4mjo@example.org", "Expert_A, \u{1b}[4m[email]"),
        ("10.1016/S0140-6736(20)30183-5", "10.1016/S0140-6736(20)30183-5"),
        ("ab0123456789cd and a [10m] wall", "ab0123456789cd and a [10m] wall"),
    ] {
        assert_eq!(sent(&gate, text), expected);
    }
}

#[test]
fn only_what_is_surely_an_institution_stays() {
    let text = "Julia Court of Maple Court Care Home, Republic Freight, Dalby Precision Assembly, \
                Leeds Police, St Anne's School, Maple Court. John Doe spoke.\nDOE: Yes.";
    assert_eq!(
        sent(&gate(&device(&[text])), text),
        "Expert_A of Organization_C, Organization_A, Organization_B, Leeds Police, Organization_D, Organization_C. \
         Expert_B spoke.\nExpert_B: Yes."
    );
}

#[test]
fn what_the_user_hides_goes_as_she_wrote_it() {
    let device = device(&[]);
    for name in ["J", "T", "hope"] {
        correct(&device, json!({"action": "protect", "name": name, "kind": "person"})).unwrap();
    }
    let matcher = block_on(gate(&device).matcher(&[], &|_, _| ())).unwrap();
    let time = "2026-06-15T12:00:00Z";
    let mut report = json!({"text": "J's van, said J to hope in June", "checked_at": time});
    mask_report(&matcher, &mut report, &BTreeMap::new());
    let text = "Expert_A's van, said Expert_A to Expert_C in June";
    assert_eq!(report, json!({"text": text, "checked_at": time}));
}

#[test]
fn names_are_not_looked_for_in_a_reports_own_words() {
    let report = json!({"disclosure": {"summary": ["LLM"]}, "text": "Motion", "jury": {
        "reason": "The Philosopher", "points": [{"authors": ["Varga"], "profile": {"note": {"stance": "x"}}}],
    }});
    let review = json!({"note": "Tip", "decision": {"overruled_to": null, "reason": "Rang"}});
    let entry = json!({"report": report, "review": review});
    let mut texts = borrowed_texts(&entry);
    texts.sort_unstable();
    assert_eq!(texts, ["Motion", "Rang", "Tip", "Varga"]);
}

#[test]
fn json_is_masked_string_by_string() {
    let inner = json!({"text": "a\tokafor"}).to_string();
    let prompt = format!(r#"{{"a": ["x\nokafor \"Zo\u00eb\""], "b": {}}}"#, json!(inner));
    let masked: Value = serde_json::from_str(&sent(&gate(&device(&[INTERVIEW])), &prompt)).unwrap();
    assert_eq!(
        masked,
        json!({"a": ["x\nExpert_A \"Expert_B\""], "b": r#"{"text":"a\tExpert_A"}"#})
    );
}

#[test]
fn a_quote_comes_back_as_its_source_has_it() {
    let gate = gate(&device(&[INTERVIEW]));
    let passage = "Then Dr Okafor left. Jane’s number is 020 7946 0958, she said.";
    sent(&gate, &json!(["Okafor left.", passage]).to_string());
    gate.expect_quotes_from(passage);
    assert_eq!(gate.inbound("Expert_A left. Expert_A's number is [phone]"), &passage[5..53]);
    assert_eq!(gate.inbound("Expert_A left."), "Dr Okafor left.");
    assert_eq!(gate.inbound_from("Okafor left.", "Expert_A left"), "Okafor left");
    assert_eq!(gate.inbound("Expert A doubts Expert_B."), "Jane Okafor doubts Expert_B.");
}

#[test]
fn with_no_interview_nothing_changes_and_no_tagger_runs() {
    let device = device(&[]);
    let text = "Jane Okafor is on +44 20 7946 0958.";
    assert_eq!(sent(&gate(&device), text), text);
    assert_eq!((device.calls.get(), device.storage.entries.borrow().len()), (0, 0));
    let everything = gate_under(&device, Policy { tags_everything: true, is_private: false });
    assert_eq!(sent(&everything, text), "Expert_A is on [phone].");
    assert_eq!(sent(&everything, "notes/ines_varga.docx"), "notes/Expert_B.docx");
    assert_eq!(sent(&gate(&device), text), text);
}

#[test]
fn an_interview_is_read_once_and_one_added_later_is_covered_at_once() {
    let device = device(&[INTERVIEW]);
    sent(&gate(&device), "Okafor");
    let running = gate(&device);
    assert_eq!(sent(&running, "Varga met Okafor"), "Varga met Expert_A");
    let state = block_on(name_store(&device).state());
    device.interviews.borrow_mut().insert(0, "Ines Varga knows Tom Okafor.");
    assert_eq!(
        sent(&running, "Varga met Tom Okafor, not Jane"),
        "Expert_F met Expert_G, not Expert_A"
    );
    assert_eq!(device.calls.get(), 2);
    assert_ne!(block_on(name_store(&device).state()), state);
}

#[test]
fn nothing_is_sent_without_the_tagger_or_the_map() {
    let device = device(&[INTERVIEW]);
    let refusal = || block_on(gate(&device).outbound("Hello")).unwrap_err().message;
    device.is_broken.set(true);
    assert!(refusal().contains("tagger could not run, so nothing was sent"));
    device.is_broken.set(false);
    for (stored, cause) in [("{", "is damaged"), (r#"{"format":3}"#, "newer format")] {
        device.storage.entries.borrow_mut().insert("pseudonyms.json".into(), stored.into());
        assert!(refusal().contains(cause));
    }
}

#[test]
fn a_private_job_stores_nothing() {
    let device = device(&[INTERVIEW]);
    let gate = gate_under(&device, Policy { tags_everything: true, is_private: true });
    assert_eq!(sent(&gate, "Ines Varga met Okafor"), "Expert_F met Expert_A");
    assert_eq!(sent(&gate, "varga"), "Expert_F");
    assert!(device.storage.entries.borrow().is_empty());
}

#[test]
fn a_link_that_spells_a_name_is_not_fetched() {
    let gate = gate(&device(&[INTERVIEW]));
    assert!(block_on(gate.admit_link("https://example.org/?q=M%C3%BCller")).is_err());
    assert!(block_on(gate.admit_link("https://example.org/news/0123456789")).is_ok());
}

#[test]
fn corrections_apply_to_the_next_text() {
    let device = device(&[INTERVIEW, "Tom Okafor agrees."]);
    let text = "Jane Okafor, Okafor, Müller, Skipper, Tellmark, Department of Energy";
    sent(&gate(&device), text);
    for correction in [
        json!({"action": "keep", "name": "Expert_A"}),
        json!({"action": "same", "name": "Skipper", "other": "Zoe Muller"}),
        json!({"action": "protect", "name": "Tellmark", "kind": "organization"}),
        json!({"action": "public", "institutions": ["IAEA"]}),
    ] {
        let state = block_on(name_store(&device).state());
        correct(&device, correction).unwrap();
        assert_ne!(block_on(name_store(&device).state()), state);
    }
    assert_eq!(
        sent(&gate(&device), text),
        "Jane Okafor, Expert_F, Expert_B, Expert_B, Organization_B, Organization_C"
    );
    correct(&device, json!({"action": "forget", "name": "Expert_B"})).unwrap();
    assert_eq!(sent(&gate(&device), "Müller, Skipper"), "Expert_G, Skipper");
    assert!(correct(&device, json!({"action": "forget", "name": "Expert_B"})).is_err());
    assert!(
        correct(&device, json!({"action": "protect", "name": "Dr ", "kind": "person"})).is_err()
    );
}

#[test]
fn an_exported_quote_stands_at_its_offsets_in_the_masked_document() {
    let matcher = block_on(gate(&device(&[INTERVIEW])).matcher(&[], &|_, _| ())).unwrap();
    let text = "🌍 Zoë Müller asked. Dr Jane Okafor left. Fine.";
    let mut report = json!({"rounds": [{
        "doc_id": "okafor.txt", "link": "https://example.org/#:~:text=Okafor%20left",
        "before": "Dr Jane ", "quote": "Okafor left.", "after": " Fine.", "start": 29, "end": 41,
    }]});
    mask_report(&matcher, &mut report, &BTreeMap::from([("okafor.txt".into(), text.into())]));
    let expected = json!({
        "doc_id": "Expert_A.txt", "link": null,
        "before": "", "quote": "Expert_A left.", "after": " Fine.", "start": 19, "end": 33,
    });
    assert_eq!(report["rounds"][0], expected);
}

#[test]
fn without_its_document_a_quote_stands_at_its_offsets_in_the_masked_passage() {
    let device = device(&[INTERVIEW, "Tom Okafor agrees."]);
    let matcher = block_on(gate(&device).matcher(&[], &|_, _| ())).unwrap();
    let mut cited = json!({
        "passage": "🌍 Dr Tom Okafor came. It rained. Okafor left. Fine.", "passage_start": 100,
        "before": "It rained. ", "quote": "Okafor left.", "after": " Fine.", "start": 134, "end": 146,
    });
    mask_report(&matcher, &mut cited, &BTreeMap::new());
    let expected = json!({
        "passage": "🌍 Expert_F came. It rained. Expert_F left. Fine.", "passage_start": 100,
        "before": "It rained. ", "quote": "Expert_F left.", "after": " Fine.", "start": 129, "end": 143,
    });
    assert_eq!(cited, expected);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_surroundings_hide_a_name_or_keep_it_from_coming_back(
        before in "([ .,@(+_\n-]|Dr|J|van|0207|ß|🌍|王|e\u{301}){0,8}",
        after in "([ .,@)'_\n-]|Mark|O|946|İ|🌍){0,8}",
    ) {
        let (gate, text) = (gate(&device(&[INTERVIEW])), format!("So {before} Okafor {after} said"));
        let masked = sent(&gate, &text);
        prop_assert!(!masked.contains("Okafor"));
        prop_assert_eq!(gate.inbound(&masked), text);
    }
}
