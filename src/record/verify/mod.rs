//! Audits a report again, from the report alone.

mod citations;
mod conclusions;

use jiff::civil::Date;
use serde::Serialize;
use serde_json::Value;

use super::entry::refusal;
use super::report::{ReportKind, list, points, subject, text};
use crate::audit::Auditor;
use crate::check::REPORT_VERSION;
use crate::host::Result;
use crate::retrieve::Hunter;
use crate::text::language;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verification {
    /// There is no fault.
    pub passed: bool,
    /// How many quotes were found again in their passages.
    pub quotes: usize,
    /// How many rulings the audit made again.
    pub readings: usize,
    pub faults: Vec<Remark>,
    /// What an LLM decided.
    pub not_repeatable: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remark {
    /// The claim, point or motion.
    pub about: String,
    pub text: String,
}

struct Verifier<'a> {
    hunter: &'a Hunter,
    found: Verification,
    /// What the next remarks are about.
    about: String,
    /// The day on which it was said, and the day on which it was checked.
    days: (Date, Date),
    is_english: bool,
}

/// Takes a report, an entry of the history, or an export of entries. The hunter must have no source.
pub async fn verify(file: &Value, hunter: &Hunter) -> Result<Verification> {
    let entries = file["entries"].as_array().map_or(std::slice::from_ref(file), Vec::as_slice);
    let today = hunter.today();
    let mut verifier = Verifier {
        hunter,
        found: Verification::default(),
        about: String::new(),
        days: (today, today),
        is_english: true,
    };
    for report in entries.iter().map(|entry| entry.get("report").unwrap_or(entry)) {
        if report["version"].as_u64().is_some_and(|version| version > REPORT_VERSION.into()) {
            return Err(refusal(
                "This report is from a later version of Plumbline.",
                "Update Plumbline.",
            ));
        }
        match ReportKind::of(report) {
            Some(ReportKind::Check) => {
                for claim in list(&report["claims"]) {
                    verifier.turn_to(text(&claim["text"]), &claim["as_of"], &claim["checked_at"]);
                    verifier.claim(claim).await?;
                }
            }
            Some(_) => {
                verifier.turn_to(subject(report), &report["as_of"], &report["finished_at"]);
                for (_, point) in points(report) {
                    text(&point["statement"]).clone_into(&mut verifier.about);
                    verifier.point(point, report).await?;
                }
                subject(report).clone_into(&mut verifier.about);
                verifier.scores(report);
            }
            None => {
                let next_step =
                    "Give what check, debate or panel printed with --json, or a JSON export.";
                return Err(refusal(
                    "This is not a report of a check, a debate or a panel.",
                    next_step,
                ));
            }
        }
    }
    Ok(Verification { passed: verifier.found.faults.is_empty(), ..verifier.found })
}

impl Verifier<'_> {
    fn turn_to(&mut self, subject: &str, as_of: &Value, checked_at: &Value) {
        let day = |time: &Value| {
            text(time).get(..10).and_then(|day| day.parse().ok()).unwrap_or(self.hunter.today())
        };
        self.days = (day(as_of), day(checked_at));
        self.is_english = language(subject) == "en";
        subject.clone_into(&mut self.about);
    }

    fn auditor(&self, use_judge: bool, is_english: bool) -> Auditor<'_> {
        let (as_of, today) = self.days;
        Auditor { hunter: self.hunter, as_of, today, use_judge, is_english }
    }

    fn fault(&mut self, text: impl Into<String>) {
        let remark = Remark { about: self.about.clone(), text: text.into() };
        if !self.found.faults.contains(&remark) {
            self.found.faults.push(remark);
        }
    }

    fn cannot_repeat(&mut self, text: impl Into<String>) {
        let remark = Remark { about: self.about.clone(), text: text.into() };
        if !self.found.not_repeatable.contains(&remark) {
            self.found.not_repeatable.push(remark);
        }
    }
}
