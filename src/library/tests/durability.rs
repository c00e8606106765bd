//! Failures, crashes and rivals at every call to the storage.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use futures::executor::block_on;
use futures::future::try_join;

use super::support::*;
use crate::host::{FailureKind, Result};
use crate::library::{Library, SearchMode};

type Texts = BTreeMap<String, String>;

const STEPS: usize = 4;

async fn step(library: &Library, number: usize) -> Result<()> {
    match number {
        0 => library.add(notes(0..10)).await.map(drop),
        1 => library.index(&Embedder::default(), &|_, _| ()).await,
        2 => library.add(vec![document("9", "Changed."), document("x", "New.")]).await.map(drop),
        _ => library.remove(&ids(0..7)).await.map(drop),
    }
}

async fn run(library: &Library, acknowledged: &Cell<usize>) -> Result<()> {
    while acknowledged.get() < STEPS {
        step(library, acknowledged.get()).await?;
        acknowledged.update(|steps| steps + 1);
    }
    Ok(())
}

/// The texts after each number of steps, and the calls to the storage that all steps make.
fn undisturbed() -> (Vec<Texts>, usize) {
    let disk: Rc<Disk> = Rc::default();
    let library = open(&disk);
    let mut states = vec![Texts::new()];
    for number in 0..STEPS {
        block_on(step(&library, number)).unwrap();
        states.push(contents(&open(&Disk::holding(disk.files()))));
    }
    states.push(states[STEPS].clone());
    (states, disk.calls.get())
}

/// Each document is as the last acknowledged step left it, or as the next would. Then the work
/// can be finished, and leaves no litter.
fn assert_recovers(
    library: &Library,
    disk: &Rc<Disk>,
    acknowledged: &Cell<usize>,
    states: &[Texts],
) {
    let found = contents(library);
    let (before, after) = (&states[acknowledged.get()], &states[acknowledged.get() + 1]);
    for id in found.keys().chain(before.keys()) {
        assert!([before.get(id), after.get(id)].contains(&found.get(id)), "{id} in {found:?}");
    }
    assert!(acknowledged.get() != 2 || find(library, SearchMode::Vector, "birds").len() >= 9);

    block_on(run(library, acknowledged)).unwrap();
    index(library);
    disk.blob_reads.set(0);
    let reopened = open(disk);
    assert_eq!(contents(&reopened), states[STEPS]);
    assert!(is_indexed(&reopened));
    assert_eq!(disk.files().len(), disk.blob_reads.get() + 1);
}

/// Polls some work a number of times, and says whether that finished it.
fn advance(work: &mut (impl Future<Output = Result<()>> + Unpin), polls: usize) -> bool {
    let mut context = Context::from_waker(Waker::noop());
    (0..polls).any(|_| pin!(&mut *work).poll(&mut context).map(Result::unwrap).is_ready())
}

#[test]
fn a_failure_or_a_full_disk_at_any_call_loses_nothing() {
    let (states, calls) = undisturbed();
    for fault in
        (0..calls).flat_map(|at| [Fault::Refusal(at), Fault::LostReply(at), Fault::FullDisk(at)])
    {
        let disk = Rc::new(Disk { fault: Cell::new(Some(fault)), ..Disk::default() });
        let (library, acknowledged) = (open(&disk), Cell::new(0));
        if let Err(failure) = block_on(run(&library, &acknowledged)) {
            assert_eq!(failure.kind, FailureKind::Storage, "{fault:?}");
        }
        disk.fault.set(None);
        assert_recovers(&library, &disk, &acknowledged, &states);
    }
}

#[test]
fn a_crash_or_a_cancellation_at_any_await_loses_nothing() {
    let (states, _) = undisturbed();
    for polls in 1.. {
        let disk = Rc::default();
        let (library, acknowledged) = (open(&disk), Cell::new(0));
        if advance(&mut Box::pin(run(&library, &acknowledged)), polls) {
            return assert!(polls > 50);
        }
        let after_crash = Disk::holding(disk.files());
        assert_recovers(&open(&after_crash), &after_crash, &acknowledged.clone(), &states);
        assert_recovers(&library, &disk, &acknowledged, &states);
    }
}

#[test]
fn two_writers_lose_nothing_wherever_one_overtakes_the_other() {
    let (states, _) = undisturbed();
    let mut expected = states[STEPS].clone();
    expected.extend(notes(20..23).into_iter().map(|note| (note.id, note.text)));
    for (polls, in_step) in (1..).flat_map(|polls| [(polls, false), (polls, true)]) {
        let disk = Rc::default();
        let (first, second, acknowledged) = (open(&disk), open(&disk), Cell::new(0));
        let mut slow = Box::pin(run(&first, &acknowledged));
        if advance(&mut slow, polls) {
            return assert!(polls > 50);
        }
        let rival = async {
            second.add(notes(20..23)).await?;
            second.index(&Embedder::default(), &|_, _| ()).await
        };
        if in_step {
            block_on(try_join(slow, rival)).unwrap();
        } else {
            block_on(async { rival.await.and(slow.await) }).unwrap();
        }
        assert_eq!(contents(&open(&disk)), expected, "after {polls} polls");
        assert_eq!(find(&open(&disk), SearchMode::Vector, "Note n21 counts b21 birds")[0], "21");
    }
}

#[test]
fn a_reader_gets_past_blobs_that_are_replaced_under_it() {
    for polls in 1.. {
        let disk = Rc::default();
        let (writer, reader) = (open(&disk), open(&disk));
        add(&writer, notes(0..12));
        let mut reading =
            Box::pin(async { reader.document("11").await.map(|one| drop(one.unwrap())) });
        if advance(&mut reading, polls) {
            return assert!(polls > 4);
        }
        block_on(writer.remove(&["0".into(), "6".into(), "10".into()])).unwrap();
        block_on(reading).unwrap();
    }
}
