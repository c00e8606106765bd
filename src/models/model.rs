//! A loaded model, and what each role asks of it.

use futures::FutureExt;
use rten_simd::SimdOp;
use rten_vecmath::Softmax;
use serde::{Deserialize, Serialize};

use super::catalogue::Entry;
use super::encoder::{Config, Embeddings, Encoder, Head, Layer, Others, Share, Slice, WordTable};
use super::kernel::Matrix;
use super::tokenizer::{Tokenizer, Tokens, Vocabulary};
use super::{Entailment, Pair, Role, Tagging, stored, tagger};
use crate::host::{Failure, Result, Storage};

/// The embedder was tuned on no more. Two of them are marks.
const TEXT_TOKENS: usize = 256;
const PAIR_TOKENS: usize = 512;
/// What evidence keeps even beside a statement so long that it must be cut too.
const LEAST_EVIDENCE_TOKENS: usize = 128;

/// What one stored blob holds. Word tables and layers are stored in their order.
#[derive(Serialize, Deserialize)]
pub enum Piece {
    Config(Config),
    Vocabulary(Vocabulary),
    Embeddings(Embeddings),
    Words(WordTable),
    Layer(Box<Layer>),
    Head(Head),
}

pub struct Model {
    role: Role,
    tokenizer: Tokenizer,
    encoder: Encoder,
    head: Option<Head>,
}

/// What a worker other than the first holds. The first has made the model, and mends it.
pub async fn load_slice(storage: &dyn Storage, entry: &Entry, share: Share) -> Result<Slice> {
    let mut first = None;
    stored::read(storage, entry, 0..1, |piece| first = Some(piece)).await?;
    let Some(Piece::Config(config)) = first else { return Err(stored::lost(entry)) };
    // The vocabulary, the embeddings and the tables of words come before the layers.
    let start = 3 + config.vocab_size.div_ceil(WordTable::WORDS);
    let layers = start..start + config.num_hidden_layers;
    let mut slice = Slice::new(config, share);
    let whole = stored::read(storage, entry, layers, |piece| {
        if let Piece::Layer(layer) = piece {
            slice.push(*layer);
        }
    });
    whole.await?.then_some(slice).ok_or_else(|| stored::lost(entry))
}

impl Model {
    /// Gives `None` if the model is not stored, or is damaged.
    pub async fn load(storage: &dyn Storage, entry: &Entry, share: Share) -> Result<Option<Self>> {
        let (mut config, mut tokenizer, mut embeddings, mut head) = (None, None, None, None);
        let (mut words, mut norms, mut slice) = (Vec::new(), Vec::new(), None);
        let whole = stored::read(storage, entry, 0..usize::MAX, |piece| match piece {
            Piece::Config(piece) => {
                (slice, config) = (Some(Slice::new(Config::clone(&piece), share)), Some(piece));
            }
            Piece::Vocabulary(piece) => tokenizer = Some(Tokenizer::new(piece)),
            Piece::Embeddings(piece) => embeddings = Some(piece),
            Piece::Words(piece) => words.push(piece),
            Piece::Layer(piece) => {
                norms.push([piece.attention_norm.clone(), piece.output_norm.clone()]);
                if let Some(slice) = &mut slice {
                    slice.push(*piece);
                }
            }
            Piece::Head(piece) => head = Some(piece),
        });
        let (true, Some(config), Some(tokenizer), Some(embeddings), Some(slice)) =
            (whole.await?, config, tokenizer, embeddings, slice)
        else {
            return Ok(None);
        };
        let encoder = Encoder { config, embeddings, words, norms, slice };
        Ok(Some(Self { role: entry.role, tokenizer: tokenizer?, encoder, head }))
    }

    /// The input for one text, or for a pair in the model's order, cut to fit.
    pub fn tokens(&self, first: &str, second: Option<&str>) -> Result<Tokens> {
        let mut first = self.tokenizer.split(first)?;
        let Some(second) = second else {
            first.truncate(TEXT_TOKENS - 2);
            return Ok(self.tokenizer.join(&[&first]));
        };
        let mut second = self.tokenizer.split(second)?;
        let (evidence, statement) = match self.role {
            Role::Judge | Role::LargeJudge | Role::MultilingualJudge => (&mut first, &mut second),
            _ => (&mut second, &mut first),
        };
        let room = PAIR_TOKENS - self.tokenizer.join(&[&[], &[]]).ids.len();
        statement.truncate(room - evidence.len().min(LEAST_EVIDENCE_TOKENS));
        evidence.truncate(room - statement.len());
        Ok(self.tokenizer.join(&[&first, &second]))
    }

    pub async fn embed(&self, texts: &[String], others: Others<'_>) -> Result<Vec<Vec<f32>>> {
        let inputs = texts.iter().map(|text| self.tokens(text, None));
        self.encoder.embed(&inputs.collect::<Result<Vec<_>>>()?, others).await
    }

    pub async fn rank(
        &self,
        query: &str,
        passages: &[String],
        others: Others<'_>,
    ) -> Result<Vec<f32>> {
        let logits =
            self.classify(passages.iter().map(|passage| (query, passage.as_str())), others).await?;
        Ok(logits.iter().map(|logits| logits[0]).collect())
    }

    pub async fn judge(&self, pairs: &[Pair], others: Others<'_>) -> Result<Vec<Entailment>> {
        let (entails, neutral, contradicts) =
            (self.label("entailment")?, self.label("neutral")?, self.label("contradiction")?);
        let logits = self
            .classify(pairs.iter().map(|pair| (&*pair.evidence, &*pair.statement)), others)
            .await?;
        let entailment = |mut logits: Vec<f32>| {
            let odds = Softmax::new_mut(&mut logits).dispatch();
            Entailment {
                entails: odds[entails],
                neutral: odds[neutral],
                contradicts: odds[contradicts],
            }
        };
        Ok(logits.into_iter().map(entailment).collect())
    }

    pub fn tag(&self, text: &str) -> Result<Tagging> {
        let (head, config) = (self.head()?, &self.encoder.config);
        let labels: Vec<_> = config.id2label.values().map(String::as_str).collect();
        let read = |ids: &[u32]| {
            let states = self.encoder.token_states(self.tokenizer.join(&[ids]), &|_| {
                async { Ok(Vec::new()) }.boxed_local()
            });
            let states =
                states.now_or_never().and_then(Result::ok).expect("it waits for no other worker");
            let mut logits =
                head.classifier.whole().apply(&Matrix::new(&states, config.hidden_size));
            let rows = logits.chunks_exact_mut(head.classifier.outputs()).skip(1);
            rows.map(|row| Softmax::new_mut(&mut row[..labels.len()]).dispatch().to_vec()).collect()
        };
        tagger::tag(text, &labels, &|word| self.tokenizer.split(word), &read)
    }

    fn head(&self) -> Result<&Head> {
        self.head.as_ref().ok_or_else(|| Failure::internal("a model has no labels"))
    }

    async fn classify<'a>(
        &self,
        pairs: impl Iterator<Item = (&'a str, &'a str)>,
        others: Others<'_>,
    ) -> Result<Vec<Vec<f32>>> {
        let head = self.head()?;
        let inputs = pairs.map(|(first, second)| self.tokens(first, Some(second)));
        self.encoder.classify(head, &inputs.collect::<Result<Vec<_>>>()?, others).await
    }

    fn label(&self, name: &str) -> Result<usize> {
        let mut labels = self.encoder.config.id2label.iter();
        let found = labels.find_map(|(&id, label)| label.eq_ignore_ascii_case(name).then_some(id));
        found.ok_or_else(|| Failure::internal(format!("the judge has no label for {name}")))
    }
}
