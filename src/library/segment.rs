//! A blob of vectors: a flat list, or a sealed HNSW graph.

use async_trait::async_trait;
use instant_distance::{Builder, Heuristic, Hnsw, PointId, Search};
use serde::{Deserialize, Serialize};

use super::manifest::Blob;
use super::point::Point;
use crate::host::{Failure, Result};

/// How many candidates a graph keeps while it is searched, and so how many it returns.
const SEARCH_BREADTH: usize = 64;
const BUILD_BREADTH: usize = 100;

/// Runs [`build_graph`] somewhere that may be kept busy for seconds.
#[async_trait(?Send)]
pub trait GraphBuilder {
    async fn build(&self, points: Vec<u8>) -> Result<Vec<u8>>;
}

/// Turns the bytes that a [`GraphBuilder`] is given into the bytes that it returns.
pub fn build_graph(points: &[u8]) -> Result<Vec<u8>> {
    seal(Segment::decode(points)?.points().cloned().collect(), SEARCH_BREADTH).encode()
}

fn seal(points: Vec<Point>, search_breadth: usize) -> Segment {
    let builder = Builder::default().ef_construction(BUILD_BREADTH).ef_search(search_breadth);
    // Keeping pruned links would fill every node with near copies, and slows the build severalfold.
    let sparse = Heuristic { extend_candidates: false, keep_pruned: false };
    let (graph, _) = builder.select_heuristic(Some(sparse)).seed(0).build_hnsw(points);
    let mut search = Search::default();
    let strays = graph
        .iter()
        .filter(|(id, point)| !graph.search(point, &mut search).any(|found| found.pid == *id))
        .map(|(id, _)| id.into_inner())
        .collect();
    Segment::Sealed { graph, strays }
}

#[derive(Serialize, Deserialize)]
pub enum Segment {
    Flat(Vec<Point>),
    Sealed {
        graph: Hnsw<Point>,
        /// Points that the graph cannot find again, as happens among many near copies.
        strays: Vec<u32>,
    },
}

/// The points near a query.
pub struct Neighbours {
    /// Position and cosine.
    pub found: Vec<(usize, f32)>,
    /// The cosine at which the graph stopped: points further off were not looked for.
    pub horizon: f32,
}

impl Segment {
    pub fn is_flat(&self) -> bool {
        matches!(self, Self::Flat(_))
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Flat(points) => points.len(),
            Self::Sealed { graph, .. } => graph.iter().size_hint().0,
        }
    }

    pub fn point(&self, position: usize) -> &Point {
        match self {
            Self::Flat(points) => &points[position],
            Self::Sealed { graph, .. } => &graph[PointId::from(position as u32)],
        }
    }

    pub fn points(&self) -> impl Iterator<Item = &Point> {
        (0..self.len()).map(|position| self.point(position))
    }

    /// `None` where there is no graph to ask.
    pub fn neighbours(&self, query: &Point, search: &mut Search) -> Option<Neighbours> {
        let Self::Sealed { graph, strays } = self else { return None };
        let with_cosine = |id: u32| (id as usize, query.cosine(self.point(id as usize)));
        let mut found: Vec<_> =
            graph.search(query, search).map(|item| with_cosine(item.pid.into_inner())).collect();
        let horizon = found.last()?.1;
        found.retain(|(position, _)| strays.binary_search(&(*position as u32)).is_err());
        found.extend(strays.iter().copied().map(with_cosine));
        Some(Neighbours { found, horizon })
    }
}

impl Blob for Segment {
    const EXTENSION: &str = "vectors";

    fn encode(&self) -> Result<Vec<u8>> {
        postcard::to_stdvec(self).map_err(Failure::internal)
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        postcard::from_bytes(bytes).map_err(Failure::internal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::EMBEDDING_SIZE;

    #[test]
    fn every_point_is_found_even_among_more_copies_than_a_graph_returns() {
        let copy = |number| Point::new([number; 8], &[1.0; EMBEDDING_SIZE]).unwrap();
        let sealed = seal((0..9).map(copy).collect(), 4);
        let neighbours = sealed.neighbours(&copy(0), &mut Search::default()).unwrap();
        assert_eq!(neighbours.found.len(), 9);
    }
}
