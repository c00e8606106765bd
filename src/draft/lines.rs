//! The story's sources as lines, each a sentence or a table's row, and the figures that they state.

use std::collections::HashMap;
use std::ops::Range;

use jiff::civil::Date;

use super::mention::{Terms, mentions};
use super::period::Period;
use crate::audit::{Quote, gives_orders, is_unticked, speaker_of_quoted};
use crate::library::Document;
use crate::retrieve::Found;
use crate::structure::{Block, Row, Speech, Table, speeches};
use crate::text::{ByteOffsets, Cues, NumberStyle, Quantity, dates, quantities, sentences, terms};

const HEADING_BYTES: usize = 300;
const TOTALS: &str = "total|totals|subtotal|overall|all|systemwide|citywide|districtwide|combined";

pub struct Line {
    pub found: Found,
    /// In bytes of its document.
    pub span: Range<usize>,
    /// As the models read it. A row has its units spelt out.
    pub text: String,
    pub terms: Terms,
    pub speaker: Option<String>,
    pub is_captioned: bool,
    /// The day from which its "today" counts.
    pub day: Option<Date>,
    /// For a row: its table's number among all the sources', and the words that name it.
    pub row: Option<(usize, String)>,
    pub facts: Range<usize>,
}

/// A figure of a source.
pub struct Fact {
    pub amount: Quantity,
    pub line: usize,
    /// In bytes of its document.
    pub span: Range<usize>,
    /// With its unit and scale.
    pub words: String,
    pub period: Period,
    pub is_baseline: bool,
    pub per_days: Option<u16>,
    /// Its phrase's terms, or its row's.
    pub about: Terms,
    /// What follows it in its phrase, or its column's terms.
    pub counts: Terms,
    pub cell: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub table: usize,
    pub section: Option<String>,
    pub column: usize,
    /// Which of the cell's figures it is, as in "274 (13%)".
    pub part: usize,
    pub header: String,
    pub is_total: bool,
}

#[derive(Default)]
pub struct Lines {
    pub all: Vec<Line>,
    pub facts: Vec<Fact>,
    /// The day of each document that has one.
    pub days: Vec<Date>,
    tables: usize,
}

/// What lies over one document, in bytes.
struct Layout<'a> {
    offsets: ByteOffsets<'a>,
    /// Its text, with decimal points for decimal commas.
    plain: String,
    speeches: Vec<Speech>,
    /// By where each row starts.
    rows: Vec<(Range<usize>, usize, &'a Table, &'a Row)>,
    datelines: Vec<(Range<usize>, Date)>,
    day: Option<Date>,
}

impl Lines {
    /// Takes passages of one document, in their order.
    pub fn add(&mut self, passages: &[Found]) {
        let Some(document) = passages.first().map(|found| found.passage.document.clone()) else {
            return;
        };
        let layout = self.layout(&document);
        let mut done = 0;
        for found in passages.iter().filter(|found| !gives_orders(&found.passage)) {
            let start = found.passage.span.start;
            for span in sentences(found.passage.text())
                .into_iter()
                .map(|it| start + it.start..start + it.end)
            {
                let row =
                    layout.rows.get(layout.rows.partition_point(|(row, ..)| row.end <= span.start));
                match row.filter(|(row, ..)| row.start < span.end) {
                    Some((row, ..)) if row.end <= done => {}
                    Some((row, number, table, cells)) => {
                        done = row.end;
                        self.add_row(found, &layout, row.clone(), (*number, table, cells));
                    }
                    None => self.add_sentence(found, &layout, span),
                }
            }
        }
        self.days.extend(layout.day);
    }

    fn layout<'a>(&mut self, document: &'a Document) -> Layout<'a> {
        let offsets = ByteOffsets::of(&document.text);
        let (mut rows, mut datelines) = (Vec::new(), Vec::new());
        for block in document.blocks() {
            match block {
                Block::Table(table) => {
                    self.tables += 1;
                    let placed = |row: &'a Row| {
                        Some((offsets.span(row.span.start, row.span.end)?, self.tables, table, row))
                    };
                    rows.extend(table.rows.iter().filter_map(placed));
                }
                Block::Dateline { span, date } => {
                    datelines.extend(offsets.span(span.start, span.end).zip(date.parse().ok()));
                }
                Block::Turn(_) | Block::Picture(_) => {}
            }
        }
        rows.sort_by_key(|(span, ..)| span.start);
        let plain = NumberStyle::of([document.text.as_str()]).plain(&document.text);
        Layout {
            offsets,
            plain,
            speeches: speeches(&document.text, document.blocks()),
            rows,
            datelines,
            day: day_of(document),
        }
    }

    fn line(&self, found: &Found, layout: &Layout, span: Range<usize>, text: String) -> Line {
        let dateline = layout.datelines.iter().rfind(|(over, _)| over.contains(&span.start));
        let day = dateline.map(|(_, day)| *day).or(layout.day);
        Line {
            found: found.clone(),
            terms: terms(&text).collect(),
            span,
            text,
            speaker: None,
            is_captioned: false,
            day,
            row: None,
            facts: self.facts.len()..self.facts.len(),
        }
    }

    fn add_sentence(&mut self, found: &Found, layout: &Layout, mut span: Range<usize>) {
        let source = &layout.plain;
        let speech =
            layout.speeches.get(layout.speeches.partition_point(|it| it.span.end <= span.start));
        let speech = speech.filter(|it| it.span.start < span.end);
        span.start = speech.map_or(span.start, |it| it.span.start.max(span.start));
        span.start = span.end - source[span.clone()].trim_start_matches(['#', '-', ' ']).len();
        let text = &source[span.clone()];
        if !text.contains(char::is_alphanumeric)
            || is_unticked(&Quote { found: found.clone(), span: span.clone() })
        {
            return;
        }
        let mut line = self.line(
            found,
            layout,
            span.clone(),
            text.split_whitespace().collect::<Vec<_>>().join(" "),
        );
        let in_passage = span.start - found.passage.span.start..span.end - found.passage.span.start;
        line.is_captioned = speech.is_some_and(|it| it.is_captioned);
        line.speaker = speech.map_or_else(
            || speaker_of_quoted(found.passage.text(), &in_passage),
            |it| it.speaker.clone(),
        );
        // The rules would take "3,7 Milliarden" for 3.7.
        let states_facts = !text.ends_with('?') && found.language.is_english();
        for mention in mentions(text, line.day).into_iter().filter(|_| states_facts) {
            let at = &mention.amount.span;
            self.facts.push(Fact {
                line: self.all.len(),
                span: span.start + at.start..span.start + at.end,
                words: text[at.clone()].to_owned(),
                period: mention.period,
                is_baseline: mention.is_baseline,
                per_days: mention.per_days,
                about: terms(&text[mention.phrase]).collect(),
                counts: mention.counts,
                cell: None,
                amount: mention.amount,
            });
        }
        line.facts.end = self.facts.len();
        self.all.push(line);
    }

    fn add_row(
        &mut self,
        found: &Found,
        layout: &Layout,
        span: Range<usize>,
        (number, table, row): (usize, &Table, &Row),
    ) {
        let source = &layout.plain;
        let cells = row.cells.iter().filter_map(|it| {
            Some((it.column as usize, layout.offsets.span(it.span.start, it.span.end)?))
        });
        let header = |column: usize| table.columns.get(column).map_or("", String::as_str);
        let is_words = |(column, span): &(usize, Range<usize>)| {
            let value = &source[span.clone()];
            let is_figure = value
                .trim_start_matches(['(', '-', '−', '+', '$', '£', '€', ' ', '<', '>', '~'])
                .starts_with(|c: char| c.is_ascii_digit());
            !is_figure
                || quantities(&table.spell(row, "", *column, value)).is_empty()
                || (*column == 0 && row.cells.len() > 1)
        };
        let (named, figures): (Vec<_>, Vec<_>) = cells.partition(is_words);
        let label =
            named.iter().map(|(_, span)| &source[span.clone()]).collect::<Vec<_>>().join(", ");
        let spelt = |(column, span): &(usize, Range<usize>)| {
            table.spell(row, &label, *column, &source[span.clone()])
        };
        let after_header =
            |cell: &(usize, Range<usize>)| format!("{}: {}", header(cell.0), spelt(cell));
        let name = row
            .section
            .iter()
            .map(String::as_str)
            .chain([label.as_str()])
            .collect::<Vec<_>>()
            .join(", ");
        let values = figures.iter().map(after_header).collect::<Vec<_>>().join("; ");
        let text = if figures.is_empty() {
            source[span.clone()].to_owned()
        } else {
            format!("{name}. {values}.")
        };
        let mut line = self.line(found, layout, span, text);
        let around = [table.caption.as_deref(), table.columns.first().map(String::as_str)];
        line.terms.extend(around.into_iter().flatten().flat_map(terms));
        let wider = Period::of(&name, line.day)
            .within(Period::of(table.caption.as_deref().unwrap_or_default(), line.day));
        let is_total = Cues::of(&label).any(TOTALS);
        let about: Terms = terms(&label).collect();
        for cell @ (column, span) in figures.iter().chain(&named) {
            let is_in_label = named.contains(cell);
            let words = if is_in_label { source[span.clone()].to_owned() } else { spelt(cell) };
            for (part, amount) in quantities(&words).iter().flat_map(Quantity::ends).enumerate() {
                let place = Cell {
                    table: number,
                    section: row.section.clone(),
                    column: *column,
                    part,
                    header: header(*column).to_owned(),
                    is_total,
                };
                self.facts.push(Fact {
                    line: self.all.len(),
                    span: span.clone(),
                    words: words[amount.span.clone()].to_owned(),
                    period: Period::of(header(*column), line.day).within(wider),
                    is_baseline: false,
                    per_days: None,
                    about: about.clone(),
                    counts: terms(if is_in_label { &words } else { header(*column) }).collect(),
                    cell: Some(place).filter(|_| !is_in_label),
                    amount,
                });
            }
        }
        line.facts.end = self.facts.len();
        line.row = Some((number, name));
        self.all.push(line);
    }

    pub fn line_of(&self, fact: usize) -> &Line {
        &self.all[self.facts[fact].line]
    }

    /// The figures of the same kind in its sentence or its row.
    pub fn beside(&self, fact: usize) -> impl Iterator<Item = usize> + Clone {
        let own = &self.facts[fact];
        self.all[own.line]
            .facts
            .clone()
            .filter(move |&other| other != fact && self.is_like(own, other))
    }

    /// The figures above and below it in its table.
    pub fn in_column(&self, fact: usize) -> Vec<usize> {
        let own = &self.facts[fact];
        let Some(cell) = &own.cell else { return Vec::new() };
        let is_in_table =
            |line: &&Line| line.row.as_ref().is_some_and(|(table, _)| *table == cell.table);
        let above = self.all[..own.line].iter().rev().take_while(is_in_table);
        let below = self.all[own.line + 1..].iter().take_while(is_in_table);
        let is_in_column = |&other: &usize| {
            self.is_like(own, other)
                && self.facts[other].cell.as_ref().is_some_and(|it| it.column == cell.column)
        };
        above.chain(below).flat_map(|line| line.facts.clone()).filter(is_in_column).collect()
    }

    /// The same thing's figures for other periods, whether those are a table's columns or its rows.
    pub fn over_time(&self, fact: usize) -> Vec<usize> {
        let mut others: Vec<_> = self.beside(fact).chain(self.in_column(fact)).collect();
        others.retain(|&other| self.is_earlier(other, fact).is_some());
        others.sort_by_key(|other| other.abs_diff(fact));
        others
    }

    /// `None` if they are not known to be one thing's figures for two periods.
    pub fn is_earlier(&self, one: usize, other: usize) -> Option<bool> {
        let [one, other] = [one, other].map(|it| &self.facts[it]);
        let by_words = (one.is_baseline != other.is_baseline).then_some(one.is_baseline);
        one.period.is_before(other.period).or(by_words.filter(|_| one.line == other.line))
    }

    fn is_like(&self, own: &Fact, other: usize) -> bool {
        let (other, part) =
            (&self.facts[other], |fact: &Fact| fact.cell.as_ref().map(|it| it.part));
        other.amount.unit.dimension == own.amount.unit.dimension && part(other) == part(own)
    }

    /// For each term, the lines that have it.
    pub fn postings(&self) -> HashMap<&str, Vec<usize>> {
        let mut postings: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, line) in self.all.iter().enumerate() {
            line.terms.iter().for_each(|term| postings.entry(term).or_default().push(index));
        }
        postings
    }
}

/// Its date, or else the latest day in its heading, as a transcript or a statement has one.
fn day_of(document: &Document) -> Option<Date> {
    let heading = &document.text[..document.text.floor_char_boundary(HEADING_BYTES)];
    let days = dates(heading).into_iter().filter_map(|it| {
        Date::new(it.years?.0.try_into().ok()?, it.month? as i8, it.day? as i8).ok()
    });
    document.known_date().and_then(|date| date.parse().ok()).or_else(|| days.max())
}
