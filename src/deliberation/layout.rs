//! A document's tables as a reader sees them, with their headings and the paragraphs around them.

use std::ops::Range;

use crate::library::Document;
use crate::structure::Block;
use crate::text::{ByteOffsets, Cues};

/// A table, with the parts in which it goes on over later pages. Spans are in bytes.
pub struct WholeTable {
    pub caption: String,
    pub rows: Vec<Range<usize>>,
}

pub fn tables(document: &Document) -> Vec<WholeTable> {
    let offsets = ByteOffsets::of(&document.text);
    let mut tables: Vec<WholeTable> = Vec::new();
    let mut last_head = None;
    for block in document.blocks() {
        let Block::Table(table) = block else { continue };
        let rows = table.rows.iter().filter_map(|row| offsets.span(row.span.start, row.span.end));
        let rows: Vec<_> = rows.collect();
        let Some(first) = rows.first() else { continue };
        let caption = table.caption.clone().unwrap_or_default();
        let head = Some((&table.columns, &table.sheet));
        let goes_on = |last: &&mut WholeTable| {
            let end = last.rows.last().map_or(0, |row| row.end);
            let between = document.text.get(end..first.start).unwrap_or_default();
            last_head == head
                && (!between.contains(char::is_alphabetic) || Cues::of(between).any("continued"))
        };
        match tables.last_mut().filter(goes_on) {
            Some(last) => last.rows.extend(rows),
            None => tables.push(WholeTable { caption, rows }),
        }
        last_head = head;
    }
    tables
}

/// The span of each piece between separators that is not blank.
fn pieces(text: &str, separator: &str) -> Vec<Range<usize>> {
    let mut end = 0;
    let spans = text.split_inclusive(separator).map(|piece| {
        end += piece.len();
        let start = end - piece.trim_start().len();
        start..start + piece.trim().len()
    });
    spans.filter(|span| !span.is_empty()).collect()
}

pub struct Layout<'a> {
    text: &'a str,
    /// A heading, a list and a table's rows each count as one.
    paragraphs: Vec<Range<usize>>,
    headings: Vec<Range<usize>>,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut headings = pieces(text, "\n");
        headings.retain(|line| text[line.start..].starts_with('#'));
        Self { text, paragraphs: pieces(text, "\n\n"), headings }
    }

    pub fn start_of_paragraph(&self, offset: usize) -> usize {
        let before = &self.paragraphs[..self.paragraphs.partition_point(|it| it.start <= offset)];
        before.last().map_or(0, |paragraph| paragraph.start)
    }

    pub fn heading_over(&self, offset: usize) -> &'a str {
        let before = &self.headings[..self.headings.partition_point(|it| it.start <= offset)];
        before.last().map_or("", |it| self.text[it.clone()].trim_start_matches(['#', ' ']))
    }

    /// The paragraph that leads into a table, and those after it up to the next heading or list.
    pub fn around(&self, table: &WholeTable) -> Vec<Range<usize>> {
        let (Some(first), Some(last)) = (table.rows.first(), table.rows.last()) else {
            return Vec::new();
        };
        let words = |part: &Range<usize>| &self.text[part.clone()];
        let is_prose = |part: &&Range<usize>| !words(part).starts_with(['#', '-']);
        let mut before = self.paragraphs.iter().rev().skip_while(|part| part.end > first.start);
        let lead = before.find(|part| !table.caption.contains(words(part))).filter(is_prose);
        let after =
            self.paragraphs.iter().skip_while(|part| part.start < last.end).take_while(is_prose);
        lead.into_iter().chain(after).cloned().collect()
    }
}
