//! Recognises a known person in any mix of title, initials, given names and surname.

use std::collections::{BTreeMap, BTreeSet};

use super::atoms::{Atom, gap, keys};
use super::name::{HONORIFICS, full_words, is_particle, is_title, spelled_out};
use crate::text::{WordSet, is_month, is_stop_word};

/// For names that were typed in, of which the tagger's vocabulary was never asked.
static ALSO_WORDS: WordSet = WordSet::new(
    "art baker bell best bill black brown case chase cook day field ford frank grace grant gray \
     green hall hill hope hunt jack king lane law long low march mark may page park pat power \
     price rich rose small stone strong sue ward waters west white wood young",
);
/// After these, "Will" and "Can" ask a question.
static SUBJECTS: WordSet = WordSet::new("he i it she that the there they this we you");

#[derive(Default)]
pub struct People {
    /// Who has each word, by their place in the matcher.
    words: BTreeMap<String, Vec<usize>>,
    initials: BTreeMap<usize, String>,
    /// Those who are known to matter to this job, so that a doubtful word counts against them.
    current: BTreeSet<usize>,
    pub everyday: BTreeSet<String>,
}

impl People {
    pub fn add(&mut self, person: usize, forms: &[String], is_current: bool) {
        for form in forms {
            let (all, mut words) = (keys(form), full_words(form));
            // As in a user name.
            if let [first, .., last] = &all[..]
                && words.contains(last)
            {
                let initial: String = first.chars().take(1).collect();
                let is_distinct = last.len() > 4 && !self.is_everyday(last);
                words.extend(is_distinct.then(|| initial + last));
                if words.contains(first) {
                    words.extend([
                        all.concat(),
                        format!("{first}{last}"),
                        format!("{last}{first}"),
                    ]);
                }
            }
            for word in words.into_iter().chain(full_words(&spelled_out(form))) {
                let owners = self.words.entry(word).or_default();
                owners.extend((owners.last() != Some(&person)).then_some(person));
            }
            let initials = self.initials.entry(person).or_default();
            initials.extend(all.iter().filter_map(|word| word.chars().next()));
        }
        self.current.extend(is_current.then_some(person));
    }

    pub fn knows(&self, key: &str) -> bool {
        self.words.contains_key(key)
    }

    pub fn is_everyday(&self, key: &str) -> bool {
        key.len() < 3 || self.everyday.contains(key) || ALSO_WORDS.has(key) || is_stop_word(key)
    }

    /// How many of the atoms name a person, and whom. A shared surname goes to whoever of its
    /// owners comes last in `named`.
    pub fn at(&self, text: &str, atoms: &[Atom], named: &[usize]) -> Option<(usize, usize)> {
        let is_lead = |atom: &&Atom| atom.is_initial() || is_title(atom) || is_particle(atom);
        let lead = atoms.iter().take(6).take_while(is_lead).count();
        let owners = atoms.iter().take(lead + 1).filter_map(|atom| self.words.get(&atom.key));
        let runs =
            owners.flatten().filter_map(|&person| Some((self.run(text, atoms, person)?, person)));
        runs.max_by_key(|&(length, person)| {
            let recency = named.iter().rposition(|&other| other == person);
            (length, recency, self.current.contains(&person), std::cmp::Reverse(person))
        })
    }

    fn run(&self, text: &str, atoms: &[Atom], person: usize) -> Option<usize> {
        let (mut length, mut words) = (0, Vec::<&Atom>::new());
        for (at, atom) in atoms.iter().enumerate() {
            let last = at.checked_sub(1).map(|at| &atoms[at]);
            if last.is_some_and(|last| !self.joins(text, last, atom)) {
                break;
            }
            if self.words.get(&atom.key).is_some_and(|owners| owners.contains(&person)) {
                if words.iter().any(|word| word.key == atom.key) {
                    break;
                }
                words.push(atom);
                length = at + 1;
            } else if atom.is_initial() && self.is_initial_of(text, atom, person) {
                length = if words.is_empty() || !atom.is_capitalised { length } else { at + 1 };
            } else if !(is_particle(atom)
                || (words.is_empty()
                    && is_title(atom)
                    && (atom.is_capitalised || HONORIFICS.has(&atom.key))))
            {
                break;
            }
        }
        match words[..] {
            [] => None,
            [word] if length == 1 => {
                self.stands_alone(text, word, atoms.get(1), person).then_some(1)
            }
            [word]
                if !word.is_capitalised
                    && self.is_everyday(&word.key)
                    && is_particle(&atoms[0]) =>
            {
                None
            }
            _ => Some(length),
        }
    }

    fn joins(&self, text: &str, left: &Atom, right: &Atom) -> bool {
        let gap = gap(text, left, right);
        if matches!(gap, "" | "-" | "_" | "." | "+" | ".-") {
            return true;
        }
        // "Okafor will" is not Will Okafor.
        let is_plain = |atom: &Atom| {
            !atom.is_capitalised
                && !is_particle(atom)
                && !is_title(atom)
                && self.is_everyday(&atom.key)
        };
        let is_mixed =
            (is_plain(left) && right.is_capitalised) || (left.is_capitalised && is_plain(right));
        let is_short = left.is_initial() || HONORIFICS.has(&left.key);
        let space = gap.strip_prefix('.').filter(|_| is_short).unwrap_or(gap);
        !is_mixed && space.trim().is_empty() && space.len() <= 3 && space.matches('\n').count() < 2
    }

    fn is_initial_of(&self, text: &str, atom: &Atom, person: usize) -> bool {
        let is_marked = text[atom.span.end..].starts_with(['.', '_']);
        self.initials[&person].contains(&atom.key)
            && (is_marked || (atom.is_capitalised && !matches!(atom.key.as_str(), "a" | "i")))
    }

    /// Whether one word, without title or initial, names the person.
    fn stands_alone(&self, text: &str, word: &Atom, next: Option<&Atom>, person: usize) -> bool {
        let (before, after) = (&text[..word.span.start], &text[word.span.end..]);
        let next = next.filter(|next| gap(text, word, next) == " ");
        let is_date = is_month(&text[word.span.clone()])
            && (next.is_some_and(|next| !next.is_word())
                || before.trim_end().ends_with(char::is_numeric));
        let is_question =
            is_stop_word(&word.key) && next.is_some_and(|next| SUBJECTS.has(&next.key));
        if is_date || is_question {
            return false;
        }
        !self.is_everyday(&word.key)
            || (self.current.contains(&person)
                && (word.is_capitalised || is_in_label(before, after)))
    }
}

/// Whether a word is part of a file's name or an address, where nothing has a capital.
pub fn is_in_label(before: &str, after: &str) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_alphanumeric() || c == '-');
    let has_ending =
        rest.strip_prefix('.').is_some_and(|ending| ending.starts_with(char::is_lowercase));
    has_ending || before.ends_with(['_', '/', '\\', '@']) || after.starts_with(['_', '/', '\\'])
}
