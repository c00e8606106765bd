//! Text to token ids. The steps of `tokenizers` are called one by one, since its all-purpose
//! `Tokenizer` would add a regex engine to the wasm file and read `[SEP]` in a text as a command.

use std::collections::BTreeMap;
use std::hint::black_box;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tokenizers::models::unigram::Unigram;
use tokenizers::models::wordpiece::WordPiece;
use tokenizers::normalizers::{BertNormalizer, Precompiled};
use tokenizers::pre_tokenizers::bert::BertPreTokenizer;
use tokenizers::pre_tokenizers::metaspace::Metaspace;
use tokenizers::{
    Model, NormalizedString, Normalizer, OffsetReferential, OffsetType, PreTokenizedString,
    PreTokenizer,
};

use crate::host::{Failure, Result};

/// Far more than 512 tokens of any real text. The rest of a text is not even looked at.
const MOST_BYTES: usize = 32 << 10;
const TRIE_BYTES_A_PIECE: usize = 512;
/// What starts an input, and what ends each of its texts.
const MARKS: [&str; 2] = ["[CLS]", "[SEP]"];
const ROBERTA_MARKS: [&str; 2] = ["<s>", "</s>"];

/// One input of the encoder.
pub struct Tokens {
    pub ids: Vec<u32>,
    /// How many of the ids belong to the first text, with the marks around it.
    pub first_segment: usize,
}

/// The part of a `tokenizer.json` that is stored.
#[derive(Serialize, Deserialize)]
pub enum Vocabulary {
    WordPiece { pieces: Vec<(String, u32)>, lowercase: bool },
    Unigram { pieces: Vec<(String, f64)>, unknown: usize, normalizer_json: String },
}

impl Vocabulary {
    /// A cased model's `vocab.txt`: one piece a line.
    pub fn from_lines(file: &[u8]) -> Self {
        let pieces = String::from_utf8_lossy(file).lines().map(str::to_owned).zip(0..).collect();
        Self::WordPiece { pieces, lowercase: false }
    }

    pub fn parse(json: &[u8]) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct File<Pieces> {
            normalizer: serde_json::Value,
            model: FileModel<Pieces>,
        }
        #[derive(Deserialize)]
        struct FileModel<Pieces> {
            r#type: String,
            vocab: Pieces,
            #[serde(default)]
            unk_id: usize,
        }

        if serde_json::from_slice::<File<IgnoredAny>>(json)?.model.r#type == "WordPiece" {
            let File::<BTreeMap<_, _>> { normalizer, model } = serde_json::from_slice(json)?;
            let lowercase = normalizer["lowercase"] == true;
            return Ok(Self::WordPiece { pieces: model.vocab.into_iter().collect(), lowercase });
        }
        let File { normalizer, model } = serde_json::from_slice(json)?;
        // Where there are steps on either side of it, they strip and collapse white space.
        let normalizer_json = normalizer["normalizers"].get(1).unwrap_or(&normalizer).to_string();
        Ok(Self::Unigram { pieces: model.vocab, unknown: model.unk_id, normalizer_json })
    }
}

enum Steps {
    WordPiece(BertNormalizer, Box<WordPiece>),
    Unigram(Precompiled, Box<Unigram>),
}

pub struct Tokenizer {
    steps: Steps,
    start: u32,
    separator: u32,
    /// It has a separator before the second text too.
    is_roberta: bool,
}

impl Tokenizer {
    pub fn new(vocabulary: Vocabulary) -> Result<Self> {
        let is_roberta = matches!(&vocabulary, Vocabulary::Unigram { pieces, .. } if pieces[0].0 == ROBERTA_MARKS[0]);
        let marks = if is_roberta { ROBERTA_MARKS } else { MARKS };
        let (steps, marks) = match vocabulary {
            Vocabulary::WordPiece { pieces, lowercase } => {
                let builder = WordPiece::builder()
                    .vocab::<ahash::AHashMap<_, _>>(pieces.into_iter().collect());
                let model = builder.build().map_err(Failure::internal)?;
                let marks = marks.map(|mark| model.token_to_id(mark));
                let normalizer = BertNormalizer::new(true, true, None, lowercase);
                (Steps::WordPiece(normalizer, Box::new(model)), marks)
            }
            Vocabulary::Unigram { mut pieces, unknown, normalizer_json } => {
                // Grows wasm memory in one step. The trie's small nodes would grow it a thousand
                // times, and each time may set off the host's garbage collector.
                drop(black_box(Vec::<u8>::with_capacity(pieces.len() * TRIE_BYTES_A_PIECE)));
                let marks = marks.map(|mark| {
                    let id = pieces.iter().position(|(piece, _)| piece == mark)?;
                    // No word holds a space, so no text can spell the mark now.
                    pieces[id].0.push(' ');
                    Some(id as u32)
                });
                let model =
                    Unigram::from(pieces, Some(unknown), false).map_err(Failure::internal)?;
                let normalizer =
                    serde_json::from_str(&normalizer_json).map_err(Failure::internal)?;
                (Steps::Unigram(normalizer, Box::new(model)), marks)
            }
        };
        let [Some(start), Some(separator)] = marks else {
            return Err(Failure::internal("a vocabulary lacks its start or separator mark"));
        };
        Ok(Self { steps, start, separator, is_roberta })
    }

    /// The ids of a text, without marks.
    pub fn split(&self, text: &str) -> Result<Vec<u32>> {
        let text = text.trim();
        let text = &text[..text.floor_char_boundary(MOST_BYTES)];
        let ids = match &self.steps {
            Steps::WordPiece(normalizer, model) => normalize(text, normalizer)
                .and_then(|text| split_words(text, &BertPreTokenizer, &**model)),
            Steps::Unigram(normalizer, model) => normalize(text, normalizer).and_then(|text| {
                // Normalising may leave a space at an end, which only DeBERTa reads.
                let text = if self.is_roberta { text.get().trim() } else { text.get() };
                split_words(collapse_spaces(text).into(), &Metaspace::default(), &**model)
            }),
        };
        ids.map_err(Failure::internal)
    }

    /// Puts the marks around one text or two.
    pub fn join(&self, texts: &[&[u32]]) -> Tokens {
        let mut ids = vec![self.start];
        for (place, text) in texts.iter().enumerate() {
            ids.extend((self.is_roberta && place > 0).then_some(self.separator));
            ids.extend_from_slice(text);
            ids.push(self.separator);
        }
        Tokens { ids, first_segment: texts[0].len() + 2 }
    }
}

fn normalize(text: &str, normalizer: &impl Normalizer) -> tokenizers::Result<NormalizedString> {
    let mut text = NormalizedString::from(text);
    normalizer.normalize(&mut text)?;
    Ok(text)
}

fn collapse_spaces(text: &str) -> String {
    let mut previous = None;
    text.chars().filter(|&letter| previous.replace(letter) != Some(' ') || letter != ' ').collect()
}

fn split_words(
    text: NormalizedString,
    splitter: &impl PreTokenizer,
    model: &impl Model,
) -> tokenizers::Result<Vec<u32>> {
    let mut words = PreTokenizedString::from(text);
    splitter.pre_tokenize(&mut words)?;
    let mut ids = Vec::new();
    for (word, ..) in words.get_splits(OffsetReferential::Normalized, OffsetType::None) {
        ids.extend(model.tokenize(word)?.iter().map(|token| token.id));
    }
    Ok(ids)
}
