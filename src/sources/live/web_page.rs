//! A web search's result as documents.

use jiff::Timestamp;
use serde_json::Value;
use url::Url;

use crate::library::Document;
use crate::sources::dates::normal_date;
use crate::sources::reading::{link_of, text_of};
use crate::text::sentences;

const GAP_MARKS: &[&str] = &["[...]", "[…]", "...", "…"];

/// A page that a search named, as yet without its text.
pub struct WebPage(Document);

impl WebPage {
    /// From a result's `url` and `title`. `None` if it names no web page.
    pub fn of(result: &Value, date: &Value, now: Timestamp) -> Option<Self> {
        let url = link_of(&result["url"])?;
        let host = Url::parse(&url).ok()?.host_str()?.trim_start_matches("www.").to_owned();
        Some(Self(Document {
            id: url.clone(),
            title: text_of(&result["title"]).unwrap_or_default(),
            date: normal_date(date),
            source: Some(host),
            url: Some(url),
            read_at: Some(format!("{now:.0}")),
            ..Document::default()
        }))
    }

    pub fn whole(self, text: String) -> Document {
        Document { text, ..self.0 }
    }

    /// The page as we fetched it ourselves, which may know its date and its publisher.
    pub fn as_read(&self, read: &Document) -> Document {
        let title = if read.title.is_empty() { &self.0.title } else { &read.title };
        Document {
            title: title.clone(),
            source: read.source.clone().or_else(|| self.0.source.clone()),
            read_at: self.0.read_at.clone(),
            ..read.clone()
        }
    }

    /// Each is a document of its own, so that no quote can reach across a gap.
    pub fn snippets(self, parts: impl IntoIterator<Item = String>) -> Vec<Document> {
        let page = Document { is_snippet: Some(true), ..self.0 };
        let url = &page.id;
        let id = |number| if number == 1 { url.clone() } else { format!("{url}#part-{number}") };
        (1..).zip(parts).map(|(n, text)| Document { id: id(n), text, ..page.clone() }).collect()
    }
}

/// The stretches of a snippet between its marked gaps. A sentence that a gap has cut is left out:
/// it may have begun with "It is a myth that", or gone on with "million".
pub fn stretches(snippet: &str) -> Vec<String> {
    let marked = GAP_MARKS.iter().fold(snippet.to_owned(), |text, mark| text.replace(mark, "\0"));
    let last = marked.matches('\0').count();
    let stretches = marked.split('\0').enumerate().filter_map(|(place, part)| {
        let part = part.trim_start_matches('.').trim();
        let mut whole = sentences(part);
        if place < last && !ends_sentence(part) {
            whole.pop();
        }
        let lacks_start = part.starts_with(|c: char| c.is_lowercase() || c == ',');
        Some(part[whole.get(usize::from(lacks_start))?.start..whole.last()?.end].to_owned())
    });
    stretches.collect()
}

fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '”', '\'', '’', ')', '»']).ends_with(['.', '!', '?', '。'])
}
