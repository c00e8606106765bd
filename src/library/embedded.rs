//! The library's passages with their vectors, for a search server that is to hold a copy.

use super::{Library, Passage};
use crate::host::{Failure, FailureKind, Result};

impl Library {
    /// For a copy that leaves the device unchanged, so a library with interviews is refused.
    pub async fn embedded_passages(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = (Passage, Option<Vec<f32>>)> + use<>> {
        if self.documents().await?.iter().any(|document| document.is_interview()) {
            let message = "The library holds interviews, so it is not pushed as it is.";
            return Err(Failure::new(FailureKind::Settings, message, "Push it with pseudonyms."));
        }
        self.private_passages().await
    }

    /// Every passage as of now, a document's together. One not yet embedded has no vector.
    pub async fn private_passages(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = (Passage, Option<Vec<f32>>)> + use<>> {
        let snapshot = self.store.read().await?;
        Ok((0..snapshot.passage_count()).map(move |number| {
            let point = snapshot.links().point_of(number).map(|point| snapshot.point(point));
            (snapshot.passage(number), point.map(|point| point.vector()))
        }))
    }
}
