use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Sum, SumSquareSub};
use serde::{Deserialize, Serialize};

use super::attention::{Attention, Offsets, RelativePositions};
use super::{Config, add};
use crate::models::kernel::{Linear, Matrix};
use crate::models::stored::raw;

/// Which tokens' states a layer computes. A classifier reads only the first of each input.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    AllTokens,
    FirstTokens,
}

#[derive(Serialize, Deserialize)]
pub struct Layer {
    /// Already multiplied by [`Config::score_scale`].
    pub query: Linear,
    pub key: Linear,
    pub value: Linear,
    /// One for each head of DeBERTa, and none for BERT.
    pub positions: Vec<RelativePositions>,
    pub mix: Linear,
    pub attention_norm: LayerNorm,
    pub expand: Linear,
    pub contract: Linear,
    pub output_norm: LayerNorm,
}

impl Layer {
    /// `states` holds a row for each token of several inputs, whose `lengths` are given.
    pub fn apply(
        &self,
        mut states: Vec<f32>,
        lengths: &[usize],
        keep: Keep,
        config: &Config,
        offsets: &Offsets,
    ) -> Vec<f32> {
        let width = config.hidden_size;
        let mut input = Matrix::new(&states, width);
        let (keys, values) = (self.key.apply(&input), self.value.apply(&input));
        if keep == Keep::FirstTokens {
            states = first_rows(&states, lengths, width);
            input = Matrix::new(&states, width);
        }
        let mut attended = self.query.apply(&input);

        let mut attention = Attention::new(config, &self.positions, offsets);
        let (mut query_start, mut key_start) = (0, 0);
        for length in lengths {
            let tokens = key_start..key_start + length * width;
            let kept = if keep == Keep::FirstTokens { width } else { tokens.len() };
            let queries = &mut attended[query_start..query_start + kept];
            (query_start, key_start) = (query_start + kept, tokens.end);
            attention.apply(queries, &keys[tokens.clone()], &values[tokens]);
        }
        let mixed = self.mix.apply(&Matrix::new(&attended, width));
        self.attention_norm.apply_to_sum(&mut states, &mixed);

        let mut expanded = self.expand.apply(&Matrix::new(&states, width));
        Gelu {}.map_mut(&mut expanded);
        let contracted = self.contract.apply(&Matrix::new(&expanded, self.expand.outputs()));
        self.output_norm.apply_to_sum(&mut states, &contracted);
        states
    }
}

fn first_rows(mut states: &[f32], lengths: &[usize], width: usize) -> Vec<f32> {
    let mut rows = Vec::with_capacity(lengths.len() * width);
    for length in lengths {
        rows.extend_from_slice(&states[..width]);
        states = &states[length * width..];
    }
    rows
}

#[derive(Serialize, Deserialize)]
pub struct LayerNorm {
    #[serde(with = "raw")]
    pub gain: Vec<f32>,
    #[serde(with = "raw")]
    pub bias: Vec<f32>,
    pub epsilon: f32,
}

impl LayerNorm {
    pub fn apply(&self, row: &mut [f32]) {
        let mean = Sum::new(row).dispatch() / row.len() as f32;
        let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
        let options = NormalizeOptions {
            pre_scale_bias: mean,
            scale: (variance + self.epsilon).sqrt().recip(),
            element_scale: Some(&self.gain),
            bias: 0.0,
            element_bias: Some(&self.bias),
        };
        Normalize::new_mut(row, options).dispatch();
    }

    fn apply_to_sum(&self, states: &mut [f32], updates: &[f32]) {
        let width = self.gain.len();
        for (state, update) in states.chunks_exact_mut(width).zip(updates.chunks_exact(width)) {
            add(state, update);
            self.apply(state);
        }
    }
}
