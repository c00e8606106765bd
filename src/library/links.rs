//! Which point belongs to which passages. Nothing stored says so: they only share a key.

use std::collections::HashMap;

use super::digest::VectorKey;

pub struct Links {
    point_of_passage: Vec<Option<u32>>,
    last_passage_of_point: Vec<Option<u32>>,
    /// For each passage, an earlier one with the same point.
    twins: Vec<Option<u32>>,
}

impl Links {
    /// Where two points have one key, the later counts and the other is dead.
    pub fn new(
        passages: impl Iterator<Item = VectorKey>,
        points: impl Iterator<Item = VectorKey>,
        point_count: usize,
    ) -> Self {
        let mut by_key = HashMap::with_capacity(point_count);
        by_key.extend(points.map(u64::from_le_bytes).zip(0u32..));
        let point_of_passage: Vec<_> =
            passages.map(|key| by_key.get(&u64::from_le_bytes(key)).copied()).collect();
        let mut last_passage_of_point = vec![None; point_count];
        let twins = (0..)
            .zip(&point_of_passage)
            .map(|(passage, point)| last_passage_of_point[(*point)? as usize].replace(passage))
            .collect();
        Self { point_of_passage, last_passage_of_point, twins }
    }

    pub fn point_of(&self, passage: usize) -> Option<usize> {
        self.point_of_passage[passage].map(|point| point as usize)
    }

    pub fn passages_of(&self, point: usize) -> impl Iterator<Item = usize> {
        let last = self.last_passage_of_point[point];
        std::iter::successors(last, |&passage| self.twins[passage as usize])
            .map(|passage| passage as usize)
    }

    pub fn is_live(&self, point: usize) -> bool {
        self.last_passage_of_point[point].is_some()
    }
}
