//! The file that shows an editor's approved verdicts to readers. Nothing private may enter it.

use serde::{Deserialize, Serialize};
use url::Url;

use super::private::public_address;
use crate::audit::Citation;
use crate::check::{Audience, ClaimResult, Outcome, sourcing};
use crate::text::byte_offset;
use crate::verdict::{Status, Verdict};

const VERSION: u32 = 1;
const CONTEXT_CHARACTERS: usize = 40;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct PublishRequest {
    /// The text that was checked.
    pub text: String,
    pub url: Option<String>,
    pub title: Option<String>,
    /// The results that the editor approved.
    pub claims: Vec<ClaimResult>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Published {
    pub publication: Publication,
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Publication {
    pub version: u32,
    pub url: Option<String>,
    pub title: Option<String>,
    pub verdicts: Vec<PublishedVerdict>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PublishedVerdict {
    /// Exactly as they stand in the article.
    pub words: String,
    /// The text on either side, which tells repeats apart.
    pub before: String,
    pub after: String,
    /// The claim as it was checked.
    pub claim: String,
    pub verdict: Verdict,
    pub was_said: bool,
    /// What a TRUE or a FALSE rests on, counting only the quotes that are published.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub sourcing: Option<String>,
    pub checked_at: String,
    pub quotes: Vec<PublishedQuote>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PublishedQuote {
    pub quote: String,
    pub title: String,
    pub source: String,
    pub date: Option<String>,
    pub link: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LeftOut {
    pub text: String,
    pub reason: String,
}

pub fn publish(PublishRequest { text, url, title, claims }: PublishRequest) -> Published {
    let (mut verdicts, mut left_out) = (Vec::new(), Vec::new());
    for result in claims {
        match verdict_of(&text, url.as_deref(), &result) {
            Ok(verdict) => verdicts.push(verdict),
            Err(reason) => {
                left_out.push(LeftOut { text: result.claim.text, reason: reason.into() })
            }
        }
    }
    Published { publication: Publication { version: VERSION, url, title, verdicts }, left_out }
}

fn verdict_of(
    text: &str,
    page: Option<&str>,
    result: &ClaimResult,
) -> Result<PublishedVerdict, &'static str> {
    let Outcome::Checked(finding) = &result.outcome else { return Err("It has no verdict.") };
    if result.ruling.as_ref().is_some_and(|ruling| ruling.overruled_to.is_some()) {
        return Err("A person has overruled this verdict in the history.");
    }
    let span = byte_offset(text, result.claim.start).zip(byte_offset(text, result.claim.end));
    let (start, end) =
        span.filter(|(start, end)| start < end).ok_or("Its words are not in this text.")?;
    let audited = finding.citations.iter().filter(|cited| cited.status == Status::Supported);
    let (cited, quotes): (Vec<_>, Vec<_>) = audited
        .filter_map(|it| Some((it, public_quote(it, &finding.trail.searched, page)?)))
        .unzip();
    if quotes.is_empty() && finding.verdict != Verdict::Uncertain {
        return Err("It rests on private sources alone, so readers could be shown no quote.");
    }
    let before = text[..start].char_indices().rev().take(CONTEXT_CHARACTERS).last();
    Ok(PublishedVerdict {
        words: text[start..end].to_owned(),
        before: text[before.map_or(start, |(offset, _)| offset)..start].to_owned(),
        after: text[end..].chars().take(CONTEXT_CHARACTERS).collect(),
        claim: result.claim.text.clone(),
        verdict: finding.verdict,
        was_said: finding.was_said,
        sourcing: sourcing(finding.verdict, cited, Audience::Public),
        checked_at: finding.checked_at.clone(),
        quotes,
    })
}

fn public_quote(
    Citation { excerpt, .. }: &Citation,
    searched: &[String],
    page: Option<&str>,
) -> Option<PublishedQuote> {
    // Whoever can read the article can read a file of its own site, also on a local preview.
    let is_beside = |url: &Url| {
        excerpt.in_library
            && !excerpt.is_interview
            && page.and_then(|it| Url::parse(it).ok()).is_some_and(|it| it.origin() == url.origin())
    };
    let on_site = || Url::parse(excerpt.link.as_deref()?).ok().filter(is_beside);
    let url = public_address(excerpt, searched).or_else(on_site)?;
    Some(PublishedQuote {
        quote: excerpt.quote.clone(),
        title: excerpt.title.clone(),
        source: excerpt.publisher().or(url.host_str())?.to_owned(),
        date: excerpt.date.clone(),
        link: url.into(),
    })
}
