//! What may be a name, by its capitals alone. It stands in for the tagger's reading of an interview
//! whose text is gone before the tagger could run, so it errs towards hiding.

use std::collections::BTreeSet;

use super::atoms::{Atom, atoms, gap};
use super::name::{LEGAL_FORMS, Name, NameKind, is_title};
use super::visible::Visible;
use crate::text::{is_month, is_stop_word, sentences};

const MOST_WORDS_OF_A_PERSON: usize = 3;

pub fn guessed_names(texts: &[String]) -> Vec<Name> {
    let text = &Visible::new(&texts.join("\n\n"), " ").text;
    let atoms = atoms(text);
    let in_prose = |atom: &&Atom| !atom.is_capitalised && text[..atom.span.start].ends_with(' ');
    let ordinary: BTreeSet<_> = atoms.iter().filter(in_prose).map(|atom| &atom.key).collect();
    let starts: BTreeSet<_> = sentences(text).into_iter().map(|span| span.start).collect();
    let may_be_name = |atom: &Atom| {
        atom.is_word()
            && atom.is_capitalised
            && !(atom.is_initial() || is_title(atom) || is_stop_word(&atom.key))
            && !(starts.contains(&atom.span.start) && ordinary.contains(&atom.key))
    };
    let is_joined = |a: &Atom, b: &Atom| {
        may_be_name(a) && may_be_name(b) && matches!(gap(text, a, b), " " | "\u{a0}" | "-")
    };
    let runs: Vec<_> = atoms.chunk_by(is_joined).filter(|run| may_be_name(&run[0])).collect();
    let is_doubtful = |run: &[Atom]| run.len() == 1 && starts.contains(&run[0].span.start);
    let sure: BTreeSet<_> = runs
        .iter()
        .filter(|run| !is_doubtful(run))
        .flat_map(|run| *run)
        .map(|it| &it.key)
        .collect();
    let mut seen = BTreeSet::new();
    let name = |run: &&[Atom]| {
        let last = &run[run.len() - 1];
        let words = &text[run[0].span.start..last.span.end];
        let is_firm = run.len() > MOST_WORDS_OF_A_PERSON || LEGAL_FORMS.has(&last.key);
        let keys = run.iter().map(|atom| &atom.key);
        let everyday = keys.filter(|key| ordinary.contains(key) || !sure.contains(key));
        (!is_month(words) && seen.insert(words)).then(|| Name {
            text: words.to_owned(),
            kind: if is_firm { NameKind::Organization } else { NameKind::Person },
            everyday: everyday.cloned().collect(),
        })
    };
    runs.iter().filter_map(name).collect()
}
