//! The words that a link answers for. This cuts more readily than `clauses`: a link is given no
//! verdict, and the harm here is to blame it for what another link is there to show.

use std::ops::Range;

use super::clauses::Clause;
use super::lexicon::*;
use super::reading::ENGLISH;
use super::rewording::as_sentence;
use super::tokens::{LONGEST_SENTENCE, Token, is_verb, main_verb, span_of, tokens};
use super::{Candidate, Claim, Context, Scope, find};
use crate::text::{WordSet, byte_offset, utf16_len};

static JOINTS: WordSet = WordSet::new("although and because but though whereas while whilst yet");
static POINTING: WordSet = WordSet::new(
    "browse check click contact continue discover download explore find follow get go join learn
    listen read register see share sign subscribe tap view visit watch",
);
static POINTED_AT: WordSet = WordSet::new("also full here more now out reading up");

/// The clause of `claim` in which a link stands, or nothing if the link only points somewhere.
/// `link` counts UTF-16 units of `text`, as the claim's span does.
pub fn linked_clause(
    text: &str,
    claim: &Candidate,
    link: usize,
    context: &Context,
) -> Option<Candidate> {
    let start = byte_offset(text, claim.claim.start)?;
    let words = &text[start..byte_offset(text, claim.claim.end)?];
    if claim.language != ENGLISH || words.len() > LONGEST_SENTENCE {
        return Some(claim.clone());
    }
    let mut tokens = tokens(words);
    while tokens.pop_if(|last| last.is(&[".", "!", "…", "»", "›", "→", ">"])).is_some() {}
    if is_pointer(&tokens) {
        return None;
    }
    let place = |byte: usize| claim.claim.start + utf16_len(&words[..byte]);
    let clauses = if claim.not_checkable.is_none() { clauses(&tokens) } else { Vec::new() };
    let own = clauses.iter().rfind(|clause| place(clause.span.start) <= link).or(clauses.first());
    let Some(own) = own.filter(|_| clauses.len() > 1) else { return Some(claim.clone()) };
    // Read after the words before it, so that "it" and "last year" are spelt out.
    let before = [context.before, &text[..start + own.span.start], ". "].concat();
    let sentence = as_sentence(words, own, &[]);
    let found = find(&sentence, &Context { before: &before, ..*context }, Scope::Selection);
    let (text, not_checkable) = match &found[..] {
        [one] => (one.claim.text.clone(), one.not_checkable.clone()),
        _ => (sentence, None),
    };
    let narrowed = Claim { text, start: place(own.span.start), end: place(own.span.end) };
    Some(Candidate { claim: narrowed, not_checkable, ..claim.clone() })
}

/// Such as "Read more", "The full report is here" and "Source: the council".
fn is_pointer(tokens: &[Token]) -> bool {
    const LONGEST_LABEL: usize = 4;
    let has_figure = tokens.iter().any(|token| token.is_number() && token.year().is_none());
    let tokens = &tokens[usize::from(tokens.first().is_some_and(|it| it.is(&["please"])))..];
    let has_verb = (0..tokens.len()).any(|at| is_verb(tokens, at));
    match tokens {
        [verb, next, ..]
            if verb.among(&POINTING) && (next.is_function_word() || next.among(&POINTED_AT)) =>
        {
            true
        }
        [first, second, ..] if first.is(&["for"]) && second.is(&["more", "further", "details"]) => {
            !has_figure
        }
        [label, colon, ..] if colon.is(&[":"]) && label.is(&["source", "sources", "related"]) => {
            true
        }
        [.., last] if last.is(&["here", "below", "link"]) => {
            !has_figure && !tokens.iter().any(|it| it.is_past() && !it.is(&["found", "published"]))
        }
        _ => tokens.len() <= LONGEST_LABEL && !has_verb && !has_figure,
    }
}

/// Cuts wherever the words on both sides of a joint state something.
fn clauses(tokens: &[Token]) -> Vec<Clause> {
    let is_joint = |token: &Token| {
        token.is_plain() && (token.among(&JOINTS) || token.is(&[",", ";", "—", "–"]))
    };
    let mut start = usize::from(tokens.first().is_some_and(is_joint));
    let mut clauses = Vec::new();
    let mut subject = subject_of(tokens, start);
    let mut borrows = false;
    // "The ferry, which carried 40,000, closed" says two things of the ferry.
    if let Some(own) = subject.clone().filter(|own| tokens[own.end].is(&[","]))
        && tokens.get(own.end + 1).is_some_and(|next| next.is(&["which", "who"]))
    {
        (start, borrows) = (own.end + 2, true);
    }
    let clause = |words: Range<usize>, subject: Option<Range<usize>>| Clause {
        subject: subject.map(|subject| span_of(&tokens[subject])),
        span: span_of(&tokens[words]),
    };
    let mut at = start + 1;
    while at < tokens.len() {
        let next = at + tokens[at..].iter().take_while(|token| is_joint(token)).count();
        let shares = subject.is_some() && is_verb(tokens, next);
        let own_subject = subject_of(tokens, next).filter(|_| !shares);
        let is_cut = next > at
            && (shares || own_subject.is_some())
            && states_something(&tokens[start..at])
            && states_something(&tokens[next..]);
        if is_cut {
            clauses.push(clause(start..at, subject.clone().filter(|_| borrows)));
            (start, borrows, subject) = (next, shares, own_subject.or(subject));
        }
        at = next.max(at + 1);
    }
    if start < tokens.len() {
        clauses.push(clause(start..tokens.len(), subject.filter(|_| borrows)));
    }
    clauses
}

/// The words from `start` up to their verb, or up to an aside before it.
fn subject_of(tokens: &[Token], start: usize) -> Option<Range<usize>> {
    let rest = tokens.get(start..)?;
    let head = &rest[..main_verb(rest)?];
    // In "Osk and Dalby but the ferry carried", the subject comes later.
    if head.iter().any(|token| token.among(&JOINTS) && !token.is(&["and"])) {
        return None;
    }
    Some(start..start + head.iter().position(|token| token.is(&[","])).unwrap_or(head.len()))
}

/// It has a verb with words after it. "The audit said" only credits what stands beside it.
fn states_something(tokens: &[Token]) -> bool {
    let is_statement = |at: usize| {
        let rest = &tokens[at + 1..];
        let has_figure = rest.iter().any(|token| token.is_number() && !token.is_time());
        is_verb(tokens, at) && !rest.is_empty() && (has_figure || !tokens[at].among(&REPORTING))
    };
    (0..tokens.len()).any(is_statement)
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    /// What each link, in brackets, answers for.
    fn answers(marked: &str) -> Vec<String> {
        let text = marked.replace(['[', ']'], "");
        let context =
            Context { title: "", before: "", as_of: crate::claims::Written::on(date(2026, 3, 1)) };
        let claims = find(&text, &context, Scope::Selection);
        let links = marked.match_indices('[').enumerate();
        let answer = |(count, (at, _)): (usize, (usize, _))| {
            let link = utf16_len(&marked[..at]) - 2 * count;
            let claim = claims.iter().rfind(|it| it.claim.start <= link)?;
            Some(linked_clause(&text, claim, link, &context)?.claim.text)
        };
        links.filter_map(answer).collect()
    }

    #[test]
    fn each_link_answers_for_its_own_clause() {
        let (council, ferry) = ("The council has 45 members.", "The ferry carried 40,000 in 2018.");
        for marked in [
            "The council [has 45 members] but the ferry [carried 40,000 in 2018].",
            "The council [has 45 members], whereas [the ferry] carried 40,000 in 2018.",
            "While the council [has 45 members], the ferry [carried 40,000 in 2018].",
            "The [council] has 45 members and the ferry carried [40,000] in 2018.",
        ] {
            assert_eq!(answers(marked), [council, ferry], "{marked}");
        }
        assert_eq!(
            answers("The ferry, which [carried 40,000 in 2018], [lost £2 million]."),
            [ferry, "The ferry lost £2 million."]
        );
    }

    #[test]
    fn one_statement_stays_whole() {
        for marked in [
            "[Osk] and Dalby raised fares by 5% in 2019.",
            "The ferry carried 40,000 people in 2018, [the audit] said on Monday.",
            "The ferry carried 40,000 people in 2018, according to [the audit].",
            "The ferry serves [Osk], Dalby and Varde.",
            "Visit numbers [rose by 5%] in 2019.",
            "The mayor [was born] here in 1950.",
        ] {
            assert_eq!(answers(marked), [marked.replace(['[', ']'], "")], "{marked}");
        }
    }

    #[test]
    fn a_bare_pointer_is_skipped() {
        for marked in [
            "Read [more].",
            "Click [here] for the 2024 timetable.",
            "See [the full report] on how fares rose.",
            "The full report is available [here].",
            "For more information, visit [the council's site].",
            "Source: [Dalby Borough Council annual report].",
            "[Full story] »",
        ] {
            assert_eq!(answers(marked), [""; 0], "{marked}");
        }
    }
}
