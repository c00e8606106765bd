use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Config;
use crate::models::kernel::{Matrix, padded, softmax};

/// DeBERTa's position embeddings as one head's keys and queries. No input changes them.
#[derive(Serialize, Deserialize)]
pub struct RelativePositions {
    pub keys: Matrix,
    pub queries: Matrix,
}

/// Which position embedding stands for each offset from a query's token to a key's.
pub struct Offsets {
    /// From the key furthest before its query to the key furthest after it, so descending.
    buckets: Vec<usize>,
}

impl Offsets {
    pub fn new(config: &Config) -> Self {
        let (span, furthest) = (config.position_buckets as i32, config.max_position_embeddings - 1);
        let near = span as f32 / 2.0;
        // Near tokens have a bucket each. Beyond them, buckets widen logarithmically.
        let bucket = |offset: i32| {
            let mut distance = offset.abs() as f32;
            if distance > near {
                let share = (distance / near).ln() / (furthest as f32 / near).ln();
                distance = (share * (near - 1.0)).ceil() + near;
            }
            (span - offset.signum() * distance as i32).clamp(0, 2 * span - 1) as usize
        };
        let offsets = -(furthest as i32)..=furthest as i32;
        Self { buckets: if span == 0 { Vec::new() } else { offsets.map(bucket).collect() } }
    }

    /// The bucket of each key in turn, as seen from one query.
    #[inline(always)]
    fn seen_from(&self, query: usize) -> &[usize] {
        &self.buckets[self.buckets.len() / 2 - query..]
    }

    fn between(&self, queries: Range<usize>, keys: Range<usize>) -> Range<usize> {
        self.seen_from(queries.start)[keys.end - 1]..self.seen_from(queries.end - 1)[keys.start] + 1
    }
}

pub struct Attention<'a> {
    config: &'a Config,
    /// Of the heads that it computes.
    width: usize,
    positions: &'a [RelativePositions],
    offsets: &'a Offsets,
    /// Each query, and each key, against the position embeddings. Kept from head to head.
    by_query: Vec<f32>,
    by_key: Vec<f32>,
}

impl<'a> Attention<'a> {
    pub fn new(
        config: &'a Config,
        width: usize,
        positions: &'a [RelativePositions],
        offsets: &'a Offsets,
    ) -> Self {
        Self { config, width, positions, offsets, by_query: Vec::new(), by_key: Vec::new() }
    }

    /// Replaces each of one input's queries by its weighted mean of the values.
    pub fn apply(&mut self, queries: &mut [f32], keys: &[f32], values: &[f32]) {
        let (width, head_size) = (self.width, self.config.head_size());
        let tokens = keys.len() / width;
        let stride = padded(tokens);
        let mut transposed = vec![0.0; head_size * stride];
        for head in 0..width / head_size {
            let own = head * head_size..(head + 1) * head_size;
            let of_head = |all: &[f32]| {
                Matrix::from_rows(all.chunks_exact(width).map(|row| &row[own.clone()]))
            };
            let (head_queries, head_keys) = (of_head(queries), of_head(keys));
            let mut scores = head_queries.times(&head_keys);
            if let Some(positions) = self.positions.get(head) {
                self.add_position_scores(&mut scores, &head_queries, &head_keys, tokens, positions);
            }
            for row in scores.chunks_exact_mut(stride) {
                softmax(row, tokens);
            }

            for (token, row) in values.chunks_exact(width).enumerate() {
                for (line, &value) in row[own.clone()].iter().enumerate() {
                    transposed[line * stride + token] = value;
                }
            }
            let head_values = Matrix::new(&transposed, stride);
            let out = &mut queries[own.start..];
            Matrix::new(&scores, stride).times_band(&head_values, |_| 0..head_size, out, width);
        }
    }

    fn add_position_scores(
        &mut self,
        scores: &mut [f32],
        queries: &Matrix,
        keys: &Matrix,
        tokens: usize,
        positions: &RelativePositions,
    ) {
        let Self { config, offsets, by_query, by_key, .. } = self;
        let query_count = scores.len() / padded(tokens);
        // Not a power of two, or a column's values would all compete for the same cache lines.
        let stride = 2 * config.position_buckets + 24;
        by_query.resize(query_count * stride, 0.0);
        by_key.resize(tokens * stride, 0.0);
        let for_queries = |rows| offsets.between(rows, 0..tokens);
        queries.times_band(&positions.keys, for_queries, by_query, stride);
        let for_keys = |rows| offsets.between(0..query_count, rows);
        keys.times_band(&positions.queries, for_keys, by_key, stride);

        let rows = scores.chunks_exact_mut(padded(tokens)).zip(by_query.chunks_exact(stride));
        for (query, (scores, of_query)) in rows.enumerate() {
            for (key, &bucket) in offsets.seen_from(query)[..tokens].iter().enumerate() {
                scores[key] += of_query[bucket] + by_key[key * stride + bucket];
            }
        }
    }
}
