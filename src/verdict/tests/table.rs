use super::{case, failing, judged, upheld, witness};
use crate::verdict::Doubt::{
    ChangedSince, Conflicting, ModelsDisagree, NothingFound, PartlySupported, Thin,
};
use crate::verdict::Force::{Advisory, Binding};
use crate::verdict::Stance::{Refutes, Supports};
use crate::verdict::{
    Case, Criticism, Decider, Doubt, Exhibit, Objection, Policy, Rule, Searched, Stance, Standing,
    Status, Verdict, Witness, Words, decide,
};

const GOOD: Option<Standing> = Some(Standing::Good);
const TRUE: Result<Verdict, Doubt> = Ok(Verdict::True);
const FALSE: Result<Verdict, Doubt> = Ok(Verdict::False);

fn outcome(case: &Case) -> Result<Verdict, Doubt> {
    let conclusion = decide(case, &Policy::for_claims()).conclusion;
    conclusion.doubt().map_or(Ok(conclusion.verdict()), Err)
}

/// Runs every row before it reports those that differ.
fn assert_rows(
    standing: Option<Standing>,
    rows: Vec<(&str, Vec<Exhibit>, Result<Verdict, Doubt>)>,
) {
    let wrong = rows.into_iter().filter_map(|(name, exhibits, due)| {
        let given = outcome(&case(exhibits, standing));
        (given != due).then(|| format!("{name}: {given:?}, not {due:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

fn sure(stance: Stance) -> Exhibit {
    judged(stance, 7.0)
}

fn from(witnesses: Vec<Witness>, exhibit: Exhibit) -> Exhibit {
    Exhibit { witnesses, ..exhibit }
}

fn demoted(origin: usize) -> Vec<Witness> {
    vec![Witness { weight: 0.5, ..witness(origin) }]
}

fn hearsay(exhibit: Exhibit) -> Exhibit {
    failing(exhibit, Rule::Hearsay, Advisory, Objection::Hearsay)
}

fn unnamed(exhibit: Exhibit) -> Exhibit {
    failing(exhibit, Rule::Names, Advisory, Objection::NameAbsent { name: "Osk".into() })
}

fn changed() -> Objection {
    Objection::MayHaveChanged { as_of: "2021-03-02".into(), dated: None }
}

#[test]
fn without_an_llm_every_rule_is_a_veto() {
    let mut distant = sure(Refutes);
    distant.judge.as_mut().unwrap().is_closest = false;
    let clash = Some(["5".to_owned(), "9".to_owned()]);
    assert_rows(
        None,
        vec![
            ("a sure reading for it", vec![sure(Supports)], TRUE),
            ("a sure reading against it", vec![sure(Refutes)], FALSE),
            ("no reading", vec![], Err(Thin)),
            ("a judge in doubt", vec![judged(Supports, -1.0)], Err(Thin)),
            ("both sides", vec![sure(Supports), sure(Refutes)], Err(Conflicting)),
            ("a name is absent", vec![unnamed(sure(Supports))], Err(Thin)),
            ("hearsay", vec![hearsay(sure(Supports))], Err(Thin)),
            (
                "another time",
                vec![failing(sure(Refutes), Rule::Dates, Advisory, changed())],
                Err(ChangedSince),
            ),
            ("a distant contradiction", vec![distant.clone()], Err(Thin)),
            ("one aside in the same work", vec![sure(Supports), distant.clone()], TRUE),
            ("a distant one with another figure", vec![Exhibit { clash, ..distant }], FALSE),
            ("one demoted source", vec![from(demoted(0), sure(Supports))], Err(Thin)),
            ("the same again", vec![from(demoted(0), sure(Supports)); 2], Err(Thin)),
            ("two of them", [0, 1].map(|it| from(demoted(it), sure(Supports))).into(), TRUE),
        ],
    );
}

fn on_the_web(site: usize, stance: Stance) -> Exhibit {
    let mut exhibit =
        from(vec![Witness { is_on_the_open_web: true, ..witness(site) }], sure(stance));
    exhibit.judge.as_mut().unwrap().is_closest = site == 0;
    exhibit
}

#[test]
fn a_rumour_on_the_open_web_is_not_true() {
    let [yes, no] = [Supports, Refutes].map(|stance| move |site| on_the_web(site, stance));
    let echo = |site| {
        let mut exhibit = yes(site);
        exhibit.judge.as_mut().unwrap().is_echo = true;
        exhibit
    };
    let mut kept = echo(0);
    kept.witnesses[0].is_chosen = true;
    let silent = |site| Exhibit { judge: judged(Supports, -6.0).judge, ..yes(site) };
    let fact_check = |site| {
        let mut exhibit = no(site);
        exhibit.witnesses[0].is_fact_check = true;
        exhibit
    };
    assert_rows(
        None,
        vec![
            ("the one page on it", vec![yes(0)], TRUE),
            ("in the claim's own words", vec![echo(0)], Err(Thin)),
            ("in her library", vec![kept.clone()], TRUE),
            ("there, beside another site", vec![kept, silent(1)], Err(Thin)),
            ("twice on one site", vec![echo(0), echo(0)], Err(Thin)),
            ("and another site in its own", vec![echo(0), yes(1)], TRUE),
            ("one site of three", vec![yes(0), silent(1), silent(2)], Err(Thin)),
            ("two of three", vec![yes(0), yes(1), silent(2)], TRUE),
            ("two, and hearsay", vec![yes(0), yes(1), hearsay(yes(2))], Err(Thin)),
            ("a record, and hearsay", vec![sure(Supports), hearsay(yes(2))], TRUE),
            ("a page against a page", vec![yes(0), no(1)], Err(Conflicting)),
            ("a fact-check against pages", vec![yes(0), yes(1), fact_check(2)], FALSE),
            (
                "a fact-check against a record",
                vec![sure(Supports), fact_check(2)],
                Err(Conflicting),
            ),
            ("a page against an echo", vec![no(0), echo(1)], FALSE),
            ("one distant page", vec![silent(0), no(1)], Err(Thin)),
            ("two that agree", vec![silent(0), no(1), no(2)], FALSE),
        ],
    );
}

#[test]
fn a_claim_of_several_facts_needs_them_all() {
    for (parts, due) in [
        ([Some(Supports), Some(Supports)], TRUE),
        ([Some(Supports), Some(Refutes)], FALSE),
        ([None, Some(Refutes)], FALSE),
        ([Some(Supports), None], Err(PartlySupported)),
        ([None, None], Err(Thin)),
    ] {
        let of_part = |(part, stance): (usize, &Option<Stance>)| {
            Some(Exhibit { part: Some(part), ..sure((*stance)?) })
        };
        let exhibits = parts.iter().enumerate().filter_map(of_part).collect();
        let case = Case { parts: vec!["A.".into(), "B.".into()], ..case(exhibits, None) };
        assert_eq!(outcome(&case), due, "{parts:?}");
    }
}

#[test]
fn an_llm_in_good_standing_decides_what_code_cannot_prove() {
    let critic = |objection: Option<&str>, probability| Exhibit {
        critic: Some(Criticism { objection: objection.map(str::to_owned), probability }),
        ..upheld(Supports)
    };
    let differs = Objection::FigureDiffers { claimed: "5".into(), given: "9".into() };
    let own_file = vec![Witness { is_on_the_web: false, ..witness(0) }];
    assert_rows(
        GOOD,
        vec![
            ("the judge is in doubt", vec![upheld(Supports)], TRUE),
            ("the judge is sure of the opposite", vec![sure(Supports), upheld(Refutes)], FALSE),
            ("a name seems absent", vec![unnamed(upheld(Supports))], TRUE),
            (
                "a number merely stands near",
                vec![failing(upheld(Supports), Rule::Figures, Advisory, differs.clone())],
                TRUE,
            ),
            (
                "the same thing has another figure",
                vec![failing(upheld(Supports), Rule::Figures, Binding, differs)],
                Err(Thin),
            ),
            (
                "a word list says it can change",
                vec![failing(upheld(Refutes), Rule::Dates, Advisory, changed())],
                FALSE,
            ),
            (
                "the LLM says so",
                vec![failing(upheld(Refutes), Rule::Dates, Binding, changed())],
                Err(ChangedSince),
            ),
            ("the critic objects", vec![critic(Some("No."), 0.9)], Err(Thin)),
            ("the critic wavers", vec![critic(None, 0.5)], Err(Thin)),
            ("the LLM wavers", vec![Exhibit { llm: Some(0.5), ..upheld(Supports) }], Err(Thin)),
            ("no critic", vec![Exhibit { critic: None, ..upheld(Supports) }], Err(Thin)),
            (
                "hearsay on one site",
                vec![hearsay(from(vec![witness(0); 2], upheld(Supports)))],
                Err(Thin),
            ),
            (
                "hearsay on two",
                vec![hearsay(from(vec![witness(0), witness(1)], upheld(Supports)))],
                TRUE,
            ),
            ("hearsay in her own file", vec![hearsay(from(own_file, upheld(Supports)))], TRUE),
            ("a demoted source", vec![from(demoted(0), upheld(Supports))], Err(Thin)),
        ],
    );
}

#[test]
fn one_that_has_lost_its_standing_has_no_say() {
    let exhibits = vec![upheld(Supports), sure(Refutes)];
    assert_eq!(outcome(&case(exhibits.clone(), GOOD)), TRUE);
    for standing in [Standing::FailedExam, Standing::FailedSpotCheck] {
        let case = case(exhibits.clone(), Some(standing));
        let decision = decide(&case, &Policy::for_claims());
        assert_eq!((decision.conclusion.verdict(), decision.by), (Verdict::False, Decider::Judge));
        assert!(Words::of(&case, &decision).remarks[0].ends_with("so it had no say."));
    }
}

#[test]
fn an_llm_in_doubt_withdraws_the_judges_verdict() {
    let mut case = case(vec![sure(Supports)], GOOD);
    case.opinion.as_mut().unwrap().doubt = Some(Thin);
    let decision = decide(&case, &Policy::for_claims());
    assert_eq!(decision.conclusion.doubt(), Some(ModelsDisagree));
    assert_eq!((&decision.shown[..], decision.rulings[0].status), (&[0][..], Status::Weak));
}

#[test]
fn a_verdict_names_each_caution_that_it_overruled() {
    let case = case(vec![unnamed(upheld(Supports))], GOOD);
    let words = Words::of(&case, &decide(&case, &Policy::for_claims()));
    assert_eq!(words.remarks, ["Sage overruled a caution: The source does not mention “Osk”."]);
    assert_eq!(words.decided_by, "Sage and its critic");
}

#[test]
fn nothing_is_found_only_where_nothing_was_cited() {
    let searched =
        Some(Searched { sources: vec!["Wikipedia".into()], is_complete: true, has_found: false });
    let of = |exhibits| outcome(&Case { searched: searched.clone(), ..case(exhibits, GOOD) });
    assert_eq!([of(vec![]), of(vec![upheld(Supports)])], [Err(NothingFound), TRUE]);
}

#[test]
fn a_citation_holds_whoever_its_source_is() {
    let case = case(vec![from(demoted(0), judged(Supports, 0.5))], None);
    assert_eq!(outcome(&case), Err(Thin));
    assert_eq!(decide(&case, &Policy::for_citations()).rulings[0].status, Status::Supported);
}
