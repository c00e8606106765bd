//! Asks every source, then fuses, reranks and gates what they return.

mod copies;
mod disclosure;
mod excerpt;
mod hunter;
mod interview;
mod pack;
mod ranking;

pub use copies::{Page, independent_sources, origins, site_of};
pub use disclosure::{Disclosure, Selection};
pub use excerpt::{Excerpt, Found, Origin, Place};
pub use hunter::{Harvest, Hunter, Quest, Reach};
pub use interview::{as_interview, texts_of};
pub use pack::{LanguagePack, unsupported};
