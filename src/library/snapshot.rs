//! The library as one commit left it. Snapshots share the blobs that they have in common.

use std::cell::OnceCell;
use std::iter::repeat_n;
use std::ops::Range;
use std::rc::Rc;

use super::Passage;
use super::links::Links;
use super::manifest::BlobName;
use super::point::Point;
use super::segment::Segment;
use super::shard::{Entry, Shard, locate, running_totals};
use crate::text::Language;

pub struct Part<T> {
    pub name: BlobName,
    pub content: Rc<T>,
}

/// Which embedder's vectors are meant, and for which passages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Space {
    #[default]
    English,
    Multilingual,
    /// The multilingual embedder's, for the documents that are not in English.
    OtherLanguages,
}

impl Space {
    pub(super) fn slot(self) -> usize {
        usize::from(self != Self::English)
    }
}

/// Passages are numbered through all shards, and points through all segments of one embedder.
pub struct Snapshot {
    /// The manifest as it is stored, which a commit must still find there.
    pub manifest: Option<Vec<u8>>,
    pub generation: u64,
    pub shards: Vec<Part<Shard>>,
    pub segments: [Vec<Part<Segment>>; 2],
    /// Some were damaged, or another embedder's, and have not all been made again.
    pub has_lost_vectors: bool,
    first_passages: Vec<usize>,
    first_points: [Vec<usize>; 2],
    /// Made when first asked for, so that a commit costs the same in a library of any size.
    links: [OnceCell<Links>; 2],
}

/// One embedder's part of a snapshot.
#[derive(Clone, Copy)]
pub struct Vectors<'a> {
    pub space: Space,
    pub segments: &'a [Part<Segment>],
    pub first_points: &'a [usize],
    snapshot: &'a Snapshot,
}

impl Snapshot {
    pub fn new(
        manifest: Option<Vec<u8>>,
        generation: u64,
        shards: Vec<Part<Shard>>,
        segments: [Vec<Part<Segment>>; 2],
        has_lost_vectors: bool,
    ) -> Self {
        let first_points = |parts: &Vec<Part<Segment>>| {
            running_totals(parts.iter().map(|part| part.content.len()))
        };
        Self {
            first_passages: running_totals(shards.iter().map(|part| part.content.passage_count())),
            first_points: segments.each_ref().map(first_points),
            links: Default::default(),
            manifest,
            generation,
            shards,
            segments,
            has_lost_vectors,
        }
    }

    pub fn empty() -> Self {
        Self::new(None, 0, Vec::new(), Default::default(), false)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.shards.iter().flat_map(|shard| &shard.content.entries)
    }

    /// A document's entry, and the index of its shard.
    pub fn find(&self, id: &str) -> Option<(usize, &Entry)> {
        let mut shards = self.shards.iter().enumerate();
        shards.find_map(|(index, shard)| Some((index, shard.content.entry(id)?)))
    }

    pub fn passage_numbers(&self, id: &str) -> Option<Range<usize>> {
        self.shards.iter().zip(&self.first_passages).find_map(|(shard, first)| {
            let within = shard.content.passage_numbers(id)?;
            Some(first + within.start..first + within.end)
        })
    }

    pub fn passage_count(&self) -> usize {
        self.first_passages[self.shards.len()]
    }

    pub fn passage(&self, number: usize) -> Passage {
        let (shard, within) = locate(&self.first_passages, number);
        self.shards[shard].content.passage(within)
    }

    pub fn vectors(&self, space: Space) -> Vectors<'_> {
        let slot = space.slot();
        Vectors {
            space,
            segments: &self.segments[slot],
            first_points: &self.first_points[slot],
            snapshot: self,
        }
    }

    /// For each passage, whether the space is to have a vector for it.
    pub fn belongs_to(&self, space: Space) -> Vec<bool> {
        if space != Space::OtherLanguages {
            return vec![true; self.passage_count()];
        }
        let entries = self.entries().zip(self.languages());
        entries
            .flat_map(|(entry, language)| repeat_n(language.is_other(), entry.cuts.len()))
            .collect()
    }

    /// That of each entry.
    pub fn languages(&self) -> impl Iterator<Item = Language> {
        self.shards.iter().flat_map(|shard| shard.content.languages()).copied()
    }
}

impl<'a> Vectors<'a> {
    pub fn point(self, number: usize) -> &'a Point {
        let (segment, within) = locate(self.first_points, number);
        self.segments[segment].content.point(within)
    }

    pub fn links(self) -> &'a Links {
        self.snapshot.links[self.space.slot()].get_or_init(|| {
            let entries = self.snapshot.entries();
            let points = self.segments.iter().flat_map(|segment| segment.content.points());
            Links::new(
                entries.flat_map(|entry| entry.cuts.iter().map(|cut| cut.key)),
                points.map(|point| point.key),
                self.first_points[self.segments.len()],
            )
        })
    }
}

/// What one commit does to the blobs of one kind.
pub struct Edit<T> {
    /// Indices in the snapshot that the commit builds on.
    pub dropped: Vec<usize>,
    pub added: Vec<Rc<T>>,
}

impl<T> Default for Edit<T> {
    fn default() -> Self {
        Self { dropped: Vec::new(), added: Vec::new() }
    }
}

impl<T> Edit<T> {
    pub fn is_empty(&self) -> bool {
        self.dropped.is_empty() && self.added.is_empty()
    }
}

#[derive(Default)]
pub struct Change {
    pub shards: Edit<Shard>,
    pub segments: Edit<Segment>,
    /// Whose segments those are.
    pub space: Space,
    /// Every lost vector has been made again.
    pub ends_loss: bool,
}
