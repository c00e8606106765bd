//! Asks every source, then fuses, reranks and gates what they return.

mod copies;
mod disclosure;
mod excerpt;
mod interview;
mod pack;
mod ranking;
mod retriever;

pub use copies::{Page, independent_sources, origins, site_of};
pub use disclosure::{Disclosure, Selection};
pub use excerpt::{Excerpt, Found, Origin, Place};
pub use interview::{as_interview, texts_of};
pub use pack::{LanguagePack, unsupported};
pub use retriever::{Reach, Retriever, SearchPlan, SearchResults};
