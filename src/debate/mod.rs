//! A proponent and a devil's advocate argue a motion before a jury.

mod jury;
mod lens;
mod motion;
mod quoting;
mod report;
mod rounds;
mod scoring;
mod speaking;
#[cfg(test)]
mod tests;

pub use lens::Lens;
pub use motion::Motion;
pub use report::{DebateArgument, DebateEvent, DebateReport, Score, Scorecard, Side, Turn};
pub use rounds::{Debate, Direction, MOST_ROUNDS, Steering, USUAL_ROUNDS, estimate};
pub use scoring::compute as computed_scores;
