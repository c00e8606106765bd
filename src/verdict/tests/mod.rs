//! Exhibits for tests. No model is needed, since a case holds all that they found.

mod properties;
mod table;

use super::{
    Case, Criticism, Exhibit, Force, Objection, Observation, Opinion, Rule, Signals, Stance,
    Standing, Witness,
};

pub fn witness(origin: usize) -> Witness {
    Witness {
        title: format!("Source {origin}"),
        origin,
        weight: 1.0,
        weighed_because: "nothing is known for or against it".into(),
        is_on_the_web: true,
        is_on_the_open_web: false,
        is_chosen: false,
        is_fact_check: false,
    }
}

/// The judge takes its side with this logit, and no rule objects.
pub fn judged(stance: Stance, logit: f64) -> Exhibit {
    let (entails, contradicts) =
        if stance == Stance::Supports { (logit, -6.0) } else { (-6.0, logit) };
    let judge = Signals {
        entails,
        contradicts,
        relevance: 7.0,
        coverage: 1.0,
        terms: 6,
        is_closest: true,
        ..Signals::default()
    };
    Exhibit {
        id: String::new(),
        part: None,
        language: None,
        stance,
        witnesses: vec![witness(0)],
        observations: vec![Observation::of(Rule::Quote, Force::Binding, None)],
        clash: None,
        judge: Some(judge),
        llm: None,
        critic: None,
    }
}

/// An LLM put it forward and its critic upholds it, while the judge is in doubt.
pub fn upheld(stance: Stance) -> Exhibit {
    let critic = Some(Criticism { objection: None, probability: 0.9 });
    Exhibit { llm: Some(0.95), critic, ..judged(stance, -5.0) }
}

pub fn failing(mut exhibit: Exhibit, rule: Rule, force: Force, objection: Objection) -> Exhibit {
    exhibit.observations.push(Observation::of(rule, force, Some(objection)));
    exhibit
}

pub fn case(exhibits: Vec<Exhibit>, standing: Option<Standing>) -> Case {
    let opinion = standing.map(|standing| Opinion::silent("Sage", standing));
    Case { exhibits, opinion, ..Case::default() }
}
