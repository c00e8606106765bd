//! schema.org ClaimReview, for the verdicts that a person stands behind.

use serde_json::{Value, json};

use super::outline::day;
use super::{Imprint, web_link};
use crate::check::ClaimResult;
use crate::host::Result;
use crate::record::entry::Entry;
use crate::record::private::{public_address, public_link};
use crate::record::report::refusal;
use crate::verdict::Verdict;

pub fn write(entries: &[Entry], imprint: &Imprint) -> Result<String> {
    let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
    let url = web_link(imprint.url.as_deref());
    if url.is_none() && given(&imprint.url).is_some() {
        return Err(refusal(
            "The fact check's address is not a web address.",
            "Give it in full, starting with https://.",
        ));
    }
    let author =
        given(&imprint.organisation).map(|name| json!({"@type": "Organization", "name": name}));
    let review = |(entry, result): (&Entry, &ClaimResult)| {
        let (claim, decision) = (result.finding()?, entry.decision_on(result)?);
        let verdict = decision.overruled_to.unwrap_or(claim.verdict);
        let is_on_saying = claim.was_said && decision.overruled_to.is_none();
        let (rating, name) = match verdict {
            Verdict::True => (Some(5), if is_on_saying { "Correctly attributed" } else { "True" }),
            Verdict::False => (Some(1), if is_on_saying { "Misquoted" } else { "False" }),
            Verdict::Uncertain => (None, "Unproven"),
        };
        // The machine's quotes do not bear out a verdict that overrules it.
        let cited =
            claim.citations.iter().filter(|cited| cited.holds() && decision.overruled_to.is_none());
        let links: Vec<_> = cited
            .filter_map(|cited| public_address(&cited.excerpt, &claim.trail.searched))
            .collect();
        let appearance = entry
            .url
            .as_deref()
            .and_then(public_link)
            .map(|url| json!({"@type": "CreativeWork", "url": url}));
        Some(without_nulls(json!({
            "@context": "https://schema.org",
            "@type": "ClaimReview",
            "url": url,
            "author": author,
            "datePublished": day(&decision.at),
            "claimReviewed": result.claim.text,
            "itemReviewed": {"@type": "Claim", "datePublished": claim.as_of, "appearance": appearance},
            "reviewRating": {
                "@type": "Rating",
                "alternateName": name,
                "ratingValue": rating,
                "bestRating": rating.map(|_| 5),
                "worstRating": rating.map(|_| 1),
            },
            "citation": (!links.is_empty()).then_some(links),
        })))
    };
    let claims = entries.iter().flat_map(|it| it.report.claims().iter().map(move |one| (it, one)));
    let reviews: Vec<_> = claims.filter_map(review).collect();
    if reviews.is_empty() {
        return Err(refusal(
            "ClaimReview takes only verdicts that a person has approved, and there is none.",
            "Approve or overrule a verdict first.",
        ));
    }
    // It is pasted into a script element, which no claim may close.
    Ok(format!("{:#}\n", Value::from(reviews)).replace('<', "\\u003c"))
}

fn without_nulls(value: Value) -> Value {
    let Value::Object(fields) = value else { return value };
    fields
        .into_iter()
        .filter(|(_, field)| !field.is_null())
        .map(|(name, field)| (name, without_nulls(field)))
        .collect()
}
