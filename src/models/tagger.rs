//! From a text of any length to the names in it, one window of tokens at a time.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::host::Result;
use crate::text::{composed, is_combining_mark, sentences};

/// The model reads 512, but attention costs more for each token the longer a window is.
const WINDOW_TOKENS: usize = 160;
/// Where a window must end inside a sentence, the next one reads this many words again.
const OVERLAP_WORDS: usize = 12;
/// A word's first piece carries its label, so the tail of a very long one is not needed.
const MOST_PIECES: usize = 12;
/// A missed person costs more than a word that is hidden for nothing.
const LEAST_PERSON: f32 = 0.25;
const KINDS: [(&str, EntityKind); 4] = [
    ("PER", EntityKind::Person),
    ("ORG", EntityKind::Organization),
    ("LOC", EntityKind::Place),
    ("MISC", EntityKind::Other),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tagging {
    pub entities: Vec<Entity>,
    /// The text's words that the vocabulary has in lower case, such as "baker" but not "okafor".
    pub everyday: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entity {
    pub kind: EntityKind,
    /// In bytes.
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EntityKind {
    Person,
    Organization,
    Place,
    Other,
}

struct Word {
    span: Range<usize>,
    ids: Vec<u32>,
    kind: Option<EntityKind>,
    begins_name: bool,
}

/// `split` gives a word's token ids, and `read` the probability of each label for each token.
pub fn tag(
    text: &str,
    labels: &[&str],
    split: &dyn Fn(&str) -> Result<Vec<u32>>,
    read: &dyn Fn(&[u32]) -> Vec<Vec<f32>>,
) -> Result<Tagging> {
    let (mut words, mut everyday) = (Vec::new(), BTreeSet::new());
    for span in word_spans(text) {
        // The model knows "ë" only as one character, and macOS and many PDFs write it as two.
        let word = composed(&text[span.clone()]);
        let mut ids = split(&word)?;
        let lower = word.to_lowercase();
        // The model takes a word in capitals for an organisation, and transcripts write people so.
        if ids.len() > 1 && word.len() > 3 && !word.contains(char::is_lowercase) {
            ids = split(&word.chars().take(1).chain(lower.chars().skip(1)).collect::<String>())?;
        }
        if lower.bytes().all(|byte| byte.is_ascii_lowercase()) && split(&lower)?.len() == 1 {
            everyday.insert(lower);
        }
        ids.truncate(MOST_PIECES);
        if !ids.is_empty() {
            words.push(Word { span, ids, kind: None, begins_name: false });
        }
    }
    let starts: Vec<_> = sentences(text).into_iter().map(|sentence| sentence.start).collect();
    for window in windows(&words, &starts) {
        let words = &mut words[window];
        let odds = read(&words.iter().flat_map(|word| word.ids.clone()).collect::<Vec<_>>());
        let mut token = 0;
        for word in words {
            if word.kind != Some(EntityKind::Person)
                && let Some((kind, begins_name)) = label(&odds[token], labels)
            {
                (word.kind, word.begins_name) = (Some(kind), begins_name);
            }
            token += word.ids.len();
        }
    }
    Ok(Tagging { entities: entities(text, &words), everyday })
}

/// Runs of letters and digits, and each other mark alone, as BERT splits them.
fn word_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut is_in_word = false;
    for (at, character) in text.char_indices() {
        let is_letter = (character.is_alphanumeric() && character < '\u{2e80}')
            || is_combining_mark(character)
            || character == '\u{ad}';
        match spans.last_mut() {
            Some(span) if is_letter && is_in_word => span.end = at + character.len_utf8(),
            _ if character.is_whitespace() => {}
            _ => spans.push(at..at + character.len_utf8()),
        }
        is_in_word = is_letter;
    }
    spans
}

/// Whole sentences where they fit.
fn windows(words: &[Word], sentence_starts: &[usize]) -> Vec<Range<usize>> {
    let (mut windows, mut start) = (Vec::new(), 0);
    while start < words.len() {
        let mut tokens = 0;
        let fits = |word: &&Word| {
            tokens += word.ids.len();
            tokens <= WINDOW_TOKENS
        };
        let end = start + words[start..].iter().take_while(fits).count();
        let is_break = |&at: &usize| {
            words.get(at).is_none_or(|word| sentence_starts.binary_search(&word.span.start).is_ok())
        };
        let clean_end = (start + 1..=end).rfind(is_break);
        windows.push(start..clean_end.unwrap_or(end));
        start = clean_end.unwrap_or_else(|| end - OVERLAP_WORDS.min((end - start) / 2));
    }
    windows
}

/// The kind of name that a word is in, and whether it is that name's first word.
fn label(odds: &[f32], labels: &[&str]) -> Option<(EntityKind, bool)> {
    let share = |wanted: &dyn Fn(&str) -> bool| -> f32 {
        labels.iter().zip(odds).filter(|(label, _)| wanted(label)).map(|(_, odds)| odds).sum()
    };
    let shares = KINDS.map(|(name, kind)| (share(&|label| label.ends_with(name)), kind));
    let named: f32 = shares.iter().map(|(share, _)| share).sum();
    let kind = match shares[0] {
        (person, kind) if person >= LEAST_PERSON => kind,
        _ if named < 0.5 => return None,
        _ => shares.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?.1,
    };
    Some((kind, share(&|label| label.starts_with("B-")) > named / 2.0))
}

fn entities(text: &str, words: &[Word]) -> Vec<Entity> {
    let mut entities: Vec<Entity> = Vec::new();
    for Word { span, kind, begins_name, .. } in words {
        let Some(kind) = *kind else { continue };
        if !text[span.clone()].contains(char::is_alphanumeric) {
            continue;
        }
        let continues = |last: &&mut Entity| {
            let gap = &text[last.span.end..span.start];
            let follows_initial = last.span.len() == 1
                || text[..last.span.end].chars().rev().nth(1).is_some_and(|c| !c.is_alphabetic());
            let is_joined = match gap.trim() {
                "" => gap.len() <= 2 && gap != "\n\n" && !(*begins_name && gap.contains('\n')),
                "." => follows_initial,
                "&" => kind == EntityKind::Organization,
                _ => matches!(gap, "-" | "'" | "’"),
            };
            // The model often begins anew at a surname.
            last.kind == kind && is_joined && (!begins_name || kind == EntityKind::Person)
        };
        match entities.last_mut().filter(continues) {
            Some(last) => last.span.end = span.end,
            None => entities.push(Entity { kind, span: span.clone() }),
        }
    }
    entities
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Knows two words as a person's, and counts the tokens of its longest input.
    fn people_in(text: &str) -> (Vec<&str>, usize) {
        let longest = Cell::new(0);
        let split = |word: &str| Ok(vec![u32::from(matches!(word, "Zoë" | "Okafor")); 2]);
        let read = |ids: &[u32]| {
            longest.set(longest.get().max(ids.len()));
            ids.iter().map(|&id| vec![1.0 - id as f32, id as f32]).collect()
        };
        let tagging = tag(text, &["O", "B-PER"], &split, &read).unwrap();
        (tagging.entities.into_iter().map(|entity| &text[entity.span]).collect(), longest.get())
    }

    #[test]
    fn a_long_text_is_read_to_its_end_with_or_without_sentences() {
        for piece in ["🌍 We asked Zoë Okafor about it. ", "and then Zoë Okafor said so "] {
            let text = piece.repeat(300);
            let (people, longest) = people_in(&text);
            assert_eq!(people, ["Zoë Okafor"; 300]);
            assert!(longest <= WINDOW_TOKENS);
        }
    }

    #[test]
    fn an_accent_may_be_a_character_of_its_own() {
        assert_eq!(people_in("We met Zoe\u{308}.").0, ["Zoe\u{308}"]);
    }

    #[test]
    fn punctuation_parts_names_and_capitals_do_not_hide_them() {
        assert_eq!(people_in("Zoë, Okafor. Zoë\n\nOKAFOR:").0, ["Zoë", "Okafor", "Zoë", "OKAFOR"]);
    }
}
