use std::collections::BTreeMap;
use std::rc::Rc;

use futures::executor::block_on;

use super::support::*;
use crate::library::SearchMode::{Hybrid, Keyword, Vector};
use crate::library::manifest::MANIFEST_KEY;

type Files = BTreeMap<String, Vec<u8>>;

/// Ten notes, of which eight are in a graph. Never regenerate it.
pub fn format_1() -> Files {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/library-format-1");
    let files = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
    files
        .map(|file| (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap()))
        .collect()
}

#[test]
fn a_library_in_format_1_is_searched_and_extended() {
    let library = open(&Disk::holding(format_1()));
    assert_eq!(add(&library, notes(0..11)).unchanged, 10);
    assert_eq!(index(&library).len(), 1);
    for note in notes(0..11) {
        for mode in [Keyword, Vector, Hybrid] {
            assert_eq!(find(&library, mode, &note.text)[0], note.id);
        }
    }
    assert_eq!(find(&library, Keyword, "counting a bird").len(), 10);
}

fn assert_refused(files: Files, cause: &str) {
    let disk: Rc<Disk> = Disk::holding(files.clone());
    let library = open(&disk);
    for failure in [
        block_on(library.list()).unwrap_err(),
        block_on(library.add(notes(20..21))).unwrap_err(),
        block_on(library.remove(&ids(0..1))).unwrap_err(),
        block_on(library.index(&Embedder::default(), &|_, _| ())).unwrap_err(),
    ] {
        assert!(failure.message.contains(cause), "{failure}");
    }
    assert_eq!(disk.files(), files);
}

#[test]
fn a_newer_format_or_an_unsound_manifest_is_refused_and_left_alone() {
    let manifest = String::from_utf8(format_1()[MANIFEST_KEY].clone()).unwrap();
    for (manifest, cause) in [
        (r#"{"format": 2, "text": "anything"}"#.to_owned(), "has format 2"),
        (manifest.replace("2-9319339e1788e4f5", "1-38c6120a12e5facd"), "json is damaged"),
        (manifest.replace(": 5,", &format!(": {},", u64::MAX)), "json is damaged"),
        (manifest.replace("plumbline-", "../plumbline-"), "is damaged"),
    ] {
        let mut files = format_1();
        files.insert(MANIFEST_KEY.into(), manifest.into());
        assert_refused(files, cause);
    }
}

#[test]
fn a_damaged_or_missing_file_is_named_and_the_rest_left_alone() {
    for key in format_1().keys().filter(|key| !key.ends_with(".vectors")) {
        let mut files = format_1();
        *files.get_mut(key).unwrap().last_mut().unwrap() ^= 1;
        assert_refused(files.clone(), &format!("{key} is damaged"));
        files.remove(key);
        assert_refused(files, &format!("{key} is missing"));
    }
}

#[test]
fn the_text_outlives_its_vectors_which_are_made_again() {
    let changed = |change: &dyn Fn(&mut Files)| {
        let mut files = format_1();
        change(&mut files);
        files
    };
    let manifest = String::from_utf8(format_1()[MANIFEST_KEY].clone()).unwrap();
    let other = manifest.replace(EMBEDDER, "other").into_bytes();
    let (graph, flat) =
        ("plumbline-4-04327fe15bc76720.vectors", "plumbline-5-cbf53a8beff35895.vectors");
    for (files, lost) in [
        (changed(&|files| _ = files.get_mut(graph).unwrap().pop()), 8),
        (changed(&|files| _ = files.remove(flat)), 2),
        (changed(&|files| _ = files.insert(MANIFEST_KEY.into(), other.clone())), 10),
    ] {
        let disk = Disk::holding(files.clone());
        assert_eq!(contents(&open(&disk)).len(), 10);
        assert_eq!(find(&open(&disk), Keyword, "n7"), ["7"]);
        assert_eq!(disk.files(), files);

        block_on(open(&disk).set_collection(&ids(0..1), Some("birds".into()))).unwrap();
        assert_eq!(block_on(open(&disk).has_lost_vectors()), Ok(true));
        assert_eq!(index(&open(&disk)).len(), lost);
        assert_eq!(block_on(open(&disk).has_lost_vectors()), Ok(false));
        for note in notes(0..10) {
            assert_eq!(find(&open(&disk), Vector, &note.text)[0], note.id);
        }
    }
}
