//! The tasks that keep names on the device.
#![allow(unused, clippy::all)]

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::table::tasks;
use super::{Engine, Host};
use crate::host::Result;
use crate::models::Models;
use crate::privacy::Gate;

tasks! {
    AnonymisingTasks, run_anonymising:
    anonymize(()) -> ();
}

impl super::Engine {
    async fn anonymize(&self, (): (), _: super::Events<'_>) -> crate::host::Result<()> {
        Err(crate::host::Failure::internal("this task is not built yet"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct PrivacySettings {}

/// What the gates of all jobs share.
pub(super) struct Anonymiser {}

impl Anonymiser {
    pub(super) fn new(host: &Host) -> Self {
        Self {}
    }
}

impl Engine {
    /// The gate of one job. A private window's job stores nothing.
    pub(super) fn gate(&self, models: &Rc<dyn Models>, is_private: bool) -> Rc<Gate> {
        Rc::default()
    }

    /// Changes whenever the gate would treat a text differently, so that no cached result outlives that.
    pub(super) async fn gate_state(&self) -> Result<String> {
        Ok(String::new())
    }
}
