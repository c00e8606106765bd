//! Finds passages by keyword, by vector, or by both.

use serde::{Deserialize, Serialize};

use super::digest::VectorKey;
use super::filter::require_collections;
use super::point::Point;
use super::shard::Entry;
use super::snapshot::{Snapshot, Space, Vectors};
use super::{Filter, Library, Passage, bm25};
use crate::host::{Failure, Result};

/// How many passages each of the two searches puts forward for a hybrid ranking, at least.
const CANDIDATES: usize = 100;
/// Where a filter leaves under one passage in this many, scanning them beats asking the graphs.
const NARROW_SHARE: usize = 4;
/// About how many cosines stand in for all when their mean and spread are taken.
const SAMPLE_SIZE: usize = 2000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SearchMode {
    Keyword,
    Vector,
    #[default]
    Hybrid,
}

#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    pub text: &'a str,
    /// The embedding of `text`. Without it a hybrid search goes by keyword.
    pub vector: Option<&'a [f32]>,
    pub space: Space,
    pub mode: SearchMode,
    pub filter: &'a Filter,
    pub limit: usize,
}

impl Search<'_> {
    pub(super) fn point(&self) -> Result<Option<Point>> {
        let vector = self.vector.filter(|_| self.mode != SearchMode::Keyword);
        vector.map(|vector| Point::new(VectorKey::default(), vector)).transpose()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub passage: Passage,
    /// By mode: BM25, the cosine, or the sum of the z-scores of both.
    pub score: f32,
}

/// A passage's number and score.
type Scored = (usize, f32);

impl Library {
    /// The best passages, best first. Several may come from one document.
    pub async fn search(&self, search: &Search<'_>) -> Result<Vec<Hit>> {
        let snapshot = self.store.read().await?;
        Scope::new(&snapshot, search)?.rank(search)
    }
}

/// The passages that one search may return.
pub(super) struct Scope<'a> {
    snapshot: &'a Snapshot,
    vectors: Vectors<'a>,
    pub allowed: Vec<bool>,
}

impl<'a> Scope<'a> {
    pub fn new(snapshot: &'a Snapshot, &Search { filter, space, .. }: &Search) -> Result<Self> {
        filter.validate()?;
        require_collections(snapshot, &filter.collections)?;
        let mut allowed = snapshot.belongs_to(space);
        if filter.reads_metadata() {
            let mut rest = allowed.iter_mut();
            for Entry { document, cuts } in snapshot.entries() {
                let is_allowed = filter.allows_metadata(document);
                rest.by_ref().take(cuts.len()).for_each(|it| *it &= is_allowed);
            }
        }
        for numbers in filter.exclude.iter().filter_map(|id| snapshot.passage_numbers(id)) {
            allowed[numbers].fill(false);
        }
        Ok(Self { snapshot, vectors: snapshot.vectors(space), allowed })
    }

    pub fn rank(&self, search: &Search<'_>) -> Result<Vec<Hit>> {
        let found = match (search.mode, search.point()?) {
            (SearchMode::Keyword, _) | (SearchMode::Hybrid, None) => {
                self.best_matches(&self.keyword_scores(search.text), search.limit)
            }
            (SearchMode::Vector, Some(query)) => self.nearest(&query, search.limit),
            (SearchMode::Hybrid, Some(query)) => self.hybrid(search.text, &query, search.limit),
            (SearchMode::Vector, None) => {
                return Err(Failure::internal("a vector search was given no vector"));
            }
        };
        let hit = |(number, score)| Hit { passage: self.snapshot.passage(number), score };
        Ok(found.into_iter().map(hit).collect())
    }

    pub fn keyword_scores(&self, text: &str) -> Vec<f32> {
        let shards = self.snapshot.shards.iter();
        bm25::scores(text, &shards.map(|shard| &shard.content.postings).collect::<Vec<_>>())
    }

    fn best_matches(&self, scores: &[f32], limit: usize) -> Vec<Scored> {
        let scored = scores.iter().copied().enumerate();
        best(scored.filter(|&(number, score)| score > 0.0 && self.allowed[number]).collect(), limit)
    }

    fn passages_of(&self, point: usize) -> impl Iterator<Item = usize> {
        self.vectors.links().passages_of(point).filter(|&passage| self.allowed[passage])
    }

    /// Asks each graph, and scans instead where a filter, deletions or a high limit leave its
    /// answer short.
    fn nearest(&self, query: &Point, limit: usize) -> Vec<Scored> {
        let mut scratch = instant_distance::Search::default();
        let allowed_count = self.allowed.iter().filter(|&&allowed| allowed).count();
        let is_broad = allowed_count * NARROW_SHARE >= self.allowed.len();
        let mut answers = Vec::new();
        for (index, segment) in self.vectors.segments.iter().enumerate() {
            let first = self.vectors.first_points[index];
            let neighbours = is_broad.then(|| segment.content.neighbours(query, &mut scratch));
            answers.push(match neighbours.flatten() {
                Some(neighbours) => {
                    let found = neighbours.found.into_iter().flat_map(|(position, cosine)| {
                        self.passages_of(first + position).map(move |passage| (passage, cosine))
                    });
                    (found.collect(), neighbours.horizon)
                }
                None => (self.scan(index, query), f32::NEG_INFINITY),
            });
        }
        let so_far = best(answers.iter().flat_map(|(found, _)| found).copied().collect(), limit);
        let last_place = so_far.get(limit.saturating_sub(1)).map_or(f32::NEG_INFINITY, |hit| hit.1);
        let complete = answers.into_iter().enumerate().flat_map(|(index, (found, horizon))| {
            if horizon >= last_place && horizon.is_finite() {
                self.scan(index, query)
            } else {
                found
            }
        });
        best(complete.collect(), limit)
    }

    fn scan(&self, segment: usize, query: &Point) -> Vec<Scored> {
        let points = self.vectors.segments[segment].content.points();
        let mut found = Vec::new();
        for (number, point) in (self.vectors.first_points[segment]..).zip(points) {
            found.extend(self.passages_of(number).map(|passage| (passage, query.cosine(point))));
        }
        found
    }

    pub fn cosine(&self, passage: usize, query: &Point) -> Option<f32> {
        Some(query.cosine(self.vectors.point(self.vectors.links().point_of(passage)?)))
    }

    fn hybrid(&self, text: &str, query: &Point, limit: usize) -> Vec<Scored> {
        let keyword_scores = self.keyword_scores(text);
        let nearest = self.nearest(query, limit.max(CANDIDATES));
        let matches = self.best_matches(&keyword_scores, limit.max(CANDIDATES));

        let links = self.vectors.links();
        let embedded: Vec<_> =
            (0..self.allowed.len()).filter(|&passage| links.point_of(passage).is_some()).collect();
        let sample = embedded.iter().step_by((embedded.len() / SAMPLE_SIZE).max(1));
        let sample: Vec<_> = sample.filter_map(|&passage| self.cosine(passage, query)).collect();
        let (keywords, cosines) = (Spread::of(&keyword_scores), Spread::of(&sample));

        // A passage that still lacks its vector is taken to be as near as its words suggest, but
        // no nearer than the nearest.
        let nearest_z = nearest.first().map_or(0.0, |hit| cosines.z_score(hit.1));
        let mut candidates: Vec<_> = nearest.iter().chain(&matches).map(|hit| hit.0).collect();
        candidates.sort();
        candidates.dedup();
        let fused = candidates.into_iter().map(|passage| {
            let keyword_z = keywords.z_score(keyword_scores[passage]);
            let cosine_z = self.cosine(passage, query).map(|cosine| cosines.z_score(cosine));
            (passage, keyword_z + cosine_z.unwrap_or(keyword_z.min(nearest_z)))
        });
        best(fused.collect(), limit)
    }
}

struct Spread {
    mean: f64,
    deviation: f64,
}

impl Spread {
    fn of(scores: &[f32]) -> Self {
        let count = scores.len().max(1) as f64;
        let mean = scores.iter().map(|&score| f64::from(score)).sum::<f64>() / count;
        let squares: f64 = scores.iter().map(|&score| (f64::from(score) - mean).powi(2)).sum();
        Self { mean, deviation: (squares / count).sqrt() }
    }

    /// Scores that are all alike say nothing.
    fn z_score(&self, score: f32) -> f32 {
        if self.deviation < 1e-6 {
            return 0.0;
        }
        ((f64::from(score) - self.mean) / self.deviation) as f32
    }
}

fn best(mut scored: Vec<Scored>, limit: usize) -> Vec<Scored> {
    let order = |a: &Scored, b: &Scored| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
    if scored.len() > limit {
        scored.select_nth_unstable_by(limit, order);
        scored.truncate(limit);
    }
    scored.sort_by(order);
    scored
}
