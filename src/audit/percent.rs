//! Columns of percentages that leave out their sign.

use std::collections::HashSet;

use crate::text::{Dimension, quantities, terms};

/// A column of bare numbers is in per cent if the statement that names it has only such a figure.
pub(super) fn with_percent_signs(text: &str, statement: &str) -> String {
    if only(quantities(statement).into_iter())
        .is_none_or(|it| it.unit.dimension != Dimension::Percent)
    {
        return text.to_owned();
    }
    let wanted: HashSet<_> = terms(statement).collect();
    let mut signed = String::new();
    for (at, piece) in text.split("; ").enumerate() {
        signed += if at > 0 { "; " } else { "" };
        let bare = piece.split_once(": ").filter(|_| at > 0).and_then(|(header, rest)| {
            let number = rest.split_whitespace().next()?.trim_end_matches('.');
            let is_named =
                terms(header).count() > 0 && terms(header).all(|it| wanted.contains(&it));
            let is_last = !rest[number.len()..].starts_with(' ');
            // A whole number may as well be a count, and one under 1 a fraction.
            let is_share =
                number.contains('.') && (1.0..100.0).contains(&number.parse::<f64>().ok()?);
            (is_named && is_last && is_share).then_some(header.len() + ": ".len() + number.len())
        });
        signed +=
            &bare.map_or(piece.to_owned(), |end| format!("{}%{}", &piece[..end], &piece[end..]));
    }
    signed
}

pub(super) fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}
