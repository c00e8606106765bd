//! Remote sources of evidence: one file a service, behind one trait.

mod catalogue;
mod crossref;
mod dates;
mod description;
mod endpoints;
mod html;
mod links;
mod live;
mod reading;
mod service;
mod settings;
#[cfg(test)]
mod tests;
mod wikipedia;
mod zotero;

use std::rc::Rc;
use std::time::Duration;

use async_trait::async_trait;

use crate::host::{Network, Result};
use crate::library::Document;
use crate::llm::LlmSettings;
use crate::privacy::Outbound;
use crate::text::counted;

pub use catalogue::kinds;
pub use crossref::{Crossref, CrossrefSettings, Update, Work};
pub use description::{SourceGroup, SourceInfo};
pub use endpoints::{PushReport, StoredRow, test_vectors};
pub use links::{FileContents, LinkHost, LinkReader, looks_private};
pub use live::shorten_for_keeping;
pub use settings::{SourceSettings, open_all};
pub use wikipedia::Pace;
pub use zotero::{ZoteroSettings, read_zotero};

/// How long a search or a link may take, unless its source needs longer.
pub const USUAL_DEADLINE: Duration = Duration::from_secs(25);

/// What the sources of one job draw on, beside their own settings.
pub struct Surroundings<'a> {
    pub network: &'a Network,
    /// Reads the pages that a search finds.
    pub links: Rc<LinkReader>,
    /// It outlives the job, as Wikipedia's count of our requests does.
    pub pace: Rc<Pace>,
    pub llm: Option<&'a LlmSettings>,
}

pub struct Query {
    /// Free text, usually a claim. Each source makes its own kind of query from it.
    pub text: Outbound,
    /// The text's language, as a code such as `en` or `de`.
    pub language: String,
    /// The text's embedding, for a source that asks for it.
    pub vector: Option<Vec<f32>>,
}

impl Query {
    /// A query in English.
    pub fn new(text: Outbound) -> Self {
        Self { text, language: "en".to_owned(), vector: None }
    }
}

/// One is made for each job, so whatever it keeps serves all the claims of a page.
#[async_trait(?Send)]
pub trait Source {
    /// The name that the user knows it by.
    fn name(&self) -> &str;

    /// The best few documents, best first. Finding nothing is `Ok`; failing to search is not.
    async fn search(&self, query: &Query) -> Result<Vec<Document>>;

    /// Anyone can read what it returns. The user's own servers are not.
    fn is_public(&self) -> bool {
        false
    }

    fn deadline(&self) -> Duration {
        USUAL_DEADLINE
    }

    /// Each search counts against the user's caps on paid calls.
    fn is_paid(&self) -> bool {
        false
    }

    fn wants_vector(&self) -> bool {
        false
    }

    /// A document as the source has it now. A source without ids is trusted with the copy that we kept.
    async fn fetch_again(&self, kept: &Rc<Document>) -> Result<Option<Rc<Document>>> {
        Ok(Some(kept.clone()))
    }

    /// What `query.vector` alone finds.
    async fn nearest(&self, query: &Query) -> Result<Vec<Document>> {
        self.search(query).await
    }

    /// A few rows that the user has embedded, if the source is searched by such vectors.
    async fn embedded_rows(&self, _: &Query) -> Result<Vec<StoredRow>> {
        Ok(Vec::new())
    }

    /// Makes a real query, and says in one sentence what came of it.
    async fn test(&self, query: &Query) -> Result<String> {
        let found = counted(self.search(query).await?.len(), "text");
        Ok(format!("{} answered a trial search with {found}.", self.name()))
    }
}
