//! A text with its numbers, dates and telling words in English, and all others as they stand. It is
//! no translation, and no reader or model sees it. It lets one set of rules read every language.

use std::ops::Range;

use super::digits::roman;
use super::folder::Folder;
use super::glossary::{Match, NUMBER, fits};
use super::numbers;
use super::tokens::{Kind, Token, tokens};

/// How many adjectives may stand between a noun and its article.
const MOST_ADJECTIVES: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Gloss {
    pub text: String,
    original: String,
    /// Each piece that was put into English: its span here, and in the original.
    changes: Vec<[Range<usize>; 2]>,
}

impl Gloss {
    pub(super) fn same(text: &str) -> Self {
        Self { text: text.to_owned(), original: text.to_owned(), changes: Vec::new() }
    }

    pub(super) fn of(text: &str, folder: &Folder) -> Self {
        let tokens = &tokens(text);
        let reader = Reader { text, tokens, folder, decimal_mark: numbers::decimal_mark(tokens) };
        let mut gloss = Self { original: text.to_owned(), ..Self::default() };
        let (mut at, mut copied) = (0, 0);
        while at < tokens.len() {
            let Some((english, length)) = reader.english_at(at) else {
                at += 1;
                continue;
            };
            let span = tokens[at].span.start..tokens[at + length - 1].span.end;
            gloss.text += &text[copied..span.start];
            if gloss.text.ends_with(char::is_alphanumeric) {
                gloss.text.push(' ');
            }
            let start = gloss.text.len();
            gloss.text += &english;
            gloss.changes.push([start..gloss.text.len(), span.clone()]);
            if text[span.end..].starts_with(char::is_alphanumeric)
                && tokens[at].kind != Kind::Number
            {
                gloss.text.push(' ');
            }
            (at, copied) = (at + length, span.end);
        }
        gloss.text += &text[copied..];
        gloss
    }

    /// With another after it.
    #[must_use]
    pub fn and(mut self, next: Self) -> Self {
        let starts = [self.text.len() + 1, self.original.len() + 1];
        let moved = |spans: [Range<usize>; 2]| {
            [0, 1].map(|side| starts[side] + spans[side].start..starts[side] + spans[side].end)
        };
        self.changes.extend(next.changes.into_iter().map(moved));
        self.text += &format!(" {}", next.text);
        self.original += &format!(" {}", next.original);
        self
    }

    pub fn original(&self) -> &str {
        &self.original
    }

    /// Where some of its words stand in the original.
    pub fn span_in_original(&self, span: &Range<usize>) -> Range<usize> {
        let place = |at: usize, is_end: bool| {
            let earlier =
                self.changes.partition_point(|[own, _]| own.start + usize::from(is_end) <= at);
            let Some([own, its]) = earlier.checked_sub(1).map(|last| &self.changes[last]) else {
                return at;
            };
            if at < own.end || (is_end && at == own.end) {
                return if is_end { its.end } else { its.start };
            }
            // A space may have been put in after it, as after the "l'" of "l'Italia".
            let is_spaced =
                self.text[own.end..].starts_with(' ') && !self.original[its.end..].starts_with(' ');
            its.end + (at - own.end).saturating_sub(usize::from(is_spaced))
        };
        let start = self.original.floor_char_boundary(place(span.start, false));
        start..self.original.ceil_char_boundary(place(span.end, true).max(start))
    }

    /// The original of some of its words.
    pub fn in_own_words(&self, words: &str) -> String {
        let is_whole = |span: &Range<usize>| {
            let after = self.text[span.end..].trim_start_matches(['.', ',']);
            let before = self.text[..span.start].trim_end_matches(['.', ',']);
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
        };
        let mut spans = self.text.match_indices(words).map(|(start, _)| start..start + words.len());
        spans
            .find(is_whole)
            .map_or(words, |it| &self.original[self.span_in_original(&it)])
            .to_owned()
    }
}

struct Reader<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
    folder: &'a Folder,
    decimal_mark: Option<char>,
}

impl Reader<'_> {
    /// The English for the tokens from this one on, and how many they are.
    fn english_at(&self, at: usize) -> Option<(String, usize)> {
        let (token, folder) = (&self.tokens[at], self.folder);
        let found = folder.glossary.longest(&self.tokens[at..]);
        if token.kind == Kind::Number && found.is_none() {
            let is_ordinal = self.text[token.span.end..]
                .strip_prefix('.')
                .is_some_and(|after| folder.is_ordinal(&self.text[..token.span.end], after));
            let ordinal = is_ordinal.then(|| (format!("{}th", token.text), 2));
            return ordinal.or_else(|| Some((self.number(at), 1)));
        }
        if self.is_in_a_name(at, found.as_ref()) {
            return None;
        }
        let follows_a_number = self.before(at).is_some_and(|it| it.kind == Kind::Number);
        if token.kind == Kind::Word
            && !follows_a_number
            && (!token.is_capitalised() || self.opens_a_sentence(at))
            && let Some(spelt) = numbers::spelt(self.text, &self.tokens[at..], folder)
        {
            return Some(spelt);
        }
        let Some(Match { english, length, number }) = found else {
            let is_no_name = folder.is_stop_word(token.text) || self.is_common_noun(at);
            return (token.is_capitalised() && is_no_name).then(|| (token.lower.clone(), 1));
        };
        let is_past =
            matches!(english, "has" | "have" | "is" | "are") && self.has_participle(at + length);
        let mut english = if is_past { "was" } else { english }.to_owned();
        if let Some(number) = number {
            english = english.replace(NUMBER, &self.number(at + number));
        }
        if self.opens_a_sentence(at)
            && let Some(first) = english.get_mut(..1)
            && token.is_capitalised()
        {
            first.make_ascii_uppercase();
        }
        Some((english, length))
    }

    fn number(&self, at: usize) -> String {
        let text = self.tokens[at].text;
        let in_digits = || numbers::in_english(text, self.decimal_mark, self.folder);
        roman(text).map_or_else(in_digits, |value| value.to_string())
    }

    fn before(&self, at: usize) -> Option<&Token<'_>> {
        self.tokens.get(at.checked_sub(1)?)
    }

    fn opens_a_sentence(&self, at: usize) -> bool {
        self.before(at).is_none_or(|it| {
            ".!?:\"„“«»¿¡".contains(it.text)
                || self.text[it.span.end..self.tokens[at].span.start].contains('\n')
        })
    }

    /// "Julio Iglesias" has no month, and "UN" no article.
    fn is_in_a_name(&self, at: usize, found: Option<&Match>) -> bool {
        let token = &self.tokens[at];
        if !token.is_capitalised() || found.is_some_and(|it| it.length > 1) {
            return false;
        }
        if token.text.len() > 1
            && !token.text.contains(char::is_lowercase)
            && !token.lower.ends_with('\'')
        {
            return found.is_none_or(|it| it.english.contains(char::is_lowercase));
        }
        let is_name =
            |other: &Token| other.is_capitalised() && !self.folder.is_stop_word(other.text);
        let neighbours = [self.before(at), self.tokens.get(at + 1)];
        let follows_a_number = self.before(at).is_some_and(|it| it.kind == Kind::Number);
        self.folder.grammar.determiners.is_empty()
            && !follows_a_number
            && !(self.opens_a_sentence(at) && self.folder.is_stop_word(token.text))
            && neighbours.into_iter().flatten().any(is_name)
    }

    /// It follows an article or a number, and no other word with a capital follows it.
    fn is_common_noun(&self, at: usize) -> bool {
        let is_adjective = |it: &Token| {
            it.kind == Kind::Word && !it.is_capitalised() && !self.folder.is_stop_word(it.text)
        };
        let earlier = || self.tokens[..at].iter().rev();
        let adjectives = earlier().take(MOST_ADJECTIVES).take_while(|it| is_adjective(it)).count();
        let is_count = |it: &Token| {
            it.kind == Kind::Number && !(it.text.len() == 4 && it.text.parse::<u16>().is_ok())
        };
        let is_acronym = self.tokens[at].text.chars().skip(1).any(char::is_uppercase);
        !self.folder.grammar.determiners.is_empty()
            && !is_acronym
            && !self.tokens.get(at + 1).is_some_and(Token::is_capitalised)
            && earlier().nth(adjectives).is_some_and(|it| {
                self.folder.is_determiner(it.text) || (adjectives == 0 && is_count(it))
            })
    }

    /// "Ha vinto" is what English says with "won", and tells nothing of today.
    fn has_participle(&self, from: usize) -> bool {
        let grammar = &self.folder.grammar;
        let clause = self.tokens[from..].iter().take_while(|it| !";:!?,".contains(it.text));
        let is_participle = |token: &Token| {
            !token.is_capitalised() && grammar.participles.iter().any(|it| fits(it, &token.lower))
        };
        clause.take(grammar.participle_within).any(is_participle)
    }
}
