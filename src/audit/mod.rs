//! Does this source say this?

mod citation;

pub use citation::{Citation, Stance, Status};

use crate::host::Result;
use crate::retrieve::{Excerpt, Found, Hunter};
use crate::text::anchor;

/// A citation as a model put it forward.
pub struct Proposal<'a> {
    /// `None` if it names a passage that was never retrieved.
    pub found: Option<&'a Found>,
    pub quote: String,
    pub stance: Stance,
}

/// The cited passage must exist, and the quote must stand in it verbatim.
pub async fn audit(hunter: &Hunter, proposal: Proposal<'_>) -> Result<Citation> {
    let Proposal { found, quote, stance } = proposal;
    let refused = |status, objection: &str, excerpt| Citation {
        excerpt: Excerpt {
            quote: quote.clone(),
            before: String::new(),
            after: String::new(),
            ..excerpt
        },
        stance,
        status,
        objection: Some(objection.to_owned()),
        verbatim: false,
    };
    let Some(found) = found else {
        return Ok(refused(
            Status::Missing,
            "The cited passage was never retrieved.",
            Excerpt::default(),
        ));
    };
    let whole = found.excerpt(found.passage.span.clone());
    let Some(passage) = hunter.fetch_again(found).await? else {
        return Ok(refused(Status::Missing, "The source no longer has the cited passage.", whole));
    };
    let Some(span) = anchor(passage.text(), &quote) else {
        return Ok(refused(
            Status::Unsupported,
            "These words do not stand in the cited passage.",
            whole,
        ));
    };
    let span = passage.span.start + span.start..passage.span.start + span.end;
    let excerpt = Found { passage, ..found.clone() }.excerpt(span);
    Ok(Citation { excerpt, stance, status: Status::Supported, objection: None, verbatim: true })
}
