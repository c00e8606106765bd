//! Every threshold and fitted weight that a decision depends on.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Signals, Stance};
use crate::models::Judge;

/// Names the rules and the policy in reports. Change it whenever either would decide otherwise.
pub const POLICY: &str = "5";

#[derive(Clone, Debug)]
pub struct Policy {
    /// The confidence that the judge's verdict needs. It puts precision before recall.
    pub sure: f64,
    /// An exhibit that is likelier than this corroborates its side, or conflicts with the other.
    pub credible: f64,
    /// Below this, an exhibit is not worth showing as a leaning.
    pub leaning: f64,
    /// The probability of the opposite at which the judge objects.
    pub judge_opposes: f64,
    /// The probability with which the judge must take an exhibit's side.
    pub judge_agrees: f64,
    /// The same for a verdict, however well the ranker thinks of the source.
    pub judge_decides: f64,
    /// The same for a source that hedges, where shared words make up for nothing.
    pub judge_agrees_despite_hedge: f64,
    /// On a statement of up to so many terms the judge is seldom wrong, and must give this much.
    pub least_entailment: [(usize, f64); 2],
    /// The multilingual judge overlooks what a long statement adds, and hears contradictions in the
    /// very same words. So many terms may be missing from a source that confirms, and that refutes.
    pub missing_terms: [RangeInclusive<usize>; 2],
    /// The ranker's logit over which an objection is worth telling.
    pub on_the_point: f64,
    /// The probability with which it must read a source as contradicting.
    pub judge_refutes: f64,
    /// The ranker's logit, under which a source that contradicts is about something else.
    pub refutes_from: f64,
    /// How sure an LLM and its critic must both be.
    pub llm_sure: f64,
    /// How many independent sites a TRUE needs, once it overrules the caution on hearsay.
    pub sites_despite_hearsay: usize,
    /// What the judge's TRUE needs, if it rests on the open web alone.
    pub sites: Sites,
    /// The most confidence of a verdict that the judge draws from there.
    pub open_web_ceiling: f64,
    /// A preprint or a press release is just enough. A demoted source needs a second.
    pub least_weight: f64,
    /// The most confidence that each total weight allows. One source can simply be wrong.
    pub ceilings: [(f64, f64); 4],
    /// In place of the fitted regression for a supporting citation.
    says_it_all: Option<&'static Regression>,
}

/// `scripts/fit-confidence.py` writes these.
#[derive(Debug, Deserialize)]
struct Fitted {
    light: Weights,
    large: Weights,
}

#[derive(Debug, Deserialize)]
struct Weights {
    audit: Regression,
    supports: Regression,
    refutes: Regression,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Regression {
    bias: f64,
    entails: f64,
    contradicts: f64,
    relevance: f64,
    coverage: f64,
    length: f64,
    opposition: f64,
    anchors: f64,
}

static FITTED: LazyLock<Fitted> =
    LazyLock::new(|| serde_json::from_str(include_str!("weights.json")).expect("valid weights"));

/// Set by hand, since the few labelled drafts would not bear a fit.
static DRAFT_WEIGHTS: LazyLock<Regression> = LazyLock::new(|| Regression {
    bias: -1.5,
    entails: 0.2,
    relevance: 0.05,
    coverage: 3.0,
    anchors: 1.0,
    ..Regression::default()
});

/// The others count shared words, of which two languages have few.
static MULTILINGUAL_AUDIT: LazyLock<Regression> =
    LazyLock::new(|| Regression { bias: -0.4, entails: 0.4, ..Regression::default() });

impl Policy {
    /// Is the claim so?
    pub fn for_claims() -> Self {
        Self {
            sure: 0.65,
            credible: 0.55,
            leaning: 0.45,
            judge_opposes: 0.8,
            judge_agrees: 0.5,
            judge_decides: 0.8,
            judge_agrees_despite_hedge: 0.75,
            least_entailment: [(6, 0.1), (10, 0.02)],
            missing_terms: [0..=4, 1..=5],
            on_the_point: 2.0,
            judge_refutes: 0.5,
            refutes_from: f64::NEG_INFINITY,
            llm_sure: 0.7,
            sites_despite_hearsay: 2,
            sites: Sites { for_a_rumour: 3, for_an_echo: 2, among_many: 2, many: 3 },
            open_web_ceiling: 0.85,
            least_weight: 0.75,
            ceilings: [(2.0, 0.98), (1.25, 0.95), (1.0, 0.93), (0.0, 0.85)],
            says_it_all: None,
        }
    }

    /// Does this source say this? Who the source is, and who agrees, is then beside the point.
    pub fn for_citations() -> Self {
        Self {
            sure: 0.0,
            credible: 0.0,
            llm_sure: 0.0,
            sites_despite_hearsay: 1,
            sites: Sites::default(),
            least_weight: 0.0,
            ..Self::for_claims()
        }
    }

    /// Do the story's own sources bear out this sentence? Code has compared its details already.
    pub fn for_drafts() -> Self {
        Self {
            judge_opposes: 0.5,
            judge_agrees_despite_hedge: 0.0,
            least_entailment: [(0, 0.0); 2],
            judge_refutes: 0.95,
            refutes_from: -4.5,
            llm_sure: 0.6,
            says_it_all: Some(&DRAFT_WEIGHTS),
            ..Self::for_citations()
        }
    }

    /// Which side of a debate is this source on? That takes less than a verdict.
    pub fn for_sides() -> Self {
        Self { sure: 0.6, least_weight: 0.0, sites: Sites::default(), ..Self::for_claims() }
    }

    /// Does this source rule out what another says?
    pub fn for_contradictions() -> Self {
        Self {
            judge_agrees: 0.9,
            judge_refutes: 0.9,
            on_the_point: f64::NEG_INFINITY,
            ..Self::for_citations()
        }
    }

    /// How likely the evidence is to say all that the statement says, at even odds beforehand.
    pub(super) fn says_it_all(&self, signals: &Signals) -> f64 {
        let weights = match signals.judge {
            Judge::Multilingual => &*MULTILINGUAL_AUDIT,
            _ => self.says_it_all.unwrap_or(&weights_for(signals).audit),
        };
        probability(weights.of(signals))
    }

    /// How likely the statement is to be as the stance has it, given the other readings.
    pub(super) fn likelihood<'a>(
        &self,
        stance: Stance,
        signals: &Signals,
        others: impl Iterator<Item = &'a Signals>,
    ) -> f64 {
        let opposition = others.map(|other| other.for_and_against(stance).1);
        let weights = match stance {
            Stance::Supports => &weights_for(signals).supports,
            Stance::Refutes => &weights_for(signals).refutes,
        };
        probability(weights.of(signals) + weights.opposition * opposition.fold(0.0, f64::max))
    }
}

fn weights_for(signals: &Signals) -> &'static Weights {
    match signals.judge {
        // It is as large as the light one, and its ranker has the same scale.
        Judge::Light | Judge::Multilingual => &FITTED.light,
        Judge::Large => &FITTED.large,
    }
}

impl Regression {
    /// As a logit.
    fn of(&self, signals: &Signals) -> f64 {
        self.bias
            + self.entails * signals.entails
            + self.contradicts * signals.contradicts
            + self.relevance * signals.relevance
            + self.coverage * signals.coverage
            + self.length * (signals.terms as f64).ln_1p()
            + self.anchors * (signals.anchors.unwrap_or(0) as f64).ln_1p()
    }
}

pub(super) fn probability(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// How many independent sites must confirm a claim.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sites {
    /// Another page passes it on as hearsay.
    pub for_a_rumour: usize,
    /// They have it word for word.
    pub for_an_echo: usize,
    /// Where `many` sites treat the matter.
    pub among_many: usize,
    pub many: usize,
}
