//! A page is not its own evidence, and copies of one story are one source.

use std::collections::{BTreeSet, HashSet};

use url::Url;

use super::Excerpt;
use crate::library::Document;
use crate::text::{sentences, terms, words};

/// Shorter sentences recur by chance.
const TELLING_TERMS: usize = 6;
const FEWEST_SHARED_SENTENCES: usize = 3;
const ARCHIVES: [&str; 4] = ["web.archive.org", "archive.ph", "archive.today", "archive.is"];

/// The text that is being checked.
#[derive(Default)]
pub struct Page {
    url: Option<Url>,
    length: usize,
    sentences: HashSet<String>,
    /// Of a file or a page. A typed claim has none, since a source may say just what it says.
    words: Option<Vec<String>>,
}

impl Page {
    pub fn new(url: Option<Url>, text: &str) -> Self {
        Self { url, length: text.len(), sentences: telling_sentences(text), words: None }
    }

    /// For the whole of a file or a page, which is known by its words however few they are.
    pub fn whole(url: Option<Url>, text: &str) -> Self {
        Self { words: Some(lowered(text).collect()), ..Self::new(url, text) }
    }

    /// Whether the document is this page, under its own address or another.
    pub fn is(&self, document: &Document) -> bool {
        let url = document.url.as_deref().and_then(|url| Url::parse(url).ok());
        if url.zip(self.url.as_ref()).is_some_and(|(url, own)| identity(&url) == identity(own)) {
            return true;
        }
        if self.words.as_ref().is_some_and(|own| lowered(&document.text).eq(own.iter().cloned())) {
            return true;
        }
        if document.is_snippet == Some(true) && self.sentences.len() >= FEWEST_SHARED_SENTENCES {
            return self.has_all_of(&document.text);
        }
        // A much longer document is what the page quotes from, not a copy of it.
        if self.sentences.len() < FEWEST_SHARED_SENTENCES || document.text.len() > 6 * self.length {
            return false;
        }
        let other = telling_sentences(&document.text);
        let shared = other.intersection(&self.sentences).count();
        shared >= FEWEST_SHARED_SENTENCES && 2 * shared >= other.len().min(self.sentences.len())
    }

    /// What its copies are known by. A result does not hold for a page of other words.
    pub fn telling_words(&self) -> Option<BTreeSet<&String>> {
        (self.sentences.len() >= FEWEST_SHARED_SENTENCES).then(|| self.sentences.iter().collect())
    }

    /// A snippet is too short to share several sentences, and may break off in the middle of a word.
    fn has_all_of(&self, snippet: &str) -> bool {
        let pieces = telling_sentences(snippet);
        let is_ours = |piece: &String| {
            let inner = piece.split_once(' ').and_then(|(_, rest)| rest.rsplit_once(' '));
            inner.is_some_and(|(inner, _)| self.sentences.iter().any(|own| own.contains(inner)))
        };
        !pieces.is_empty() && pieces.iter().all(is_ours)
    }
}

fn lowered(text: &str) -> impl Iterator<Item = String> {
    words(text).map(|word| word.text.to_lowercase())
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
    (host(url), path.to_owned(), query.map(|(name, value)| format!("{name}={value}")).collect())
}

fn host(url: &Url) -> String {
    url.authority()
        .split('.')
        .filter(|label| !matches!(*label, "www" | "m" | "amp"))
        .collect::<Vec<_>>()
        .join(".")
}

/// Who runs the site: its registered domain. An archive's copy is the site's that it copied.
pub fn site_of(url: &Url) -> Option<String> {
    let host = url.host_str()?;
    let archived = url.path().find("/http").filter(|_| ARCHIVES.contains(&host));
    match archived {
        Some(at) => site_of(&Url::parse(&url.path()[at + 1..]).ok()?),
        None => Some(
            url.domain()
                .and_then(|it| psl2::lookup(it)?.registrable_domain())
                .unwrap_or(url.authority())
                .to_owned(),
        ),
    }
}

/// How many of the quotes are from different hands: other documents, other sites, other words.
pub fn independent_sources<'a>(quotes: impl Iterator<Item = &'a Excerpt>) -> usize {
    origins(&quotes.collect::<Vec<_>>()).into_iter().collect::<HashSet<_>>().len()
}

/// For each quote, the place of the first that it is not independent of.
pub fn origins(quotes: &[&Excerpt]) -> Vec<usize> {
    let site_of = |quote: &Excerpt| site_of(&Url::parse(quote.link.as_deref()?).ok()?);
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
    let mut origins: Vec<usize> = Vec::new();
    for (place, quote) in quotes.iter().enumerate() {
        // A copy that is like two others shows that those are one.
        let like: Vec<_> =
            (0..place).filter(|&it| is_same(quote, quotes[it])).map(|it| origins[it]).collect();
        let first = like.iter().copied().min().unwrap_or(place);
        origins
            .iter_mut()
            .filter(|origin| like.contains(origin))
            .for_each(|origin| *origin = first);
        origins.push(first);
    }
    origins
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
    fn a_file_of_one_sentence_is_not_its_own_evidence_but_a_typed_claim_may_match_a_source() {
        let document = |text: &str| Document { text: text.into(), ..Document::default() };
        let file = Page::whole(None, "Osk has a ferry.\r\n");
        assert!(file.is(&document("Osk has a\nferry.")));
        assert!(!file.is(&document("Osk has a ferry. It runs daily.")));
        assert!(!Page::new(None, "Osk has a ferry.").is(&document("Osk has a ferry.")));
    }

    #[test]
    fn a_snippet_of_a_copy_is_the_page_too() {
        let snippet = |text: &str| Document {
            text: text.into(),
            is_snippet: Some(true),
            ..Document::default()
        };
        let page = Page::new(None, STORY);
        assert!(page.is(&snippet("Drivers began a second week of strikes over nig")));
        assert!(
            !page.is(&snippet("Union leaders said that drivers would strike for a second week."))
        );
    }

    #[test]
    fn a_site_is_one_source_under_all_its_names() {
        let links = [
            "https://news.example.co.uk/a",
            "https://blog.example.co.uk/b",
            "https://web.archive.org/web/2020/https://example.co.uk/c",
            "https://other.co.uk/d",
            "https://one.github.io/e",
            "https://two.github.io/f",
        ];
        let quotes = links.map(|link| Excerpt {
            doc_id: link.into(),
            quote: link[link.len() - 1..].repeat(3),
            link: Some(link.into()),
            ..Excerpt::default()
        });
        assert_eq!(origins(&quotes.each_ref()), [0, 0, 0, 3, 4, 5]);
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
