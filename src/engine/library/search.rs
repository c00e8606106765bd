//! The tasks that list, search and open the library's documents.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::engine::{Engine, Events};
use crate::host::{Failure, FailureKind, Result};
use crate::library::{Document, DocumentInfo, Filter, Hit, Search, SearchMode, Space};
use crate::retrieve::{Excerpt, Found, Origin};

const DEFAULT_HITS: usize = 10;
/// How many passages are asked for at first, for each document that is wanted.
const PASSAGES_PER_HIT: usize = 4;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ListRequest {
    pub collection: Option<String>,
    pub offset: Option<usize>,
    /// Without one, all documents are listed.
    pub limit: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    /// One page, in the order of the titles.
    pub documents: Vec<DocumentInfo>,
    /// How many there are on all pages together.
    pub total: usize,
    /// Those of the whole library, whichever was asked for.
    pub collections: Vec<CollectionInfo>,
    /// How many documents of the whole library still wait for `index_library`.
    pub unindexed: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CollectionInfo {
    pub name: String,
    pub documents: usize,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SearchRequest {
    pub text: String,
    /// Hybrid by default. Keyword search needs no model.
    pub mode: Option<SearchMode>,
    pub filter: Option<Filter>,
    /// How many documents, 10 by default.
    pub limit: Option<usize>,
    /// Leaves out what is merely the nearest, and finds file names and authors too.
    pub only_matches: Option<bool>,
}

/// A document, shown by its best passage.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchHit {
    #[serde(flatten)]
    pub excerpt: Excerpt,
    pub collection: Option<String>,
    pub score: f32,
}

impl Engine {
    pub(crate) async fn list_documents(&self, page: ListRequest, _: Events<'_>) -> Result<Listing> {
        let mut documents = self.library()?.list().await?;
        let mut counts = BTreeMap::<_, usize>::new();
        for name in documents.iter().filter_map(|document| document.collection.clone()) {
            *counts.entry(name).or_default() += 1;
        }
        let collections = counts
            .into_iter()
            .map(|(name, documents)| CollectionInfo { name, documents })
            .collect();
        let unindexed = documents.iter().filter(|document| !document.indexed).count();
        documents.retain(|one| page.collection.is_none() || one.collection == page.collection);
        documents.sort_by(|a, b| lowercase(&a.title).cmp(lowercase(&b.title)));
        let total = documents.len();
        let rest = documents.into_iter().skip(page.offset.unwrap_or(0));
        let documents = rest.take(page.limit.unwrap_or(total)).collect();
        Ok(Listing { documents, total, collections, unindexed })
    }

    pub(crate) async fn search_library(
        &self,
        request: SearchRequest,
        _: Events<'_>,
    ) -> Result<Vec<SearchHit>> {
        let SearchRequest { text, mode, filter, limit, only_matches } = request;
        if text.trim().is_empty() {
            let message = "There is nothing to search for: the text is empty.";
            return Err(Failure::new(FailureKind::Input, message, "Give a few words."));
        }
        let library = self.library()?;
        let (mode, wanted) = (mode.unwrap_or_default(), limit.unwrap_or(DEFAULT_HITS));
        if wanted == 0 || library.is_empty().await? {
            return Ok(Vec::new());
        }
        let vector = match mode {
            SearchMode::Keyword => None,
            SearchMode::Hybrid if self.is_fetching_embedder().await? => None,
            _ => self.models(false).embed(std::slice::from_ref(&text)).await?.pop(),
        };
        let filter = &filter.unwrap_or_default();
        let mut search = Search {
            text: &text,
            vector: vector.as_deref(),
            space: Space::English,
            mode,
            filter,
            limit: wanted,
        };
        // A long document can fill the first places with its passages.
        loop {
            search.limit = search.limit.saturating_mul(PASSAGES_PER_HIT);
            let mut hits = match only_matches {
                Some(true) => library.matches(&search).await?,
                _ => library.search(&search).await?,
            };
            let is_all = hits.len() < search.limit;
            let mut seen = HashSet::new();
            hits.retain(|hit| seen.insert(Rc::as_ptr(&hit.passage.document)));
            if is_all || hits.len() >= wanted {
                return Ok(hits.into_iter().take(wanted).map(SearchHit::from).collect());
            }
        }
    }

    pub(crate) async fn require_collections(
        &self,
        names: Vec<String>,
        _: Events<'_>,
    ) -> Result<()> {
        self.library()?.require_collections(&names).await
    }

    pub(crate) async fn get_document(&self, id: String, _: Events<'_>) -> Result<Option<Document>> {
        Ok(self.library()?.document(&id).await?.map(Rc::unwrap_or_clone))
    }
}

impl From<Hit> for SearchHit {
    fn from(Hit { passage, score }: Hit) -> Self {
        let (span, collection) = (passage.span.clone(), passage.document.collection.clone());
        let found = Found::new(passage, Origin::Library, score);
        Self { excerpt: found.excerpt(span), collection, score }
    }
}

fn lowercase(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}
