//! What one search asks for.

use crate::library::Document;
use crate::retrieve::Found;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Search {
    pub query: String,
    pub top_k: usize,
    /// The years of publication, inclusive. An undated document is then left out.
    pub from_year: Option<u16>,
    pub to_year: Option<u16>,
    /// Words of the publisher's name or of the title.
    pub source: Option<String>,
}

impl Search {
    pub fn plain(query: &str, top_k: usize) -> Self {
        Self { query: query.to_owned(), top_k, ..Self::default() }
    }

    pub(super) fn admits(&self, found: &Found) -> bool {
        let Document { date, source, title, .. } = &*found.passage.document;
        let year = date.as_deref().and_then(|date| date.get(..4)?.parse::<u16>().ok());
        let names = [source.as_deref().unwrap_or_default(), title, found.origin.name()].join("\n");
        self.from_year.is_none_or(|from| year.is_some_and(|year| year >= from))
            && self.to_year.is_none_or(|to| year.is_some_and(|year| year <= to))
            && (self.source.iter()).all(|name| names.to_lowercase().contains(&name.to_lowercase()))
    }
}
