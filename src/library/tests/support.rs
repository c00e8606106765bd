//! A library with tiny blobs, so that a few documents are enough to merge and seal them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::Poll;

use async_trait::async_trait;
use futures::executor::block_on;

use crate::host::fakes::{InstantClock, MemoryStorage};
use crate::host::{Failure, FailureKind, Result, Storage};
use crate::library::digest::vector_key;
use crate::library::manifest::MANIFEST_KEY;
use crate::library::merging::Sizes;
use crate::library::*;
use crate::models::{EMBEDDING_SIZE, Entailment, Models, Pair, Role};

pub const EMBEDDER: &str = "test-embedder";

/// Lets other futures run, as a real disk or model does.
async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|context| {
        context.waker().wake_by_ref();
        if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// This call fails and does nothing.
    Refusal(usize),
    /// This call takes effect, but reports a failure.
    LostReply(usize),
    /// No write works from this call on.
    FullDisk(usize),
}

#[derive(Default)]
pub struct Disk {
    pub memory: MemoryStorage,
    pub calls: Cell<usize>,
    pub blob_reads: Cell<usize>,
    pub fault: Cell<Option<Fault>>,
}

impl Disk {
    pub fn holding(files: BTreeMap<String, Vec<u8>>) -> Rc<Self> {
        Rc::new(Self { memory: MemoryStorage { entries: RefCell::new(files) }, ..Self::default() })
    }

    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        self.memory.entries.borrow().clone()
    }

    pub fn keys_ending(&self, ending: &str) -> Vec<String> {
        self.files().into_keys().filter(|key| key.ends_with(ending)).collect()
    }

    async fn call<T>(&self, writes: bool, work: impl Future<Output = Result<T>>) -> Result<T> {
        let failure = Failure::new(FailureKind::Storage, "The disk failed.", "Try again.");
        let number = self.calls.replace(self.calls.get() + 1);
        pause().await;
        match self.fault.get() {
            Some(Fault::Refusal(at)) if at == number => Err(failure),
            Some(Fault::FullDisk(from)) if from <= number && writes => Err(failure),
            Some(Fault::LostReply(at)) if at == number => work.await.and(Err(failure)),
            _ => {
                let result = work.await;
                pause().await;
                result
            }
        }
    }
}

#[async_trait(?Send)]
impl Storage for Disk {
    async fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        self.blob_reads.update(|reads| reads + usize::from(key != MANIFEST_KEY));
        self.call(false, self.memory.get(key)).await
    }

    async fn put(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.call(true, self.memory.put(key, bytes)).await
    }

    async fn swap(&self, key: &str, expected: Option<&[u8]>, bytes: &[u8]) -> Result<bool> {
        self.call(true, self.memory.swap(key, expected, bytes)).await
    }

    async fn remove(&self, key: &str) -> Result<()> {
        self.call(false, self.memory.remove(key)).await
    }

    async fn keys(&self) -> Result<Vec<String>> {
        self.call(false, self.memory.keys()).await
    }
}

#[derive(Default)]
pub struct Graphs {
    pub built: Cell<usize>,
}

#[async_trait(?Send)]
impl GraphBuilder for Graphs {
    async fn build(&self, points: Vec<u8>) -> Result<Vec<u8>> {
        pause().await;
        self.built.update(|built| built + 1);
        build_graph(&points)
    }
}

/// The sum of a random direction for each word. Few dimensions keep a graph quick to build.
pub fn embedding(text: &str) -> Vec<f32> {
    let mut vector = vec![0.0; EMBEDDING_SIZE];
    for word in crate::text::words(text) {
        for (value, byte) in vector.iter_mut().zip(vector_key(word.text)) {
            *value += f32::from(byte.cast_signed());
        }
    }
    vector
}

#[derive(Default)]
pub struct Embedder {
    pub texts: RefCell<Vec<String>>,
    pub fails_after: Option<usize>,
}

#[async_trait(?Send)]
impl Models for Embedder {
    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        pause().await;
        if self.fails_after.is_some_and(|limit| self.texts.borrow().len() >= limit) {
            return Err(Failure::new(FailureKind::Model, "The model failed.", "Try again."));
        }
        self.texts.borrow_mut().extend_from_slice(texts);
        Ok(texts.iter().map(|text| embedding(text)).collect())
    }

    async fn prepare(&self, _: Role) -> Result<()> {
        unreachable!("a library only embeds")
    }

    async fn rank(&self, _: &str, _: &[String]) -> Result<Vec<f32>> {
        unreachable!("a library only embeds")
    }

    async fn judge(&self, _: &[Pair]) -> Result<Vec<Entailment>> {
        unreachable!("a library only embeds")
    }
}

pub fn open(disk: &Rc<Disk>) -> Library {
    open_with(disk, Rc::default(), 8)
}

pub fn open_with(disk: &Rc<Disk>, graphs: Rc<Graphs>, graph_points: usize) -> Library {
    let library = Library::new(disk.clone(), Rc::new(InstantClock::default()), graphs, EMBEDDER);
    Library { sizes: Sizes { shard_weight: 1000, graph_points }, ..library }
}

pub fn document(id: &str, text: &str) -> Document {
    Document { id: id.into(), text: text.into(), ..Document::default() }
}

/// Documents of one passage each, with their number as id.
pub fn notes(numbers: std::ops::Range<usize>) -> Vec<Document> {
    numbers.map(|n| document(&n.to_string(), &format!("Note n{n} counts b{n} birds."))).collect()
}

pub fn ids(numbers: std::ops::Range<usize>) -> Vec<String> {
    numbers.map(|number| number.to_string()).collect()
}

pub fn add(library: &Library, documents: Vec<Document>) -> Added {
    block_on(library.add(documents)).unwrap()
}

/// Returns the texts that had to be embedded.
pub fn index(library: &Library) -> Vec<String> {
    let embedder = Embedder::default();
    block_on(library.index(&embedder, &|_, _| ())).unwrap();
    embedder.texts.take()
}

pub fn search(
    library: &Library,
    mode: SearchMode,
    text: &str,
    filter: &Filter,
    limit: usize,
) -> Result<Vec<Hit>> {
    let vector = embedding(text);
    block_on(library.search(&Search {
        text,
        vector: Some(&vector),
        space: crate::library::Space::English,
        mode,
        filter,
        limit,
    }))
}

/// The document ids of the ten best hits.
pub fn find(library: &Library, mode: SearchMode, text: &str) -> Vec<String> {
    ids_of(search(library, mode, text, &Filter::default(), 10).unwrap())
}

pub fn ids_of(hits: Vec<Hit>) -> Vec<String> {
    hits.into_iter().map(|hit| hit.passage.document.id.clone()).collect()
}

/// Each document's text, by id.
pub fn contents(library: &Library) -> BTreeMap<String, String> {
    let list = block_on(library.list()).unwrap();
    assert!(list.is_sorted_by(|a, b| a.id < b.id), "an id stands twice");
    let text_of = |id: &str| block_on(library.document(id)).unwrap().unwrap().text.clone();
    list.into_iter().map(|info| (info.id.clone(), text_of(&info.id))).collect()
}

pub fn is_indexed(library: &Library) -> bool {
    block_on(library.list()).unwrap().iter().all(|info| info.indexed)
}
