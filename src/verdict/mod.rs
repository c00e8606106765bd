//! What follows from a case. [`decide`] is the one place where a verdict is made or refused, and
//! where a citation gets its status. It needs no model, so a saved case can be replayed.

mod case;
mod decide;
mod decision;
mod mark;
mod observation;
mod policy;
mod ruling;
#[cfg(test)]
pub mod tests;
mod web;
mod wording;

pub use case::Doubt;
pub use case::{Case, Criticism, Exhibit, Opinion, Searched, Signals, Stance, Witness};
pub use decide::decide;
pub use decision::{Conclusion, Decider, Decision, Reason, Ruling, Status, Verdict};
pub use mark::{Mark, mark};
pub use observation::Standing;
pub use observation::{Force, Objection, Observation, Outcome, Rule, Step};
pub use policy::Sites;
pub use policy::{POLICY, Policy};
pub use wording::{StepResult, Words, steps};
