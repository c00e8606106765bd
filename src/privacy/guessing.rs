//! What may be a name, by its capitals alone. It stands in for the tagger's reading of an interview
//! whose text is gone before the tagger could run, so it errs towards hiding.

use std::collections::BTreeSet;

use super::atoms::{Atom, atoms, gap};
use super::foreign::foreign_language;
use super::name::{LEGAL_FORMS, Name, NameKind, is_title};
use super::visible::Visible;
use crate::text::{Language, WordSet, is_month, is_stop_word, sentences};

const MOST_WORDS_OF_A_PERSON: usize = 3;
/// German gives every noun a capital.
static BEFORE_A_NOUN: WordSet = WordSet::new(
    "am beim das dem den der des die ein eine einem einen einer eines im ins kein keine vom zum zur",
);

pub fn guessed_names(texts: &[String]) -> Vec<Name> {
    let language = texts.first().and_then(|it| foreign_language(it));
    guess(texts, language.unwrap_or(Language::ENGLISH), false)
}

/// Leaves out a lone word after a German article, and a figure's unit, since nobody will strike it out.
pub fn guessed_names_but_nouns(text: &str, language: Language) -> Vec<Name> {
    guess(&[text.to_owned()], language, language.code() == "de")
}

fn guess(texts: &[String], language: Language, skips_nouns: bool) -> Vec<Name> {
    let text = &Visible::new(&texts.join("\n\n"), " ").text;
    let atoms = atoms(text);
    let in_prose = |atom: &&Atom| !atom.is_capitalised && text[..atom.span.start].ends_with(' ');
    let ordinary: BTreeSet<_> = atoms.iter().filter(in_prose).map(|atom| &atom.key).collect();
    let starts: BTreeSet<_> = sentences(text).into_iter().map(|span| span.start).collect();
    let may_be_name = |atom: &Atom| {
        atom.is_word()
            && atom.is_capitalised
            && !(atom.is_initial() || is_title(atom) || is_stop_word(&atom.key))
            && !(starts.contains(&atom.span.start)
                && language.is_stop_word(&text[atom.span.clone()].to_lowercase()))
            && !(starts.contains(&atom.span.start) && ordinary.contains(&atom.key))
    };
    let is_joined = |a: &Atom, b: &Atom| {
        may_be_name(a) && may_be_name(b) && matches!(gap(text, a, b), " " | "\u{a0}" | "-")
    };
    // "Millionen Euro", but not the "Anna Keller" after a year.
    let is_unit = |run: &[Atom]| {
        let word = &text[run[0].span.clone()];
        run.len() <= 2 && !language.gloss(word).text.eq_ignore_ascii_case(word)
    };
    let is_noun = |run: &[Atom]| {
        let before = atoms[..atoms.partition_point(|it| it.span.start < run[0].span.start)].last();
        before.is_some_and(|it| {
            let is_article = BEFORE_A_NOUN.has(&it.key) && run.len() == 1;
            gap(text, it, &run[0]) == " " && (is_article || (!it.is_word() && is_unit(run)))
        })
    };
    let runs = atoms.chunk_by(is_joined).filter(|run| may_be_name(&run[0]));
    let runs: Vec<_> = runs.filter(|run| !(skips_nouns && is_noun(run))).collect();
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

/// What is hidden beside the tagger's names, in a text that nobody confirms.
pub fn names_by_capitals(text: &str) -> Vec<Name> {
    foreign_language(text).map_or(Vec::new(), |language| guessed_names_but_nouns(text, language))
}
