use proptest::prelude::*;
use proptest::sample::select;

use super::{case, failing, judged, witness};
use crate::host::fuzzing::config;
use crate::verdict::{
    Case, Conclusion, Criticism, Exhibit, Force, Objection, Policy, Rule, Stance, Standing,
    Verdict, Witness, Words, decide,
};

fn failure(forces: &'static [Force]) -> impl Strategy<Value = (Rule, Force, Objection)> {
    let all = vec![
        (Rule::Quote, Objection::NotInPassage),
        (Rule::Orders, Objection::GivesOrders),
        (Rule::Figures, Objection::FigureDiffers { claimed: "5".into(), given: "9".into() }),
        (Rule::Hearsay, Objection::Hearsay),
        (Rule::Dates, Objection::MayHaveChanged { as_of: "2021-03-02".into(), dated: None }),
    ];
    (select(all), select(forces)).prop_map(|((rule, objection), force)| {
        (rule, if rule == Rule::Quote { Force::Binding } else { force }, objection)
    })
}

prop_compose! {
    fn exhibit()(
        stance in select(&[Stance::Supports, Stance::Refutes][..]),
        logit in -3.0..9.0,
        sources in prop::collection::vec((0..3_usize, select(&[0.5, 1.0, 1.25][..])), 0..3),
        failure in prop::option::weighted(0.3, failure(&[Force::Binding, Force::Advisory])),
        part in prop::option::weighted(0.3, 0..2_usize),
        llm in prop::option::of(0.5..1.0),
        critic in prop::option::weighted(0.8, (prop::bool::weighted(0.2), 0.5..1.0)),
    ) -> Exhibit {
        let witnesses = sources.into_iter().map(|(origin, weight)| Witness { weight, ..witness(origin) }).collect();
        let critic = critic.map(|(objects, probability)| Criticism { objection: objects.then(String::new), probability });
        let exhibit = Exhibit { witnesses, part, llm, critic, ..judged(stance, logit) };
        failure.into_iter().fold(exhibit, |it, (rule, force, objection)| failing(it, rule, force, objection))
    }
}

fn any_case() -> impl Strategy<Value = Case> {
    let standing = prop::option::of(select(&[Standing::Good, Standing::FailedSpotCheck][..]));
    (prop::collection::vec(exhibit(), 0..5), standing).prop_map(|(exhibits, standing)| Case {
        parts: vec!["A.".into(), "B.".into()],
        ..case(exhibits, standing)
    })
}

fn policies() -> [Policy; 4] {
    [
        Policy::for_claims(),
        Policy::for_citations(),
        Policy::for_sides(),
        Policy::for_contradictions(),
    ]
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn no_verdict_lacks_an_anchored_quote_on_its_side(case in any_case()) {
        for decision in policies().map(|policy| decide(&case, &policy)) {
            prop_assert!(!Words::of(&case, &decision).reason.is_empty());
            if let Conclusion::Verdict { stance, .. } = decision.conclusion {
                let exhibit = &case.exhibits[decision.shown[0]];
                prop_assert!(decision.rulings[decision.shown[0]].holds() && exhibit.stance == stance);
                prop_assert!(!exhibit.witnesses.is_empty());
                prop_assert!(exhibit.failures().all(|(it, _)| it.rule != Rule::Quote));
            }
        }
    }

    #[test]
    fn a_binding_failure_is_never_overruled(mut case in any_case(), (rule, force, objection) in failure(&[Force::Binding])) {
        let spoilt = case.exhibits.drain(..).map(|it| failing(it, rule, force, objection.clone()));
        case.exhibits = spoilt.collect();
        for decision in policies().map(|policy| decide(&case, &policy)) {
            prop_assert_eq!(decision.conclusion.verdict(), Verdict::Uncertain);
            prop_assert!(decision.rulings.iter().all(|ruling| !ruling.holds()));
        }
    }

    #[test]
    fn a_failed_citation_never_raises_confidence(
        mut case in any_case(), more in exhibit(), (rule, force, objection) in failure(&[Force::Binding]),
    ) {
        let before = decide(&case, &Policy::for_claims()).conclusion;
        case.exhibits.push(failing(more, rule, force, objection));
        let after = decide(&case, &Policy::for_claims()).conclusion;
        prop_assert!(after.confidence() <= before.confidence(), "{before:?} became {after:?}");
    }

    #[test]
    fn a_saved_case_decides_alike(case in any_case()) {
        let saved: Case = serde_json::from_value(serde_json::json!(case)).unwrap();
        prop_assert_eq!(decide(&saved, &Policy::for_claims()), decide(&case, &Policy::for_claims()));
    }
}
