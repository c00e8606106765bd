//! The on-device models: an embedder, a ranker and a judge.

mod roles;

pub use roles::{
    EMBEDDING_SIZE, Entailment, ModelInfo, ModelProgress, ModelStage, Models, Pair, Role,
};
