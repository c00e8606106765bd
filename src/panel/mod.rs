//! Experts answer a question, each from its own angle, and one briefing keeps their disagreements.

mod briefing;
mod experts;
mod quoting;
mod report;
mod session;
#[cfg(test)]
mod tests;

pub use experts::Expert;
pub use report::{Briefing, Faithfulness, PanelEvent, PanelReport, Tally};
pub use session::{Panel, estimate};
