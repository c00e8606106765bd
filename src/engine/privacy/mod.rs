//! The tasks that keep names on the device.

mod confirming;
mod documents;
mod following;
mod versions;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::check::Alteration;
use crate::engine::jobs::table::tasks;
use crate::engine::{Engine, Events, Host, JobEvent};
use crate::host::{Failure, FailureKind, Result};
use crate::library::Library;
use crate::models::{ModelInfo, Models, Role, model_info};
use crate::privacy::{
    Anonymized, Gate, Interview, Matcher, NameConfirmation, NameCorrection, NameReview, NameStore,
    Names, Policy, borrowed_texts, mask_report, quoted_documents,
};
use crate::record::{mark_altered, notes_in, realign, remove_paths};
use crate::retrieve::texts_of;
use crate::sources::{PushReport, SourceSettings};
use confirming::NameReviewRequest;
use documents::LibraryInterviews;

/// About a quarter of an hour of the tagger's time.
const MOST_BYTES: usize = 1 << 20;

tasks! {
    AnonymisingTasks, run_anonymising:
    /// Hides every name in a text, whatever the settings say.
    anonymize(AnonymizeRequest) -> Anonymized;
    /// A text as it would be sent under the present settings.
    preview_text(AnonymizeRequest) -> Anonymized;
    /// Takes an id. The document as it would be sent under the present settings.
    preview_document(String) -> DocumentPreview;
    /// Any report, with the pseudonyms that would be sent in place of its names.
    anonymize_report(AnyReport) -> AnyReport;
    /// Returns how many of the documents the library holds.
    mark_interviews(MarkRequest) -> usize;
    /// Has the tagger read the interviews that it has not, with `indexing` events.
    find_names(()) -> NameList;
    /// It runs no model.
    list_names(()) -> NameList;
    correct_name(NameCorrection) -> NameList;
    /// The names found in interviews that wait for her, with `indexing` events.
    review_names(NameReviewRequest) -> Vec<NameReview>;
    /// Lets an interview in another language be sent, with pseudonyms.
    confirm_names(NameConfirmation) -> ();
    /// Copies the library into an Elasticsearch or OpenSearch index, which it creates if need be.
    /// Protected names are replaced in the text, the labels and the vectors.
    push_library(SourceSettings) -> PushReport;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct PrivacySettings {
    /// Hides the names in all outgoing text, and not only those that interviews hold.
    pub anonymize_everything: Option<bool>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct AnonymizeRequest {
    pub text: String,
    /// Its names are not added to the stored map.
    pub is_private: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DocumentPreview {
    pub id: Anonymized,
    pub title: Anonymized,
    pub text: Anonymized,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct AnyReport {
    #[cfg_attr(test, ts(type = "unknown"))]
    pub report: Value,
    /// Its names are not added to the stored map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_private: Option<bool>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkRequest {
    pub ids: Vec<String>,
    pub interview: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NameList {
    #[serde(flatten)]
    pub names: Names,
    /// It is fetched when anonymisation is first used.
    pub tagger: ModelInfo,
}

/// What the gates of all jobs share.
pub(crate) struct Anonymiser {
    name_store: Rc<NameStore>,
    interviews: Rc<LibraryInterviews>,
    /// Those that private windows handed in, newest first.
    held: RefCell<Vec<Rc<Interview>>>,
}

impl Anonymiser {
    pub(crate) fn new(host: &Host) -> Self {
        let interviews = Rc::new(LibraryInterviews::default());
        Self {
            name_store: Rc::new(NameStore::new(host.record_storage.clone(), interviews.clone())),
            interviews,
            held: RefCell::default(),
        }
    }

    fn name_store(&self, library: Option<&Rc<Library>>) -> &Rc<NameStore> {
        self.interviews.open(library);
        &self.name_store
    }
}

impl Engine {
    /// The gate of one job. A private window's job stores nothing.
    pub(crate) fn gate(&self, models: &Rc<dyn Models>, is_private: bool) -> Rc<Gate> {
        let policy = Policy { tags_everything: self.anonymises_everything(), is_private };
        Rc::new(Gate::new(self.name_store().clone(), models.clone(), policy))
    }

    /// Changes whenever the gate would treat a text differently, so that no cached result outlives that.
    pub(crate) async fn gate_state(&self) -> Result<String> {
        // A fault must stop only the jobs that send something, and the gate does that.
        Ok(self.name_store().state().await.unwrap_or_else(|failure| failure.message))
    }

    fn name_store(&self) -> &Rc<NameStore> {
        self.anonymiser.name_store(self.library.as_ref())
    }

    async fn has_tagger(&self) -> bool {
        model_info(&*self.model_storage, Role::Tagger).await.is_ok_and(|tagger| tagger.installed)
    }

    fn anonymises_everything(&self) -> bool {
        self.settings()
            .privacy
            .as_ref()
            .is_some_and(|privacy| privacy.anonymize_everything == Some(true))
    }

    fn policy(&self, is_private: Option<bool>) -> Policy {
        Policy {
            tags_everything: self.anonymises_everything(),
            is_private: is_private == Some(true),
        }
    }

    async fn matcher(
        &self,
        policy: Policy,
        texts: &[&str],
        events: Events<'_>,
    ) -> Result<Rc<Matcher>> {
        let gate = Gate::new(self.name_store().clone(), self.models(false), policy);
        gate.matcher(texts, &|done, total| events(JobEvent::Indexing { done, total })).await
    }

    async fn anonymize(&self, request: AnonymizeRequest, events: Events<'_>) -> Result<Anonymized> {
        let policy = Policy { tags_everything: true, ..self.policy(request.is_private) };
        self.masked_text(&request.text, policy, events).await
    }

    async fn preview_text(
        &self,
        request: AnonymizeRequest,
        events: Events<'_>,
    ) -> Result<Anonymized> {
        self.masked_text(&request.text, self.policy(request.is_private), events).await
    }

    async fn masked_text(
        &self,
        text: &str,
        policy: Policy,
        events: Events<'_>,
    ) -> Result<Anonymized> {
        if text.len() > MOST_BYTES {
            let message = format!("The text has over {} MB.", MOST_BYTES >> 20);
            return Err(Failure::new(FailureKind::Input, message, "Give it in parts."));
        }
        Ok(self.matcher(policy, &[text], events).await?.mask(text).described(text))
    }

    async fn preview_document(&self, id: String, events: Events<'_>) -> Result<DocumentPreview> {
        let document = self.library()?.document(&id).await?.ok_or_else(|| {
            let message = format!("The library has no document {id}.");
            Failure::new(FailureKind::Input, message, "List the documents to see their ids.")
        })?;
        let matcher = self.matcher(self.policy(None), &texts_of(&document), events).await?;
        let [id, title, text] = [&document.id, &document.title, &document.text]
            .map(|text| matcher.mask(text).described(text));
        Ok(DocumentPreview { id, title, text })
    }

    pub(crate) async fn anonymize_report(
        &self,
        request: AnyReport,
        events: Events<'_>,
    ) -> Result<AnyReport> {
        let AnyReport { mut report, is_private } = request;
        let mut policy = self.policy(is_private);
        let mut documents = BTreeMap::new();
        for (id, was_interview) in quoted_documents(&report) {
            let found = match &self.library {
                Some(library) => library.document(id).await?,
                None => None,
            };
            // Of an interview that was handed in, or has been removed, only the report is left to read.
            if was_interview && !found.as_ref().is_some_and(|found| found.is_interview()) {
                policy.tags_everything = true;
                self.name_store().require_all_confirmed().await?;
            }
            documents.extend(found.map(|found| (id.to_owned(), found.text.clone())));
        }
        let gate = Gate::new(self.name_store().clone(), self.models(false), policy);
        if policy.is_private {
            self.anonymiser.held.borrow().iter().for_each(|held| gate.protect(held.clone()));
        }
        // A note may name a source whom no interview does.
        if self.has_tagger().await {
            for note in notes_in(&report) {
                gate.hide_names_in(note).await?;
            }
        }
        let progress = |done, total| events(JobEvent::Indexing { done, total });
        let matcher = gate.matcher(&borrowed_texts(&report), &progress).await?;
        if !matcher.is_on() {
            return Err(Failure::new(
                FailureKind::Settings,
                "No name is protected, so the report would stay as it is.",
                "Mark a document as an interview, hide a name, or anonymise everything.",
            ));
        }
        let original = report.clone();
        mask_report(&matcher, &mut report, &documents);
        realign(&original, &mut report);
        remove_paths(&mut report);
        mark_altered(&mut report, Alteration::Pseudonyms);
        Ok(AnyReport { report, is_private: None })
    }

    async fn mark_interviews(&self, request: MarkRequest, events: Events<'_>) -> Result<usize> {
        let marking = self.library()?.set_interview(&request.ids, request.interview);
        self.changing_library(events, marking).await
    }

    async fn find_names(&self, (): (), events: Events<'_>) -> Result<NameList> {
        let progress = |done, total| events(JobEvent::Indexing { done, total });
        let interviews = self.name_store().in_library().await?;
        self.name_store().read_and_keep(&interviews, &*self.models(false), &progress).await?;
        self.list_names((), events).await
    }

    async fn list_names(&self, (): (), _: Events<'_>) -> Result<NameList> {
        Ok(NameList {
            names: self.name_store().names(self.anonymises_everything()).await?,
            tagger: model_info(&*self.model_storage, Role::Tagger).await?,
        })
    }

    async fn correct_name(
        &self,
        correction: NameCorrection,
        events: Events<'_>,
    ) -> Result<NameList> {
        self.name_store().correct(&correction).await?;
        self.list_names((), events).await
    }

    async fn push_library(
        &self,
        settings: SourceSettings,
        events: Events<'_>,
    ) -> Result<PushReport> {
        let cluster = settings.cluster(&self.network)?;
        self.index_library((), events).await?;
        let passages: Vec<_> = self.library()?.embedded_passages().await?.collect();
        let by_document = || passages.chunk_by(|a, b| a.0.document.id == b.0.document.id);
        let texts: Vec<_> =
            by_document().flat_map(|group| texts_of(&group[0].0.document)).collect();
        let matcher = self.matcher(self.policy(None), &texts, events).await?;
        let masked =
            documents::masked(&matcher, &*self.models(false), by_document().collect()).await?;
        let progress = |done, total| events(JobEvent::Transferring { done, total });
        cluster.push(masked.into_iter(), &progress).await
    }
}
