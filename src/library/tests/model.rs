//! Random histories, compared with a map of documents that is searched by brute force.

use std::collections::BTreeMap;
use std::rc::Rc;

use futures::executor::block_on;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::support::*;
use crate::library::{Document, Filter, Library, Passage, SearchMode, keyword_scores, passages};

#[derive(Clone, Debug)]
enum Step {
    Add(Vec<Document>),
    Remove(Vec<String>),
    Index,
    Reopen,
}

const ID: &str = "[a-l]";
const WORDS: &str = "((heron|quay|tolls?|fares?|rose|fell|the) ){1,4}";

fn steps() -> impl Strategy<Value = Step> {
    let sections = prop::collection::vec(WORDS, 1..4);
    let any_document = (ID, "(heron|port)?", sections).prop_map(|(id, title, sections)| Document {
        title,
        ..document(&id, &sections.join("\n# Part\n"))
    });
    prop_oneof![
        3 => prop::collection::vec(any_document, 0..6).prop_map(Step::Add),
        2 => prop::collection::vec(ID, 0..6).prop_map(Step::Remove),
        2 => Just(Step::Index),
        1 => Just(Step::Reopen),
    ]
}

fn cosine(left: &[f32], right: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(left, right) / (dot(left, left) * dot(right, right)).sqrt()
}

fn assert_finds(library: &Library, mode: SearchMode, query: &str, expected: &[(&Passage, f32)]) {
    let hits = search(library, mode, query, &Filter::default(), usize::MAX).unwrap();
    assert!(hits.is_sorted_by(|a, b| a.score >= b.score));
    assert_eq!(hits.len(), expected.len());
    let tolerance = if mode == SearchMode::Vector { 0.02 } else { 1e-5 };
    for (passage, score) in expected {
        let hit = hits.iter().find(|hit| hit.passage == **passage).unwrap();
        assert!((hit.score - score).abs() < tolerance, "{hit:?} should score {score}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn two_processes_agree_with_the_model(
        history in prop::collection::vec((0..2usize, steps(), WORDS), 1..16),
    ) {
        let disk = Rc::default();
        let mut libraries = [open(&disk), open(&disk)];
        let mut model = BTreeMap::new();
        for (actor, step, query) in history {
            match step.clone() {
                Step::Add(documents) => {
                    let before = model.len();
                    model.extend(documents.iter().map(|one| (one.id.clone(), Rc::new(one.clone()))));
                    prop_assert_eq!(add(&libraries[actor], documents).added, model.len() - before);
                }
                Step::Remove(ids) => {
                    let present = ids.iter().filter_map(|id| model.remove(id)).count();
                    prop_assert_eq!(block_on(libraries[actor].remove(&ids)).unwrap(), present);
                }
                Step::Index => drop(index(&libraries[actor])),
                Step::Reopen => libraries[actor] = open(&disk),
            }
            let watcher = &libraries[1 - actor];
            prop_assert!(contents(watcher).keys().eq(model.keys()));
            let all: Vec<_> = model.values().flat_map(passages).collect();
            let matches = all.iter().zip(keyword_scores(&query, &all)).filter(|hit| hit.1 > 0.0);
            assert_finds(watcher, SearchMode::Keyword, &query, &matches.collect::<Vec<_>>());
            if matches!(step, Step::Index) {
                let near = |one: &Passage| cosine(&embedding(&query), &embedding(&one.titled_text()));
                let cosines: Vec<_> = all.iter().map(|passage| (passage, near(passage))).collect();
                assert_finds(watcher, SearchMode::Vector, &query, &cosines);
            }
        }
    }
}
