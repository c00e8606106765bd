//! One transformer encoder for BERT, XLM-RoBERTa and DeBERTa-v3.

mod attention;
mod config;
mod embeddings;
mod layer;

pub use attention::RelativePositions;
pub use config::{Architecture, Config};
pub use embeddings::{Embeddings, WordTable};
pub use layer::{Layer, LayerNorm};
use rten_simd::SimdUnaryOp;
use rten_vecmath::{Gelu, Tanh};
use serde::{Deserialize, Serialize};

use super::kernel::{Linear, Matrix};
use super::tokenizer::Tokens;
use attention::Offsets;
use layer::Keep;

/// Short inputs share a pass over the weights, end to end and without padding, up to this many.
const BATCH_TOKENS: usize = 256;

pub struct Encoder {
    pub config: Config,
    pub embeddings: Embeddings,
    pub words: Vec<WordTable>,
    pub layers: Vec<Layer>,
}

/// Turns the first token's state into one logit for each label.
#[derive(Serialize, Deserialize)]
pub struct Head {
    pub pooler: Linear,
    pub classifier: Linear,
}

impl Encoder {
    /// The mean of each input's token states, scaled to unit length.
    pub fn embed(&self, inputs: &[Tokens]) -> Vec<Vec<f32>> {
        let width = self.config.hidden_size;
        let mut vectors = Vec::with_capacity(inputs.len());
        for batch in batches(inputs) {
            let states = self.run(batch, Keep::AllTokens);
            let mut states = states.chunks_exact(width);
            for tokens in batch {
                let mut sum = vec![0.0; width];
                states.by_ref().take(tokens.ids.len()).for_each(|state| add(&mut sum, state));
                let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt();
                vectors.push(sum.iter().map(|value| value / length).collect());
            }
        }
        vectors
    }

    /// The logits of each input, in the order of the model's labels.
    pub fn classify(&self, head: &Head, inputs: &[Tokens]) -> Vec<Vec<f32>> {
        let width = self.config.hidden_size;
        let classify_batch = |batch| {
            let states = self.run(batch, Keep::FirstTokens);
            let mut pooled = head.pooler.apply(&Matrix::new(&states, width));
            match self.config.model_type {
                Architecture::Bert | Architecture::Roberta => Tanh {}.map_mut(&mut pooled),
                Architecture::Deberta => Gelu {}.map_mut(&mut pooled),
            }
            let logits = head.classifier.apply(&Matrix::new(&pooled, width));
            let rows = logits.chunks_exact(head.classifier.outputs());
            rows.map(|row| row[..self.config.id2label.len()].to_vec()).collect::<Vec<_>>()
        };
        batches(inputs).flat_map(classify_batch).collect()
    }

    /// The state of every token, one after another.
    pub fn token_states(&self, input: Tokens) -> Vec<f32> {
        self.run(&[input], Keep::AllTokens)
    }

    fn run(&self, batch: &[Tokens], keep: Keep) -> Vec<f32> {
        let lengths: Vec<_> = batch.iter().map(|tokens| tokens.ids.len()).collect();
        let offsets = Offsets::new(&self.config);
        let mut states = self.embeddings.look_up(&self.words, batch);
        for (index, layer) in self.layers.iter().enumerate() {
            let keep = if index + 1 == self.layers.len() { keep } else { Keep::AllTokens };
            states = layer.apply(states, &lengths, keep, &self.config, &offsets);
        }
        states
    }
}

fn batches(mut inputs: &[Tokens]) -> impl Iterator<Item = &[Tokens]> {
    std::iter::from_fn(move || {
        let mut total = 0;
        let fitting = inputs.iter().take_while(|tokens| {
            total += tokens.ids.len();
            total <= BATCH_TOKENS
        });
        inputs.split_off(..fitting.count().max(1))
    })
}

fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}
