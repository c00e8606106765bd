use std::pin::pin;
use std::time::Duration;

use async_trait::async_trait;
use futures::future::{Either, select};
use jiff::Timestamp;

/// `std::time` panics in wasm, so time and delays come from the host.
#[async_trait(?Send)]
pub trait Clock {
    fn now(&self) -> Timestamp;

    async fn sleep(&self, duration: Duration);
}

/// The result of `work`, or `None` if `limit` passes first. Work that is late is dropped.
pub async fn within<T>(
    clock: &dyn Clock,
    limit: Duration,
    work: impl Future<Output = T>,
) -> Option<T> {
    match select(pin!(work), clock.sleep(limit)).await {
        Either::Left((result, _)) => Some(result),
        Either::Right(_) => None,
    }
}
