//! Audits a report again, from the report alone.

mod citations;
mod claims;
mod draft;
mod proceedings;
mod unchecked;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::report::{AnyReport, Body};
use crate::audit::{Auditor, Days};
use crate::check::{Alteration, Method};
use crate::host::Result;
use crate::models::Judge;
use crate::record::report::refusal;
use crate::retrieve::{Disclosure, Retriever};
use crate::text::Language;
use unchecked::Unchecked;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verification {
    /// There is no fault.
    pub passed: bool,
    /// How many quotes were found again in their passages.
    pub quotes: usize,
    /// How many rulings the audit made again.
    pub readings: usize,
    /// How many verdicts, sentences and cited points the report has.
    pub conclusions: usize,
    /// How many of those could not be repeated.
    pub unrepeated: usize,
    pub faults: Vec<Remark>,
    /// What an LLM decided, and what today's rules or judge would decide otherwise.
    pub not_repeatable: Vec<Remark>,
    /// All else that the report says. Any other field that was changed is a fault.
    pub unchecked: Vec<Unchecked>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remark {
    /// The claim, point or motion.
    pub about: String,
    pub text: String,
}

struct Verifier<'a> {
    retriever: &'a Retriever,
    found: Verification,
    /// What the next remarks are about.
    about: String,
    days: Days,
    /// Why the report need not come out the same today. `None` if it must.
    excuse: Option<&'static str>,
    /// Whether the present conclusion has met something that cannot be repeated.
    is_unrepeated: bool,
}

/// An entry of the history, an export of entries, or else a report.
#[derive(Default, Deserialize)]
struct Wrapping {
    entries: Option<Vec<Value>>,
    report: Option<Value>,
}

fn unwrapped(file: &Value) -> Vec<Value> {
    match Wrapping::deserialize(file).unwrap_or_default() {
        Wrapping { entries: Some(entries), .. } => entries.iter().flat_map(unwrapped).collect(),
        Wrapping { report, .. } => vec![report.unwrap_or_else(|| file.clone())],
    }
}

/// Takes a report, an entry of the history, or an export of entries. The retrievers must have no source.
/// `large` reads what the large judge made, where that judge is at hand, and `light` all else.
pub async fn verify(
    file: &Value,
    light: &Retriever,
    large: Option<&Retriever>,
) -> Result<Verification> {
    let reports = unwrapped(file).into_iter().map(AnyReport::read).collect::<Result<Vec<_>>>()?;
    if reports.is_empty() {
        return Err(refusal("This export holds no report.", "Export the results again."));
    }
    let today = light.today();
    let mut verifier = Verifier {
        retriever: light,
        found: Verification::default(),
        about: String::new(),
        days: Days { as_of: today, today },
        excuse: None,
        is_unrepeated: false,
    };
    for (report, json) in reports.iter().zip(unwrapped(file)) {
        let method = report.method_and_disclosure().0;
        verifier.retriever = large.filter(|_| is_by_large_judge(method)).unwrap_or(light);
        verifier.excuse = excuse(method, verifier.retriever.models.which_judge());
        if light.pack.models().is_none() && names_multilingual_judge(&json) {
            verifier.excuse =
                Some("It was made with the multilingual judge, which is not on this device");
        }
        verifier.leave_unchecked(unchecked::in_report(report, verifier.excuse.is_none()));
        match &*report.body {
            Body::Check(check) => verifier.check(check).await?,
            Body::Draft(draft) => verifier.draft(draft, report.subject()),
            Body::Debate(debate) => {
                verifier.points(report, &debate.proceedings).await?;
                verifier.debate(debate);
            }
            Body::Panel(panel) => {
                verifier.points(report, &panel.proceedings).await?;
                verifier.panel(report, panel);
            }
        }
    }
    let mut results = reports.iter().flat_map(|report| report.claims());
    if unwrapped(file) != std::slice::from_ref(file) || results.any(|it| it.ruling.is_some()) {
        verifier.leave_unchecked([unchecked::REVIEWS]);
    }
    Ok(Verification { passed: verifier.found.faults.is_empty(), ..verifier.found })
}

/// In the signals of any exhibit, in a report of any kind.
fn names_multilingual_judge(json: &Value) -> bool {
    match json {
        Value::Object(fields) => {
            json["judge"] == "multilingual" || fields.values().any(names_multilingual_judge)
        }
        Value::Array(items) => items.iter().any(names_multilingual_judge),
        _ => false,
    }
}

fn is_by_large_judge(method: &Method) -> bool {
    method.judge.as_deref() == Some(Judge::Large.id())
}

fn excuse(method: &Method, judge: Judge) -> Option<&'static str> {
    let current = Method::current(method.judge.is_some(), judge);
    match method.altered {
        _ if method.policy != current.policy => Some("It was made under other rules"),
        _ if is_by_large_judge(method) && judge != Judge::Large => {
            Some("It was made with the large judge, which is not on this device")
        }
        _ if method.judge != current.judge => Some("It was made with another judge"),
        Some(Alteration::Pseudonyms) => {
            Some("It has pseudonyms in place of the names that were read")
        }
        Some(Alteration::Shortened) => Some("It keeps only the quotes of some passages"),
        None => None,
    }
}

impl Verifier<'_> {
    fn set_days(&mut self, as_of: &str, checked_at: &str) {
        let day = |time: &str| time.get(..10).and_then(|day| day.parse::<Date>().ok());
        match day(as_of).zip(day(checked_at)) {
            Some((as_of, today)) => self.days = Days { as_of, today },
            None => self.fault("Its dates cannot be read."),
        }
    }

    fn auditor(&self, use_judge: bool, language: Language) -> Auditor<'_> {
        Auditor { retriever: self.retriever, days: self.days, use_judge, language }
    }

    fn leave_unchecked(&mut self, all: impl IntoIterator<Item = Unchecked>) {
        for one in all {
            if !self.found.unchecked.contains(&one) {
                self.found.unchecked.push(one);
            }
        }
    }

    fn disclosure(&mut self, stated: &Disclosure, own: &Disclosure) {
        if self.excuse.is_none() && stated != own {
            self.fault("Its disclosure does not follow from its quotes and searches.");
        }
    }

    /// Ends the work on one verdict or point.
    fn count_conclusion(&mut self) {
        self.found.conclusions += 1;
        self.found.unrepeated += usize::from(std::mem::take(&mut self.is_unrepeated));
    }

    fn fault(&mut self, text: impl Into<String>) {
        let remark = Remark { about: self.about.clone(), text: text.into() };
        if !self.found.faults.contains(&remark) {
            self.found.faults.push(remark);
        }
    }

    fn cannot_repeat(&mut self, text: impl Into<String>) {
        self.is_unrepeated = true;
        let remark = Remark { about: self.about.clone(), text: text.into() };
        if !self.found.not_repeatable.contains(&remark) {
            self.found.not_repeatable.push(remark);
        }
    }

    /// Something comes out otherwise today. That is a fault only if the report has no excuse.
    fn differs(&mut self, text: impl Into<String>) {
        match self.excuse {
            Some(excuse) => self.cannot_repeat(format!("{excuse}. {}", text.into())),
            None => self.fault(text),
        }
    }
}
