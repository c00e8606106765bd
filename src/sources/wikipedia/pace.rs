//! Keeps our requests under Wikimedia's limit, which covers all its sites and all our jobs.

use std::collections::VecDeque;
use std::time::Duration;

use async_lock::Mutex;
use jiff::Timestamp;

use crate::host::Clock;

/// A minute, and a little for a request's way there.
const WINDOW: Duration = Duration::from_secs(61);

/// When the latest requests were sent.
#[derive(Default)]
pub struct Pace(Mutex<VecDeque<Timestamp>>);

impl Pace {
    /// Returns once another request may be sent, and counts it.
    pub async fn take_turn(&self, per_minute: usize, clock: &dyn Clock) {
        // Kept while waiting, so that requests go in the order in which they came.
        let mut sent = self.0.lock().await;
        while sent.len() >= per_minute {
            let age = clock.now().duration_since(sent[0]).try_into().unwrap_or_default();
            if age < WINDOW {
                clock.sleep(WINDOW - age).await;
            }
            sent.pop_front();
        }
        sent.push_back(clock.now());
    }
}
