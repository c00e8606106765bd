use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::library::Passage;
use crate::provenance::SourceProfile;
use crate::sources::Source;
use crate::structure::place;
use crate::text::{Language, sentences, utf16_span};

/// Words of a source, with what a reader needs to see them in context and to find them again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Excerpt {
    pub doc_id: String,
    pub chunk_id: String,
    pub title: String,
    /// The publisher if it is known, or else the source that was searched.
    pub source: String,
    pub date: Option<String>,
    pub authors: Vec<String>,
    pub licence: Option<String>,
    /// Opens the source at the quote. Always http(s).
    pub link: Option<String>,
    /// The library holds the document, so it can be opened by `doc_id`.
    pub in_library: bool,
    #[serde(default)]
    pub is_interview: bool,
    /// The first release's reports lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub found_in: Option<Place>,
    /// When a web search gave the page, such as `2026-06-15T12:00:00Z`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub read_at: Option<String>,
    /// Only a search service's piece of the page was read, and not what stands around it.
    #[serde(default)]
    pub is_snippet: bool,
    pub page: Option<usize>,
    /// Where else it stands, in words: "Sheet Costs, cell D4", "12:05, Ada Reck" or "paragraph 2.1".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub place: Option<String>,
    /// Exactly the document's text from `start` to `end`, which count UTF-16 units.
    pub quote: String,
    pub start: usize,
    pub end: usize,
    /// The words around the quote.
    pub before: String,
    pub after: String,
    /// Who the source is. Only a citation has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub profile: Option<SourceProfile>,
}

/// The kind of place that a text came from, which says whether anyone may read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FoundIn"))]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Library,
    Given,
    Linked,
    PublicService,
    OwnServer,
}

impl Excerpt {
    /// Its name, or else its domain. Where we looked, as in "Your library", is no publisher.
    pub fn publisher(&self) -> Option<&str> {
        let places = [Origin::Library, Origin::Given, Origin::Linked];
        let is_named = !self.source.is_empty() && places.iter().all(|it| it.name() != self.source);
        if is_named { Some(&self.source) } else { self.profile.as_ref()?.domain.as_deref() }
    }

    pub fn weight(&self) -> f64 {
        self.profile.as_ref().map_or(1.0, |profile| profile.weight)
    }
}

/// A passage that a search turned up.
#[derive(Clone, Debug)]
pub struct Found {
    pub passage: Passage,
    pub language: Language,
    pub origin: Origin,
    /// The ranker's logit for the claim.
    pub relevance: f32,
    /// Looked up only for a passage that is relevant.
    pub profile: Rc<SourceProfile>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Library,
    /// It came with the request.
    Given,
    /// The claim's own sentence links to it.
    Linked,
    /// A public service, by its name.
    Remote(String),
    /// A search server of the user's own.
    Own(String),
}

impl Origin {
    pub fn name(&self) -> &str {
        match self {
            Self::Library => "Your library",
            Self::Given => "Given evidence",
            Self::Linked => "The sentence's own link",
            Self::Remote(name) | Self::Own(name) => name,
        }
    }

    pub fn of(source: &dyn Source) -> Self {
        let name = source.name().to_owned();
        if source.is_public() { Self::Remote(name) } else { Self::Own(name) }
    }

    pub fn place(&self) -> Place {
        match self {
            Self::Library => Place::Library,
            Self::Given => Place::Given,
            Self::Linked => Place::Linked,
            Self::Remote(_) => Place::PublicService,
            Self::Own(_) => Place::OwnServer,
        }
    }
}

impl Found {
    pub fn new(passage: Passage, origin: Origin, relevance: f32) -> Self {
        Self {
            language: Language::of_part(passage.text(), &passage.document.text),
            passage,
            origin,
            relevance,
            profile: Rc::default(),
        }
    }

    /// `quote` is in bytes of the document's text.
    pub fn excerpt(&self, quote: Range<usize>) -> Excerpt {
        let Passage { id, document, span } = &self.passage;
        let text = &document.text;
        let Range { start, end } = utf16_span(text, &quote);
        let page = document
            .page_starts
            .as_ref()
            .map(|starts| starts.partition_point(|&page| page as usize <= start).max(1));
        Excerpt {
            doc_id: document.id.clone(),
            chunk_id: id.clone(),
            title: document.title.clone(),
            source: document.source.clone().unwrap_or_else(|| self.origin.name().to_owned()),
            date: document.date_for_verdicts(),
            authors: document.authors.clone().unwrap_or_default(),
            licence: document.licence.clone(),
            link: document.url.as_deref().and_then(|url| link_to(url, &text[quote.clone()], page)),
            in_library: self.origin == Origin::Library,
            is_interview: document.is_interview(),
            found_in: Some(self.origin.place()),
            read_at: document.read_at.clone(),
            is_snippet: document.is_snippet == Some(true),
            profile: None,
            page,
            place: place(text, document.blocks(), &quote),
            quote: text[quote.clone()].to_owned(),
            start,
            end,
            before: last_sentence(&text[span.start.min(quote.start)..quote.start]).to_owned(),
            after: first_sentence(&text[quote.end..span.end.max(quote.end)]).to_owned(),
        }
    }
}

fn last_sentence(text: &str) -> &str {
    sentences(text)
        .into_iter()
        .rfind(|span| !text[span.clone()].starts_with('#'))
        .map_or("", |span| &text[span.start..])
}

fn first_sentence(text: &str) -> &str {
    sentences(text).first().map_or("", |span| &text[..span.end])
}

fn link_to(url: &str, quote: &str, page: Option<usize>) -> Option<String> {
    let mut url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    url.set_fragment(Some(&match page {
        Some(page) => format!("page={page}"),
        None => format!(":~:text={}", text_directive(quote)),
    }));
    Some(url.into())
}

/// A long quote is named by its ends, since the live page may have footnote marks in between.
fn text_directive(quote: &str) -> String {
    const WORDS_AT_EACH_END: usize = 3;
    let words: Vec<_> = quote.trim_end_matches(['.', '!', '?']).split_whitespace().collect();
    let encode = |words: &[&str]| {
        let encoded: String =
            url::form_urlencoded::byte_serialize(words.join(" ").as_bytes()).collect();
        encoded.replace('+', "%20").replace('-', "%2D")
    };
    if words.len() <= 2 * WORDS_AT_EACH_END {
        return encode(&words);
    }
    format!(
        "{},{}",
        encode(&words[..WORDS_AT_EACH_END]),
        encode(&words[words.len() - WORDS_AT_EACH_END..])
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_opens_the_source_at_the_quote() {
        let quote = "A well-known café, B&B and bar opened here in May 1936.";
        assert_eq!(
            link_to("https://example.org/a#old", quote, None).unwrap(),
            "https://example.org/a#:~:text=A%20well%2Dknown%20caf%C3%A9%2C,in%20May%201936"
        );
        assert_eq!(
            link_to("https://example.org/a.pdf", quote, Some(4)).unwrap(),
            "https://example.org/a.pdf#page=4"
        );
        assert_eq!(link_to("javascript:alert(1)", quote, None), None);
    }
}
