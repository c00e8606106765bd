//! Keeps, lists, removes and backs up results.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::check::{ClaimResult, Decision};
use crate::engine::{Engine, Events, JobEvent};
use crate::host::{Failure, Result};
use crate::record::{self, Entry, HistoryListing, HistoryQuery, Restored, Review, ReviewChange};
use crate::trace::Deleted;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum EntryIds {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BackedUp {
    pub entries: usize,
    /// The ids of the entries that could not be read.
    pub left_out: Vec<String>,
}

/// Whole lines of a backup.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct BackupPart {
    pub text: String,
    /// The number of its first line, for messages.
    pub first_line: Option<usize>,
}

impl Engine {
    /// Puts a report in the history, and returns its id. A fault is told, and costs no result.
    pub(crate) async fn keep(
        &self,
        report: Value,
        page: [Option<String>; 2],
        events: Events<'_>,
    ) -> Option<String> {
        let [url, title] = page;
        let keeping = async {
            let entry = Entry::new(record::for_keeping(report), url, title)?;
            let id = entry.id.clone();
            self.history.add_result(entry).await.map(|()| id)
        };
        let notice = |failure: Failure| {
            let message =
                format!("The result could not be kept in the history. {}", failure.message);
            events(JobEvent::Notice { failure: Failure { message, ..failure } });
        };
        keeping.await.map_err(notice).ok()
    }

    /// What a person has ruled on this claim and evidence. A fault is told, and costs no result.
    pub(crate) async fn ruling_on(
        &self,
        result: &ClaimResult,
        is_private: Option<bool>,
        events: Events<'_>,
    ) -> Option<Decision> {
        let notice = |failure: Failure| {
            let message = format!("Your earlier rulings could not be read. {}", failure.message);
            events(JobEvent::Notice { failure: Failure { message, ..failure } });
        };
        self.history.ruling_on(result, is_private == Some(true)).await.map_err(notice).ok()?
    }

    /// Removes the entry of a verdict that no longer stands, unless a person has worked on it.
    pub(crate) async fn withdraw(&self, id: &str) {
        if self.history.get(id).await.is_ok_and(|entry| entry.review == Review::default()) {
            let _ = self.history.remove(id).await;
        }
    }

    pub(crate) async fn list_history(
        &self,
        query: HistoryQuery,
        _: Events<'_>,
    ) -> Result<HistoryListing> {
        self.history.list(&query).await
    }

    pub(crate) async fn get_entry(&self, id: String, _: Events<'_>) -> Result<Entry> {
        let entry = self.history.get(&id).await?;
        Ok(Entry { report: entry.report.for_reading(), ..entry })
    }

    pub(crate) async fn review_entry(&self, change: ReviewChange, _: Events<'_>) -> Result<Review> {
        self.history.review(&change, self.network.clock.now()).await
    }

    pub(crate) async fn remove_entry(&self, ids: EntryIds, events: Events<'_>) -> Result<()> {
        let ids: BTreeSet<_> = match ids {
            EntryIds::One(id) => [id].into(),
            EntryIds::Several(ids) => ids.into_iter().collect(),
        };
        let mut subjects = Vec::new();
        for id in &ids {
            subjects.extend(self.history.subjects(id).await?);
        }
        if subjects.len() == ids.len() {
            let subjects = subjects.concat();
            let deleted = || Deleted::subjects(&subjects);
            self.cache.forget(&deleted()).await?;
            self.forget_in_traces(deleted).await?;
        } else {
            self.clear_cache((), events).await?;
            self.clear_traces((), events).await?;
        }
        // The entries go last, so that a removal which fails can be asked for again.
        for id in &ids {
            self.history.remove(id).await?;
        }
        Ok(())
    }

    pub(crate) async fn clear_history(&self, (): (), events: Events<'_>) -> Result<()> {
        self.history.clear().await?;
        self.clear_cache((), events).await?;
        self.clear_traces((), events).await
    }

    pub(crate) async fn back_up_history(&self, (): (), events: Events<'_>) -> Result<BackedUp> {
        let (ids, mut backup) = (self.history.ids().await?, BackedUp::default());
        let total = ids.len();
        for id in ids {
            let Ok(text) = self.history.line(&id).await else {
                backup.left_out.push(id);
                continue;
            };
            backup.entries += 1;
            events(JobEvent::Exported { text, done: backup.entries, total });
        }
        Ok(backup)
    }

    pub(crate) async fn restore_history(
        &self,
        part: BackupPart,
        _: Events<'_>,
    ) -> Result<Restored> {
        self.history.restore(&part.text, part.first_line.unwrap_or(1)).await
    }
}
