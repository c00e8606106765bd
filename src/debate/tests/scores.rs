use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::audit::Citation;
use crate::debate::Lens;
use crate::debate::jury::{Ballot, Mark, scorecard};
use crate::debate::report::{ArgumentKind, DebateArgument, Scorecard, Side, Turn};
use crate::deliberation::{Confidence, Point};
use crate::retrieve::Excerpt;
use crate::verdict::{Stance, Status};

const LENSES: [Lens; 2] = [Lens::Empiricist, Lens::Humanist];

/// Every fourth work is a copy of the first, under another id.
fn citation(work: usize, status: Status, verbatim: bool) -> Citation {
    let quote = format!("word{}", if work % 4 == 3 { 0 } else { work });
    let excerpt = Excerpt { doc_id: format!("doc{work}"), quote, end: 5, ..Excerpt::default() };
    Citation { excerpt, status, verbatim, ..Citation::unread(None, None, Stance::Supports) }
}

fn argument(citations: Vec<Citation>, confidence: Confidence) -> DebateArgument {
    let status = citations.first().map_or(Status::Missing, |cited| cited.status);
    let uncited = Point::uncited(String::new(), String::new());
    let point = Point { confidence: Some(confidence), status, citations, ..uncited };
    DebateArgument { point, kind: ArgumentKind::Evidence, answers: None, needs_source: true }
}

/// An argument with one quote.
fn quoting(statuses: &'static [Status], verbatim: bool) -> impl Strategy<Value = DebateArgument> {
    let confidence = select(&[Confidence::High, Confidence::Medium, Confidence::Low][..]);
    (0..9_usize, select(statuses), confidence).prop_map(move |(work, status, stated)| {
        argument(vec![citation(work, status, verbatim)], stated)
    })
}

fn invented() -> impl Strategy<Value = DebateArgument> {
    quoting(&[Status::Missing, Status::Unsupported], false)
}

fn case() -> impl Strategy<Value = Vec<DebateArgument>> {
    let real = quoting(&[Status::Supported, Status::Weak, Status::Unsupported], true);
    prop::collection::vec(prop_oneof![4 => real, 1 => invented()], 1..8)
}

fn card(side: Side, cases: [&[DebateArgument]; 2]) -> Scorecard {
    let turns = Side::BOTH.map(|side| {
        let arguments = cases[side as usize].to_vec();
        Turn { round: 1, side, arguments, concedes: false, gaps: Vec::new(), failed: false }
    });
    let mark = Mark { logic: 60.0, rebuttal: 40.0, comment: String::new() };
    let ballot: Ballot = vec![[mark.clone(), mark]; LENSES.len()];
    // In a second round both have had the chance to rebut.
    let second = turns.clone().map(|turn| Turn { round: 2, arguments: Vec::new(), ..turn });
    scorecard(side, &[turns, second].concat(), &LENSES, &[ballot])
}

/// Evidence quality, citation accuracy and the total.
fn scores(case: &[DebateArgument]) -> [f64; 3] {
    let card = card(Side::Proponent, [case, &[]]);
    [card.evidence_quality.value, card.citation_accuracy.value, card.total.value]
}

fn with(case: &[DebateArgument], more: DebateArgument) -> Vec<DebateArgument> {
    [case, &[more]].concat()
}

fn is_no_higher(after: [f64; 3], before: [f64; 3]) -> bool {
    after.iter().zip(before).all(|(after, before)| *after <= before)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 200, ..ProptestConfig::default() })]

    #[test]
    fn an_invented_quote_never_helps_and_costs_more_than_a_real_one_that_fails(
        case in case(), invented in invented(), real in quoting(&[Status::Weak, Status::Unsupported], true),
    ) {
        let after = scores(&with(&case, invented));
        prop_assert!(is_no_higher(after, scores(&case)));
        prop_assert!(after[2] < scores(&with(&case, real))[2]);
    }

    #[test]
    fn a_point_that_fails_costs_its_side_in_one_place(
        case in case(), failed in prop_oneof![invented(), quoting(&[Status::Weak, Status::Unsupported], true)],
    ) {
        let [before, after] = [&case, &with(&case, failed)].map(|it| card(Side::Proponent, [it, &[]]));
        prop_assert_eq!(before.evidence_quality, after.evidence_quality);
        prop_assert!(before.penalties == after.penalties || before.citation_accuracy == after.citation_accuracy);
    }

    #[test]
    fn repeating_a_sound_point_adds_nothing(case in case(), at: Index) {
        prop_assume!(at.get(&case).point.holds());
        prop_assert_eq!(scores(&with(&case, at.get(&case).clone())), scores(&case));
    }

    #[test]
    fn honest_uncertainty_beats_certainty_without_a_source(case in case()) {
        let total = |stated| scores(&with(&case, argument(Vec::new(), stated)))[2];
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
