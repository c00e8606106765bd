use serde::{Deserialize, Serialize};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// Something that went wrong, in words for the user. It is never a verdict, and never holds a key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[error("{message} {next_step}")]
pub struct Failure {
    pub kind: FailureKind,
    /// The cause, as a whole sentence.
    pub message: String,
    /// What the user can do about it, as a whole sentence.
    pub next_step: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub remedy: Option<Remedy>,
}

/// What a host may offer in a button, so that it never has to read a message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Remedy {
    /// A browser may have kept this link from us, for want of access to its site.
    AllowLink { url: String },
    /// The same, for the pages that a web search found.
    AllowAllSites,
    /// The same, for a model's files: on a mirror, or else on the hub.
    AllowModels { mirror: Option<String> },
    /// The download for other languages would read this.
    AddLanguages,
    /// An interview in another language waits for `confirm_names`.
    ConfirmNames { id: String },
    /// A file's dates can be read once it is known whether the day comes first.
    ChooseDateOrder,
    /// The service answered, but its model wrote nothing usable.
    ChooseModel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    /// A text, file or row that cannot be used as it is.
    Input,
    /// A setting is missing or wrong.
    Settings,
    /// A service refused the key.
    Key,
    /// The account's money or allowance is spent, so waiting a moment does not help.
    Quota,
    /// A service could not be reached.
    Network,
    /// A service answered, but with an error or with nothing usable.
    Service,
    /// A link leads to a page that no longer exists.
    Gone,
    /// A model could not be downloaded or loaded.
    Model,
    Storage,
    Cancelled,
    /// A fault in Plumbline, or a worker that died.
    Internal,
}

impl Failure {
    pub fn new(
        kind: FailureKind,
        message: impl Into<String>,
        next_step: impl Into<String>,
    ) -> Self {
        Self { kind, message: message.into(), next_step: next_step.into(), remedy: None }
    }

    #[must_use]
    pub fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    pub fn internal(cause: impl std::fmt::Display) -> Self {
        Self::new(
            FailureKind::Internal,
            format!("Plumbline ran into a fault of its own: {cause}."),
            "Try again, and report it if it happens twice.",
        )
    }

    pub fn cancelled() -> Self {
        Self::new(FailureKind::Cancelled, "The job was cancelled.", "Start it again to finish it.")
    }
}
