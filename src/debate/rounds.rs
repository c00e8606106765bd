//! The rounds of a debate, and what the user may do between them.

use std::rc::Rc;

use futures::channel::mpsc::UnboundedReceiver;
use futures::{FutureExt, StreamExt};
use serde::Deserialize;

use super::Lens;
use super::jury;
use super::motion::Motion;
use super::quoting::Quoter;
use super::report::{DebateArgument, DebateEvent, DebateReport, Ending, Side, Turn, arguments_of};
use super::speaking::{during, speak};
use crate::deliberation::{
    Coverage, Deliberation, Estimate, MOST_AUDIT_CALLS, Point, is_lasting, overlap,
};
use crate::host::{Failure, FailureKind, Result};
use crate::library::Document;
use crate::retrieve::Found;

pub const USUAL_ROUNDS: usize = 2;
pub const MOST_ROUNDS: usize = 6;
/// Two statements that share this much of their terms say the same.
const SAME_WORDS: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Ends a pause.
    Continue,
    /// Goes to the jury once the round is over.
    Finish,
}

/// What the user says to a debate that is running.
pub struct Steering {
    pub documents: Vec<Rc<Document>>,
    pub direction: Option<Direction>,
}

pub struct Debate<'a> {
    pub deliberation: Deliberation<'a>,
    pub rounds: usize,
    pub lenses: Vec<Lens>,
    /// It waits after each round but the last.
    pub pauses: bool,
    pub steering: UnboundedReceiver<Steering>,
    pub events: &'a dyn Fn(DebateEvent),
}

/// A turn is a search, a speech and an audit, and the jury sits twice.
pub fn estimate(rounds: usize) -> Estimate {
    let longest_turn = 2 + 1 + MOST_AUDIT_CALLS;
    let synthesis = 1 + MOST_AUDIT_CALLS;
    Estimate {
        expected: 2 * rounds * 3 + 2,
        most: 2 * rounds * longest_turn + 2 + synthesis,
        exam: 0,
    }
}

/// What has been said so far.
#[derive(Default)]
struct Rounds {
    turns: Vec<Turn>,
    quoter: Quoter,
    /// Passages of the user's new documents, which both sides are shown in the next round.
    added: Vec<Found>,
    is_told_to_finish: bool,
}

impl Debate<'_> {
    /// Fails only if nothing at all could be done.
    pub async fn hold(mut self) -> Result<DebateReport> {
        let mut rounds = Rounds::default();
        let mut round = 0;
        let ending = loop {
            round += 1;
            let spoken = rounds.turns.len();
            let failure = self.play(round, &mut rounds).await;
            if let Some(failure) = failure {
                if rounds.turns.iter().all(|turn| turn.arguments.is_empty()) {
                    return Err(failure);
                }
                break Ending::Failed;
            }
            if round == self.rounds {
                break Ending::AllRounds;
            }
            self.listen(round, &mut rounds).await;
            let (earlier, latest) = rounds.turns.split_at(spoken);
            let mut arguments = latest.iter().flat_map(|turn| &turn.arguments);
            if rounds.is_told_to_finish {
                break Ending::Stopped;
            } else if !rounds.added.is_empty() {
                continue;
            } else if latest.iter().any(|turn| turn.concedes) {
                break Ending::Converged;
            } else if !self.deliberation.has_llm() || !arguments.any(|one| is_new(one, earlier)) {
                break Ending::NothingNew;
            }
        };
        self.close();
        Ok(self.report(rounds, ending, round).await)
    }

    /// One round. Returns the failure after which there is no use in another.
    async fn play(&mut self, round: usize, rounds: &mut Rounds) -> Option<Failure> {
        let added = std::mem::take(&mut rounds.added);
        let mut has_failed = false;
        for side in Side::BOTH {
            (self.events)(DebateEvent::Speaking { round, side });
            let (arguments, gaps) = (Vec::new(), Vec::new());
            let mut turn = Turn { round, side, arguments, concedes: false, gaps, failed: false };
            let outcome = if self.deliberation.has_llm() {
                speak(&mut self.deliberation, &mut turn, &rounds.turns, &added).await
            } else {
                rounds.quoter.speak(&mut self.deliberation, &mut turn, &rounds.turns, &added).await
            };
            turn.failed = self.deliberation.salvage(&during(&turn), outcome.clone()).is_none();
            (self.events)(DebateEvent::Spoke { turn: turn.clone() });
            rounds.turns.push(turn);
            match outcome {
                Err(failure)
                    if has_failed || is_lasting(&failure) || !self.deliberation.has_llm() =>
                {
                    return Some(failure);
                }
                outcome => has_failed = outcome.is_err(),
            }
        }
        None
    }

    /// Takes in what the user has sent, and in a pause waits until she says how to go on.
    async fn listen(&mut self, round: usize, rounds: &mut Rounds) {
        let mut is_paused = false;
        loop {
            let steering = match self.steering.next().now_or_never() {
                Some(steering) => steering,
                None if self.pauses && !rounds.is_told_to_finish => {
                    is_paused = true;
                    let coverage = self.coverage(&rounds.turns);
                    (self.events)(DebateEvent::Paused { round, coverage });
                    self.steering.next().await
                }
                None => None,
            };
            let Some(Steering { documents, direction }) = steering else { return };
            if !documents.is_empty() {
                let titles = documents.iter().map(|document| document.title.clone()).collect();
                let found = self.deliberation.search_added(documents).await;
                let found = self
                    .deliberation
                    .salvage("Searching what you added", found)
                    .unwrap_or_default();
                (self.events)(DebateEvent::Added { titles, passages: found.len() });
                rounds.added.extend(found);
            }
            rounds.is_told_to_finish |= direction == Some(Direction::Finish);
            if is_paused && direction.is_some() {
                return;
            }
        }
    }

    /// Documents that came during the last round are named, so that nobody thinks they were read.
    fn close(&mut self) {
        self.steering.close();
        while let Some(Some(late)) = self.steering.next().now_or_never() {
            for document in late.documents {
                let message = format!("“{}” came too late for the last round.", document.title);
                let next_step = "Start the debate again with it.";
                let failure = Failure::new(FailureKind::Input, message, next_step);
                self.deliberation.note("Adding documents", failure);
            }
        }
    }

    fn coverage(&self, turns: &[Turn]) -> Coverage {
        let has_sides =
            self.deliberation.has_llm() || Motion::of(&self.deliberation.text) != Motion::Open;
        let is_bare =
            |side: &Side| has_sides && !arguments_of(*side, turns).any(|one| one.point.holds());
        let gap = |side: Side| format!("No evidence {} the motion passed the audit.", side.field());
        self.deliberation.coverage(Side::BOTH.into_iter().filter(is_bare).map(gap).collect())
    }

    async fn report(&self, rounds: Rounds, ending: Ending, round: usize) -> DebateReport {
        let Rounds { mut turns, quoter, .. } = rounds;
        let (mut jury, mut contradictions, mut notice) = (None, Vec::new(), None);
        if self.deliberation.has_llm() {
            (self.events)(DebateEvent::JuryOut);
            jury = Some(jury::deliberate(&self.deliberation, &mut turns, &self.lenses).await);
        } else {
            let arguments = turns.iter().flat_map(|turn| &turn.arguments).map(|one| &one.point);
            let points: Vec<&Point> = arguments.chain(&quoter.background).collect();
            contradictions = self.deliberation.contradictions(&points, &|_, _| true).await;
            notice = Some(Motion::of(&self.deliberation.text).notice(&self.deliberation.text));
        }
        let why_it_ended = match ending {
            _ if !self.deliberation.has_llm()
                && matches!(ending, Ending::AllRounds | Ending::NothingNew) =>
            {
                "The closest passages have all been read.".to_owned()
            }
            Ending::AllRounds => "All rounds were held.".to_owned(),
            Ending::Converged => format!("One side conceded in round {round}."),
            Ending::NothingNew => format!("Round {round} brought nothing new."),
            Ending::Stopped => format!("You ended it after round {round}."),
            Ending::Failed => format!("A failure ended it in round {round}."),
        };
        let argued = turns.iter().flat_map(|turn| &turn.arguments).map(|one| &one.point);
        let synthesis = jury.iter().flat_map(|jury| &jury.synthesis);
        let points: Vec<_> = argued.chain(&quoter.background).chain(synthesis).collect();
        DebateReport {
            kind: "debate".to_owned(),
            proceedings: self.deliberation.proceedings(notice, self.coverage(&turns), &points),
            turns,
            ending,
            why_it_ended,
            background: quoter.background,
            contradictions,
            jury,
        }
    }
}

/// A probe is new if its words are. A claim must also bring a real quote that is new.
fn is_new(argument: &DebateArgument, earlier: &[Turn]) -> bool {
    let known = || earlier.iter().flat_map(|turn| &turn.arguments).map(|one| &one.point);
    let point = &argument.point;
    let is_repeated = known().any(|old| overlap(&old.statement, &point.statement).1 >= SAME_WORDS);
    let has_new_quote = point.citations.iter().any(|cited| {
        let mut old = known().flat_map(|old| &old.citations).map(|old| &old.excerpt);
        cited.verbatim && !old.any(|old| old.quote.contains(&cited.excerpt.quote))
    });
    // The opening round leaves the proponent something to answer, whatever was cited.
    earlier.is_empty() || (!is_repeated && (has_new_quote || !argument.needs_source))
}
