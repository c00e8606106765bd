//! A source's dates and periods in the words that a statement would use, so that the two compare.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::text::{Cues, dates, with_eras_of, with_full_years, words};

const QUARTERS: [&str; 4] = ["first", "second", "third", "fourth"];

pub fn spell_out(text: &str, statement: &str, source_date: Option<&str>) -> String {
    let text = with_eras_of(&with_full_years(&spell_iso_dates(text), statement), statement);
    let text = spell_short_forms(&text, statement);
    let meanings = source_date.map(|date| meanings(statement, date)).unwrap_or_default();
    meanings.iter().fold(text, |text, (phrase, meaning)| {
        let capitalised = phrase[..1].to_uppercase() + &phrase[1..];
        let forms =
            [*phrase, &capitalised].into_iter().flat_map(|it| [' ', ',', '.'].map(|end| (it, end)));
        forms.fold(text, |text, (it, end)| {
            text.replace(&format!("{it}{end}"), &format!("{it} ({meaning}){end}"))
        })
    })
}

/// What "last year" and "today" mean in a source of this date.
fn meanings(statement: &str, date: &str) -> Vec<(&'static str, String)> {
    let cues = Cues::of(statement);
    let Some((published, _)) = days_of(date) else { return Vec::new() };
    let year = |step: i16| (published.year() + step).to_string();
    let month = |step: i32| published.saturating_add(step.months()).strftime("%B %Y").to_string();
    let day =
        |step: i32| published.saturating_add(step.days()).strftime("on %A, %B %-d, %Y").to_string();
    let mut meanings = Vec::new();
    if !cues.any("last year|this year|last month|this month") {
        meanings.extend([("last year", year(-1)), ("this year", year(0))]);
        if date.len() >= "YYYY-MM".len() {
            meanings.extend([("last month", month(-1)), ("this month", month(0))]);
        }
    }
    let is_weekday =
        |word: &str| (0..7).any(|step| day(step)["on ".len()..].starts_with(&format!("{word},")));
    let names_a_day = words(statement).any(|it| is_weekday(it.text))
        || dates(statement).iter().any(|it| it.day.is_some());
    if names_a_day && date.len() >= "YYYY-MM-DD".len() {
        meanings.extend([("yesterday", day(-1)), ("today", day(0)), ("tomorrow", day(1))]);
    }
    meanings
}

fn spell_iso_dates(text: &str) -> String {
    let mut spelt = text.to_owned();
    for span in dates(text).into_iter().rev().map(|date| date.span) {
        if let Ok(day) = text[span.clone()].parse::<Date>() {
            spelt.replace_range(span, &day.strftime("%-d %B %Y").to_string());
        }
    }
    spelt
}

/// "Q3 FY25", for a statement that has "the third quarter of fiscal 2025".
fn spell_short_forms(text: &str, statement: &str) -> String {
    let cues = Cues::of(statement);
    let mut spelt = text.to_owned();
    for word in words(text).collect::<Vec<_>>().into_iter().rev() {
        let number = |lead| word.text.strip_prefix(lead)?.parse::<usize>().ok();
        let quarter = number("Q").and_then(|it| QUARTERS.get(it.checked_sub(1)?));
        let quarter = quarter.filter(|_| cues.any("quarter")).map(|it| format!("{it} quarter"));
        let year = number("FY").filter(|_| cues.any("fiscal"));
        let year = year.map(|it| format!("fiscal {}", if it < 100 { 2000 + it } else { it }));
        if let Some(long) = quarter.or(year) {
            spelt.replace_range(word.span(), &long);
        }
    }
    spelt
}

/// The first and last day of `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.
pub(super) fn days_of(date: &str) -> Option<(Date, Date)> {
    match date.len() {
        4 => format!("{date}-01-01").parse().ok().map(|first: Date| (first, first.last_of_year())),
        7 => format!("{date}-01").parse().ok().map(|first: Date| (first, first.last_of_month())),
        _ => date.get(..10)?.parse().ok().map(|day| (day, day)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_is_read_in_the_statements_calendar() {
        let spelt = |text, statement| spell_out(text, statement, Some("2025-03-04"));
        assert_eq!(
            spelt("It shut yesterday.", "It shut on Monday."),
            "It shut yesterday (on Monday, March 3, 2025)."
        );
        assert_eq!(spelt("It shut yesterday.", "It shut."), "It shut yesterday.");
        assert_eq!(spelt("Last year it shut.", "It shut."), "Last year (2024) it shut.");
        assert_eq!(
            spelt("Q2 FY24: 8; 2024-07-01", "A quarter of fiscal 2024."),
            "second quarter fiscal 2024: 8; 1 July 2024"
        );
    }
}
