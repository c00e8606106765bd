//! Callers and imported files give blocks too, so nothing may trust one that has not passed here.

use super::date::is_date;
use crate::structure::{Block, Picture, Span, Table, Turn};

/// The first block that does not fit the text, from 1, and what is wrong with it.
pub(super) fn misfit(blocks: &[Block], text: &str) -> Option<(usize, &'static str)> {
    let text = Units::of(text);
    (1..).zip(blocks).find_map(|(number, block)| Some((number, check(block, &text).err()?)))
}

type Checked = Result<(), &'static str>;

fn require(holds: bool, fault: &'static str) -> Checked {
    holds.then_some(()).ok_or(fault)
}

/// A text as UTF-16 offsets see it.
struct Units {
    length: u32,
    /// The offsets between the two halves of a character, in order.
    splits: Vec<u32>,
}

impl Units {
    fn of(text: &str) -> Self {
        let mut units = Self { length: 0, splits: Vec::new() };
        for character in text.chars() {
            if character.len_utf16() == 2 {
                units.splits.push(units.length + 1);
            }
            units.length += character.len_utf16() as u32;
        }
        units
    }

    fn holds(&self, Span { start, end }: Span) -> Checked {
        require(start <= end && end <= self.length, "lies outside the text")?;
        let splits = |offset| self.splits.binary_search(&offset).is_ok();
        require(!splits(start) && !splits(end), "starts or ends inside a character")
    }

    /// The parts follow one another within the whole.
    fn holds_in_order(&self, whole: Span, parts: impl Iterator<Item = Span>) -> Checked {
        let mut from = whole.start;
        for part in parts {
            self.holds(part)?;
            require(from <= part.start && part.end <= whole.end, "has parts out of place")?;
            from = part.end;
        }
        Ok(())
    }
}

fn check(block: &Block, text: &Units) -> Checked {
    match block {
        Block::Table(Table { columns, rows, .. }) => {
            let whole = Span { start: 0, end: text.length };
            text.holds_in_order(whole, rows.iter().map(|row| row.span))?;
            rows.iter().try_for_each(|row| {
                text.holds_in_order(row.span, row.cells.iter().map(|cell| cell.span))?;
                let has_columns = row.cells.iter().all(|it| (it.column as usize) < columns.len());
                require(has_columns, "has a cell in a column that it does not list")
            })
        }
        Block::Turn(Turn { span, times, .. }) => {
            text.holds(*span)?;
            text.holds_in_order(*span, times.iter().map(|&(at, _)| Span { start: at, end: at }))
        }
        Block::Picture(Picture { span, lines, doubtful, .. }) => {
            text.holds(*span)?;
            text.holds_in_order(*span, lines.iter().map(|line| line.span))?;
            text.holds_in_order(*span, doubtful.iter().copied())
        }
        Block::Dateline { span, date } => {
            text.holds(*span)?;
            require(date.len() == 10 && is_date(date), "has a date that is not YYYY-MM-DD")
        }
    }
}
