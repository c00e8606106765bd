//! One transformer encoder for BERT, XLM-RoBERTa and DeBERTa-v3, whose layers several workers may share.

mod attention;
mod config;
mod embeddings;
mod layer;
mod slice;
#[cfg(test)]
mod tests;

pub use attention::RelativePositions;
pub use config::{Architecture, Config};
pub use embeddings::{Embeddings, WordTable};
use futures::future::LocalBoxFuture;
use futures::{StreamExt, TryStreamExt, stream};
pub use layer::{Layer, LayerNorm};
use rten_simd::SimdUnaryOp;
use rten_vecmath::Tanh;
use serde::{Deserialize, Serialize};
use slice::Half;
pub use slice::{Share, Slice, Step};

use super::kernel::{Linear, Matrix, gelu};
use super::tokenizer::Tokens;
use crate::host::Result;

/// Short inputs share a pass over the weights, end to end and without padding, up to this many.
const BATCH_TOKENS: usize = 256;
/// While one batch waits for the other workers, the next has the core.
const BATCHES_AT_ONCE: usize = 2;

/// Hands a step to the workers with the other slices, at once, and gives what each adds.
pub type Others<'a> = &'a dyn Fn(&Step) -> LocalBoxFuture<'static, Result<Vec<Vec<f32>>>>;

/// What the first worker holds: its slice, and all that is not sliced.
pub struct Encoder {
    pub config: Config,
    pub embeddings: Embeddings,
    pub words: Vec<WordTable>,
    /// After each half of each layer.
    pub norms: Vec<[LayerNorm; 2]>,
    pub slice: Slice,
}

/// Turns the first token's state into one logit for each label.
#[derive(Serialize, Deserialize)]
pub struct Head {
    pub pooler: Linear,
    pub classifier: Linear,
}

/// Which tokens' states are wanted. A classifier reads only the first of each input.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    AllTokens,
    FirstTokens,
}

impl Encoder {
    /// The mean of each input's token states, scaled to unit length.
    pub async fn embed(&self, inputs: &[Tokens], others: Others<'_>) -> Result<Vec<Vec<f32>>> {
        let (width, states) =
            (self.config.hidden_size, self.run(inputs, Keep::AllTokens, others).await?);
        let mut states = states.chunks_exact(width);
        let mean = |tokens: &Tokens| {
            let mut sum = vec![0.0; width];
            states.by_ref().take(tokens.ids.len()).for_each(|state| add(&mut sum, state));
            let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt();
            sum.iter().map(|value| value / length).collect()
        };
        Ok(inputs.iter().map(mean).collect())
    }

    /// The logits of each input, in the order of the model's labels.
    pub async fn classify(
        &self,
        head: &Head,
        inputs: &[Tokens],
        others: Others<'_>,
    ) -> Result<Vec<Vec<f32>>> {
        let (width, states) =
            (self.config.hidden_size, self.run(inputs, Keep::FirstTokens, others).await?);
        let mut pooled = head.pooler.whole().apply(&Matrix::new(&states, width));
        match self.config.model_type {
            Architecture::Bert | Architecture::Roberta => Tanh {}.map_mut(&mut pooled),
            Architecture::Deberta => gelu(&mut pooled),
        }
        let logits = head.classifier.whole().apply(&Matrix::new(&pooled, width));
        let rows = logits.chunks_exact(head.classifier.outputs());
        Ok(rows.map(|row| row[..self.config.id2label.len()].to_vec()).collect())
    }

    /// The state of every token, one after another.
    pub async fn token_states(&self, input: Tokens, others: Others<'_>) -> Result<Vec<f32>> {
        self.run(&[input], Keep::AllTokens, others).await
    }

    async fn run(&self, inputs: &[Tokens], keep: Keep, others: Others<'_>) -> Result<Vec<f32>> {
        let batches =
            stream::iter(batches(inputs)).map(|batch| self.run_batch(batch, keep, others));
        batches.buffered(BATCHES_AT_ONCE).try_concat().await
    }

    async fn run_batch(
        &self,
        batch: &[Tokens],
        keep: Keep,
        others: Others<'_>,
    ) -> Result<Vec<f32>> {
        let width = self.config.hidden_size;
        let lengths: Vec<_> = batch.iter().map(|tokens| tokens.ids.len()).collect();
        let mut states = self.embeddings.look_up(&self.words, batch);
        for (layer, norms) in self.norms.iter().enumerate() {
            let all = Matrix::new(&states, width);
            let first_tokens =
                (keep == Keep::FirstTokens && layer + 1 == self.norms.len()).then(|| {
                    states = first_rows(&states, &lengths, width);
                    Matrix::new(&states, width)
                });
            let half = Half::Attention { lengths: lengths.clone(), first_tokens };
            self.update(&mut states, Step { layer, states: all, half }, &norms[0], others).await?;
            let step = Step { layer, states: Matrix::new(&states, width), half: Half::FeedForward };
            self.update(&mut states, step, &norms[1], others).await?;
        }
        Ok(states)
    }

    async fn update(
        &self,
        states: &mut [f32],
        step: Step,
        norm: &LayerNorm,
        others: Others<'_>,
    ) -> Result<()> {
        let theirs = others(&step);
        add(states, &self.slice.apply(&step));
        theirs.await?.iter().for_each(|update| add(states, update));
        states.chunks_exact_mut(self.config.hidden_size).for_each(|state| norm.apply(state));
        Ok(())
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

fn first_rows(mut states: &[f32], lengths: &[usize], width: usize) -> Vec<f32> {
    let mut rows = Vec::with_capacity(lengths.len() * width);
    for length in lengths {
        rows.extend_from_slice(&states[..width]);
        states = &states[length * width..];
    }
    rows
}

fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}
