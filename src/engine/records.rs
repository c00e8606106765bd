//! The tasks that keep results, hand them on, and check them again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::anonymising::AnyReport;
use super::table::tasks;
use super::{Engine, Events, JobEvent, Settings};
use crate::check::{ClaimResult, Decision};
use crate::host::{Failure, FailureKind, Result};
use crate::models::{JudgeSize, Role, model_info};
use crate::provenance::{DomainList, DomainNote};
use crate::record::{
    self, Entry, ExportFile, Format, HistoryListing, HistoryQuery, Imprint, PublishRequest,
    Published, Restored, Review, ReviewChange, Verification, WordFile,
};
use crate::trace::Deleted;

const MOST_EXPORTED: usize = 2000;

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

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum EntryIds {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BackedUp {
    pub entries: usize,
    /// The ids of the entries that could not be read.
    pub left_out: Vec<String>,
}

/// Whole lines of a backup.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct BackupPart {
    pub text: String,
    /// The number of its first line, for messages.
    pub first_line: Option<usize>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ReportExport {
    pub format: Format,
    /// Entries of the history, with their reviews.
    pub ids: Option<Vec<String>>,
    /// Reports that are not in the history.
    #[cfg_attr(
        test,
        ts(type = "Array<Report | DebateReport | PanelReport | DraftReport>", optional)
    )]
    pub reports: Option<Vec<Value>>,
    /// The user has been warned, and wants private text included.
    pub include_private: Option<bool>,
    /// Leaves out the user's notes, and the reasons for her rulings.
    pub without_notes: Option<bool>,
    /// With pseudonyms in place of the protected names.
    pub anonymize: Option<bool>,
    pub imprint: Option<Imprint>,
    /// For `docx`: the file that a draft in `reports` was read from. An entry has its own.
    pub word_file: Option<WordFile>,
    /// It comes from a private window, so nothing of it is stored.
    pub is_private: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exported {
    /// Absent if it would hold private text, and `include_private` was not set.
    pub file: Option<ExportFile>,
    /// The titles of the private texts that it holds, or would hold, and the notes.
    pub private_sources: Vec<String>,
}

impl Engine {
    /// Puts a report in the history, and returns its id. A fault is told, and costs no result.
    pub(super) async fn keep(
        &self,
        report: Value,
        page: [Option<String>; 2],
        events: Events<'_>,
    ) -> Option<String> {
        let [url, title] = page;
        let keeping = async {
            let entry = Entry::new(record::for_keeping(report), url, title)?;
            let id = entry.id.clone();
            self.history.add_result(entry).await.map(|()| id)
        };
        let notice = |failure: Failure| {
            let message =
                format!("The result could not be kept in the history. {}", failure.message);
            events(JobEvent::Notice { failure: Failure { message, ..failure } });
        };
        keeping.await.map_err(notice).ok()
    }

    /// What a person has ruled on this claim and evidence. A fault is told, and costs no result.
    pub(super) async fn ruling_on(
        &self,
        result: &ClaimResult,
        is_private: Option<bool>,
        events: Events<'_>,
    ) -> Option<Decision> {
        let notice = |failure: Failure| {
            let message = format!("Your earlier rulings could not be read. {}", failure.message);
            events(JobEvent::Notice { failure: Failure { message, ..failure } });
        };
        self.history.ruling_on(result, is_private == Some(true)).await.map_err(notice).ok()?
    }

    /// Removes the entry of a verdict that no longer stands, unless a person has worked on it.
    pub(super) async fn withdraw(&self, id: &str) {
        if self.history.get(id).await.is_ok_and(|entry| entry.review == Review::default()) {
            let _ = self.history.remove(id).await;
        }
    }

    async fn publish(&self, request: PublishRequest, _: Events<'_>) -> Result<Published> {
        Ok(record::publish(request))
    }

    async fn list_history(&self, query: HistoryQuery, _: Events<'_>) -> Result<HistoryListing> {
        self.history.list(&query).await
    }

    async fn get_entry(&self, id: String, _: Events<'_>) -> Result<Entry> {
        let entry = self.history.get(&id).await?;
        Ok(Entry { report: entry.report.for_reading(), ..entry })
    }

    async fn review_entry(&self, change: ReviewChange, _: Events<'_>) -> Result<Review> {
        self.history.review(&change, self.network.clock.now()).await
    }

    async fn remove_entry(&self, ids: EntryIds, events: Events<'_>) -> Result<()> {
        let ids: BTreeSet<_> = match ids {
            EntryIds::One(id) => [id].into(),
            EntryIds::Several(ids) => ids.into_iter().collect(),
        };
        let mut subjects = Vec::new();
        for id in &ids {
            subjects.extend(self.history.subjects(id).await?);
        }
        if subjects.len() == ids.len() {
            let subjects = subjects.concat();
            let deleted = || Deleted::subjects(&subjects);
            self.cache.forget(&deleted()).await?;
            self.forget_in_traces(deleted).await?;
        } else {
            self.clear_cache((), events).await?;
            self.clear_traces((), events).await?;
        }
        // The entries go last, so that a removal which fails can be asked for again.
        for id in &ids {
            self.history.remove(id).await?;
        }
        Ok(())
    }

    async fn clear_history(&self, (): (), events: Events<'_>) -> Result<()> {
        self.history.clear().await?;
        self.clear_cache((), events).await?;
        self.clear_traces((), events).await
    }

    async fn back_up_history(&self, (): (), events: Events<'_>) -> Result<BackedUp> {
        let (ids, mut backup) = (self.history.ids().await?, BackedUp::default());
        let total = ids.len();
        for id in ids {
            let Ok(text) = self.history.line(&id).await else {
                backup.left_out.push(id);
                continue;
            };
            backup.entries += 1;
            events(JobEvent::Exported { text, done: backup.entries, total });
        }
        Ok(backup)
    }

    async fn restore_history(&self, part: BackupPart, _: Events<'_>) -> Result<Restored> {
        self.history.restore(&part.text, part.first_line.unwrap_or(1)).await
    }

    async fn export_reports(&self, request: ReportExport, events: Events<'_>) -> Result<Exported> {
        let (ids, reports) = (request.ids.unwrap_or_default(), request.reports.unwrap_or_default());
        if ids.len() + reports.len() > MOST_EXPORTED {
            let message = format!("An export holds at most {MOST_EXPORTED} results.");
            return Err(Failure::new(
                FailureKind::Input,
                message,
                "Choose fewer, or back up the history.",
            ));
        }
        let mut entries = Vec::new();
        for id in ids {
            entries.push(self.history.get(&id).await?);
        }
        for report in reports {
            entries
                .push(self.history.with_rulings(report, request.is_private == Some(true)).await?);
        }
        if request.without_notes == Some(true) {
            let mut all = json!(entries);
            record::remove_notes(&mut all);
            entries = serde_json::from_value(all).map_err(Failure::internal)?;
        }
        let private_sources = record::private_sources(&entries, request.format);
        if !private_sources.is_empty() && request.include_private != Some(true) {
            return Ok(Exported { file: None, private_sources });
        }
        let mut original = request.word_file;
        if let [entry] = &entries[..]
            && let Some(draft) = entry.report.draft()
            && request.format == Format::Docx
            && original.is_none()
        {
            original = self.history.word_file_of(draft).await?;
        }
        if request.anonymize == Some(true) {
            let all = AnyReport { report: json!(entries), is_private: request.is_private };
            entries = serde_json::from_value(self.anonymize_report(all, events).await?.report)
                .map_err(Failure::internal)?;
        }
        let imprint = request.imprint.unwrap_or_default();
        let file = record::export(&entries, request.format, &imprint, original)?;
        Ok(Exported { file: Some(file), private_sources })
    }

    /// A report is read by the judge that made it, but none but the light one is downloaded unasked.
    async fn verify(&self, file: AnyReport, _: Events<'_>) -> Result<Verification> {
        let settings = self.settings();
        let is_stored = self.has_language_models().await?;
        let hunter = async |size| {
            let (judge, other_languages) = (Some(size), Some(is_stored));
            self.under(&Settings { judge, other_languages, ..Settings::clone(&settings) })
                .hunter(false)
                .await
        };
        let (light, large) = (hunter(JudgeSize::Light).await?, hunter(JudgeSize::Large).await?);
        let may_use_large = settings.judge_size() == JudgeSize::Large
            || model_info(&*self.model_storage, Role::LargeJudge).await?.installed;
        record::verify(&file.report, &light, may_use_large.then_some(&large)).await
    }

    pub(super) async fn list_domains(&self, (): (), _: Events<'_>) -> Result<DomainList> {
        DomainList::load(&*self.record_storage).await
    }

    async fn note_domain(&self, note: DomainNote, _: Events<'_>) -> Result<DomainList> {
        DomainList::change(&*self.record_storage, vec![note]).await
    }

    async fn import_domains(&self, file: String, _: Events<'_>) -> Result<DomainList> {
        DomainList::import(&*self.record_storage, &file).await
    }
}
