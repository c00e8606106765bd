//! The tasks of the debate and the panel.
#![allow(unused, clippy::all)]

use serde::Serialize;

use super::table::tasks;

tasks! {
    DeliberationTasks, run_deliberation:
    estimate(()) -> ();
}

impl super::Engine {
    async fn estimate(&self, (): (), _: super::Events<'_>) -> crate::host::Result<()> {
        Err(crate::host::Failure::internal("this task is not built yet"))
    }
}

/// The debates and panels that are running.
#[derive(Default)]
pub(super) struct Deliberations {}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum DeliberationEvent {
    Started,
}
