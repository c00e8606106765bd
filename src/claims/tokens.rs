//! A sentence as words and marks, with what can be told of each word without a parser.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::lexicon::*;
use crate::text::WordSet;

/// In bytes. Anything longer is a table or a run-on, and is not worth parsing.
pub const LONGEST_SENTENCE: usize = 2000;

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub lower: String,
    pub start: usize,
    /// Inside quote marks, or one of them.
    pub quoted: bool,
    /// Inside brackets, or one of them.
    pub bracketed: bool,
}

/// Words with hyphens stay whole.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (start, piece) in text.split_word_bound_indices() {
        let end = start + piece.len();
        let is_hyphen_at = |at: usize| {
            text[at..].strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
                && text[..at].ends_with(char::is_alphanumeric)
        };
        let joins =
            is_hyphen_at(start) || (text[..start].ends_with('-') && is_hyphen_at(start - 1));
        match spans.last_mut() {
            Some(last) if joins => last.end = end,
            _ if piece.trim().is_empty() => {}
            _ => spans.push(start..end),
        }
    }
    let (mut open_quote, mut depth) = (None, 0usize);
    let mut tokens: Vec<Token> = Vec::with_capacity(spans.len());
    for span in spans {
        let piece = &text[span.clone()];
        let after_word =
            text[..span.start].ends_with(|c: char| !c.is_whitespace() && !"([—–:".contains(c));
        let mut quoted = open_quote.is_some();
        match (piece, open_quote) {
            ("\"" | "”" | "»", Some('"')) | ("'" | "’", Some('\'')) => open_quote = None,
            ("\"" | "”", None) if after_word => {
                // The quotation began in an earlier sentence.
                tokens
                    .iter_mut()
                    .rev()
                    .take_while(|token| !token.quoted)
                    .for_each(|token| token.quoted = true);
                quoted = true;
            }
            ("\"" | "“" | "«", None) => open_quote = Some('"'),
            ("'" | "‘", None) if !after_word => open_quote = Some('\''),
            _ => {}
        }
        depth += usize::from(matches!(piece, "(" | "["));
        tokens.push(Token {
            text: piece,
            lower: piece.to_lowercase().replace('’', "'"),
            start: span.start,
            quoted: quoted || open_quote.is_some(),
            bracketed: depth > 0,
        });
        depth = depth.saturating_sub(usize::from(matches!(piece, ")" | "]")));
    }
    tokens
}

/// The bytes from the first token to the last. There must be one.
pub fn span_of(tokens: &[Token]) -> Range<usize> {
    tokens[0].start..tokens[tokens.len() - 1].end()
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.lower.as_str())
    }

    /// "US", "WHO" and "IT" are in no list of ordinary words.
    pub fn among(&self, words: &WordSet) -> bool {
        words.has(&self.lower) && !(self.text.len() <= 3 && self.is_acronym())
    }

    fn is_acronym(&self) -> bool {
        self.text.len() > 1 && self.text.bytes().all(|byte| byte.is_ascii_uppercase())
    }

    /// The writer's own word, in the sentence proper.
    pub fn is_plain(&self) -> bool {
        !self.quoted && !self.bracketed
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphanumeric)
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    /// Without the ending of "Varga's".
    pub fn bare(&self) -> &str {
        self.text.strip_suffix("'s").or(self.text.strip_suffix("’s")).unwrap_or(self.text)
    }

    pub fn is_function_word(&self) -> bool {
        [&DETERMINERS, &PREPOSITIONS, &CONJUNCTIONS, &SUBORDINATORS, &CONDITIONS, &ADVERBS]
            .into_iter()
            .chain([&THIRD_PERSON, &FIRST_PERSON, &SECOND_PERSON, &NEGATIONS, &BE, &HAVE, &DO])
            .any(|words| self.among(words))
    }

    /// At the start of a sentence, any word but a function word may be one.
    pub fn is_name(&self) -> bool {
        self.is_capitalised() && !self.is_function_word() && !self.is_time() && !self.is_number()
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_numeric() || "$£€¥₹".contains(c))
            || NUMBER_WORDS.has(self.lower.split('-').next().unwrap_or_default())
    }

    pub fn year(&self) -> Option<i16> {
        let digits = self.text.strip_suffix('s').unwrap_or(self.text);
        digits.parse().ok().filter(|year| (1000..2200).contains(year))
    }

    pub fn is_time(&self) -> bool {
        self.year().is_some()
            || (self.is_capitalised() && CALENDAR.has(&self.bare().to_lowercase()))
    }

    pub fn is_negation(&self) -> bool {
        self.among(&NEGATIONS) || self.lower.ends_with("n't")
    }

    pub fn is_modal(&self) -> bool {
        !self.is_capitalised() && self.among(&MODALS)
    }

    pub fn is_auxiliary(&self) -> bool {
        self.is_modal() || [&BE, &HAVE, &DO].into_iter().any(|words| self.among(words))
    }

    /// A past tense, or a participle that looks like one.
    pub fn is_past(&self) -> bool {
        let is_regular =
            self.lower.ends_with("ed") && !self.lower.contains('-') && !self.among(&NOT_PAST);
        !self.is_capitalised()
            && (is_regular || self.among(&PLAIN_PAST) || self.among(&PAST_OR_PARTICIPLE))
    }

    pub fn is_adverb(&self) -> bool {
        self.among(&ADVERBS) || (self.lower.ends_with("ly") && !self.is_capitalised())
    }
}

/// Whether the token at this place looks like a verb with a tense.
pub fn is_verb(tokens: &[Token], at: usize) -> bool {
    let Some(token) = tokens.get(at).filter(|token| token.is_plain() && !token.is_capitalised())
    else {
        return false;
    };
    let in_noun_phrase = at.checked_sub(1).map(|at| &tokens[at]).is_some_and(|previous| {
        previous.among(&DETERMINERS)
            || previous.among(&PREPOSITIONS)
            || previous.lower.ends_with("'s")
    });
    let next = tokens.get(at + 1);
    let takes_object = next
        .is_some_and(|next| next.is_number() || next.among(&DETERMINERS) || next.among(&BOUNDS));
    !in_noun_phrase
        && next.is_none_or(|next| !next.is(&["of"]) || token.is(&["died", "consists", "is", "was"]))
        && (token.is_auxiliary()
            || token.is_past()
            || token.among(&PRESENT)
            || (token.among(&PRESENT_OR_PLURAL) && takes_object))
}

/// The place of the main verb, if a plain subject stands before it. An aside between commas
/// ("Varga, the mayor, said") belongs to the subject.
pub fn main_verb(tokens: &[Token]) -> Option<usize> {
    const LONGEST_SUBJECT: usize = 8;
    let first = tokens.first()?;
    let opens_otherwise = [&PREPOSITIONS, &CONJUNCTIONS, &SUBORDINATORS, &CONDITIONS, &ADVERBS]
        .into_iter()
        .any(|words| first.among(words));
    let is_participle = first.lower.ends_with("ing") || first.among(&PARTICIPLES);
    if opens_otherwise || is_participle || first.is_time() || !first.is_word() {
        return None;
    }
    let is_comma = |token: &Token| token.is_plain() && token.is(&[","]);
    for (at, token) in tokens.iter().enumerate().take(LONGEST_SUBJECT + 1).skip(1) {
        if is_comma(token) {
            let verb = at + 2 + tokens[at + 1..].iter().position(is_comma)?;
            return is_verb(tokens, verb).then_some(verb);
        }
        if token.among(&SUBORDINATORS) || token.is(&[":", "—", "–", "-"]) {
            return None;
        }
        if is_verb(tokens, at) {
            return Some(at);
        }
    }
    None
}
