//! What may have been misread in a picture.

use std::ops::Range;

use super::Block;
use crate::text::ByteOffsets;

/// The first word of a quote that was recognised with doubt. `quote` is in UTF-16 units.
pub fn doubtful_word(text: &str, blocks: &[Block], quote: &Range<usize>) -> Option<String> {
    let word = blocks.iter().find_map(|block| {
        let Block::Picture(picture) = block else { return None };
        let mut words = picture.doubtful.iter();
        words.find(|it| (it.start as usize) < quote.end && quote.start < it.end as usize)
    })?;
    Some(text[ByteOffsets::of(text).span(word.start, word.end)?].to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::structure::{Picture, Span, blocks_within, place};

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
