use std::rc::Rc;

use futures::executor::block_on;

use super::support::*;
use crate::library::SearchMode::{Hybrid, Keyword, Vector};
use crate::library::{Document, Filter, Library, Search, keyword_scores, passages};

fn sealed(documents: Vec<Document>, graph_points: usize) -> Library {
    let graphs = Rc::new(Graphs::default());
    let library = open_with(&Rc::default(), graphs.clone(), graph_points);
    add(&library, documents);
    index(&library);
    assert!(graphs.built.get() > 0);
    library
}

#[test]
fn after_190_of_200_are_deleted_the_other_10_are_all_found() {
    let library = sealed(notes(0..200), 32);
    assert_eq!(block_on(library.remove(&ids(0..190))).unwrap(), 190);
    for mode in [Keyword, Vector, Hybrid] {
        let mut found = find(&library, mode, "Note n3 counts birds");
        found.sort();
        assert_eq!(found, ids(190..200), "{mode:?}");
    }
}

#[test]
fn the_odd_one_among_100_near_copies_is_found() {
    let boilerplate = "All rights reserved by the publisher. ".repeat(15);
    let mut documents: Vec<_> =
        ids(0..100).iter().map(|id| document(id, &format!("{boilerplate}Page {id}."))).collect();
    documents.push(document("odd", "Herons nest on the quay."));
    let library = sealed(documents, 101);
    for mode in [Keyword, Vector, Hybrid] {
        assert_eq!(find(&library, mode, "Herons nest on the quay")[0], "odd", "{mode:?}");
    }
}

#[test]
fn a_filter_or_a_limit_beyond_what_a_graph_returns_is_still_met() {
    let library = sealed(notes(0..90), 90);
    let all = ids_of(search(&library, Vector, "n7 b7", &Filter::default(), usize::MAX).unwrap());
    assert_eq!(all.len(), 90);
    assert_eq!(find(&library, Vector, "n7 b7"), all[..10]);
    let only_the_furthest = Filter { exclude: all[..65].to_vec(), ..Filter::default() };
    let found = search(&library, Vector, "n7 b7", &only_the_furthest, 10).unwrap();
    assert_eq!(ids_of(found), all[65..75]);
}

#[test]
fn filters_read_partial_dates_and_combine() {
    let library = open(&Rc::default());
    let documents = serde_json::json!([
        {"id": "a", "title": "", "text": "Fares.", "date": "2020", "collection": "law"},
        {"id": "b", "title": "", "text": "Fares.", "date": "2020-06", "source": "Post"},
        {"id": "c", "title": "", "text": "Fares.", "date": "2021-03-09", "source": "Post"},
        {"id": "d", "title": "", "text": "Fares.", "date": "2020-06-01", "date_from": "saved"},
    ]);
    add(&library, serde_json::from_value(documents).unwrap());
    index(&library);
    let filtered = |mode, filter| {
        let hits = search(&library, mode, "fares", &serde_json::from_str(filter).unwrap(), 10);
        hits.map(|hits| ids_of(hits).concat())
    };
    for (filter, expected) in [
        (r#"{}"#, "abcd"),
        (r#"{"collections": ["law"]}"#, "a"),
        (r#"{"sources": ["Post"], "exclude": ["b"]}"#, "c"),
        (r#"{"from": "2020-07-01"}"#, "ac"),
        (r#"{"to": "2020-05"}"#, "a"),
        (r#"{"from": "2021-03-09", "to": "2021"}"#, "c"),
    ] {
        for mode in [Keyword, Vector, Hybrid] {
            assert_eq!(filtered(mode, filter).unwrap(), expected, "{filter}");
        }
    }
    assert!(filtered(Keyword, r#"{"to": "June"}"#).unwrap_err().message.contains("June"));
    assert!(filtered(Keyword, r#"{"from": "2022", "to": "2021"}"#).is_err());
}

#[test]
fn a_passage_without_its_vector_ranks_with_an_equal_that_has_one() {
    let library = open(&Rc::default());
    add(&library, [notes(0..20), vec![document("old", "Herons nest here.")]].concat());
    index(&library);
    add(&library, vec![document("new", "Herons nest there.")]);
    let hits = search(&library, Hybrid, "Herons nest here", &Filter::default(), 2).unwrap();
    let score_of = |id| hits.iter().find(|hit| hit.passage.document.id == id).unwrap().score;
    assert!(score_of("new") >= score_of("old") * 0.99, "{hits:?}");
}

#[test]
fn the_title_and_the_rest_of_the_document_count_for_a_passage() {
    let documents = [
        document("apart", "# A\nHerons nested.\n# B\nTolls fell."),
        document("together", "# A\nHerons nested.\n# B\nQuays flooded."),
        Document { title: "Quays".into(), ..document("titled", "# A\nIt rained.\n# B\nIt froze.") },
    ];
    let all: Vec<_> = documents.into_iter().flat_map(|one| passages(&Rc::new(one))).collect();
    let scores = keyword_scores("the nesting heron of the quay", &all);
    assert!(scores[2] > scores[0] && scores[0] > 0.0, "{scores:?}");
    assert_eq!(scores[1], 0.0);
    assert!(scores[4] > 0.0 && scores[5] > 0.0);
    assert_eq!(keyword_scores("of the", &all), [0.0; 6]);
    assert!(keyword_scores("heron", &[]).is_empty());
}

#[test]
fn a_document_of_one_passage_scores_plain_bm25() {
    let texts = ["Heron heron quay.", "Toll."];
    let all: Vec<_> =
        texts.iter().flat_map(|text| passages(&Rc::new(document("d", text)))).collect();
    let expected = 2f32.ln() * 2.0 * 2.2 / (2.0 + 1.2 * (0.25 + 0.75 * 3.0 / 2.0));
    assert!((keyword_scores("heron", &all)[0] - expected).abs() < 1e-6);
}

#[test]
fn a_collection_that_does_not_exist_is_named() {
    let library = open(&Rc::default());
    add(&library, vec![Document { collection: Some("law".into()), ..document("a", "Fares.") }]);
    let filter = Filter { collections: vec!["law".into(), "lwa".into()], ..Filter::default() };
    let failure = search(&library, Keyword, "fares", &filter, 10).unwrap_err();
    assert_eq!(failure.to_string(), "The library has no collection “lwa”. Choose from: law.");
}

#[test]
fn a_match_has_the_words_the_meaning_the_file_name_or_the_author() {
    let library = open(&Rc::default());
    let authors = Some(vec!["Åsa Lind".to_owned()]);
    add(&library, notes(0..5));
    add(&library, vec![Document { authors, ..document("/desk/ferry_notes.txt", "Fares rose.") }]);
    index(&library);
    let mut elsewhere = vec![0.0; crate::models::EMBEDDING_SIZE];
    elsewhere[100] = 1.0;
    let matches = |text: &str, vector: &[f32]| {
        let (filter, vector) = (&Filter::default(), Some(vector));
        let search = Search {
            text,
            vector,
            space: crate::library::Space::English,
            mode: Hybrid,
            filter,
            limit: 10,
        };
        let mut ids = ids_of(block_on(library.matches(&search)).unwrap());
        ids.dedup();
        ids
    };
    assert!(matches("zxqvbn plorf", &elsewhere).is_empty());
    assert!(matches("desk", &elsewhere).is_empty());
    assert_eq!(matches("n3", &elsewhere), ["3"]);
    assert_eq!(matches("prices", &embedding("Fares rose"))[0], "/desk/ferry_notes.txt");
    for name in ["asa lind", "ferry", "Ferry_notes.txt"] {
        assert_eq!(matches(name, &elsewhere), ["/desk/ferry_notes.txt"], "{name}");
    }
}
