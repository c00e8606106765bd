use super::numeral::{Numeral, Token, numeral, share, tokens, word};
use super::units::{CURRENCY_SIGNS, Dimension, Unit, unit_named};
use super::{Bound, Quantity};
use crate::text::dates;

const LONGEST_UNIT: usize = 3;

/// Longest first, so that "no more than" is not read as "more than".
#[rustfmt::skip]
const BOUNDS: &[(&str, Bound)] = &[
    ("no more than", Bound::AtMost), ("not more than", Bound::AtMost), ("no fewer than", Bound::AtLeast),
    ("no less than", Bound::AtLeast), ("in excess of", Bound::Over), ("as many as", Bound::AtMost),
    ("as much as", Bound::AtMost), ("more than", Bound::Over), ("greater than", Bound::Over),
    ("higher than", Bound::Over), ("longer than", Bound::Over), ("older than", Bound::Over), ("less than", Bound::Under), ("fewer than", Bound::Under),
    ("lower than", Bound::Under), ("younger than", Bound::Under), ("at least", Bound::AtLeast), ("at most", Bound::AtMost),
    ("up to", Bound::AtMost), ("upwards of", Bound::AtLeast), ("just over", Bound::Over), ("just under", Bound::Nearly),
    ("close to", Bound::About), ("an estimated", Bound::About), ("over", Bound::Over), ("above", Bound::Over),
    (">", Bound::Over), ("≥", Bound::AtLeast), ("under", Bound::Under), ("below", Bound::Under), ("<", Bound::Under),
    ("≤", Bound::AtMost), ("nearly", Bound::Nearly), ("almost", Bound::Nearly), ("about", Bound::About),
    ("around", Bound::About), ("roughly", Bound::About), ("approximately", Bound::About),
    ("some", Bound::About), ("~", Bound::About),
];

/// A number after one of these points to a place in a text.
const REFERENCES: [&str; 7] =
    ["§", "section", "paragraph", "clause", "chapter", "appendix", "docket"];

/// Every amount in the text, in order. Dates, and digits that are part of a name, are not amounts.
pub fn quantities(text: &str) -> Vec<Quantity> {
    let tokens = tokens(text);
    let mut dates = dates(text).into_iter().peekable();
    let mut found = Vec::new();
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        while dates.next_if(|date| date.span.end <= token.span.start).is_some() {}
        let in_date = dates.peek().is_some_and(|date| date.span.start <= token.span.start);
        match quantity_at(text, &tokens, index).filter(|_| !in_date) {
            Some((quantity, next)) => {
                found.push(quantity);
                index = next;
            }
            None => index += 1,
        }
    }
    found
}

/// A number with the unit on either side of it.
struct Amount {
    numeral: Numeral,
    unit: Option<Unit>,
    next: usize,
}

fn quantity_at(text: &str, tokens: &[Token], first: usize) -> Option<(Quantity, usize)> {
    let mut low =
        amount_at(text, tokens, first).filter(|amount| !is_label(text, tokens, first, amount))?;
    add_smaller_units(text, tokens, &mut low);
    let before = |back: usize| first.checked_sub(back).map_or("", |index| word(tokens, index));
    let (mut bound, mut lead) = BOUNDS
        .iter()
        .map(|(words, bound)| (*bound, words.split(' ').count(), words))
        .find(|(.., words)| words.rsplit(' ').zip(1..).all(|(word, back)| word == before(back)))
        .map_or((Bound::Exact, 0), |(bound, length, _)| (bound, length));
    // A cell of accounts: "Margin: (3.8%)".
    let is_bracketed =
        text[..tokens[first].span.start].ends_with(": (") && word(tokens, low.next) == ")";
    if is_bracketed || is_negative(text, tokens, first) {
        (low.numeral.value, lead) = (-low.numeral.value, 1);
    }
    let joins_range = match word(tokens, low.next) {
        "and" => before(1) == "between",
        // "from 4% to 6%" is a change, with two amounts.
        "to" => {
            before(1) != "from"
                && low.unit.is_none_or(|unit| matches!(unit.dimension, Dimension::Money(_)))
        }
        link => matches!(link, "-" | "–"),
    };
    let high = amount_at(text, tokens, low.next + 1);
    if let Some(high) =
        high.filter(|_| joins_range || (before(1) == "from" && word(tokens, low.next) == "to"))
    {
        // "from 4 to 6 million tonnes": the first number borrows the magnitude and the unit.
        let borrows = low.numeral.magnitude == 1.0
            && low.numeral.value * high.numeral.magnitude < 10.0 * high.numeral.value;
        let scale = if borrows { high.numeral.magnitude } else { 1.0 };
        if joins_range && low.numeral.value * scale < high.numeral.value {
            (bound, lead, low.next) =
                (Bound::UpTo(high.numeral.value), usize::from(before(1) == "between"), high.next);
        }
        if low.next == high.next || !joins_range {
            (low.numeral.value, low.numeral.step) =
                (low.numeral.value * scale, low.numeral.step * scale);
            low.unit = low.unit.or(high.unit);
        }
    }
    let quantity = Quantity {
        span: tokens[first - lead].span.start..tokens[low.next - 1].span.end,
        value: low.numeral.value,
        bound,
        unit: low.unit.unwrap_or(Unit::plain(Dimension::Count)),
        step: low.numeral.step,
    };
    Some((quantity, low.next))
}

/// "2 hours 15 minutes" and "four years and six months" are each one amount.
fn add_smaller_units(text: &str, tokens: &[Token], whole: &mut Amount) {
    while let Some(unit) = whole.unit.filter(|it| {
        matches!(it.dimension, Dimension::Duration | Dimension::Length | Dimension::Mass)
    }) {
        let is_joined = unit.dimension == Dimension::Duration && word(tokens, whole.next) == "and";
        let start = whole.next + usize::from(is_joined);
        let part = amount_at(text, tokens, start).and_then(|it| Some((it.unit?, it)));
        let Some((smaller, part)) = part.filter(|(its, _)| its.dimension == unit.dimension) else {
            return;
        };
        let share = smaller.size / unit.size;
        if share >= 1.0 || share * part.numeral.value >= 1.0 || whole.numeral.value.fract() != 0.0 {
            return;
        }
        whole.numeral.value += share * part.numeral.value;
        (whole.numeral.step, whole.next) = (share, part.next);
    }
}

fn amount_at(text: &str, tokens: &[Token], first: usize) -> Option<Amount> {
    let start = tokens.get(first)?.span.start;
    if let Some((sign, code)) =
        CURRENCY_SIGNS.iter().find(|(sign, _)| text[start..].starts_with(sign))
    {
        let digits = first
            + tokens[first..]
                .iter()
                .take_while(|token| token.span.end <= start + sign.len())
                .count();
        let numeral = numeral(&tokens[digits..], true).filter(|_| digits > first)?;
        return Some(Amount {
            numeral,
            unit: Some(Unit::plain(Dimension::Money(code))),
            next: digits + numeral.length,
        });
    }
    let follows_ordinal = first > 0
        && matches!(word(tokens, first - 1), "first" | "second" | "latter" | "last" | "the" | "a");
    if let Some(numeral) =
        share(&tokens[first..]).filter(|_| !(follows_ordinal && word(tokens, first) == "half"))
    {
        return Some(Amount {
            numeral,
            unit: Some(Unit::plain(Dimension::Percent)),
            next: first + numeral.length,
        });
    }
    let numeral = numeral(&tokens[first..], false)?;
    let after = first + numeral.length;
    let unit_start = after + usize::from(word(tokens, after) == "-");
    let named = (1..=LONGEST_UNIT).rev().find_map(|length| {
        let words: Vec<_> = tokens
            .get(unit_start..unit_start + length)?
            .iter()
            .map(|token| token.text.as_str())
            .collect();
        Some((unit_named(&words.join(" "))?, unit_start + length))
    });
    let (mut unit, next) = named.map_or((None, after), |(unit, next)| (Some(unit), next));
    // "5 million pounds" is far more often money than weight.
    if numeral.magnitude >= 1e6
        && matches!(word(tokens, next - 1), "pound" | "pounds")
        && word(tokens, next) != "of"
    {
        unit = Some(Unit::plain(Dimension::Money("GBP")));
    }
    Some(Amount { numeral, unit, next })
}

/// "COVID-19", "3D", "4th", "10:30", "[3]" and the "one" of "one of them" count nothing.
fn is_label(text: &str, tokens: &[Token], first: usize, amount: &Amount) -> bool {
    let (before, after) =
        (&text[..tokens[first].span.start], &text[tokens[amount.next - 1].span.end..]);
    let hangs_on_name = before
        .strip_suffix(['-', '–', ':'])
        .is_some_and(|name| name.ends_with(char::is_alphanumeric));
    let is_time =
        after.strip_prefix(':').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_footnote = before.ends_with('[') && after.starts_with(']');
    let is_pronoun =
        amount.unit.is_none() && amount.next == first + 1 && word(tokens, first) == "one";
    let is_rank = first > 0 && word(tokens, first - 1) == "top" && amount.unit.is_none();
    is_rank
        || (amount.unit.is_none() && amount.next == first + 1 && is_in_a_name(before, after))
        || hangs_on_name
        || is_time
        || is_footnote
        || is_pronoun
        || after.starts_with(char::is_alphabetic)
}

/// A bare number in a name or a reference: "Boeing 737 MAX", "a 747", "14 CFR 25", "section 4".
fn is_in_a_name(before: &str, after: &str) -> bool {
    let is_acronym = |word: &str| {
        word.chars().filter(char::is_ascii_uppercase).count() > 1
            && !word.contains(char::is_lowercase)
    };
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit() || c == '§');
    let [last, last_but_one] = {
        let mut words = before.split_whitespace().rev();
        [words.next(), words.next()].map(Option::unwrap_or_default)
    };
    let [next, next_but_one] = {
        let mut words = after.strip_prefix(' ').unwrap_or_default().split_whitespace();
        [words.next(), words.next()].map(Option::unwrap_or_default)
    };
    let is_in_a_clause = |word: &str| word.ends_with(char::is_alphabetic);
    let is_maker = last.starts_with(char::is_uppercase)
        && is_in_a_clause(last)
        && last_but_one.eq_ignore_ascii_case("the");
    let ends_its_phrase = !is_in_a_clause(next) || next_but_one.is_empty();
    let is_code = |word: &str| is_acronym(word) && !word.ends_with([',', ';']);
    REFERENCES.contains(&last.trim_start_matches('(').to_lowercase().as_str())
        || (is_code(last)
            && last_but_one.chars().all(|c| c.is_ascii_digit() || c == '(')
            && !last_but_one.is_empty())
        || (is_acronym(next) && (is_maker || matches!(last, "a" | "an" | "each")))
        || (is_code(next) && (is_number(next_but_one) || next_but_one == "part"))
        || (is_acronym(next) && ends_its_phrase && last.eq_ignore_ascii_case("the"))
}

fn is_negative(text: &str, tokens: &[Token], first: usize) -> bool {
    let before = &text[..tokens[first].span.start];
    let has_sign = before
        .strip_suffix(['-', '−'])
        .is_some_and(|rest| rest.is_empty() || rest.ends_with([' ', '(']));
    has_sign || (first > 0 && word(tokens, first - 1) == "minus")
}
