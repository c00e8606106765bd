//! Asks every source, then fuses, reranks and gates what they return.

mod excerpt;

pub use excerpt::{Excerpt, Found, Origin};
