//! Cuts a document into passages.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use unicode_segmentation::UnicodeSegmentation;

use super::digest::sha256_hex;
use super::{Document, Passage};
use crate::text::sentences;

/// With its title, a passage of this size fits the embedder's 256 tokens.
const FULL_SIZE: usize = 800;
/// Anything shorter says too little to be judged alone.
const SCRAP_SIZE: usize = 200;
const ID_DIGITS: usize = 12;

// A passage costs the square of the room it leaves unused. These are on the same scale.
const SCRAP_COST: u64 = 500 * 500;
const CUT_IN_LINE_COST: u64 = 550 * 550;
const CUT_AT_LINE_END_COST: u64 = 400 * 400;

/// Whole sentences, evenly shared out. A heading starts a passage, and only white space is left out.
pub fn passages(document: &Rc<Document>) -> Vec<Passage> {
    let text = &document.text;
    let mut repeats = HashMap::<String, usize>::new();
    let runs = sections(text).into_iter().flat_map(|section| runs(text, &pieces(text, &section)));
    runs.flat_map(|run| join(text, &run))
        .map(|span| {
            let words: Vec<_> = text[span.clone()].split_whitespace().collect();
            let mut id = sha256_hex(words.join(" ").as_bytes())[..ID_DIGITS].to_owned();
            let count = repeats.entry(id.clone()).or_default();
            *count += 1;
            if *count > 1 {
                id = format!("{id}-{count}");
            }
            Passage { id, document: document.clone(), span }
        })
        .collect()
}

/// One or more headings, and the text under them.
struct Section {
    span: Range<usize>,
    body_start: usize,
}

fn sections(text: &str) -> Vec<Section> {
    let mut sections = Vec::new();
    let (mut start, mut position) = (0, 0);
    let mut body_start = None;
    for line in text.split_inclusive('\n') {
        if is_heading(line) {
            if let Some(body_start) = body_start.take() {
                sections.push(Section { span: start..position, body_start });
                start = position;
            }
        } else if !line.trim().is_empty() {
            body_start.get_or_insert(position);
        }
        position += line.len();
    }
    sections.push(Section { span: start..position, body_start: body_start.unwrap_or(position) });
    sections
}

fn is_heading(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with([' ', '\t'])
}

/// In characters. One from a script such as Chinese is a whole token, so it counts as four.
fn size(text: &str) -> usize {
    text.chars().map(|c| if c.len_utf8() > 2 && c.is_alphabetic() { 4 } else { 1 }).sum()
}

/// The spans that are never cut: sentences, and the parts of one too long for a passage.
fn pieces(text: &str, section: &Section) -> Vec<Range<usize>> {
    let offset = section.span.start;
    let mut pieces: Vec<_> = sentences(&text[section.span.clone()])
        .into_iter()
        .flat_map(|span| break_up(text, offset + span.start..offset + span.end))
        .collect();
    let headings = pieces.partition_point(|piece| piece.end <= section.body_start);
    if headings < pieces.len() && size(&text[offset..section.body_start]) <= SCRAP_SIZE {
        pieces[headings].start = pieces[0].start;
        pieces.drain(..headings);
    }
    pieces
}

/// Even parts of a sentence, cut at a space where there is one near.
fn break_up(text: &str, sentence: Range<usize>) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = sentence.start;
    let mut left = size(&text[sentence.clone()]);
    while left > FULL_SIZE {
        let rest = &text[start..sentence.end];
        let part = rest[..cut_near(rest, left / left.div_ceil(FULL_SIZE))].trim_end();
        parts.push(start..start + part.len());
        let next = sentence.end - rest[part.len()..].trim_start().len();
        left -= size(&text[start..next]);
        start = next;
    }
    parts.push(start..sentence.end);
    parts
}

fn cut_near(text: &str, wanted_size: usize) -> usize {
    let mut taken = 0;
    let beyond = text.char_indices().find(|&(index, c)| {
        taken += size(&text[index..index + c.len_utf8()]);
        taken > wanted_size
    });
    let head = &text[..beyond.map_or(text.len(), |(index, _)| index)];
    let is_near = |index: &usize| *index > head.len() / 2;
    let space = head.rfind(char::is_whitespace).filter(is_near);
    let letter = || head.grapheme_indices(true).next_back().map(|(index, _)| index).filter(is_near);
    space.or_else(letter).unwrap_or(head.len())
}

/// Two long paragraphs never share a passage, so an edit in one leaves the other's ids alone.
fn runs(text: &str, pieces: &[Range<usize>]) -> Vec<Vec<Range<usize>>> {
    let is_long = |paragraph: &[Range<usize>]| {
        2 * size(&text[paragraph[0].start..paragraph[paragraph.len() - 1].end]) >= FULL_SIZE
    };
    let paragraphs: Vec<_> =
        pieces.chunk_by(|a, b| text[a.end..b.start].matches('\n').count() < 2).collect();
    paragraphs.chunk_by(|a, b| !(is_long(a) && is_long(b))).map(<[_]>::concat).collect()
}

/// Joins pieces into the passages that cost least, as a typesetter breaks lines.
fn join(text: &str, pieces: &[Range<usize>]) -> Vec<Range<usize>> {
    let gap_after = |index: usize| {
        pieces.get(index + 1).map_or("\n\n", |next| &text[pieces[index].end..next.start])
    };
    let sizes: Vec<_> = (0..pieces.len())
        .map(|index| (size(&text[pieces[index].clone()]), gap_after(index).len()))
        .collect();
    // For each count of pieces: the least cost, and the first piece of the last passage.
    let mut best = vec![(0, 0)];
    for last in 0..pieces.len() {
        let cut_cost = match gap_after(last).matches('\n').count() {
            0 => CUT_IN_LINE_COST,
            1 => CUT_AT_LINE_END_COST,
            _ => 0,
        };
        let mut cheapest = (u64::MAX, last);
        let mut total = 0;
        for first in (0..=last).rev() {
            total += sizes[first].0 + if first < last { sizes[first].1 } else { 0 };
            if total > FULL_SIZE && first < last {
                break;
            }
            let unused = FULL_SIZE.saturating_sub(total) as u64;
            let scrap_cost = if total < SCRAP_SIZE { SCRAP_COST } else { 0 };
            cheapest = cheapest.min((best[first].0 + unused.pow(2) + scrap_cost + cut_cost, first));
        }
        best.push(cheapest);
    }
    let mut spans = Vec::new();
    let mut count = pieces.len();
    while count > 0 {
        let first = best[count].1;
        spans.push(pieces[first].start..pieces[count - 1].end);
        count = first;
    }
    spans.reverse();
    spans
}
