//! The library's passages with their vectors, for a search server that is to hold a copy.

use super::{Library, Passage, Space};
use crate::host::Result;

impl Library {
    /// Every passage as of now, a document's together. One not yet embedded has no vector.
    pub async fn embedded_passages(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = (Passage, Option<Vec<f32>>)> + use<>> {
        let snapshot = self.store.read().await?;
        Ok((0..snapshot.passage_count()).map(move |number| {
            let vectors = snapshot.vectors(Space::English);
            let point = vectors.links().point_of(number).map(|point| vectors.point(point));
            (snapshot.passage(number), point.map(|point| point.vector()))
        }))
    }
}
