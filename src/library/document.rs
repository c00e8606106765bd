use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::blocks::misfit;
use super::date::{DATE_ADVICE, is_date};
use crate::host::{Failure, FailureKind, Result};
use crate::structure::{Block, blocks_within, dateline, spelt_out};

/// About ten thousand printed pages.
const MAX_TEXT_BYTES: usize = 32 << 20;
const MAX_LABEL_CHARS: usize = 4000;

/// A text that can be cited, from the library or from a remote source.
// Libraries store this as JSON: a new field must be optional, and none may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Document {
    pub id: String,
    pub title: String,
    /// Plain text. A blank line ends a paragraph, and a line that starts with `#` marks is a heading.
    pub text: String,
    pub url: Option<String>,
    /// When it was published: `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. A wiki's revision date is not one.
    pub date: Option<String>,
    /// How `date` was learnt. Without this it counts as stated, but for a PDF or Word file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date_from: Option<DateOrigin>,
    /// Who published it, such as a newspaper, a journal or an agency.
    pub source: Option<String>,
    pub authors: Option<Vec<String>>,
    pub licence: Option<String>,
    /// Where each page starts in `text`, in UTF-16 units, for a document that has pages.
    pub page_starts: Option<Vec<u32>>,
    /// Its tables, turns and datelines, as its file's reader found them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocks: Option<Vec<Block>>,
    /// The part of the library that holds it.
    pub collection: Option<String>,
    /// By which Crossref is asked of retractions and funders.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doi: Option<String>,
    /// Its people and private organisations are given pseudonyms in all text that leaves the device.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interview: Option<bool>,
    /// When a web search gave it, such as `2026-06-15T12:00:00Z`. The page may since have changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub read_at: Option<String>,
    /// The text is only a piece of its page, which a search service chose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub is_snippet: Option<bool>,
    /// The file from which the library took it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(skip))]
    pub file: Option<FileOrigin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileOrigin {
    pub name: String,
    /// Tells different files of one name apart. The first is 1.
    pub copy: u32,
    /// The id that the file itself gives the document.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row_id: Option<String>,
}

impl FileOrigin {
    /// Unique in a library.
    pub fn label(&self) -> String {
        match self.copy {
            1 => self.name.clone(),
            copy => format!("{} ({copy})", self.name),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum DateOrigin {
    /// The document or its publisher says so.
    Stated,
    /// The user said so.
    Given,
    /// The file was saved or made then, which says nothing of when its words were true.
    Saved,
}

impl Document {
    /// Its date, if it or the user states that.
    pub fn known_date(&self) -> Option<&str> {
        // Version 1 of the library stored these files' save dates, and did not say so.
        let is_office_file =
            || [".pdf", ".docx"].iter().any(|ending| self.id.to_lowercase().ends_with(ending));
        let is_known = match self.date_from {
            Some(origin) => origin != DateOrigin::Saved,
            None => !is_office_file(),
        };
        self.date.as_deref().filter(|_| is_known)
    }

    /// That, or else its dateline's. No file's reader has looked for one in a text that was typed or pasted.
    pub fn date_for_verdicts(&self) -> Option<String> {
        self.known_date().map(str::to_owned).or_else(|| Some(dateline(&self.text)?.to_string()))
    }

    /// How `date` was learnt, also where the document does not say.
    pub fn date_origin(&self) -> Option<DateOrigin> {
        self.date.as_ref()?;
        let implied = self.known_date().map_or(DateOrigin::Saved, |_| DateOrigin::Stated);
        Some(self.date_from.unwrap_or(implied))
    }

    /// The label of its file. Version 0.1 recorded none, but began most ids with it.
    pub fn file_label(&self) -> Option<String> {
        if let Some(file) = &self.file {
            return Some(file.label());
        }
        let has_ending = |name: &&str| {
            name.rsplit_once('.').is_some_and(|(_, ending)| {
                (2..=8).contains(&ending.len()) && ending.bytes().all(|b| b.is_ascii_alphabetic())
            })
        };
        let starts = self.id.match_indices(':').map(|(end, _)| &self.id[..end]);
        let name = starts.chain([self.id.as_str()]).find(has_ending)?;
        (!name.contains("://")).then(|| name.to_owned())
    }

    pub fn blocks(&self) -> &[Block] {
        self.blocks.as_deref().unwrap_or_default()
    }

    pub fn is_interview(&self) -> bool {
        self.interview == Some(true)
    }

    /// Says why a library would refuse this document.
    pub fn validate(&self) -> Result<()> {
        if self.id.trim().is_empty() {
            return self.refuse("has no id", "Give it an id of its own.");
        }
        if self.text.trim().is_empty() {
            return self.refuse("has no text", "Add its text, or leave it out.");
        }
        if self.text.len() > MAX_TEXT_BYTES {
            let fault = format!("has over {} MB of text", MAX_TEXT_BYTES >> 20);
            return self.refuse(&fault, "Split it into several documents.");
        }
        for (name, label) in [("an id", &self.id), ("a title", &self.title)] {
            if label.chars().count() > MAX_LABEL_CHARS {
                let fault = format!("has {name} of over {MAX_LABEL_CHARS} characters");
                return self.refuse(&fault, "Shorten it.");
            }
        }
        if self.date.as_deref().is_some_and(|date| !is_date(date)) {
            return self.refuse("has a date that cannot be read", DATE_ADVICE);
        }
        self.validate_blocks()
    }

    /// Says why its blocks do not fit its text.
    pub fn validate_blocks(&self) -> Result<()> {
        match self.blocks.as_deref().and_then(|blocks| misfit(blocks, &self.text)) {
            Some((number, fault)) => self.refuse(
                &format!("has a block, number {number}, that {fault}"),
                "Read its file again. If you have changed its text, leave out \"blocks\".",
            ),
            None => Ok(()),
        }
    }

    fn refuse(&self, fault: &str, next_step: &str) -> Result<()> {
        let name = if self.id.trim().is_empty() { &self.title } else { &self.id };
        let name: String = name.chars().take(80).collect();
        let message = format!("The document “{name}” {fault}.");
        Err(Failure::new(FailureKind::Input, message, next_step))
    }
}

/// A few whole sentences of one document: the unit that is searched, ranked and cited.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// Unique in its document, and the same for as long as its words are.
    pub id: String,
    pub document: Rc<Document>,
    /// In bytes of the document's text.
    pub span: Range<usize>,
}

impl Passage {
    pub fn text(&self) -> &str {
        &self.document.text[self.span.clone()]
    }

    /// Its rows and turns, with offsets from its own start.
    pub fn blocks(&self) -> Vec<Block> {
        blocks_within(&self.document.text, self.document.blocks(), &self.span)
    }

    /// Part of it, with the units of its cells. `part` is in bytes of the document's text.
    pub fn spelt_out(&self, part: &Range<usize>) -> String {
        if self.document.blocks.is_none() && !self.document.text[part.clone()].contains("; ") {
            return self.document.text[part.clone()].to_owned();
        }
        spelt_out(
            self.text(),
            &self.blocks(),
            &(part.start - self.span.start..part.end - self.span.start),
        )
    }

    /// What the models read: a passage often needs its title to say who "he" or "it" is.
    pub fn titled_text(&self) -> String {
        match self.document.title.trim_end_matches('.') {
            "" => self.text().to_owned(),
            title => format!("{title}. {}", self.text()),
        }
    }
}
