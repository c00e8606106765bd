//! What a check is asked to do, and the limits on it.

use jiff::civil::Date;
use serde::Deserialize;
use url::Url;

use super::cache::CacheUse;
use crate::claims::{Claim, Scope};
use crate::host::{Failure, FailureKind, Result};
use crate::library::Document;
use crate::retrieve::Page;
use crate::text::{byte_offset, sentences, utf16_span};

const LONGEST_TEXT: usize = 500_000;
/// A selection is checked while the user waits, and every sentence may cost her an LLM call.
const LONGEST_SELECTION: usize = 10_000;
/// The judge reads 512 tokens, and needs room for the evidence.
const LONGEST_CLAIM: usize = 1_000;
/// Whoever hands in no more than a paragraph wants an answer on each of its sentences.
const SENTENCES_OF_A_PARAGRAPH: usize = 6;
const MOST_LINKS_A_CLAIM: usize = 4;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckRequest {
    pub text: String,
    /// The text is one claim, to be tried as it stands.
    pub one_claim: Option<bool>,
    /// The title of its page.
    pub title: Option<String>,
    /// The page's text before a selection, which says who "he" is.
    pub before: Option<String>,
    /// The page's text after a selection, by which copies of the page are known.
    pub after: Option<String>,
    /// Where the text was published. That page is not its own evidence.
    pub url: Option<String>,
    /// When it was published, as `YYYY-MM-DD`. By default, today.
    pub date: Option<String>,
    /// The links in the text. A claim is first checked against those of its own sentence.
    pub links: Option<Vec<Link>>,
    /// If given, nothing else is consulted.
    pub evidence: Option<Vec<Document>>,
    /// The collections of the library to search. By default, all of it.
    pub collections: Option<Vec<String>>,
    /// Ids of documents to leave out.
    pub exclude: Option<Vec<String>>,
    /// The text is a selection that someone is waiting for, so other jobs make way.
    pub urgent: Option<bool>,
    pub cache: Option<CacheUse>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Link {
    pub url: String,
    /// Where it stands in the text, in UTF-16 units.
    pub start: usize,
}

impl CheckRequest {
    pub(super) fn validate(&self) -> Result<()> {
        if !self.text.contains(char::is_alphanumeric) {
            return Err(Failure::new(
                FailureKind::Input,
                "There is no sentence to check: the text is empty.",
                "Choose a sentence that states a fact.",
            ));
        }
        if self.urgent == Some(true) {
            within_limit(
                "The selection",
                &self.text,
                LONGEST_SELECTION,
                "Select a sentence or a few paragraphs.",
            )?;
        }
        within_limit("The text", &self.text, LONGEST_TEXT, "Check it in parts.")
    }

    pub(super) fn scope(&self) -> Scope {
        let is_chosen =
            self.urgent == Some(true) || sentences(&self.text).len() <= SENTENCES_OF_A_PARAGRAPH;
        if is_chosen { Scope::Selection } else { Scope::Article }
    }

    pub(super) fn page(&self) -> Result<Page> {
        let address = |url: &str| {
            Url::parse(url).map_err(|_| {
                Failure::new(
                    FailureKind::Input,
                    format!("\"{url}\" is not a web address."),
                    "Give it in full, starting with https://.",
                )
            })
        };
        let text = [self.before.as_deref(), Some(&self.text), self.after.as_deref()]
            .map(Option::unwrap_or_default)
            .concat();
        Ok(Page::new(self.url.as_deref().map(address).transpose()?, &text))
    }

    /// The links in the sentence that the claim was taken from.
    pub(super) fn links_of(&self, claim: &Claim) -> Vec<String> {
        let Some((links, start)) = self
            .links
            .as_ref()
            .filter(|links| !links.is_empty())
            .zip(byte_offset(&self.text, claim.start))
        else {
            return Vec::new();
        };
        let sentence = sentences(&self.text)
            .into_iter()
            .find(|span| span.end > start)
            .map(|span| utf16_span(&self.text, &span));
        // A footnote's link follows the full stop.
        let reach =
            sentence.map_or(claim.start..=claim.end, |span| span.start..=span.end.max(claim.end));
        let mut urls: Vec<_> = links
            .iter()
            .filter(|link| reach.contains(&link.start))
            .map(|link| link.url.clone())
            .collect();
        urls.dedup();
        urls.truncate(MOST_LINKS_A_CLAIM);
        urls
    }
}

pub(super) fn publication_date(date: Option<&str>) -> Result<Option<Date>> {
    let parse = |date: &str| {
        date.get(..10).and_then(|day| day.parse().ok()).ok_or_else(|| {
            Failure::new(
                FailureKind::Input,
                format!("\"{date}\" is not a date."),
                "Write it as YYYY-MM-DD.",
            )
        })
    };
    date.map(parse).transpose()
}

pub(super) fn claim_within_limit(claim: &str) -> Result<()> {
    within_limit("The claim", claim, LONGEST_CLAIM, "Split it into shorter statements.")
}

fn within_limit(what: &str, text: &str, limit: usize, next_step: &str) -> Result<()> {
    match text.chars().count() {
        length if length <= limit => Ok(()),
        length => Err(Failure::new(
            FailureKind::Input,
            format!("{what} is too long: it has {length} characters, and the limit is {limit}."),
            next_step,
        )),
    }
}
