//! The stretch of time that a figure is for.

use jiff::civil::Date;

use crate::text::{Cues, MONTHS, dates, words};

const QUARTERS: [&str; 4] = [
    "first quarter|q1",
    "second quarter|q2",
    "third quarter|q3",
    "fourth quarter|final quarter|q4",
];
const LENGTHS: [(u8, &str); 4] = [
    (9, "nine months|9 months|nine month"),
    (6, "six months|6 months|first half|half year|six month"),
    (3, "quarter|quarterly|quarter's|three months|3 months|three month|q1|q2|q3|q4"),
    (12, "full year|twelve months|12 months|year ended|year to"),
];

/// Each part is absent where the words do not give it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Period {
    /// Twice the year in which it starts, plus 1 for a year such as 2023/24.
    year: Option<i32>,
    month: Option<u8>,
    quarter: Option<u8>,
    months: Option<u8>,
    /// The year is a guess from "last year", which may be a financial one.
    is_loose: bool,
}

impl Period {
    /// "Last year" counts from `today`, if that is known.
    pub fn of(text: &str, today: Option<Date>) -> Self {
        let (cues, mentions) = (Cues::of(&text.replace("a quarter", "")), dates(text));
        let stated = mentions.iter().find_map(|it| it.years.filter(|(first, last)| first == last));
        let stated =
            split_years(text).first().map(|(_, year)| 2 * year + 1).or(stated.map(|it| 2 * it.0));
        let relative = [
            ("last year|last year's", -1),
            ("this year|this year's", 0),
            ("next year|next year's|coming year", 1),
        ];
        let relative = relative.iter().find(|(words, _)| cues.any(words)).zip(today);
        let relative = relative.map(|((_, step), today)| 2 * (i32::from(today.year()) + step));
        Self {
            year: stated.or(relative),
            month: mentions.iter().find_map(|it| it.month).or_else(|| month_in(text, today)),
            quarter: (1..)
                .zip(QUARTERS)
                .find(|(_, words)| cues.any(words))
                .map(|(number, _)| number),
            months: LENGTHS.iter().find(|(_, words)| cues.any(words)).map(|(months, _)| *months),
            is_loose: stated.is_none() && relative.is_some(),
        }
    }

    /// With the parts that it lacks taken from a wider one.
    #[must_use]
    pub fn within(self, wider: Self) -> Self {
        Self {
            year: self.year.or(wider.year),
            month: self.month.or(wider.month),
            quarter: self.quarter.or(wider.quarter),
            months: self.months.or(wider.months),
            is_loose: if self.year.is_some() { self.is_loose } else { wider.is_loose },
        }
    }

    pub fn is_stated(self) -> bool {
        self != Self::default()
    }

    pub fn has_year(self) -> bool {
        self.year.is_some()
    }

    /// Some part that both have is different. 2023/24 overlaps both 2023 and 2024.
    pub fn conflicts_with(self, other: Self) -> bool {
        let differs = |a: Option<u8>, b: Option<u8>| a.zip(b).is_some_and(|(a, b)| a != b);
        let is_ending = self.months.is_some() || other.months.is_some();
        self.year.zip(other.year).is_some_and(|(a, b)| (a - b).abs() > 1)
            || (differs(self.month, other.month) && !is_ending)
            || differs(self.quarter, other.quarter)
            || differs(self.months, other.months)
    }

    /// Whether it is the earlier, if they are of one length and that is known.
    pub fn is_before(self, other: Self) -> Option<bool> {
        let start = |it: Self| (it.year, it.quarter, it.month);
        let shape = |it: Self| {
            (it.months, it.has_year(), it.has_year() || it.month.or(it.quarter).is_some())
        };
        let is_comparable = shape(self) == shape(other);
        (is_comparable && start(self) != start(other)).then(|| start(self) < start(other))
    }

    pub fn years_to(self, other: Self) -> Option<f64> {
        Some(f64::from((self.year? - other.year?).abs()) / 2.0)
    }

    /// It has begun by this day.
    pub fn has_begun(self, day: Date) -> bool {
        self.year.is_none_or(|year| year <= 2 * i32::from(day.year()))
    }
}

/// "October's", "the end of June" or "last month", which are no dates by themselves.
fn month_in(text: &str, today: Option<Date>) -> Option<u8> {
    let is_named = |name: &&str| {
        words(text).any(|word| word.text.trim_end_matches("'s").trim_end_matches("’s") == *name)
    };
    let named =
        MONTHS.iter().position(|name| *name != "May" && is_named(name)).map(|at| at as u8 + 1);
    named.or(today
        .filter(|_| Cues::of(text).any("last month"))
        .map(|day| (day.month() as u8 + 10) % 12 + 1))
}

/// Each "2023/24" or "2023-24" in the text, with the year in which it starts.
pub fn split_years(text: &str) -> Vec<(std::ops::Range<usize>, i32)> {
    let at_mark = |(at, mark): (usize, &str)| {
        let start: i32 = text.get(at.checked_sub(4)?..at)?.parse().ok()?;
        let rest = &text[at + mark.len()..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let end: i32 = rest[..digits].parse().ok()?;
        let is_next = (end == start + 1 || end == (start + 1) % 100)
            && !rest[digits..].starts_with(['-', '/']);
        ((1900..2200).contains(&start) && is_next)
            .then(|| (at - 4..at + mark.len() + digits, start))
    };
    text.match_indices(['/', '-', '–']).filter_map(at_mark).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn periods_conflict_only_in_a_part_that_both_state() {
        let of = |text| Period::of(text, Some(jiff::civil::date(2025, 3, 1)));
        let cases = [
            ("in 2023/24", "2022-23", true),
            ("last year", "2023/24", false),
            ("last year", "2023", true),
            ("the third quarter", "Nine months ended September 30, 2024", true),
            ("the third quarter", "Three months ended September 30, 2024", false),
            ("in May", "June 2024", true),
            ("by a quarter", "full year", false),
        ];
        for (one, other, expected) in cases {
            assert_eq!(of(one).conflicts_with(of(other)), expected, "{one} and {other}");
        }
    }
}
