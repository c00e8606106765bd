//! Whether a document writes 34,000.5 or 34.000,5.

use std::ops::Range;

/// Signs of one style settle it when they outnumber the other's by this much.
const CLEAR_MAJORITY: usize = 4;
/// Takes the place of each character of a number that cannot be read.
const UNREAD: &str = "?";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberStyle {
    DecimalPoint,
    DecimalComma,
    /// It shows neither, or both.
    Unsettled,
}

/// How a number's separators can be read.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// "3.5", "0.125", "1,234,567"
    Point,
    /// "3,5", "1.234,5", "1.234.567"
    Comma,
    /// "34.000"
    DotAndThree,
    /// "34,000"
    CommaAndThree,
}

impl NumberStyle {
    /// What the numbers in some parts of a document show.
    pub fn of<'a>(parts: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut points, mut commas, mut groups) = (0, 0, 0);
        for text in parts {
            for (span, form) in numbers(text) {
                let before = text[..span.start].trim_end_matches([' ', '#', '-']);
                let numbers_a_section = before.is_empty() || before.ends_with('\n');
                match form {
                    Form::Point if !numbers_a_section => points += 1,
                    Form::Comma => commas += 1,
                    Form::CommaAndThree => groups += 1,
                    _ => {}
                }
            }
        }
        // "34,000" is seldom a decimal, unless other numbers have decimal commas.
        if commas > CLEAR_MAJORITY * points && commas >= groups {
            Self::DecimalComma
        } else if points + groups > CLEAR_MAJORITY * commas {
            Self::DecimalPoint
        } else {
            Self::Unsettled
        }
    }

    /// The text with its numbers as `quantities` reads them, and at the same offsets. One that can
    /// be read in two ways is struck out, so that it neither confirms nor refutes.
    pub fn plain(self, text: &str) -> String {
        let mut plain = text.to_owned();
        for (span, form) in numbers(text) {
            let number = &text[span.clone()];
            let swapped = || number.replace('.', " ").replace(',', ".").replace(' ', ",");
            let read = match (self, form) {
                (_, Form::Point) => continue,
                (Self::DecimalComma, _) => swapped(),
                (_, Form::Comma) if number.contains('.') => swapped(),
                (Self::Unsettled, Form::DotAndThree) if is_scaled(&text[span.end..]) => continue,
                (Self::Unsettled, Form::Comma | Form::DotAndThree) => UNREAD.repeat(number.len()),
                (_, Form::DotAndThree) if number.ends_with(".000") => UNREAD.repeat(number.len()),
                _ => continue,
            };
            plain.replace_range(span, &read);
        }
        plain
    }
}

/// Whether some number in the text has a decimal comma, or a dot that may part thousands.
pub fn may_have_decimal_commas(text: &str) -> bool {
    numbers(text).any(|(_, form)| matches!(form, Form::Comma | Form::DotAndThree))
}

/// Whether `NumberStyle::plain` has struck out a number, which has three characters at least.
pub fn has_unread_number(plain: &str) -> bool {
    plain.contains(&UNREAD.repeat(3))
}

/// Thousands of millions would be written as billions.
fn is_scaled(after: &str) -> bool {
    ["million", "billion", "trillion", "bn", "%"]
        .iter()
        .any(|it| after.trim_start().starts_with(it))
}

/// The numbers that have separators. Dates, versions and lists have no form.
fn numbers(text: &str) -> impl Iterator<Item = (Range<usize>, Form)> {
    let is_outside = |c: char| !c.is_ascii_digit() && c != '.' && c != ',';
    text.split(is_outside).filter_map(move |run| {
        let number = run.trim_matches(['.', ',']);
        let form = form_of(number)?;
        let start = number.as_ptr().addr() - text.as_ptr().addr();
        Some((start..start + number.len(), form))
    })
}

fn form_of(number: &str) -> Option<Form> {
    let last = number.rfind(['.', ','])?;
    let (whole, tail) = (&number[..last], &number[last + 1..]);
    let is_dot = number[last..].starts_with('.');
    let (own, other) = if is_dot { ('.', ',') } else { (',', '.') };
    let is_grouped_by = |mark: char| {
        let mut groups = whole.split(mark);
        let is_digits = |group: &str| !group.contains(['.', ',']);
        groups.next().is_some_and(|it| (1..=3).contains(&it.len()) && is_digits(it))
            && !whole.starts_with('0')
            && groups.all(|group| group.len() == 3 && is_digits(group))
    };
    let [as_decimal, as_thousands, either] = match is_dot {
        true => [Form::Point, Form::Comma, Form::DotAndThree],
        false => [Form::Comma, Form::Point, Form::CommaAndThree],
    };
    if tail.len() == 3 && is_grouped_by(own) {
        return Some(if whole.contains(own) { as_thousands } else { either });
    }
    // "May 4,2019" is a date that lacks a space.
    let is_list = !is_dot && tail.len() > 3 && whole != "0";
    (!is_list && (!whole.contains(['.', ',']) || is_grouped_by(other))).then_some(as_decimal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_their_documents_style_or_not_at_all() {
        let cases = [
            ("Leeds had 34.000, up 3,5%.", "Leeds had 34,000, up 3.5%."),
            ("It cost €1.234,50 for 1,250 kg.", "It cost €1,234.50 for 1.250 kg."),
            ("Of 1.234.567, Leeds had 34.120.", "Of 1,234,567, Leeds had 34,120."),
            ("2.1 Leeds had 34.120, up 3,5%.", "2.1 Leeds had 34,120, up 3.5%."),
            ("Leeds: 34.000; York: 12.", "Leeds: ??????; York: 12."),
            ("Leeds had 34.000, up 3.5%.", "Leeds had ??????, up 3.5%."),
            ("It had 34.120, up 3,5% from 2.5%.", "It had ??????, up ???% from 2.5%."),
        ];
        for (text, plain) in cases {
            assert_eq!(NumberStyle::of([text]).plain(text), plain);
        }
    }

    #[test]
    fn decimal_points_dates_and_lists_stay() {
        for text in [
            "A mile is 1.609 km, and a foot 0.305 m.",
            "Its 34,000 people walk 1.609 km.",
            "It cost $1.234 billion.",
            "On 25.03.2024 and May 4,2019, wards 1,2,3 had 1,50,000 people.",
        ] {
            assert_eq!(NumberStyle::of([text]).plain(text), text);
        }
    }
}
