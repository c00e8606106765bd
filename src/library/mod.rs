//! Documents, passages, and the index that finds them. `docs/reference/storage.md` has the format.

mod blocks;
mod bm25;
mod catalogue;
mod date;
mod digest;
mod document;
mod embedded;
mod filter;
mod indexing;
mod likeness;
mod links;
mod manifest;
mod matching;
mod merging;
mod placing;
mod point;
mod search;
mod segment;
mod shard;
mod snapshot;
mod splitting;
mod store;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use futures::lock::{Mutex, MutexGuard};

pub use bm25::keyword_scores;
pub use catalogue::{Added, DocumentInfo};
pub use digest::sha256_hex;
pub use document::{DateOrigin, Document, FileOrigin, Passage};
pub use filter::Filter;
pub use placing::{Incoming, Placement, place_file, place_imported, place_named};
pub use search::{Hit, Search, SearchMode};
pub use segment::{GraphBuilder, build_graph};
pub use snapshot::Space;
pub use splitting::passages;

use crate::host::{Clock, Storage};
pub use date::validate_date;
use merging::Sizes;
use store::Store;

/// Stored documents, searchable by keyword and by meaning.
///
/// Every operation first takes in what other processes have committed, and may be dropped at any
/// `await`.
pub struct Library {
    store: Store,
    clock: Rc<dyn Clock>,
    graphs: Rc<dyn GraphBuilder>,
    sizes: Sizes,
    /// Held while embedding, so that a second call waits and then finds the work done.
    indexing: Mutex<()>,
    placing: Mutex<()>,
}

impl Library {
    /// Reads nothing until it is first used.
    pub fn new(
        storage: Rc<dyn Storage>,
        clock: Rc<dyn Clock>,
        graphs: Rc<dyn GraphBuilder>,
        embedder_id: &str,
    ) -> Self {
        let store = Store::new(storage, clock.clone(), embedder_id);
        Self {
            store,
            clock,
            graphs,
            sizes: Sizes::default(),
            indexing: Mutex::new(()),
            placing: Mutex::new(()),
        }
    }

    /// Hold it from choosing ids until they are stored, so that no two jobs choose the same.
    pub async fn turn_to_place(&self) -> MutexGuard<'_, ()> {
        self.placing.lock().await
    }
}
