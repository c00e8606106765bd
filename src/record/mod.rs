//! What is kept of a job, and what is handed on.

mod publication;

pub use publication::{PublishRequest, Published, publish};
