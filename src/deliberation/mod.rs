//! What a debate and a panel share: the search tool, the citation form, and the audit of each point.

mod amount;
mod asking;
mod caveats;
mod conflicts;
#[cfg(test)]
pub mod fakes;
mod figures;
mod layout;
mod passages;
mod point;
mod proceedings;
mod query;
mod quoting;
mod reference;
mod searching;
#[cfg(test)]
mod tests;
mod vetting;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use jiff::civil::Date;

pub use amount::Amount;
pub use asking::{choice, list, list_of, object, prose_of, text_of, texts_of};
pub use conflicts::{Contradiction, Severity};
pub use point::{Confidence, Point, is_same_work, overlap};
pub use proceedings::{CommonEvent, Coverage, Estimate, Mode, Proceedings, SearchRecord, Setback};
pub use quoting::worth_quoting;
pub use vetting::{Draft, MOST_AUDIT_CALLS, draft_fields};

use crate::audit::{Auditor, Days};
use crate::check::Examiner;
use crate::host::{Failure, FailureKind, Result};
use crate::library::Document;
use crate::models::Models;
use crate::retrieve::{Found, Retriever, as_interview};
use crate::text::Language;
pub use crate::text::counted;
use passages::Passages;
pub use query::Search;

/// The user's LLM, and the one that audits it. They may be the same.
pub struct Llms {
    pub speaker: Rc<Examiner>,
    pub auditor: Rc<Examiner>,
}

/// One debate or panel: its sources, its models, and a record of all that they did.
pub struct Deliberation<'a> {
    /// The motion or the question.
    pub text: String,
    llms: Option<Llms>,
    retriever: Retriever,
    as_of: Date,
    language: Language,
    use_judge: bool,
    /// Those that the user handed in.
    documents: Vec<Rc<Document>>,
    searches_sources: bool,
    passages: Passages,
    searches: Vec<SearchRecord>,
    searched: Vec<String>,
    /// What the services had on the deliberation's own text, once a speaker's queries had to stay here.
    public_finds: Option<Vec<Found>>,
    /// The closest passage of each document that a search turned up, relevant or not.
    turned_up: Vec<Found>,
    /// Says how many amounts were found and not quoted.
    other_figures: Option<String>,
    /// How many other quotes there was no room for.
    left_out: usize,
    setbacks: RefCell<Vec<Setback>>,
    calls: Cell<usize>,
    events: &'a dyn Fn(CommonEvent),
}

impl<'a> Deliberation<'a> {
    /// If the retriever has `given` documents, its other sources are never asked.
    pub fn new(
        text: &str,
        mut retriever: Retriever,
        as_of: Date,
        llms: Option<Llms>,
        use_judge: bool,
        events: &'a dyn Fn(CommonEvent),
    ) -> Result<Self> {
        let language = Language::of(text);
        let refusal = retriever.pack.refusal(language);
        let use_judge = use_judge && refusal.is_none();
        if let Some(refusal) = refusal.filter(|_| llms.is_none()) {
            return Err(refusal);
        }
        retriever.protect_given();
        retriever.profiler.as_of = Some(as_of);
        let given = retriever.given.take();
        Ok(Self {
            text: text.split_whitespace().collect::<Vec<_>>().join(" "),
            llms,
            retriever,
            as_of,
            language,
            use_judge,
            searches_sources: given.is_none(),
            documents: given.unwrap_or_default(),
            passages: Passages::default(),
            searches: Vec::new(),
            searched: Vec::new(),
            public_finds: None,
            turned_up: Vec::new(),
            other_figures: None,
            left_out: 0,
            setbacks: RefCell::default(),
            calls: Cell::new(0),
            events,
        })
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// Those that can read these passages on its topic.
    pub fn models_for<'f>(&self, found: impl Iterator<Item = &'f Found> + Clone) -> &dyn Models {
        &**self.retriever.models_for(self.language, found).unwrap_or(&self.retriever.models)
    }

    pub fn has_llm(&self) -> bool {
        self.llms.is_some()
    }

    /// A document replaces an earlier one with its id.
    pub fn add(&mut self, documents: &[Rc<Document>]) {
        for document in documents {
            // Before any call, since the motion itself may name someone who was interviewed.
            if document.is_interview() {
                self.retriever.gate.protect(as_interview(document));
            }
            self.documents.retain(|earlier| earlier.id != document.id);
            self.documents.push(document.clone());
        }
    }

    /// Records that one part of the work failed, so that the rest can go on.
    pub fn note(&self, during: &str, failure: Failure) {
        let setback = Setback { during: during.to_owned(), failure };
        if !self.setbacks.borrow().contains(&setback) {
            self.setbacks.borrow_mut().push(setback.clone());
            (self.events)(CommonEvent::Setback { setback });
        }
    }

    /// The result, or `None` once its failure is recorded.
    pub fn salvage<T>(&self, during: &str, result: Result<T>) -> Option<T> {
        result.map_err(|failure| self.note(during, failure)).ok()
    }

    pub fn auditor(&self) -> Auditor<'_> {
        Auditor {
            retriever: &self.retriever,
            days: Days { as_of: self.as_of, today: self.retriever.today() },
            use_judge: self.use_judge,
            language: self.language,
        }
    }
}

/// Whether every later call would fail in the same way.
pub fn is_lasting(failure: &Failure) -> bool {
    use FailureKind::{Key, Model, Quota, Settings};
    matches!(failure.kind, Key | Model | Quota | Settings)
}
