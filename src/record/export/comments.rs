//! What goes into the Word file of a draft. The host writes the file itself.

use serde::Serialize;

use crate::record::story::WordFile;

pub const MEDIA_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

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
