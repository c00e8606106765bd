//! What a check is asked to do, and the limits on it.

use std::ops::Range;

use jiff::civil::Date;
use serde::Deserialize;
use url::Url;

use super::cache::CacheUse;
use crate::check::{Outcome, Subject};
use crate::claims::{Candidate, Claim, Context, Scope, Written, linked_clause};
use crate::engine::limits::{evidence_within_limit, text_within_limit, within_limit};
use crate::host::{Failure, FailureKind, Result};
use crate::library::Document;
use crate::retrieve::Page;
use crate::text::{sentences, utf16_len};

/// A selection is checked while the user waits, and every sentence may cost her an LLM call.
const LONGEST_SELECTION: usize = 10_000;
const LONGEST_SPEAKER: usize = 300;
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
    /// When it was published, as `YYYY-MM-DD`, or its month or year alone. By default, today.
    pub date: Option<String>,
    /// Who made the claims, and so who "I" and "we" are.
    pub speaker: Option<String>,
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
    /// The text is an article on a page. Its claims are found on the device, so they come at once.
    pub scan: Option<Scan>,
    pub cache: Option<CacheUse>,
    /// Put each result in the history. Of a scan, only those that have a quote are kept.
    pub keep: Option<bool>,
    /// It comes from a private window, so nothing of it is stored.
    pub is_private: Option<bool>,
    /// It is one row of many, so a service that keeps refusing the others is not asked.
    #[expect(dead_code, reason = "the job is set up before its request is read")]
    pub is_in_batch: Option<bool>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Link {
    pub url: String,
    /// Where it stands in the text, in UTF-16 units.
    pub start: usize,
}

impl CheckRequest {
    pub(crate) fn validate(&self) -> Result<()> {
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
        let speaker = self.speaker.as_deref().unwrap_or_default();
        within_limit("The speaker's name", speaker, LONGEST_SPEAKER, "Shorten it.")?;
        evidence_within_limit(self.evidence.as_deref().unwrap_or_default())?;
        text_within_limit(&self.text)
    }

    /// What an automatic scan reads is the user's browsing, and no work of hers.
    pub(crate) fn keeps(&self, outcome: &Outcome) -> bool {
        let Outcome::Checked(finding) = outcome else { return false };
        let is_wanted = |scan: &Scan| scan.automatic != Some(true) && !finding.citations.is_empty();
        self.keep == Some(true)
            && self.is_private != Some(true)
            && self.scan.as_ref().is_none_or(is_wanted)
    }

    pub(crate) fn scope(&self) -> Scope {
        let is_chosen =
            self.urgent == Some(true) || sentences(&self.text).len() <= SENTENCES_OF_A_PARAGRAPH;
        if is_chosen { Scope::Selection } else { Scope::Article }
    }

    pub(crate) fn context(&self, as_of: Date) -> Context<'_> {
        Context {
            title: self.title.as_deref().unwrap_or_default(),
            before: self.before.as_deref().unwrap_or_default(),
            as_of: self.date.as_deref().and_then(Written::parse).unwrap_or(Written::on(as_of)),
        }
    }

    pub(crate) fn page(&self) -> Result<Page> {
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
        let url = self.url.as_deref().map(address).transpose()?;
        let is_whole =
            self.one_claim != Some(true) && (self.title.is_some() || self.scan.is_some());
        Ok(if is_whole { Page::whole(url, &text) } else { Page::new(url, &text) })
    }

    /// Each claim with the links in the sentence that it was taken from.
    pub(crate) fn subjects(&self, candidates: Vec<Candidate>) -> Vec<Subject> {
        let links = self.links_in_order();
        let sentences = if links.is_empty() { Vec::new() } else { self.sentences() };
        let subject = |candidate: Candidate| {
            let Claim { start, end, .. } = candidate.claim;
            let sentence = sentences.get(sentences.partition_point(|span| span.end <= start));
            let (start, end) =
                sentence.map_or((start, end), |span| (span.start, span.end.max(end)));
            let within = links[links.partition_point(|link| link.start < start)..].iter();
            // A footnote's link follows the full stop.
            let mut urls: Vec<_> =
                within.take_while(|link| link.start <= end).map(|link| link.url.clone()).collect();
            urls.dedup();
            urls.truncate(MOST_LINKS_A_CLAIM);
            Subject { candidate, links: urls }
        };
        candidates.into_iter().map(subject).collect()
    }

    /// Each link with the one clause that it stands in or follows. A link in a heading has none,
    /// and nor has one that only points somewhere.
    pub(crate) fn linked(
        &self,
        candidates: Vec<Candidate>,
        as_of: Date,
    ) -> Vec<(Candidate, String)> {
        let sentences = self.sentences();
        let with_claim = |link: &Link| {
            let sentence =
                sentences.get(sentences.partition_point(|span| span.end < link.start))?;
            let first = candidates.partition_point(|found| found.claim.start < sentence.start);
            let own =
                candidates[first..].iter().take_while(|found| found.claim.start < sentence.end);
            let begun = own.clone().take_while(|found| found.claim.start <= link.start);
            let claim = begun.last().or(own.clone().next())?;
            let clause = linked_clause(&self.text, claim, link.start, &self.context(as_of))?;
            Some((clause, link.url.clone()))
        };
        let mut linked: Vec<_> = self.links_in_order().into_iter().filter_map(with_claim).collect();
        linked.dedup();
        linked
    }

    fn links_in_order(&self) -> Vec<&Link> {
        let mut links: Vec<_> = self.links.iter().flatten().collect();
        links.sort_by_key(|link| link.start);
        links
    }

    /// In UTF-16 units.
    fn sentences(&self) -> Vec<Range<usize>> {
        let (mut bytes, mut units) = (0, 0);
        let mut advance = |to: usize| {
            units += utf16_len(&self.text[bytes..to]);
            bytes = to;
            units
        };
        sentences(&self.text)
            .into_iter()
            .map(|span| advance(span.start)..advance(span.end))
            .collect()
    }
}

/// A part of a page that is being scanned.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Scan {
    /// Any name for one visit to a page. Paid calls are counted under it.
    pub page: String,
    /// Text that the page adds later is a new part.
    pub part: u32,
    /// Nobody asked for this scan.
    pub automatic: Option<bool>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::limits::MOST_EVIDENCE_BYTES;

    #[test]
    fn the_limit_on_evidence_counts_all_its_texts() {
        let half = Document { text: "a".repeat(MOST_EVIDENCE_BYTES / 2), ..Document::default() };
        let with = |halves: usize| {
            let evidence = Some(vec![half.clone(); halves]);
            CheckRequest { text: "Fares fell.".into(), evidence, ..CheckRequest::default() }
                .validate()
        };
        assert_eq!(with(2), Ok(()));
        assert_eq!(with(3).unwrap_err().message, "The evidence has over 32 MB of text.");
    }
}
