//! Numbers as another language writes them, and as English would.

use super::folder::Folder;
use super::tokens::{Kind, Token};
use crate::text::{MONTHS, with_separators};

const SPACES: [char; 5] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '’'];
const MOST_NUMBER_WORDS: usize = 9;

fn digits(text: &str) -> usize {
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
fn date(text: &str) -> Option<(usize, String)> {
    let after_day = text[digits(text)..].strip_prefix(['.', '/'])?;
    let after_month = after_day[digits(after_day)..].strip_prefix(['.', '/'])?;
    let number = |text: &str| text[..digits(text)].parse::<usize>().ok();
    let day = number(text).filter(|day| (1..=31).contains(day))?;
    let month = MONTHS.get(number(after_day)?.checked_sub(1)?)?;
    let year = after_month.get(..4).filter(|_| digits(after_month) == 4)?;
    Some((text.len() - after_month.len() + 4, format!("{day} {month} {year}")))
}

/// The mark that a text's numbers show to be its decimal mark, if they show only one.
pub fn decimal_mark(tokens: &[Token]) -> Option<char> {
    let shown = |mark: char| {
        let numbers = tokens.iter().filter(|it| it.kind == Kind::Number && date(it.text).is_none());
        let mut tails = numbers.filter_map(|it| it.text.split_once(mark));
        tails.any(|(_, tail)| tail.len() < 3)
    };
    // A lone "2.1" is more often a section, a version or a time of day.
    let groups_by_comma =
        tokens.iter().any(|it| it.kind == Kind::Number && it.text.contains(",000"));
    match (shown('.'), shown(',')) {
        (_, true) => Some(','),
        (true, false) if groups_by_comma => Some('.'),
        _ => None,
    }
}

/// "1.234,5" as "1,234.5".
pub fn in_english(number: &str, decimal_mark: Option<char>, folder: &Folder) -> String {
    if let Some((_, date)) = date(number) {
        return date;
    }
    let Some(last) = number.rfind(['.', ',']) else { return number.replace(SPACES, ",") };
    let (whole, mark, tail) =
        (&number[..last], char::from(number.as_bytes()[last]), &number[last + 1..]);
    let is_decimal = if tail.len() != 3 || whole == "0" || digits(whole) > 3 {
        true
    } else if whole.contains(|c: char| !c.is_ascii_digit()) {
        !whole.contains(mark)
    } else {
        // "1.234" or "1,234", which only the text or its language can settle.
        let usual = Some(',').filter(|_| !folder.grammar.has_both_number_styles && tail != "000");
        decimal_mark.or(usual) == Some(mark)
    };
    // A list or a version is left alone.
    if is_decimal && whole.contains(mark) {
        return number.to_owned();
    }
    let whole = whole.replace(|c: char| !c.is_ascii_digit(), ",");
    format!("{whole}{}{tail}", if is_decimal { '.' } else { ',' })
}

/// The number that the first tokens spell, and how many they are. "Million" stays a word, since it
/// tells how far a figure was rounded.
pub fn spelt(text: &str, tokens: &[Token], folder: &Folder) -> Option<(String, usize)> {
    let speller = text2num::get_interpreter_for(folder.code)?;
    let is_part = |token: &&Token| {
        let is_large =
            folder.glossary.english_for(token.text).is_some_and(|it| it.ends_with("illion"));
        token.text == "-" || (token.kind == Kind::Word && !is_large)
    };
    let value = |count: usize| {
        let words = &text[tokens[0].span.start..tokens[count - 1].span.end];
        text2num::text2digits(words, &speller).ok()?.parse::<u32>().ok()
    };
    value(1)?;
    let most = tokens.iter().take(MOST_NUMBER_WORDS).take_while(is_part).count();
    let (value, count) = (1..=most).rev().find_map(|count| Some((value(count)?, count)))?;
    // "Un" and "ein" are articles too.
    (value != 1).then(|| (with_separators(value.into(), 0), count))
}

/// The "XIX" or "XIXe" of a century.
pub fn roman(word: &str) -> Option<usize> {
    const ONES: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    let numeral = word.trim_end_matches(char::is_lowercase);
    let ones = numeral.trim_start_matches('X');
    let value = 10 * (numeral.len() - ones.len()) + ONES.iter().position(|it| *it == ones)?;
    (value > 0 && word.len() - numeral.len() <= 2).then_some(value)
}
