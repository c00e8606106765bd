use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::Document;
use super::document::{DATE_ADVICE, is_date};
use crate::host::{Failure, FailureKind, Result};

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
    /// is in range, so one without a date does not.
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
                document.date.as_ref().is_some_and(|date| compare(date, bound) != outside)
            })
        };
        is_among(&self.collections, &document.collection)
            && is_among(&self.sources, &document.source)
            && is_within(&self.from, Ordering::Less)
            && is_within(&self.to, Ordering::Greater)
    }
}

/// As exactly as the vaguer date allows: 2020 equals 2020-06.
fn compare(left: &str, right: &str) -> Ordering {
    let shared = left.len().min(right.len());
    left.as_bytes()[..shared].cmp(&right.as_bytes()[..shared])
}
