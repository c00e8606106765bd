//! The structure of one passage, which is all that an audit reads and all that a report keeps.

use std::ops::Range;

use super::speech::labelled_around;
use super::{Block, Cell, Picture, Row, Span, Table, Turn, written};
use crate::text::{ByteOffsets, utf16_len, utf16_span};

/// The rows, turns and pictures of a passage, with offsets from its start. `passage` is in bytes.
pub fn blocks_within(text: &str, blocks: &[Block], passage: &Range<usize>) -> Vec<Block> {
    let units = utf16_span(text, passage);
    let (start, end) = (units.start as u32, units.end as u32);
    let clipped = |span: Span| {
        (span.start < end && start < span.end)
            .then(|| Span { start: span.start.max(start) - start, end: span.end.min(end) - start })
    };
    let row = |row: &Row| {
        let span = clipped(row.span)?;
        let cells = row
            .cells
            .iter()
            .filter_map(|it| Some(Cell { span: clipped(it.span)?, column: it.column }));
        Some(Row { span, cells: cells.collect(), ..row.clone() })
    };
    let own = blocks.iter().filter_map(|block| match block {
        Block::Table(Table { caption, sheet, columns, rows }) => {
            let rows: Vec<_> = rows.iter().filter_map(row).collect();
            let (caption, sheet, columns) =
                (!rows.is_empty()).then(|| (caption.clone(), sheet.clone(), columns.clone()))?;
            Some(Block::Table(Table { caption, sheet, columns, rows }))
        }
        Block::Turn(turn) => Some(Block::Turn(Turn {
            span: clipped(turn.span)?,
            speaker: turn.speaker.clone(),
            times: Vec::new(),
            is_captioned: turn.is_captioned,
        })),
        Block::Picture(picture) => Some(Block::Picture(Picture {
            span: clipped(picture.span)?,
            doubtful: picture.doubtful.iter().copied().filter_map(clipped).collect(),
            ..Picture::default()
        })),
        Block::Dateline { .. } => None,
    });
    let mut own: Vec<_> = own.collect();
    if blocks.is_empty() {
        own.extend(written::tables(&text[passage.clone()]).into_iter().map(Block::Table));
    }
    if !blocks.iter().any(|block| matches!(block, Block::Turn(_))) {
        own.extend(labelled_turns(text, passage));
    }
    own
}

fn labelled_turns(text: &str, passage: &Range<usize>) -> impl Iterator<Item = Block> {
    labelled_around(text, passage).into_iter().filter_map(move |speech| {
        let (start, end) = (speech.span.start.max(passage.start), speech.span.end.min(passage.end));
        let [start, end] = (start < end)
            .then(|| [start, end].map(|at| utf16_len(&text[passage.start..at]) as u32))?;
        Some(Block::Turn(Turn {
            span: Span { start, end },
            speaker: speech.speaker,
            ..Turn::default()
        }))
    })
}

/// Part of a text, with each cell's unit and scale spelt out and each row's section before it.
pub fn spelt_out(text: &str, blocks: &[Block], part: &Range<usize>) -> String {
    let offsets = ByteOffsets::of(text);
    let inside = |span: Span| {
        offsets.span(span.start, span.end).filter(|it| part.start <= it.start && it.end <= part.end)
    };
    let (mut spelt, mut done) = (String::new(), part.start);
    let mut put = |span: Range<usize>, words: &str| {
        if span.start >= done {
            spelt.extend([&text[done..span.start], words]);
            done = span.end;
        }
    };
    for block in blocks {
        let Block::Table(table) = block else { continue };
        for row in &table.rows {
            if let Some((span, section)) = inside(row.span).zip(row.section.as_ref()) {
                put(span.start..span.start, &format!("{section}: "));
            }
            let cells =
                || row.cells.iter().filter_map(|it| Some((it.column as usize, inside(it.span)?)));
            let values = cells().map(|(_, span)| &text[span]);
            let label = values
                .filter(|it| it.starts_with(char::is_alphabetic))
                .collect::<Vec<_>>()
                .join(", ");
            for (column, span) in cells().filter(|(column, _)| *column > 0) {
                put(span.clone(), &table.spell(row, &label, column, &text[span]));
            }
        }
    }
    spelt + &text[done..part.end]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::structure::speeches;

    #[test]
    fn a_passage_keeps_the_units_and_speakers_that_stand_before_it() {
        let text = "Ösk (£000)\n- Piers; 2024: 1,200";
        let cells = vec![Cell { span: Span { start: 26, end: 31 }, column: 1 }];
        let row = Row {
            span: Span { start: 13, end: 31 },
            section: Some("Works".into()),
            cells,
            number: None,
        };
        let table =
            Table { caption: Some("Ösk (£000)".into()), rows: vec![row], ..Table::default() };
        let start = text.find('-').unwrap();
        let (passage, blocks) =
            (&text[start..], blocks_within(text, &[Block::Table(table)], &(start..text.len())));
        assert_eq!(
            spelt_out(passage, &blocks, &(0..passage.len())),
            "- Works: Piers; 2024: £1.2 million"
        );
        assert_eq!(blocks_within(passage, &blocks, &(0..passage.len())), blocks);

        let text = "Ada Reck: No. Never.\nTom Oke: Yes.";
        let turns = blocks_within(text, &[], &(14..20));
        assert_eq!(speeches("Never.", &turns)[0].speaker.as_deref(), Some("Ada Reck"));
    }
}
