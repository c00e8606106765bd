//! What every report says of how it was made.

use serde::{Deserialize, Serialize};

use super::{Deliberation, Point, Search, counted};
use crate::check::{Method, REPORT_VERSION, quoted};
use crate::host::Failure;
use crate::retrieve::{Disclosure, Selection};

/// With fewer relevant works than this, one source's slant can decide everything.
const FEWEST_WORKS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Proceedings {
    pub version: u32,
    #[serde(flatten)]
    pub method: Method,
    /// The motion or the question.
    pub text: String,
    pub mode: Mode,
    /// What a reader must know before the rest, such as that it is quotation only.
    pub notice: Option<String>,
    /// Without an LLM: how the quotes could be misread, and what was left out, each as a sentence.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub caveats: Vec<String>,
    /// The day as of which the statements were read, as `YYYY-MM-DD`.
    pub as_of: String,
    /// In ISO 8601.
    pub finished_at: String,
    /// The text's language, such as `en`.
    pub language: String,
    pub model: Option<String>,
    pub audit_model: Option<String>,
    pub used_judge: bool,
    /// Without the exam, and without calls that had to be sent again.
    pub llm_calls: usize,
    /// The sources that answered.
    pub searched: Vec<String>,
    /// The titles of the documents that the user handed in.
    pub documents: Vec<String>,
    pub searches: Vec<SearchRecord>,
    pub coverage: Coverage,
    /// What failed. All other work is in the report.
    pub setbacks: Vec<Setback>,
    pub disclosure: Disclosure,
    /// Its id in the history, if it was kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub entry: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Llm,
    /// Without an LLM, every point is a source's own words.
    Quotation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchRecord {
    /// Such as "Proponent" or "Finance".
    pub by: String,
    pub search: Search,
    /// The title of each passage that it returned.
    pub found: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setback {
    /// Such as "Proponent, round 2".
    pub during: String,
    pub failure: Failure,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Coverage {
    pub is_thin: bool,
    /// How many different works had a relevant passage.
    pub works: usize,
    /// What is lacking, each as a sentence.
    pub notes: Vec<String>,
}

/// How many calls a job will make to the user's LLM. One that has to be sent again counts once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Estimate {
    pub expected: usize,
    pub most: usize,
    /// The part of `most` that is the model exam, which is taken once, when first needed.
    pub exam: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum CommonEvent {
    /// Always the first. `id` names a debate to `steer_debate`.
    Started {
        id: String,
        mode: Mode,
        estimate: Estimate,
    },
    Searched {
        record: SearchRecord,
    },
    /// Something failed, and the job goes on.
    Setback {
        setback: Setback,
    },
}

impl Deliberation<'_> {
    pub fn mode(&self) -> Mode {
        if self.has_llm() { Mode::Llm } else { Mode::Quotation }
    }

    /// `gaps` are what the debate or the panel itself found lacking.
    pub fn coverage(&self, gaps: Vec<String>) -> Coverage {
        let works = self.passages.works();
        let mut notes = Vec::new();
        if works == 0 {
            notes.push("No passage about this was found.".to_owned());
        } else {
            if works < FEWEST_WORKS {
                notes.push(format!("All the evidence comes from {}.", counted(works, "work")));
            }
            notes.extend(gaps);
            let empty = self.searches.iter().filter(|record| record.found.is_empty()).count();
            if 2 * empty > self.searches.len() {
                notes.push(format!("{empty} of {} searches found nothing.", self.searches.len()));
            }
        }
        Coverage { is_thin: !notes.is_empty(), works, notes }
    }

    pub fn proceedings(
        &self,
        notice: Option<String>,
        coverage: Coverage,
        points: &[&Point],
    ) -> Proceedings {
        let quotes: Vec<_> = points.iter().flat_map(|point| quoted(&point.citations)).collect();
        let proceedings = Proceedings {
            version: REPORT_VERSION,
            method: Method::current(self.use_judge, self.retriever.models.which_judge()),
            text: self.text.clone(),
            mode: self.mode(),
            notice,
            caveats: self.caveats_on(points),
            as_of: self.as_of.to_string(),
            finished_at: self.retriever.network.clock.now().to_string(),
            language: self.language.code().to_owned(),
            model: self.llms.as_ref().map(|llms| llms.speaker.llm.model().to_owned()),
            audit_model: self.llms.as_ref().map(|llms| llms.auditor.llm.model().to_owned()),
            used_judge: self.use_judge,
            llm_calls: self.calls.get(),
            searched: self.searched.clone(),
            documents: self.documents.iter().map(|document| document.title.clone()).collect(),
            searches: self.searches.clone(),
            coverage,
            disclosure: Disclosure::default(),
            entry: None,
            setbacks: self.setbacks.borrow().clone(),
        };
        let selection = proceedings.selection(self.retriever.profiler.blocked());
        Proceedings { disclosure: Disclosure::of(&quotes, selection), ..proceedings }
    }
}

impl Proceedings {
    pub fn selection(&self, blocked: Vec<String>) -> Selection {
        let failure = |it: &Setback| format!("{}: {}", it.during, it.failure.message);
        Selection {
            searched: self.searched.clone(),
            queries: self.searches.iter().map(|record| record.search.query.clone()).collect(),
            failed: self.setbacks.iter().map(failure).collect(),
            blocked,
        }
    }
}
