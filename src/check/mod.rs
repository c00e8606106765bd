//! From a claim to a verdict.

mod by_judge;
mod by_llm;
mod checker;
mod report;

pub use checker::Checker;
pub use report::{ClaimResult, Doubt, Finding, Outcome, REPORT_VERSION, Report, Verdict};
