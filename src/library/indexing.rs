//! Gives passages their vectors, and seals the vectors into graphs.

use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use jiff::SignedDuration;

use super::digest::VectorKey;
use super::manifest::Blob;
use super::point::Point;
use super::segment::Segment;
use super::snapshot::{Snapshot, Space};
use super::{Library, Passage};
use crate::host::{Failure, Result};
use crate::models::Models;
use crate::text::Language;

/// Few, so that a check that needs the embedder never waits long.
const TEXTS_PER_CALL: usize = 8;
/// The most work that a crash or a cancellation can cost.
const COMMIT_INTERVAL: SignedDuration = SignedDuration::from_secs(5);

type Queue = VecDeque<(VectorKey, Passage)>;

impl Library {
    /// Embeds every passage that lacks a vector. `progress` is told how many are done, of how many.
    pub async fn index(&self, models: &dyn Models, progress: &dyn Fn(usize, usize)) -> Result<()> {
        self.index_in(Space::English, models, progress).await
    }

    /// Whether a search in this space should wait for `index_in`. Not while another job is at it.
    pub async fn lacks_vectors(&self, space: Space) -> Result<bool> {
        let snapshot = self.store.read().await?;
        Ok(self.indexing.try_lock().is_some() && lacking_vectors(&snapshot, space).next().is_some())
    }

    /// Whether the multilingual models would read some of its documents.
    pub async fn has_other_languages(&self) -> bool {
        self.store.read().await.is_ok_and(|it| it.languages().any(Language::is_other))
    }

    /// The same in any space. The models must be those of that space.
    pub async fn index_in(
        &self,
        space: Space,
        models: &dyn Models,
        progress: &dyn Fn(usize, usize),
    ) -> Result<()> {
        let _turn = self.indexing.lock().await;
        let mut known = self.seal(space).await?;
        let mut queue = unembedded(&known, space);
        let mut done = 0;
        let mut backwards = false;
        progress(done, queue.len());
        while !queue.is_empty() {
            let mut points = Vec::new();
            let report = |fresh, left| progress(done + fresh, done + fresh + left);
            let embedded = self.embed_some(models, &mut queue, &mut points, &report).await;
            done += points.len();
            // What was embedded before the model failed is kept too.
            let overtaken = self.save(space, &points, &known).await?;
            embedded?;
            let latest = self.seal(space).await?;
            if latest.generation != known.generation + 1 || overtaken {
                // Another process is embedding the same passages: leave it that end of the queue.
                backwards ^= overtaken;
                queue = unembedded(&latest, space);
                if backwards {
                    queue.make_contiguous().reverse();
                }
                progress(done, done + queue.len());
            }
            known = latest;
        }
        self.tidy().await
    }

    /// Works through the queue until it is time to commit.
    async fn embed_some(
        &self,
        models: &dyn Models,
        queue: &mut Queue,
        points: &mut Vec<Point>,
        report: &dyn Fn(usize, usize),
    ) -> Result<()> {
        let started = self.clock.now();
        while !queue.is_empty() {
            let batch: Vec<_> = queue.drain(..TEXTS_PER_CALL.min(queue.len())).collect();
            let texts: Vec<_> = batch.iter().map(|(_, passage)| passage.titled_text()).collect();
            let vectors = models.embed(&texts).await?;
            if vectors.len() != texts.len() {
                return Err(Failure::internal(
                    "the embedder did not give one vector for each text",
                ));
            }
            for ((key, _), vector) in batch.iter().zip(&vectors) {
                points.push(Point::new(*key, vector)?);
            }
            report(points.len(), queue.len());
            let is_due = self.clock.now().duration_since(started) >= COMMIT_INTERVAL;
            if is_due || points.len() >= self.sizes.graph_points / 8 {
                break;
            }
        }
        Ok(())
    }

    /// Commits the points that are still wanted, and says whether some no longer were.
    async fn save(&self, space: Space, points: &[Point], known: &Snapshot) -> Result<bool> {
        let plan = |base: &Snapshot| {
            let mut wanted = points.to_vec();
            if base.manifest != known.manifest {
                let lacking: HashSet<_> =
                    lacking_vectors(base, space).map(|(_, key)| key).collect();
                wanted.retain(|point| lacking.contains(&point.key));
            }
            let overtaken = wanted.len() < points.len();
            (self.sizes.append_points(base.vectors(space), wanted), overtaken)
        };
        Ok(self.store.commit(plan).await?.1)
    }

    /// Builds graphs while the flat segments can fill one. Other writers go on meanwhile.
    async fn seal(&self, space: Space) -> Result<Rc<Snapshot>> {
        let mut snapshot = self.store.read().await?;
        while let Some(points) = self.sizes.ready_to_seal(snapshot.vectors(space)) {
            let keys = key_set(points.iter());
            let built = self.graphs.build(Segment::Flat(points).encode()?).await?;
            let graph = Rc::new(Segment::decode(&built)?);
            if graph.is_flat() || key_set(graph.points()) != keys {
                return Err(Failure::internal("a graph came back without its points"));
            }
            snapshot = self
                .store
                .commit(|base| (self.sizes.seal(base.vectors(space), &graph), ()))
                .await?
                .0;
        }
        Ok(snapshot)
    }
}

fn key_set<'a>(points: impl Iterator<Item = &'a Point>) -> HashSet<VectorKey> {
    points.map(|point| point.key).collect()
}

fn lacking_vectors(snapshot: &Snapshot, space: Space) -> impl Iterator<Item = (usize, VectorKey)> {
    let keys = snapshot.entries().flat_map(|entry| entry.cuts.iter().map(|cut| cut.key));
    let (belongs, vectors) = (snapshot.belongs_to(space), snapshot.vectors(space));
    keys.enumerate()
        .filter(move |(number, _)| belongs[*number] && vectors.links().point_of(*number).is_none())
}

/// One passage for each text that has no vector.
fn unembedded(snapshot: &Snapshot, space: Space) -> Queue {
    let mut seen = HashSet::new();
    let distinct = lacking_vectors(snapshot, space).filter(|(_, key)| seen.insert(*key));
    distinct.map(|(number, key)| (key, snapshot.passage(number))).collect()
}
