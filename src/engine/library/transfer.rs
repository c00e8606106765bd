//! A library as one JSONL file: a header, then a document a line. It travels in parts.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::added::AddReport;
use crate::engine::{Engine, Events, JobEvent};
use crate::host::{Failure, FailureKind, Result};
use crate::library::place_imported;

const FORMAT: &str = "plumbline-library-export";
const VERSION: u32 = 1;
const PART_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    /// Shows whether the file was cut short.
    #[serde(default)]
    documents: usize,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ExportRequest {
    pub collection: Option<String>,
}

/// Some lines of an export. `importLibrary` in `pkg/runtime/transfer.ts` cuts a file into these.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportPart {
    /// The file's first line.
    pub header: String,
    pub lines: Vec<String>,
    /// How many lines stand between the header and these.
    pub offset: usize,
    pub is_last: bool,
}

impl Engine {
    pub(crate) async fn export_library(
        &self,
        ExportRequest { collection }: ExportRequest,
        events: Events<'_>,
    ) -> Result<usize> {
        self.library()?.require_collections(collection.as_slice()).await?;
        let mut documents = self.library()?.documents().await?;
        documents.retain(|document| collection.is_none() || document.collection == collection);
        documents.sort_by(|a, b| a.id.cmp(&b.id));
        let total = documents.len();
        let mut text = line(&Header { format: FORMAT.into(), version: VERSION, documents: total });
        for (done, document) in documents.iter().enumerate() {
            if text.len() >= PART_BYTES {
                events(JobEvent::Exported { text: std::mem::take(&mut text), done, total });
                // Lets other jobs in, and a cancellation.
                self.network.clock.sleep(Duration::ZERO).await;
            }
            text += &line(document);
        }
        events(JobEvent::Exported { text, done: total, total });
        Ok(total)
    }

    pub(crate) async fn import_part(
        &self,
        ImportPart { header, lines, offset, is_last }: ImportPart,
        events: Events<'_>,
    ) -> Result<AddReport> {
        let total = read_header(&header)?.documents;
        let (mut documents, mut faults) = (Vec::new(), Vec::new());
        for (number, line) in (offset + 2..).zip(&lines) {
            match serde_json::from_slice(line.as_bytes()) {
                Ok(document) => documents.push(document),
                Err(_) => faults.push(damage(format!("Line {number} of the export is damaged."))),
            }
        }
        let read = offset + lines.len();
        if is_last && read < total {
            faults.push(damage(format!("The export ends after {read} of its {total} documents.")));
        }
        let progress = |done, _| events(JobEvent::Stored { done: offset + done, total });
        let _turn = self.library()?.turn_to_place().await;
        place_imported(&self.library()?.documents().await?, &mut documents);
        let mut report = self.store(documents, &progress).await?;
        report.refused.extend(faults);
        Ok(report)
    }
}

fn line(value: &impl Serialize) -> String {
    format!("{}\n", json!(value))
}

fn read_header(line: &str) -> Result<Header> {
    let refuse = |message, next_step| Err(Failure::new(FailureKind::Input, message, next_step));
    match serde_json::from_str::<Header>(line).ok().filter(|header| header.format == FORMAT) {
        None => refuse(
            "This file is not an export of a Plumbline library.".to_owned(),
            "To put an ordinary file in the library, add it instead.",
        ),
        Some(Header { version, .. }) if version > VERSION => refuse(
            format!("The export has version {version}, and this Plumbline reads up to {VERSION}."),
            "Update Plumbline. The library has not been changed.",
        ),
        Some(header) => Ok(header),
    }
}

fn damage(message: String) -> Failure {
    Failure::new(FailureKind::Input, message, "The rest went in. Export again to get everything.")
}
