//! Reads and commits snapshots, beside other processes that do the same.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::Duration;

use futures::lock::Mutex;

use super::manifest::{Blob, BlobName, MANIFEST_KEY, Manifest, damage, generation_of};
use super::snapshot::{Change, Edit, Part, Snapshot};
use crate::host::{Clock, Failure, FailureKind, Result, Storage};
use crate::models::MULTILINGUAL_EMBEDDER_ID;

/// An attempt fails only because another writer got through, so many are allowed.
const ATTEMPTS: u64 = 500;
const LONGEST_PAUSE_MS: u64 = 200;

type Loaded<T> = HashMap<BlobName, Rc<T>>;

pub struct Store {
    storage: Rc<dyn Storage>,
    clock: Rc<dyn Clock>,
    embedder: String,
    latest: RefCell<Rc<Snapshot>>,
    // These only save work within a process. Safety rests on the swap of the manifest.
    reading: Mutex<()>,
    writing: Mutex<()>,
}

impl Store {
    pub fn new(storage: Rc<dyn Storage>, clock: Rc<dyn Clock>, embedder: &str) -> Self {
        Self {
            storage,
            clock,
            embedder: embedder.to_owned(),
            latest: RefCell::new(Rc::new(Snapshot::empty())),
            reading: Mutex::new(()),
            writing: Mutex::new(()),
        }
    }

    /// The latest commit. Only blobs that are new to this process are read.
    pub async fn read(&self) -> Result<Rc<Snapshot>> {
        let _turn = self.reading.lock().await;
        let mut stored = self.storage.get(MANIFEST_KEY).await?;
        let known = self.latest.borrow().clone();
        if stored.is_some() && stored == known.manifest {
            return Ok(known);
        }
        let (mut shards, mut segments) =
            (by_name(&known.shards), by_name(known.segments.iter().flatten()));
        for _ in 0..ATTEMPTS {
            let loading = async {
                let Some(bytes) = &stored else { return self.unwritten().await };
                let mut manifest = Manifest::decode(bytes, &self.embedder)?;
                let (shards, faults) = self.load(manifest.text, &mut shards).await?;
                if let Some(fault) = faults.into_iter().next() {
                    return Err(fault);
                }
                // Vectors can be made again, so the text does without those that are damaged.
                let (english, faults) = self.load(manifest.vectors, &mut segments).await?;
                if let Some(fault) = faults.first()
                    && self.storage.get(MANIFEST_KEY).await? != stored
                {
                    return Err(fault.clone());
                }
                // What is missing of these is made when a check needs it.
                let names = manifest.multilingual_vectors.remove(MULTILINGUAL_EMBEDDER_ID);
                let (others, _) = self.load(names.unwrap_or_default(), &mut segments).await?;
                let has_lost = manifest.has_lost_vectors || !faults.is_empty();
                Ok(Snapshot::new(
                    stored.clone(),
                    manifest.generation,
                    shards,
                    [english, others],
                    has_lost,
                ))
            };
            let failure = match loading.await {
                Ok(snapshot) => return Ok(self.keep(snapshot)),
                Err(failure) => failure,
            };
            // A blob that is gone is no damage if a writer has replaced it meanwhile.
            let newer = self.storage.get(MANIFEST_KEY).await?;
            if newer == stored {
                return Err(failure);
            }
            stored = newer;
        }
        Err(busy())
    }

    /// Commits what `plan` makes of the latest snapshot. It is asked again if another writer
    /// gets in first.
    pub async fn commit<T>(
        &self,
        mut plan: impl FnMut(&Snapshot) -> (Change, T),
    ) -> Result<(Rc<Snapshot>, T)> {
        let _turn = self.writing.lock().await;
        for attempt in 0..ATTEMPTS {
            let base = self.read().await?;
            let (change, outcome) = plan(&base);
            if change.shards.is_empty() && change.segments.is_empty() && !change.ends_loss {
                return Ok((base, outcome));
            }
            if let Some(snapshot) = self.try_commit(&base, change).await? {
                // The commit stands whatever happens here, and the next one sweeps again.
                self.sweep(&snapshot).await.ok();
                return Ok((snapshot, outcome));
            }
            self.clock.sleep(Duration::from_millis((5 * attempt).min(LONGEST_PAUSE_MS))).await;
        }
        Err(busy())
    }

    /// Deletes the blobs that no manifest from this snapshot on can name.
    ///
    /// A blob enters only with the commit of its own generation. So one of a later generation
    /// may be another writer's, but any other that is not named now never will be.
    pub async fn sweep(&self, snapshot: &Snapshot) -> Result<()> {
        let shards = snapshot.shards.iter().map(|part| &part.name.key);
        let named: HashSet<_> =
            shards.chain(snapshot.segments.iter().flatten().map(|part| &part.name.key)).collect();
        for key in self.storage.keys().await? {
            let is_past = generation_of(&key).is_some_and(|made| made <= snapshot.generation);
            if is_past && !named.contains(&key) {
                self.storage.remove(&key).await?;
            }
        }
        Ok(())
    }

    async fn try_commit(&self, base: &Snapshot, change: Change) -> Result<Option<Rc<Snapshot>>> {
        let generation = base.generation + 1;
        let shards = self.write(&base.shards, change.shards, generation).await?;
        let mut edits = [Edit::default(), Edit::default()];
        edits[change.space.slot()] = change.segments;
        let [english, others] = edits;
        let english = self.write(&base.segments[0], english, generation).await?;
        let others = self.write(&base.segments[1], others, generation).await?;
        let mut manifest = Manifest::new(&self.embedder, generation);
        manifest.text.extend(shards.iter().map(|part| part.name.clone()));
        manifest.vectors.extend(english.iter().map(|part| part.name.clone()));
        for part in &others {
            let names = manifest.multilingual_vectors.entry(MULTILINGUAL_EMBEDDER_ID.to_owned());
            names.or_default().push(part.name.clone());
        }
        let segments = [english, others];
        let has_lost = base.has_lost_vectors && !change.ends_loss;
        manifest.has_lost_vectors = has_lost;
        let bytes = manifest.encode()?;
        let swapped = self.storage.swap(MANIFEST_KEY, base.manifest.as_deref(), &bytes).await?;
        Ok(swapped
            .then(|| self.keep(Snapshot::new(Some(bytes), generation, shards, segments, has_lost))))
    }

    async fn write<T: Blob>(
        &self,
        before: &[Part<T>],
        edit: Edit<T>,
        generation: u64,
    ) -> Result<Vec<Part<T>>> {
        let kept = before.iter().enumerate().filter(|(index, _)| !edit.dropped.contains(index));
        let mut parts: Vec<_> = kept
            .map(|(_, part)| Part { name: part.name.clone(), content: part.content.clone() })
            .collect();
        for content in edit.added {
            let bytes = content.encode()?;
            let name = BlobName::new::<T>(generation, &bytes);
            self.storage.put(&name.key, &bytes).await?;
            parts.push(Part { name, content });
        }
        Ok(parts)
    }

    /// The blobs that are sound, and what is wrong with the others.
    async fn load<T: Blob>(
        &self,
        names: Vec<BlobName>,
        loaded: &mut Loaded<T>,
    ) -> Result<(Vec<Part<T>>, Vec<Failure>)> {
        let (mut parts, mut faults) = (Vec::new(), Vec::new());
        for name in names {
            if !loaded.contains_key(&name) {
                match name.open(self.storage.get(&name.key).await?.as_deref()) {
                    Ok(content) => drop(loaded.insert(name.clone(), Rc::new(content))),
                    Err(fault) => {
                        faults.push(fault);
                        continue;
                    }
                }
            }
            parts.push(Part { content: loaded[&name].clone(), name });
        }
        Ok((parts, faults))
    }

    /// Without a manifest, blobs past the first generation show that there once was one.
    /// Starting afresh would sweep them away.
    async fn unwritten(&self) -> Result<Snapshot> {
        if self.storage.keys().await?.iter().any(|key| generation_of(key) > Some(1)) {
            return Err(damage(MANIFEST_KEY, "is missing"));
        }
        Ok(Snapshot::empty())
    }

    fn keep(&self, snapshot: Snapshot) -> Rc<Snapshot> {
        let snapshot = Rc::new(snapshot);
        self.latest.replace(snapshot.clone());
        snapshot
    }
}

fn by_name<'a, T: 'a>(parts: impl IntoIterator<Item = &'a Part<T>>) -> Loaded<T> {
    parts.into_iter().map(|part| (part.name.clone(), part.content.clone())).collect()
}

fn busy() -> Failure {
    Failure::new(
        FailureKind::Storage,
        "Another process keeps changing the library.",
        "Let it finish, then try again.",
    )
}
