//! Adds, changes, searches and moves the library.

pub(crate) mod added;
pub(crate) mod change;
pub(crate) mod search;
pub(crate) mod transfer;

use super::jobs::table::tasks;
use crate::library::Document;
use added::AddReport;
use added::FileReport;
use change::DateRequest;
use change::FileRequest;
use change::MoveRequest;
use search::ListRequest;
use search::Listing;
use search::SearchHit;
use search::SearchRequest;
use transfer::ExportRequest;
use transfer::ImportPart;

tasks! {
    LibraryTasks, run_library:
    /// On return the documents are stored, and can be found by keyword. One that names no
    /// collection stays in the collection of the document that it replaces.
    add_documents(Vec<Document>) -> AddReport;
    /// As `add_documents`, but it replaces only the earlier version of the same file, and all of it.
    add_file(FileRequest) -> FileReport;
    /// Computes the vectors that are missing.
    index_library(()) -> ();
    /// Indexes the library if vectors were damaged or another embedder's. Run it before a search.
    restore_vectors(()) -> ();
    /// Fails on a name that none of the library's collections has.
    require_collections(Vec<String>) -> ();
    get_document(String) -> Option<Document>;
    list_documents(ListRequest) -> Listing;
    /// The best documents, best first.
    search_library(SearchRequest) -> Vec<SearchHit>;
    /// Takes ids, and returns how many of them the library held.
    remove_documents(Vec<String>) -> usize;
    /// Returns how many of the documents the library holds.
    move_documents(MoveRequest) -> usize;
    /// Returns how many of the documents the library holds.
    date_documents(DateRequest) -> usize;
    /// Sends the file in `exported` events, and returns the number of documents.
    export_library(ExportRequest) -> usize;
    import_part(ImportPart) -> AddReport;
    /// Fetches a page or PDF that the user named herself. Never give it a link from a page.
    read_url(String) -> Document;
}
