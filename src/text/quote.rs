use std::ops::Range;

/// Where a quote stands in a text. Only white space, the style of quote marks, ligatures and
/// hyphens at line ends may differ, and the quote may not start or end inside a word or number.
pub fn anchor(text: &str, quote: &str) -> Option<Range<usize>> {
    let wanted: String =
        fold(quote, Hyphens::Keep).into_iter().map(|(character, _)| character).collect();
    let wanted = wanted.trim();
    if !wanted.contains(char::is_alphanumeric) {
        return None;
    }
    [Hyphens::Keep, Hyphens::JoinLines, Hyphens::Drop].into_iter().find_map(|hyphens| {
        let mut haystack = String::new();
        let mut origins = Vec::new();
        for (character, origin) in fold(text, hyphens) {
            haystack.push(character);
            origins.resize(haystack.len(), origin);
        }
        haystack
            .match_indices(wanted)
            .map(|(start, _)| origins[start].start..origins[start + wanted.len() - 1].end)
            .find(|span| is_word_boundary(text, span.start) && is_word_boundary(text, span.end))
    })
}

/// A hyphen at a line's end may belong to the word ("well-known") or to the typesetter.
#[derive(Clone, Copy, PartialEq)]
enum Hyphens {
    Keep,
    JoinLines,
    Drop,
}

/// Each character in its plain form, with the bytes that it came from.
fn fold(text: &str, hyphens: Hyphens) -> Vec<(char, Range<usize>)> {
    let mut folded: Vec<(char, Range<usize>)> = Vec::new();
    let mut joining = false;
    for (start, character) in text.char_indices() {
        let span = start..start + character.len_utf8();
        if character.is_whitespace() {
            if !joining && folded.last().is_none_or(|(last, _)| *last != ' ') {
                folded.push((' ', span));
            }
            continue;
        }
        joining = hyphens != Hyphens::Keep
            && matches!(character, '-' | '‐' | '\u{ad}')
            && text[..start].ends_with(char::is_alphabetic)
            && text[span.end..].trim_start_matches([' ', '\r']).starts_with('\n');
        let plain = match character {
            _ if joining && hyphens == Hyphens::Drop => "",
            '\u{ad}' | '\u{200b}' => "",
            '\'' | '‘' | '’' | '“' | '”' | '„' | '«' | '»' => "\"",
            '‐' | '‑' => "-",
            'ﬀ' => "ff",
            'ﬁ' => "fi",
            'ﬂ' => "fl",
            'ﬃ' => "ffi",
            'ﬄ' => "ffl",
            _ => &text[span.clone()],
        };
        folded.extend(plain.chars().map(|character| (character, span.clone())));
    }
    folded
}

fn is_word_boundary(text: &str, offset: usize) -> bool {
    let mut before = text[..offset].chars().rev();
    let mut after = text[offset..].chars();
    let [left, far_left, right, far_right] =
        [before.next(), before.next(), after.next(), after.next()].map(|c| c.unwrap_or(' '));
    // Scripts without spaces have no boundary to see.
    let is_spaced_letter = |c: char| c.is_alphanumeric() && c < '\u{2e80}';
    let is_separator = |c: char| c == '.' || c == ',';
    let splits_number = (left.is_numeric() && is_separator(right) && far_right.is_numeric())
        || (far_left.is_numeric() && is_separator(left) && right.is_numeric());
    !(splits_number || is_spaced_letter(left) && is_spaced_letter(right))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<'a>(text: &'a str, quote: &str) -> Option<&'a str> {
        anchor(text, quote).map(|span| &text[span])
    }

    #[test]
    fn typography_may_differ() {
        let text = "🌍 İzmir’s “ﬁrst”  well-\nknown inter-\nnational fair.";
        assert_eq!(
            found(text, " İzmir's \"first\" well-known"),
            Some("İzmir’s “ﬁrst”  well-\nknown")
        );
        assert_eq!(found(text, "international fair."), Some("inter-\nnational fair."));
    }

    #[test]
    fn words_and_numbers_may_not() {
        let text = "It is unsafe for 1,500 people and 2.5 tonnes.";
        for quote in
            ["safe for", "500 people", "for 1", "and 2", "It is safe", "it is unsafe", "", " . "]
        {
            assert_eq!(found(text, quote), None, "{quote}");
        }
    }
}
