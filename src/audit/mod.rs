//! Does this source say this?

mod citation;

pub use citation::{Citation, Stance, Status};
