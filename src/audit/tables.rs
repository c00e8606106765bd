//! What a table says without spelling it out, put in words for the judge.

use std::collections::HashSet;

use super::Evidence;
use super::percent::only;
use crate::structure::{Block, Row, Table};
use crate::text::{ByteOffsets, Cues, quantities, terms, words};

pub const MOST: &str =
    "biggest|largest|highest|greatest|longest|busiest|costliest|heaviest|dearest";
pub const LEAST: &str = "smallest|lowest|fewest|shortest|cheapest";
pub const ORDINALS: [&str; 9] =
    ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// The statement's word of rank, and the place that it claims.
pub(super) fn claimed_rank(statement: &str) -> Option<(&str, usize)> {
    let all: Vec<_> = words(statement).map(|word| word.text).collect();
    let at = all.iter().position(|it| [MOST, LEAST].iter().any(|ends| Cues::of(it).any(ends)))?;
    let ordinal =
        at.checked_sub(1).and_then(|it| ORDINALS.iter().position(|name| *name == all[it]));
    Some((all[at], ordinal.map_or(1, |it| it + 2)))
}

/// The statement with the place that a quoted table gives its subject, if more rows are ahead of
/// it than the statement allows. A passage may hold only part of a table, so fewer prove nothing.
pub(super) fn with_true_rank(statement: &str, evidence: &Evidence) -> Option<String> {
    let (word, claimed) = claimed_rank(statement)?;
    let passage = &evidence.quotes.first()?.found.passage;
    let (text, wanted) = (passage.text(), terms(statement).collect::<HashSet<_>>());
    let offsets = ByteOffsets::of(text);
    let is_named =
        |name: &str| terms(name).count() > 0 && terms(name).all(|it| wanted.contains(&it));
    let cell = |row: &Row, column: usize| {
        let span = row.cells.iter().find(|it| it.column as usize == column)?.span;
        Some(&text[offsets.span(span.start, span.end)?])
    };
    let place_in = |table: &Table| {
        let own = only(table.rows.iter().filter(|row| cell(row, 0).is_some_and(is_named)))?;
        let column = only((1..table.columns.len()).filter(|&it| is_named(&table.columns[it])))?;
        let amount = |row| only(quantities(cell(row, column)?).into_iter());
        let ours = amount(own)?;
        let is_rival = |row: &&Row| {
            row.section == own.section
                && !Cues::of(cell(row, 0).unwrap_or_default()).any("total|subtotal|all")
        };
        let rivals = table.rows.iter().filter(is_rival).filter_map(amount);
        let ahead = rivals.filter(|it| it.unit.dimension == ours.unit.dimension).filter(|it| {
            if Cues::of(word).any(MOST) { it.size() > ours.size() } else { it.size() < ours.size() }
        });
        Some(1 + ahead.count())
    };
    let place = passage.blocks().iter().find_map(|block| match block {
        Block::Table(table) => place_in(table).filter(|&place| place > claimed),
        _ => None,
    })?;
    let ordinal = ORDINALS.get(place - 2)?;
    Some(match claimed {
        1 => statement.replacen(word, &format!("{ordinal}-{word}"), 1),
        _ => statement.replacen(ORDINALS[claimed - 2], ordinal, 1),
    })
}
