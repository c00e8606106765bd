//! The one gate through which text leaves the device. `docs/anonymisation.md` says what it hides.

mod atoms;
mod contacts;
mod corrections;
mod finding;
mod gate;
mod json;
mod masked;
mod matcher;
mod memory;
mod name;
mod people;
mod pseudonym;
mod public;
mod register;
#[cfg(test)]
mod tests;
mod vault;

pub use corrections::NameCorrection;
pub use gate::{Gate, Outbound, Policy};
pub use json::{mask_report, quoted_documents, readable, strings};
pub use masked::{Anonymized, Masked};
pub use matcher::Matcher;
pub use name::NameKind;
pub use register::{Identity, Treatment};
pub use vault::{Interview, Interviews, NameInfo, Names, Vault};
