use serde::Serialize;

use crate::check::{ClaimResult, LinkResult, LinkedSentence};
use crate::claims::Claim;
use crate::debate::DebateEvent;
use crate::deliberation::CommonEvent;
use crate::draft::Sentence;
use crate::host::Failure;
use crate::panel::PanelEvent;
use crate::retrieve::Excerpt;

/// What a job tells of itself while it runs. `index` is a claim's place in the `claims` event.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum JobEvent {
    Claims {
        claims: Vec<Claim>,
    },
    /// Comes before the judge is needed, so also while it downloads.
    Nearest {
        index: usize,
        passages: Vec<Excerpt>,
    },
    /// The service that a check has waited for the longest, or none once it works on the device again.
    Waiting {
        on: Option<String>,
    },
    Result {
        index: usize,
        result: ClaimResult,
    },
    /// A sentence of a draft has been checked.
    Sentence {
        index: usize,
        sentence: Box<Sentence>,
    },
    Links {
        links: Vec<LinkedSentence>,
    },
    /// `index` is its place in the `links` event.
    Link {
        index: usize,
        result: LinkResult,
    },
    /// A step of a debate or a panel.
    Deliberation {
        event: DeliberationEvent,
    },
    /// Documents that are safely in the library.
    Stored {
        done: usize,
        total: usize,
    },
    /// The next part of an export's file, and the documents written so far.
    Exported {
        text: String,
        done: usize,
        total: usize,
    },
    /// Items or passages that have been read from a service, or sent to one.
    Transferring {
        done: usize,
        total: usize,
    },
    /// Something was left out, and the job goes on.
    Notice {
        failure: Failure,
    },
    /// Passages that have their vectors.
    Indexing {
        done: usize,
        total: usize,
    },
}

/// Each has a `step` that tells it from all others.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum DeliberationEvent {
    Either(CommonEvent),
    Debate(DebateEvent),
    Panel(PanelEvent),
}
