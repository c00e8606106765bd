//! Two sentences of a draft that give different figures for one thing.

use std::collections::HashMap;

use crate::draft::Kind;
use crate::draft::mention::{Mention, Terms};
use crate::draft::note::{Note, Remark};
use crate::draft::statement::Statement;
use crate::text::{Bound, Dimension, terms};

/// How many earlier figures with the same word beside them are compared.
const MOST_COMPARED: usize = 50;

/// For each sentence, its figures that another sentence has otherwise.
pub fn contradictions(statements: &[Statement]) -> Vec<Vec<Note>> {
    let mut notes = vec![Vec::new(); statements.len()];
    let mut seen: HashMap<String, Vec<(usize, &Mention, Terms)>> = HashMap::new();
    for (at, statement) in statements.iter().enumerate() {
        let is_plain = |it: &&Mention| {
            !it.is_baseline
                && it.amount.bound == Bound::Exact
                && it.amount.unit.dimension != Dimension::Duration
        };
        for mention in statement.mentions.iter().filter(is_plain) {
            let (text, figure) = (&statement.text, &mention.amount.span);
            let mut after = terms(&text[figure.end..mention.phrase.end]);
            let about: Terms = terms(&text[mention.phrase.start..figure.start])
                .chain(terms(&text[figure.end..mention.phrase.end]))
                .collect();
            let Some(word) =
                after.next().or_else(|| terms(&text[mention.phrase.start..figure.start]).last())
            else {
                continue;
            };
            let earlier = seen.entry(word).or_default();
            for (other, theirs, its) in
                earlier.iter().rev().take(MOST_COMPARED).filter(|it| it.0 != at)
            {
                let (a, b) = (&mention.amount, &theirs.amount);
                // Any word that only one of them has may be what tells two things apart.
                let is_same_thing = about.len().min(its.len()) >= 2
                    && (about.is_subset(its) || its.is_subset(&about))
                    && about.len().abs_diff(its.len()) <= 2;
                if is_same_thing
                    && a.unit == b.unit
                    && mention.period == theirs.period
                    && !a.prints(b)
                    && !b.prints(a)
                {
                    let note = |own: &Mention, words: &str| {
                        Note::new(
                            Kind::Figure,
                            Remark::ContradictsDraft(words.to_owned()),
                            own.amount.span.clone(),
                        )
                    };
                    notes[at].push(note(
                        mention,
                        statements[*other].text[theirs.phrase.clone()]
                            .trim_matches([' ', ',', '.']),
                    ));
                    notes[*other].push(note(
                        theirs,
                        text[mention.phrase.clone()].trim_matches([' ', ',', '.']),
                    ));
                }
            }
            earlier.push((at, mention, about));
        }
    }
    notes
}
