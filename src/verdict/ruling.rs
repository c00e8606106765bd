//! Whether one exhibit, taken by itself, bears out the use that is made of it.

use std::collections::BTreeSet;

use super::policy::probability;
use super::{
    Decider, Exhibit, Force, Objection, Opinion, Policy, Ruling, Signals, Stance, Standing, Status,
    Step,
};

impl Ruling {
    fn passed(by: Decider, overruled: Vec<Objection>) -> Self {
        Self { status: Status::Supported, objection: None, by, overruled }
    }

    pub(super) fn failed(by: Decider, step: Step, objection: Objection) -> Self {
        Self {
            status: objection.status(),
            objection: Some((step, objection)),
            by,
            overruled: Vec::new(),
        }
    }

    pub fn holds(&self) -> bool {
        self.status == Status::Supported
    }

    pub fn objection(&self) -> Option<&Objection> {
        self.objection.as_ref().map(|(_, objection)| objection)
    }
}

impl Objection {
    /// `Unsupported` where the source is about something else, or says otherwise.
    fn status(&self) -> Status {
        use Objection::*;
        match self {
            NeverRetrieved | NoLongerThere => Status::Missing,
            NotInPassage | NotQuoted => Status::Unsupported,
            VoidSource { .. } | GivesOrders | Unticked => Status::Unsupported,
            FigureDiffers { .. }
            | FigureAbsent { .. }
            | DoesNotRecompute { .. }
            | Misquoted { .. } => Status::Unsupported,
            Differs { .. } | NotFound { .. } | OtherSpeaker { .. } => Status::Unsupported,
            NameAbsent { .. } | OtherSubject { .. } | FigureOfAnother { .. } => Status::Unsupported,
            OtherPeriod { .. } | OtherTime | JudgeDisagrees => Status::Unsupported,
            _ => Status::Weak,
        }
    }
}

pub(super) fn rule(exhibit: &Exhibit, opinion: Option<&Opinion>, policy: &Policy) -> Ruling {
    if exhibit.witnesses.is_empty() && exhibit.failures().all(|(it, _)| it.force != Force::Binding)
    {
        return Ruling::failed(Decider::Nobody, Step::Quote, Objection::NotAudited);
    }
    match (exhibit.llm, opinion) {
        (Some(sureness), Some(opinion)) if opinion.standing == Standing::Good => {
            by_llm(exhibit, sureness, &opinion.model, policy)
        }
        _ => by_judge(exhibit, policy).unwrap_or_else(|| {
            let objection =
                opinion.map_or(Objection::NotAudited, |Opinion { model, standing, .. }| {
                    Objection::NoStanding { model: model.clone(), standing: *standing }
                });
            Ruling::failed(Decider::Nobody, Step::Meaning, objection)
        }),
    }
}

/// Every rule is a veto. `None` if none objects, and the judge has not read it.
fn by_judge(exhibit: &Exhibit, policy: &Policy) -> Option<Ruling> {
    let doubt = exhibit.judge.as_ref().and_then(|it| policy.doubt_of_judge(exhibit.stance, it));
    let Some((observation, objection)) = exhibit.failures().min_by_key(|(it, _)| it.rule) else {
        exhibit.judge?;
        return Some(match doubt {
            Some(doubt) => Ruling::failed(Decider::Judge, Step::Meaning, doubt),
            None => Ruling::passed(Decider::Judge, Vec::new()),
        });
    };
    let step = observation.rule.step();
    Some(match (objection, doubt) {
        // A caution on voice or date would suggest that the words themselves agree.
        (_, Some(Objection::JudgeDisagrees)) if step == Step::Meaning => {
            Ruling::failed(Decider::Judge, step, Objection::JudgeDisagrees)
        }
        (Objection::MayHaveChanged { .. } | Objection::Stale { .. }, Some(_)) => {
            Ruling::failed(Decider::Code, step, Objection::OtherTime)
        }
        _ => Ruling::failed(Decider::Code, step, objection.clone()),
    })
}

/// Only what binds is a veto.
fn by_llm(exhibit: &Exhibit, sureness: f64, model: &str, policy: &Policy) -> Ruling {
    let binding = exhibit.failures().filter(|(observation, _)| observation.force == Force::Binding);
    if let Some((observation, objection)) = binding.min_by_key(|(it, _)| it.rule) {
        return Ruling::failed(Decider::Code, observation.rule.step(), objection.clone());
    }
    let refused = |by, objection| Ruling::failed(by, Step::Meaning, objection);
    let model = model.to_owned();
    if sureness < policy.llm_sure {
        return refused(Decider::Llm, Objection::LlmUnsure { model });
    }
    if lacks_second_site(exhibit, policy) {
        return refused(Decider::Code, Objection::NeedsSecondSite);
    }
    // A critic that could not be asked is no finding against the exhibit.
    let Some(critic) = &exhibit.critic else {
        let judged = by_judge(exhibit, policy).filter(Ruling::holds);
        return judged.unwrap_or_else(|| refused(Decider::Nobody, Objection::NotAudited));
    };
    match critic.objection.clone() {
        Some(words) => refused(Decider::Llm, Objection::CriticObjects { model, words }),
        None if critic.probability < policy.llm_sure => {
            refused(Decider::Llm, Objection::LlmUnsure { model })
        }
        None => Ruling::passed(Decider::Llm, policy.cautions(exhibit)),
    }
}

fn lacks_second_site(exhibit: &Exhibit, policy: &Policy) -> bool {
    let sites: BTreeSet<_> = exhibit.witnesses.iter().map(|witness| witness.origin).collect();
    exhibit.stance == Stance::Supports
        && exhibit.is_hearsay()
        && exhibit.witnesses.iter().any(|witness| witness.is_on_the_web)
        && sites.len() < policy.sites_despite_hearsay
}

impl Policy {
    /// What an LLM is to be warned of: the guesses that failed, and a judge that reads the opposite.
    pub fn cautions(&self, exhibit: &Exhibit) -> Vec<Objection> {
        let guesses = exhibit.failures().filter(|(it, _)| it.force == Force::Advisory);
        let judged = exhibit.judge.as_ref().and_then(|it| self.doubt_of_judge(exhibit.stance, it));
        let opposed = judged.filter(|doubt| *doubt == Objection::JudgeDisagrees);
        guesses.map(|(_, objection)| objection.clone()).chain(opposed).collect()
    }

    /// Whether a critic's word could make the exhibit hold, so that it is worth a call.
    pub fn needs_critic(&self, exhibit: &Exhibit) -> bool {
        let critic = Some(super::Criticism { objection: None, probability: 1.0 });
        let upheld = Exhibit { critic, ..exhibit.clone() };
        !exhibit.witnesses.is_empty()
            && exhibit.llm.is_some_and(|sureness| by_llm(&upheld, sureness, "", self).holds())
    }

    fn doubt_of_judge(&self, stance: Stance, signals: &Signals) -> Option<Objection> {
        let (agrees, disagrees) = signals.for_and_against(stance);
        let (agrees, disagrees) = (probability(agrees), probability(disagrees));
        let is_sure = match stance {
            Stance::Refutes => agrees > self.judge_refutes && signals.relevance > self.refutes_from,
            Stance::Supports => {
                let by_length = self.least_entailment.iter().find(|it| signals.terms <= it.0);
                let least = if signals.is_hedged {
                    self.judge_agrees_despite_hedge
                } else {
                    by_length.map_or(0.0, |(_, least)| *least)
                };
                agrees >= least && self.says_it_all(signals) > self.judge_agrees
            }
        };
        let allowed = &self.missing_terms[usize::from(stance == Stance::Refutes)];
        let is_sure = is_sure && signals.missing.is_none_or(|count| allowed.contains(&count));
        // A source whose figure differs is refuting, even where the judge overlooks the figure.
        if disagrees > self.judge_opposes && (stance == Stance::Supports || !is_sure) {
            Some(Objection::JudgeDisagrees)
        } else {
            (!is_sure).then_some(Objection::JudgeUnsure)
        }
    }
}
