//! Quotations of several sentences, of which only one stands beside the speaker's name.

use std::ops::Range;

use super::sentences;

/// How far from a sentence the ends of its quotation are looked for, in bytes.
const REACH: usize = 3000;

/// The words around a quotation that may say whose it is.
#[derive(Debug, PartialEq)]
pub enum Frame<'a> {
    /// `Varga said:`
    Before(&'a str),
    /// `Varga said.`
    After(&'a str),
    Absent,
}

/// A sentence that stands wholly inside a longer quotation.
#[derive(Debug, PartialEq)]
pub struct Speech<'a> {
    /// Without quote marks.
    pub words: &'a str,
    pub frame: Frame<'a>,
}

impl Speech<'_> {
    /// As if it were all that was said. `None` where nothing says whose it is.
    pub fn framed(&self) -> Option<String> {
        let words = self.words;
        match self.frame {
            Frame::Before(lead) => Some(format!("{lead} \"{words}\"")),
            Frame::After(tail) => Some(format!("\"{},\" {tail}", words.trim_end_matches('.'))),
            Frame::Absent => None,
        }
    }
}

/// `None` for a sentence that is the whole quotation, or has words outside it.
pub fn speech_at<'a>(text: &'a str, sentence: &Range<usize>) -> Option<Speech<'a>> {
    let from = text.floor_char_boundary(sentence.start.saturating_sub(REACH));
    let to = text.ceil_char_boundary(sentence.end + REACH);
    let start = text[from..sentence.start].rfind('\n').map_or(from, |at| from + at + 1);
    let end = text[sentence.end..to].find('\n').map_or(to, |at| sentence.end + at);
    let paragraph = &text[start..end];
    let own = &text[sentence.clone()];
    let unopened = own.trim_start_matches(['"', '“', '‘']);
    let first = sentence.end - unopened.len() - start;
    let words = unopened.trim_end_matches(['"', '”', '’']);
    let all = quotations(paragraph);
    let place = all.iter().position(|it| it.start <= first && first + words.len() <= it.end)?;
    (all[place].len() > words.len() && !words.is_empty())
        .then(|| Speech { words, frame: frame_of(paragraph, &all, place) })
}

/// What stands between quote marks. The last may run on into the next paragraph.
fn quotations(paragraph: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut open = None;
    for (at, mark) in paragraph.match_indices(['"', '“', '”', '‘', '’']) {
        let (before, after) = (&paragraph[..at], &paragraph[at + mark.len()..]);
        let may_open = !before.ends_with(char::is_alphanumeric) && !after.starts_with(' ');
        // Elsewhere a single mark may be an apostrophe.
        let ends_a_clause = before.ends_with(['.', ',', '!', '?']);
        match (open, mark) {
            (None, "\"" | "“") if may_open => open = Some((at + mark.len(), false)),
            (None, "‘") if may_open && after.contains('’') => {
                open = Some((at + mark.len(), true))
            }
            (Some((start, false)), "\"" | "”") => {
                found.push(start..at);
                open = None;
            }
            (Some((start, true)), "’") if !after.starts_with(char::is_alphanumeric) => {
                let is_possessive = before.ends_with('s') && after.contains('’');
                if ends_a_clause || !is_possessive {
                    found.push(start..at);
                    open = None;
                }
            }
            _ => {}
        }
    }
    found.extend(open.filter(|(_, is_single)| !is_single).map(|(start, _)| start..paragraph.len()));
    found
}

fn frame_of<'a>(paragraph: &'a str, all: &[Range<usize>], place: usize) -> Frame<'a> {
    let between = |from: Option<&Range<usize>>, to: Option<&Range<usize>>| {
        let gap =
            &paragraph[from.map_or(0, |it| it.end)..to.map_or(paragraph.len(), |it| it.start)];
        gap.trim_matches(['"', '“', '”', '‘', '’', ' '])
    };
    // In "…," Varga said. "…", the words after the first quotation frame both.
    let tail_of = |index: usize| {
        let rest = between(all.get(index), all.get(index + 1));
        let is_open = paragraph[all[index].clone()].ends_with(',') || rest.starts_with(',');
        let rest = rest.trim_start_matches([',', ' ']);
        sentences(rest).first().filter(|_| is_open).map(|it| &rest[it.clone()])
    };
    let previous = place.checked_sub(1);
    let before = between(previous.map(|index| &all[index]), all.get(place));
    let lead = sentences(before).pop().map(|it| &before[it]).filter(|it| it.ends_with([':', ',']));
    match (lead, tail_of(place).or_else(|| tail_of(previous?))) {
        (Some(lead), _) => Frame::Before(lead),
        (None, Some(tail)) => Frame::After(tail),
        (None, None) => Frame::Absent,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn framed(text: &str) -> Option<Option<String>> {
        let sentence = sentences(text).into_iter().find(|it| text[it.clone()].contains("cost"));
        speech_at(text, &sentence.unwrap()).map(|it| it.framed())
    }

    #[test]
    fn a_sentence_takes_the_frame_of_its_quotation() {
        let (before, after) = ("Varga said: \"It cost £9m.\"", "\"It cost £9m,\" Varga said.");
        let cases = [
            ("It rained. Varga said: \"It is done. It cost £9m. We are proud.\"", before),
            ("Varga said: “It is done. It cost £9m.” It rained.", before),
            ("Varga said: ‘It’s done. It cost £9m. We are proud.’", before),
            ("Varga said: \"It is done. It cost £9m.\n\"We are proud.\"", before),
            ("\"It cost £9m. We are proud,\" Varga said. It rained.", after),
            ("\"It is done,\" Varga said. \"We are proud. It cost £9m.\"", after),
        ];
        for (text, expected) in cases {
            assert_eq!(framed(text).flatten().as_deref(), Some(expected), "{text}");
        }
        assert_eq!(framed("\"It is done. It cost £9m.\""), Some(None));
    }

    #[test]
    fn other_sentences_are_no_part_of_a_longer_quotation() {
        for text in [
            "Varga said: \"It is done.\" It cost £9m. She said: \"We are proud.\"",
            "Varga said: \"It is done.\nIt cost £9m.",
            "The pipe is 12\" wide. It cost £9m. It rained.",
            "It is the ‘new’ weir. It cost £9m. It’s done.",
            "Varga said: \"It cost £9m. We are proud.\"",
            "\"It cost £9m.\"",
        ] {
            assert_eq!(framed(text), None, "{text}");
        }
    }
}
