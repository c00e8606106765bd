//! The tasks of the desk: a story's rulings and sign-off, and its place in the history.

use serde::{Deserialize, Serialize};

use crate::draft::{DeskAction, DraftReport};
use crate::engine::jobs::table::tasks;
use crate::engine::{Engine, Events, JobEvent};
use crate::host::{Failure, Result};
use crate::library::Document;
use crate::record::{Papers, Story, WordFile};

tasks! {
    StoryTasks, run_stories:
    /// Run it after each `draft`, unless no history is kept. It replaces the story's entry, but
    /// not her note, her later rulings or a later version. A fault is a `notice`, and costs no result.
    keep_story(StoryToKeep) -> KeptStory;
    /// Rules on a finding or signs off, and returns the report to go on with.
    act_on_story(DeskRequest) -> DraftReport;
    /// Takes an entry's id, or the start of one.
    open_story(String) -> Story;
    /// Takes the `url` that a story was kept with, and returns its last report.
    find_story(String) -> Option<DraftReport>;
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct StoryToKeep {
    pub report: DraftReport,
    /// Those that `draft` was given.
    pub sources: Vec<Document>,
    /// The file from which this very text was read.
    pub word_file: Option<WordFile>,
    /// The page or the file that the draft came from.
    pub url: Option<String>,
    /// It comes from a private window, so nothing of it is stored.
    pub is_private: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeptStory {
    /// Of its entry. Absent if it was not kept.
    pub id: Option<String>,
    /// With any later rulings that the history had.
    pub report: DraftReport,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct DeskRequest {
    pub report: DraftReport,
    pub change: DeskAction,
    /// Also changes the story's entry, if the history has one.
    pub keep: Option<bool>,
    /// It comes from a private window, so nothing of it is stored.
    pub is_private: Option<bool>,
}

impl Engine {
    async fn keep_story(&self, story: StoryToKeep, events: Events<'_>) -> Result<KeptStory> {
        let StoryToKeep { report, sources, word_file, url, is_private } = story;
        if is_private == Some(true) {
            return Ok(KeptStory { id: None, report });
        }
        let keeping = async {
            self.history.keep_story(report.clone(), Papers::new(sources, word_file)?, url).await
        };
        match keeping.await {
            Ok((id, report)) => Ok(KeptStory { id: Some(id), report }),
            Err(failure) => {
                let message =
                    format!("The story could not be kept in the history. {}", failure.message);
                events(JobEvent::Notice { failure: Failure { message, ..failure } });
                Ok(KeptStory { id: None, report })
            }
        }
    }

    async fn act_on_story(&self, request: DeskRequest, _: Events<'_>) -> Result<DraftReport> {
        let DeskRequest { mut report, change, keep, is_private } = request;
        let now = self.network.clock.now();
        if keep == Some(true) && is_private != Some(true) {
            return self.history.act_on_story(&report, &change, now).await;
        }
        report.act(&change, &now.to_string()).map(|()| report)
    }

    async fn open_story(&self, id: String, _: Events<'_>) -> Result<Story> {
        self.history.story(&id).await
    }

    async fn find_story(&self, url: String, _: Events<'_>) -> Result<Option<DraftReport>> {
        let entry = self.history.story_from(&url).await?;
        Ok(entry.and_then(|entry| entry.report.draft().cloned()))
    }
}
