//! A page is not its own evidence, and copies of one story are one source.

use std::collections::HashSet;

use url::Url;

use super::Excerpt;
use crate::library::Document;
use crate::text::{sentences, terms};

/// Shorter sentences recur by chance.
const TELLING_TERMS: usize = 6;
const FEWEST_SHARED_SENTENCES: usize = 3;

/// The text that is being checked.
#[derive(Default)]
pub struct Page {
    url: Option<Url>,
    length: usize,
    sentences: HashSet<String>,
}

impl Page {
    pub fn new(url: Option<Url>, text: &str) -> Self {
        Self { url, length: text.len(), sentences: telling_sentences(text) }
    }

    /// Whether the document is this page, under its own address or another.
    pub fn is(&self, document: &Document) -> bool {
        let url = document.url.as_deref().and_then(|url| Url::parse(url).ok());
        if url.zip(self.url.as_ref()).is_some_and(|(url, own)| identity(&url) == identity(own)) {
            return true;
        }
        // A much longer document is what the page quotes from, not a copy of it.
        if self.sentences.len() < FEWEST_SHARED_SENTENCES || document.text.len() > 6 * self.length {
            return false;
        }
        let other = telling_sentences(&document.text);
        let shared = other.intersection(&self.sentences).count();
        shared >= FEWEST_SHARED_SENTENCES && 2 * shared >= other.len().min(self.sentences.len())
    }
}

/// Quotations are left out, since a story and its source rightly share them.
fn telling_sentences(text: &str) -> HashSet<String> {
    let unquoted = sentences(text)
        .into_iter()
        .map(|span| &text[span])
        .filter(|sentence| !sentence.contains(['"', '“', '”']));
    unquoted
        .map(|sentence| terms(sentence).collect::<Vec<_>>())
        .filter(|terms| terms.len() >= TELLING_TERMS)
        .map(|terms| terms.join(" "))
        .collect()
}

/// Mobile hosts, tracking parameters and fragments do not make another page.
fn identity(url: &Url) -> (String, String, Vec<String>) {
    let query =
        url.query_pairs().filter(|(name, _)| !name.starts_with("utm_") && !name.ends_with("clid"));
    let path = url.path().trim_end_matches('/').trim_end_matches("/amp");
    (site(url), path.to_owned(), query.map(|(name, value)| format!("{name}={value}")).collect())
}

fn site(url: &Url) -> String {
    url.authority()
        .split('.')
        .filter(|label| !matches!(*label, "www" | "m" | "amp"))
        .collect::<Vec<_>>()
        .join(".")
}

/// How many of the quotes are from different hands: other documents, other sites, other words.
pub fn independent_sources<'a>(quotes: impl Iterator<Item = &'a Excerpt>) -> usize {
    independent(quotes).len()
}

/// The weightiest quote from each hand.
pub fn independent<'a>(quotes: impl Iterator<Item = &'a Excerpt>) -> Vec<&'a Excerpt> {
    let site_of = |quote: &Excerpt| Some(site(&Url::parse(quote.link.as_deref()?).ok()?));
    let is_same = |a: &Excerpt, b: &Excerpt| {
        let (ours, theirs): (HashSet<_>, HashSet<_>) =
            (terms(&a.quote).collect(), terms(&b.quote).collect());
        let has_same_words =
            5 * ours.intersection(&theirs).count() >= 4 * ours.union(&theirs).count();
        has_same_words
            || a.doc_id == b.doc_id
            || a.profile.as_ref().zip(b.profile.as_ref()).is_some_and(|(a, b)| a.is_same_story(b))
            || (!a.title.is_empty() && a.title == b.title)
            || site_of(a).is_some_and(|site| Some(site) == site_of(b))
    };
    // A copy that is like two others shows that those are one.
    let mut hands: Vec<Vec<&Excerpt>> = Vec::new();
    for quote in quotes {
        let same = hands.extract_if(.., |hand| hand.iter().any(|other| is_same(quote, other)));
        let merged = same.flatten().chain([quote]).collect();
        hands.push(merged);
    }
    let heavier = |a: &'a Excerpt, b: &'a Excerpt| if b.weight() > a.weight() { b } else { a };
    hands.into_iter().filter_map(|hand| hand.into_iter().reduce(heavier)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORY: &str = "Osk council cut bus fares by a tenth on Monday. Ferry tickets will cost four pounds from next June. \
        Drivers began a second week of strikes over night pay.";

    #[test]
    fn a_page_is_known_by_its_address_or_its_words() {
        let page =
            Page::new(Url::parse("https://www.example.org/fares/?utm_source=x#top").ok(), STORY);
        let document = |url: &str, text: &str| Document {
            url: Some(url.into()),
            text: text.into(),
            ..Document::default()
        };
        assert!(page.is(&document("http://m.example.org/fares", "Edited since.")));
        assert!(
            page.is(&document("https://example.net/wire", &format!("By our partners.\n\n{STORY}")))
        );
        assert!(!page.is(&document(
            "https://example.org/minutes",
            "Osk council cut bus fares by a tenth on Monday."
        )));
    }

    #[test]
    fn syndicated_copies_count_once() {
        let quote = |id: &str, quote: &str| Excerpt {
            doc_id: id.into(),
            quote: quote.into(),
            ..Excerpt::default()
        };
        let quotes = [
            quote("a", "Osk cut bus fares by 10% on Monday."),
            quote("b", "On Monday, Osk cut its bus fares by 10%."),
            quote("c", "Tickets are a tenth cheaper."),
        ];
        assert_eq!(independent_sources(quotes.iter()), 2);
    }
}
