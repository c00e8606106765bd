//! The tasks that keep results, and hand them on.

use super::{Engine, Events};
use crate::host::Result;
use crate::record::{self, PublishRequest, Published};

impl Engine {
    pub(super) async fn publish(
        &self,
        request: PublishRequest,
        _: Events<'_>,
    ) -> Result<Published> {
        Ok(record::publish(request))
    }
}
