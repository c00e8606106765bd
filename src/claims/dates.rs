//! Turns "last year" into "in 2025".

use jiff::ToSpan;
use jiff::civil::Date;

use super::lexicon::{BOUNDS, DETERMINERS, PREPOSITIONS};
use super::rewording::Edit;
use super::tokens::{Token, span_of};
use crate::text::MONTHS;

/// "Ten years ago" and beyond is often a round figure, which a year would make exact.
const COUNTS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// When a text was written, as exactly as that is known.
#[derive(Clone, Copy, Debug)]
pub struct Written {
    /// The first day that it can have been.
    pub first: Date,
    pub precision: Precision,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Precision {
    Year,
    Month,
    Day,
}

impl Written {
    pub const fn on(day: Date) -> Self {
        Self { first: day, precision: Precision::Day }
    }

    /// Takes `YYYY`, `YYYY-MM`, or `YYYY-MM-DD` with or without a time.
    pub fn parse(date: &str) -> Option<Self> {
        let (precision, missing) = match date.len() {
            4 => (Precision::Year, "-01-01"),
            7 => (Precision::Month, "-01"),
            _ => (Precision::Day, ""),
        };
        Some(Self { first: format!("{date}{missing}").get(..10)?.parse().ok()?, precision })
    }

    /// With no more parts than are known.
    pub fn iso(self) -> String {
        let unknown = match self.precision {
            Precision::Year => "-01-01",
            Precision::Month => "-01",
            Precision::Day => "",
        };
        let day = self.first.to_string();
        day.strip_suffix(unknown).unwrap_or(&day).to_owned()
    }

    fn known_to(self, precision: Precision) -> Option<Date> {
        (self.precision >= precision).then_some(self.first)
    }
}

/// Quoted words stay as they were said.
pub fn absolute_dates(tokens: &[Token], as_of: Written) -> Vec<Edit> {
    (0..tokens.len())
        .filter(|&at| !tokens[at].quoted)
        .filter_map(|at| edit_at(tokens, at, as_of))
        .collect()
}

fn edit_at(tokens: &[Token], at: usize, as_of: Written) -> Option<Edit> {
    let (length, preposition, date) = relative_date(&tokens[at..], as_of)?;
    let words = &tokens[at..at + length];
    let previous = at.checked_sub(1).map(|at| &tokens[at]);
    let follows = |test: &dyn Fn(&Token) -> bool| previous.is_some_and(test);
    let last = &words[length - 1];
    // "His last year", "the last month of the war", "Last Year at Marienbad".
    let is_other_sense = follows(&|word| word.among(&DETERMINERS) || word.lower.ends_with("'s"))
        || tokens.get(at + length).is_some_and(|next| next.is(&["of"]))
        || (last.is_capitalised() && at + length > 1);
    let is_vague = last.is(&["ago"])
        && follows(&|word| {
            word.among(&BOUNDS) || word.among(&PREPOSITIONS) || word.is_number() || word.is(&["or"])
        });
    if is_other_sense || is_vague {
        return None;
    }
    let governs = [
        "since", "from", "until", "of", "in", "by", "for", "to", "with", "during", "before", "on",
        "through", "into", "as", "after",
    ];
    let text = if last.lower.ends_with("'s") {
        format!("{date}'s")
    } else if follows(&|word| word.is(&governs) || (word.is_time() && last.is(&["year"]))) {
        date
    } else {
        format!("{preposition} {date}")
    };
    Some(Edit { span: span_of(words), text })
}

/// How many tokens it takes, its preposition, and the date.
fn relative_date(tokens: &[Token], as_of: Written) -> Option<(usize, &'static str, String)> {
    let word = |at: usize| tokens.get(at).map_or("", |token| token.lower.trim_end_matches("'s"));
    if word(0) == "yesterday" {
        let day = as_of.known_to(Precision::Day)?.yesterday().ok()?;
        return Some((1, "on", format!("{} {}", day.day(), month_of(day))));
    }
    let (length, steps) = match word(0) {
        "last" => (2, -1),
        "this" => (2, 0),
        "next" => (2, 1),
        count if word(2) == "ago" => {
            let named = (1..).zip(COUNTS).find(|(_, name)| *name == count).map(|(count, _)| count);
            (3, -named.or(count.parse().ok()).filter(|count: &i32| (1..10).contains(count))?)
        }
        _ => return None,
    };
    let date = match (word(1), length) {
        ("year", _) | ("years", 3) => {
            as_of.first.checked_add(steps.years()).ok()?.year().to_string()
        }
        ("month", 2) => {
            month_of(as_of.known_to(Precision::Month)?.checked_add(steps.months()).ok()?)
        }
        _ => return None,
    };
    Some((length, "in", date))
}

fn month_of(date: Date) -> String {
    format!("{} {}", MONTHS[date.month() as usize - 1], date.year())
}
