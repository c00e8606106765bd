//! A table as one line a row, each with the headers that it needs to make sense alone.

use std::rc::Rc;

use super::inline;
use super::line::{Head, Line, Value};
use crate::sources::html::Element;

const MOST_COLUMNS: usize = 64;
/// Repeating long headers on every row could make a text many times the size of its page.
const MOST_TABLE_BYTES: usize = 1 << 20;

struct Cell {
    text: String,
    is_header: bool,
}

/// A cell that spans rows or columns stands in each of its places.
type Row = Vec<Rc<Cell>>;

pub fn rows(table: &Element) -> Vec<&Element> {
    let mut found = Vec::new();
    for child in table.elements() {
        match child.name.as_str() {
            "tr" => found.push(child),
            "thead" | "tbody" | "tfoot" => found.extend(rows(child)),
            _ => {}
        }
    }
    found
}

/// Such a table only puts blocks side by side.
pub fn is_layout(table: &Element) -> bool {
    table.attribute("role") == "presentation"
}

pub fn lines(table: &Element, title: &str, section: &str) -> Vec<Line> {
    let grid = grid(table);
    if table.attribute("class").contains("infobox") {
        return infobox_lines(table, &grid, title, section);
    }
    let caption = caption(table);
    data_lines(&grid, title, if caption.is_empty() { section } else { &caption })
}

fn caption(table: &Element) -> String {
    let caption = table.elements().find(|element| element.name == "caption");
    caption.map(|caption| inline::line(&caption.children, " ")).unwrap_or_default()
}

/// One row for each of [`rows`].
fn grid(table: &Element) -> Vec<Row> {
    let mut grid = Vec::new();
    // For each column, the cell that hangs down from above and the rows that it has left.
    let mut hanging: Vec<(Rc<Cell>, usize)> = Vec::new();
    for row in rows(table) {
        let mut column = 0;
        for element in row.elements().filter(|element| matches!(&*element.name, "td" | "th")) {
            let span = |name| element.attribute(name).trim().parse().unwrap_or(1).max(1);
            let is_header = element.name == "th";
            let text = inline::line(&element.children, if is_header { " " } else { ", " });
            let cell = Rc::new(Cell { text, is_header });
            for _ in 0..usize::min(span("colspan"), MOST_COLUMNS) {
                column += hanging[column..].iter().take_while(|(_, left)| *left > 0).count();
                let place = (cell.clone(), span("rowspan"));
                match hanging.get_mut(column) {
                    Some(free) => *free = place,
                    None if column < MOST_COLUMNS => hanging.push(place),
                    None => break,
                }
                column += 1;
            }
        }
        let width = hanging.iter().rposition(|(_, left)| *left > 0).map_or(0, |last| last + 1);
        let take = |(cell, left): &mut (Rc<Cell>, usize)| match left.checked_sub(1) {
            Some(fewer) => {
                *left = fewer;
                cell.clone()
            }
            None => Rc::new(Cell { text: String::new(), is_header: false }),
        };
        grid.push(hanging[..width].iter_mut().map(take).collect());
    }
    grid
}

/// Each cell once, however many columns it spans.
fn distinct(row: &Row) -> Vec<&Cell> {
    row.chunk_by(Rc::ptr_eq).map(|span| &*span[0]).collect()
}

/// "Harwick Bridge, Size, Total length: 412 m."
fn infobox_lines(table: &Element, grid: &[Row], title: &str, section: &str) -> Vec<Line> {
    // A box further down may be about something else, which it names at its top.
    let mut name = caption(table);
    let mut group = String::new();
    // The row above those with a bullet, such as "Area" above "• Land".
    let mut parent = String::new();
    let mut follows_bullet = false;
    let mut lines = Vec::new();
    for (index, (row, element)) in grid.iter().zip(rows(table)).enumerate() {
        let cells = distinct(row);
        let Some((first, rest)) = cells.split_first() else { continue };
        let label = first.text.trim_start_matches(['•', ' ']).trim_end_matches(':');
        let has_bullet = first.text.starts_with('•');
        if !has_bullet && (follows_bullet || element.has_class("mergedtoprow")) {
            group.clear();
        }
        follows_bullet = has_bullet;
        let texts: Vec<&str> =
            rest.iter().map(|cell| &*cell.text).filter(|text| !text.is_empty()).collect();
        let value = texts.join(", ");
        let above = if has_bullet { &parent } else { "" };
        let subject = [title, section, &name, &group, above];
        match (first.is_header, rest.is_empty()) {
            (true, true) if index == 0 && name.is_empty() => name = label.to_owned(),
            (true, true) => group = label.to_owned(),
            (false, true) if !label.is_empty() => lines.push(sentence(&subject, label).into()),
            _ if !value.is_empty() => {
                let text = sentence(&[&subject[..], &[label]].concat(), &value);
                let columns = vec![String::new(); 2];
                let head = Some(Head { caption: join([section, &name], ", "), columns });
                let values = pair(label, &value);
                lines.push(Line { text, head, section: join([&group, above], ", "), values });
            }
            _ => {}
        }
        if !has_bullet {
            parent = if rest.is_empty() { String::new() } else { join([label, &value], " ") };
        }
    }
    lines
}

/// "Harwick Bridge, Crossings: Year: 1990; Cars: 5,000."
fn data_lines(grid: &[Row], title: &str, caption: &str) -> Vec<Line> {
    let width = grid.iter().map(Vec::len).max().unwrap_or(0);
    let is_wide = width > 1;
    let mut headers: Vec<&Row> = Vec::new();
    let (mut name, mut group) = ("", "");
    let mut expects_headers = true;
    let mut follows_group = false;
    let mut lines = Vec::new();
    let mut bytes = 0;
    for row in grid {
        let cells = distinct(row);
        if cells.iter().all(|cell| cell.text.is_empty()) {
            continue;
        }
        let is_all_headers = cells.iter().all(|cell| cell.is_header || cell.text.is_empty());
        let data = |group: &str| {
            let values = values(row, &headers);
            let statement: String = values.iter().map(Value::written).collect();
            let columns = (0..width).map(|column| header_of(&headers, column, ", ")).collect();
            Line {
                text: sentence(&[title, caption, name, group], &statement),
                head: Some(Head { caption: join([caption, name], ", "), columns }),
                section: group.to_owned(),
                values,
            }
        };
        let line = match cells[..] {
            // A cell across the table names the table, or the rows under it, or is a note.
            [cell] if is_wide && cell.is_header && lines.is_empty() && headers.is_empty() => {
                name = &cell.text;
                continue;
            }
            [cell] if is_wide && row.len() > 1 && is_label(cell) => {
                group = &cell.text;
                follows_group = true;
                continue;
            }
            [cell] if is_wide && row.len() > 1 => {
                sentence(&[title, caption, name], &cell.text).into()
            }
            _ if is_all_headers && (expects_headers || !has_figures(&cells)) => {
                if !expects_headers {
                    headers.clear();
                    // A group's name stands just above or below its headers.
                    if !follows_group {
                        group = "";
                    }
                }
                expects_headers = true;
                headers.push(row);
                continue;
            }
            // A row of totals belongs to no group.
            _ if is_all_headers => data(""),
            _ => data(group),
        };
        (expects_headers, follows_group) = (false, false);
        bytes += line.weight();
        if bytes > MOST_TABLE_BYTES {
            break;
        }
        lines.push(line);
    }
    lines
}

fn is_label(cell: &Cell) -> bool {
    cell.is_header || cell.text.split(' ').count() <= 5 && !cell.text.contains(['.', ':'])
}

/// Among the data, a row of header cells is either new headers or totals.
fn has_figures(cells: &[&Cell]) -> bool {
    let is_year =
        |text: &str| text.len() == 4 && text.starts_with(['1', '2']) && text.parse::<u16>().is_ok();
    cells.iter().any(|cell| {
        cell.text.trim_start_matches(['$', '£', '€', '−', '-', '+']).starts_with(char::is_numeric)
            && !is_year(&cell.text)
    })
}

fn values(row: &Row, headers: &[&Row]) -> Vec<Value> {
    if let ([], [label, value]) = (headers, &distinct(row)[..])
        && label.is_header
    {
        return pair(label.text.trim_end_matches(':'), &value.text);
    }
    let mut values = Vec::new();
    let mut next = 0;
    for span in row.chunk_by(Rc::ptr_eq) {
        let column = next;
        next += span.len();
        if span[0].text.is_empty() {
            continue;
        }
        let spanned: Vec<String> = (column..next).map(|at| header_of(headers, at, " ")).collect();
        let header = join(spanned.iter().map(String::as_str), ", ");
        let between = if values.is_empty() { "" } else { "; " };
        let lead = format!("{between}{header}{}", if header.is_empty() { "" } else { ": " });
        values.push(Value { column, lead, text: span[0].text.clone() });
    }
    values
}

fn header_of(headers: &[&Row], column: usize, separator: &str) -> String {
    join(headers.iter().filter_map(|row| row.get(column)).map(|cell| &*cell.text), separator)
}

/// A name and its value, as the two cells of a row.
fn pair(label: &str, value: &str) -> Vec<Value> {
    let lead = if label.is_empty() { "" } else { ": " };
    let value = if value == label { "" } else { value };
    [(0, "", label), (1, lead, value)]
        .into_iter()
        .filter(|(.., text)| !text.is_empty())
        .map(|(column, lead, text)| Value { column, lead: lead.into(), text: text.into() })
        .collect()
}

fn sentence(subject: &[&str], statement: &str) -> String {
    let stop = if statement.ends_with(['.', '!', '?']) { "" } else { "." };
    format!("{}: {statement}{stop}", join(subject.iter().copied(), ", "))
}

/// Leaves out what is empty or has been said.
fn join<'a>(parts: impl IntoIterator<Item = &'a str>, separator: &str) -> String {
    let mut kept = Vec::new();
    for part in parts {
        if !part.is_empty() && !kept.contains(&part) {
            kept.push(part);
        }
    }
    kept.join(separator)
}
