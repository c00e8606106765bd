//! What the core asks of the place it runs in: a network, a store and a clock.

mod clock;
mod failure;
#[cfg(not(target_arch = "wasm32"))]
pub mod fakes;
#[cfg(test)]
pub mod fuzzing;
mod http;
mod json;
mod ledger;
mod random;
mod refusals;
mod secret;
mod storage;
mod waits;

use std::rc::Rc;

pub use clock::{Clock, within};
pub use failure::{Failure, FailureKind, Remedy, Result};
pub use http::{Http, Method, NetworkError, Redirects, Request, Response};
pub use json::write_json;
pub use ledger::{Exchange, Ledger, NoLedger, OpenSpan, Span, SpanKind};
pub use random::random_id;
pub use refusals::{Ending, Refusals, Reply};
pub use secret::Secret;
pub use storage::Storage;
pub use waits::Waits;

/// The network and the clock, which every client of a remote service needs together.
#[derive(Clone)]
pub struct Network {
    pub http: Rc<dyn Http>,
    pub clock: Rc<dyn Clock>,
    pub ledger: Rc<dyn Ledger>,
    pub refusals: Rc<Refusals>,
    pub waits: Rc<Waits>,
}

impl Network {
    pub fn new(http: Rc<dyn Http>, clock: Rc<dyn Clock>) -> Self {
        Self {
            http,
            clock,
            ledger: Rc::new(NoLedger),
            refusals: Rc::default(),
            waits: Rc::default(),
        }
    }

    /// What the service last said, if this job has stopped asking it.
    pub fn refusal_of(&self, service: &str) -> Option<Reply> {
        self.refusals.standing(service, self.clock.now())
    }

    /// Sends a request, and gives it up when its time is over.
    pub async fn send(&self, request: Request) -> Result<Response, NetworkError> {
        let timeout = request.timeout;
        within(&*self.clock, timeout, self.http.send(request))
            .await
            .unwrap_or(Err(NetworkError::TimedOut(timeout.as_secs())))
    }
}
