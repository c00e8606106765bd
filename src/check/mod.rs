//! From a claim to a verdict.

mod report;

pub use report::{ClaimResult, Doubt, Finding, Outcome, REPORT_VERSION, Report, Verdict};
