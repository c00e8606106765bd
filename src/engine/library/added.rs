//! What became of the documents that were added.

use serde::Serialize;

use crate::host::Failure;
use crate::library::Document;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AddReport {
    pub added: usize,
    pub replaced: usize,
    pub unchanged: usize,
    /// The rows that a file's new version no longer has.
    pub removed: Vec<Vanished>,
    /// The others went in all the same.
    pub refused: Vec<Failure>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Vanished {
    pub id: String,
    /// Its title, or else its first words.
    pub title: String,
}

impl Vanished {
    pub(crate) fn of(Document { id, title, text, .. }: &Document) -> Self {
        let words = if title.is_empty() { text } else { title };
        Self { id: id.clone(), title: words.chars().take(80).collect() }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileReport {
    pub stored: AddReport,
    /// The ids under which its documents are stored.
    pub ids: Vec<String>,
    /// The documents of other files of this name, beside which it was stored as a new one.
    pub namesakes: Vec<String>,
}
