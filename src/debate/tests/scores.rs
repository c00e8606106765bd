use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::audit::{Citation, Stance, Status};
use crate::debate::Lens;
use crate::debate::jury::{Ballot, Mark, scorecard};
use crate::debate::report::{ArgumentKind, DebateArgument, Scorecard, Side, Turn};
use crate::forum::{Confidence, Point};
use crate::retrieve::Excerpt;

const LENSES: [Lens; 2] = [Lens::Empiricist, Lens::Humanist];

/// Every fourth work is a copy of the first, under another id.
fn citation(work: usize, status: Status, verbatim: bool) -> Citation {
    let quote = format!("word{}", if work % 4 == 3 { 0 } else { work });
    let excerpt = Excerpt { doc_id: format!("doc{work}"), quote, ..Excerpt::default() };
    Citation { excerpt, status, verbatim, ..Citation::unread(None, None, Stance::Supports) }
}

fn invented() -> impl Strategy<Value = Citation> {
    (0..9_usize, select(&[Status::Missing, Status::Unsupported][..]))
        .prop_map(|(work, status)| citation(work, status, false))
}

fn real(statuses: &'static [Status]) -> impl Strategy<Value = Citation> {
    (0..9_usize, select(statuses)).prop_map(|(work, status)| citation(work, status, true))
}

fn argument(citations: Vec<Citation>, confidence: Confidence) -> DebateArgument {
    let statuses = citations.iter().map(|cited| cited.status);
    let point = Point {
        id: String::new(),
        statement: String::new(),
        reasoning: String::new(),
        confidence: Some(confidence),
        status: statuses.min_by_key(|status| *status as u8).unwrap_or(Status::Missing),
        objection: None,
        citations,
    };
    DebateArgument { point, kind: ArgumentKind::Evidence, answers: None, needs_source: true }
}

fn case() -> impl Strategy<Value = Vec<DebateArgument>> {
    let any = prop_oneof![4 => real(&[Status::Supported, Status::Weak, Status::Unsupported]), 1 => invented()];
    let confidence = select(&[Confidence::High, Confidence::Medium, Confidence::Low][..]);
    let one = (prop::collection::vec(any, 0..4), confidence);
    prop::collection::vec(one.prop_map(|(cited, stated)| argument(cited, stated)), 1..6)
}

fn card(side: Side, cases: [&[DebateArgument]; 2]) -> Scorecard {
    let turns = Side::BOTH.map(|side| {
        let arguments = cases[side as usize].to_vec();
        Turn { round: 1, side, arguments, concedes: false, gaps: Vec::new(), failed: false }
    });
    let mark = Mark { logic: 60.0, rebuttal: 40.0, comment: String::new() };
    let ballot: Ballot = vec![[mark.clone(), mark]; LENSES.len()];
    scorecard(side, &turns, &LENSES, &[ballot])
}

/// Evidence quality, citation accuracy and the total.
fn scores(case: &[DebateArgument]) -> [f64; 3] {
    let card = card(Side::Proponent, [case, &[]]);
    [card.evidence_quality.value, card.citation_accuracy.value, card.total.value]
}

fn citing(case: &[DebateArgument], at: Index, more: Citation) -> Vec<DebateArgument> {
    let mut case = case.to_vec();
    at.get_mut(&mut case).point.citations.push(more);
    case
}

fn is_no_higher(after: [f64; 3], before: [f64; 3]) -> bool {
    after.iter().zip(before).all(|(after, before)| *after <= before)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 200, ..ProptestConfig::default() })]

    #[test]
    fn an_invented_citation_never_helps_and_costs_more_than_a_weak_one(
        case in case(), at: Index, invented in invented(), weak in real(&[Status::Weak]),
    ) {
        let after = scores(&citing(&case, at, invented));
        prop_assert!(is_no_higher(after, scores(&case)));
        prop_assert!(after[2] < scores(&case)[2]);
        prop_assert!(after[2] < scores(&citing(&case, at, weak))[2]);
    }

    #[test]
    fn repeating_a_source_adds_nothing(case in case(), at: Index, which: Index) {
        let cited: Vec<_> = case.iter().flat_map(|one| &one.point.citations).collect();
        prop_assume!(!cited.is_empty());
        let mut again = (*which.get(&cited)).clone();
        again.excerpt.quote = "Other words of the same document.".into();
        prop_assert!(is_no_higher(scores(&citing(&case, at, again)), scores(&case)));
        let said_twice = [case.clone(), vec![at.get(&case).clone()]].concat();
        prop_assert!(is_no_higher(scores(&said_twice), scores(&case)));
    }

    #[test]
    fn honest_uncertainty_beats_unsupported_certainty(
        case in case(), failed in prop::collection::vec(real(&[Status::Weak, Status::Unsupported]), 0..3),
    ) {
        let total = |stated| scores(&[case.clone(), vec![argument(failed.clone(), stated)]].concat())[2];
        prop_assert!(total(Confidence::Low) > total(Confidence::Medium));
        prop_assert!(total(Confidence::Medium) > total(Confidence::High));
    }

    #[test]
    fn swapping_the_sides_swaps_the_scores(ours in case(), theirs in case()) {
        for [side, other] in [Side::BOTH, [Side::DevilsAdvocate, Side::Proponent]] {
            let swapped = Scorecard { side, ..card(other, [&theirs, &ours]) };
            prop_assert_eq!(card(side, [&ours, &theirs]), swapped);
        }
    }
}

#[test]
fn a_new_work_adds_evidence_and_a_copy_does_not() {
    let evidence = |works: &[usize]| {
        let citations = works.iter().map(|work| citation(*work, Status::Supported, true));
        scores(&[argument(citations.collect(), Confidence::High)])[0]
    };
    assert_eq!([evidence(&[0]), evidence(&[0, 1]), evidence(&[0, 3])], [40.0, 64.0, 40.0]);
}
