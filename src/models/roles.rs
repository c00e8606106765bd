use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::Tagging;
use crate::host::{Failure, Result};

pub const EMBEDDING_SIZE: usize = 384;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Embedder,
    Ranker,
    /// The light judge.
    Judge,
    LargeJudge,
    Tagger,
    MultilingualEmbedder,
    MultilingualRanker,
    MultilingualJudge,
}

/// Which judge reads English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum JudgeSize {
    #[default]
    Light,
    Large,
}

/// A judge, which stands also for the embedder and the ranker that read what it reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Judge {
    #[default]
    Light,
    Large,
    Multilingual,
}

impl From<JudgeSize> for Judge {
    fn from(size: JudgeSize) -> Self {
        match size {
            JudgeSize::Light => Self::Light,
            JudgeSize::Large => Self::Large,
        }
    }
}

impl Judge {
    pub fn role(self) -> Role {
        self.roles()[2]
    }

    /// Its embedder, its ranker and itself.
    pub fn roles(self) -> [Role; 3] {
        use Role::*;
        match self {
            Self::Light => [Embedder, Ranker, Judge],
            Self::Large => [Embedder, Ranker, LargeJudge],
            Self::Multilingual => [MultilingualEmbedder, MultilingualRanker, MultilingualJudge],
        }
    }
}

/// A question for the judge: does the evidence entail the statement?
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pair {
    pub evidence: String,
    pub statement: String,
}

/// The judge's three probabilities, which sum to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entailment {
    pub entails: f32,
    pub neutral: f32,
    pub contradicts: f32,
}

/// What the rest of the core asks of the models. A model is downloaded and loaded on first use.
#[async_trait(?Send)]
pub trait Models {
    /// Downloads and loads a model ahead of its first use.
    async fn prepare(&self, role: Role) -> Result<()>;

    /// One vector of unit length for each text.
    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>>;

    /// How well each passage answers the query, as a logit from about -12 to 12.
    async fn rank(&self, query: &str, passages: &[String]) -> Result<Vec<f32>>;

    async fn judge(&self, pairs: &[Pair]) -> Result<Vec<Entailment>>;

    /// Which judge answers `judge`.
    fn which_judge(&self) -> Judge {
        Judge::default()
    }

    /// The names in each text, which may be of any length.
    async fn tag(&self, _texts: &[String]) -> Result<Vec<Tagging>> {
        Err(Failure::internal("these models have no name tagger"))
    }
}

/// What a set-up screen shows of a model.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ModelInfo {
    pub role: Role,
    /// Its name on the Hugging Face hub.
    pub name: String,
    /// The commit there that is downloaded.
    pub revision: String,
    pub licence: String,
    pub download_bytes: u64,
    pub installed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ModelProgress {
    pub role: Role,
    pub stage: ModelStage,
    /// Bytes of this stage.
    pub done: u64,
    pub total: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ModelStage {
    Downloading,
    /// Checking and quantising, which happens once.
    Preparing,
    Ready,
}
