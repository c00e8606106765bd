use std::cell::RefCell;
use std::rc::Rc;

use futures::executor::block_on;
use futures::future::try_join;

use super::support::*;
use crate::host::FailureKind;
use crate::library::{Document, SearchMode::Vector};

#[test]
fn only_new_titled_texts_are_embedded() {
    let library = open(&Rc::default());
    let report = |id, text| Document { title: "Ports".into(), ..document(id, text) };
    add(&library, vec![report("a", "# A\nOne.\n# B\nTwo."), report("copy", "# B\nTwo.")]);
    assert_eq!(index(&library), ["Ports. # A\nOne.", "Ports. # B\nTwo."]);
    add(&library, vec![report("a", "# A\nThree.\n# B\nTwo.")]);
    assert!(!is_indexed(&library));
    assert_eq!(index(&library), ["Ports. # A\nThree."]);
    assert!(is_indexed(&library));
    assert_eq!(find(&library, Vector, "Ports B Two").len(), 3);
}

#[test]
fn work_before_a_failure_of_the_model_is_kept_and_progress_counts_the_rest() {
    let disk = Rc::default();
    let library = open_with(&disk, Rc::default(), 4096);
    add(&library, notes(0..30));
    let failing = Embedder { fails_after: Some(16), ..Embedder::default() };
    let failure = block_on(library.index(&failing, &|_, _| ())).unwrap_err();
    assert_eq!(failure.kind, FailureKind::Model);

    let reports = RefCell::new(Vec::new());
    let progress = |done, total| reports.borrow_mut().push((done, total));
    block_on(open_with(&disk, Rc::default(), 4096).index(&Embedder::default(), &progress)).unwrap();
    assert_eq!(reports.take(), [(0, 14), (8, 14), (14, 14)]);
}

#[test]
fn calls_at_the_same_time_share_the_work() {
    let most_texts_by_processes = [(1, 80), (2, 96)];
    for (processes, most_texts) in most_texts_by_processes {
        let disk = Rc::default();
        let libraries = [open(&disk), open(&disk)];
        add(&libraries[0], notes(0..80));
        let embedder = Embedder::default();
        let run = |process: usize| libraries[process].index(&embedder, &|_, _| ());
        block_on(try_join(run(0), run(processes - 1))).unwrap();
        assert!(is_indexed(&libraries[0]));
        assert!(embedder.texts.borrow().len() <= most_texts, "{}", embedder.texts.borrow().len());
    }
}

#[test]
fn graphs_are_never_rebuilt_on_opening_and_dissolve_when_mostly_dead() {
    let (disk, graphs) = (Rc::default(), Rc::new(Graphs::default()));
    let reopen = || open_with(&disk, graphs.clone(), 8);
    add(&reopen(), notes(0..8));
    index(&reopen());
    let sealed = disk.keys_ending(".vectors");
    block_on(reopen().remove(&ids(0..4))).unwrap();
    assert!(index(&reopen()).is_empty());
    assert_eq!(find(&reopen(), Vector, "birds").len(), 4);
    assert_eq!(disk.keys_ending(".vectors"), sealed);

    block_on(reopen().remove(&ids(4..5))).unwrap();
    assert_ne!(disk.keys_ending(".vectors"), sealed);
    assert_eq!(find(&reopen(), Vector, "birds").len(), 3);
    assert_eq!(graphs.built.get(), 1);
}
