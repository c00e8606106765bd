use serde::{Deserialize, Serialize};

use super::Lens;
use crate::deliberation::{Contradiction, Point, Proceedings};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DebateReport {
    #[cfg_attr(test, ts(type = "\"debate\""))]
    pub kind: String,
    #[serde(flatten)]
    pub proceedings: Proceedings,
    /// In the order spoken.
    pub turns: Vec<Turn>,
    pub ending: Ending,
    /// The ending, as a sentence.
    pub why_it_ended: String,
    /// Without an LLM: quotes on the topic that take neither side.
    pub background: Vec<Point>,
    /// Without an LLM: quotes that cannot both be true.
    pub contradictions: Vec<Contradiction>,
    /// There is none without an LLM.
    pub jury: Option<JuryFinding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Proponent,
    DevilsAdvocate,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Proponent, Self::DevilsAdvocate];

    pub fn name(self) -> &'static str {
        ["Proponent", "Devil's advocate"][self as usize]
    }

    /// Of its next argument: `for-1`, `against-2`.
    pub fn next_id(self, turns: &[Turn], unlisted: usize) -> String {
        format!("{}-{}", self.field(), arguments_of(self, turns).count() + unlisted + 1)
    }

    /// How an LLM knows it.
    pub fn field(self) -> &'static str {
        ["for", "against"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Turn {
    /// From 1.
    pub round: usize,
    pub side: Side,
    pub arguments: Vec<DebateArgument>,
    /// The speaker now accepts the other side's position.
    pub concedes: bool,
    /// What the speaker looked for and could not find, in its own unaudited words.
    pub gaps: Vec<String>,
    /// The turn was lost to a failure, which is among the report's `setbacks`.
    pub failed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DebateArgument {
    #[serde(flatten)]
    pub point: Point,
    pub kind: ArgumentKind,
    /// The id of the other side's argument that it answers.
    pub answers: Option<String>,
    /// False for a probe that asserts no fact of its own. Having no citation is then no fault.
    pub needs_source: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ArgumentKind {
    Evidence,
    Rebuttal,
    /// This and the next two are probes of the other side's case.
    Gap,
    Assumption,
    Bias,
}

pub fn arguments_of(side: Side, turns: &[Turn]) -> impl Iterator<Item = &DebateArgument> {
    turns.iter().filter(move |turn| turn.side == side).flat_map(|turn| &turn.arguments)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    AllRounds,
    Converged,
    NothingNew,
    /// The user asked for the jury early.
    Stopped,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JuryFinding {
    pub winner: Option<Side>,
    /// Why there is a winner, or why there is none. Code wrote this, from the scores.
    pub reason: String,
    /// The proponent's, then the devil's advocate's.
    pub scorecards: Vec<Scorecard>,
    /// Where there is no winner: what the evidence does bear out, audited like any argument.
    pub synthesis: Vec<Point>,
}

/// Scores run from 0 to 100. Penalties can take the total below 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scorecard {
    pub side: Side,
    /// An LLM's opinion. Absent if the jury could not be asked.
    pub logic: Option<Score>,
    /// An LLM's opinion, like `logic`. Absent too for a side that had no turn in which to rebut.
    pub rebuttal_strength: Option<Score>,
    /// Computed in code, like all that follows.
    pub evidence_quality: Score,
    pub citation_accuracy: Score,
    /// Each is subtracted from the total.
    pub penalties: Vec<Score>,
    pub lenses: Vec<LensScore>,
    pub total: Score,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Score {
    pub value: f64,
    /// How the value came about.
    pub explanation: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LensScore {
    pub lens: Lens,
    /// The four scores under this lens's weights, before penalties.
    pub score: Score,
    /// The LLM's own unaudited words.
    pub comment: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum DebateEvent {
    Speaking {
        round: usize,
        side: Side,
    },
    /// Its citations have been audited.
    Spoke {
        turn: Turn,
    },
    /// The debate waits for `steer_debate`.
    Paused {
        round: usize,
        coverage: crate::deliberation::Coverage,
    },
    /// The user's new documents have been searched, and so many passages bear on the motion.
    Added {
        titles: Vec<String>,
        passages: usize,
    },
    JuryOut,
}
