//! JSON is masked string by string, so that an escape hides no name and the result stays valid.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde_json::{Map, Value};

use super::atoms::decoded;
use super::masked::Masked;
use super::matcher::Matcher;
use crate::host::read_json;
use crate::text::{byte_offset, utf16_len};

/// In a report, a plain token under one of these is the program's own, and a mask would spoil it.
const OWN_FIELDS: [&str; 22] = [
    "state",
    "verdict",
    "doubt",
    "stance",
    "status",
    "decided_by",
    "decider",
    "step",
    "rule",
    "outcome",
    "force",
    "kind",
    "standing",
    "side",
    "winner",
    "lens",
    "expert",
    "mode",
    "ending",
    "severity",
    "found_by",
    "confidence",
];

/// The object or array that a text is, if it is one.
pub fn parsed(text: &str) -> Option<Value> {
    text.trim_start().starts_with(['{', '[']).then(|| read_json(text).ok())?
}

/// The strings among the values. Keys are the program's own words.
pub fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

pub fn change_strings(value: &mut Value, change: &mut dyn FnMut(&str) -> String) {
    match value {
        Value::String(text) => *text = change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| change_strings(item, change)),
        Value::Object(fields) => fields.values_mut().for_each(|item| change_strings(item, change)),
        _ => {}
    }
}

/// An address that spells a name is read out first, so that `%C3%AB` hides none.
pub fn readable(matcher: &Matcher, text: &str) -> String {
    let is_address = text.starts_with("http") && !text.contains(char::is_whitespace);
    if is_address && matcher.is_telling(text) { decoded(text) } else { text.to_owned() }
}

/// The id of each document that a report quotes, and whether it was an interview.
pub fn quoted_documents(value: &Value) -> BTreeSet<(&str, bool)> {
    match value {
        Value::Array(items) => items.iter().flat_map(quoted_documents).collect(),
        Value::Object(fields) => {
            let own = fields.get("doc_id").and_then(Value::as_str);
            let is_interview = fields.get("is_interview") == Some(&Value::Bool(true));
            let own = own.map(|id| (id, is_interview));
            fields.values().flat_map(quoted_documents).chain(own).collect()
        }
        _ => BTreeSet::new(),
    }
}

/// Masks any report. `documents` holds the text of those that it quotes, where that is at hand.
pub fn mask_report(matcher: &Matcher, report: &mut Value, documents: &BTreeMap<String, String>) {
    let documents =
        documents.iter().map(|(id, text)| (id.as_str(), (text.as_str(), matcher.mask(text))));
    Report { matcher, documents: documents.collect() }.mask(report);
}

struct Report<'a> {
    matcher: &'a Matcher,
    documents: BTreeMap<&'a str, (&'a str, Masked)>,
}

impl Report<'_> {
    fn mask(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.matcher.mask(&readable(self.matcher, text)).text,
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask(item)),
            Value::Object(fields) => {
                let mut excerpt = self.excerpt(fields).unwrap_or_default();
                for (key, field) in fields {
                    let is_telling = |link: &str| key == "link" && self.matcher.is_telling(link);
                    match excerpt.remove(key.as_str()) {
                        Some(masked) => *field = masked,
                        None if field.as_str().is_some_and(is_telling) => *field = Value::Null,
                        None if OWN_FIELDS.contains(&key.as_str()) && is_token(field) => {}
                        None => self.mask(field),
                    }
                }
            }
            _ => {}
        }
    }

    /// A quote, its context and its offsets, all cut from one masked text.
    fn excerpt(&self, fields: &Map<String, Value>) -> Option<BTreeMap<&'static str, Value>> {
        let text_of = |key: &str| fields.get(key).and_then(Value::as_str);
        let (quote, start) = (text_of("quote")?, fields.get("start")?.as_u64()? as usize);
        let [before, after] = ["before", "after"].map(|key| text_of(key).unwrap_or_default());
        let context = [before, quote, after].concat();
        let in_document =
            text_of("doc_id").and_then(|id| self.documents.get(id)).and_then(|(text, masked)| {
                let at = byte_offset(text, start)?.checked_sub(before.len())?;
                text.get(at..)?.starts_with(&context).then_some((masked, at))
            });
        let alone = self.matcher.mask(&context);
        let (masked, at) = in_document.unwrap_or((&alone, 0));
        let outer = masked.forward(&(at..at + context.len()));
        let inner = masked.forward(&(at + before.len()..at + before.len() + quote.len()));
        let cut = |span: Range<usize>| masked.text.get(span).unwrap_or_default();
        let start = if in_document.is_some() { utf16_len(cut(0..inner.start)) } else { start };
        Some(BTreeMap::from([
            ("before", cut(outer.start..inner.start).into()),
            ("after", cut(inner.end..outer.end).into()),
            ("start", start.into()),
            ("end", (start + utf16_len(cut(inner.clone()))).into()),
            ("quote", cut(inner).into()),
        ]))
    }
}

fn is_token(value: &Value) -> bool {
    value.as_str().is_some_and(|text| {
        ["TRUE", "FALSE", "UNCERTAIN"].contains(&text)
            || text.bytes().all(|it| it.is_ascii_lowercase() || it == b'_')
    })
}
