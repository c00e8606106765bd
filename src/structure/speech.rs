//! Who says which words: from a reader's turns, or else from a transcript's own labels.

use std::ops::Range;

use super::Block;
use crate::text::{ByteOffsets, Cues, words};

/// These stand before a colon at the head of a document, and are nobody's name.
const FIELDS: &str = "subject|from|to|cc|date|sent|re|note|notes|panel|present|speaking|speakers|participants|attendees|apologies|source|sources|title|location|venue|time|contact|table|figure|item|summary|update|agenda|transcript|chair's|email|phone|tel";
const PARTICLES: &str = "van|von|de|der|den|del|da|di|la|le|al|bin";
const LONGEST_LABEL: usize = 6;
/// In bytes.
const LONGEST_TURN: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Speech {
    /// In bytes, without the label.
    pub span: Range<usize>,
    pub speaker: Option<String>,
    pub is_captioned: bool,
}

/// In the order of the text.
pub fn speeches(text: &str, blocks: &[Block]) -> Vec<Speech> {
    let offsets = ByteOffsets::of(text);
    let turns = blocks.iter().filter_map(|block| match block {
        Block::Turn(turn) => Some(Speech {
            span: offsets.span(turn.span.start, turn.span.end)?,
            speaker: turn.speaker.clone(),
            is_captioned: turn.is_captioned,
        }),
        _ => None,
    });
    let turns: Vec<_> = turns.collect();
    if turns.is_empty() { labelled(text) } else { turns }
}

/// The labelled turns near one part of a text, however long that text is.
pub(super) fn labelled_around(text: &str, part: &Range<usize>) -> Vec<Speech> {
    let from = text.floor_char_boundary(part.start.saturating_sub(LONGEST_TURN));
    let all = labelled(&text[from..text.ceil_char_boundary(part.end + LONGEST_TURN)]).into_iter();
    all.map(|it| Speech { span: from + it.span.start..from + it.span.end, ..it }).collect()
}

/// A turn lasts until the next label or heading. One label alone makes no transcript.
fn labelled(text: &str) -> Vec<Speech> {
    let mut all: Vec<Speech> = Vec::new();
    let (mut start, mut is_open) = (0, false);
    for line in text.split_inclusive('\n') {
        let end = start + line.trim_end().len();
        let awaits_words = all.last().is_some_and(|last| last.span.is_empty());
        if let Some((speaker, at)) = label(line).filter(|_| !awaits_words) {
            let span = (start + at).min(end)..end;
            all.push(Speech { span, speaker: Some(speaker.to_owned()), is_captioned: false });
            is_open = true;
        } else if line.starts_with('#') {
            is_open = false;
        } else if let Some(last) = all.last_mut().filter(|_| is_open && end > start) {
            last.span = if last.span.is_empty() { start } else { last.span.start }..end;
        }
        start += line.len();
    }
    if all.len() < 2 { Vec::new() } else { all }
}

/// The name in "Ada Reck: …", "[10:02] RECK (mayor): …" or "Ada Reck  10:02", and where the words start.
fn label(line: &str) -> Option<(&str, usize)> {
    let is_clock = |c: char| c.is_ascii_digit() || ":.[]() \t\r\n".contains(c);
    let rest = line.trim_start_matches(is_clock);
    let untimed = rest.trim_end_matches(is_clock);
    let is_timed_heading = rest[untimed.len()..].contains(':') && !untimed.contains(':');
    let (name, words_start) =
        match rest.find(": ").or_else(|| rest.trim_end().strip_suffix(':').map(str::len)) {
            Some(colon) => (&rest[..colon], line.len() - rest[colon + 1..].trim_start().len()),
            None if is_timed_heading => (untimed, line.len()),
            None => return None,
        };
    let name = name.split(['(', '[', ',']).next()?.trim();
    let is_name_word =
        |word: &str| !word.starts_with(char::is_lowercase) || Cues::of(word).any(PARTICLES);
    let is_name = name.starts_with(char::is_uppercase)
        && words(name).count() <= LONGEST_LABEL
        && name.split_whitespace().all(is_name_word)
        && Cues::of(name).position(FIELDS).is_none();
    is_name.then_some((name, words_start))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(text: &str) -> Vec<(String, &str)> {
        let all = speeches(text, &[]).into_iter();
        all.map(|it| (it.speaker.unwrap(), &text[it.span])).collect()
    }

    #[test]
    fn labels_are_read_in_the_forms_that_transcripts_have() {
        let expected = [("Ada Reck".to_owned(), "No.\n\nNever."), ("OKE".to_owned(), "Why: cost.")];
        for text in [
            "Panel: Ada Reck, Tom Oke\n\nAda Reck: No.\n\nNever.\nOKE: Why: cost.",
            "[00:01:02] Ada Reck (mayor): No.\n\nNever.\n[00:01:09] OKE: Why: cost.\n",
            "Ada Reck  1:02\nNo.\n\nNever.\n\nOKE:\nWhy: cost.",
        ] {
            assert_eq!(heard(text), expected, "{text}");
        }
        assert_eq!(heard("From: Ada Reck\nSubject: Fares\n\nGood News: fares fell."), []);
    }
}
