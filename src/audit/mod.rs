//! What can be observed of a citation. Every rule runs, and none decides.

mod attribution;
mod boxes;
mod calendar;
mod case_file;
mod citation;
mod debunk;
mod direction;
mod evidence;
mod figures;
mod grounding;
mod manner;
mod misreading;
mod names;
mod observing;
mod orders;
mod percent;
mod periods;
mod picking;
mod quotation;
mod reading;
mod speaker;
mod specifics;
mod tables;
mod time;
mod variants;
mod voice;

use jiff::civil::Date;

pub use boxes::is_unticked;
pub use case_file::{CaseFile, Entry};
pub use citation::Citation;
pub use direction::{FALLING, RISING};
pub use evidence::{Evidence, Quote, nearest_sentence};
pub use grounding::{has_only_figures_of, is_grounded};
pub use manner::{is_attribution, is_hedged};
pub use misreading::misreading;
pub use names::name_spans;
pub use observing::{Proposal, witness};
pub use orders::gives_orders;
pub use picking::Picks;
pub use quotation::{Original, is_verbatim_speech, original, quoted_spans};
pub use reading::Reading;
pub use speaker::{is_same_person, speaker_in, speaker_of_quoted};
pub use tables::{LEAST, MOST, ORDINALS};
pub use time::Days;
pub use variants::{is_plain_statement, unconfirmable};

use crate::host::Result;
use crate::retrieve::{Found, Retriever};
use crate::text::{Language, anchor};
use crate::verdict::Objection;
pub use names::name_words;
pub use voice::logit;

pub struct Auditor<'a> {
    pub retriever: &'a Retriever,
    pub days: Days,
    /// Off when the user does without the judge.
    pub use_judge: bool,
    /// That of the statements.
    pub language: Language,
}

impl<'a> Auditor<'a> {
    /// For statements that were made on this day.
    pub fn with_judge(retriever: &'a Retriever, as_of: Date, language: Language) -> Self {
        let days = Days { as_of, today: retriever.today() };
        Self { retriever, days, use_judge: true, language }
    }

    /// Finds words that a model says stand in a passage (`None` if it named no real one), as the
    /// source has that passage now.
    pub async fn anchor(
        &self,
        found: Option<&Found>,
        words: &str,
    ) -> Result<Result<Quote, Objection>> {
        let Some(found) = found else { return Ok(Err(Objection::NeverRetrieved)) };
        let Some(passage) = self.retriever.fetch_again(found).await? else {
            return Ok(Err(Objection::NoLongerThere));
        };
        let Some(span) = anchor(passage.text(), words) else {
            return Ok(Err(if words.is_empty() {
                Objection::NotQuoted
            } else {
                Objection::NotInPassage
            }));
        };
        let span = passage.span.start + span.start..passage.span.start + span.end;
        Ok(Ok(Quote { found: Found { passage, ..found.clone() }, span }))
    }

    /// An entry whose quotes the judge picked. Each is anchored like any other.
    pub async fn confirmed(&self, mut entry: Entry, evidence: &Evidence) -> Result<Entry> {
        for (place, quote) in evidence.quotes.iter().enumerate() {
            if let Err(objection) = self.anchor(Some(&quote.found), quote.text()).await? {
                entry.citations[place].verbatim = false;
                entry.object(objection);
            }
        }
        Ok(entry)
    }
}
