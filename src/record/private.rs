//! What of a report is private: the texts to ask about, the user's notes, and this device's paths.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use url::Url;

use crate::retrieve::{Excerpt, Origin, Place};
use crate::sources::{SourceGroup, kinds, looks_private};

/// Under these a failure may name a folder.
const MESSAGE_FIELDS: [&str; 3] = ["message", "failed", "summary"];

pub(super) fn public_link(link: &str) -> Option<Url> {
    Url::parse(link).ok().filter(|url| {
        matches!(url.scheme(), "http" | "https")
            && !url.authority().contains('@')
            && !looks_private(url)
    })
}

/// The address at which anyone can read the quote. `searched` names the report's sources.
pub(super) fn public_address(excerpt: &Excerpt, searched: &[String]) -> Option<Url> {
    let is_hidden = excerpt.is_interview || place(excerpt, searched) == Place::OwnServer;
    public_link(excerpt.link.as_deref().filter(|_| !is_hidden)?)
}

/// The user's own copy of a text may differ from the one at its address, so it is private too.
pub(super) fn is_private(excerpt: &Excerpt, searched: &[String]) -> bool {
    excerpt.in_library
        || place(excerpt, searched) == Place::Given
        || public_address(excerpt, searched).is_none()
}

/// Where a report does not say, it is the most private place that was searched.
fn place(excerpt: &Excerpt, searched: &[String]) -> Place {
    let places = || searched.iter().map(|name| place_called(name));
    excerpt.found_in.unwrap_or_else(|| match excerpt.in_library {
        true => Place::Library,
        false => [Place::OwnServer, Place::Given]
            .into_iter()
            .find(|private| places().any(|place| place == *private))
            .unwrap_or(Place::PublicService),
    })
}

pub(super) fn place_called(name: &str) -> Place {
    let is_public = || kinds().iter().any(|it| it.group == SourceGroup::Live && it.name == name);
    let local = [Origin::Library, Origin::Given, Origin::Linked];
    match local.iter().find(|origin| origin.name() == name) {
        Some(origin) => origin.place(),
        None if is_public() => Place::PublicService,
        None => Place::OwnServer,
    }
}

/// The field of this object that a person wrote: a review's note, or a ruling's reason.
fn note_field(value: &Value) -> Option<&'static str> {
    let is_review = value.get("changed_at").is_some();
    let is_ruling = value.get("overruled_to").or(value.get("action")).is_some();
    if is_review { Some("note") } else { is_ruling.then_some("reason") }
}

/// All that a person wrote in this JSON, which may be a report, an entry or a list of entries.
pub fn notes_in(json: &Value) -> Vec<&str> {
    match json {
        Value::Array(items) => items.iter().flat_map(notes_in).collect(),
        Value::Object(fields) => {
            let own = note_field(json).and_then(|field| json[field].as_str());
            let own = own.filter(|note| !note.is_empty());
            own.into_iter().chain(fields.values().flat_map(notes_in)).collect()
        }
        _ => Vec::new(),
    }
}

/// The rulings themselves stay.
pub fn remove_notes(json: &mut Value) {
    if let Some(field) = note_field(json) {
        json[field] = "".into();
    }
    match json {
        Value::Array(items) => items.iter_mut().for_each(remove_notes),
        Value::Object(fields) => fields.values_mut().for_each(remove_notes),
        _ => {}
    }
}

/// Leaves only the name of each file. Two files of one name are still told apart.
pub fn remove_paths(json: &mut Value) {
    remove_paths_under("", json, &mut FileNames::default());
}

fn remove_paths_under(key: &str, json: &mut Value, names: &mut FileNames) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|it| remove_paths_under(key, it, names)),
        Value::Object(fields) => {
            let is_story_source = fields.contains_key("digest");
            for (key, field) in fields {
                let key = if is_story_source && key == "id" { "doc_id" } else { key };
                remove_paths_under(key, field, names);
            }
        }
        Value::String(id) if key == "doc_id" => *id = names.of(id),
        Value::String(url) if key == "url" && starts_as_path(url) => *json = Value::Null,
        Value::String(text) if MESSAGE_FIELDS.contains(&key) => *text = without_folders(text),
        _ => {}
    }
}

#[derive(Default)]
struct FileNames {
    by_id: BTreeMap<String, String>,
    taken: BTreeSet<String>,
}

impl FileNames {
    fn of(&mut self, id: &str) -> String {
        let new_name = || {
            let last = id.rsplit(['/', '\\']).next().unwrap_or(id);
            // A relative path is known by its file's ending, and a DOI is none.
            let has_ending = |at: usize| last[at + 1..].starts_with(char::is_alphabetic);
            let is_relative = last.rfind('.').is_some_and(has_ending)
                && !(id.contains("://") || id.starts_with("10."));
            let wanted = if starts_as_path(id) || is_relative { last } else { id };
            let (mut name, mut copies) = (wanted.to_owned(), 1);
            while !self.taken.insert(name.clone()) {
                copies += 1;
                name = format!("{wanted} ({copies})");
            }
            name
        };
        self.by_id.entry(id.to_owned()).or_insert_with(new_name).clone()
    }
}

fn starts_as_path(text: &str) -> bool {
    let is_on_drive =
        matches!(text.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\' | b'/', ..]);
    is_on_drive || ["/", "\\", "~/", "./", "../", "file:"].iter().any(|it| text.starts_with(it))
}

/// A folder's name may have spaces, so all goes from the start of a path to the last separator.
fn without_folders(text: &str) -> String {
    let is_start = |at: usize| {
        (at == 0 || text[..at].ends_with([' ', '"', '“', '(', '\'']))
            && starts_as_path(&text[at..])
            && !text[at..].starts_with("/ ")
    };
    let start = text.char_indices().map(|(at, _)| at).find(|&at| is_start(at));
    match start.zip(text.rfind(['/', '\\'])) {
        Some((start, last)) if start <= last => [&text[..start], &text[last + 1..]].concat(),
        _ => text.to_owned(),
    }
}
