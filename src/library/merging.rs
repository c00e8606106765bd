//! Keeps blobs few, yet small enough to rewrite.

use std::collections::HashSet;
use std::rc::Rc;

use super::digest::VectorKey;
use super::point::Point;
use super::segment::Segment;
use super::shard::{Entry, Shard, weight};
use super::snapshot::{Change, Edit, Snapshot, Vectors};

/// No reader depends on these, so they are not part of the format.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub shard_weight: usize,
    pub graph_points: usize,
}

impl Default for Sizes {
    fn default() -> Self {
        Self { shard_weight: 1 << 20, graph_points: 4096 }
    }
}

impl Sizes {
    /// Takes the documents with these ids out, and puts `entries` in.
    pub fn replace_text(self, base: &Snapshot, ids: &HashSet<&str>, entries: &[Entry]) -> Change {
        let mut dropped: Vec<_> = ids.iter().filter_map(|id| Some(base.find(id)?.0)).collect();
        dropped.sort();
        dropped.dedup();
        let entries_of = |index: &usize| base.shards[*index].content.entries.iter();
        let kept = dropped.iter().flat_map(entries_of);
        let kept = kept.filter(|entry| !ids.contains(entry.document.id.as_str()));
        let mut loose: Vec<_> = kept.chain(entries).cloned().collect();

        let others = base.shards.iter().map(|shard| shard.content.weight).enumerate();
        let others = others.filter(|(index, _)| !dropped.contains(index));
        let loose_weight = loose.iter().map(|entry| weight(&entry.document)).sum();
        let merged = worth_merging(others, loose_weight, self.shard_weight);
        loose.extend(merged.iter().flat_map(entries_of).cloned());
        dropped.extend(merged);

        let groups = pack(loose, |entry| weight(&entry.document), self.shard_weight);
        let added = groups.into_iter().map(|group| Rc::new(Shard::build(group))).collect();
        Change { shards: Edit { dropped, added }, ..Change::default() }
    }

    pub fn append_points(self, base: Vectors, mut points: Vec<Point>) -> Change {
        let flats = base.segments.iter().enumerate().filter(|(_, part)| part.content.is_flat());
        let flats = flats.map(|(index, part)| (index, part.content.len()));
        let dropped = worth_merging(flats, points.len(), self.graph_points);
        points.extend(dropped.iter().flat_map(|&i| base.segments[i].content.points()).cloned());
        self.flatten(base, dropped, points)
    }

    /// Clears flat segments of dead points, and dissolves graphs that are mostly dead.
    pub fn prune_points(self, base: Vectors) -> Change {
        let wasteful = |&index: &usize| {
            let segment = &base.segments[index].content;
            let live = live_points(base, index).count();
            if segment.is_flat() { live < segment.len() } else { 2 * live < segment.len() }
        };
        let dropped: Vec<_> = (0..base.segments.len()).filter(wasteful).collect();
        let points = dropped.iter().flat_map(|&index| live_points(base, index)).cloned().collect();
        self.flatten(base, dropped, points)
    }

    /// The points for the next graph, once the flat segments hold enough.
    pub fn ready_to_seal(self, base: Vectors) -> Option<Vec<Point>> {
        let flat_count: usize = flats(base).map(|index| base.segments[index].content.len()).sum();
        if flat_count < self.graph_points {
            return None;
        }
        let live = flats(base).flat_map(|index| live_points(base, index));
        let points: Vec<_> = live.take(self.graph_points).cloned().collect();
        (points.len() == self.graph_points).then_some(points)
    }

    /// Moves a graph's points out of the flat segments, unless most have left them meanwhile.
    pub fn seal(self, base: Vectors, graph: &Rc<Segment>) -> Change {
        let sealed: HashSet<VectorKey> = graph.points().map(|point| point.key).collect();
        let live = flats(base).flat_map(|index| live_points(base, index));
        let (moved, rest): (Vec<_>, Vec<_>) = live.partition(|point| sealed.contains(&point.key));
        if 2 * moved.len() < sealed.len() {
            return Change::default();
        }
        let mut change =
            self.flatten(base, flats(base).collect(), rest.into_iter().cloned().collect());
        change.segments.added.insert(0, graph.clone());
        change
    }

    fn flatten(self, base: Vectors, dropped: Vec<usize>, points: Vec<Point>) -> Change {
        let groups = points.chunks(self.graph_points);
        let added = groups.map(|group| Rc::new(Segment::Flat(group.to_vec()))).collect();
        Change { segments: Edit { dropped, added }, space: base.space, ..Change::default() }
    }
}

fn flats(base: Vectors) -> impl Iterator<Item = usize> {
    (0..base.segments.len()).filter(move |&index| base.segments[index].content.is_flat())
}

fn live_points(base: Vectors<'_>, segment: usize) -> impl Iterator<Item = &Point> {
    let numbered = (base.first_points[segment]..).zip(base.segments[segment].content.points());
    numbered.filter(move |(number, _)| base.links().is_live(*number)).map(|(_, point)| point)
}

/// The blobs, given by index and size, to write again together with something new.
///
/// A blob is merged only with one of at least half its size, so nothing is rewritten often.
fn worth_merging(
    blobs: impl Iterator<Item = (usize, usize)>,
    mut new_size: usize,
    full_size: usize,
) -> Vec<usize> {
    let mut blobs: Vec<_> = blobs.map(|(index, size)| (size, index)).collect();
    blobs.sort();
    let mut merged = Vec::new();
    for (size, index) in blobs {
        if size > 2 * new_size || size + new_size > full_size {
            break;
        }
        new_size += size;
        merged.push(index);
    }
    merged
}

/// Groups of neighbours that weigh at most `limit`. Anything heavier stands alone.
pub fn pack<T>(items: Vec<T>, weight: impl Fn(&T) -> usize, limit: usize) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    let mut total = 0;
    for item in items {
        total += weight(&item);
        match groups.last_mut() {
            Some(group) if total <= limit => group.push(item),
            _ => {
                total = weight(&item);
                groups.push(vec![item]);
            }
        }
    }
    groups
}
