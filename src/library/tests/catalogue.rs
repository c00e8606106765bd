use std::rc::Rc;

use futures::executor::block_on;

use super::support::*;
use crate::host::FailureKind;
use crate::library::{Added, Document, SearchMode::Keyword, passages};

#[test]
fn the_same_id_replaces_and_the_same_document_changes_nothing() {
    let library = open(&Rc::default());
    assert!(block_on(library.is_empty()).unwrap());
    assert_eq!(add(&library, notes(0..3)), Added { added: 3, replaced: 0, unchanged: 0 });
    let state = block_on(library.state()).unwrap();
    assert_eq!(add(&library, notes(0..3)), Added { added: 0, replaced: 0, unchanged: 3 });
    assert_eq!(block_on(library.state()).unwrap(), state);

    let again = vec![document("1", "Otters left."), document("1", "Herons came.")];
    assert_eq!(add(&library, again), Added { added: 0, replaced: 2, unchanged: 0 });
    assert_ne!(block_on(library.state()).unwrap(), state);
    assert_eq!(find(&library, Keyword, "heron"), ["1"]);
    assert!(find(&library, Keyword, "otters n1").is_empty());
}

#[test]
fn another_process_sees_documents_and_passages_and_reads_only_new_blobs() {
    let disk = Rc::default();
    let (writer, reader) = (open(&disk), open(&disk));
    add(&writer, notes(0..40));
    assert_eq!(contents(&reader).len(), 40);
    let report = Rc::new(Document {
        page_starts: Some(vec![0, 9]),
        ..document("r", "# A\nOne.\n# B\nTwo.")
    });
    add(&writer, vec![(*report).clone()]);

    disk.blob_reads.set(0);
    let second = passages(&report).remove(1);
    assert_eq!(block_on(reader.passage("r", &second.id)).unwrap(), Some(second));
    assert_eq!(block_on(reader.passage("r", "unknown")).unwrap(), None);
    let info = block_on(reader.list()).unwrap().pop().unwrap();
    assert_eq!((info.passages, info.pages, info.indexed), (2, Some(2), false));
    assert_eq!(disk.blob_reads.get(), 1);
}

#[test]
fn an_invalid_document_is_named_and_nothing_is_stored() {
    let dated = |date: &str| Document { date: Some(date.into()), ..document("d", "Text.") };
    let cases = [
        (document(" ", "Text."), "has no id"),
        (document("d", " \n"), "“d” has no text"),
        (document("d", &"x".repeat((32 << 20) + 1)), "over 32 MB"),
        (Document { title: "t".repeat(4001), ..document("d", "Text.") }, "a title of over 4000"),
        (dated("2021-02-30"), "date"),
        (dated("20210203"), "date"),
    ];
    let disk = Rc::default();
    for (invalid, cause) in cases {
        let failure = block_on(open(&disk).add(vec![dated("2021"), invalid])).unwrap_err();
        assert_eq!(failure.kind, FailureKind::Input);
        assert!(failure.message.contains(cause), "{failure}");
    }
    assert!(disk.files().is_empty());
}

#[test]
fn removed_text_leaves_the_storage_and_foreign_files_stay() {
    let foreign = ["manifest.json", "notes.text", "plumbline-1-draft.text", "plumbline-notes.txt"];
    let disk = Disk::holding(foreign.map(|name| (name.to_owned(), b"mine".to_vec())).into());
    let library = open(&disk);
    add(&library, [notes(0..3), vec![document("s", "The informant is Zoltan.")]].concat());
    index(&library);
    let is_stored = || disk.files().values().any(|bytes| bytes.windows(5).any(|w| w == b"oltan"));
    assert!(is_stored());
    assert_eq!(block_on(library.remove(&["s".into(), "s".into(), "none".into()])).unwrap(), 1);
    assert!(!is_stored());

    assert_eq!(block_on(library.remove(&ids(0..3))).unwrap(), 3);
    assert!(block_on(library.is_empty()).unwrap());
    assert_eq!(disk.files().len(), foreign.len() + 1);
    assert!(foreign.iter().all(|name| disk.files()[*name] == b"mine"));
}

#[test]
fn documents_added_one_by_one_end_up_in_few_blobs() {
    let disk = Rc::default();
    let library = open(&disk);
    for note in notes(0..60) {
        add(&library, vec![note]);
    }
    assert!(disk.keys_ending(".text").len() <= 20, "{:?}", disk.files().keys());
}
