//! Quotes that are read together, and what stands around them.

use std::collections::HashSet;
use std::ops::Range;

use super::calendar;
use super::debunk::is_debunk;
use super::percent::with_percent_signs;
use crate::library::Passage;
use crate::retrieve::Found;
use crate::structure::Block;
use crate::text::{Gloss, Language, NumberStyle, may_have_decimal_commas, sentences, terms, words};

/// A passage this short is read whole, since its other sentences may hedge the one that is quoted.
const SHORT_PASSAGE: usize = 300;
/// A sentence of so few words, such as "That is false", speaks of the one before it.
const FEW_WORDS: usize = 5;
/// How far around a quote its document's way of writing numbers is looked for, in bytes.
const STYLE_REACH: usize = 20_000;

/// Words that stand in a passage.
#[derive(Clone, Debug)]
pub struct Quote {
    pub found: Found,
    /// In bytes of the document's text.
    pub span: Range<usize>,
}

impl Quote {
    pub fn text(&self) -> &str {
        &self.found.passage.document.text[self.span.clone()]
    }

    /// It starts and ends where sentences do.
    pub fn is_all_of_its_sentence(&self) -> bool {
        sentences_of(&self.found).contains(&self.span)
    }

    /// Its passage, cut down to the quote.
    pub fn alone(&self) -> Found {
        let passage = Passage { span: self.span.clone(), ..self.found.passage.clone() };
        Found { passage, ..self.found.clone() }
    }
}

/// Quotes that are read together.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub quotes: Vec<Quote>,
}

impl Evidence {
    pub fn draws_on(&self, found: &Found) -> bool {
        self.quotes.iter().any(|quote| quote.found.is(found))
    }

    /// The quotes, widened so that no "not", hedge or speaker is cut off.
    pub(super) fn in_context(&self) -> String {
        self.joined(context_of)
    }

    /// The quotes with the sentence before and the two after, where a frame or a rebuttal would stand.
    pub(super) fn with_surroundings(&self) -> String {
        self.joined(|quote| {
            let spans = sentences_of(&quote.found);
            let is_quoted = |span: &Range<usize>| overlaps(span, &quote.span);
            let first = spans.iter().position(is_quoted).unwrap_or(0);
            let last = spans.iter().rposition(is_quoted).unwrap_or(0);
            spans.into_iter().take(last + 3).skip(first.saturating_sub(1)).collect()
        })
    }

    /// The quotes' own sentences, with nothing around them.
    pub(super) fn sentences(&self) -> String {
        self.joined(|quote| {
            sentences_of(&quote.found)
                .into_iter()
                .filter(|span| overlaps(span, &quote.span))
                .collect()
        })
    }

    /// Each sentence once, after its title, which often says who "he" or "it" is.
    fn joined(&self, spans_of: impl Fn(&Quote) -> Vec<Range<usize>>) -> String {
        let mut parts: Vec<String> = Vec::new();
        for quote in &self.quotes {
            let document = &quote.found.passage.document;
            for part in [document.title.clone()]
                .into_iter()
                .chain(spans_of(quote).into_iter().map(|span| quote.found.passage.spelt_out(&span)))
            {
                if !part.is_empty() && !parts.contains(&part) {
                    parts.push(part);
                }
            }
        }
        let close = |part: String| {
            format!(
                "{part}{}",
                if part.ends_with(|c: char| c.is_alphanumeric() || c == ')') { "." } else { "" }
            )
        };
        parts.into_iter().map(close).collect::<Vec<_>>().join(" ")
    }

    /// The whole cited passages, with their titles.
    pub(super) fn passages(&self) -> String {
        self.quotes
            .iter()
            .map(|Quote { found: Found { passage, .. }, .. }| {
                let titled = passage.titled_text();
                titled[..titled.len() - passage.span.len()].to_owned()
                    + &passage.spelt_out(&passage.span)
            })
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    /// The quotes alone.
    pub(super) fn words(&self) -> String {
        self.quotes.iter().map(Quote::text).collect::<Vec<_>>().join(" ")
    }

    /// That of its first quote.
    pub fn language(&self) -> Language {
        self.quotes.first().map_or(Language::ENGLISH, |quote| quote.found.language)
    }

    pub(super) fn found(&self) -> impl Iterator<Item = &Found> + Clone {
        self.quotes.iter().map(|quote| &quote.found)
    }

    /// Some of its text as the rules read it, for a statement with this gloss.
    pub(super) fn gloss(&self, statement: &str, text_of: impl Fn(&Self) -> String) -> Gloss {
        let gloss = |quotes: &[Quote]| {
            let part = Self { quotes: quotes.to_vec() };
            let (text, language) = (text_of(&part), part.language());
            language.gloss(&if language.is_other() {
                text
            } else {
                part.in_terms_of(statement, &text)
            })
        };
        let parts = self.quotes.chunk_by(|a, b| a.found.language == b.found.language);
        parts.map(gloss).reduce(Gloss::and).unwrap_or_default()
    }

    /// Some of its text, with numbers and dates written as the statement would write them.
    fn in_terms_of(&self, statement: &str, text: &str) -> String {
        let text = self.in_plain_numbers(with_percent_signs(text, statement), statement);
        calendar::spell_out(&text, statement, self.date().as_deref())
    }

    fn in_plain_numbers(&self, text: String, statement: &str) -> String {
        // Such a statement is misread as its source is, so the two still compare.
        if may_have_decimal_commas(statement) {
            return text;
        }
        let surroundings = self.quotes.iter().map(|Quote { found, span }| {
            let whole = &found.passage.document.text;
            let start = whole.floor_char_boundary(span.start.saturating_sub(STYLE_REACH));
            &whole[start..whole.ceil_char_boundary(span.end + STYLE_REACH)]
        });
        NumberStyle::of(surroundings).plain(&text)
    }

    /// All of it is rows of tables, which report nobody's speech.
    pub(super) fn is_tabular(&self) -> bool {
        self.quotes.iter().all(|quote| {
            quote.text().starts_with("- ")
                && quote.found.passage.blocks().iter().any(|it| matches!(it, Block::Table(_)))
        })
    }

    pub fn title(&self) -> &str {
        self.quotes.first().map_or("", |quote| &quote.found.passage.document.title)
    }

    /// The quotes of each document, in the order in which they were first cited.
    pub fn by_document(&self) -> Vec<Self> {
        let mut documents: Vec<Self> = Vec::new();
        for quote in &self.quotes {
            let is_its = |known: &&mut Self| {
                let (ours, theirs) = (&known.quotes[0].found, &quote.found);
                ours.origin == theirs.origin
                    && ours.passage.document.id == theirs.passage.document.id
            };
            match documents.iter_mut().find(is_its) {
                Some(known) => known.quotes.push(quote.clone()),
                None => documents.push(Self { quotes: vec![quote.clone()] }),
            }
        }
        documents
    }

    pub(super) fn is_from_a_debunk(&self, is_echo: bool) -> bool {
        self.found().any(|found| is_debunk(&found.passage.document.text, found.language, is_echo))
    }

    /// The first quote's.
    pub(super) fn date(&self) -> Option<String> {
        self.quotes.first()?.found.passage.document.date_for_verdicts()
    }
}

/// In bytes of the document's text. A heading counts only where there is nothing else.
pub(super) fn sentences_of(found: &Found) -> Vec<Range<usize>> {
    let (text, start) = (found.passage.text(), found.passage.span.start);
    let (headings, prose): (Vec<_>, Vec<_>) =
        sentences(text).into_iter().partition(|span| text[span.clone()].starts_with('#'));
    let spans = if prose.is_empty() { headings } else { prose };
    spans.into_iter().map(|span| start + span.start..start + span.end).collect()
}

/// A question asserts nothing without its answer, and a claim may be denied in the next breath.
pub(super) fn is_completed_by(sentence: &str, next: &str) -> bool {
    sentence.ends_with('?') || (next.ends_with(['.', '!']) && words(next).count() <= FEW_WORDS)
}

fn overlaps(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

fn context_of(quote: &Quote) -> Vec<Range<usize>> {
    let text = &quote.found.passage.document.text;
    let spans = sentences_of(&quote.found);
    let is_quoted = |index: usize| spans.get(index).is_some_and(|span| overlaps(span, &quote.span));
    let leans_on_previous = |index: usize| {
        let gloss = quote.found.language.gloss(&text[spans[index].clone()]);
        let opening = words(&gloss.text).next().map_or("", |word| word.text);
        matches!(
            opening,
            "He" | "She"
                | "It"
                | "They"
                | "His"
                | "Her"
                | "Its"
                | "Their"
                | "This"
                | "These"
                | "That"
        )
    };
    let is_needed = |index: usize| {
        let is_antecedent = is_quoted(index + 1) && leans_on_previous(index + 1);
        let is_sequel = index.checked_sub(1).is_some_and(|it| {
            is_quoted(it) && is_completed_by(&text[spans[it].clone()], &text[spans[index].clone()])
        });
        is_quoted(index)
            || is_antecedent
            || is_sequel
            || quote.found.passage.span.len() <= SHORT_PASSAGE
    };
    (0..spans.len()).filter(|&index| is_needed(index)).map(|index| spans[index].clone()).collect()
}

/// The passage's sentence that shares the most words with the statement.
pub fn nearest_sentence(statement: &str, found: &Found) -> Range<usize> {
    let wanted: HashSet<_> = terms(statement).collect();
    let shared = |span: &Range<usize>| {
        terms(&found.passage.document.text[span.clone()])
            .collect::<HashSet<_>>()
            .intersection(&wanted)
            .count()
    };
    sentences_of(found).into_iter().rev().max_by_key(shared).unwrap_or(found.passage.span.clone())
}
