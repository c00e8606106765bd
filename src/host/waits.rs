//! The services that a job is waiting for.

use std::cell::RefCell;
use std::pin::pin;

use futures::future::poll_fn;

#[derive(Default)]
pub struct Waits(RefCell<Vec<String>>);

/// The wait lasts until this is dropped.
pub struct Wait<'a> {
    waits: &'a Waits,
    name: String,
}

impl Waits {
    pub fn begin(&self, name: &str) -> Wait<'_> {
        self.0.borrow_mut().push(name.to_owned());
        Wait { waits: self, name: name.to_owned() }
    }

    /// Does the work, and tells each change in the service that it has waited for the longest.
    pub async fn watch<T>(
        &self,
        work: impl Future<Output = T>,
        tell: impl Fn(Option<String>),
    ) -> T {
        let (mut work, mut told) = (pin!(work), None);
        poll_fn(|context| {
            let state = work.as_mut().poll(context);
            let longest = self.0.borrow().first().cloned();
            if longest != told {
                told.clone_from(&longest);
                tell(longest);
            }
            state
        })
        .await
    }
}

impl Drop for Wait<'_> {
    fn drop(&mut self) {
        let mut names = self.waits.0.borrow_mut();
        if let Some(place) = names.iter().position(|name| *name == self.name) {
            names.remove(place);
        }
    }
}
