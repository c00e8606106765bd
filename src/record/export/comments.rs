//! What goes into the Word file of a draft. The host writes the file itself.

use serde::Serialize;

use super::outline::Outline;
use super::{one_line, plain};
use crate::check::Alteration;
use crate::draft::Outcome;
use crate::host::Result;
use crate::record::entry::Entry;
use crate::record::report::refusal;
use crate::record::story::WordFile;
use crate::verdict::Mark;

pub const MEDIA_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
pub const MEDIA_TYPE_WITH_MACROS: &str = "application/vnd.ms-word.document.macroEnabled.12";

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CommentedDraft"))]
pub struct Commented {
    pub text: String,
    /// In the order of the text.
    pub comments: Vec<Comment>,
    /// The comments go into a copy of this, if there is one.
    pub original: Option<WordFile>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftComment"))]
pub struct Comment {
    /// In UTF-16 units of the text.
    pub start: usize,
    pub end: usize,
    /// In ISO 8601.
    pub at: String,
    pub paragraphs: Vec<String>,
}

pub fn of(entries: &[Entry], original: Option<WordFile>) -> Result<Commented> {
    let report = if let [entry] = entries { entry.report.draft() } else { None };
    let report = report.ok_or_else(|| {
        refusal("A Word file is made of one draft.", "Choose one draft, or another format.")
    })?;
    let mut comments = Vec::new();
    let mut comment = |start, end, outline: Outline| {
        let lines = outline.0.iter().flat_map(plain::lines);
        let paragraphs = lines.map(|line| one_line(&line)).collect();
        comments.push(Comment { start, end, at: report.checked_at.clone(), paragraphs });
    };
    for sentence in &report.sentences {
        // Without a comment it would look as if it had passed.
        if sentence.failure.is_some() {
            let mut outline = Outline::default();
            outline.failure(sentence);
            comment(sentence.start, sentence.end, outline);
        }
        for finding in sentence.findings.iter().filter(|it| it.outcome != Outcome::Agrees) {
            let mut outline = Outline::default();
            if sentence.is_allegation && sentence.status == Mark::Unconfirmed {
                outline.say("", "This is an allegation about a named person.");
            }
            outline.finding(finding);
            match finding.start < finding.end {
                true => comment(finding.start, finding.end, outline),
                false => comment(sentence.start, sentence.end, outline),
            }
        }
    }
    comments.sort_by_key(|comment| comment.start);
    // Names can hide anywhere in a Word file: in its properties, pictures, comments and revisions.
    let original = original.filter(|_| report.method.altered != Some(Alteration::Pseudonyms));
    Ok(Commented { text: report.text.clone(), comments, original })
}
