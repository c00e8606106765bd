//! Lets a model be quantised while its weights are still arriving.

use std::cell::Cell;

use futures::channel::oneshot;

/// The part that the quantiser is waiting for, which the download fetches next.
#[derive(Default)]
pub struct Demand {
    wanted: Cell<Option<usize>>,
    /// Dropping it is the signal.
    waiting: Cell<Option<oneshot::Sender<()>>>,
    is_over: Cell<bool>,
}

impl Demand {
    /// Ends when any part has arrived, or the download has ended.
    pub async fn wait_for(&self, part: usize) {
        if !self.is_over() {
            let (wake, woken) = oneshot::channel();
            self.wanted.set(Some(part));
            self.waiting.set(Some(wake));
            let _ = woken.await;
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over.get()
    }

    pub fn take_wanted(&self) -> Option<usize> {
        self.wanted.take()
    }

    pub fn wake(&self) {
        self.waiting.take();
    }

    pub fn end(&self) {
        self.is_over.set(true);
        self.wake();
    }
}
