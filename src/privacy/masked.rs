//! A text with its replacements, and offsets between it and the original.

use std::ops::Range;

use serde::Serialize;

use crate::text::utf16_len;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum HiddenKind {
    Person,
    Organization,
    Phone,
    Email,
}

#[derive(Clone, Debug)]
pub struct Swap {
    pub kind: HiddenKind,
    /// In bytes of the original, and of the new text.
    pub from: Range<usize>,
    pub to: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Masked {
    pub text: String,
    pub swaps: Vec<Swap>,
}

/// A text as it leaves the device.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Anonymized {
    pub text: String,
    pub spans: Vec<ReplacedSpan>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReplacedSpan {
    pub kind: HiddenKind,
    /// In UTF-16 units of the original.
    pub start: usize,
    pub end: usize,
    pub replacement: String,
    /// Where the replacement starts in the new text.
    pub new_start: usize,
}

impl Masked {
    /// Of two spans that overlap, the first takes in the second.
    pub(super) fn new(original: &str, mut hidden: Vec<(Range<usize>, HiddenKind, &str)>) -> Self {
        hidden.sort_by_key(|(span, ..)| span.start);
        let (mut masked, mut done) = (Self::default(), 0);
        for (from, kind, replacement) in hidden {
            let end = from.end.max(done);
            match masked.swaps.last_mut() {
                Some(last) if from.start < done => last.from.end = end,
                _ => {
                    masked.text += &original[done..from.start];
                    let to = masked.text.len()..masked.text.len() + replacement.len();
                    masked.text += replacement;
                    masked.swaps.push(Swap { kind, from, to });
                }
            }
            done = end;
        }
        masked.text += &original[done..];
        masked
    }

    /// Where a span of the original is now. One that cuts a name takes in its whole replacement.
    pub fn forward(&self, span: &Range<usize>) -> Range<usize> {
        carried(span, self.swaps.iter().map(|swap| (&swap.from, &swap.to)))
    }

    pub(super) fn backward(&self, span: &Range<usize>) -> Range<usize> {
        carried(span, self.swaps.iter().map(|swap| (&swap.to, &swap.from)))
    }

    pub fn described(self, original: &str) -> Anonymized {
        let (mut done, mut end, mut new_end) = (0, 0, 0);
        let span = |swap: &Swap| {
            let (kept, replacement) =
                (&original[done..swap.from.start], &self.text[swap.to.clone()]);
            let (start, new_start) = (end + utf16_len(kept), new_end + utf16_len(kept));
            done = swap.from.end;
            end = start + utf16_len(&original[swap.from.clone()]);
            new_end = new_start + replacement.len();
            ReplacedSpan {
                kind: swap.kind,
                start,
                end,
                replacement: replacement.to_owned(),
                new_start,
            }
        };
        Anonymized { spans: self.swaps.iter().map(span).collect(), text: self.text }
    }
}

fn carried<'a>(
    span: &Range<usize>,
    swaps: impl Iterator<Item = (&'a Range<usize>, &'a Range<usize>)>,
) -> Range<usize> {
    let mut moved = span.clone();
    for (here, there) in swaps.take_while(|(here, _)| here.start < span.end) {
        if here.end <= span.start {
            moved.start = there.end + (span.start - here.end);
        } else if here.start <= span.start {
            moved.start = there.start;
        }
        moved.end = there.end + span.end.saturating_sub(here.end);
    }
    moved
}
