//! Where sentences end. Unicode's own rules split after every "Dr." and "et al.", so these are ours.

use std::ops::Range;

use super::WordSet;
use super::language::goes_on_after_stop;

const STOPS: &[char] = &['.', '!', '?', '…'];
const FULL_WIDTH_STOPS: &[char] = &['。', '！', '？'];
const BULLETS: &[char] = &['•', '◦', '▪', '⁃'];
const OPENERS: &[char] = &['"', '\'', '“', '‘', '«', '„', '¿', '¡', '(', '['];
const CLOSERS: &[char] = &['"', '\'', '”', '’', '»', '“', ')', ']', '」'];

/// These stand before a name or an example, so a sentence never ends with one.
static LEAD_INS: WordSet = WordSet::new(include_str!("../../lang/en/lead-ins.txt"));

/// These end a sentence only when the next word is one that sentences start with.
static ABBREVIATIONS: WordSet = WordSet::new(include_str!("../../lang/en/abbreviations.txt"));

/// Ordinary words too, so they count as abbreviations only before a number.
static NUMBER_LABELS: WordSet = WordSet::new(include_str!("../../lang/en/number-labels.txt"));

static SENTENCE_STARTERS: WordSet =
    WordSet::new(include_str!("../../lang/en/sentence-starters.txt"));

/// The span of each sentence, without the white space around it.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    let mut position = 0;
    while let Some(character) = text[position..].chars().next() {
        let mut next = position + character.len_utf8();
        let ends = if character == '\n' {
            line_break_ends_sentence(&text[start..position], &text[next..])
        } else if character == ' ' {
            starts_next_item(&text[start..position], &text[next..])
        } else if FULL_WIDTH_STOPS.contains(&character) {
            next = skip(text, next, CLOSERS);
            true
        } else if STOPS.contains(&character) {
            next = skip_footnote_marks(text, skip(text, skip(text, next, STOPS), CLOSERS));
            stop_ends_sentence(&text[start..position], &text[position..next], &text[next..])
        } else {
            false
        };
        if ends {
            spans.extend(trimmed(text, start..next));
            start = next;
        }
        position = next;
    }
    spans.extend(trimmed(text, start..text.len()));
    spans
}

fn trimmed(text: &str, span: Range<usize>) -> Option<Range<usize>> {
    let rest = text[span.clone()].trim_start();
    let start = span.end - rest.len();
    (!rest.is_empty()).then(|| start..start + rest.trim_end().len())
}

fn skip(text: &str, from: usize, characters: &[char]) -> usize {
    text.len() - text[from..].trim_start_matches(characters).len()
}

/// "rose.[3][4] Next" ends after the marks.
fn skip_footnote_marks(text: &str, mut from: usize) -> usize {
    while let Some(inside) = text[from..].strip_prefix('[') {
        let digits = inside.bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 || !inside[digits..].starts_with(']') {
            break;
        }
        from += digits + 2;
    }
    from
}

/// Text wrapped at a fixed width goes on over a line break. Headings, list items and rows do not.
fn line_break_ends_sentence(before: &str, after: &str) -> bool {
    const WRAPPED_LINE_CHARS: Range<usize> = 55..101;
    let line = before.rsplit('\n').next().unwrap_or_default().trim();
    let next_line = after.trim_start_matches([' ', '\t', '\r']);
    if line.starts_with('#')
        || next_line.starts_with(['\n', '#', '|'])
        || starts_list_item(next_line)
    {
        return true;
    }
    let ends_open = line.ends_with(',')
        || line
            .rsplit(' ')
            .next()
            .is_some_and(|word| word.starts_with(char::is_lowercase) && super::is_stop_word(word));
    let looks_wrapped =
        WRAPPED_LINE_CHARS.contains(&line.chars().count()) && !line.ends_with([':', '|']);
    !(next_line.starts_with(char::is_lowercase) || ends_open || looks_wrapped)
}

fn starts_list_item(line: &str) -> bool {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = (1..=2).contains(&(line.len() - after_number.len()))
        && (after_number.starts_with(". ") || after_number.starts_with(") "));
    numbered || line.starts_with(BULLETS) || line.starts_with("- ") || line.starts_with("* ")
}

/// The number of an item that opens like "2. ", "2.) " or "• 2) ", and the words after it.
fn item_number(text: &str) -> Option<(u8, &str)> {
    let text =
        text.strip_prefix(BULLETS).map_or(text, |rest| rest.strip_prefix(' ').unwrap_or(rest));
    let (number, rest) = text.split_at(text.bytes().take(2).take_while(u8::is_ascii_digit).count());
    let words = [". ", ".) ", ") "].into_iter().find_map(|mark| rest.strip_prefix(mark))?;
    Some((number.parse().ok()?, words))
}

/// A list that was run into one line. In "1. It rose to 2. Then" the 2 is no item.
fn starts_next_item(before: &str, after: &str) -> bool {
    let Some((number, words)) = item_number(after) else { return false };
    let last_word = before.rsplit(' ').next().unwrap_or_default();
    item_number(before.trim_start()).is_some_and(|(previous, _)| previous + 1 == number)
        && words.starts_with(char::is_uppercase)
        && last_word.starts_with(char::is_lowercase)
        && !super::is_stop_word(last_word)
}

fn stop_ends_sentence(before: &str, stop: &str, after: &str) -> bool {
    if !after.starts_with(char::is_whitespace) {
        return false;
    }
    let after = after.trim_start();
    let next_word = after.trim_start_matches(OPENERS).split(|c: char| !c.is_alphanumeric()).next();
    let next_word = next_word.unwrap_or_default();
    let starts_in_lower_case = next_word.starts_with(char::is_lowercase)
        && !next_word.contains(|c: char| c.is_uppercase() || c.is_numeric());
    let is_omission = before.ends_with('[');
    if starts_in_lower_case
        || (is_omission && after.starts_with('('))
        || after.starts_with(['.', ',', ';', ':'])
    {
        return false;
    }
    let is_ellipsis = stop.starts_with("..") || stop.starts_with('…') || before.ends_with(". ");
    if is_ellipsis {
        return ellipsis_ends_sentence(before, stop);
    }
    !stop.starts_with('.') || full_stop_ends_sentence(before, after, next_word)
}

/// Three dots leave words out. A fourth is the sentence's own full stop.
fn ellipsis_ends_sentence(before: &str, stop: &str) -> bool {
    let earlier = &before[before.trim_end_matches(['.', ' ']).len()..];
    let dots =
        earlier.matches('.').count() + stop.matches('.').count() + 3 * stop.matches('…').count();
    dots != 3 || stop.ends_with(['"', '”'])
}

fn full_stop_ends_sentence(before: &str, after: &str, next_word: &str) -> bool {
    let mut earlier_words = before.split_whitespace().rev();
    let word = earlier_words.next().unwrap_or_default().trim_start_matches(OPENERS);
    let previous_word = earlier_words.next();
    let lower = word.to_lowercase();
    let number = word.trim_start_matches(BULLETS);
    let is_list_number = previous_word.is_none_or(|word| word.starts_with(BULLETS))
        && number.len() <= 2
        && number.bytes().all(|b| b.is_ascii_digit());
    let labels_number = NUMBER_LABELS.has(&lower) && next_word.starts_with(char::is_numeric);
    if is_list_number
        || labels_number
        || (LEAD_INS.has(&lower) && word != "V" && word != "ms" && word != "MS")
    {
        return false;
    }
    let is_initials = word
        .split('.')
        .all(|part| part.chars().count() == 1 && part.starts_with(char::is_alphabetic));
    if !is_initials && !ABBREVIATIONS.has(&lower) {
        return !goes_on_after_stop(before, after);
    }
    // A lone capital after an ordinary word is a label ("vitamin D.") or a pronoun more often than an initial.
    let is_pronoun =
        word == "I" && previous_word.is_some_and(|word| word.starts_with(char::is_lowercase));
    let next_is_initial = next_word.len() == 1 && after[1..].starts_with('.');
    is_pronoun || (SENTENCE_STARTERS.has(next_word) && !next_is_initial)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_only_where_a_reader_would() {
        let cases: &[&[&str]] = &[
            &["Okafor et al. [2019] counted 40 nests in the U.S. Midwest."],
            &["🌍 Café prices rose 3%.", "Rents fell 2%."],
            &["Dr. J. A. Reck left the U.K.", "He returned on Jan. 5 at 9.30 a.m. by train."],
            &["Tolls rose.[3][12]", "See fig. 2 for Acme Inc. shares.", "Did they?", "No."],
            &["\"We will not … Close it,\" she said.", "\"Never!\"", "Then she left."],
            &["1. Fares fell by 2.5%.", "p53 was not involved."],
            &["• 1. Cut fares", "• 2. Raise tolls to 3.", "Then wait."],
            &["\"Tolls fell [...]\" (Reck 12)."],
            &["价格上涨了。", "租金下降了。"],
        ];
        for expected in cases {
            let text = expected.join(" ");
            let found: Vec<_> = sentences(&text).into_iter().map(|span| &text[span]).collect();
            assert_eq!(found, *expected);
        }
    }

    #[test]
    fn headings_and_list_items_stand_alone_but_wrapped_lines_join() {
        let text = "# Fares\nUp 5\n20 shops shut\n- one\n- two\n\nThe council met on Monday and, after a long debate, asked Mayor\nVarga to cut\nfares.";
        let found: Vec<_> = sentences(text).into_iter().map(|span| &text[span]).collect();
        assert_eq!(found[..5], ["# Fares", "Up 5", "20 shops shut", "- one", "- two"]);
        assert_eq!(found.len(), 6);
    }
}
