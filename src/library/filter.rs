use std::cmp::Ordering;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Document;
use super::date::{DATE_ADVICE, is_date};
use super::snapshot::Snapshot;
use crate::host::{Failure, FailureKind, Result};

const MOST_NAMED_COLLECTIONS: usize = 12;

/// Which library documents a search may return. An empty list restricts nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default)]
pub struct Filter {
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub collections: Vec<String>,
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub sources: Vec<String>,
    /// `YYYY`, `YYYY-MM` or `YYYY-MM-DD`, inclusive. A document passes if some day of its date
    /// is in range, so one without a date, or with only a save date, does not.
    pub from: Option<String>,
    /// The last date, read like `from`.
    pub to: Option<String>,
    /// Ids of documents to leave out.
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub exclude: Vec<String>,
}

impl Filter {
    pub(super) fn validate(&self) -> Result<()> {
        let refuse = |message, next_step| Err(Failure::new(FailureKind::Input, message, next_step));
        if let Some(date) = self.from.iter().chain(&self.to).find(|date| !is_date(date)) {
            return refuse(format!("The filter's date “{date}” cannot be read."), DATE_ADVICE);
        }
        match (&self.from, &self.to) {
            (Some(from), Some(to)) if compare(from, to).is_gt() => {
                refuse(format!("The filter starts in {from}, after its end in {to}."), "Swap them.")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn reads_metadata(&self) -> bool {
        let has_names = !self.collections.is_empty() || !self.sources.is_empty();
        has_names || self.from.is_some() || self.to.is_some()
    }

    /// Leaves out `exclude`, whose ids are quicker to look up than to compare with every document.
    pub(super) fn allows_metadata(&self, document: &Document) -> bool {
        let is_among = |names: &[String], name: &Option<String>| {
            names.is_empty() || name.as_ref().is_some_and(|name| names.contains(name))
        };
        let is_within = |bound: &Option<String>, outside: Ordering| {
            bound.as_ref().is_none_or(|bound| {
                document.known_date().is_some_and(|date| compare(date, bound) != outside)
            })
        };
        is_among(&self.collections, &document.collection)
            && is_among(&self.sources, &document.source)
            && is_within(&self.from, Ordering::Less)
            && is_within(&self.to, Ordering::Greater)
    }
}

pub(super) fn require_collections(snapshot: &Snapshot, names: &[String]) -> Result<()> {
    let held = || snapshot.entries().filter_map(|entry| entry.document.collection.as_deref());
    let Some(unknown) = names.iter().find(|name| !held().any(|held| held == *name)) else {
        return Ok(());
    };
    let known: Vec<_> = BTreeSet::from_iter(held()).into_iter().collect();
    let next_step = match known.len() {
        0 => "It has none, so name none.".to_owned(),
        1..=MOST_NAMED_COLLECTIONS => format!("Choose from: {}.", known.join(", ")),
        _ => "List the library to see its collections.".to_owned(),
    };
    let unknown: String = unknown.chars().take(80).collect();
    let message = format!("The library has no collection “{unknown}”.");
    Err(Failure::new(FailureKind::Input, message, next_step))
}

/// As exactly as the vaguer date allows: 2020 equals 2020-06.
fn compare(left: &str, right: &str) -> Ordering {
    let shared = left.len().min(right.len());
    left.as_bytes()[..shared].cmp(&right.as_bytes()[..shared])
}
