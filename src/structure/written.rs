//! Tables in a text that came without blocks, whose rows are written as "- Header: value; Header: value".

use std::ops::Range;

use super::{Cell, Row, Span, Table};
use crate::text::utf16_len;

/// Those of one passage, with offsets from its start.
pub(super) fn tables(passage: &str) -> Vec<Table> {
    let mut tables: Vec<Table> = Vec::new();
    let (mut start, mut caption, mut is_open) = (0, None, false);
    for line in passage.split_inclusive('\n') {
        let own = line.trim_end();
        let units = |it: &Range<usize>| Span {
            start: (start + utf16_len(&own[..it.start])) as u32,
            end: (start + utf16_len(&own[..it.end])) as u32,
        };
        match cells(own) {
            Some(cells) => {
                if !std::mem::replace(&mut is_open, true) {
                    tables.push(Table { caption: caption.take(), ..Table::default() });
                }
                let table = tables.last_mut().expect("one is open");
                let cell = |(header, value): &(&str, Range<usize>)| {
                    let known = table.columns.iter().position(|it| it == header);
                    let column = known.unwrap_or_else(|| {
                        table.columns.push((*header).to_owned());
                        table.columns.len() - 1
                    });
                    Cell { span: units(value), column: column as u32 }
                };
                let cells = cells.iter().map(cell).collect();
                table.rows.push(Row { span: units(&(0..own.len())), cells, ..Row::default() });
            }
            None if own.is_empty() => {}
            None => (caption, is_open) = (Some(own.to_owned()), false),
        }
        start += utf16_len(line);
    }
    tables
}

/// Each header, and the place of its value. Only the first cell may lack a header.
fn cells(line: &str) -> Option<Vec<(&str, Range<usize>)>> {
    let mut start = "- ".len();
    let mut cells = Vec::new();
    for cell in line.strip_prefix("- ")?.split("; ") {
        let (header, value) = cell.split_once(": ").or(cells.is_empty().then_some(("", cell)))?;
        cells.push((header, start + cell.len() - value.len()..start + cell.len()));
        start += cell.len() + "; ".len();
    }
    (cells.len() > 1).then_some(cells)
}

#[cfg(test)]
mod tests {
    use crate::structure::{blocks_within, spelt_out};

    #[test]
    fn written_rows_take_the_unit_of_their_caption_and_a_list_is_left_alone() {
        let spelt = |text: &str| {
            let whole = 0..text.len();
            spelt_out(text, &blocks_within(text, &[], &whole), &whole)
        };
        assert_eq!(
            spelt("Ösk (£000)\n\n- Item: Piers; 2024: 1,200\n- Item: Roads; 2024: 80"),
            "Ösk (£000)\n\n- Item: Piers; 2024: £1.2 million\n- Item: Roads; 2024: £80,000"
        );
        let list = "Ösk (£000)\n- Note: 12; and 14 more";
        assert_eq!(spelt(list), list);
    }
}
