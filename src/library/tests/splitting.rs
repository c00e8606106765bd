use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::support::document;
use crate::library::{Passage, passages};

fn cut(text: &str) -> Vec<Passage> {
    passages(&Rc::new(document("d", text)))
}

fn texts(text: &str) -> Vec<String> {
    cut(text).iter().map(|passage| passage.text().to_owned()).collect()
}

fn paragraph(topic: &str, sentences: usize) -> String {
    let sentence = |n| format!("The {topic} report, in part {n}, lists what the council spent.");
    (0..sentences).map(sentence).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_long_paragraph_is_shared_out_evenly_in_whole_sentences() {
    assert_eq!(texts(&paragraph("fares", 16)).len(), 2);
    for text in texts(&paragraph("fares", 16)) {
        assert!(text.starts_with("The") && text.ends_with("spent."));
        assert_eq!(text.matches("spent.").count(), 8);
    }
}

#[test]
fn a_heading_starts_a_passage_and_short_paragraphs_and_rows_join() {
    let fares = "# City\n\n## Fares\n\nThey fell.\n\n#1 route | 5%\nBus | 3%";
    let rents = "## Rents\nThey rose.";
    assert_eq!(texts(&format!("Preface\n{fares}\n{rents}\n")), ["Preface", fares, rents]);
}

#[test]
fn chinese_without_punctuation_is_split_and_nothing_is_cut() {
    let text = "价格上涨租金下降了".repeat(100);
    let found = texts(&text);
    assert_eq!(found.concat(), text);
    assert!(found.iter().all(|part| (150..=200).contains(&part.chars().count())), "{found:?}");
}

#[test]
fn ids_outlast_edits_elsewhere_and_new_line_wrapping() {
    let (fares, rents) = (paragraph("fares", 9), paragraph("rents", 9));
    let before = cut(&format!("{fares}\n\n{rents}"));
    let after = cut(&format!("{}\n\n{}", paragraph("tolls", 30), rents.replace(", in", ",\nin")));
    assert_eq!(before[1].id, after[after.len() - 1].id);
    assert_ne!(before[0].id, after[0].id);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn passages_hold_every_word_once_and_have_distinct_ids(
        parts in prop::collection::vec((
            prop::sample::select(vec![
                "Tolls rose. ", "word ", "x", "价", "。", "🌍", "e\u{301}", "\u{301}", " ", "\u{3000}",
                "\n", "\r\n\r\n", "\n# Heading\n", "a | b\n",
            ]),
            prop::sample::select(vec![1, 1, 3, 70, 900]),
        ), 0..8),
    ) {
        let text: String = parts.iter().map(|(part, times)| part.repeat(*times)).collect();
        let found = cut(&text);
        let ink = |text: &str| text.split_whitespace().collect::<String>();
        prop_assert_eq!(found.iter().map(|passage| ink(passage.text())).collect::<String>(), ink(&text));
        for (index, passage) in found.iter().enumerate() {
            prop_assert!((1..=1000).contains(&passage.text().chars().count()));
            prop_assert!(found[..index].iter().all(|earlier| earlier.id != passage.id));
        }
    }
}
