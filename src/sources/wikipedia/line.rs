//! A table's lines, and the blocks that say where their cells stand in the article's text.

use crate::structure::{Block, Cell, Row, Span, Table};
use crate::text::utf16_len;

#[derive(Default)]
pub struct Line {
    pub text: String,
    /// `None` for a note.
    pub head: Option<Head>,
    pub section: String,
    /// In the order in which they end the text.
    pub values: Vec<Value>,
}

/// Rows with the same head are one table, since headers may change part of the way down.
#[derive(PartialEq)]
pub struct Head {
    pub caption: String,
    pub columns: Vec<String>,
}

pub struct Value {
    pub column: usize,
    /// What stands between the last value and this one.
    pub lead: String,
    pub text: String,
}

impl Value {
    pub fn written(&self) -> String {
        format!("{}{}", self.lead, self.text)
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Line {
    /// In bytes, with the headers that it holds but does not show.
    pub fn weight(&self) -> usize {
        let headers = self.head.iter().flat_map(|head| &head.columns).map(String::len).sum();
        self.text.len().max(headers)
    }

    fn row(&self, start: usize) -> Row {
        let span = |before: &str, own: &str| {
            let start = start + utf16_len(before);
            Span { start: start as u32, end: (start + utf16_len(own)) as u32 }
        };
        let mut rest = self.text.as_str();
        let mut cells = Vec::new();
        for value in self.values.iter().rev() {
            let Some(at) = rest.rfind(&value.written()) else { continue };
            let span = span(&rest[..at + value.lead.len()], &value.text);
            cells.insert(0, Cell { span, column: value.column as u32 });
            rest = &rest[..at];
        }
        Row { span: span("", &self.text), number: None, section: given(&self.section), cells }
    }
}

fn given(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

/// Takes each line with its start in the text.
pub fn tables(placed: &[(usize, Line)]) -> Vec<Block> {
    let rows: Vec<_> = placed.iter().filter(|(_, line)| line.head.is_some()).collect();
    let table = |lines: &[&(usize, Line)]| {
        let Head { caption, columns } = lines[0].1.head.as_ref()?;
        let rows = lines.iter().map(|(start, line)| line.row(*start)).collect();
        let (caption, columns) = (given(caption), columns.clone());
        Some(Block::Table(Table { caption, sheet: None, columns, rows }))
    };
    rows.chunk_by(|(_, a), (_, b)| a.head == b.head).filter_map(table).collect()
}
