//! Documents, their passages, and the index that finds them.

mod document;

pub use document::{Document, Passage};
