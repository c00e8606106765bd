//! Numbers as another language writes them, and as English would.

use super::digits::{SPACES, date, digits};
use super::folder::Folder;
use super::tokens::{Kind, Token};
use crate::text::with_separators;

const MOST_NUMBER_WORDS: usize = 9;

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
