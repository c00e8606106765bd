//! Stand-ins for the host, for native tests. None of this is in the wasm file.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use async_trait::async_trait;
use jiff::Timestamp;

use super::{Clock, Http, Network, NetworkError, Request, Response, Result, Storage};

#[derive(Default)]
pub struct MemoryStorage {
    pub entries: RefCell<BTreeMap<String, Vec<u8>>>,
}

#[async_trait(?Send)]
impl Storage for MemoryStorage {
    async fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.entries.borrow().get(key).cloned())
    }

    async fn put(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.entries.borrow_mut().insert(key.to_owned(), bytes.to_vec());
        Ok(())
    }

    async fn swap(&self, key: &str, expected: Option<&[u8]>, bytes: &[u8]) -> Result<bool> {
        let unchanged = self.entries.borrow().get(key).map(Vec::as_slice) == expected;
        if unchanged {
            self.put(key, bytes).await?;
        }
        Ok(unchanged)
    }

    async fn remove(&self, key: &str) -> Result<()> {
        self.entries.borrow_mut().remove(key);
        Ok(())
    }

    async fn keys(&self) -> Result<Vec<String>> {
        Ok(self.entries.borrow().keys().cloned().collect())
    }
}

/// Sleeping moves the time on at once, and is recorded.
pub struct InstantClock {
    pub now: Cell<Timestamp>,
    pub sleeps: RefCell<Vec<Duration>>,
}

impl Default for InstantClock {
    fn default() -> Self {
        let start = "2026-06-15T12:00:00Z".parse().expect("a valid time");
        Self { now: Cell::new(start), sleeps: RefCell::default() }
    }
}

#[async_trait(?Send)]
impl Clock for InstantClock {
    fn now(&self) -> Timestamp {
        self.now.get()
    }

    async fn sleep(&self, duration: Duration) {
        self.now.set(self.now.get() + duration);
        self.sleeps.borrow_mut().push(duration);
    }
}

type Handler = dyn Fn(&Request) -> Result<Response, NetworkError>;

/// Answers through a function, and keeps every request.
pub struct FakeServer {
    pub requests: RefCell<Vec<Request>>,
    pub clock: Rc<InstantClock>,
    handler: Box<Handler>,
}

impl FakeServer {
    pub fn new(handler: impl Fn(&Request) -> Result<Response, NetworkError> + 'static) -> Rc<Self> {
        Rc::new(Self {
            requests: RefCell::default(),
            clock: Rc::default(),
            handler: Box::new(handler),
        })
    }

    pub fn network(self: &Rc<Self>) -> Network {
        Network::new(self.clone(), self.clock.clone())
    }
}

#[async_trait(?Send)]
impl Http for FakeServer {
    async fn send(&self, request: Request) -> Result<Response, NetworkError> {
        let response = (self.handler)(&request);
        self.requests.borrow_mut().push(request);
        response
    }
}

pub fn reply(status: u16, body: impl ToString) -> Response {
    Response { status, headers: Vec::new(), body: body.to_string().into_bytes() }
}
