//! A web search's result as documents.

use serde_json::Value;
use url::Url;

use crate::library::Document;
use crate::sources::dates::normal_date;
use crate::sources::reading::{link_of, text_of};
use crate::text::sentences;

const GAP_MARKS: &[&str] = &["[...]", "[…]", "...", "…"];

/// Each part is a document of its own, so that no quote can reach across a gap.
pub fn documents(result: &Value, date: &Value, parts: Vec<String>) -> Vec<Document> {
    let Some(url) = link_of(&result["url"]) else { return Vec::new() };
    let host = Url::parse(&url).ok().and_then(|url| url.host_str().map(str::to_owned));
    let page = Document {
        title: text_of(&result["title"]).unwrap_or_default(),
        date: normal_date(date),
        source: host.map(|host| host.trim_start_matches("www.").to_owned()),
        url: Some(url.clone()),
        ..Document::default()
    };
    let id = |number| if number == 1 { url.clone() } else { format!("{url}#part-{number}") };
    (1..).zip(parts).map(|(n, text)| Document { id: id(n), text, ..page.clone() }).collect()
}

/// The stretches of a snippet between its marked gaps. A sentence that has lost its start is left
/// out, since the start may have been "It is a myth that".
pub fn stretches(snippet: &Value) -> Vec<String> {
    let snippet = text_of(snippet).unwrap_or_default();
    let marked = GAP_MARKS.iter().fold(snippet, |text, mark| text.replace(mark, "\0"));
    let stretches = marked.split('\0').filter_map(|part| {
        let part = part.trim_start_matches('.').trim();
        let is_cut = part.starts_with(|c: char| c.is_lowercase() || c == ',');
        Some(part[sentences(part).get(usize::from(is_cut))?.start..].to_owned())
    });
    stretches.collect()
}
