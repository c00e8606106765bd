//! What is kept of a job, what is handed on, and how it is checked again.

mod entry;
mod export;
mod history;
mod private;
mod publication;
mod realign;
mod report;
mod story;
#[cfg(test)]
mod tests;
mod verify;

pub use entry::{Entry, Review, ReviewChange};
pub use export::{ExportFile, Format, Imprint, export, private_sources};
pub use history::{History, HistoryListing, HistoryQuery, Restored, Story};
pub use private::{notes_in, remove_notes, remove_paths};
pub use publication::{PublishRequest, Published, publish};
pub use realign::realign;
pub use report::{for_keeping, mark_altered};
pub use story::{Papers, WordFile};
pub use verify::{Verification, verify};
