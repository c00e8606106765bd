//! All that a decision rests on. It names its sources, and holds none of their passages.

use serde::{Deserialize, Serialize};

use super::Standing;
use super::{Force, Objection, Observation, Outcome, Rule};
use crate::models::Judge;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Case {
    /// The claim's facts, where each was also tried by itself.
    pub parts: Vec<String>,
    pub exhibits: Vec<Exhibit>,
    pub opinion: Option<Opinion>,
    /// Absent where the evidence was cited, and not searched for.
    pub searched: Option<Searched>,
    /// It is a sentence of a draft that reads as mere comment.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub states_no_fact: bool,
    /// The LLM decided it before the judge had been downloaded.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub lacked_the_judge: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Searched {
    /// Those that answered.
    pub sources: Vec<String>,
    pub is_complete: bool,
    /// Some passage is on the topic, by the ranker's measure.
    pub has_found: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Supports,
    Refutes,
}

/// Quotes that were read together, for or against the claim or one of its parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Exhibit {
    /// Its citations have this as their `reading`.
    pub id: String,
    /// Its place among the case's parts, if it is not on the whole claim.
    pub part: Option<usize>,
    pub stance: Stance,
    /// The statement's, such as `de`, unless it is English.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// One for each quote that stands in its source.
    pub witnesses: Vec<Witness>,
    pub observations: Vec<Observation>,
    /// The claim's figure and the source's, where that is all that is wrong with the claim.
    pub clash: Option<[String; 2]>,
    pub judge: Option<Signals>,
    /// If an LLM put it forward: how sure that was, from 0 to 1.
    pub llm: Option<f64>,
    pub critic: Option<Criticism>,
}

impl Exhibit {
    pub fn failures(&self) -> impl Iterator<Item = (&Observation, &Objection)> {
        self.observations.iter().filter_map(|observation| match &observation.outcome {
            Outcome::Fail { objection } => Some((observation, objection)),
            _ => None,
        })
    }

    /// Something that binds is wrong with a source itself, whatever it is read with.
    pub fn has_unfit_source(&self) -> bool {
        self.failures().any(|(observation, _)| {
            observation.force == Force::Binding
                && matches!(observation.rule, Rule::Source | Rule::Orders | Rule::Dates)
        })
    }
}

/// The source of one quote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Witness {
    pub title: String,
    /// The same for sources that are not independent: one site, one story, or the same words.
    pub origin: usize,
    /// 1 is an ordinary source.
    pub weight: f64,
    /// Reads on after "because".
    pub weighed_because: String,
    /// Anyone could have put it there.
    pub is_on_the_web: bool,
    /// It is also no record, journal or reference work, and neither a link of the text nor on her own server.
    #[serde(default)]
    pub is_on_the_open_web: bool,
    /// The user keeps it in her library, or handed it in.
    #[serde(default)]
    pub is_chosen: bool,
    #[serde(default)]
    pub is_fact_check: bool,
}

/// What was measured when the on-device judge read an exhibit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Signals {
    #[serde(default)]
    pub judge: Judge,
    /// The judge's probabilities, as logits.
    pub entails: f64,
    pub contradicts: f64,
    /// For a source that entails the statement: whether it presents that as confirmed, as a logit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub vouches: Option<f64>,
    /// The ranker's logit.
    pub relevance: f64,
    /// The share of the statement's terms that the evidence has.
    pub coverage: f64,
    pub terms: usize,
    /// In a draft: how many of its figures, ranks and quotations code has found in the evidence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub anchors: Option<usize>,
    /// For the multilingual judge, within one language: how many terms the evidence lacks. A "not" on
    /// one side only counts as one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub missing: Option<usize>,
    /// The source has a "may" or a "plans to" that the statement lacks.
    pub is_hedged: bool,
    /// The source has the statement word for word.
    #[serde(default)]
    pub is_echo: bool,
    /// No passage that was found is closer to the statement.
    pub is_closest: bool,
}

impl Signals {
    /// The logits for a stance and against it.
    pub(super) fn for_and_against(&self, stance: Stance) -> (f64, f64) {
        match stance {
            Stance::Supports => (self.entails, self.contradicts),
            Stance::Refutes => (self.contradicts, self.entails),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Criticism {
    /// Absent if it upholds the exhibit.
    pub objection: Option<String>,
    /// How likely it thinks that the stance is right.
    pub probability: f64,
}

/// The user's LLM, and what it made of the whole claim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Opinion {
    pub model: String,
    pub standing: Standing,
    /// Why it gave no verdict, if it gave none.
    pub doubt: Option<Doubt>,
    /// Its own sentence. Empty if that brought in something which no passage has.
    pub explanation: String,
}

impl Opinion {
    /// Of a model that says nothing beyond its exhibits.
    pub fn silent(model: &str, standing: Standing) -> Self {
        Self { model: model.to_owned(), standing, doubt: None, explanation: String::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    NothingFound,
    Thin,
    Conflicting,
    PartlySupported,
    ChangedSince,
    ModelsDisagree,
}
