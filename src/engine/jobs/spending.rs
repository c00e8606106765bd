//! Counts the calls that cost money, and stops them at the user's caps.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::recent::Recent;
use crate::engine::{Engine, Events};
use crate::host::{Clock, Failure, FailureKind, Result, Storage, write_json};

const KEY: &str = "paid-calls";
const VERSION: u32 = 1;

/// Caps on paid calls: those to an LLM other than Ollama, and to a web search that bills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Spending {
    pub per_page: Option<u32>,
    /// A day ends at midnight UTC.
    pub per_day: Option<u32>,
    /// A scan that nobody asked for may make paid calls.
    pub automatic: Option<bool>,
}

/// Paid calls made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Usage {
    pub today: u32,
    pub page: u32,
    /// Today's spot checks of an LLM. Those of a paid one are among `today`.
    pub spot_checks: u32,
}

#[derive(Serialize, Deserialize)]
struct Tally {
    version: u32,
    day: Date,
    calls: u32,
    #[serde(default)]
    spot_checks: u32,
}

/// The count that all jobs share.
pub(crate) struct PaidCalls {
    storage: Rc<dyn Storage>,
    clock: Rc<dyn Clock>,
    pages: RefCell<Recent<String, u32>>,
    /// The calls of private windows, which count but are not stored.
    unstored: Cell<(Date, u32)>,
    turn: async_lock::Mutex<()>,
}

impl PaidCalls {
    pub(crate) fn new(storage: Rc<dyn Storage>, clock: Rc<dyn Clock>) -> Self {
        Self {
            storage,
            clock,
            pages: RefCell::default(),
            unstored: Cell::new((Date::MIN, 0)),
            turn: async_lock::Mutex::new(()),
        }
    }

    /// Counts one call, unless that would pass a cap.
    pub(crate) async fn charge(
        &self,
        caps: Spending,
        page: Option<&String>,
        is_private: bool,
    ) -> Result<()> {
        let _turn = self.turn.lock().await;
        let on_page = self.on_page(page);
        if let Some(cap) = caps.per_page.filter(|&cap| page.is_some() && on_page >= cap) {
            return Err(reached("This page's", cap));
        }
        let day = self.today();
        // Another process may count at the same time.
        loop {
            let stored = self.storage.get(KEY).await?;
            let (tally, unstored) = (tally_on(day, stored.as_deref()), self.unstored_on(day));
            if let Some(cap) = caps.per_day.filter(|&cap| tally.calls + unstored >= cap) {
                return Err(reached("Today's", cap));
            }
            if is_private {
                self.unstored.set((day, unstored + 1));
                break;
            }
            let bytes = write_json(&Tally { calls: tally.calls + 1, ..tally });
            if self.storage.swap(KEY, stored.as_deref(), &bytes).await? {
                break;
            }
        }
        if let Some(page) = page {
            self.pages.borrow_mut().set(page.clone(), on_page + 1);
        }
        Ok(())
    }

    pub(crate) async fn count_spot_check(&self) -> Result<()> {
        loop {
            let stored = self.storage.get(KEY).await?;
            let tally = tally_on(self.today(), stored.as_deref());
            let bytes = write_json(&Tally { spot_checks: tally.spot_checks + 1, ..tally });
            if self.storage.swap(KEY, stored.as_deref(), &bytes).await? {
                return Ok(());
            }
        }
    }

    async fn usage(&self, page: Option<&String>) -> Result<Usage> {
        let day = self.today();
        let Tally { calls, spot_checks, .. } =
            tally_on(day, self.storage.get(KEY).await?.as_deref());
        Ok(Usage { today: calls + self.unstored_on(day), page: self.on_page(page), spot_checks })
    }

    fn today(&self) -> Date {
        self.clock.now().to_zoned(TimeZone::UTC).date()
    }

    fn on_page(&self, page: Option<&String>) -> u32 {
        page.and_then(|page| self.pages.borrow().get(page)).unwrap_or(0)
    }

    fn unstored_on(&self, day: Date) -> u32 {
        let (counted_on, calls) = self.unstored.get();
        if counted_on == day { calls } else { 0 }
    }
}

impl Engine {
    pub(crate) async fn usage(&self, page: Option<String>, _: Events<'_>) -> Result<Usage> {
        self.paid_calls.usage(page.as_ref()).await
    }
}

fn tally_on(day: Date, stored: Option<&[u8]>) -> Tally {
    let tally = stored.and_then(|bytes| serde_json::from_slice::<Tally>(bytes).ok());
    let empty = Tally { version: VERSION, day, calls: 0, spot_checks: 0 };
    tally.filter(|tally| tally.day == day).unwrap_or(empty)
}

fn reached(whose: &str, cap: u32) -> Failure {
    let calls = if cap == 1 { "call" } else { "calls" };
    Failure::new(
        FailureKind::Quota,
        format!("{whose} cap of {cap} paid {calls} is reached."),
        "Raise the cap in the settings to use your paid services again.",
    )
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use futures::executor::block_on;

    use super::*;
    use crate::host::fakes::{InstantClock, MemoryStorage};

    const CAPS: Spending = Spending { per_page: Some(2), per_day: Some(3), automatic: None };

    #[test]
    fn each_cap_holds_and_the_days_count_outlives_a_restart() {
        let (storage, clock) =
            (Rc::new(MemoryStorage::default()), Rc::new(InstantClock::default()));
        let paid_calls = PaidCalls::new(storage.clone(), clock.clone());
        let charge = |paid_calls: &PaidCalls, page: &str| {
            block_on(paid_calls.charge(CAPS, Some(&page.to_owned()), false)).map_err(|f| f.message)
        };
        assert_eq!((charge(&paid_calls, "a"), charge(&paid_calls, "a")), (Ok(()), Ok(())));
        assert_eq!(
            charge(&paid_calls, "a").unwrap_err(),
            "This page's cap of 2 paid calls is reached."
        );
        assert_eq!(charge(&paid_calls, "b"), Ok(()));
        assert_eq!(
            block_on(paid_calls.usage(Some(&"b".into()))),
            Ok(Usage { today: 3, page: 1, spot_checks: 0 })
        );

        let restarted = PaidCalls::new(storage, clock.clone());
        assert_eq!(charge(&restarted, "c").unwrap_err(), "Today's cap of 3 paid calls is reached.");
        block_on(clock.sleep(Duration::from_hours(24)));
        assert_eq!(charge(&restarted, "c"), Ok(()));
    }

    #[test]
    fn a_private_window_counts_but_stores_nothing() {
        let storage = Rc::new(MemoryStorage::default());
        let paid_calls = PaidCalls::new(storage.clone(), Rc::new(InstantClock::default()));
        let paid = (0..5).filter(|_| block_on(paid_calls.charge(CAPS, None, true)).is_ok());
        assert_eq!(paid.count(), 3);
        assert!(storage.entries.borrow().is_empty());
    }
}
