//! Steps 2 to 5 of the audit: whether a reading bears out the use that is made of it.

use super::figures::Figure;
use super::voice::Voice;
use super::{Citation, Quote, Reading, Stance, Status, Step, StepResult, figures, names};
use crate::retrieve::Origin;
use crate::text::{Agreement, Cues, terms};

const GENERAL_KNOWLEDGE: &str = "general knowledge|common knowledge|well known|widely known|my knowledge|my training|everyone knows|as i recall";
/// Such things happen more than once, so a report of another year does not deny this one.
const RECURRING: &str = "won|win|lost|beat|visited|hosted|played|toured|elected|re elected|nominated|awarded|rose|fell|raised|cut|increased|decreased|grew|held|met|struck|flooded|erupted|fined|arrested|resigned|appeared|performed|attended|voted";

#[derive(Clone, Debug)]
pub struct Ruling {
    pub stance: Stance,
    pub status: Status,
    pub fault: Option<Fault>,
    pub steps: Vec<StepResult>,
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

type Finding = Result<String, (Fault, String)>;

impl Ruling {
    pub fn objection(&self) -> Option<&str> {
        self.steps.last().filter(|step| !step.passed).map(|step| step.note.as_str())
    }

    pub fn cite(&self, quote: &Quote) -> Citation {
        Citation {
            excerpt: quote.found.excerpt(quote.span.clone()),
            stance: self.stance,
            status: self.status,
            objection: self.objection().map(str::to_owned),
            verbatim: true,
            steps: self.steps.clone(),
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
        Self { stance: self.stance, status: Status::Weak, fault: Some(Fault::Inconclusive), steps }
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
        let meaning = match (self.means(stance), arbiter) {
            (Err((Fault::Undecided, _)), Some(model)) => {
                Ok(format!("The on-device judge did not decide, so {model} and its critic did."))
            }
            (meaning, _) => meaning,
        };
        let findings = [
            (Step::Quote, Ok("The quote stands verbatim in its source.".to_owned())),
            (Step::Specifics, specifics),
            (Step::Arithmetic, self.adds_up()),
            (Step::Meaning, meaning),
            (Step::Grounding, self.is_grounded(rationale)),
        ];
        let mut ruling =
            Ruling { stance, status: Status::Supported, fault: None, steps: Vec::new() };
        for (step, finding) in findings {
            let (fault, note) =
                finding.map_or_else(|(fault, note)| (Some(fault), note), |note| (None, note));
            ruling.steps.push(StepResult { step, passed: fault.is_none(), note });
            if let Some(fault) = fault {
                let is_ruled_out =
                    matches!(fault, Fault::Mismatch | Fault::Opposite) || step == Step::Arithmetic;
                (ruling.status, ruling.fault) =
                    (if is_ruled_out { Status::Unsupported } else { Status::Weak }, Some(fault));
                break;
            }
        }
        ruling
    }

    /// The side that the evidence leans to.
    pub fn leaning(&self) -> Stance {
        let is_against = self.judged.as_ref().is_some_and(|judged| {
            judged.mended.is_some() || judged.odds.contradicts > judged.odds.entails
        });
        if is_against { Stance::Refutes } else { Stance::Supports }
    }

    /// The figure that the source has otherwise, if that is all that is wrong with the statement.
    pub fn conflict(&self) -> Option<String> {
        self.judged.as_ref()?.mended.as_ref()?;
        self.stated_figures()
            .find(|figure| figure.agreement == Agreement::Differs)
            .map(both_figures)
    }

    fn stated_figures(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(|figure| figure.derivation.is_none())
    }

    /// A search for "it opened in 1936" finds anything that did. A text that the user or the author
    /// chose is another matter.
    fn has_a_subject(&self) -> Result<(), (Fault, String)> {
        let is_chosen = self
            .evidence
            .quotes
            .iter()
            .all(|quote| matches!(quote.found.origin, Origin::Given | Origin::Linked));
        let names_the_title = self.names_the_title();
        match names::unnamed_subject(&self.statement).filter(|_| !is_chosen && !names_the_title) {
            Some(subject) => Err((
                Fault::Inconclusive,
                format!(
                    "The claim does not say who or what “{subject}” is, so the source may be about something else."
                ),
            )),
            None => Ok(()),
        }
    }

    fn names_the_title(&self) -> bool {
        let claimed: Vec<_> = terms(&self.statement).collect();
        let subject: Vec<_> =
            terms(self.evidence.title().split('(').next().unwrap_or_default()).collect();
        !subject.is_empty() && subject.iter().all(|term| claimed.contains(term))
    }

    fn has_the_specifics(&self) -> Finding {
        if let Some(figure) = self.stated_figures().find(|figure| !figure.is_confirmed()) {
            let fault = if figure.agreement == Agreement::Near {
                Fault::Inconclusive
            } else {
                Fault::Mismatch
            };
            return Err((fault, both_figures(figure)));
        }
        if let Some(name) = self.names.iter().find(|name| !name.is_in_source && !name.is_doubtful) {
            return Err((Fault::Mismatch, format!("The source does not mention “{}”.", name.text)));
        }
        if self.quotation.as_ref().is_some_and(|quotation| quotation.original.is_none()) {
            return Err((Fault::Mismatch, "The source does not have the quoted words.".to_owned()));
        }
        let matches: Vec<_> = self
            .stated_figures()
            .filter(|figure| figure.agreement == Agreement::Fits)
            .map(|figure| {
                format!(
                    " “{}” fits the source's “{}”.",
                    figure.text,
                    figure.counterpart.as_deref().unwrap_or_default()
                )
            })
            .collect();
        Ok(format!("Every name, number and date is in the source.{}", matches.concat()))
    }

    /// A refutation needs the same subject, the same period, and one incompatible fact.
    fn is_about_the_same(&self) -> Finding {
        let names_the_title = self.names_the_title();
        if let Some(subject) =
            self.names.first().filter(|name| !name.is_in_source && !names_the_title)
        {
            return Err((
                Fault::Mismatch,
                format!(
                    "The source does not mention “{}”, so it may be about something else.",
                    subject.text
                ),
            ));
        }
        let (dates, amounts): (Vec<_>, Vec<_>) =
            self.stated_figures().partition(|figure| figure.is_date);
        let amount_differs = amounts.iter().any(|amount| amount.agreement == Agreement::Differs);
        let cues = Cues::of(&self.statement);
        let recurs = amounts.iter().any(|amount| amount.counterpart.is_some())
            || (cues.any(RECURRING) && !cues.any("first|only|last"));
        let is_other_period = |date: &&&Figure| {
            (amount_differs && !date.is_confirmed())
                || (recurs && date.agreement == Agreement::Differs)
        };
        if let Some(date) = dates.iter().find(is_other_period) {
            return Err((
                Fault::Mismatch,
                format!("The source may be about another time. {}", both_figures(date)),
            ));
        }
        if let Some(name) = self.names.iter().find(|name| {
            !name.is_in_source
                && !name.is_doubtful
                && (amount_differs || dates.iter().any(|date| date.agreement == Agreement::Differs))
        }) {
            return Err((
                Fault::Mismatch,
                format!(
                    "The source does not mention “{}”, so its figure may be for something else.",
                    name.text
                ),
            ));
        }
        let is_unsettled = |amount: &&&Figure| {
            amount.agreement == Agreement::Near
                || (amount.agreement == Agreement::Unlike && self.has_other_amounts)
        };
        if let Some(amount) = amounts.iter().find(is_unsettled).filter(|_| !amount_differs) {
            return Err((Fault::Inconclusive, both_figures(amount)));
        }
        Ok("The source is about the same subject and period.".to_owned())
    }

    fn adds_up(&self) -> Finding {
        let mut derived = self.figures.iter().filter(|figure| figure.derivation.is_some());
        if let Some(figure) = derived.clone().find(|figure| !figure.is_confirmed()) {
            return Err((
                Fault::Inconclusive,
                format!(
                    "“{}” cannot be worked out from the source's figures in like units.",
                    figure.text
                ),
            ));
        }
        Ok(derived.next().map_or("No number is derived.".to_owned(), |figure| {
            format!("“{}” recomputes from the source's figures.", figure.text)
        }))
    }

    fn means(&self, stance: Stance) -> Finding {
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
        let (fault, objection) =
            match (self.voice, if is_for { &self.stale } else { &self.changed }) {
                (Voice::Denial, _) if is_for => {
                    (Fault::Opposite, "The source repeats this only to deny it.")
                }
                _ if disagrees > 0.8 && is_for => {
                    (Fault::Opposite, "The on-device judge reads the source as contradicting this.")
                }
                _ if disagrees > 0.8 && !is_mended => {
                    (Fault::Opposite, "The on-device judge reads the source as confirming this.")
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
                _ if is_for && !is_sure => {
                    (Fault::Undecided, "The source does not say all of this.")
                }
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
            (Voice::Hedged, _) => 0.5,
            (_, ..=6) => 0.1,
            (_, 7..=10) => 0.02,
            _ => 0.0,
        }
    }

    fn is_grounded(&self, rationale: &str) -> Finding {
        let known = format!(
            "{}\n\n{}\n\n{}",
            self.statement,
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

fn both_figures(figure: &Figure) -> String {
    let Figure { text, .. } = figure;
    match (&figure.counterpart, figure.agreement) {
        (Some(other), Agreement::Near) => format!(
            "The claim has “{text}” and the source “{other}”, which neither confirms nor refutes it."
        ),
        (Some(other), _) => format!("The claim has “{text}”, but the source has “{other}”."),
        (None, _) => format!("The source has nothing that can be compared with “{text}”."),
    }
}
