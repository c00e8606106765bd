//! What replaces what.

use std::rc::Rc;

use futures::executor::block_on;
use proptest::prelude::*;

use super::support::*;
use crate::library::*;

const MILL: &str = "The mill on the Osk opened in 1901, and ground rye for the whole valley.";
const MILL_CORRECTED: &str =
    "The mill on the Osk opened in 1902, and ground rye for the whole valley.";
const OTTERS: &str = "Otters returned to the weir last spring.";

fn stored(library: &Library) -> Vec<Rc<Document>> {
    block_on(library.documents()).unwrap()
}

/// A name that starts with a slash is a path. Returns what was added, and what was removed.
fn add_file(library: &Library, name: &str, documents: Vec<Document>) -> (Added, Vec<String>) {
    let incoming = Incoming { name: name.into(), is_location: name.starts_with('/'), documents };
    let placed = place_file(&stored(library), incoming);
    let gone: Vec<_> = placed.vanished.iter().map(|one| one.id.clone()).collect();
    let added = add(library, placed.documents);
    block_on(library.remove(&gone)).unwrap();
    (added, gone)
}

fn rows(name: &str, texts: &[&str]) -> Vec<Document> {
    (1..).zip(texts).map(|(place, text)| document(&format!("{name}:{place}"), text)).collect()
}

fn with_ids(texts: &[&str]) -> Vec<Document> {
    (1..).zip(texts).map(|(id, text): (u32, _)| document(&id.to_string(), text)).collect()
}

fn texts(library: &Library) -> Vec<String> {
    let mut texts: Vec<_> = contents(library).into_values().collect();
    texts.sort();
    texts
}

fn counts(added: usize, replaced: usize, unchanged: usize) -> Added {
    Added { added, replaced, unchanged }
}

#[test]
fn an_id_from_a_file_holds_within_that_file() {
    let library = open(&Rc::default());
    add_file(&library, "/a.csv", with_ids(&["Leeds has 3 ferries.", "Leeds has 2 piers."]));
    let hull = with_ids(&["Hull has 3 ferries.", "Hull has 2 piers."]);
    assert_eq!(add_file(&library, "/b.csv", hull.clone()).0, counts(2, 0, 0));
    assert_eq!(Vec::from_iter(contents(&library).into_keys()), ["/b.csv:1", "/b.csv:2", "1", "2"]);

    block_on(library.remove(&["1".into()])).unwrap();
    assert_eq!(add_file(&library, "/b.csv", hull).0, counts(0, 0, 2));
    let (added, gone) = add_file(&library, "/b.csv", with_ids(&[OTTERS]));
    assert_eq!((added, gone), (counts(0, 1, 0), vec!["/b.csv:2".to_owned()]));
    assert_eq!(texts(&library), ["Leeds has 2 piers.", OTTERS]);
}

#[test]
fn a_name_alone_does_not_make_a_file_the_same() {
    for (name, collection, text, is_replaced) in [
        ("notes.txt", None, MILL_CORRECTED, true),
        ("notes.txt", None, OTTERS, false),
        ("notes.txt", Some("other"), MILL, true),
        ("notes.txt", Some("other"), MILL_CORRECTED, false),
        ("/notes.txt", None, OTTERS, true),
        ("/notes.txt", Some("other"), MILL_CORRECTED, true),
        ("/notes.txt", Some("other"), OTTERS, false),
    ] {
        let library = open(&Rc::default());
        let note = |text, collection: Option<&str>| {
            vec![Document { collection: collection.map(Into::into), ..document(name, text) }]
        };
        add_file(&library, name, note(MILL, Some("mills")));
        add_file(&library, name, note(text, collection));
        assert_eq!(texts(&library).len(), if is_replaced { 1 } else { 2 }, "{name} {text}");
        assert_eq!(add_file(&library, name, note(text, collection)).0, counts(0, 0, 1));
    }
}

#[test]
fn a_row_without_an_id_keeps_its_id_date_and_collection_wherever_it_moves() {
    let library = open(&Rc::default());
    add_file(&library, "/r.csv", rows("/r.csv", &[MILL, "The pier is closed."]));
    let mill = ["/r.csv:1".to_owned()];
    block_on(library.set_date(&mill, Some("2015".into()))).unwrap();
    block_on(library.set_collection(&mill, Some("mills".into()))).unwrap();

    let next = rows("/r.csv", &[OTTERS, "Fares rose.", MILL_CORRECTED]);
    assert_eq!(add_file(&library, "/r.csv", next.clone()).0, counts(1, 2, 0));
    assert_eq!(add_file(&library, "/r.csv", next).0, counts(0, 0, 3));
    for one in stored(&library) {
        let said = (one.id == mill[0], one.known_date().is_some(), one.collection.is_some());
        let is_mill = one.text == MILL_CORRECTED;
        assert_eq!(said, (is_mill, is_mill, is_mill), "{one:?}");
    }
}

#[test]
fn the_files_of_a_library_that_recorded_none_are_known_again() {
    let library = open(&Rc::default());
    add(&library, with_ids(&[OTTERS, MILL]));
    add(&library, rows("/r.csv", &["Fares rose.", "The pier is closed."]));
    let saved = Document { date: Some("2026-01-05".into()), ..document("/a.docx", "Eels swim.") };
    add(&library, vec![saved.clone()]);
    let files = block_on(library.list()).unwrap().into_iter().filter_map(|info| info.file);
    assert_eq!(Vec::from_iter(files), ["/a.docx", "/r.csv", "/r.csv"]);

    let read = Document { date_from: Some(DateOrigin::Saved), ..saved };
    assert_eq!(add_file(&library, "/a.docx", vec![read]).0, counts(0, 0, 1));
    let (added, gone) = add_file(&library, "/r.csv", rows("/r.csv", &["The pier is closed."]));
    assert_eq!((added, gone), (counts(0, 0, 1), vec!["/r.csv:1".to_owned()]));
    let strangers = with_ids(&["Otters returned to the weir last winter.", "Rents fell."]);
    assert_eq!(add_file(&library, "/other.csv", strangers).0, counts(2, 0, 0));
    let own = with_ids(&[OTTERS, MILL_CORRECTED]);
    assert_eq!(add_file(&library, "/own.csv", own).0, counts(0, 1, 1));
}

#[test]
fn a_doi_and_an_id_from_a_caller_name_one_document_everywhere() {
    let library = open(&Rc::default());
    let paper = |text| Document { doi: Some("10.1/x".into()), ..document("doi:10.1/x", text) };
    add_file(&library, "/a.ris", vec![paper(MILL)]);
    assert_eq!(add_file(&library, "/b.bib", vec![paper(MILL_CORRECTED)]).0, counts(0, 1, 0));

    let mut named = vec![paper(OTTERS)];
    place_named(&stored(&library), &mut named);
    add(&library, named);
    assert_eq!(texts(&library), [OTTERS]);
}

#[test]
fn an_import_replaces_no_document_of_another_file() {
    let (ours, theirs) = (open(&Rc::default()), open(&Rc::default()));
    add_file(&ours, "/a.csv", with_ids(&["Leeds has 3 ferries."]));
    add_file(&ours, "notes.txt", vec![document("notes.txt", MILL)]);
    add_file(&theirs, "/b.csv", with_ids(&["Hull has 3 ferries."]));
    add_file(&theirs, "notes.txt", vec![document("notes.txt", OTTERS)]);
    for expected in [counts(2, 0, 0), counts(0, 0, 2)] {
        let mut export: Vec<_> = stored(&theirs).iter().map(|one| Document::clone(one)).collect();
        place_imported(&stored(&ours), &mut export);
        assert_eq!(add(&ours, export), expected);
    }
    add_file(&ours, "notes.txt", vec![document("notes.txt", MILL_CORRECTED)]);
    assert_eq!(texts(&ours).len(), 4);
}

#[test]
fn two_writers_that_choose_one_id_keep_both_rows() {
    let library = open(&Rc::default());
    for (name, text) in [("/a.csv", MILL), ("/b.csv", OTTERS)] {
        let incoming =
            Incoming { name: name.into(), is_location: true, documents: with_ids(&[text]) };
        add(&library, place_file(&[], incoming).documents);
    }
    assert_eq!(texts(&library), [OTTERS, MILL]);
}

proptest! {
    #![proptest_config(crate::host::fuzzing::config(60))]

    #[test]
    fn the_library_holds_the_latest_rows_of_each_file_and_no_others(
        steps in prop::collection::vec((0..3usize, any::<bool>(), prop::collection::vec(0..6u8, 1..5)), 1..8),
    ) {
        let library = open(&Rc::default());
        let mut latest = [const { Vec::new() }; 3];
        for (file, has_ids, numbers) in steps {
            let name = format!("/{file}.csv");
            latest[file] = numbers.iter().map(|n| format!("Buoy {n} is green.")).collect();
            let own: Vec<_> = latest[file].iter().map(String::as_str).collect();
            let documents = if has_ids { with_ids(&own) } else { rows(&name, &own) };
            add_file(&library, &name, documents.clone());
            prop_assert_eq!(add_file(&library, &name, documents).0, counts(0, 0, own.len()));
            let mut expected = latest.concat();
            expected.sort();
            prop_assert_eq!(texts(&library), expected);
        }
    }
}
