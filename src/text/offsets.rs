//! Rust counts bytes and JavaScript counts UTF-16 units. Offsets change units here, at the edge.

use std::ops::Range;

pub fn utf16_len(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
}

pub fn utf16_span(text: &str, bytes: &Range<usize>) -> Range<usize> {
    let start = utf16_len(&text[..bytes.start]);
    start..start + utf16_len(&text[bytes.clone()])
}

/// `None` if the offset lies past the end, or inside a character.
pub fn byte_offset(text: &str, utf16_offset: usize) -> Option<usize> {
    let mut units = 0;
    for (offset, character) in text.char_indices() {
        if units >= utf16_offset {
            return (units == utf16_offset).then_some(offset);
        }
        units += character.len_utf16();
    }
    (units == utf16_offset).then_some(text.len())
}

/// For many offsets into one text.
pub struct ByteOffsets<'a> {
    text: &'a str,
    /// The UTF-16 and byte offsets after each character that is not ASCII.
    marks: Vec<(usize, usize)>,
}

impl<'a> ByteOffsets<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut marks, mut surplus) = (vec![(0, 0)], 0);
        for (start, character) in text.char_indices().filter(|(_, it)| !it.is_ascii()) {
            let end = start + character.len_utf8();
            surplus += character.len_utf8() - character.len_utf16();
            marks.push((end - surplus, end));
        }
        Self { text, marks }
    }

    /// `None` if these UTF-16 offsets are no span of the text.
    pub fn span(&self, start: u32, end: u32) -> Option<Range<usize>> {
        let [start, end] = [start as usize, end as usize].map(|offset| {
            let (units, bytes) = self.marks[self.marks.partition_point(|it| it.0 <= offset) - 1];
            bytes.saturating_add(offset - units)
        });
        self.text.get(start..end).map(|_| start..end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_convert_both_ways() {
        let text = "🌍 Café prices rose 3%. Rents fell 2%.";
        let start = text.find("Rents").unwrap();
        assert_eq!(utf16_span(text, &(start..text.len())), 24..38);
        assert_eq!(byte_offset(text, 24), Some(start));
        assert_eq!(byte_offset(text, 38), Some(text.len()));
        assert_eq!(byte_offset(text, 1), None);
        assert_eq!(byte_offset(text, 39), None);
        assert_eq!(ByteOffsets::of(text).span(24, 38), Some(start..text.len()));
        assert_eq!(ByteOffsets::of(text).span(1, 2), None);
    }
}
