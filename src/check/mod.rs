//! From a claim to a verdict: hunt, synthesise, criticise, correct.

mod argument;
mod by_judge;
mod by_llm;
mod checker;
mod conclusion;
mod correct;
mod exam;
mod link_audit;
mod questions;
mod report;
mod weighing;

pub use argument::{CREDIBLE, SURE};
pub use checker::{Checker, Subject};
pub use exam::{ExamResult, Examiner};
pub use link_audit::{LinkResult, LinkedSentence, audit_link};
pub use report::{
    ClaimResult, Correction, Doubt, Finding, Outcome, REPORT_VERSION, Report, Trail, Verdict,
    quoted,
};
pub use weighing::Weighing;
