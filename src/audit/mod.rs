//! Does this source say this? One audit serves every model that proposes a citation.

mod citation;
mod evidence;
mod figures;
mod names;
mod reading;
mod ruling;
mod signals;
mod specifics;
mod time;
mod voice;

use jiff::civil::Date;

pub use citation::{Citation, Decider, Stance, Status, Step, StepResult};
pub use evidence::{Evidence, Quote, nearest_sentence};
pub use reading::Reading;
pub use ruling::{Fault, Ruling};
pub use signals::Signals;
pub use voice::is_attribution;

use crate::host::Result;
use crate::retrieve::{Excerpt, Found, Hunter};
use crate::text::anchor;

pub struct Auditor<'a> {
    pub hunter: &'a Hunter,
    /// The day on which the statements were made.
    pub as_of: Date,
    /// The day of the audit.
    pub today: Date,
    /// Off when the user does without the judge, and for a language that it cannot read.
    pub use_judge: bool,
    pub is_english: bool,
}

impl<'a> Auditor<'a> {
    /// For English statements.
    pub fn with_judge(hunter: &'a Hunter, as_of: Date) -> Self {
        Self { hunter, as_of, today: hunter.today(), use_judge: true, is_english: true }
    }

    /// Step 1, for words that a model says stand in a passage (`None` if it named no real one).
    /// What fails comes back as a finished citation, with its objection.
    pub async fn anchor(
        &self,
        found: Option<&Found>,
        words: &str,
        stance: Stance,
    ) -> Result<Result<Quote, Box<Citation>>> {
        let refused = |status, objection| {
            Ok(Err(Box::new(Citation::unanchored(found, words, stance, status, objection))))
        };
        let Some(found) = found else {
            return refused(Status::Missing, "The cited passage was never retrieved.");
        };
        let Some(passage) = self.hunter.fetch_again(found).await? else {
            return refused(Status::Missing, "The source no longer has the cited passage.");
        };
        let Some(span) = anchor(passage.text(), words) else {
            return refused(Status::Unsupported, "These words do not stand in the cited passage.");
        };
        let span = passage.span.start + span.start..passage.span.start + span.end;
        Ok(Ok(Quote { found: Found { passage, ..found.clone() }, span }))
    }

    /// The citations for evidence that the judge picked and read. Each is anchored like any other.
    pub async fn cite(&self, evidence: &Evidence, ruling: &Ruling) -> Result<Vec<Citation>> {
        let mut citations = Vec::new();
        for quote in &evidence.quotes {
            let anchored = self.anchor(Some(&quote.found), quote.text(), ruling.stance).await?;
            citations.push(anchored.map_or_else(|refused| *refused, |quote| ruling.cite(&quote)));
        }
        Ok(citations)
    }
}

impl Citation {
    /// A citation that did not get past its first step.
    pub fn unanchored(
        found: Option<&Found>,
        words: &str,
        stance: Stance,
        status: Status,
        objection: &str,
    ) -> Self {
        let unread = Self::unread(found, None, stance);
        Self {
            excerpt: Excerpt {
                quote: words.to_owned(),
                before: String::new(),
                after: String::new(),
                ..unread.excerpt
            },
            status,
            objection: Some(objection.to_owned()),
            steps: vec![StepResult {
                step: Step::Quote,
                passed: false,
                note: objection.to_owned(),
            }],
            ..unread
        }
    }
}
