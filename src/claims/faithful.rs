//! Whether an LLM's wording of a claim says what the text says. The model may drop the other facts of
//! a sentence and fill in what its words refer to, and nothing else.

use std::collections::BTreeSet;
use std::ops::Range;

use super::lexicon::*;
use super::reading::Sentence;
use super::tokens::{Token, tokens};
use crate::text::{WordSet, is_stop_word, stem};

/// What a name or a date may take the place of.
static REPLACEABLE: WordSet = WordSet::new(
    "city club company country firm group last month next organisation organization team town year
    yesterday er sie es il elle ils él ella он она они",
);

/// The forms of the words that carry a text's sense.
pub fn content(text: &str) -> impl Iterator<Item = String> {
    tokens(text).into_iter().filter(is_content).map(|token| key(&token))
}

fn is_content(token: &Token) -> bool {
    let shapes_sense = token.is_auxiliary() || token.among(&PREPOSITIONS);
    (token.is_word() && !is_stop_word(token.text))
        || shapes_sense
        || token.is_number()
        || token.is(&["%"])
}

fn key(token: &Token) -> String {
    stem(token.bare())
}

/// What the model may draw on besides the sentence.
pub struct Surroundings<'a> {
    /// The content of the title and of the whole text. Only names may come from so far.
    pub far: &'a BTreeSet<String>,
    /// The content of the title and of the sentence before.
    pub near: BTreeSet<String>,
}

pub fn is_faithful(
    claim: &str,
    sentence: &Sentence,
    span: &Range<usize>,
    around: &Surroundings,
) -> bool {
    let facts = sentence
        .facts
        .iter()
        .filter(|fact| fact.span.start < span.end && span.start < fact.span.end);
    let facts: Vec<_> = facts.collect();
    let (Some(first), Some(last)) = (facts.first(), facts.last()) else { return false };
    let keyless: BTreeSet<_> = facts.iter().flat_map(|fact| content(&fact.text)).collect();
    let all = tokens(sentence.text);
    let within = |range: Range<usize>| -> Vec<_> {
        all.iter().filter(|token| range.contains(&token.start)).collect()
    };
    let (own, clause) = (within(span.clone()), within(first.span.start..last.span.end));
    let claimed = tokens(claim);
    let said: Vec<_> = claimed.iter().filter(|token| is_content(token)).map(key).collect();
    let in_clause = |word: &String| clause.iter().any(|token| key(token) == *word);
    // A word that the keyless reading replaced may go.
    let must_stay = |token: &&&Token| {
        is_content(token) && !token.among(&REPLACEABLE) && keyless.contains(&key(token))
    };
    let mut rest = said.iter();
    let keeps_words_in_order =
        own.iter().filter(must_stay).all(|token| rest.any(|word| *word == key(token)));
    let adds_nothing = claimed.iter().filter(|token| is_content(token)).all(|token| {
        let word = key(token);
        let is_noun = !token.is_number()
            && !token.is_function_word()
            && !token.is_past()
            && !token.among(&BOUNDS)
            && !token.among(&PRESENT);
        keyless.contains(&word)
            || in_clause(&word)
            || token.is(&["of", "in", "on"])
            || (token.is_name() && around.far.contains(&word))
            || (is_noun && around.near.contains(&word))
    });
    let takes_no_other_figure =
        claimed.iter().filter(|token| token.is_number() && !token.is_time()).all(|token| {
            own.iter().any(|word| key(word) == key(token))
                || !in_clause(&key(token))
                || clause.first().is_some_and(|word| key(word) == key(token))
        });
    // "Cut fares by 5%" may not be given to another town.
    let opening: Vec<_> = content(&first.text).take(1).collect();
    let has_vague_subject = tokens(&first.text)
        .iter()
        .take(2)
        .any(|word| word.among(&THIRD_PERSON) || word.among(&REPLACEABLE));
    let keeps_subject = has_vague_subject
        || opening.iter().all(|word| said.contains(word))
        || own.first().is_some_and(|word| word.is_name() || word.among(&DETERMINERS));
    let keeps_dates = clause.iter().all(|token| !token.is_time() || said.contains(&key(token)))
        || own.iter().any(|token| token.is_time());
    keeps_words_in_order
        && adds_nothing
        && takes_no_other_figure
        && keeps_subject
        && keeps_dates
        && qualifiers(claimed.iter()) == qualifiers(clause.into_iter())
        && keeps_bound(&all, span, &claimed)
}

/// The words that decide whether, and on whose word, a thing is said to be so.
fn qualifiers<'a>(tokens: impl Iterator<Item = &'a Token<'a>>) -> Vec<&'a str> {
    let mut found: Vec<_> = tokens
        .filter_map(|token| {
            let qualifies = token.is_modal()
                || [&HEDGES, &REPORTING, &CONDITIONS].into_iter().any(|words| token.among(words));
            if token.is_negation() {
                Some("not")
            } else {
                qualifies.then_some(token.lower.as_str())
            }
        })
        .collect();
    found.sort();
    found
}

/// Each figure keeps the word before it, where that is "about", "by", "from" or the like.
fn keeps_bound(all: &[Token], span: &Range<usize>, claimed: &[Token]) -> bool {
    let is_bound = |token: &Token| token.among(&BOUNDS) || token.among(&PREPOSITIONS);
    let mut pairs =
        all.windows(2).filter(|pair| span.contains(&pair[1].start) && pair[1].is_number());
    pairs.all(|pair| {
        claimed.windows(2).filter(|other| other[1].lower == pair[1].lower).any(|other| {
            other[0].lower == pair[0].lower || !(is_bound(&other[0]) || is_bound(&pair[0]))
        }) || claimed
            .first()
            .is_some_and(|first| first.lower == pair[1].lower && !is_bound(&pair[0]))
            || all.iter().any(|token| token.is(&["ago"]) && token.start > pair[1].start)
    })
}
