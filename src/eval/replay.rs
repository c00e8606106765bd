//! What each rule is worth: the verdicts that saved cases would get without it.

use serde::{Deserialize, Serialize};

use super::{Labelled, Scores, score};
use crate::verdict::{Case, Criticism, Outcome, Policy, Rule, Sites, Verdict, decide};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LabelledCase {
    pub label: Verdict,
    /// `None` for a claim that was not checkable.
    pub case: Option<Case>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    pub scores: Scores,
    /// Those that stopped any verdict.
    pub vetoes: Vec<Veto>,
}

/// The verdicts that one rule or threshold alone stopped.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Veto {
    pub by: String,
    pub right: usize,
    pub wrong: usize,
}

type Waiver = Box<dyn Fn(&mut Case, &mut Policy)>;

pub fn replay(rows: &[LabelledCase]) -> Replay {
    let conclude = |row: &LabelledCase, waive: &dyn Fn(&mut Case, &mut Policy)| {
        let (mut case, mut policy) = (row.case.clone()?, Policy::for_claims());
        waive(&mut case, &mut policy);
        // A critic is not asked of what has failed already. It is taken to have no objection.
        for exhibit in &mut case.exhibits {
            exhibit.critic.get_or_insert(Criticism { objection: None, probability: 1.0 });
        }
        Some(decide(&case, &policy).conclusion)
    };
    let labelled = |row: &LabelledCase| {
        let conclusion = conclude(row, &|_, _| ());
        let confidence = conclusion.map_or(0.0, |it| it.confidence());
        Labelled { label: row.label, verdict: conclusion.map(|it| it.verdict()), confidence }
    };
    let outcomes: Vec<_> = rows.iter().map(labelled).collect();
    let veto = |(by, waive): (String, Waiver)| {
        let open =
            rows.iter().zip(&outcomes).filter(|(_, it)| it.verdict == Some(Verdict::Uncertain));
        let freed = open.filter_map(|(row, _)| {
            let verdict = conclude(row, &waive)?.verdict();
            (verdict != Verdict::Uncertain).then_some(verdict == row.label)
        });
        let (right, wrong): (Vec<_>, Vec<_>) = freed.partition(|&is_right| is_right);
        (right.len() + wrong.len() > 0).then_some(Veto {
            by,
            right: right.len(),
            wrong: wrong.len(),
        })
    };
    Replay {
        scores: score(&outcomes),
        vetoes: waivers(rows).into_iter().filter_map(veto).collect(),
    }
}

fn waivers(rows: &[LabelledCase]) -> Vec<(String, Waiver)> {
    let exhibits = rows.iter().flat_map(|row| &row.case).flat_map(|case| &case.exhibits);
    let rules: std::collections::BTreeSet<Rule> =
        exhibits.flat_map(|exhibit| exhibit.failures().map(|(it, _)| it.rule)).collect();
    let without = |rule: Rule| -> (String, Waiver) {
        let waive = move |case: &mut Case, _: &mut Policy| {
            let observations = case.exhibits.iter_mut().flat_map(|it| &mut it.observations);
            observations.filter(|it| it.rule == rule).for_each(|it| it.outcome = Outcome::NotRun);
        };
        (format!("{rule:?}"), Box::new(waive))
    };
    let thresholds: [(&str, Waiver); 6] = [
        ("The judge's confidence", Box::new(|_, policy| policy.sure = policy.credible)),
        ("The LLM's confidence", Box::new(|_, policy| policy.llm_sure = 0.0)),
        ("A second site", Box::new(|_, policy| policy.sites_despite_hearsay = 1)),
        ("Too few sites", Box::new(|_, policy| policy.sites = Sites::default())),
        ("The sources' weight", Box::new(|_, policy| policy.least_weight = 0.0)),
        (
            "The critic",
            Box::new(|case, _| case.exhibits.iter_mut().for_each(|it| it.critic = None)),
        ),
    ];
    let thresholds = thresholds.map(|(name, waive)| (name.to_owned(), waive));
    rules.into_iter().map(without).chain(thresholds).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::tests::{failing, judged};
    use crate::verdict::{Force, Objection, Stance};

    #[test]
    fn a_rule_is_charged_with_the_verdicts_that_it_alone_stopped() {
        let sound = || judged(Stance::Supports, 6.0);
        let hearsay =
            |exhibit| failing(exhibit, Rule::Hearsay, Force::Advisory, Objection::Hearsay);
        let twice = failing(hearsay(sound()), Rule::Debunk, Force::Advisory, Objection::Debunked);
        let rows = [
            (Verdict::True, sound()),
            (Verdict::True, hearsay(sound())),
            (Verdict::False, hearsay(sound())),
            (Verdict::Uncertain, hearsay(sound())),
            (Verdict::True, twice),
        ];
        let rows = rows.map(|(label, exhibit)| LabelledCase {
            label,
            case: Some(Case { exhibits: vec![exhibit], ..Case::default() }),
        });
        let Replay { scores, vetoes } = replay(&rows);
        assert_eq!((scores.verdicts, scores.wrong), (1, 0));
        assert_eq!(vetoes, [Veto { by: "Hearsay".into(), right: 1, wrong: 2 }]);
    }
}
