//! Where in its source a quote stands, as a reader would look it up.

use std::ops::Range;

use super::speech::labelled_around;
use super::{Block, Row, Span, Table};
use crate::text::utf16_span;

/// The cell, the time in the recording, or the numbered paragraph, and whether it was read from a
/// picture. `quote` is in bytes.
pub fn place(text: &str, blocks: &[Block], quote: &Range<usize>) -> Option<String> {
    let Range { start, end } = utf16_span(text, quote);
    let touches = |span: &Span| (span.start as usize) < end && start < span.end as usize;
    let in_block = blocks.iter().find_map(|block| match block {
        Block::Table(table) => {
            let row = table.rows.iter().find(|row| touches(&row.span))?;
            let mut cells = row.cells.iter().filter(|cell| touches(&cell.span));
            let only = cells.next().filter(|_| cells.next().is_none());
            in_table(table, row, only.map(|cell| cell.column))
        }
        Block::Turn(turn) if touches(&turn.span) => {
            let cue =
                turn.times.iter().rfind(|(at, _)| *at as usize <= start).or(turn.times.first());
            let time = cue.map(|(_, time)| {
                format!("{:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60)
            });
            joined([time, turn.speaker.clone()])
        }
        _ => None,
    });
    let own = in_block
        .or_else(|| in_transcript(text, quote))
        .or_else(|| paragraph_number(&text[..quote.end]).map(|it| format!("paragraph {it}")));
    let is_pictured = blocks.iter().any(|it| matches!(it, Block::Picture(it) if touches(&it.span)));
    joined([own, is_pictured.then(|| "read from a picture".to_owned())])
}

/// The speaker's label, with its time if it has one.
fn in_transcript(text: &str, quote: &Range<usize>) -> Option<String> {
    let speech = labelled_around(text, quote)
        .into_iter()
        .find(|it| quote.start < it.span.end && it.span.start < quote.end)?;
    let label = text[..speech.span.start].trim_end().rsplit('\n').next()?;
    let parts = label.split(|c: char| !c.is_ascii_digit() && c != ':');
    let time = parts.map(|it| it.trim_matches(':')).find(|it| it.contains(':'));
    joined([time.map(str::to_owned), speech.speaker])
}

fn in_table(table: &Table, row: &Row, column: Option<u32>) -> Option<String> {
    let header = column.and_then(|it| table.columns.get(it as usize)).filter(|it| !it.is_empty());
    let address = match (row.number, column) {
        (Some(number), Some(column)) => Some(format!("cell {}{number}", letters(column))),
        (Some(number), None) => Some(format!("row {number}")),
        (None, _) => header.map(|header| format!("column “{header}”")),
    };
    let caption = table.caption.clone().filter(|_| row.number.is_none());
    joined([table.sheet.as_ref().map(|sheet| format!("sheet {sheet}")).or(caption), address])
}

fn joined(parts: [Option<String>; 2]) -> Option<String> {
    parts.into_iter().flatten().reduce(|first, second| format!("{first}, {second}"))
}

fn letters(column: u32) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

/// The "2.1" or "[14]" that opens the last line. "2.1 million" and "2019." are none.
fn paragraph_number(text: &str) -> Option<&str> {
    let (number, rest) = text.rsplit('\n').next()?.trim_start_matches("- ").split_once(' ')?;
    let bare = number.trim_matches(['[', ']', '.']);
    let is_short = |part: &str| part.len() <= 3 && part.parse::<u8>().is_ok();
    (bare.split('.').all(is_short)
        && number.contains(['.', '['])
        && rest.starts_with(char::is_uppercase))
    .then_some(bare)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::structure::{Cell, Turn};

    #[test]
    fn a_quote_is_placed_by_cell_time_or_paragraph() {
        let text =
            "- Town: Ösk; Fare: 4\n\nAda: No. Never.\n\n2.1 Fares fell.\n\n2.1 million rode.";
        let span = |start, end| Span { start, end };
        let cells =
            vec![Cell { span: span(8, 11), column: 0 }, Cell { span: span(19, 20), column: 27 }];
        let rows = vec![Row { span: span(2, 20), number: Some(5), section: None, cells }];
        let blocks = [
            Block::Table(Table { sheet: Some("Fares".into()), rows, ..Table::default() }),
            Block::Turn(Turn {
                span: span(27, 37),
                speaker: Some("Ada".into()),
                times: vec![(27, 59), (31, 3725)],
                is_captioned: true,
            }),
        ];
        let of = |words: &str| {
            let start = text.find(words).unwrap();
            place(text, &blocks, &(start..start + words.len()))
        };
        assert_eq!(of("Fare: 4").unwrap(), "sheet Fares, cell AB5");
        assert_eq!(of("Ösk; Fare: 4").unwrap(), "sheet Fares, row 5");
        assert_eq!(of("Never.").unwrap(), "01:02:05, Ada");
        assert_eq!(of("fell").unwrap(), "paragraph 2.1");
        assert_eq!(of("rode"), None);
        let transcript = "[00:59] Ada Reck: No.\n[01:07] Tom Oke: Yes.";
        assert_eq!(place(transcript, &[], &(39..43)).unwrap(), "01:07, Tom Oke");
    }
}
