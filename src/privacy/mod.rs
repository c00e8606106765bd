//! The one gate through which text leaves the device. See `docs/reference/privacy.md`.

mod atoms;
mod confirming;
mod contacts;
mod corrections;
mod draft;
mod finding;
mod foreign;
mod gate;
mod guessing;
mod interview;
mod json;
mod masked;
mod matcher;
mod memory;
mod name;
mod name_store;
mod people;
mod phrases;
mod pseudonym;
mod public;
mod register;
mod report;
#[cfg(test)]
mod tests;
mod visible;

pub use confirming::{NameConfirmation, NameReview};
pub use corrections::NameCorrection;
pub use gate::{Gate, Outbound, Policy};
pub use interview::{Content, Interview, Interviews};
pub use json::readable;
pub use masked::{Anonymized, Masked};
pub use matcher::Matcher;
pub use name::NameKind;
pub use name_store::{NameInfo, NameStore, Names};
pub use phrases::phrases;
pub use pseudonym::has_pseudonym;
pub use register::{Identity, Treatment};
pub use report::{borrowed_texts, mask_report, quoted_documents};
