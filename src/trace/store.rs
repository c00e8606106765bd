//! One blob for each trace, and one index for each day.

use std::rc::Rc;

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::{Deleted, JobSummary, Totals, Trace, VERSION};
use crate::host::{Result, Storage, write_json};

const PREFIX: &str = "trace.";
const INDEX: &str = "index";
const DAYS_KEPT: i32 = 30;
/// A day's earlier jobs stay in its totals.
pub(super) const JOBS_KEPT_A_DAY: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TraceListing {
    /// Newest first.
    pub days: Vec<DayTotals>,
    /// Those of the day that was asked for, newest first.
    pub jobs: Vec<JobSummary>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DayTotals {
    /// `YYYY-MM-DD`, in UTC.
    pub day: String,
    pub totals: Totals,
}

#[derive(Default, Serialize, Deserialize)]
struct Index {
    version: u32,
    totals: Totals,
    jobs: Vec<JobSummary>,
}

pub struct TraceStore {
    storage: Rc<dyn Storage>,
    turn: async_lock::Mutex<()>,
}

impl TraceStore {
    pub fn new(storage: Rc<dyn Storage>) -> Self {
        Self { storage, turn: async_lock::Mutex::new(()) }
    }

    pub async fn add(&self, trace: &Trace) -> Result<()> {
        let _turn = self.turn.lock().await;
        let day = trace.job.started.to_zoned(TimeZone::UTC).date();
        let bytes = write_json(trace);
        self.storage.put(&key(day, &trace.job.id), &bytes).await?;
        // Another process may add at the same time.
        loop {
            let stored = self.storage.get(&key(day, INDEX)).await?;
            let mut index = Index::read(stored.as_deref());
            index.totals += trace.job.totals;
            index.jobs.insert(0, trace.job.clone());
            let dropped = index.jobs.split_off(index.jobs.len().min(JOBS_KEPT_A_DAY));
            let bytes = write_json(&index);
            if !self.storage.swap(&key(day, INDEX), stored.as_deref(), &bytes).await? {
                continue;
            }
            for job in dropped {
                self.storage.remove(&key(day, &job.id)).await?;
            }
            if stored.is_none() {
                self.remove_before(day.saturating_sub((DAYS_KEPT - 1).days())).await?;
            }
            return Ok(());
        }
    }

    /// By default, with the jobs of the latest day.
    pub async fn list(&self, wanted: Option<Date>) -> Result<TraceListing> {
        let mut listing = TraceListing { days: Vec::new(), jobs: Vec::new() };
        for (day, _) in self.names().await?.into_iter().filter(|(_, name)| name == INDEX).rev() {
            let index = Index::read(self.storage.get(&key(day, INDEX)).await?.as_deref());
            if wanted.map_or(listing.days.is_empty(), |wanted| wanted == day) {
                listing.jobs = index.jobs;
            }
            listing.days.push(DayTotals { day: day.to_string(), totals: index.totals });
        }
        Ok(listing)
    }

    /// The start of an id will do.
    pub async fn get(&self, id: &str) -> Result<Option<Trace>> {
        let is_wanted = |name: &str| name != INDEX && name.starts_with(id);
        let found = self.names().await?.into_iter().rfind(|(_, name)| is_wanted(name));
        let Some((day, name)) = found else { return Ok(None) };
        let bytes = self.storage.get(&key(day, &name)).await?;
        Ok(bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()))
    }

    pub async fn is_empty(&self) -> Result<bool> {
        Ok(self.names().await?.is_empty())
    }

    /// Removes each trace that holds some of it. The days' totals stay.
    pub async fn forget(&self, deleted: &Deleted) -> Result<()> {
        let _turn = self.turn.lock().await;
        for names in self.names().await?.chunk_by(|a, b| a.0 == b.0) {
            let (day, mut ids) = (names[0].0, Vec::new());
            for (_, id) in names.iter().filter(|(_, name)| name != INDEX) {
                if self.storage.get(&key(day, id)).await?.is_some_and(|it| deleted.is_in(&it)) {
                    ids.push(id);
                }
            }
            // The index first, so that an interrupted run leaves the traces by which to find it again.
            while !ids.is_empty() {
                let stored = self.storage.get(&key(day, INDEX)).await?;
                let mut index = Index::read(stored.as_deref());
                index.jobs.retain(|job| !ids.contains(&&job.id));
                if self
                    .storage
                    .swap(&key(day, INDEX), stored.as_deref(), &write_json(&index))
                    .await?
                {
                    break;
                }
            }
            for id in ids {
                self.storage.remove(&key(day, id)).await?;
            }
        }
        Ok(())
    }

    pub async fn clear(&self) -> Result<()> {
        let _turn = self.turn.lock().await;
        self.remove_before(Date::MAX).await
    }

    async fn remove_before(&self, first_kept: Date) -> Result<()> {
        for (day, name) in self.names().await?.iter().filter(|(day, _)| *day < first_kept) {
            self.storage.remove(&key(*day, name)).await?;
        }
        Ok(())
    }

    /// Oldest day first.
    async fn names(&self) -> Result<Vec<(Date, String)>> {
        let mut keys = self.storage.keys().await?;
        keys.sort();
        let parse = |key: &String| {
            let (day, name) = key.strip_prefix(PREFIX)?.split_once('.')?;
            Some((day.parse().ok()?, name.to_owned()))
        };
        Ok(keys.iter().filter_map(parse).collect())
    }
}

impl Index {
    /// A damaged index starts afresh: a trace is not precious.
    fn read(bytes: Option<&[u8]>) -> Self {
        let index = bytes.and_then(|bytes| serde_json::from_slice(bytes).ok());
        Self { version: VERSION, ..index.unwrap_or_default() }
    }
}

fn key(day: Date, name: &str) -> String {
    format!("{PREFIX}{day}.{name}")
}
