//! Builds the case on a claim: searches, has the judge and the LLM read, and reports the decision.

mod by_judge;
mod by_llm;
mod checker;
mod correct;
mod decision;
mod exam;
mod link_audit;
mod questions;
mod report;
mod search;
mod sourcing;
mod spot_check;

pub use checker::{Checker, Readers};
pub use decision::Decision;
pub use exam::{EXAM_CALLS, ExamResult, Examiner};
pub use link_audit::{LinkResult, LinkedSentence, audit_link};
pub use report::{
    Alteration, ClaimResult, Correction, Finding, Method, Outcome, REPORT_VERSION, Report, Trail,
    quoted,
};
pub use search::Subject;
pub use sourcing::{Audience, sourcing};
