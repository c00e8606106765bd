//! Turns downloaded files into the stored model, holding one layer at a time.

use super::demand::Demand;
use super::parts::Parts;
use super::tensors::Tensors;
use crate::host::{Failure, Result, Storage};
use crate::models::catalogue::{Entry, File};
use crate::models::encoder::{
    Architecture, Config, Embeddings, Head, Layer, LayerNorm, RelativePositions, WordTable,
};
use crate::models::kernel::{Linear, Matrix};
use crate::models::model::Piece;
use crate::models::stored::Writer;
use crate::models::tokenizer::Vocabulary;

/// The model exists once the writer is finished.
pub async fn quantise<'a>(
    storage: &'a dyn Storage,
    entry: &'a Entry,
    demand: &Demand,
    on_progress: &dyn Fn(usize),
) -> Result<Writer<'a>> {
    on_progress(0);
    let read = async |file: File| Parts::new(storage, entry, file).read(0..file.bytes).await;
    let config: Config =
        serde_json::from_slice(&read(entry.config).await?).map_err(Failure::internal)?;
    let vocabulary = match (entry.tokenizer.name, read(entry.tokenizer).await?) {
        ("vocab.txt", file) => Ok(Vocabulary::from_lines(&file)),
        (_, file) => Vocabulary::parse(&file),
    };
    let mut weights = Parts::new(storage, entry, entry.weights);
    weights.demand = Some(demand);
    let tensors = Tensors::open(weights).await?;
    let mut source = Source { tensors, config: &config };

    let mut writer = Writer::new(storage, entry);
    writer.push(Piece::Config(config.clone())).await?;
    writer.push(Piece::Vocabulary(vocabulary.map_err(Failure::internal)?)).await?;
    writer.push(Piece::Embeddings(source.embeddings().await?)).await?;
    for first_word in (0..config.vocab_size).step_by(WordTable::WORDS) {
        writer.push(Piece::Words(source.words(first_word).await?)).await?;
        on_progress(source.tensors.bytes_read);
    }
    let positions = source.relative_embeddings().await?;
    for index in 0..config.num_hidden_layers {
        writer.push(Piece::Layer(Box::new(source.layer(index, positions.as_ref()).await?))).await?;
        on_progress(source.tensors.bytes_read);
    }
    if !config.id2label.is_empty() {
        writer.push(Piece::Head(source.head().await?)).await?;
    }
    Ok(writer)
}

/// A linear layer before quantising.
struct Dense {
    weights: Vec<f32>,
    bias: Vec<f32>,
}

impl Dense {
    fn quantised(self) -> Linear {
        Linear::new(&self.weights, self.bias)
    }

    /// Projects the position embeddings, with 16-bit weights, and splits them by head.
    fn project(&self, positions: &Matrix, config: &Config) -> Vec<Matrix> {
        let (width, head_size) = (config.hidden_size, config.head_size());
        let mut projected = positions.times(&Matrix::new(&self.weights, width));
        projected.iter_mut().zip(self.bias.iter().cycle()).for_each(|(sum, bias)| *sum += bias);
        let head = |start: usize| {
            Matrix::from_rows(projected.chunks_exact(width).map(|row| &row[start..][..head_size]))
        };
        (0..width).step_by(head_size).map(head).collect()
    }
}

/// Knows what `transformers` calls each tensor.
struct Source<'a> {
    tensors: Tensors<'a>,
    config: &'a Config,
}

impl Source<'_> {
    async fn dense(&mut self, name: &str) -> Result<Dense> {
        let bias = self.tensors.whole(&format!("{name}.bias")).await?;
        Ok(Dense { bias, weights: self.tensors.whole(&format!("{name}.weight")).await? })
    }

    async fn norm(&mut self, owner: &str) -> Result<LayerNorm> {
        let Dense { weights, bias } = self.dense(&format!("{owner}.LayerNorm")).await?;
        Ok(LayerNorm { gain: weights, bias, epsilon: self.config.layer_norm_eps })
    }

    async fn embeddings(&mut self) -> Result<Embeddings> {
        let norm = self.norm("embeddings").await?;
        if self.config.model_type == Architecture::Deberta {
            return Ok(Embeddings { positions: Vec::new(), segments: Vec::new(), norm });
        }
        let mut positions = self.tensors.whole("embeddings.position_embeddings.weight").await?;
        let mut segments = self.tensors.whole("embeddings.token_type_embeddings.weight").await?;
        if self.config.model_type == Architecture::Roberta {
            // It counts positions from 2, and has one vector for both segments.
            positions.drain(..2 * self.config.hidden_size);
            segments = segments.repeat(2);
        }
        Ok(Embeddings { positions, segments, norm })
    }

    async fn words(&mut self, first: usize) -> Result<WordTable> {
        let width = self.config.hidden_size;
        let range = first * width..(first + WordTable::WORDS) * width;
        let vectors = self.tensors.values("embeddings.word_embeddings.weight", range).await?;
        Ok(WordTable::new(&vectors, width))
    }

    async fn relative_embeddings(&mut self) -> Result<Option<Matrix>> {
        if self.config.model_type != Architecture::Deberta {
            return Ok(None);
        }
        let norm = self.norm("encoder").await?;
        let mut vectors = self.tensors.whole("encoder.rel_embeddings.weight").await?;
        vectors.chunks_exact_mut(self.config.hidden_size).for_each(|vector| norm.apply(vector));
        Ok(Some(Matrix::new(&vectors, self.config.hidden_size)))
    }

    async fn layer(&mut self, index: usize, positions: Option<&Matrix>) -> Result<Layer> {
        let config = self.config;
        let name = |part: &str| format!("encoder.layer.{index}.{part}");
        let suffix = if config.model_type == Architecture::Deberta { "_proj" } else { "" };
        let projection = |part: &str| name(&format!("attention.self.{part}{suffix}"));

        let attention_norm = self.norm(&name("attention.output")).await?;
        let mix = self.dense(&name("attention.output.dense")).await?.quantised();
        let key = self.dense(&projection("key")).await?;
        let mut query = self.dense(&projection("query")).await?;
        let scale = config.score_scale();
        query.weights.iter_mut().chain(&mut query.bias).for_each(|value| *value *= scale);
        let positions = positions.map_or_else(Vec::new, |positions| {
            let heads = key.project(positions, config).into_iter();
            let heads = heads.zip(query.project(positions, config));
            heads.map(|(keys, queries)| RelativePositions { keys, queries }).collect()
        });
        Ok(Layer {
            attention_norm,
            mix,
            positions,
            key: key.quantised(),
            query: query.quantised(),
            value: self.dense(&projection("value")).await?.quantised(),
            expand: self.dense(&name("intermediate.dense")).await?.quantised(),
            output_norm: self.norm(&name("output")).await?,
            contract: self.dense(&name("output.dense")).await?.quantised(),
        })
    }

    async fn head(&mut self) -> Result<Head> {
        let (pooler, classifier) = match self.config.model_type {
            Architecture::Roberta => ("classifier.dense", "classifier.out_proj"),
            _ => ("pooler.dense", "classifier"),
        };
        Ok(Head {
            pooler: self.dense(pooler).await?.quantised(),
            classifier: self.dense(classifier).await?.quantised(),
        })
    }
}
