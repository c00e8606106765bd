//! These run the rules with models that go by shared words, so they say nothing of accuracy.

mod details;
mod fuzz;
mod pictures;
mod revising;
mod with_llm;

use std::rc::Rc;

use futures::executor::block_on;

use super::{DraftChecker, DraftReport, Finding, Outcome, Story};
use crate::check::Examiner;
use crate::deliberation::fakes::{document, retriever};
use crate::host::Result;
use crate::library::Document;
use crate::retrieve::Retriever;
use crate::structure::{Block, Cell, Row, Span, Table};
use crate::text::utf16_len;

const MINUTES: &str = "Osk Harbour Board met today.\n\nPresent: Ada Kearsley (finance director); Tom Oke (chief executive)\n\n\
    Ada Kearsley: The new pier cost £486m. Repairs took two weeks. A season ticket costs £189 a year. \
    Dredging might reopen the north quay.\n\nTom Oke: Frankly, um, this is a plan built on sand and wishful thinking. \
    The inquiry opens on 11 July 2025.";

/// A table as a reader gives it: a line for each row.
fn table(caption: &str, grid: &[[&str; 3]]) -> Rc<Document> {
    let (mut text, mut rows) = (format!("{caption}\n"), Vec::new());
    for values in &grid[1..] {
        text += "\n- ";
        let (start, mut cells) = (utf16_len(&text) as u32, Vec::new());
        for (column, (header, value)) in grid[0].iter().zip(values).enumerate() {
            text += &format!("{}{header}: ", if column == 0 { "" } else { "; " });
            let start = utf16_len(&text) as u32;
            text += value;
            cells.push(Cell {
                span: Span { start, end: utf16_len(&text) as u32 },
                column: column as u32,
            });
        }
        rows.push(Row {
            span: Span { start, end: utf16_len(&text) as u32 },
            cells,
            ..Row::default()
        });
    }
    let columns = grid[0].map(str::to_owned).into();
    let blocks =
        vec![Block::Table(Table { caption: Some(caption.into()), sheet: None, columns, rows })];
    Rc::new(Document {
        id: "accounts".into(),
        title: "Accounts".into(),
        text,
        blocks: Some(blocks),
        ..Document::default()
    })
}

fn sources() -> Vec<Rc<Document>> {
    let grid = [
        ["Service", "2023", "2024"],
        ["Ferries", "9,400", "12,800"],
        ["Moorings", "6,730", "6,150"],
        ["Pilotage", "1,000", "1,050"],
        ["Total", "17,130", "20,000"],
    ];
    let minutes = Document {
        id: "minutes".into(),
        ..Rc::unwrap_or_clone(document("Minutes", "2025-02-11", MINUTES))
    };
    vec![Rc::new(minutes), table("Income (£000)", &grid)]
}

fn run(
    text: &str,
    sources: Vec<Rc<Document>>,
    previous: Option<DraftReport>,
    llm: Option<Rc<Examiner>>,
) -> Result<DraftReport> {
    let retriever = Retriever { given: None, ..retriever(Vec::new()) };
    let story =
        Story { text: text.into(), sources, as_of: jiff::civil::date(2025, 2, 13), previous };
    block_on(DraftChecker { retriever, llm, use_judge: true, on_sentence: &|_, _| () }.check(story))
}

fn check(text: &str) -> DraftReport {
    run(text, sources(), None, None).unwrap()
}

fn differences(report: &DraftReport) -> Vec<&Finding> {
    let all = report.sentences.iter().flat_map(|sentence| &sentence.findings);
    all.filter(|finding| finding.outcome == Outcome::Differs).collect()
}
