use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::provenance::SourceProfile;
use crate::retrieve::{Excerpt, Found};
use crate::structure::Block;
use crate::text::utf16_span;
use crate::verdict::{Decider, Exhibit, Ruling, Stance, Status, StepResult, steps};

/// A quote that was put forward for or against a claim, and how it fared in the audit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Citation {
    #[serde(flatten)]
    pub excerpt: Excerpt,
    pub stance: Stance,
    pub status: Status,
    /// Why it is not `supported`, in plain words.
    pub objection: Option<String>,
    /// False when the words are not in the source. The offsets then mean nothing.
    pub verbatim: bool,
    /// In order, up to the first that failed.
    pub steps: Vec<StepResult>,
    /// What it was audited as supporting or refuting. With the rest, this lets it be audited again.
    pub statement: String,
    /// The whole passage as it was read. Empty if there is none.
    pub passage: String,
    /// The passage's, such as `de`, unless it is English.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub language: Option<String>,
    /// Where the passage starts in its document, in UTF-16 units.
    pub passage_start: usize,
    /// The passage's rows and turns, with offsets from its start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub blocks: Option<Vec<Block>>,
    /// The ranker's logit for the passage.
    pub relevance: f64,
    /// Quotes that were read together share this, and their ruling.
    pub reading: String,
    /// Who gave it its status.
    pub decided_by: Decider,
}

impl Citation {
    /// For words of a passage that have not been read, or (`None`) for a passage that does not exist.
    pub fn unread(found: Option<&Found>, quote: Option<Range<usize>>, stance: Stance) -> Self {
        let excerpt = |found: &Found| Excerpt {
            profile: Some(SourceProfile::clone(&found.profile)),
            ..found.excerpt(quote.clone().unwrap_or(found.passage.span.clone()))
        };
        let passage = found.map(|found| &found.passage);
        Self {
            excerpt: found.map(excerpt).unwrap_or_default(),
            stance,
            status: Status::Missing,
            objection: None,
            verbatim: quote.is_some(),
            steps: Vec::new(),
            statement: String::new(),
            passage: passage.map_or("", |passage| passage.text()).to_owned(),
            language: found.and_then(|it| it.language.stated()),
            passage_start: passage.map_or(0, |it| utf16_span(&it.document.text, &it.span).start),
            blocks: passage.map(|it| it.blocks()).filter(|it| !it.is_empty()),
            relevance: found.map_or(0.0, |found| (f64::from(found.relevance) * 1e3).round() / 1e3),
            reading: String::new(),
            decided_by: Decider::Code,
        }
    }

    /// For words that are not known to stand in the passage.
    pub fn unanchored(found: Option<&Found>, words: &str, stance: Stance) -> Self {
        let unread = Self::unread(found, None, stance);
        let (before, after) = Default::default();
        Self {
            excerpt: Excerpt { quote: words.to_owned(), before, after, ..unread.excerpt },
            ..unread
        }
    }

    /// The citation, as its exhibit was ruled.
    #[must_use]
    pub fn ruled(&self, exhibit: &Exhibit, ruling: &Ruling) -> Self {
        Self {
            stance: exhibit.stance,
            status: ruling.status,
            objection: ruling.objection().map(|objection| objection.words(exhibit.stance)),
            steps: steps(exhibit, ruling),
            decided_by: ruling.by,
            ..self.clone()
        }
    }

    /// They quote some of the same words of one document.
    pub fn overlaps(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.excerpt, &other.excerpt);
        ours.doc_id == theirs.doc_id && ours.start < theirs.end && theirs.start < ours.end
    }

    pub fn holds(&self) -> bool {
        self.status == Status::Supported
    }

    /// It names a passage that does not exist, or words that are not in it.
    pub fn is_invented(&self) -> bool {
        self.decided_by != Decider::Nobody
            && !self.verbatim
            && (self.passage.is_empty() || !self.excerpt.quote.is_empty())
    }
}
