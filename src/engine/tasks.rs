//! Everything that a host can ask of the engine. The larger features keep their tables beside their code.

use serde_json::Value;

use super::auditing::{AuditRequest, AuditResult};
use super::browsing::{ListRequest, Listing, SearchHit, SearchRequest};
use super::check_request::CheckRequest;
use super::requests::{AddReport, FileReport, SetupInfo, SourceTest};
use super::scanning::{LinkReport, View};
use super::shelving::{DateRequest, FileRequest, MoveRequest};
use super::spending::Usage;
use super::table::tasks;
use super::tracing::Running;
use super::transfer::{ExportRequest, ImportPart};
use super::{Engine, Events, JobEvent, Settings};
use crate::check::{ClaimResult, ExamResult, Method, Report};
use crate::claims::{Claim, RatedSentence};
use crate::eval::{Labelled, LabelledCase, Replay, Scores};
use crate::host::{Failure, Result};
use crate::library::Document;
use crate::llm::LlmSettings;
use crate::sources::ZoteroSettings;

impl Engine {
    /// Runs the task of that name. Dropping the future cancels it; call `save_traces` then.
    pub async fn run(&self, task: &str, input: Value, events: Events<'_>) -> Result<Value> {
        // Read here, so that not even a request that is refused leaves a trace.
        let says = |field| input.get(field) == Some(&Value::Bool(true));
        let job = self.for_job(task, says("is_private"), says("is_in_batch"));
        let mut running = Running { job: &job, failure: Some(Failure::cancelled()) };
        let tell = |on| events(JobEvent::Waiting { on });
        let output = job.network.waits.watch(job.dispatch(task, input, events), tell).await;
        running.failure = output.as_ref().err().cloned();
        drop(running);
        self.save_traces(events).await;
        output
    }

    async fn report_of(&self, results: Vec<ClaimResult>, _: Events<'_>) -> Result<Report> {
        let settings = self.settings();
        Ok(Report::of(results, Method::current(settings.needs_judge(), settings.judge_size())))
    }

    async fn dispatch(&self, task: &str, mut input: Value, events: Events<'_>) -> Result<Value> {
        if let Some(output) = self.run_basic(task, &mut input, events).await? {
            return Ok(output);
        }
        if let Some(output) = self.run_deliberation(task, &mut input, events).await? {
            return Ok(output);
        }
        if let Some(output) = self.run_drafting(task, &mut input, events).await? {
            return Ok(output);
        }
        if let Some(output) = self.run_stories(task, &mut input, events).await? {
            return Ok(output);
        }
        if let Some(output) = self.run_anonymising(task, &mut input, events).await? {
            return Ok(output);
        }
        if let Some(output) = self.run_tracing(task, &mut input, events).await? {
            return Ok(output);
        }
        if let Some(output) = self.run_records(task, &mut input, events).await? {
            return Ok(output);
        }
        Err(Failure::internal(format!("there is no task \"{task}\"")))
    }
}

#[cfg(test)]
#[derive(ts_rs::TS)]
#[expect(dead_code, reason = "only its TypeScript form is used")]
pub(super) struct Tasks {
    #[ts(flatten)]
    basic: BasicTasks,
    #[ts(flatten)]
    deliberation: super::deliberation::DeliberationTasks,
    #[ts(flatten)]
    drafting: super::drafting::DraftTasks,
    #[ts(flatten)]
    stories: super::stories::StoryTasks,
    #[ts(flatten)]
    anonymising: super::anonymising::AnonymisingTasks,
    #[ts(flatten)]
    tracing: super::tracing::TracingTasks,
    #[ts(flatten)]
    records: super::records::RecordTasks,
}

tasks! {
    BasicTasks, run_basic:
    /// Applies to the jobs that start afterwards.
    configure(Settings) -> ();
    setup_info(()) -> SetupInfo;
    /// Downloads and loads the models that the settings need.
    prepare_models(()) -> ();
    /// Downloads the models for other languages, and indexes the library with them.
    prepare_languages(()) -> ();
    /// Deletes those models, and what an unfinished download left of them.
    remove_languages(()) -> ();
    list_llm_models(LlmSettings) -> Vec<String>;
    test_llm(LlmSettings) -> ();
    /// Sets the model exam, in a dozen short calls, and keeps the result.
    examine_llm(LlmSettings) -> ExamResult;
    /// The result that was kept. It calls no LLM.
    exam_result(LlmSettings) -> Option<ExamResult>;
    /// Makes a real query, and says in one sentence what came of it.
    test_source(SourceTest) -> String;
    /// A `notice` event names each item that had no text or was cut short.
    read_zotero(ZoteroSettings) -> Vec<Document>;
    check(CheckRequest) -> Report;
    /// The report of a check that was stopped, from the results that its events gave.
    report_of(Vec<ClaimResult>) -> Report;
    /// The claims that a scan would check. It needs no model.
    find_claims(CheckRequest) -> Vec<Claim>;
    /// The claims of a scan that are in view are checked next.
    look_at(View) -> ();
    /// Asks of each linked sentence whether the linked page says this.
    audit_links(CheckRequest) -> LinkReport;
    /// Takes the name of a scanned page, if any.
    usage(Option<String>) -> Usage;
    audit(AuditRequest) -> AuditResult;
    score(Vec<Labelled>) -> Scores;
    /// Decides saved cases again, and counts what each rule stopped. It needs no model.
    replay(Vec<LabelledCase>) -> Replay;
    clear_cache(()) -> ();
    /// Each sentence of a text, and whether it is worth checking. It needs no model.
    rate_sentences(String) -> Vec<RatedSentence>;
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
