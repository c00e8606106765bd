//! Plumbline checks factual claims against evidence and shows its work.
//!
//! The modules are layers: `CONTRIBUTING.md` says which may import which.

pub mod audit;
pub mod check;
pub mod claims;
pub mod debate;
pub mod deliberation;
pub mod draft;
pub mod engine;
pub mod eval;
pub mod host;
pub mod library;
pub mod llm;
pub mod models;
pub mod panel;
pub mod privacy;
pub mod provenance;
pub mod record;
pub mod retrieve;
pub mod sources;
pub mod structure;
pub mod text;
pub mod trace;
pub mod verdict;
#[cfg(target_arch = "wasm32")]
mod wasm;
