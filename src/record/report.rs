//! A report of any kind, from any release.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, from_value, json};

use crate::audit::Citation;
use crate::check::{
    Alteration, Audience, ClaimResult, Finding, Method, Outcome, REPORT_VERSION, Report, sourcing,
};
use crate::debate::DebateReport;
use crate::deliberation::{Point, Proceedings};
use crate::draft::{DraftReport, Sentence};
use crate::host::Result;
use crate::host::{Failure, FailureKind};
use crate::panel::{Briefing, PanelReport};
use crate::retrieve::Disclosure;
use crate::sources::shorten_for_keeping;
use crate::verdict::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ReportKind {
    Check,
    Debate,
    Panel,
    Draft,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Check(Report),
    Debate(DebateReport),
    Panel(PanelReport),
    Draft(DraftReport),
}

/// It is written again exactly as it came, so that no field of another release is lost.
#[derive(Clone, Debug, PartialEq)]
pub struct AnyReport {
    json: Value,
    pub body: Box<Body>,
}

#[derive(Deserialize)]
struct Head {
    version: u32,
    kind: Option<ReportKind>,
}

impl AnyReport {
    pub fn read(json: Value) -> Result<Self> {
        let unfit = |error: serde_json::Error| {
            // Serde quotes the value that it refused, which may be long or private.
            let cause = error.to_string().split('"').step_by(2).collect::<Vec<_>>().join("…");
            refusal(
                &format!("This is not a report of a check, a draft, a debate or a panel: {cause}."),
                "Give what check, draft, debate or panel printed with --json, or a JSON export.",
            )
        };
        let Head { version, kind } = Head::deserialize(&json).map_err(unfit)?;
        if version > REPORT_VERSION {
            return Err(refusal(
                "This report is from a later version of Plumbline.",
                "Update Plumbline.",
            ));
        }
        let body = match kind.unwrap_or(ReportKind::Check) {
            ReportKind::Check => from_value(json.clone()).map(Body::Check),
            ReportKind::Debate => from_value(json.clone()).map(Body::Debate),
            ReportKind::Panel => from_value(json.clone()).map(Body::Panel),
            ReportKind::Draft => from_value(json.clone()).map(Body::Draft),
        };
        Ok(Self { body: Box::new(body.map_err(unfit)?), json })
    }

    /// As a reader is shown it. A verdict that was stored without its line on the sources gets one,
    /// and loses the percentage that ended its weighing.
    #[must_use]
    pub fn for_reading(mut self) -> Self {
        let Body::Check(report) = &mut *self.body else { return self };
        for (place, result) in report.claims.iter_mut().enumerate() {
            if let Outcome::Checked(finding) = &mut result.outcome
                && finding.sourcing.is_none()
                && let Some(line) = sourcing(finding.verdict, &finding.citations, Audience::User)
                && let Some(Value::Object(stored)) =
                    self.json.pointer_mut(&format!("/claims/{place}"))
            {
                finding.weighing.retain(|line| !line.ends_with("%."));
                stored.insert("weighing".to_owned(), json!(finding.weighing));
                stored.insert("sourcing".to_owned(), json!(line));
                finding.sourcing = Some(line);
            }
        }
        self
    }

    pub fn kind(&self) -> ReportKind {
        match *self.body {
            Body::Check(_) => ReportKind::Check,
            Body::Debate(_) => ReportKind::Debate,
            Body::Panel(_) => ReportKind::Panel,
            Body::Draft(_) => ReportKind::Draft,
        }
    }

    pub fn claims(&self) -> &[ClaimResult] {
        if let Body::Check(report) = &*self.body { &report.claims } else { &[] }
    }

    pub fn draft(&self) -> Option<&DraftReport> {
        if let Body::Draft(report) = &*self.body { Some(report) } else { None }
    }

    pub fn first_finding(&self) -> Option<&Finding> {
        self.claims().first()?.finding()
    }

    pub fn proceedings(&self) -> Option<&Proceedings> {
        match &*self.body {
            Body::Check(_) | Body::Draft(_) => None,
            Body::Debate(DebateReport { proceedings, .. })
            | Body::Panel(PanelReport { proceedings, .. }) => Some(proceedings),
        }
    }

    pub fn method_and_disclosure(&self) -> (&Method, &Disclosure) {
        match &*self.body {
            Body::Check(report) => (&report.method, &report.disclosure),
            Body::Draft(report) => (&report.method, &report.disclosure),
            Body::Debate(DebateReport { proceedings, .. })
            | Body::Panel(PanelReport { proceedings, .. }) => {
                (&proceedings.method, &proceedings.disclosure)
            }
        }
    }

    /// The motion, the question, the first claim, or a draft's first sentence.
    pub fn subject(&self) -> &str {
        let claim = self.claims().first().map(|result| &result.claim.text);
        let headline = self.draft().and_then(|it| it.sentences.first()).map(Sentence::words);
        let own = self.proceedings().map(|it| &it.text).or(claim).map(String::as_str);
        own.or(headline).unwrap_or_default()
    }

    /// All that it checked. Of a story also its id, which the traces of its earlier versions have.
    pub fn subjects(&self) -> Vec<String> {
        let Some(draft) = self.draft() else { return vec![self.subject().to_owned()] };
        let checked = draft.sentences.iter().filter(|it| it.status != Mark::NotFactual);
        checked.map(|it| it.text.clone()).chain([story_tag(&draft.story)]).collect()
    }

    /// In ISO 8601. Empty for a check whose first claim has no verdict.
    pub fn made_at(&self) -> &str {
        let checked_at = self.first_finding().map(|finding| &finding.checked_at);
        let checked_at = checked_at.or(self.draft().map(|it| &it.checked_at));
        self.proceedings().map(|it| &it.finished_at).or(checked_at).map_or("", String::as_str)
    }

    /// The points of a debate or a panel, each with its speaker.
    pub fn points(&self) -> Vec<(&'static str, &Point)> {
        let mut points = Vec::new();
        match &*self.body {
            Body::Check(_) | Body::Draft(_) => {}
            Body::Debate(debate) => {
                for turn in &debate.turns {
                    points.extend(turn.arguments.iter().map(|one| (turn.side.name(), &one.point)));
                }
                points.extend(debate.background.iter().map(|point| ("Background", point)));
                points.extend(
                    debate.jury.iter().flat_map(|jury| &jury.synthesis).map(|it| ("Jury", it)),
                );
            }
            Body::Panel(panel) => {
                for one in &panel.experts {
                    points.extend(one.claims.iter().map(|point| (one.seat.expert.name(), point)));
                }
                points.extend(
                    panel.briefing.iter().flat_map(Briefing::points).map(|it| ("Briefing", it)),
                );
            }
        }
        points
    }

    /// All of them, in the order of the report.
    pub fn citations(&self) -> Vec<&Citation> {
        let of_claims = self.claims().iter().filter_map(ClaimResult::finding).flat_map(|finding| {
            finding.citations.iter().chain(finding.correction.iter().flat_map(|it| &it.citations))
        });
        let sentences = self.draft().into_iter().flat_map(|it| &it.sentences);
        let of_draft = sentences.flat_map(|it| &it.findings).flat_map(|it| &it.citations);
        of_claims
            .chain(of_draft)
            .chain(self.points().into_iter().flat_map(|(_, point)| &point.citations))
            .collect()
    }
}

impl Serialize for AnyReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AnyReport {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(Value::deserialize(deserializer)?)
            .map_err(|failure| serde::de::Error::custom(failure.message.trim_end_matches('.')))
    }
}

/// How a trace names the story that it belongs to.
pub fn story_tag(story: &str) -> String {
    format!("[story {story}]")
}

/// Without what a source's terms forbid keeping.
pub fn for_keeping(mut report: Value) -> Value {
    let whole = report.clone();
    shorten_for_keeping(&mut report);
    if report != whole {
        mark_altered(&mut report, Alteration::Shortened);
    }
    report
}

/// Says so in each report of this JSON, which may be a report, an entry or a list of entries.
pub fn mark_altered(json: &mut Value, alteration: Alteration) {
    match json {
        Value::Object(fields)
            if fields.contains_key("version") && fields.contains_key("disclosure") =>
        {
            fields.insert("altered".to_owned(), json!(alteration));
        }
        Value::Object(fields) => fields.values_mut().for_each(|it| mark_altered(it, alteration)),
        Value::Array(items) => items.iter_mut().for_each(|it| mark_altered(it, alteration)),
        _ => {}
    }
}

pub(super) fn refusal(message: &str, next_step: &str) -> Failure {
    Failure::new(FailureKind::Input, message, next_step)
}
