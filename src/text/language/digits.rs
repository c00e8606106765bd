//! Where a number in digits ends, and what a date or a Roman numeral says.

use crate::text::MONTHS;

pub(super) const SPACES: [char; 5] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '’'];

pub(super) fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Of the number or the date in digits that opens the text: "1 234,5", "3/10/1990".
pub fn length(text: &str) -> usize {
    if let Some((length, _)) = date(text) {
        return length;
    }
    let mut rest = &text[digits(text)..];
    while let Some(group) = rest.strip_prefix(SPACES).filter(|it| digits(it) == 3)
        && digits(text) <= 3
    {
        rest = &group[3..];
    }
    while let Some(part) = rest.strip_prefix(['.', ',']).filter(|it| digits(it) > 0) {
        rest = &part[digits(part)..];
    }
    text.len() - rest.len()
}

/// The day comes first.
pub(super) fn date(text: &str) -> Option<(usize, String)> {
    let after_day = text[digits(text)..].strip_prefix(['.', '/'])?;
    let after_month = after_day[digits(after_day)..].strip_prefix(['.', '/'])?;
    let number = |text: &str| text[..digits(text)].parse::<usize>().ok();
    let day = number(text).filter(|day| (1..=31).contains(day))?;
    let month = MONTHS.get(number(after_day)?.checked_sub(1)?)?;
    let year = after_month.get(..4).filter(|_| digits(after_month) == 4)?;
    Some((text.len() - after_month.len() + 4, format!("{day} {month} {year}")))
}

/// The "XIX" or "XIXe" of a century.
pub fn roman(word: &str) -> Option<usize> {
    const ONES: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    let numeral = word.trim_end_matches(char::is_lowercase);
    let ones = numeral.trim_start_matches('X');
    let value = 10 * (numeral.len() - ones.len()) + ONES.iter().position(|it| *it == ones)?;
    (value > 0 && word.len() - numeral.len() <= 2).then_some(value)
}
