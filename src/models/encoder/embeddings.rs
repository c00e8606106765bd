use serde::{Deserialize, Serialize};

use super::{LayerNorm, add};
use crate::models::stored::raw;
use crate::models::tokenizer::Tokens;

/// The vectors of a run of words, as int8 with one scale a word.
#[derive(Serialize, Deserialize)]
pub struct WordTable {
    #[serde(with = "raw")]
    values: Vec<i8>,
    #[serde(with = "raw")]
    scales: Vec<f32>,
}

impl WordTable {
    /// The vocabulary is split into tables of this many words, so that no step holds all of it.
    pub const WORDS: usize = 4096;

    pub fn new(vectors: &[f32], width: usize) -> Self {
        let mut table = Self { values: Vec::with_capacity(vectors.len()), scales: Vec::new() };
        for vector in vectors.chunks_exact(width) {
            let scale = vector.iter().fold(1e-30, |peak, value| value.abs().max(peak)) / 127.0;
            table.values.extend(vector.iter().map(|value| (value / scale).round_ties_even() as i8));
            table.scales.push(scale);
        }
        table
    }

    fn vector(&self, word: usize, width: usize) -> impl Iterator<Item = f32> {
        let scale = self.scales[word];
        self.values[word * width..][..width].iter().map(move |&value| f32::from(value) * scale)
    }
}

/// What is added to a word's vector. DeBERTa has neither positions nor segments here.
#[derive(Serialize, Deserialize)]
pub struct Embeddings {
    #[serde(with = "raw")]
    pub positions: Vec<f32>,
    #[serde(with = "raw")]
    pub segments: Vec<f32>,
    pub norm: LayerNorm,
}

impl Embeddings {
    pub fn look_up(&self, words: &[WordTable], batch: &[Tokens]) -> Vec<f32> {
        let width = self.norm.gain.len();
        let mut states = Vec::new();
        for tokens in batch {
            for (position, &id) in tokens.ids.iter().enumerate() {
                let (start, id) = (states.len(), id as usize);
                states.extend(words[id / WordTable::WORDS].vector(id % WordTable::WORDS, width));
                if !self.positions.is_empty() {
                    let segment = usize::from(position >= tokens.first_segment);
                    add(&mut states[start..], &self.positions[position * width..]);
                    add(&mut states[start..], &self.segments[segment * width..]);
                }
                self.norm.apply(&mut states[start..]);
            }
        }
        states
    }
}
