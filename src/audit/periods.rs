//! Figures that look alike, and are counted from or in different periods.

use std::ops::Range;

use super::figures::Figure;
use crate::text::{Agreement, Cues, quantities, sentences};

const BASES: [&str; 3] = [
    "year ago|year earlier|year on year|year over year|previous year|prior year",
    "sequential*|previous quarter|prior quarter|quarter on quarter|quarter over quarter",
    "month ago|month earlier|month on month|month over month|previous month|prior month",
];
/// How many words may stand between a change and what it is measured from.
const REACH: usize = 3;

/// Which of the bases follows the figure.
fn basis(text: &str, figure: &Range<usize>) -> Option<usize> {
    let rest = text[figure.end..].split([',', ';', '.']).next()?.split(" and ").next()?;
    let cues = Cues::of(rest);
    BASES.iter().position(|words| cues.position(words).is_some_and(|at| at <= REACH))
}

/// A change from a year ago is compared with the source's change from a year ago, and no other.
pub fn match_bases(figures: &mut [Figure], statement: &str, source: &str) {
    let (claimed, given) = (quantities(statement), quantities(source));
    for figure in figures.iter_mut().filter(|it| it.is_confirmed()) {
        let Some(ours) = basis(statement, &figure.span) else { continue };
        let Some(amount) = claimed.iter().find(|it| it.span == figure.span) else { continue };
        let fitting: Vec<_> =
            given.iter().filter(|it| amount.agreement_with(it) <= Agreement::Fits).collect();
        let is_on_another = |span: &Range<usize>| basis(source, span).is_some_and(|it| it != ours);
        let Some(first) =
            fitting.first().filter(|_| fitting.iter().all(|it| is_on_another(&it.span)))
        else {
            continue;
        };
        let sentence = sentences(source)
            .into_iter()
            .find(|it| it.contains(&first.span.start))
            .unwrap_or_default();
        let right = given
            .iter()
            .find(|it| sentence.contains(&it.span.start) && basis(source, &it.span) == Some(ours));
        figure.agreement = right.map_or(Agreement::Unlike, |it| amount.agreement_with(it));
        figure.counterpart = right.map(|it| source[it.span.clone()].to_owned());
    }
}

/// Fiscal 2025 has days of 2024 in it, so a date does not confirm a fiscal year.
pub fn match_fiscal_years(figures: &mut [Figure], statement: &str, passages: &str) {
    let lower = passages.to_lowercase();
    let named = lower
        .match_indices("fiscal ")
        .filter_map(|(at, word)| lower.get(at + word.len()..at + word.len() + 4));
    let years: Vec<_> = named.filter(|it| it.bytes().all(|byte| byte.is_ascii_digit())).collect();
    let is_fiscal = |it: &&mut Figure| {
        it.is_date && statement[..it.span.start].to_lowercase().ends_with("fiscal ")
    };
    for figure in figures.iter_mut().filter(is_fiscal) {
        if let Some(other) = years.first().filter(|_| !years.contains(&figure.text.as_str())) {
            (figure.agreement, figure.counterpart) =
                (Agreement::Differs, Some((*other).to_owned()));
        }
    }
}
