//! Checks of claims, pages and links.

pub(crate) mod audit;
pub(crate) mod cache;
pub(crate) mod check;
pub(crate) mod claims;
pub(crate) mod request;
pub(crate) mod scan;

use super::jobs::spending::Usage;
use super::jobs::table::tasks;
use crate::check::{ClaimResult, Report};
use crate::claims::{Claim, RatedSentence};
use crate::eval::{Labelled, LabelledCase, Replay, Scores};
use audit::AuditRequest;
use audit::AuditResult;
use request::CheckRequest;
use scan::LinkReport;
use scan::View;

tasks! {
    CheckTasks, run_checks:
    check(CheckRequest) -> Report;
    /// The report of a check that was stopped, from the results that its events gave.
    report_of(Vec<ClaimResult>) -> Report;
    /// The claims that a scan would check. It needs no model.
    find_claims(CheckRequest) -> Vec<Claim>;
    /// The claims of a scan that are in view are checked next.
    look_at(View) -> ();
    /// Asks of each linked sentence whether the linked page says this.
    audit_links(CheckRequest) -> LinkReport;
    /// Takes the name of a scanned page, if any.
    usage(Option<String>) -> Usage;
    audit(AuditRequest) -> AuditResult;
    score(Vec<Labelled>) -> Scores;
    /// Decides saved cases again, and counts what each rule stopped. It needs no model.
    replay(Vec<LabelledCase>) -> Replay;
    clear_cache(()) -> ();
    /// Each sentence of a text, and whether it is worth checking. It needs no model.
    rate_sentences(String) -> Vec<RatedSentence>;
}
