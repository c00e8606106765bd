//! Results as files for others: exports and publications.

use crate::engine::privacy::AnyReport;
use crate::engine::{Engine, Events};
use crate::host::{Failure, FailureKind, Result};
use crate::record::{self, ExportFile, Format, Imprint, PublishRequest, Published, WordFile};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) const MOST_EXPORTED: usize = 2000;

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
    pub(crate) async fn publish(
        &self,
        request: PublishRequest,
        _: Events<'_>,
    ) -> Result<Published> {
        Ok(record::publish(request))
    }

    pub(crate) async fn export_reports(
        &self,
        request: ReportExport,
        events: Events<'_>,
    ) -> Result<Exported> {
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
}
