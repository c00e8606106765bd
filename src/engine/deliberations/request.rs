//! What a debate or a panel is asked to do, and the limits on it.

use serde::Deserialize;

use crate::debate::{Direction, Lens, MOST_ROUNDS, USUAL_ROUNDS};
use crate::engine::limits::{publication_date, text_within_limit};
use crate::host::{Failure, FailureKind, Result};
use crate::library::Document;
use crate::panel::Expert;

/// The judge reads 512 tokens, and needs room for the evidence.
const LONGEST_TEXT: usize = 1_000;
/// Documents that are handed in have no index, and are read again for each search.
const MOST_DOCUMENTS: usize = 1_000;
const MOST_DOCUMENT_BYTES: usize = 5_000_000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Topic {
    /// A debate's claim, hypothesis or policy statement, or a panel's question.
    pub text: String,
    /// The day as of which it is read, as `YYYY-MM-DD`. By default, today.
    pub date: Option<String>,
    /// Where it was published. That page is not its own evidence.
    pub url: Option<String>,
    /// The text around it on its page, by which copies of that page are known.
    pub context: Option<String>,
    /// The collections of the library to search. By default, all of it.
    pub collections: Option<Vec<String>>,
    /// Ids of documents to leave out.
    pub exclude: Option<Vec<String>>,
    /// Sources to leave out: `library`, or a place in the settings' list, from `0`.
    pub skip_sources: Option<Vec<String>>,
    /// Searched beside the library and the sources, and not stored.
    pub documents: Option<Vec<Document>>,
    /// Nothing but `documents` is searched.
    pub only_documents: Option<bool>,
    /// Another model at the same provider, for the audit, the jury and the contradictions.
    pub audit_model: Option<String>,
    /// Hides every name in what this job sends, whatever the settings say.
    pub anonymize: Option<bool>,
    /// Put the report in the history.
    pub keep: Option<bool>,
    /// It comes from a private window, so nothing of it is stored.
    pub is_private: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct DebateRequest {
    #[serde(flatten)]
    pub topic: Topic,
    /// From 1 to 6. By default, 2.
    pub rounds: Option<usize>,
    /// By default, the Empiricist and the Philosopher.
    pub lenses: Option<Vec<Lens>>,
    /// After each round but the last, it sends `paused` and waits for a `direction`.
    pub pause: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct PanelRequest {
    #[serde(flatten)]
    pub topic: Topic,
    /// By default, a router chooses.
    pub experts: Option<Vec<Expert>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SteerRequest {
    /// From the debate's `started` event.
    pub id: String,
    /// They are searched at once in a pause, and otherwise when the round is over.
    pub documents: Option<Vec<Document>>,
    /// A page or PDF to add, which the user named herself. Never give it a link from a page.
    pub url: Option<String>,
    pub direction: Option<Direction>,
}

fn refuse<T>(message: String, next_step: &str) -> Result<T> {
    Err(Failure::new(FailureKind::Input, message, next_step))
}

impl Topic {
    /// The page to keep it under, if it is to be kept.
    pub fn kept_under(&self) -> Option<[Option<String>; 2]> {
        (self.keep == Some(true) && self.is_private != Some(true)).then(|| [self.url.clone(), None])
    }

    pub(crate) fn validate(&self) -> Result<DocumentAllowance> {
        let documents = self.documents.as_deref().unwrap_or_default();
        let length = self.text.chars().count();
        if !self.text.contains(char::is_alphanumeric) {
            return refuse("The text is empty.".into(), "Give a claim or a question.");
        }
        if length > LONGEST_TEXT {
            return refuse(
                format!(
                    "The text is too long: it has {length} characters, and the limit is {LONGEST_TEXT}."
                ),
                "Give one claim or question, and add the rest as a document.",
            );
        }
        if self.only_documents == Some(true) && documents.is_empty() {
            return refuse(
                "Only the given documents are to be searched, but there are none.".into(),
                "Add a document, or search the other sources too.",
            );
        }
        text_within_limit(self.context.as_deref().unwrap_or_default())?;
        publication_date(self.date.as_deref())?;
        DocumentAllowance::default().after(documents)
    }
}

impl DebateRequest {
    pub(crate) fn rounds(&self) -> Result<usize> {
        match self.rounds.unwrap_or(USUAL_ROUNDS) {
            rounds @ 1..=MOST_ROUNDS => Ok(rounds),
            rounds => refuse(
                format!("A debate has 1 to {MOST_ROUNDS} rounds, not {rounds}."),
                "Choose a number in that range.",
            ),
        }
    }

    pub(crate) fn lenses(&self) -> Vec<Lens> {
        let chosen = self.lenses.as_deref().filter(|lenses| !lenses.is_empty());
        distinct(chosen.unwrap_or(&Lens::USUAL))
    }
}

impl PanelRequest {
    pub(crate) fn experts(&self) -> Vec<Expert> {
        distinct(self.experts.as_deref().unwrap_or_default())
    }
}

fn distinct<T: Copy + PartialEq>(items: &[T]) -> Vec<T> {
    let is_first = |(index, item): &(usize, &T)| !items[..*index].contains(item);
    items.iter().enumerate().filter(is_first).map(|(_, item)| *item).collect()
}

/// How much of the limit on documents one job has used.
#[derive(Clone, Copy, Default)]
pub(crate) struct DocumentAllowance {
    count: usize,
    bytes: usize,
}

impl DocumentAllowance {
    pub(crate) fn after(self, documents: &[Document]) -> Result<Self> {
        documents.iter().try_for_each(Document::validate)?;
        let count = self.count + documents.len();
        let bytes = self.bytes + documents.iter().map(|one| one.text.len()).sum::<usize>();
        if count > MOST_DOCUMENTS || bytes > MOST_DOCUMENT_BYTES {
            return refuse(
                format!(
                    "That makes {count} documents with {:.1} MB of text, and the limit is {MOST_DOCUMENTS} with {} MB.",
                    bytes as f64 / 1e6,
                    MOST_DOCUMENT_BYTES / 1_000_000
                ),
                "Add them to a collection of the library, which takes any number, and search that.",
            );
        }
        Ok(Self { count, bytes })
    }
}
