//! Masks a report so that it still fits together: each quote stands at its place in its passage.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde_json::{Map, Value};

use super::draft::recut;
use super::json::{readable, strings};
use super::masked::Masked;
use super::matcher::Matcher;
use crate::text::{WordSet, byte_offset, utf16_len};

/// A plain token under one of these is the program's own, and a mask would spoil it.
static OWN_FIELDS: WordSet = WordSet::new(
    "action altered confidence decided_by decider doubt ending expert force found_by found_in kind \
     language lens mode outcome overruled_to rule severity side stance standing state status step \
     type verdict winner",
);
/// So is a digest or a time under one of these.
static STAMPED_FIELDS: WordSet = WordSet::new(
    "as_of at changed_at checked_at chunk_id date digest earliest entry finished_at id latest made_at \
     read_at story",
);
/// These have the words of the user, a source or a speaker. The rest is the program's wording.
static BORROWED_FIELDS: WordSet = WordSet::new(
    "after authors before comment doc_id documents draft follow_up_questions found gaps link note \
     open_questions owner page_title passage perspective place queries query quote read_as \
     reasoning removed source statement text title uncertainties url was",
);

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

/// The strings in which to look for names. Of JSON that is no report, that is all of them.
pub fn borrowed_texts(value: &Value) -> Vec<&str> {
    texts_within(value, false)
}

fn texts_within(value: &Value, is_report: bool) -> Vec<&str> {
    match value {
        Value::Array(items) => items.iter().flat_map(|it| texts_within(it, is_report)).collect(),
        Value::Object(fields) => {
            let is_report = is_report || fields.contains_key("disclosure");
            // A person's reason, and an LLM's. Those of a verdict and a score are the program's.
            let is_free = |key: &str| match key {
                "reason" => fields.contains_key("overruled_to") || fields.contains_key("action"),
                // Who signed a draft off, and what a finding says, which may be an LLM's words.
                "name" => fields.contains_key("digest"),
                "message" => fields.contains_key("outcome"),
                _ => key == "explanation" && !fields.contains_key("value"),
            };
            let mut texts = Vec::new();
            for (key, field) in fields {
                let is_borrowed = BORROWED_FIELDS.has(key) || is_free(key);
                let is_nested = field.is_object() || field.get(0).is_some_and(Value::is_object);
                texts.extend(match is_borrowed && !is_nested {
                    true => strings(field),
                    false if is_own(key, field) => Vec::new(),
                    false => texts_within(field, is_report),
                });
            }
            texts
        }
        _ if is_report => Vec::new(),
        _ => strings(value),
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
            Value::Object(fields) if fields.get("kind").is_some_and(|kind| kind == "draft") => {
                let original = fields.clone();
                fields
                    .iter_mut()
                    .filter(|(key, it)| !is_own(key, it))
                    .for_each(|(_, it)| self.mask(it));
                recut(self.matcher, &original.into(), value);
            }
            Value::Object(fields) => {
                let mut excerpt = self.excerpt(fields).unwrap_or_default();
                for (key, field) in fields {
                    let is_telling = |link: &str| key == "link" && self.matcher.is_telling(link);
                    match excerpt.remove(key.as_str()) {
                        Some(masked) => *field = masked,
                        None if field.as_str().is_some_and(is_telling) => *field = Value::Null,
                        None if is_own(key, field) => {}
                        None => self.mask(field),
                    }
                }
            }
            _ => {}
        }
    }

    /// A quote, its context, its passage and their offsets, all cut from one masked text: the
    /// document, or else as much of it as the report has.
    fn excerpt(&self, fields: &Map<String, Value>) -> Option<BTreeMap<&'static str, Value>> {
        let text_of = |key: &str| fields.get(key).and_then(Value::as_str);
        let number = |key: &str| Some(fields.get(key)?.as_u64()? as usize);
        let (quote, start) = (text_of("quote")?, number("start")?);
        let [before, after] = ["before", "after"].map(|key| text_of(key).unwrap_or_default());
        let context = [before, quote, after].concat();
        // Where the context begins in a text that itself begins at `origin`.
        let place_in = |text: &str, origin: usize| {
            let at = byte_offset(text, start.checked_sub(origin)?)?.checked_sub(before.len())?;
            text.get(at..)?.starts_with(&context).then_some(at)
        };
        let passage = text_of("passage").zip(number("passage_start"));
        let passage =
            passage.and_then(|(text, origin)| Some((text, origin, place_in(text, origin)?)));
        let (piece, within) = passage.map_or((&*context, 0), |(text, _, at)| (text, at));
        let in_document =
            text_of("doc_id").and_then(|id| self.documents.get(id)).and_then(|(text, masked)| {
                let at = place_in(text, 0)?.checked_sub(within)?;
                text.get(at..)?.starts_with(piece).then_some((masked, at))
            });
        let alone = self.matcher.mask(piece);
        let (masked, at) = in_document.unwrap_or((&alone, 0));
        let [whole, outer, inner] =
            [(0, piece), (within, &*context), (within + before.len(), quote)]
                .map(|(offset, text)| masked.forward(&(at + offset..at + offset + text.len())));
        let cut = |span: Range<usize>| masked.text.get(span).unwrap_or_default();
        let lead = utf16_len(cut(whole.start..inner.start));
        let start = match (in_document, passage) {
            (Some(_), _) => utf16_len(cut(0..inner.start)),
            (None, Some((_, origin, _))) => origin + lead,
            (None, None) => start,
        };
        let mut cuts = BTreeMap::from([
            ("before", cut(outer.start..inner.start).into()),
            ("after", cut(inner.end..outer.end).into()),
            ("start", start.into()),
            ("end", (start + utf16_len(cut(inner.clone()))).into()),
            ("quote", cut(inner).into()),
        ]);
        if passage.is_some() {
            cuts.extend([("passage", cut(whole).into()), ("passage_start", (start - lead).into())]);
        }
        Some(cuts)
    }
}

fn is_own(key: &str, value: &Value) -> bool {
    let Some(text) = value.as_str() else { return false };
    let is_token = ["TRUE", "FALSE", "UNCERTAIN"].contains(&text)
        || text.bytes().all(|it| it.is_ascii_lowercase() || it == b'_');
    let is_stamp = text.contains(|c: char| c.is_ascii_digit())
        && text.bytes().all(|it| it.is_ascii_hexdigit() || b"-:.TZ ".contains(&it));
    (is_token && OWN_FIELDS.has(key)) || (is_stamp && STAMPED_FIELDS.has(key))
}
