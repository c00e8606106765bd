//! A form asserts only what is ticked. The file readers leave the rest out, but plain text is kept as it is.

use std::ops::Range;

use super::Quote;

/// These also stand for a lost letter or a cut in a quotation, so they count only at a line's ends.
const BOX_LIKE: [&str; 7] = ["□", "◻", "▢", "⬜", "[ ]", "[_]", "( )"];

pub fn is_unticked(quote: &Quote) -> bool {
    let passage = &quote.found.passage;
    let start = quote.span.start.saturating_sub(passage.span.start);
    has_empty_box(passage.text(), start..start + quote.span.len())
}

/// Whether a line that the span touches has one.
fn has_empty_box(text: &str, span: Range<usize>) -> bool {
    let mut next = 0;
    text.split_inclusive('\n').any(|line| {
        let start = next;
        next += line.len();
        let opening = line.trim_start_matches(|it: char| {
            it.is_whitespace() || it.is_ascii_digit() || "-*•.)".contains(it)
        });
        let is_at_an_end =
            |sign: &&str| opening.starts_with(sign) || line.trim_end().ends_with(sign);
        start < span.end
            && span.start < next
            && (line.contains('☐') || BOX_LIKE.iter().any(is_at_an_end))
    })
}

#[cfg(test)]
mod tests {
    use super::has_empty_box;

    #[test]
    fn only_the_words_on_the_line_of_an_empty_box_are_unticked() {
        let is_unticked = |text: &str| {
            let start = text.find("The exits").unwrap();
            has_empty_box(text, start..start + "The exits were clear".len())
        };
        for form in [
            "☐ The exits were clear.",
            "☒ The kitchen was clean.\r\n  2. [ ] The exits were clear.",
            "- □ We looked twice. The exits were clear.",
            "The exits were clear ☐ Yes ☒ No",
            "The exits were clear: [ ]\nThe kitchen was clean: [x]",
        ] {
            assert!(is_unticked(form), "{form}");
        }
        for asserted in [
            "☐ The kitchen was clean.\n☒ The exits were clear.\n☐ The lift worked.",
            "[x] The exits were clear.",
            "She wrote: “The exits were clear [ ] at all times.”",
        ] {
            assert!(!is_unticked(asserted), "{asserted}");
        }
    }
}
