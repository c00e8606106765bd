//! Asks every source, then fuses, reranks and gates what they return.

mod excerpt;
mod hunter;

pub use excerpt::{Excerpt, Found, Origin};
pub use hunter::{Harvest, Hunter};
