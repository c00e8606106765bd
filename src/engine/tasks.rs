//! Runs a task by its name.

use serde_json::Value;

use super::jobs::tracing::Running;
use super::{Engine, Events, JobEvent};
use crate::host::{Failure, Result};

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

    async fn dispatch(&self, task: &str, mut input: Value, events: Events<'_>) -> Result<Value> {
        macro_rules! try_each {
            ($($table:ident),*) => {$(
                if let Some(output) = self.$table(task, &mut input, events).await? {
                    return Ok(output);
                }
            )*};
        }
        try_each!(run_setup, run_checks, run_library, run_deliberation, run_drafting);
        try_each!(run_stories, run_anonymising, run_tracing, run_records);
        Err(Failure::internal(format!("there is no task \"{task}\"")))
    }
}

#[cfg(test)]
#[derive(ts_rs::TS)]
#[expect(dead_code, reason = "only its TypeScript form is used")]
pub(crate) struct Tasks {
    #[ts(flatten)]
    setup: super::setup::SetupTasks,
    #[ts(flatten)]
    checks: super::checks::CheckTasks,
    #[ts(flatten)]
    library: super::library::LibraryTasks,
    #[ts(flatten)]
    deliberation: super::deliberations::DeliberationTasks,
    #[ts(flatten)]
    drafting: super::drafts::check::DraftTasks,
    #[ts(flatten)]
    stories: super::drafts::stories::StoryTasks,
    #[ts(flatten)]
    anonymising: super::privacy::AnonymisingTasks,
    #[ts(flatten)]
    tracing: super::jobs::tracing::TracingTasks,
    #[ts(flatten)]
    records: super::records::RecordTasks,
}
