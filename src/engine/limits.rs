//! The limits on what a task is given.

use jiff::civil::Date;

use crate::claims::Written;
use crate::host::{Failure, FailureKind, Result};
use crate::library::Document;

pub(crate) const LONGEST_TEXT: usize = 500_000;

/// The judge reads 512 tokens, and needs room for the evidence.
pub(crate) const LONGEST_CLAIM: usize = 1_000;

/// As much as one document of the library.
pub(crate) const MOST_EVIDENCE_BYTES: usize = 32 << 20;

pub(crate) fn publication_date(date: Option<&str>) -> Result<Option<Date>> {
    let parse = |date: &str| {
        Written::parse(date).map(|written| written.first).ok_or_else(|| {
            Failure::new(
                FailureKind::Input,
                format!("\"{date}\" is not a date."),
                "Write it as YYYY-MM-DD.",
            )
        })
    };
    date.map(parse).transpose()
}

pub(crate) fn text_within_limit(text: &str) -> Result<()> {
    within_limit("The text", text, LONGEST_TEXT, "Check it in parts.")
}

pub(crate) fn claim_within_limit(claim: &str) -> Result<()> {
    within_limit("The claim", claim, LONGEST_CLAIM, "Split it into shorter statements.")
}

pub(crate) fn evidence_within_limit(evidence: &[Document]) -> Result<()> {
    if evidence.iter().map(|document| document.text.len()).sum::<usize>() <= MOST_EVIDENCE_BYTES {
        return evidence.iter().try_for_each(Document::validate_blocks);
    }
    let message = format!("The evidence has over {} MB of text.", MOST_EVIDENCE_BYTES >> 20);
    Err(Failure::new(FailureKind::Input, message, "Add it to the library, and check against that."))
}

pub(crate) fn within_limit(what: &str, text: &str, limit: usize, next_step: &str) -> Result<()> {
    match text.chars().count() {
        length if length <= limit => Ok(()),
        length => Err(Failure::new(
            FailureKind::Input,
            format!("{what} is too long: it has {length} characters, and the limit is {limit}."),
            next_step,
        )),
    }
}
