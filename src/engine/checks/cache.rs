//! Results of the last seven days. Nothing here is precious: what cannot be read is done again.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use jiff::Timestamp;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::host::{Clock, Result, Storage, write_json};
use crate::trace::Deleted;

pub const LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);
const SWEEP_INTERVAL: Duration = Duration::from_secs(24 * 3600);
const VERSION: u32 = 1;
const PREFIX: &str = "result-";
const LAST_SWEEP: &str = "last-sweep";
/// A digest of the source, so that one build never serves the verdicts of another.
const BUILD: Option<&str> = option_env!("PLUMBLINE_BUILD");

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum CacheUse {
    #[default]
    Use,
    /// Check again, and keep the new result.
    Refresh,
    /// Neither read nor leave a trace, as in a private window.
    Off,
}

#[derive(Serialize, Deserialize)]
struct Entry<T> {
    version: u32,
    stored_at: Timestamp,
    value: T,
}

pub struct Cache {
    storage: Rc<dyn Storage>,
    clock: Rc<dyn Clock>,
    next_sweep: Cell<Timestamp>,
}

impl Cache {
    pub fn new(storage: Rc<dyn Storage>, clock: Rc<dyn Clock>) -> Self {
        Self { storage, clock, next_sweep: Cell::new(Timestamp::MIN) }
    }

    /// A name for everything that a result depends on.
    pub fn key(inputs: &impl Serialize) -> String {
        let inputs = write_json(&(BUILD, inputs));
        format!("{PREFIX}{:x}", Sha256::digest(inputs))
    }

    pub async fn get<T: DeserializeOwned>(&self, key: &str, usage: CacheUse) -> Option<T> {
        if usage != CacheUse::Use {
            return None;
        }
        self.younger_than(LIFETIME, key).await
    }

    /// A full disk must not cost the user her result, so a failed write is passed over.
    pub async fn put(&self, key: &str, value: &impl Serialize, usage: CacheUse) {
        if usage != CacheUse::Off {
            let _ = self.write(key, value).await;
            let _ = self.sweep_daily().await;
        }
    }

    pub async fn clear(&self) -> Result<()> {
        self.remove_older_than(Duration::ZERO).await
    }

    pub async fn forget(&self, deleted: &Deleted) -> Result<()> {
        for key in self.storage.keys().await?.iter().filter(|key| key.starts_with(PREFIX)) {
            if self.storage.get(key).await?.is_some_and(|stored| deleted.is_in(&stored)) {
                self.storage.remove(key).await?;
            }
        }
        Ok(())
    }

    async fn write(&self, key: &str, value: &impl Serialize) -> Result<()> {
        let entry = Entry { version: VERSION, stored_at: self.clock.now(), value };
        self.storage.put(key, &write_json(&entry)).await
    }

    async fn younger_than<T: DeserializeOwned>(&self, age: Duration, key: &str) -> Option<T> {
        let entry: Entry<T> = serde_json::from_slice(&self.storage.get(key).await.ok()??).ok()?;
        let lived = Duration::try_from(self.clock.now().duration_since(entry.stored_at)).ok()?;
        (entry.version == VERSION && lived < age).then_some(entry.value)
    }

    async fn sweep_daily(&self) -> Result<()> {
        let now = self.clock.now();
        if now < self.next_sweep.get() {
            return Ok(());
        }
        self.next_sweep.set(now + SWEEP_INTERVAL);
        if self.younger_than::<IgnoredAny>(SWEEP_INTERVAL, LAST_SWEEP).await.is_none() {
            self.write(LAST_SWEEP, &()).await?;
            self.remove_older_than(LIFETIME).await?;
        }
        Ok(())
    }

    async fn remove_older_than(&self, age: Duration) -> Result<()> {
        for key in self.storage.keys().await?.iter().filter(|key| key.starts_with(PREFIX)) {
            if age.is_zero() || self.younger_than::<IgnoredAny>(age, key).await.is_none() {
                self.storage.remove(key).await?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::*;
    use crate::host::fakes::{InstantClock, MemoryStorage};

    #[test]
    fn a_result_lasts_seven_days_and_is_then_swept_away() {
        let (storage, clock) =
            (Rc::new(MemoryStorage::default()), Rc::new(InstantClock::default()));
        let cache = Cache::new(storage.clone(), clock.clone());
        let (old, new) = (Cache::key(&"old"), Cache::key(&"new"));
        block_on(async {
            cache.put(&old, &1, CacheUse::Use).await;
            clock.sleep(LIFETIME - Duration::from_secs(1)).await;
            assert_eq!(cache.get(&old, CacheUse::Use).await, Some(1));
            clock.sleep(Duration::from_secs(1)).await;
            assert_eq!(cache.get::<i32>(&old, CacheUse::Use).await, None);
            cache.put(&new, &2, CacheUse::Use).await;
            assert_eq!(storage.keys().await.unwrap(), [LAST_SWEEP, &new]);
            storage.put(&new, b"{ damaged").await.unwrap();
            assert_eq!(cache.get::<i32>(&new, CacheUse::Use).await, None);
        });
    }
}
