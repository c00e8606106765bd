//! What may have been misread in a picture.

use std::ops::Range;

use super::{Block, Picture, Span};
use crate::text::{ByteOffsets, utf16_len, words};

/// Recognition can be sure of one of a group where another was printed.
const LOOK_ALIKES: [&[&str]; 7] = [
    &["0", "3", "5", "6", "8", "9"],
    &["1", "7"],
    &["1", "I", "i", "l"],
    &["", "."],
    &["m", "rn"],
    &["d", "cl"],
    &["c", "e"],
];

/// The first word of a quote that was recognised with doubt. `quote` is in UTF-16 units.
pub fn doubtful_word(text: &str, blocks: &[Block], quote: &Range<usize>) -> Option<String> {
    let mut all = pictures(blocks).flat_map(|picture| &picture.doubtful);
    let word = all.find(|it| (it.start as usize) < quote.end && quote.start < it.end as usize)?;
    Some(text[ByteOffsets::of(text).span(word.start, word.end)?].to_owned())
}

/// The first recognised figure or name of a quote that one look-alike parts from the statement's.
pub fn look_alike(
    text: &str,
    blocks: &[Block],
    quote: &Range<usize>,
    statement: &str,
) -> Option<String> {
    pictures(blocks).find_map(|Picture { span, .. }| {
        let (start, end) = (span.start.max(quote.start as u32), span.end.min(quote.end as u32));
        let part = (start < end).then(|| ByteOffsets::of(text).span(start, end))??;
        let (read, said) = (figures_and_names(&text[part]), figures_and_names(statement));
        let missed: Vec<_> = said.iter().filter(|it| !read.contains(it)).collect();
        let mut others = read.iter().filter(|it| !said.contains(it));
        others.find(|read| missed.iter().any(|said| look_alike_words(read, said))).cloned()
    })
}

/// The doubtful words of a text. Nothing if none of it was read from a picture.
pub fn doubtful_words<'a>(text: &'a str, blocks: &[Block]) -> Option<Vec<&'a str>> {
    pictures(blocks).next()?;
    let offsets = ByteOffsets::of(text);
    let spans = pictures(blocks).flat_map(|picture| &picture.doubtful);
    Some(spans.filter_map(|it| Some(&text[offsets.span(it.start, it.end)?])).collect())
}

/// For a recognised text that has kept only its doubtful words, and not their places.
pub fn picture_of(text: &str, doubtful_words: &[String]) -> Block {
    let (mut doubtful, mut end) = (Vec::new(), 0);
    for word in text.split_inclusive(char::is_whitespace) {
        let start = end;
        end += utf16_len(word) as u32;
        if doubtful_words.iter().flat_map(|it| it.split_whitespace()).any(|it| word.contains(it)) {
            doubtful.push(Span { start, end: start + utf16_len(word.trim_end()) as u32 });
        }
    }
    Block::Picture(Picture { span: Span { start: 0, end }, doubtful, ..Picture::default() })
}

pub fn pictures(blocks: &[Block]) -> impl Iterator<Item = &Picture> {
    blocks.iter().filter_map(|block| match block {
        Block::Picture(picture) => Some(picture),
        _ => None,
    })
}

/// A figure comes without its commas and its unit, which a statement may write in its own way.
fn figures_and_names(text: &str) -> Vec<String> {
    let bare = |word: &str| match word.chars().next()? {
        '0'..='9' => Some(word.trim_end_matches(char::is_alphabetic).replace(',', "")),
        first => first.is_uppercase().then(|| word.to_owned()),
    };
    words(text).filter_map(|word| bare(word.text)).collect()
}

fn look_alike_words(read: &str, said: &str) -> bool {
    let is_swap = |from: &str, to: &str| {
        let mut places = read.match_indices(from).map(|(at, _)| at);
        places.any(|at| [&read[..at], to, &read[at + from.len()..]].concat() == said)
    };
    LOOK_ALIKES
        .iter()
        .any(|group| group.iter().any(|from| group.iter().any(|to| is_swap(from, to))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::structure::{blocks_within, place};

    #[test]
    fn one_look_alike_in_a_figure_or_a_name_is_a_doubt() {
        let text = "In 1922 Homby paid £43m for 25 of 1,200 tons.";
        let (blocks, quote) = ([picture_of(text, &[])], 0..utf16_len(text));
        let found = |statement| look_alike(text, &blocks, &quote, statement);
        assert_eq!(found("It cost £48 million.").unwrap(), "43");
        assert_eq!(found("He bought 2.5 tons.").unwrap(), "25");
        assert_eq!(found("Hornby paid.").unwrap(), "Homby");
        for other in ["It cost £34m.", "In 1924, Hanby paid.", "1200 tons", "£43m, not £48m"] {
            assert_eq!(found(other), None, "{other}");
        }
        assert_eq!(look_alike(text, &[], &quote, "It cost £48m."), None);
        assert_eq!(look_alike(text, &blocks, &(0..13), "It cost £48m."), None);
    }

    #[test]
    fn doubtful_words_find_their_places_again() {
        let text = "Ösk paid £486m\nto Kerr.";
        let blocks = [picture_of(text, &["£486m".into(), "Kerr.".into()])];
        assert_eq!(doubtful_words(text, &blocks).unwrap(), ["£486m", "Kerr."]);
        assert_eq!(doubtful_words(text, &[]), None);
    }

    #[test]
    fn a_passage_keeps_its_doubtful_words_and_its_quotes_say_where_they_are_from() {
        let text = "Typed in Ösk.\n\nTolls fell. It cost £486m.";
        let (span, doubtful) = (Span { start: 15, end: 41 }, vec![Span { start: 35, end: 40 }]);
        let blocks = [Block::Picture(Picture { span, doubtful, ..Picture::default() })];
        let passage = text.find("Tolls").unwrap()..text.len();
        let (words, own) = (&text[passage.clone()], blocks_within(text, &blocks, &passage));
        assert_eq!(doubtful_word(words, &own, &(12..26)).unwrap(), "£486m");
        assert_eq!(doubtful_word(words, &own, &(0..11)), None);
        assert_eq!(blocks_within(words, &own, &(0..words.len())), own);
        assert_eq!(place(text, &blocks, &passage).unwrap(), "read from a picture");
        assert_eq!(place(text, &blocks, &(0..5)), None);
    }
}
