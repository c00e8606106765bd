use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What the encoder needs from a model's `config.json`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Config {
    pub model_type: Architecture,
    pub hidden_size: usize,
    pub num_attention_heads: usize,
    pub num_hidden_layers: usize,
    pub max_position_embeddings: usize,
    pub vocab_size: usize,
    pub layer_norm_eps: f32,
    /// DeBERTa tells this many distances apart in each direction.
    #[serde(default)]
    pub position_buckets: usize,
    /// Empty for a model that does not classify.
    #[serde(default)]
    pub id2label: BTreeMap<usize, String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Architecture {
    #[serde(rename = "bert")]
    Bert,
    /// Version 3 kept the architecture, and so the name, of version 2.
    #[serde(rename = "deberta-v2")]
    Deberta,
    /// BERT, but for the numbering of positions and the names of the head's tensors.
    #[serde(rename = "xlm-roberta")]
    Roberta,
}

impl Config {
    pub fn head_size(&self) -> usize {
        self.hidden_size / self.num_attention_heads
    }

    /// What attention scores are multiplied by. DeBERTa's are the sum of three terms.
    pub fn score_scale(&self) -> f32 {
        let terms = if self.model_type == Architecture::Deberta { 3 } else { 1 };
        ((terms * self.head_size()) as f32).sqrt().recip()
    }
}
