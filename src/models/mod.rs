//! The on-device models: embedders, rankers and judges, for English and for other languages, and a name tagger.

mod catalogue;
mod encoder;
mod install;
mod kernel;
mod local;
mod model;
mod roles;
mod status;
mod stored;
mod tagger;
mod tokenizer;

pub use catalogue::{EMBEDDER_ID, MULTILINGUAL_EMBEDDER_ID, RANKER_ID};
pub use encoder::Share;
pub use install::{Folder, Installer, Origin, remove};
pub use local::{LocalModels, Team};
pub use roles::{
    EMBEDDING_SIZE, Entailment, Judge, JudgeSize, ModelInfo, ModelProgress, ModelStage, Models,
    Pair, Role,
};
pub use status::{catalogue, model_info};
pub use tagger::{Entity, EntityKind, Tagging};
