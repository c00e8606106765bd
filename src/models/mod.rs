//! The on-device models: an embedder, a ranker and a judge.

mod catalogue;
mod encoder;
mod install;
mod kernel;
mod local;
mod model;
mod roles;
mod stored;
mod tokenizer;

pub use catalogue::{EMBEDDER_ID, MODELS_ID, catalogue};
pub use install::{Folder, Installer, Origin};
pub use local::LocalModels;
pub use roles::{
    EMBEDDING_SIZE, Entailment, ModelInfo, ModelProgress, ModelStage, Models, Pair, Role,
};
