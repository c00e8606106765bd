//! A number alone, in digits or in words.

use std::ops::Range;

const SPACES: [char; 4] = [' ', '\u{a0}', '\u{2009}', '\u{202f}'];
/// These are written right before their amounts.
const CODES: [&str; 5] = ["USD", "EUR", "GBP", "CHF", "JPY"];

pub struct Token {
    /// In lower case.
    pub text: String,
    pub span: Range<usize>,
}

/// Numbers with their separators, words, and each other sign alone.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut found = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if first.is_ascii_digit() {
            digits_length(rest.as_bytes()).max(spaced_length(rest))
        } else if let Some(code) = CODES.iter().find(|code| {
            rest.strip_prefix(**code).is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
        }) {
            code.len()
        } else if first.is_alphabetic() {
            rest.find(|c: char| !c.is_alphabetic() && !c.is_ascii_digit()).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let start = text.len() - rest.len();
        found.push(Token { text: rest[..length].to_lowercase(), span: start..start + length });
        rest = rest[length..].trim_start();
    }
    found
}

/// "42 500", as the SI and much of Europe group digits. 0 for any other number.
fn spaced_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut rest = &text[digits(text)..];
    let ungrouped = rest.len();
    while let Some(group) =
        rest.strip_prefix(SPACES).filter(|it| digits(it) == 3 && digits_length(it.as_bytes()) == 3)
    {
        rest = &group[3..];
    }
    if digits(text) > 3 || rest.len() == ungrouped { 0 } else { text.len() - rest.len() }
}

fn digits_length(bytes: &[u8]) -> usize {
    let run =
        |from: usize| bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let mut length = run(0);
    // A comma groups by three, or by two in "1,50,000". Otherwise it parts a list.
    while bytes.get(length) == Some(&b',')
        && (run(length + 1) == 3
            || (run(length + 1) == 2
                && bytes.get(length + 3) == Some(&b',')
                && run(length + 4) == 3))
    {
        length += 1 + run(length + 1);
    }
    if bytes.get(length) == Some(&b'.') && run(length + 1) > 0 {
        length += 1 + run(length + 1);
    }
    length
}

#[derive(Clone, Copy)]
pub struct Numeral {
    pub value: f64,
    pub step: f64,
    /// The "million" in it, which the other end of a range shares.
    pub magnitude: f64,
    /// How many tokens it takes.
    pub length: usize,
}

const COUNTED: [&str; 9] = [
    "people",
    "homes",
    "households",
    "passengers",
    "customers",
    "visitors",
    "trips",
    "journeys",
    "users",
];
const PARTS: [(&str, f64); 6] = [
    ("third", 3.0),
    ("quarter", 4.0),
    ("fifth", 5.0),
    ("sixth", 6.0),
    ("eighth", 8.0),
    ("tenth", 10.0),
];

pub fn word(tokens: &[Token], index: usize) -> &str {
    tokens.get(index).map_or("", |token| &token.text)
}

/// "m" is a million after a currency sign, and metres otherwise.
fn magnitude(word: &str, is_money: bool) -> Option<f64> {
    Some(match word {
        "dozen" => 12.0,
        "hundred" => 1e2,
        "thousand" => 1e3,
        "lakh" => 1e5,
        "million" | "millions" | "mn" => 1e6,
        "crore" => 1e7,
        "billion" | "billions" | "bn" => 1e9,
        "trillion" | "tn" => 1e12,
        "k" if is_money => 1e3,
        "m" | "mm" | "mln" if is_money => 1e6,
        "b" if is_money => 1e9,
        _ => return None,
    })
}

pub fn numeral(tokens: &[Token], is_money: bool) -> Option<Numeral> {
    let (mut value, mut step, mut length) = match (word(tokens, 0), word(tokens, 1)) {
        ("a", next) if magnitude(next, false).is_some() => (1.0, 1.0, 1),
        ("half", "a") if magnitude(word(tokens, 2), false).is_some() => (0.5, 0.1, 2),
        _ => in_digits(word(tokens, 0)).or_else(|| in_words(tokens))?,
    };
    if [0, 1, 2].map(|offset| word(tokens, length + offset)) == ["and", "a", "half"] {
        (value, step, length) = (value + 0.5, 0.1, length + 3);
    }
    // "thirty-six point eight"
    let digit = |index| spelt(word(tokens, index)).filter(|&digit| digit < 10);
    if word(tokens, length) == "point" && digit(length + 1).is_some() {
        (step, length) = (1.0, length + 1);
        while let Some(digit) = digit(length) {
            (value, step, length) =
                (value + f64::from(digit) * step / 10.0, step / 10.0, length + 1);
        }
    }
    let mut total_magnitude = 1.0;
    // "8.4m gallons" is no length.
    let is_scaled = |at: usize| {
        let next = word(tokens, at + 1);
        word(tokens, at) == "m"
            && next.len() > 2
            && (super::units::unit_named(next).is_some() || COUNTED.contains(&next))
    };
    while let Some(magnitude) = magnitude(word(tokens, length), is_money || is_scaled(length))
        .filter(|&next| next > total_magnitude)
    {
        (value, length, total_magnitude) = (value * magnitude, length + 1, magnitude);
        step = if magnitude == 12.0 { 1.0 } else { step * magnitude };
        if [0, 1, 2].map(|offset| word(tokens, length + offset)) == ["and", "a", "half"] {
            (value, step, length) = (value + magnitude / 2.0, magnitude / 10.0, length + 3);
        }
        // "two hundred and fifty"
        let skip = usize::from(word(tokens, length) == "and");
        let rest = tokens
            .get(length + skip..)
            .and_then(in_words)
            .filter(|_| (1e2..=1e3).contains(&magnitude));
        if let Some((rest, _, rest_length)) =
            rest.filter(|rest| word(tokens, length + skip + rest.2) != "hundred")
        {
            (value, step, length) = (value + rest, 1.0, length + skip + rest_length);
        }
    }
    value.is_finite().then_some(Numeral { value, step, magnitude: total_magnitude, length })
}

fn in_digits(word: &str) -> Option<(f64, f64, usize)> {
    let digits = word
        .starts_with(|c: char| c.is_ascii_digit())
        .then(|| word.replace(',', "").replace(SPACES, ""))?;
    let exponent = match digits.split_once('.') {
        Some((_, decimals)) => -(decimals.len().min(30) as i32),
        None => (digits.len() - digits.trim_end_matches('0').len().max(1)).min(30) as i32,
    };
    Some((digits.parse().ok()?, 10f64.powi(exponent), 1))
}

/// One word, for a number under a hundred.
fn spelt(word: &str) -> Option<u8> {
    // The library also reads "tens", "5" and the "o" of "one o five".
    if word.len() < 3 || word.ends_with('s') || !word.starts_with(char::is_alphabetic) {
        return None;
    }
    let digits = text2num::text2digits(word, &text2num::Language::english()).ok()?;
    digits.parse().ok().filter(|&value| value < 100)
}

fn in_words(tokens: &[Token]) -> Option<(f64, f64, usize)> {
    let first = spelt(word(tokens, 0))?;
    if first < 20 {
        return Some((first.into(), 1.0, 1));
    }
    let next = 1 + usize::from(word(tokens, 1) == "-");
    Some(match spelt(word(tokens, next)).filter(|ones| (1..10).contains(ones)) {
        Some(ones) => ((first + ones).into(), 1.0, next + 1),
        None => (first.into(), 10.0, 1),
    })
}

/// A share in words, as a percentage: "a third", "two-fifths", "half", "one in four".
pub fn share(tokens: &[Token]) -> Option<Numeral> {
    // Plain fractions are meant loosely: 35% is "a third".
    let loose =
        |value: f64, length| Some(Numeral { value, step: value / 10.0, magnitude: 1.0, length });
    if word(tokens, 0) == "half" {
        let is_part_of_a_word = matches!(word(tokens, 1), "-" | "a" | "an");
        return loose(50.0, 1).filter(|_| !is_part_of_a_word);
    }
    let (count, length) = match word(tokens, 0) {
        "a" => (1.0, 1),
        _ => numeral(tokens, false).map(|numeral| (numeral.value, numeral.length))?,
    };
    let next = length + usize::from(word(tokens, length) == "-");
    if let Some((name, parts)) =
        PARTS.iter().find(|(name, _)| word(tokens, next).trim_end_matches('s') == *name)
    {
        // "a third term" counts; "a third of" and "by a third" divide.
        let follower = word(tokens, next + 1);
        let divides = word(tokens, next) != *name
            || !follower.starts_with(char::is_alphabetic)
            || matches!(
                follower,
                "of" | "in" | "since" | "from" | "to" | "more" | "less" | "higher" | "lower"
            );
        return loose(100.0 * count / parts, next + 1).filter(|_| divides && count < *parts);
    }
    let mut next = match (word(tokens, length), word(tokens, length + 1)) {
        ("out", "of") => length + 2,
        ("in", _) => length + 1,
        _ => return None,
    };
    next += usize::from(word(tokens, next) == "every");
    let whole = numeral(tokens.get(next..)?, false)?;
    // "rose to 14 in 2019" is no share, and nor is "scored 3 in 20 minutes".
    let is_idiom = word(tokens, 0) != "a"
        && count < 10.0
        && (whole.value <= 10.0 || whole.step > 1.0)
        && !(1500.0..2200.0).contains(&whole.value);
    let has_unit = super::units::unit_named(word(tokens, next + whole.length)).is_some();
    loose(100.0 * count / whole.value, next + whole.length)
        .filter(|_| is_idiom && !has_unit && count < whole.value)
}
