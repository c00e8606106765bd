//! Remote sources of evidence: one file a service, behind one trait.

mod settings;

use async_trait::async_trait;

use crate::host::Result;
use crate::library::Document;
use crate::privacy::Outbound;

pub use settings::{SourceInfo, SourceSettings};

pub struct Query {
    /// Free text, usually a claim. Each source makes its own kind of query from it.
    pub text: Outbound,
}

/// One is made for each job, so whatever it keeps serves all the claims of a page.
#[async_trait(?Send)]
pub trait Source {
    /// The name that the user knows it by.
    fn name(&self) -> &str;

    /// The best few documents, best first. Finding nothing is `Ok`; failing to search is not.
    async fn search(&self, query: &Query) -> Result<Vec<Document>>;
}
