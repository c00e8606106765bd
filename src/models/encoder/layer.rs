//! A layer as it is stored.

use rten_simd::SimdOp;
use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquareSub};
use serde::{Deserialize, Serialize};

use super::attention::RelativePositions;
use crate::models::kernel::Linear;
use crate::models::stored::raw;

#[derive(Serialize, Deserialize)]
pub struct Layer {
    /// Already multiplied by [`Config::score_scale`](super::Config::score_scale).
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

#[derive(Clone, Serialize, Deserialize)]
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
}
