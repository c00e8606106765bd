//! A name as it was found, and whether two names can be one.

use serde::{Deserialize, Serialize};

use super::atoms::{Atom, atoms, keys};
use crate::text::{WordSet, composed};

/// What follows one of these is a name, whatever the tagger thinks.
pub static HONORIFICS: WordSet = WordSet::new("mr mrs ms miss mx dr prof mme mlle herr frau");
static RANKS: WordSet = WordSet::new(
    "professor doctor sir dame lord lady madam judge justice president chairman speaker senator \
     minister secretary reverend rev captain colonel sergeant",
);
pub static PREMISES: WordSet = WordSet::new(
    "academy centre center clinic college farm home hospice hospital hostel hotel house inn lodge \
     nursery practice school surgery",
);
static PARTICLES: WordSet =
    WordSet::new("al bin da das de del della den der di dos du el ibn la le ten ter van von zu");
pub static LEGAL_FORMS: WordSet = WordSet::new(
    "ab ag bv co company corp corporation gmbh inc incorporated kg limited llc llp lp ltd nv oy plc \
     pty sa spa srl",
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum NameKind {
    Person,
    Organization,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Name {
    pub text: String,
    pub kind: NameKind,
    /// The keys of its words that also mean something else.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub everyday: Vec<String>,
}

pub fn add_new(names: &mut Vec<Name>, more: Vec<Name>) {
    for name in more {
        if !names.contains(&name) {
            names.push(name);
        }
    }
}

pub fn is_title(atom: &Atom) -> bool {
    HONORIFICS.has(&atom.key) || RANKS.has(&atom.key)
}

pub fn is_particle(atom: &Atom) -> bool {
    !atom.is_capitalised && PARTICLES.has(&atom.key)
}

/// On one line, and for a person without titles. A rank can be a surname, so the last one stays.
pub fn tidied(text: &str, kind: NameKind) -> String {
    let atoms = atoms(text);
    let is_dropped = |at: usize| {
        kind == NameKind::Person
            && is_title(&atoms[at])
            && (at + 1 < atoms.len() || HONORIFICS.has(&atoms[at].key))
    };
    let first = (0..atoms.len()).find(|&at| !is_dropped(at));
    let rest = first.map_or("", |at| &text[atoms[at].span.start..]);
    rest.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The keys of a person's words, without initials and particles.
pub fn full_words(name: &str) -> Vec<String> {
    let is_full = |atom: &Atom| atom.is_word() && !atom.is_initial() && !is_particle(atom);
    atoms(name).into_iter().filter(is_full).map(|atom| atom.key).collect()
}

/// "Müller" as it is typed without the letter.
pub fn spelled_out(name: &str) -> String {
    let name = composed(&name.to_lowercase());
    name.replace('ä', "ae").replace(['ö', 'ø'], "oe").replace('ü', "ue").replace('å', "aa")
}

/// An organisation's keys, without "the" and "Ltd".
pub fn core_words(name: &str) -> Vec<String> {
    let mut words = keys(name);
    while words.len() > 1 && words.last().is_some_and(|word| LEGAL_FORMS.has(word)) {
        words.pop();
    }
    if words.len() > 1 && words[0] == "the" {
        words.remove(0);
    }
    words
}

pub fn acronym(words: &[String]) -> String {
    let counts = |word: &&String| !matches!(word.as_str(), "of" | "and" | "for" | "the");
    words.iter().filter(counts).filter_map(|word| word.chars().next()).collect()
}

/// Whether `name` can be one more form of whoever has these forms.
pub fn belongs(name: &str, forms: &[String], kind: NameKind) -> bool {
    if kind == NameKind::Organization {
        let words = core_words(name);
        return forms.iter().map(|form| core_words(form)).any(|other| {
            words == other || is_short_for(&words, &other) || is_short_for(&other, &words)
        });
    }
    let (all, words) = (keys(name), full_words(name));
    if words.is_empty() {
        let initials = all.concat();
        let is_same = |form: &String| keys(form) == all;
        let abbreviates = |form: &String| all.len() > 1 && acronym(&keys(form)) == initials;
        return forms.iter().any(|form| is_same(form) || abbreviates(form));
    }
    let shares_word = |form: &String| full_words(form).iter().any(|word| words.contains(word));
    forms.iter().any(shares_word) && forms.iter().all(|form| !conflict(name, form))
}

fn is_short_for(short: &[String], long: &[String]) -> bool {
    matches!(short, [word] if long.len() > 1 && (*word == long[0] || *word == acronym(long)))
}

/// Two names with a given name each must agree in it and in the surname.
fn conflict(one: &str, other: &str) -> bool {
    let parts = |name: &str| -> Vec<String> {
        atoms(name).into_iter().filter(|atom| !is_particle(atom)).map(|atom| atom.key).collect()
    };
    let agree = |a: &String, b: &String| {
        a == b
            || ((a.chars().count() == 1 || b.chars().count() == 1)
                && a.chars().next() == b.chars().next())
    };
    let (one, other) = (parts(one), parts(other));
    let is_within = |a: &[String], b: &[String]| a.iter().all(|word| b.contains(word));
    match (&one[..], &other[..]) {
        ([first, .., last], [other_first, .., other_last]) => {
            !((agree(first, other_first) && agree(last, other_last))
                || is_within(&one, &other)
                || is_within(&other, &one))
        }
        _ => false,
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AddedName {
    pub name: String,
    pub kind: NameKind,
}
