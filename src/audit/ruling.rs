//! The audit's steps in order: whether a reading bears out the use that is made of it.

use super::voice::Voice;
use super::{Citation, Decider, Quote, Reading, Stance, Status, Step, StepResult, figures, names};
use crate::text::{Cues, terms};

const GENERAL_KNOWLEDGE: &str = "general knowledge|common knowledge|well known|widely known|my knowledge|my training|everyone knows|as i recall";
#[derive(Clone, Debug)]
pub struct Ruling {
    pub stance: Stance,
    pub status: Status,
    pub fault: Option<Fault>,
    pub steps: Vec<StepResult>,
    pub decided_by: Decider,
    statement: String,
    reading: String,
}

/// The kinds of objection that a check treats differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The source is about something else, or lacks something that the statement needs.
    Mismatch,
    /// The source is on the point but cannot settle it, for a reason that is worth telling.
    Inconclusive,
    Changed,
    /// Code found no fault, but the judge is unsure or absent. An LLM that passed the exam may decide.
    Undecided,
    /// The judge is sure of the opposite.
    Opposite,
}

/// What a step found, as a sentence, and the kind of fault if it failed.
pub(super) type Outcome = Result<String, (Fault, String)>;

impl Ruling {
    pub fn objection(&self) -> Option<&str> {
        self.steps.last().filter(|step| !step.passed).map(|step| step.note.as_str())
    }

    pub fn cite(&self, quote: &Quote) -> Citation {
        Citation {
            status: self.status,
            objection: self.objection().map(str::to_owned),
            steps: self.steps.clone(),
            statement: self.statement.clone(),
            reading: self.reading.clone(),
            decided_by: self.decided_by,
            ..Citation::unread(Some(&quote.found), Some(quote.span.clone()), self.stance)
        }
    }

    /// Lets a second opinion withdraw a citation. It cannot restore one.
    pub fn lowered(&self, objection: String) -> Self {
        let mut steps: Vec<_> = self
            .steps
            .iter()
            .take_while(|step| step.passed && step.step != Step::Meaning)
            .cloned()
            .collect();
        steps.push(StepResult { step: Step::Meaning, passed: false, note: objection });
        Self { status: Status::Weak, fault: Some(Fault::Inconclusive), steps, ..self.clone() }
    }
}

impl Reading {
    /// `rationale` is a model's own explanation. `arbiter` names an LLM that may decide where the judge cannot.
    pub fn rule(&self, stance: Stance, rationale: &str, arbiter: Option<&str>) -> Ruling {
        let specifics = match stance {
            Stance::Supports => self.has_the_specifics(),
            Stance::Refutes => self.is_about_the_same(),
        };
        let specifics = self.has_a_subject().and(specifics);
        let mut decided_by = Decider::Judge;
        let meaning = match (self.means(stance), arbiter) {
            (Err((Fault::Undecided, _)), Some(model)) => {
                decided_by = Decider::Llm;
                Ok(format!("The on-device judge did not decide, so {model} and its critic did."))
            }
            (meaning, _) => meaning,
        };
        let findings = [
            (Step::Quote, self.can_be_cited()),
            (Step::Specifics, specifics),
            (Step::Arithmetic, self.adds_up()),
            (Step::Meaning, meaning),
            (Step::Grounding, self.is_grounded(rationale)),
        ];
        let mut ruling = Ruling {
            stance,
            status: Status::Supported,
            fault: None,
            steps: Vec::new(),
            decided_by,
            statement: self.statement.clone(),
            reading: self.id(),
        };
        for (step, finding) in findings {
            let (fault, note) =
                finding.map_or_else(|(fault, note)| (Some(fault), note), |note| (None, note));
            ruling.steps.push(StepResult { step, passed: fault.is_none(), note });
            if let Some(fault) = fault {
                let is_ruled_out = matches!(fault, Fault::Mismatch | Fault::Opposite)
                    || matches!(step, Step::Quote | Step::Arithmetic);
                (ruling.status, ruling.fault) =
                    (if is_ruled_out { Status::Unsupported } else { Status::Weak }, Some(fault));
                break;
            }
        }
        let is_judged = matches!(ruling.fault, None | Some(Fault::Undecided | Fault::Opposite));
        if !is_judged || (self.judged.is_none() && decided_by == Decider::Judge) {
            ruling.decided_by = Decider::Code;
        }
        ruling
    }

    fn id(&self) -> String {
        let places =
            self.evidence.quotes.iter().map(|it| (&it.found.passage.document.id, &it.span));
        let identity = format!("{}{:?}", self.statement, places.collect::<Vec<_>>());
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(identity.as_bytes()))
    }

    /// A retracted paper supports nothing, and refutes nothing.
    fn can_be_cited(&self) -> Outcome {
        let mut profiles = self.evidence.quotes.iter().map(|quote| &quote.found.profile);
        match profiles.find(|profile| profile.is_retracted || profile.weight == 0.0) {
            Some(void) => Err((
                Fault::Inconclusive,
                format!("The source counts for nothing, because {}.", void.weighed_because),
            )),
            None => Ok("The quote stands verbatim in its source.".to_owned()),
        }
    }

    /// The side that the evidence leans to.
    pub fn leaning(&self) -> Stance {
        let is_against = self.judged.as_ref().is_some_and(|judged| {
            judged.mended.is_some() || judged.odds.contradicts > judged.odds.entails
        });
        if is_against { Stance::Refutes } else { Stance::Supports }
    }

    fn means(&self, stance: Stance) -> Outcome {
        let is_for = stance == Stance::Supports;
        let judged = self.judged.as_ref();
        let (agrees, disagrees) = judged.map_or((0.0, 0.0), |judged| match stance {
            Stance::Supports => (judged.odds.entails, judged.odds.contradicts),
            Stance::Refutes => (judged.odds.contradicts, judged.odds.entails),
        });
        let is_mended = judged.is_some_and(|judged| judged.mended.is_some());
        let is_sure = match stance {
            Stance::Supports => judged.is_some_and(|judged| judged.signals.says_it_all() > 0.5),
            Stance::Refutes => agrees > 0.5 || is_mended,
        };
        let (fault, objection) = match (
            self.voice,
            if is_for { &self.stale } else { &self.changed },
        ) {
            (Voice::Denial, _) if is_for => {
                (Fault::Opposite, "The source repeats this only to deny it.")
            }
            _ if disagrees > 0.8 && is_for => {
                (Fault::Opposite, "The on-device judge reads the source as contradicting this.")
            }
            _ if disagrees > 0.8 && !is_mended => {
                (Fault::Opposite, "The on-device judge reads the source as confirming this.")
            }
            // A negative statement is more likely the article's finding than the claim that it examines.
            _ if is_for
                && !Cues::of(&self.statement).is_negative()
                && self.evidence.is_from_a_debunk() =>
            {
                (
                    Fault::Inconclusive,
                    "The source is a fact-check that finds against a claim, and these may be that claim's words.",
                )
            }
            (Voice::Hearsay, _) => {
                (Fault::Inconclusive, "The source only passes on what someone said.")
            }
            (_, Some(dates)) if is_sure || judged.is_none() => (Fault::Changed, dates.as_str()),
            (_, Some(_)) => {
                (Fault::Mismatch, "The source is from another time, and does not settle this.")
            }
            _ if is_for && agrees < self.least_entailment() => (
                Fault::Undecided,
                "The source does not say this, or says it with a hedge or a narrower scope.",
            ),
            _ if is_for && !is_sure => (Fault::Undecided, "The source does not say all of this."),
            _ if !is_sure => (Fault::Undecided, "The source does not rule this out."),
            _ => {
                return Ok(format!(
                    "The on-device judge reads the source as {} this.",
                    if is_for { "confirming" } else { "contradicting" }
                ));
            }
        };
        Err((fault, objection.to_owned()))
    }

    /// Shared words make up for the judge's doubt about a long statement. They cannot make up for a
    /// hedge, and on a short statement the judge is seldom wrong.
    fn least_entailment(&self) -> f32 {
        match (self.voice, terms(&self.statement).count()) {
            (Voice::Hedged, _) => 0.75,
            (_, ..=6) => 0.1,
            (_, 7..=10) => 0.02,
            _ => 0.0,
        }
    }

    fn is_grounded(&self, rationale: &str) -> Outcome {
        let known = format!(
            "{}\n\n{}\n\n{}\n\n{}",
            self.statement,
            self.background,
            self.evidence.passages(),
            self.evidence.date().unwrap_or_default()
        );
        let new_figure = figures::compare(rationale, &known)
            .into_iter()
            .find(|figure| !figure.is_confirmed())
            .map(|figure| figure.text);
        let new_name = || {
            names::compare(rationale, &known)
                .into_iter()
                .find(|name| !name.is_in_source && !name.is_doubtful && name.text.contains(' '))
                .map(|name| name.text)
        };
        if Cues::of(rationale).any(GENERAL_KNOWLEDGE) {
            Err((
                Fault::Inconclusive,
                "The explanation rests on general knowledge, not on the source.".to_owned(),
            ))
        } else if let Some(extra) = new_figure.or_else(new_name) {
            Err((
                Fault::Inconclusive,
                format!(
                    "The explanation rests on “{extra}”, which is in neither the claim nor the source."
                ),
            ))
        } else {
            Ok("Nothing rests on general knowledge.".to_owned())
        }
    }
}
