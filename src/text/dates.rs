//! Dates and periods as prose writes them.

use std::ops::Range;

use super::{Agreement, Word, words};

#[rustfmt::skip]
pub const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
];
#[rustfmt::skip]
const ORDINALS: [&str; 20] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth",
    "eighteenth", "nineteenth", "twentieth",
];
/// A four-digit number after one of these is an amount.
#[rustfmt::skip]
const BEFORE_AMOUNTS: &[&str] = &[
    "about", "almost", "approximately", "are", "counted", "employs", "had", "has", "have", "holds", "killed", "least", "nearly",
    "over", "roughly", "some", "than", "were",
];
#[rustfmt::skip]
const BEFORE_YEARS: &[&str] = &["a", "after", "before", "during", "his", "her", "in", "its", "since", "the", "their", "until", "year"];

#[derive(Clone, Debug, PartialEq)]
pub struct DateMention {
    /// With its "before" or "after".
    pub span: Range<usize>,
    /// The first and the last, for a decade, a century or an open end.
    pub years: Option<(i32, i32)>,
    pub month: Option<u8>,
    pub day: Option<u8>,
}

impl DateMention {
    /// Only `Equal` or `Fits` if the source's date lies inside this one.
    pub fn agreement_with(&self, source: &Self) -> Agreement {
        let part = |claimed: Option<u8>, given: Option<u8>| match (claimed, given) {
            _ if claimed == given => Agreement::Equal,
            (None, _) => Agreement::Fits,
            (_, None) => Agreement::Near,
            _ => Agreement::Differs,
        };
        let years = match (self.years, source.years) {
            (claimed, given) if claimed == given => Agreement::Equal,
            (None, _) if source.month.is_none() => return Agreement::Unlike,
            (_, None) if self.month.is_none() => return Agreement::Unlike,
            (Some((first, last)), Some((from, to))) if first <= from && to <= last => {
                Agreement::Fits
            }
            (Some((first, last)), Some((from, to))) if to < first || last < from => {
                Agreement::Differs
            }
            (None, _) => Agreement::Fits,
            _ => Agreement::Near,
        };
        years.max(part(self.month, source.month)).max(part(self.day, source.day))
    }
}

/// Every date in the text, in order.
pub fn dates(text: &str) -> Vec<DateMention> {
    let words: Vec<_> = words(text).collect();
    let mut found: Vec<DateMention> = Vec::new();
    let mut index = 0;
    while index < words.len() {
        let Some((mut date, length)) = iso_date(text, &words[index..])
            .or_else(|| with_month(text, &words, index))
            .or_else(|| with_era(text, &words[index..]))
            .or_else(|| short_end(text, &words, index))
            .or_else(|| years_alone(text, &words, index))
        else {
            index += 1;
            continue;
        };
        let lead = words[..index].iter().rev().take(2).find(|word| word.text != "the");
        if let (Some(lead), Some((first, last)), None) = (lead, date.years, date.month) {
            let open = match lead.text.to_ascii_lowercase().as_str() {
                "before" => Some((i32::MIN, first - 1)),
                "after" => Some((last + 1, i32::MAX)),
                _ => None,
            };
            if open.is_some() {
                (date.span.start, date.years) = (lead.start, open);
            }
        }
        narrow(text, &mut date);
        found.push(date);
        index += length;
    }
    found
}

/// "The late 1990s" is the decade's second half. "Mid" is its middle three fifths.
fn narrow(text: &str, date: &mut DateMention) {
    let Some((first, last)) = date.years.filter(|(first, last)| {
        last.checked_sub(*first).is_some_and(|span| (9..100).contains(&span))
    }) else {
        return;
    };
    let length = last - first + 1;
    let (early, middle, late) = (
        (first, first + length / 2 - 1),
        (first + length / 5, last - length / 5),
        (first + length / 2, last),
    );
    let parts = [
        ("early ", early),
        ("mid-", middle),
        ("mid ", middle),
        ("middle of the ", middle),
        ("late ", late),
    ];
    if let Some((lead, years)) =
        parts.iter().find(|(lead, _)| text[..date.span.start].ends_with(lead))
    {
        (date.span.start, date.years) = (date.span.start - lead.len(), Some(*years));
    }
}

pub fn is_month(word: &str) -> bool {
    month(word).is_some()
}

fn month(word: &str) -> Option<u8> {
    let is_short_form = |name: &str| (word.len() == 3 || word == "Sept") && name.starts_with(word);
    MONTHS.iter().position(|&name| name == word || is_short_form(name)).map(|index| index as u8 + 1)
}

fn ordinal(word: &str) -> Option<u8> {
    let digits =
        ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending)?.parse().ok());
    digits.or_else(|| {
        ORDINALS
            .iter()
            .position(|name| name.eq_ignore_ascii_case(word))
            .map(|index| index as u8 + 1)
    })
}

fn day(word: &str) -> Option<u8> {
    word.parse()
        .ok()
        .or_else(|| ordinal(word).filter(|_| word.len() <= 4))
        .filter(|day| (1..=31).contains(day))
}

fn year(word: &str) -> Option<i32> {
    word.parse().ok().filter(|year| word.len() == 4 && (1000..2200).contains(year))
}

fn iso_date(text: &str, words: &[Word]) -> Option<(DateMention, usize)> {
    let start = words[0].start;
    let date: jiff::civil::Date = text
        .get(start..start + 10)
        .filter(|date| year(words[0].text).is_some() && date.as_bytes()[4] == b'-')?
        .parse()
        .ok()?;
    let year = i32::from(date.year());
    Some((
        DateMention {
            span: start..start + 10,
            years: Some((year, year)),
            month: Some(date.month() as u8),
            day: Some(date.day() as u8),
        },
        3,
    ))
}

/// "5 May 1936", "May 5, 1936", "5th of May", "May 1936", "in May".
fn with_month(text: &str, words: &[Word], first: usize) -> Option<(DateMention, usize)> {
    let word = |index: usize| {
        let word = words.get(index)?;
        let gap = if index == first { "" } else { &text[words[index - 1].span().end..word.start] };
        matches!(gap.trim(), "" | "," | ".").then_some(word.text)
    };
    let mut next = first;
    let mut take = |read: &dyn Fn(&str) -> Option<i32>| {
        let skip = usize::from(next > first && word(next) == Some("of"));
        let value = read(word(next + skip)?)?;
        next += skip + 1;
        Some(value)
    };
    let day_first = take(&|word| day(word).map(i32::from));
    let month = take(&|word| month(word).map(i32::from))?;
    let day = day_first.or_else(|| take(&|word| day(word).map(i32::from)));
    let year = take(&year);
    // Alone, "May" and "March" are as often a name or a verb.
    let lead =
        first.checked_sub(1).map_or(String::new(), |index| words[index].text.to_ascii_lowercase());
    let is_date = next > first + 1
        || matches!(lead.as_str(), "in" | "since" | "until" | "during" | "last" | "early" | "late");
    let span = words[first].start..words[next - 1].span().end;
    is_date.then_some((
        DateMention {
            span,
            years: year.map(|year| (year, year)),
            month: Some(month as u8),
            day: day.map(|day| day as u8),
        },
        next - first,
    ))
}

/// -1 for "BC" and "B.C.E.", and 1 for "AD" and "CE".
fn era(word: &str) -> Option<i32> {
    match word {
        "BC" | "BCE" | "B.C" | "B.C.E" => Some(-1),
        "AD" | "CE" | "A.D" | "C.E" => Some(1),
        _ => None,
    }
}

/// It names the era of a date, and not, say, British Columbia.
pub fn is_era(text: &str, word: &Word) -> bool {
    era(word.text).is_some() && dates(text).iter().any(|date| date.span.contains(&word.start))
}

/// The text with "AD 43" as "43 CE", if that is how the statement writes it.
pub fn with_eras_of(text: &str, statement: &str) -> String {
    let has_era = |date: &str| words(date).any(|word| era(word.text).is_some());
    let mut reworded = text.to_owned();
    let claimed: Vec<_> =
        dates(statement).into_iter().filter(|it| has_era(&statement[it.span.clone()])).collect();
    if claimed.is_empty() {
        return reworded;
    }
    for given in dates(text).into_iter().rev().filter(|it| has_era(&text[it.span.clone()])) {
        if let Some(same) = claimed.iter().find(|it| it.years == given.years) {
            reworded.replace_range(given.span, &statement[same.span.clone()]);
        }
    }
    reworded
}

/// "538 BC", "AD 43", "the third century BCE".
fn with_era(text: &str, words: &[Word]) -> Option<(DateMention, usize)> {
    let word = |index: usize| words.get(index).map_or("", |word| word.text);
    let number = |word: &str| word.replace(',', "").parse::<u16>().ok().map(i32::from);
    let (sign, (first, last), length) = if let Some(sign) = era(word(1)) {
        (sign, number(word(0)).map(|year| (year, year))?, 2)
    } else if word(0).starts_with('A') && era(word(0)).is_some() {
        (1, number(word(1)).map(|year| (year, year))?, 2)
    } else {
        let sign = era(word(2)).filter(|_| word(1).eq_ignore_ascii_case("century"))?;
        let end = 100 * i32::from(ordinal(word(0))?);
        (sign, if sign < 0 { (end - 99, end) } else { (end - 100, end - 1) }, 3)
    };
    let gap = &text[words[length - 2].span().end..words[length - 1].start];
    let is_joined = gap.trim().is_empty() || (word(0) == "A.D" && gap.trim() == ".");
    let years = Some(if sign < 0 { (-last, -first) } else { (first, last) });
    let span = words[0].start..words[length - 1].span().end;
    is_joined.then_some((DateMention { span, years, month: None, day: None }, length))
}

/// The "15" of "2011-15". "2023-24" is more often one fiscal year or season than two years.
fn short_end(text: &str, words: &[Word], index: usize) -> Option<(DateMention, usize)> {
    let (start, end) = short_range(text, words, index)?;
    let (span, years) = (words[index].span(), Some((end, end)));
    (end > start + 1).then_some((DateMention { span, years, month: None, day: None }, 1))
}

/// The years of a range whose last two digits are the word at `index`.
fn short_range(text: &str, words: &[Word], index: usize) -> Option<(i32, i32)> {
    /// "1998-02" runs into the next century, but "2011-03" is a month.
    const LONGEST_INTO_NEXT_CENTURY: i32 = 20;
    let (first, last) = (words[index.checked_sub(1)?], words[index]);
    let digits: u8 = last.text.parse().ok().filter(|_| last.text.len() == 2)?;
    let start = year(first.text)?;
    let length = (i32::from(digits) - start).rem_euclid(100);
    let is_in_a_code = text[..first.start].ends_with(['-', '/'])
        || text[last.span().end..].starts_with(['-', '/']);
    let is_range = matches!(&text[first.span().end..last.start], "-" | "–" | "‑" | "—" | " – ")
        && length > 0
        && (start % 100 + length < 100 || length <= LONGEST_INTO_NEXT_CENTURY)
        && !is_in_a_code
        && !is_amount(text, words, index - 1)
        && !text[last.span().end..].starts_with('%');
    is_range.then_some((start, start + length))
}

/// The text with "2011-15" as "2011-2015", where the statement has both of those years in full.
pub fn with_full_years(text: &str, statement: &str) -> String {
    let named: Vec<_> = words(statement).filter_map(|word| year(word.text)).collect();
    let words: Vec<_> = words(text).collect();
    let mut full = text.to_owned();
    for index in (0..words.len()).rev() {
        let range = short_range(text, &words, index);
        if let Some((_, end)) = range.filter(|(a, b)| named.contains(a) && named.contains(b)) {
            full.replace_range(words[index].span(), &end.to_string());
        }
    }
    full
}

/// "1936", "the 1960s", "the 19th century".
fn years_alone(text: &str, words: &[Word], first: usize) -> Option<(DateMention, usize)> {
    let word = words[first].text;
    let next = words.get(first + 1).map_or("", |word| word.text);
    let (years, length) =
        if let Some(century) = ordinal(word).filter(|_| next.eq_ignore_ascii_case("century")) {
            let end = 100 * i32::from(century);
            ((end - 100, end - 1), 2)
        } else if let Some(start) =
            word.strip_suffix('s').and_then(|word| year(word.trim_end_matches(['\'', '’'])))
        {
            // "The 1800s" is a century more often than a decade.
            ((start, start + if start % 100 == 0 && start < 2000 { 99 } else { 9 }), 1)
        } else {
            let year = year(word).filter(|_| !is_amount(text, words, first))?;
            ((year, year), 1)
        };
    let span = words[first].start..words[first + length - 1].span().end;
    Some((DateMention { span, years: Some(years), month: None, day: None }, length))
}

fn is_amount(text: &str, words: &[Word], index: usize) -> bool {
    let (before, after) = (&text[..words[index].start], &text[words[index].span().end..]);
    let lead =
        index.checked_sub(1).map_or(String::new(), |index| words[index].text.to_ascii_lowercase());
    let next = words
        .get(index + 1)
        .filter(|next| next.start == words[index].span().end + 1 && after.starts_with(' '))
        .map_or("", |next| next.text);
    let counts_things = matches!(
        next,
        "people" | "men" | "women" | "children" | "feet" | "km" | "kg" | "m" | "ft" | "million"
    ) || (next.len() > 3
        && next.starts_with(char::is_lowercase)
        && next.ends_with('s')
        && !super::is_stop_word(next));
    before.ends_with(['$', '€', '£', '¥'])
        || after.starts_with('%')
        || BEFORE_AMOUNTS.contains(&lead.as_str())
        || (counts_things && !BEFORE_YEARS.contains(&lead.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_told_from_amounts_and_names() {
        let text = "In 2018 voters and 1500 workers paid $1999. Theresa May spoke on 5th of May, 1936, in June, \
            on 2024-01-10, before the 1960s and in the 19th century.";
        let found: Vec<_> = dates(text).into_iter().map(|date| &text[date.span]).collect();
        assert_eq!(
            found,
            ["2018", "5th of May, 1936", "June", "2024-01-10", "before the 1960s", "19th century"]
        );
    }

    #[test]
    fn a_range_may_end_in_two_digits() {
        let years = |text| -> Vec<_> { dates(text).iter().flat_map(|it| it.years).collect() };
        assert_eq!(years("in 2011-15"), [(2011, 2011), (2015, 2015)]);
        assert_eq!(years("(1998–02)"), [(1998, 1998), (2002, 2002)]);
        for one_year in ["in 2011-03", "in 2011-12", "case 2011-15-7", "on 2011-12-15"] {
            assert_eq!(years(one_year), [(2011, 2011)], "{one_year}");
        }
        assert_eq!(with_full_years("in 2019-20", "from 2019 to 2020"), "in 2019-2020");
        assert_eq!(with_full_years("in 2019-20", "in 2020"), "in 2019-20");
    }

    #[test]
    fn a_source_confirms_only_a_date_that_holds_its_own() {
        use Agreement::{Differs, Equal, Fits, Near, Unlike};
        let cases = [
            ("May 5, 1936", "5 May 1936", Equal),
            ("1936", "May 1936", Fits),
            ("the 1930s", "1936", Fits),
            ("the middle of the 19th century", "1850", Fits),
            ("the late 1930s", "1931", Differs),
            ("before 1940", "1936", Fits),
            ("May 1936", "1936", Near),
            ("1963", "May 1936", Differs),
            ("June 1936", "May 1936", Differs),
            ("in June", "1936", Unlike),
            ("300 BCE", "300 B.C.", Equal),
            ("43 CE", "A.D. 43", Equal),
            ("AD 1066", "1066", Equal),
            ("the third century BC", "250 BCE", Fits),
            ("the third century", "250 BCE", Differs),
            ("300 CE", "300 BC", Differs),
        ];
        for (claim, source, expected) in cases {
            assert_eq!(
                dates(claim)[0].agreement_with(&dates(source)[0]),
                expected,
                "{claim} against {source}"
            );
        }
    }
}
