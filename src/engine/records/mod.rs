//! The history, exports, `verify` and notes on domains.

pub(crate) mod domains;
pub(crate) mod export;
pub(crate) mod history;
pub(crate) mod verify;

use super::jobs::table::tasks;
use super::privacy::AnyReport;
use crate::provenance::{DomainList, DomainNote};
use crate::record::{
    Entry, HistoryListing, HistoryQuery, PublishRequest, Published, Restored, Review, ReviewChange,
    Verification,
};
use export::Exported;
use export::ReportExport;
use history::BackedUp;
use history::BackupPart;
use history::EntryIds;

tasks! {
    RecordTasks, run_records:
    publish(PublishRequest) -> Published;
    list_history(HistoryQuery) -> HistoryListing;
    /// Takes an id, or the start of one.
    get_entry(String) -> Entry;
    review_entry(ReviewChange) -> Review;
    /// Their claims leave the cache and the traces too, which are read once for all of them.
    remove_entry(EntryIds) -> ();
    /// Also clears the cache and the traces, which hold the same claims.
    clear_history(()) -> ();
    /// Sends the file in `exported` events.
    back_up_history(()) -> BackedUp;
    restore_history(BackupPart) -> Restored;
    export_reports(ReportExport) -> Exported;
    verify(AnyReport) -> Verification;
    /// As JSON, this is the file that a newsroom shares.
    list_domains(()) -> DomainList;
    /// Replaces the note on a domain. One that says nothing removes it.
    note_domain(DomainNote) -> DomainList;
    /// Takes a shared file's text. Its notes replace those on the same domains.
    import_domains(String) -> DomainList;
}
