//! From audited arguments to a verdict, and the words that explain it.

use tiny_sort::stable::sort_by;

use super::argument::{Argument, SURE};
use super::by_llm::Opinion;
use super::{Doubt, Verdict, Weighing};
use crate::audit::{Citation, Fault, Stance, Status};

pub const THE_JUDGE: &str = "the on-device judge";

pub struct Conclusion {
    pub verdict: Verdict,
    pub confidence: f64,
    pub reason: String,
    pub doubt: Option<Doubt>,
    pub decided_by: String,
    pub citations: Vec<Citation>,
    pub weighing: Vec<String>,
}

impl Conclusion {
    pub fn uncertain(
        doubt: Doubt,
        reason: impl Into<String>,
        decided_by: &str,
        citations: Vec<Citation>,
    ) -> Self {
        Self {
            verdict: Verdict::Uncertain,
            confidence: 0.0,
            reason: reason.into(),
            doubt: Some(doubt),
            decided_by: decided_by.to_owned(),
            citations,
            weighing: Vec::new(),
        }
    }

    /// The one place where a TRUE or a FALSE is made, so that neither can lack an audited quote.
    pub fn of(arguments: &[&Argument], decided_by: &str) -> Self {
        let credible = |stance| -> Vec<&Argument> {
            let mut side: Vec<_> = arguments
                .iter()
                .copied()
                .filter(|argument| argument.stance() == stance && argument.is_credible())
                .collect();
            sort_by(&mut side, |a, b| b.confidence.total_cmp(&a.confidence));
            side
        };
        let (supporting, refuting) = (credible(Stance::Supports), credible(Stance::Refutes));
        let side = match (&supporting[..], &refuting[..]) {
            ([for_it, ..], [against_it, ..]) => {
                let reason = format!(
                    "The sources conflict: {} confirms this, and {} contradicts it.",
                    name_of(for_it),
                    name_of(against_it)
                );
                return Self::uncertain(
                    Doubt::Conflicting,
                    reason,
                    decided_by,
                    citations_of(&[for_it, against_it]),
                );
            }
            ([best, ..], []) if best.holds(SURE) => supporting,
            ([], [best, ..]) if best.holds(SURE) => refuting,
            _ => return Self::of_failed(arguments, decided_by),
        };
        let (best, citations) = (side[0], citations_of(&side));
        let leads: Vec<_> = side.iter().map(|argument| &argument.citations[0].excerpt).collect();
        let Weighing { most_confidence, explanation: weighing } = Weighing::of(&leads);
        let Some(most) = most_confidence else {
            let why = leads[0].profile.as_ref().map_or("", |profile| &profile.weighed_because);
            let reason = format!("{} cannot carry a verdict alone, because {why}.", name_of(best));
            let citations = side.iter().flat_map(|argument| argument.withdrawn(reason.clone()));
            let doubt = Self::uncertain(
                Doubt::Thin,
                capitalised(&reason),
                "the audit",
                distinct(citations),
            );
            return Self { weighing, ..doubt };
        };
        let (verdict, reason) = match best.stance() {
            Stance::Supports => (Verdict::True, format!("{} confirms this.", name_of(best))),
            Stance::Refutes => (
                Verdict::False,
                best.reading
                    .conflict()
                    .unwrap_or_else(|| format!("{} contradicts this.", name_of(best))),
            ),
        };
        Self {
            verdict,
            confidence: best.confidence.min(most),
            reason: capitalised(&reason),
            doubt: None,
            decided_by: decided_by.to_owned(),
            citations,
            weighing,
        }
    }

    /// No argument holds. The most telling objection becomes the reason.
    fn of_failed(arguments: &[&Argument], decided_by: &str) -> Self {
        let with = |fault| {
            arguments
                .iter()
                .find(|argument| argument.ruling.fault == Some(fault) && argument.is_on_the_point())
        };
        let objecting = |doubt, argument: &Argument| {
            Self::uncertain(
                doubt,
                argument.ruling.objection().unwrap_or_default(),
                "the audit",
                argument.citations.clone(),
            )
        };
        if let Some(argument) = with(Fault::Changed) {
            objecting(Doubt::ChangedSince, argument)
        } else if let Some(argument) = with(Fault::Inconclusive) {
            objecting(Doubt::Thin, argument)
        } else if let Some(argument) = arguments.iter().find(|argument| argument.holds(0.5)) {
            let side = if argument.stance() == Stance::Supports { "towards" } else { "against" };
            let reason = format!("The evidence leans {side} this, but too weakly for a verdict.");
            Self::uncertain(Doubt::Thin, &reason, decided_by, argument.withdrawn(reason.clone()))
        } else {
            Self::uncertain(
                Doubt::Thin,
                "The nearest passages neither confirm nor contradict this.",
                decided_by,
                Vec::new(),
            )
        }
    }

    /// An LLM's opinion, set against the arguments that the judge found by itself.
    pub fn of_opinion(opinion: &Opinion, own: &[&Argument], model: &str) -> Self {
        let judges = Self::of(own, THE_JUDGE);
        let mut cited = opinion.unanchored.clone();
        cited.extend(opinion.argument.iter().flat_map(|argument| argument.citations.clone()));
        if matches!(judges.doubt, Some(Doubt::Conflicting | Doubt::ChangedSince)) {
            return Self {
                citations: [judges.citations.clone(), opinion.unanchored.clone()].concat(),
                ..judges
            };
        }
        let is_opposed = |argument: &&Argument| {
            Some(argument.stance()) != opinion.stance && argument.holds(SURE)
        };
        let is_misread = opinion
            .argument
            .as_ref()
            .is_some_and(|argument| argument.ruling.fault == Some(Fault::Opposite));
        if is_misread || own.iter().any(is_opposed) {
            let reason = format!(
                "{model} and {THE_JUDGE} read the evidence differently. {model}: “{}”",
                opinion.explanation
            );
            return Self::uncertain(
                Doubt::ModelsDisagree,
                reason,
                "the audit",
                [cited, judges.citations].concat(),
            );
        }
        if let Some(argument) = opinion.argument.as_ref().filter(|argument| argument.holds(SURE)) {
            let agreeing = own.iter().copied().filter(|other| {
                !other
                    .reading
                    .evidence
                    .quotes
                    .iter()
                    .any(|quote| argument.reading.evidence.draws_on(&quote.found))
            });
            let decided_by = if argument.is_arbitrated {
                format!("{model} and its critic")
            } else {
                format!("{model}, its critic and {THE_JUDGE}")
            };
            let mut conclusion =
                Self::of(&[argument].into_iter().chain(agreeing).collect::<Vec<_>>(), &decided_by);
            conclusion.citations.extend(opinion.unanchored.clone());
            if conclusion.doubt.is_none() && !opinion.explanation.trim().is_empty() {
                conclusion.reason.clone_from(&opinion.explanation);
            }
            return conclusion;
        }
        if let Some(argument) = opinion.argument.as_ref().filter(|argument| argument.holds(0.0)) {
            cited = [
                opinion.unanchored.clone(),
                argument.withdrawn("The evidence is too weak for a verdict.".to_owned()),
            ]
            .concat();
        }
        // The two agree, and the judge found better words for it than the LLM's true but weak quotes.
        let is_merely_weak = |argument: &Argument| match argument.ruling.fault {
            None => argument.confidence < SURE,
            Some(fault) => matches!(fault, Fault::Undecided | Fault::Mismatch),
        };
        if judges.doubt.is_none()
            && opinion.unanchored.is_empty()
            && opinion.argument.as_ref().is_some_and(is_merely_weak)
        {
            let citations = distinct(judges.citations.iter().cloned().chain(cited));
            return Self { citations, ..judges };
        }
        let is_changed = opinion
            .argument
            .as_ref()
            .is_some_and(|argument| argument.ruling.fault == Some(Fault::Changed));
        let doubt = if is_changed { Doubt::ChangedSince } else { Doubt::Thin };
        match (opinion.stance, cited.iter().rev().find_map(|citation| citation.objection.clone())) {
            (None, _) => Self::uncertain(
                doubt,
                format!("{model} found the evidence too thin: “{}”", opinion.explanation),
                model,
                cited,
            ),
            (_, objection) => Self::uncertain(
                doubt,
                objection.unwrap_or(format!("{model} gave a verdict without a quote.")),
                "the audit",
                cited,
            ),
        }
    }

    /// A claim of several facts is FALSE if one is, and TRUE only if all are.
    pub fn of_parts(parts: Vec<(String, Self)>) -> Option<Self> {
        let with = |verdict| parts.iter().position(|(_, conclusion)| conclusion.verdict == verdict);
        let (refuted, confirmed, open) =
            (with(Verdict::False), with(Verdict::True), with(Verdict::Uncertain));
        if let Some(index) = refuted {
            return parts.into_iter().nth(index).map(|(_, conclusion)| conclusion);
        }
        let (confirmed, first) = &parts[confirmed?];
        let sound = parts
            .iter()
            .filter(|(_, part)| part.verdict == Verdict::True)
            .flat_map(|(_, part)| part.citations.clone());
        let citations = distinct(sound);
        let confidence: f64 = parts.iter().map(|(_, part)| part.confidence).product();
        match open {
            Some(open) => {
                let reason =
                    format!("The evidence confirms “{confirmed}” but not “{}”", parts[open].0);
                let partial = citations.into_iter().map(|citation| Citation {
                    status: Status::Weak,
                    objection: Some("This confirms only part of the claim.".to_owned()),
                    ..citation
                });
                Some(Self::uncertain(
                    Doubt::PartlySupported,
                    reason,
                    &first.decided_by,
                    partial.collect(),
                ))
            }
            None => (confidence >= SURE).then(|| Self {
                verdict: Verdict::True,
                confidence,
                reason: "The evidence confirms each part of this.".to_owned(),
                doubt: None,
                decided_by: first.decided_by.clone(),
                weighing: parts.iter().flat_map(|(_, part)| part.weighing.clone()).collect(),
                citations,
            }),
        }
    }
}

fn citations_of(arguments: &[&Argument]) -> Vec<Citation> {
    distinct(arguments.iter().flat_map(|argument| argument.citations.clone()))
}

fn distinct(citations: impl Iterator<Item = Citation>) -> Vec<Citation> {
    let mut kept: Vec<Citation> = Vec::new();
    for citation in citations {
        if !kept
            .iter()
            .any(|other| other.excerpt == citation.excerpt && other.stance == citation.stance)
        {
            kept.push(citation);
        }
    }
    kept
}

fn name_of(argument: &Argument) -> String {
    match argument.reading.evidence.title() {
        "" => "one text".to_owned(),
        title => format!("“{}”", title.trim_end_matches('.')),
    }
}

fn capitalised(sentence: &str) -> String {
    sentence
        .strip_prefix("one text")
        .map_or(sentence.to_owned(), |rest| format!("The evidence{rest}"))
}

pub fn next_step(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::NothingFound => {
            "Check it against a document or page that covers it, or switch on another source."
        }
        Doubt::Thin => "Read the nearest passages, or check it against a document that covers it.",
        Doubt::Conflicting => "Compare the quotes and their dates, and ask a primary source.",
        Doubt::PartlySupported => "Find a source for the other part, or check each part by itself.",
        Doubt::ChangedSince => {
            "Find a source from the claim's own date, or change the date and check again."
        }
        Doubt::ModelsDisagree => "Read the quotes and decide for yourself.",
    }
}
