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
    }
}
