//! Settings, models, the LLM and the sources.

pub(crate) mod languages;
pub(crate) mod llm;
pub(crate) mod models;
pub(crate) mod settings;
pub(crate) mod sources;

use super::jobs::table::tasks;
use crate::check::ExamResult;
use crate::library::Document;
use crate::llm::LlmSettings;
use crate::sources::ZoteroSettings;
use models::SetupInfo;
use settings::Settings;
use sources::SourceTest;

tasks! {
    SetupTasks, run_setup:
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
}
