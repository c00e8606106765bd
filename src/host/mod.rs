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
mod secret;
mod storage;

use std::rc::Rc;

pub use clock::{Clock, within};
pub use failure::{Failure, FailureKind, Remedy, Result};
pub use http::{Http, Method, NetworkError, Redirects, Request, Response};
pub use json::{read_json, write_json};
pub use ledger::{Exchange, Ledger, NoLedger, OpenSpan, Span, SpanKind};
pub use random::random_id;
pub use secret::Secret;
pub use storage::Storage;

/// The network and the clock, which every client of a remote service needs together.
#[derive(Clone)]
pub struct Network {
    pub http: Rc<dyn Http>,
    pub clock: Rc<dyn Clock>,
    pub ledger: Rc<dyn Ledger>,
}

impl Network {
    pub fn new(http: Rc<dyn Http>, clock: Rc<dyn Clock>) -> Self {
        Self { http, clock, ledger: Rc::new(NoLedger) }
    }

    /// Sends a request, and gives it up when its time is over.
    pub async fn send(&self, request: Request) -> Result<Response, NetworkError> {
        let timeout = request.timeout;
        within(&*self.clock, timeout, self.http.send(request))
            .await
            .unwrap_or(Err(NetworkError::TimedOut(timeout.as_secs())))
    }
}
