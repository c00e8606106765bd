use std::rc::Rc;
use std::sync::LazyLock;

use futures::channel::mpsc::unbounded;
use futures::executor::block_on;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::{draft, report};
use crate::debate::{Debate, Lens};
use crate::deliberation::fakes::{Stage, document, point, retriever};
use crate::host::Result;
use crate::host::fakes::MemoryStorage;
use crate::host::fuzzing::{Damage, config, damage, is_named};
use crate::panel::Panel;
use crate::record::{Entry, Format, History, HistoryQuery, Imprint, export, verify};

const MOTION: &str = "The trams cut traffic.";
const FOR: &str = "The trams cut traffic on the ring road by 12%.";
const AGAINST: &str = "The trams did not cut traffic in the old town.";
#[rustfmt::skip]
const FORMATS: [Format; 9] = [
    Format::Text, Format::Markdown, Format::Html, Format::Json, Format::Csv, Format::Ris,
    Format::Bibtex, Format::ClaimReview, Format::Docx,
];

/// A check, a draft, a debate and a panel.
static REPORTS: LazyLock<[Value; 4]> = LazyLock::new(|| {
    let check = report("Fares fell 4% in 2024.", "2026-06-15T12:00:00Z");
    let draft = json!(draft(&["Fares fell 4% in 2024.", "It cost £4m."], 1));
    [check, draft, deliberate(true, None).unwrap(), deliberate(false, None).unwrap()]
});

/// The report of a debate or a panel, whose LLM gives a damaged answer in one role.
fn deliberate(is_debate: bool, spoilt: Option<(&'static str, Damage)>) -> Result<Value> {
    let stage = Stage::new(move |role, question| {
        let points = [FOR, AGAINST].map(|quote| point(question, quote, &[quote]));
        let mark = json!({"logic": 6, "rebuttal": 5, "explanation": "So it seems."});
        let items = match role {
            "arguments" | "claims" => json!(points),
            "marks" => json!([{"lens": "Empiricist", "for": mark, "against": mark}]),
            "panel" => {
                json!(["Finance", "Policy"].map(|name| json!({"expert": name, "reason": "Apt."})))
            }
            "search_knowledge_base" => json!([{"query": MOTION, "top_k": 8, "filters": {}}]),
            "reviews" => {
                json!([1, 2, 3, 4].map(|number| json!({"number": number, "upheld": true})))
            }
            _ => return None,
        };
        let answer = json!({role: items});
        let damage = spoilt.as_ref().filter(|(spoilt, _)| *spoilt == role);
        Some(damage.map_or(answer.clone(), |(_, damage)| damage.to_json(&answer)))
    });
    let documents = vec![document("Count", "2025", FOR), document("Survey", "2024", AGAINST)];
    let deliberation = stage.deliberation(MOTION, documents);
    if !is_debate {
        return Ok(json!(block_on(
            Panel { deliberation, experts: Vec::new(), events: &|_| () }.sit()
        )?));
    }
    let ((_sender, steering), lenses) = (unbounded(), vec![Lens::Empiricist]);
    let debate =
        Debate { deliberation, rounds: 1, lenses, pauses: false, steering, events: &|_| () };
    Ok(json!(block_on(debate.hold())?))
}

fn export_in_every_format(entry: &Entry) {
    for format in FORMATS {
        let file = export(std::slice::from_ref(entry), format, &Imprint::default(), None);
        assert!(file.map_or_else(|failure| is_named(&failure), |file| !file.name.contains('/')));
    }
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn whatever_an_llm_answers_the_report_fits_its_evidence(
        (is_debate, role) in select(&[
            (true, "arguments"), (true, "marks"), (true, "reviews"), (true, "search_knowledge_base"),
            (false, "claims"), (false, "panel"), (false, "reviews"),
        ][..]),
        damage in damage(),
    ) {
        match deliberate(is_debate, Some((role, damage))) {
            Err(failure) => prop_assert!(is_named(&failure), "{failure:?}"),
            Ok(report) => {
                let verification = block_on(verify(&report, &retriever(Vec::new()), None)).unwrap();
                prop_assert_eq!(verification.faults, []);
            }
        }
    }

    #[test]
    fn a_damaged_report_is_verified_and_exported_or_refused(damage in damage()) {
        for report in REPORTS.iter().map(|sound| damage.to_json(sound)) {
            let verification = block_on(verify(&report, &retriever(Vec::new()), None));
            prop_assert!(verification.as_ref().err().is_none_or(is_named), "{verification:?}");
            Entry::new(report, None, None).iter().for_each(export_in_every_format);
        }
    }

    #[test]
    fn a_damaged_line_of_a_backup_stops_no_other(damage in damage()) {
        let [first, last] = ["Fares fell", "Rents rose"].map(super::entry);
        let sound = json!(last).to_string();
        for line in damage.to_file(json!(first).to_string().as_bytes()) {
            let history = History::new(Rc::new(MemoryStorage::default()));
            let backup = format!("{}\n{sound}\n", String::from_utf8_lossy(&line));
            let restored = block_on(history.restore(&backup, 1)).unwrap();
            prop_assert!(restored.problems.iter().all(is_named));
            prop_assert_eq!(&block_on(history.get(&last.id)).unwrap(), &last);
            let listing = block_on(history.list(&HistoryQuery::default())).unwrap();
            prop_assert_eq!((listing.total, listing.damaged.len()), (restored.added, 0));
            for summary in listing.entries {
                export_in_every_format(&block_on(history.get(&summary.id)).unwrap());
            }
        }
    }

    #[test]
    fn a_damaged_history_is_listed_and_mended_from_its_backup(damage in damage(), file in 0..2_usize) {
        let (entry, storage) = (super::entry("Fares fell"), Rc::new(MemoryStorage::default()));
        block_on(History::new(storage.clone()).add(&entry)).unwrap();
        let (key, sound) = storage.entries.borrow().clone().into_iter().nth(file).unwrap();
        for bytes in damage.to_file(&sound) {
            storage.entries.borrow_mut().insert(key.clone(), bytes);
            let history = History::new(storage.clone());
            let listing = block_on(history.list(&HistoryQuery::default())).unwrap();
            prop_assert_eq!(listing.total + listing.damaged.len(), 1);
            prop_assert!(block_on(history.get(&entry.id)).err().as_ref().is_none_or(is_named));
            block_on(history.restore(&json!(entry).to_string(), 1)).unwrap();
            prop_assert!(block_on(history.get(&entry.id)).is_ok());
        }
    }
}
