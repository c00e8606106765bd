//! Splits a sentence into the facts that it joins. A wrong split makes a claim that nobody made, so
//! any doubt leaves the sentence whole.

use std::ops::Range;

use super::lexicon::*;
use super::tokens::{LONGEST_SENTENCE, Token, is_verb, main_verb, span_of, tokens};
use crate::text::WordSet;

/// "Most firms hired and fired" says less than each half would.
static QUANTIFIERS: WordSet =
    WordSet::new("a an another any few fewer half less many more most one several some");
/// These point at something in an earlier part.
static BACK_REFERENCES: WordSet = WordSet::new(
    "another both former him it latter one other others respectively rest result same so such that them
    there thereby therefore these this those thus too",
);
/// A figure after one of these holds whatever the year.
static TIMELESS: WordSet = WordSet::new("cost lasted measured took weighed");

/// One fact, in bytes of its sentence.
pub struct Clause {
    /// The words that it borrows from an earlier part.
    pub subject: Option<Range<usize>>,
    pub span: Range<usize>,
}

struct Part {
    /// Tokens, as are the others.
    words: Range<usize>,
    verb: usize,
    subject: Option<Range<usize>>,
}

/// The sentence's facts, or nothing if it is to stay whole.
pub fn clauses(sentence: &str) -> Vec<Clause> {
    if sentence.len() > LONGEST_SENTENCE {
        return Vec::new();
    }
    let mut tokens = tokens(sentence);
    tokens.pop_if(|last| last.is(&[".", "!"]));
    let parts = split(&tokens).filter(|parts| parts.len() > 1 && keeps_dates(&tokens, parts));
    let clause = |part: Part| Clause {
        subject: part.subject.map(|subject| span_of(&tokens[subject])),
        span: span_of(&tokens[part.words]),
    };
    parts.into_iter().flatten().map(clause).collect()
}

fn split(tokens: &[Token]) -> Option<Vec<Part>> {
    let has_wide_scope = |token: &Token| {
        let is_wide =
            [&REPORTING, &CONDITIONS, &HEDGES].into_iter().any(|words| token.among(words));
        token.is_plain() && (is_wide || token.is(&[":", "?", "or", "—", "–"]))
    };
    if tokens.iter().any(has_wide_scope) {
        return None;
    }
    let mut parts = Vec::new();
    let mut part = Part { words: 0..tokens.len(), verb: main_verb(tokens)?, subject: None };
    // The last part that has a subject of its own.
    let mut head = 0..part.verb;
    let mut awaits_conjunction = false;
    let mut at = part.verb + 1;
    while at < tokens.len() {
        let start = after_joint(tokens, at);
        let joint = &tokens[at..start];
        let next = if joint.is_empty() {
            None
        } else {
            with_same_subject(tokens, start, &head)
                .or_else(|| with_own_subject(tokens, start, joint))
        };
        let Some(next) = next else {
            at = start.max(at + 1);
            continue;
        };
        part.words.end = at;
        if !is_complete(tokens, &part) || !is_closed(tokens, &part) {
            return None;
        }
        if next.subject.is_none() {
            head = next.words.start..next.verb;
        } else if !may_share(tokens, &head, &part, &next) {
            return None;
        }
        awaits_conjunction = matches!(joint, [comma] if comma.is(&[","]));
        at = next.verb + 1;
        parts.push(std::mem::replace(&mut part, next));
    }
    let is_sound = !awaits_conjunction && is_complete(tokens, &part);
    parts.push(part);
    let points_back = |part: &Part| {
        tokens[part.words.clone()].iter().any(|token| {
            token.among(&BACK_REFERENCES) || (part.subject.is_none() && token.among(&THIRD_PERSON))
        })
    };
    (is_sound && !parts[1..].iter().any(points_back)).then_some(parts)
}

/// Skips a comma or semicolon, and an "and" or "but".
fn after_joint(tokens: &[Token], mut at: usize) -> usize {
    for words in [[",", ";"], ["and", "but"]] {
        at += usize::from(tokens.get(at).is_some_and(|token| token.is_plain() && token.is(&words)));
    }
    at
}

fn with_same_subject(tokens: &[Token], start: usize, head: &Range<usize>) -> Option<Part> {
    let verb =
        start + usize::from(tokens.get(start)?.is(&["also", "now", "later", "still", "currently"]));
    let (word, next) = (tokens.get(verb)?, tokens.get(verb + 1)?);
    // "Used" in "new cars and used vans" is no verb.
    let is_surely_verb = !word.lower.ends_with("ed") && !word.is(&["cost", "cut", "set", "shot"])
        || word.among(&PLAIN_PAST) && !word.is(&["cost", "retired"])
        || next.is_number()
        || [&DETERMINERS, &PREPOSITIONS, &BOUNDS].into_iter().any(|words| next.among(words));
    let subject_end = head.end - usize::from(tokens[head.end - 1].is_adverb() && head.len() > 1);
    (is_verb(tokens, verb) && is_surely_verb).then_some(Part {
        words: start..tokens.len(),
        verb,
        subject: Some(head.start..subject_end),
    })
}

fn with_own_subject(tokens: &[Token], start: usize, joint: &[Token]) -> Option<Part> {
    const LONGEST_SUBJECT: usize = 5;
    if joint.len() < 2 && !joint[0].is(&[";"]) {
        return None;
    }
    let rest = &tokens[start..tokens.len().min(start + LONGEST_SUBJECT + 2)];
    let verb = main_verb(rest)?;
    let is_plain = !rest[..verb].iter().any(|token| token.is(&[","]) || token.is_number());
    is_plain.then_some(Part { words: start..tokens.len(), verb: start + verb, subject: None })
}

/// "Designed" in "designed and built the bridge" lacks its object.
fn is_complete(tokens: &[Token], part: &Part) -> bool {
    let rest = &tokens[part.verb + 1..part.words.end];
    rest.last().is_some_and(|last| {
        !last.among(&PREPOSITIONS)
            && !last.is_past()
            && !last.among(&PARTICIPLES)
            && !last.is_adverb()
    })
}

/// Whether nothing in the part could reach over into the next one.
fn is_closed(tokens: &[Token], part: &Part) -> bool {
    let is_group =
        |token: &&Token| token.is_adverb() || token.is_past() || token.among(&PARTICIPLES);
    let rest = &tokens[part.verb + 1..part.words.end];
    let group =
        if tokens[part.verb].is_auxiliary() { rest.iter().take_while(is_group).count() } else { 0 };
    let has_inner_clause = rest[group..].iter().any(|token| {
        let is_verbal = token.is_past()
            || token.is_auxiliary()
            || token.among(&PARTICIPLES)
            || token.among(&PRESENT);
        let is_comma = token.is(&[","]) && !rest.iter().any(Token::is_time);
        token.is_plain() && (is_verbal || is_comma || token.among(&SUBORDINATORS))
    });
    let count = |words: &[&str]| rest.iter().filter(|token| token.is(words)).count();
    let is_qualified = tokens[part.words.clone()]
        .iter()
        .any(|token| token.is_negation() || token.is_modal() || token.is(&["only"]));
    !has_inner_clause && !is_qualified && count(&["between", "both"]) <= count(&["and"])
}

fn may_share(tokens: &[Token], head: &Range<usize>, part: &Part, next: &Part) -> bool {
    let first = &tokens[head.start];
    let verb = &tokens[next.verb];
    let may_be_participle = verb.is_past() && !verb.among(&PLAIN_PAST);
    // "Was born in Osk and raised in Dalby" does not say that he raised anything.
    let may_lack_auxiliary = may_be_participle && tokens[part.verb].is_auxiliary();
    // "Voted to raise fares and cut 40 jobs" does not say that they were cut.
    let may_be_infinitive = verb.is(&["beat", "cost", "cut", "hit", "put", "quit", "set", "shut"])
        && tokens[part.verb..part.words.end].iter().any(|token| token.is(&["to"]));
    let is_passive = may_be_participle && tokens[next.verb + 1].is(&["by"]);
    !(first.among(&QUANTIFIERS)
        || first.is_number()
        || may_lack_auxiliary
        || may_be_infinitive
        || is_passive)
}

/// A date in one part may be meant for another too, which would be checked against the wrong year.
fn keeps_dates(tokens: &[Token], parts: &[Part]) -> bool {
    let is_dated = |part: &Part| {
        tokens[part.words.clone()].windows(2).any(|pair| {
            pair[1].is_time()
                || pair[1].is(&["ago", "yesterday"])
                || (pair[1].among(&PERIODS) && pair[0].is(&["last", "this", "next"]))
        })
    };
    let needs_date = |part: &Part| {
        let verb = &tokens[part.verb];
        (verb.is_past() || verb.is(&["was", "were", "had"]))
            && !verb.among(&TIMELESS)
            && tokens[part.words.clone()].iter().any(Token::is_number)
    };
    !parts.iter().any(is_dated) || parts.iter().all(|part| is_dated(part) || !needs_date(part))
}
