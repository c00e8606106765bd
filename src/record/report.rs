//! Reads a report as plain JSON, so that one from any release can be listed and exported.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::audit::Citation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ReportKind {
    Check,
    Debate,
    Panel,
}

impl ReportKind {
    pub fn of(report: &Value) -> Option<Self> {
        match text(&report["kind"]) {
            "debate" if report["turns"].is_array() => Some(Self::Debate),
            "panel" if report["experts"].is_array() => Some(Self::Panel),
            "" | "check" if report["claims"].is_array() => Some(Self::Check),
            _ => None,
        }
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Every object that has this field, in the order of the report.
pub fn objects_with<'a>(value: &'a Value, field: &str) -> Vec<&'a Value> {
    match value {
        Value::Object(fields) if fields.contains_key(field) => vec![value],
        Value::Object(fields) => fields.values().flat_map(|one| objects_with(one, field)).collect(),
        Value::Array(items) => items.iter().flat_map(|one| objects_with(one, field)).collect(),
        _ => Vec::new(),
    }
}

/// All that can be read, at any depth.
pub fn citations(value: &Value) -> Vec<Citation> {
    objects_with(value, "verbatim").into_iter().filter_map(|one| citation(one).ok()).collect()
}

pub fn citation(value: &Value) -> serde_json::Result<Citation> {
    serde_json::from_value(value.clone())
}

/// The motion, the question, or the first claim.
pub fn subject(report: &Value) -> &str {
    report["text"].as_str().unwrap_or(text(&report["claims"][0]["text"]))
}

/// The points of a debate or a panel, each with its speaker.
pub fn points(report: &Value) -> Vec<(String, &Value)> {
    let mut points = Vec::new();
    let turns =
        list(&report["turns"]).iter().map(|turn| (spoken(&turn["side"]), &turn["arguments"]));
    let experts =
        list(&report["experts"]).iter().map(|one| (spoken(&one["seat"]["expert"]), &one["claims"]));
    let others = [
        ("Background", &report["background"]),
        ("Jury", &report["jury"]["synthesis"]),
        ("Briefing", &report["briefing"]["findings"]),
        ("Briefing", &report["briefing"]["disagreements"]),
    ];
    for (speaker, own) in
        turns.chain(experts).chain(others.map(|(name, own)| (name.to_owned(), own)))
    {
        points.extend(list(own).iter().map(|point| (speaker.clone(), point)));
    }
    points
}

/// A name in snake case, as it is shown.
pub fn spoken(name: &Value) -> String {
    let mut words = text(name).replace("devils", "devil's").replace('_', " ");
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}
