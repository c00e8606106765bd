//! Everything that a host can ask of the engine. One table makes the dispatch and the TypeScript types.

use serde_json::Value;

use super::auditing::{AuditRequest, AuditResult};
use super::browsing::{ListRequest, Listing, SearchHit, SearchRequest};
use super::check_request::CheckRequest;
use super::requests::{AddReport, SetupInfo};
use super::shelving::MoveRequest;
use super::transfer::{ExportRequest, ImportPart};
use super::{Engine, Events, Settings};
use crate::check::{ExamResult, Report};
use crate::claims::RatedSentence;
use crate::eval::{Labelled, Scores};
use crate::host::{Failure, FailureKind, Result};
use crate::library::Document;
use crate::llm::LlmSettings;
use crate::sources::{PushReport, SourceSettings, ZoteroSettings};

macro_rules! tasks {
    ($($(#[doc = $doc:literal])* $name:ident($input:ty) -> $output:ty;)*) => {
        impl Engine {
            /// Runs the task of that name. Dropping the future cancels it.
            pub async fn run(&self, task: &str, input: Value, events: Events<'_>) -> Result<Value> {
                match task {
                    $(stringify!($name) => {
                        let input: $input = serde_json::from_value(input).map_err(|error| unfit(task, &error))?;
                        let output: $output = self.$name(input, events).await?;
                        serde_json::to_value(output).map_err(Failure::internal)
                    })*
                    _ => Err(Failure::internal(format!("there is no task \"{task}\""))),
                }
            }
        }

        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[expect(dead_code, reason = "only its TypeScript form is used")]
        pub(super) struct Tasks {
            $($(#[doc = $doc])* $name: Task<$input, $output>,)*
        }
    };
}

tasks! {
    /// Applies to the jobs that start afterwards.
    configure(Settings) -> ();
    setup_info(()) -> SetupInfo;
    /// Downloads and loads the models that the settings need.
    prepare_models(()) -> ();
    list_llm_models(LlmSettings) -> Vec<String>;
    test_llm(LlmSettings) -> ();
    /// Sets the model exam, in a dozen short calls, and keeps the result.
    examine_llm(LlmSettings) -> ExamResult;
    /// The result that was kept. It calls no LLM.
    exam_result(LlmSettings) -> Option<ExamResult>;
    /// Makes a real query, and says in one sentence what came of it.
    test_source(SourceSettings) -> String;
    /// Copies the library into an Elasticsearch or OpenSearch index, which it creates if need be.
    push_library(SourceSettings) -> PushReport;
    /// A `notice` event names each item that had no text or was cut short.
    read_zotero(ZoteroSettings) -> Vec<Document>;
    check(CheckRequest) -> Report;
    audit(AuditRequest) -> AuditResult;
    score(Vec<Labelled>) -> Scores;
    clear_cache(()) -> ();
    /// Each sentence of a text, and whether it is worth checking. It needs no model.
    rate_sentences(String) -> Vec<RatedSentence>;
    /// On return the documents are stored, and can be found by keyword. One that names no
    /// collection stays in the collection of the document that it replaces.
    add_documents(Vec<Document>) -> AddReport;
    /// Computes the vectors that are missing.
    index_library(()) -> ();
    get_document(String) -> Option<Document>;
    list_documents(ListRequest) -> Listing;
    /// The best documents, best first.
    search_library(SearchRequest) -> Vec<SearchHit>;
    /// Takes ids, and returns how many of them the library held.
    remove_documents(Vec<String>) -> usize;
    /// Returns how many of the documents the library holds.
    move_documents(MoveRequest) -> usize;
    /// Sends the file in `exported` events, and returns the number of documents.
    export_library(ExportRequest) -> usize;
    import_part(ImportPart) -> AddReport;
    /// Fetches a page or PDF that the user named herself. Never give it a link from a page.
    read_url(String) -> Document;
}

#[cfg(test)]
#[derive(ts_rs::TS)]
#[expect(dead_code, reason = "only its TypeScript form is used")]
struct Task<Input, Output> {
    input: Input,
    output: Output,
}

fn unfit(task: &str, error: &serde_json::Error) -> Failure {
    // Serde quotes the value that it refused, which could be a key.
    let cause: String = error.to_string().split('"').step_by(2).collect::<Vec<_>>().join("…");
    Failure::new(
        FailureKind::Input,
        format!("The input of \"{task}\" has the wrong form: {cause}."),
        "Correct it and try again.",
    )
}
