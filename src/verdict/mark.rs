//! What a copy desk writes beside a sentence of a draft.

use serde::{Deserialize, Serialize};

use super::{Case, Decider, Exhibit, Force, Objection, Policy, Standing, Verdict, decide};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftStatus"))]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// Every fact in it has an audited quote.
    Confirmed,
    /// A source differs in some fact, or it contradicts itself or the draft.
    Problem,
    /// It states a fact that the sources do not settle.
    Unconfirmed,
    NotFactual,
    Failed,
}

/// A difference that code can prove is a problem whoever reads it. One that code only guesses at is
/// a problem unless an LLM in good standing finds otherwise.
pub fn mark(case: &Case) -> (Mark, Decider) {
    let has_difference = |force| {
        let mut failures = case.exhibits.iter().flat_map(Exhibit::failures);
        failures.any(|(it, objection)| {
            it.force == force && matches!(objection, Objection::Differs { .. })
        })
    };
    let decision = decide(case, &Policy::for_drafts());
    let opinion = case.opinion.as_ref().filter(|it| it.standing == Standing::Good);
    let open = if case.states_no_fact { Mark::NotFactual } else { Mark::Unconfirmed };
    match decision.conclusion.verdict() {
        _ if has_difference(Force::Binding) => (Mark::Problem, Decider::Code),
        Verdict::False => (Mark::Problem, decision.by),
        Verdict::True => (Mark::Confirmed, decision.by),
        Verdict::Uncertain if opinion.is_some_and(|it| it.doubt.is_some()) => (open, Decider::Llm),
        Verdict::Uncertain if has_difference(Force::Advisory) => (Mark::Problem, Decider::Code),
        Verdict::Uncertain => (open, Decider::Code),
    }
}
