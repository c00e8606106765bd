//! Words a clause so that it stands alone.

use std::ops::Range;

use super::clauses::Clause;

/// Other words for some bytes of a sentence.
pub struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The bytes of `span` with the edits that fall in it, which must be in order.
pub fn edited(sentence: &str, span: Range<usize>, edits: &[Edit]) -> String {
    let mut text = String::new();
    let mut done = span.start;
    for edit in edits {
        if edit.span.start >= done && edit.span.end <= span.end {
            text += &sentence[done..edit.span.start];
            let is_first = edit.span.start == 0;
            text += &if is_first { capitalised(&edit.text) } else { edit.text.clone() };
            done = edit.span.end;
        }
    }
    one_line(&(text + &sentence[done..span.end]))
}

pub fn as_sentence(sentence: &str, clause: &Clause, edits: &[Edit]) -> String {
    let spans = clause.subject.iter().chain([&clause.span]);
    let words: Vec<_> = spans.map(|span| edited(sentence, span.clone(), edits)).collect();
    capitalised(&words.join(" ")) + "."
}

/// "iPhone" and "p53" stay as they are.
fn capitalised(text: &str) -> String {
    let mut first_word = text.chars().take_while(|c| c.is_alphanumeric());
    if !first_word.all(char::is_lowercase) {
        return text.to_owned();
    }
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
