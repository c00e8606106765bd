//! A job stops asking a service that keeps refusing.

use std::cell::RefCell;
use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use super::{NetworkError, Response};

/// Each of these calls has had its own retries.
const CALLS_IN_A_ROW: u32 = 2;
/// A long job then tries once more.
const REST: SignedDuration = SignedDuration::from_mins(2);

pub type Reply = Result<Response, NetworkError>;

/// What a call came to, once it was not to be sent again.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// The service works, whether or not it liked this request.
    Served,
    Refused,
    /// No other request would fare better, as with a wrong key or a spent allowance.
    Barred,
}

impl Ending {
    pub fn of(reply: &Reply) -> Self {
        match reply {
            Err(NetworkError::TooLarge(_)) => Self::Served,
            Err(_) => Self::Refused,
            Ok(response) => Self::by_status(response.status),
        }
    }

    pub fn by_status(status: u16) -> Self {
        match status {
            // Tavily's limits have statuses of their own.
            401 | 402 | 432 | 433 => Self::Barred,
            429 | 500.. => Self::Refused,
            _ => Self::Served,
        }
    }
}

struct Streak {
    calls: u32,
    last: Reply,
    at: Timestamp,
}

/// By the service's name.
#[derive(Default)]
pub struct Refusals(RefCell<HashMap<String, Streak>>);

impl Refusals {
    /// The service's last refusal, if it is not to be asked now. That answers for it, and says why.
    pub fn standing(&self, service: &str, now: Timestamp) -> Option<Reply> {
        let streaks = self.0.borrow();
        let streak = streaks.get(service)?;
        (streak.calls >= CALLS_IN_A_ROW && now < streak.at + REST).then(|| streak.last.clone())
    }

    pub fn note(&self, service: &str, reply: &Reply, ending: Ending, now: Timestamp) {
        let mut streaks = self.0.borrow_mut();
        let before = streaks.remove(service).map_or(0, |streak| streak.calls);
        let calls = match ending {
            Ending::Served => return,
            Ending::Refused => before + 1,
            Ending::Barred => CALLS_IN_A_ROW,
        };
        streaks.insert(service.to_owned(), Streak { calls, last: reply.clone(), at: now });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_refusals_in_a_row_stop_the_asking_and_only_for_a_while() {
        let (refusals, now) = (Refusals::default(), Timestamp::UNIX_EPOCH);
        let is_stopped_after = |status| {
            let reply = Ok(Response { status, headers: Vec::new(), body: Vec::new() });
            refusals.note("Wikipedia", &reply, Ending::of(&reply), now);
            refusals.standing("Wikipedia", now).is_some()
        };
        assert_eq!([429, 404, 503, 429].map(is_stopped_after), [false, false, false, true]);
        assert!(refusals.standing("Tavily", now).is_none());
        assert!(refusals.standing("Wikipedia", now + REST).is_none());
        assert_eq!([200, 401].map(is_stopped_after), [false, true]);
    }
}
