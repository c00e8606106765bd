//! Libraries store these as JSON: a new field must be optional, and none may be renamed.

use serde::{Deserialize, Serialize};

/// In UTF-16 units of the document's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TextSpan"))]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// Headings, paragraphs and list items need none, since the text itself marks them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SourceBlock"))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    Table(Table),
    Turn(Turn),
    Picture(Picture),
    /// Within this span, "today" and "Tuesday" count from this day, and not from the document's.
    Dateline {
        #[serde(flatten)]
        span: Span,
        /// `YYYY-MM-DD`
        date: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SourceTable", optional_fields))]
pub struct Table {
    /// Its title and notes, which often hold the unit: "Table 1: Spending (£000)".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caption: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// Each column's headers from the top down, joined by ", ". Empty where it has none.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

/// One line of the text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SourceRow", optional_fields))]
pub struct Row {
    #[serde(flatten)]
    pub span: Span,
    /// In a spreadsheet or a CSV file, from 1. With a cell's column it makes the address.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
    /// The subheading inside the table that it stands under.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    /// Those that are not empty.
    pub cells: Vec<Cell>,
}

/// Its span has the value alone, without the header before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SourceCell"))]
pub struct Cell {
    #[serde(flatten)]
    pub span: Span,
    /// Its place among the table's columns, from 0, which in a spreadsheet is column A.
    pub column: u32,
}

/// What one person says without a break. Its span has the words alone, without the name before them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SourceTurn", optional_fields))]
pub struct Turn {
    #[serde(flatten)]
    pub span: Span,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// Each cue's place in the text, and its time in the recording in whole seconds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<(u32, u32)>>"))]
    pub times: Vec<(u32, u32)>,
    /// The words are from captions, which can be wrong.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub is_captioned: bool,
}

/// The words that were recognised in a picture, or on one scanned page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SourcePicture"))]
pub struct Picture {
    #[serde(flatten)]
    pub span: Span,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<PictureLine>>", optional))]
    pub lines: Vec<PictureLine>,
    /// The words that may have been misread.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Span>>", optional))]
    pub doubtful: Vec<Span>,
    /// A PNG copy without colours or metadata, in base 64, to show a quote's place on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub image: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PictureLine {
    #[serde(flatten)]
    pub span: Span,
    /// Left, top, right and bottom, in thousandths of the picture's width and height.
    pub frame: (u32, u32, u32, u32),
}
