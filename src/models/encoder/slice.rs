//! One worker's part of every layer: some heads, and some of the feed-forward columns. Each half of
//! a layer is the sum of what its slices give.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::attention::{Attention, Offsets, RelativePositions};
use super::{Config, Layer};
use crate::models::kernel::{BLOCK, Matrix, Weights, gelu};

/// Which slice a worker holds, of how many.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub place: usize,
    pub of: usize,
}

impl Share {
    pub const WHOLE: Self = Self { place: 0, of: 1 };

    /// Its whole blocks of so many columns. The first worker has other work too, so it gets no more than the rest.
    fn columns(self, count: usize) -> Range<usize> {
        let start = |place: usize| count / BLOCK * place / self.of * BLOCK;
        start(self.place)..start(self.place + 1)
    }
}

/// Half a layer's work, on a row for each token of several inputs.
#[derive(Serialize, Deserialize)]
pub struct Step {
    pub layer: usize,
    pub states: Matrix,
    pub half: Half,
}

#[derive(Serialize, Deserialize)]
pub enum Half {
    /// A classifier's last layer is computed only for the `first_tokens` of its inputs.
    Attention {
        lengths: Vec<usize>,
        first_tokens: Option<Matrix>,
    },
    FeedForward,
}

pub struct Slice {
    config: Config,
    share: Share,
    offsets: Offsets,
    layers: Vec<LayerSlice>,
}

struct LayerSlice {
    query: Weights,
    key: Weights,
    value: Weights,
    positions: Vec<RelativePositions>,
    mix: Weights,
    expand: Weights,
    contract: Weights,
}

impl Slice {
    pub fn new(config: Config, share: Share) -> Self {
        Self { offsets: Offsets::new(&config), config, share, layers: Vec::new() }
    }

    /// Keeps its part of the next layer.
    pub fn push(&mut self, layer: Layer) {
        let (width, head_size) = (self.config.hidden_size, self.config.head_size());
        let (heads, columns) =
            (self.share.columns(width), self.share.columns(layer.expand.outputs()));
        let positions = layer.positions.into_iter().take(heads.end / head_size);
        self.layers.push(LayerSlice {
            query: layer.query.slice(heads.clone(), 0..width),
            key: layer.key.slice(heads.clone(), 0..width),
            value: layer.value.slice(heads.clone(), 0..width),
            positions: positions.skip(heads.start / head_size).collect(),
            mix: layer.mix.slice(0..width, heads),
            expand: layer.expand.slice(columns.clone(), 0..width),
            contract: layer.contract.slice(0..width, columns),
        });
    }

    /// What it adds to each state.
    pub fn apply(&self, Step { layer, states, half }: &Step) -> Vec<f32> {
        let layer = &self.layers[*layer];
        let Half::Attention { lengths, first_tokens } = half else {
            let mut expanded = layer.expand.apply(states);
            gelu(&mut expanded);
            return layer.contract.apply(&Matrix::new(&expanded, layer.expand.outputs()));
        };
        let width = layer.key.outputs();
        let (keys, values) = (layer.key.apply(states), layer.value.apply(states));
        let mut attended = layer.query.apply(first_tokens.as_ref().unwrap_or(states));
        let mut attention = Attention::new(&self.config, width, &layer.positions, &self.offsets);
        let (mut query_start, mut key_start) = (0, 0);
        for length in lengths {
            let tokens = key_start..key_start + length * width;
            let kept = if first_tokens.is_some() { width } else { tokens.len() };
            let queries = &mut attended[query_start..query_start + kept];
            (query_start, key_start) = (query_start + kept, tokens.end);
            attention.apply(queries, &keys[tokens.clone()], &values[tokens]);
        }
        layer.mix.apply(&Matrix::new(&attended, width))
    }
}
