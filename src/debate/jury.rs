//! The jury. An LLM marks logic and rebuttal; code does the rest, and names the winner.

use serde_json::{Map, Value, json};

use super::Lens;
use super::report::{JuryFinding, LensScore, Score, Scorecard, Side, Turn, arguments_of};
use super::scoring::{Computed, compute, to_a_tenth};
use super::speaking::shown;
use crate::deliberation::{
    Deliberation, Draft, Point, choice, draft_fields, list, list_of, object, text_of,
};
use crate::host::{Failure, FailureKind, Result};

/// A smaller lead is within what an LLM's marks vary by.
const WINNING_LEAD: f64 = 5.0;
const MOST_SYNTHESIS_POINTS: usize = 4;
const LONGEST_COMMENT: usize = 400;
const JURY: &str = "The jury";

/// What the LLM made of one side under one lens, from 0 to 100.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub logic: f64,
    pub rebuttal: f64,
    pub comment: String,
}

/// One hearing of the case: for each lens, the marks of both sides.
pub type Ballot = Vec<[Mark; 2]>;

pub async fn deliberate(
    deliberation: &Deliberation<'_>,
    turns: &mut [Turn],
    lenses: &[Lens],
) -> JuryFinding {
    for argument in turns.iter_mut().flat_map(|turn| &mut turn.arguments) {
        deliberation.reconsider(JURY, &mut argument.point).await;
    }
    let has_case = turns.iter().any(|turn| !turn.arguments.is_empty());
    let mut ballots = Vec::new();
    // An LLM favours what it reads first, or last. So it hears the case in both orders.
    for first in Side::BOTH.into_iter().filter(|_| has_case) {
        ballots
            .extend(deliberation.salvage(JURY, ballot(deliberation, turns, lenses, first).await));
    }
    let scorecards = Side::BOTH.map(|side| scorecard(side, turns, lenses, &ballots));
    let (winner, reason) = decide(&scorecards, turns, Lead::under(&ballots, turns, lenses));
    let has_evidence = turns.iter().flat_map(|turn| &turn.arguments).any(|one| one.point.holds());
    let synthesis = if winner.is_none() && has_evidence {
        deliberation
            .salvage("The synthesis", synthesise(deliberation, turns).await)
            .unwrap_or_default()
    } else {
        Vec::new()
    };
    JuryFinding { winner, reason, scorecards: scorecards.into(), synthesis }
}

fn cases(
    deliberation: &Deliberation<'_>,
    turns: &[Turn],
    order: [Side; 2],
    is_cited: bool,
) -> Value {
    let mut question = json!({"motion": deliberation.text});
    for side in order {
        let arguments = arguments_of(side, turns).map(|one| shown(deliberation, one, is_cited));
        question[side.field()] = arguments.collect();
    }
    question
}

async fn ballot(
    deliberation: &Deliberation<'_>,
    turns: &[Turn],
    lenses: &[Lens],
    first: Side,
) -> Result<Ballot> {
    let order = [first, Side::BOTH[1 - first as usize]];
    let outlooks: Vec<_> = lenses.iter().map(|lens| lens.outlook()).collect();
    let mut question = cases(deliberation, turns, order, false);
    // Not a list, so that it is never shortened.
    let asks = outlooks.iter().map(|outlook| (outlook.name.to_owned(), json!(outlook.asks)));
    question["lenses"] = Value::Object(Map::from_iter(asks));
    let names: Vec<_> = outlooks.iter().map(|outlook| outlook.name).collect();
    let mut fields = json!({"lens": choice(&names)});
    for side in order {
        fields[side.field()] = object(
            json!({"explanation": {"type": "string"}, "logic": {"type": "number"}, "rebuttal": {"type": "number"}}),
        );
    }
    let system = include_str!("../llm/prompts/jury.txt");
    let reply = deliberation
        .ask_auditor(system, &mut question, json!({"marks": list_of(object(fields))}))
        .await?;
    // The arguments that did not fit the model's window are gone from the question.
    let is_cut =
        |side: Side| list(&question[side.field()]).len() < arguments_of(side, turns).count();
    if order.into_iter().any(is_cut) {
        let message = "The debate is too long for this model to read every argument.";
        let next_step = "Hold fewer rounds, or choose a provider with a larger window.";
        return Err(Failure::new(FailureKind::Input, message, next_step));
    }
    let marks_of = |name: &&str| {
        let marks = list(&reply["marks"]).iter().find(|marks| marks["lens"] == *name)?;
        let [ours, theirs] = Side::BOTH.map(|side| {
            let mark = &marks[side.field()];
            let number = |name: &str| mark[name].as_f64().filter(|n| (0.0..=10.0).contains(n));
            let has_spoken = f64::from(u8::from(arguments_of(side, turns).next().is_some()));
            Some(Mark {
                logic: 10.0 * number("logic")? * has_spoken,
                rebuttal: 10.0 * number("rebuttal")? * has_spoken,
                comment: text_of(&mark["explanation"], LONGEST_COMMENT),
            })
        });
        Some([ours?, theirs?])
    };
    names.iter().map(marks_of).collect::<Option<_>>().ok_or_else(|| {
        let message = "The LLM did not mark both sides from 0 to 10 under every lens.";
        Failure::new(
            FailureKind::Service,
            message,
            "Try again, with fewer lenses or another model.",
        )
    })
}

fn mean(values: &mut dyn Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

pub fn scorecard(side: Side, turns: &[Turn], lenses: &[Lens], ballots: &[Ballot]) -> Scorecard {
    let Computed { evidence_quality, citation_accuracy, penalties } =
        compute(&arguments_of(side, turns).collect::<Vec<_>>());
    let mut later = turns.iter().skip_while(|turn| turn.side == side || turn.arguments.is_empty());
    let could_rebut = later.any(|turn| turn.side == side);
    let marked = |lens: usize, pick: fn(&Mark) -> f64| {
        mean(&mut ballots.iter().map(|ballot| pick(&ballot[lens][side as usize])))
    };
    let under = |(index, lens): (usize, &Lens)| {
        let [logic, evidence, rebuttal, accuracy] = lens.outlook().weights;
        let mut parts = vec![
            ("logic", marked(index, |mark| mark.logic), logic),
            ("evidence", evidence_quality.value, evidence),
            ("rebuttal", marked(index, |mark| mark.rebuttal), rebuttal),
            ("citations", citation_accuracy.value, accuracy),
        ];
        parts.retain(|(name, ..)| could_rebut || *name != "rebuttal");
        let whole: f64 = parts.iter().map(|(.., weight)| weight).sum();
        let term = |(name, value, weight): &(_, f64, f64)| {
            format!("{:.0}% of {name} {value:.1}", 100.0 * weight / whole)
        };
        let terms: Vec<_> = parts.iter().map(term).collect();
        let sum: f64 = parts.iter().map(|(_, value, weight)| value * weight / whole).sum();
        let comment = ballots.first().map(|ballot| ballot[index][side as usize].comment.clone());
        LensScore {
            lens: *lens,
            score: Score::new(sum, format!("{}.", terms.join(" + "))),
            comment: comment.unwrap_or_default(),
        }
    };
    let opinion = |pick: fn(&Mark) -> f64| {
        let each: Vec<_> = (lenses.iter().enumerate())
            .map(|(index, lens)| format!("{} {:.1}", lens.outlook().name, marked(index, pick)))
            .collect();
        let orders = if ballots.len() > 1 { "both orders" } else { "one order only" };
        let explanation = format!(
            "The mean of the LLM's marks, with the sides heard in {orders}: {}.",
            each.join(", ")
        );
        let value = mean(&mut (0..lenses.len()).map(|index| marked(index, pick)));
        (!ballots.is_empty()).then(|| Score::new(value, explanation))
    };
    let scores: Vec<_> = lenses.iter().enumerate().map(under).collect();
    let (gained, lost) = gained_and_lost(&scores, &penalties);
    let unmarked = match (ballots.is_empty(), could_rebut) {
        (true, _) => " Logic and rebuttal were not marked.",
        (_, false) => " It had no turn in which to rebut, so that is not marked.",
        _ => "",
    };
    Scorecard {
        side,
        logic: opinion(|mark| mark.logic),
        rebuttal_strength: opinion(|mark| mark.rebuttal).filter(|_| could_rebut),
        total: Score::new(
            gained - lost,
            format!("The mean of the lenses, {gained:.1}, less {lost} in penalties.{unmarked}"),
        ),
        lenses: scores,
        evidence_quality,
        citation_accuracy,
        penalties,
    }
}

/// How the order in which the jury heard the sides bore on who leads.
#[derive(Clone, Copy, PartialEq)]
enum Lead {
    Untested,
    Changed,
    Held,
}

impl Lead {
    fn under(ballots: &[Ballot], turns: &[Turn], lenses: &[Lens]) -> Self {
        let leader = |ballot: &Ballot| {
            let [a, b] = Side::BOTH.map(|side| {
                scorecard(side, turns, lenses, std::slice::from_ref(ballot)).total.value
            });
            a.total_cmp(&b)
        };
        match ballots {
            [first, second] if leader(first) == leader(second) => Self::Held,
            [_, _] => Self::Changed,
            _ => Self::Untested,
        }
    }
}

impl JuryFinding {
    /// A report does not keep the single ballots, so any of their outcomes will do.
    pub fn follows_from_scores(&self, turns: &[Turn]) -> bool {
        let Ok(cards) = <&[Scorecard; 2]>::try_from(&self.scorecards[..]) else { return false };
        let adds_up = |card: &Scorecard| {
            let (gained, lost) = gained_and_lost(&card.lenses, &card.penalties);
            (card.total.value - (gained - lost)).abs() < 0.051
        };
        let stated = (self.winner, self.reason.clone());
        cards.iter().map(|card| card.side).eq(Side::BOTH)
            && cards.iter().all(adds_up)
            && [Lead::Untested, Lead::Changed, Lead::Held]
                .into_iter()
                .any(|lead| decide(cards, turns, lead) == stated)
    }
}

fn gained_and_lost(lenses: &[LensScore], penalties: &[Score]) -> (f64, f64) {
    let gained = to_a_tenth(mean(&mut lenses.iter().map(|lens| lens.score.value)));
    (gained, penalties.iter().fold(0.0, |sum, penalty| sum + penalty.value))
}

fn decide(cards: &[Scorecard; 2], turns: &[Turn], lead: Lead) -> (Option<Side>, String) {
    let [ahead, behind] = if cards[0].total.value >= cards[1].total.value {
        [&cards[0], &cards[1]]
    } else {
        [&cards[1], &cards[0]]
    };
    let (high, low) = (ahead.total.value, behind.total.value);
    let name = ahead.side.name().to_lowercase();
    let arguments = || turns.iter().flat_map(|turn| &turn.arguments);
    let obstacle = if !arguments().any(|argument| argument.point.holds()) {
        "no argument on either side passed the audit".to_owned()
    } else if turns.iter().any(|turn| turn.failed) {
        "a turn was lost to a failure, so the sides were not heard equally".to_owned()
    } else if arguments().any(|argument| argument.point.is_unaudited()) {
        "some arguments could not be audited".to_owned()
    } else if lead == Lead::Untested {
        "the jury could not hear the sides in both orders".to_owned()
    } else if high - low < WINNING_LEAD {
        format!("the scores, {high} and {low}, are less than {WINNING_LEAD} apart")
    } else if !arguments_of(ahead.side, turns).any(|argument| argument.point.holds()) {
        format!("the {name} leads, but none of its arguments passed the audit")
    } else if lead == Lead::Changed {
        "the lead changed with the order in which the jury heard the sides".to_owned()
    } else {
        let reason = format!(
            "The {name} made the better case, by {high} to {low}. That is a finding on the debate, not a verdict on the motion."
        );
        return (Some(ahead.side), reason);
    };
    (None, format!("There is no winner: {obstacle}."))
}

async fn synthesise(deliberation: &Deliberation<'_>, turns: &[Turn]) -> Result<Vec<Point>> {
    let mut question = cases(deliberation, turns, Side::BOTH, true);
    let fields = json!({"synthesis": list_of(object(draft_fields()))});
    let system = concat!(
        include_str!("../llm/prompts/reconcile.txt"),
        include_str!("../llm/prompts/citing.txt")
    );
    let reply = deliberation.ask(system, &mut question, fields).await?;
    let items = list(&reply["synthesis"]).iter().take(MOST_SYNTHESIS_POINTS).zip(1..);
    let drafts = items.filter_map(|(item, n)| Draft::read(format!("synthesis-{n}"), item));
    Ok(deliberation.vet("The synthesis", drafts.collect()).await)
}
