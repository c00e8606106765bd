//! A text as a reader sees it: without a terminal's codes and without characters that draw nothing.

use std::ops::Range;

pub struct Visible {
    pub text: String,
    /// Each piece that was changed: its span in the new text, and in the original.
    changes: Vec<(Range<usize>, Range<usize>)>,
}

impl Visible {
    /// A code may stand inside a word or between two, so `filler` says what takes its place.
    pub fn new(original: &str, filler: &str) -> Self {
        let (mut text, mut changes, mut at) = (String::new(), Vec::new(), 0);
        while let Some(next) = original[at..].chars().next() {
            let (start, unseen) = (text.len(), unseen_length(&original[at..], next));
            let end = at + unseen.unwrap_or(next.len_utf8());
            match unseen {
                Some(_) => text.push_str(filler),
                None => text.push(narrow(next)),
            }
            if text[start..] != original[at..end] {
                changes.push((start..text.len(), at..end));
            }
            at = end;
        }
        Self { text, changes }
    }

    pub fn is_unchanged(&self) -> bool {
        self.changes.is_empty()
    }

    /// The codes on either side of the span stay outside it.
    pub fn in_original(&self, span: &Range<usize>) -> Range<usize> {
        let moved = |at: usize, passed: usize| match self.changes[..passed].last() {
            Some((new, old)) => old.end + (at - new.end),
            None => at,
        };
        let start = self.changes.partition_point(|(new, _)| new.end <= span.start);
        let end = self.changes.partition_point(|(new, _)| new.start < span.end);
        moved(span.start, start)..moved(span.end, end)
    }
}

/// The length of the code or unseen character with which a text starts.
fn unseen_length(text: &str, first: char) -> Option<usize> {
    let is_escaped = first == '\u{1b}';
    // A colour code often loses its escape character on the way.
    if let Some(code) = text[usize::from(is_escaped)..].strip_prefix('[') {
        let rest = code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';' || c == '?');
        let is_code = match is_escaped {
            true => rest.starts_with(|c: char| c.is_ascii_alphabetic()),
            false => rest.len() < code.len() && rest.starts_with('m'),
        };
        if is_code {
            return Some(text.len() - rest.len() + 1);
        }
    }
    let is_unseen = (first.is_control() && !first.is_whitespace())
        || matches!(
            first,
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
        );
    is_unseen.then(|| first.len_utf8())
}

/// Full-width letters, digits and marks, as East Asian keyboards type them, in their usual form.
fn narrow(wide: char) -> char {
    match wide {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(wide as u32 - 0xfee0).unwrap_or(wide),
        _ => wide,
    }
}
