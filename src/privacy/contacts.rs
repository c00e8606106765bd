//! Phone numbers and personal e-mail addresses.

use std::ops::Range;

use super::atoms::keys;
use crate::text::WordSet;

/// Mailboxes that are nobody's own.
static DESKS: WordSet = WordSet::new(
    "admin contact enquiries help info inquiries media news noreply office press sales support",
);
static PHONE_CUES: WordSet =
    WordSet::new("call cell dial fax landline mobile phone ring tel telephone whatsapp");
const CUE_BYTES: usize = 32;
/// E.164 allows no more.
const MOST_DIGITS: usize = 15;

pub fn emails(text: &str) -> Vec<Range<usize>> {
    let is_local = |c: char| c.is_alphanumeric() || "._%+-'".contains(c);
    let is_domain = |c: char| c.is_alphanumeric() || ".-".contains(c);
    let around = |(at, _)| {
        let before: &str = &text[..at];
        let local = &before[before.trim_end_matches(is_local).len()..];
        let local = local.trim_start_matches(['.', '\'']);
        let after = &text[at + 1..];
        let domain = &after[..after.len() - after.trim_start_matches(is_domain).len()];
        let domain = domain.trim_end_matches(['.', '-']);
        let has_ending = domain.rsplit_once('.')?.1.starts_with(char::is_alphabetic);
        (has_ending && !local.is_empty() && !DESKS.has(&local.to_lowercase()))
            .then(|| at - local.len()..at + 1 + domain.len())
    };
    text.match_indices('@').filter_map(around).collect()
}

pub fn phones(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.match_indices(|c: char| c.is_ascii_digit() || c == '+' || c == '(') {
        let mut before = text[..start].chars().rev();
        let (near, far) = (before.next().unwrap_or(' '), before.next().unwrap_or(' '));
        let is_inside = near.is_numeric() || (".,/-".contains(near) && far.is_ascii_digit());
        if is_inside || found.last().is_some_and(|last| start < last.end) {
            continue;
        }
        let (length, groups) = digit_groups(&text[start..]);
        let span = start..start + length;
        if is_phone(text, &span, &groups) && !is_in_id(text, &span) {
            found.push(span);
        }
    }
    found
}

/// Whether it is part of a digest or a DOI. A number that touches any other word is still a number.
fn is_in_id(text: &str, span: &Range<usize>) -> bool {
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let lead = before.trim_end_matches(char::is_alphanumeric);
    let tail = after.trim_start_matches(char::is_alphanumeric);
    let word = &text[lead.len()..text.len() - tail.len()];
    let is_digest = word.len() > span.len() && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let registrant = lead.strip_suffix('/').map(|it| it.trim_end_matches(char::is_numeric));
    is_digest || registrant.is_some_and(|it| it.ends_with("10."))
}

/// The length of the number at the start of a text, and that of each of its groups of digits.
fn digit_groups(text: &str) -> (usize, Vec<usize>) {
    let (mut length, mut groups) = (0, Vec::new());
    let mut rest = text.trim_start_matches(['(', '+']);
    loop {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = rest.len() - after.len();
        if digits == 0 || groups.iter().sum::<usize>() + digits > MOST_DIGITS {
            return (length, groups);
        }
        groups.push(digits);
        length = text.len() - after.len();
        let marks = [") ", ")-", " (", " - ", ")", "(", " ", "\u{a0}", "-", "‑", "–", ".", "/"];
        match marks.iter().find_map(|mark| after.strip_prefix(mark)) {
            Some(next) => rest = next,
            None => return (length, groups),
        }
    }
}

/// A figure is evidence, so a number counts only with a phone's shape or a word that announces it.
fn is_phone(text: &str, span: &Range<usize>, groups: &[usize]) -> bool {
    let (number, digits) = (&text[span.clone()], groups.iter().sum::<usize>());
    let is_decimal = number.contains('.') && (groups.len() == 2 || number.contains(' '));
    let is_date = matches!(groups, [4, 2, 2, ..] | [1 | 2, 1 | 2, 4, ..] | [4, 4])
        && number.contains(['-', '–', '.', '/'])
        && !number.starts_with('+');
    let is_bracketed = number.starts_with('(');
    if digits < 7 || is_decimal || is_date || (is_bracketed && !number.contains(')')) {
        return false;
    }
    let is_thousands = groups[0] <= 3 && groups[1..].iter().all(|&group| group == 3);
    let follows_figure = text[..span.start].trim_end().ends_with(|c: char| c.is_ascii_digit());
    let lead = &text[text.ceil_char_boundary(span.start.saturating_sub(CUE_BYTES))..span.start];
    let bare = number.trim_start_matches('(');
    (bare.starts_with('+') && digits >= 8)
        || (bare.starts_with('0') && digits >= 9 && !(is_thousands && follows_figure))
        || matches!(groups, [3, 3, 4, ..] | [1, 3, 3, 4, ..])
        || (!number.ends_with("000") && keys(lead).iter().any(|word| PHONE_CUES.has(word)))
}
