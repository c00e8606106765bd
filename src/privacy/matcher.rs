//! Replaces the known names in a text. It needs no model.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::atoms::{Atom, atoms, decoded, gap, keys};
use super::contacts::{emails, phones};
use super::masked::{HiddenKind, Masked};
use super::name::{
    HONORIFICS, Name, NameKind, PREMISES, acronym, core_words, full_words, spelled_out,
};
use super::people::{People, is_in_label};
use super::pseudonym::pseudonyms;
use super::pseudonym::{EMAIL, PHONE};
use super::public::PublicList;
use super::register::{Identity, Register, Treatment};
use super::visible::Visible;

/// The default one changes nothing.
#[derive(Default)]
pub struct Matcher {
    is_on: bool,
    identities: Vec<Identity>,
    people: People,
    /// By their first word.
    phrases: BTreeMap<String, Vec<Phrase>>,
}

struct Phrase {
    words: Vec<String>,
    look: Look,
    /// Without one, the words stay verbatim.
    owner: Option<usize>,
}

/// How a phrase must be written.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Any,
    Capitalised,
    Upper,
    /// "J.O.", or "J." after a title.
    Initials,
    /// "JO:".
    Speaker,
}

impl Register {
    /// Whether an identity is hidden, given the forms that a job's interviews and texts hold.
    pub(super) fn is_current(
        &self,
        one: &Identity,
        forms: &BTreeSet<&str>,
        public: &PublicList,
    ) -> bool {
        match one.treatment {
            Treatment::Always => true,
            Treatment::Verbatim => false,
            Treatment::Found => {
                one.forms.iter().any(|form| forms.contains(form.as_str()))
                    && !public.has(&one.forms[0], one.kind)
            }
        }
    }
}

impl Matcher {
    /// With `hides_all_known`, names from earlier jobs are hidden too, where there is no doubt.
    pub(super) fn new(register: &Register, current: &[Name], hides_all_known: bool) -> Self {
        let mut matcher = Self { is_on: true, ..Self::default() };
        matcher.people.everyday = register.everyday.clone();
        let institutions = register.public_institutions();
        let public = PublicList::new(&institutions);
        let forms = current.iter().map(|name| name.text.as_str()).collect();
        let mut insisted = BTreeSet::new();
        let mut verbatim: Vec<_> = register.verbatim.iter().collect();
        for identity in &register.identities {
            let is_current = register.is_current(identity, &forms, &public);
            if identity.treatment == Treatment::Verbatim {
                // A lone word may be another person's too.
                verbatim.extend(identity.forms.iter().filter(|form| keys(form).len() > 1));
            } else if is_current
                || (hides_all_known && !public.has(&identity.forms[0], identity.kind))
            {
                matcher.add(identity, is_current);
            }
            if identity.treatment == Treatment::Always {
                insisted.extend(identity.forms.iter().map(|form| keys(form)));
            }
        }
        for words in verbatim {
            matcher.add_phrase(keys(words), Look::Any, None);
        }
        for line in institutions.iter().filter(|line| !line.contains('*')) {
            let words = keys(line);
            // "DOE:" in a transcript is John Doe.
            if insisted.contains(&words) || matches!(&words[..], [it] if matcher.people.knows(it)) {
                continue;
            }
            let look = if line.contains(char::is_lowercase) { Look::Any } else { Look::Upper };
            matcher.add_phrase(words, look, None);
        }
        matcher
    }

    fn add(&mut self, identity: &Identity, is_current: bool) {
        let at = self.identities.len();
        self.identities.push(identity.clone());
        if identity.kind == NameKind::Person {
            self.people.add(at, &identity.forms, is_current);
        }
        for form in &identity.forms {
            let mut phrases = match identity.kind {
                NameKind::Person => person_phrases(form),
                NameKind::Organization => self.organization_phrases(form),
            };
            if identity.treatment == Treatment::Always {
                phrases.extend(as_typed(form));
            }
            for (words, look) in phrases {
                if is_current || look == Look::Any {
                    self.add_phrase(words, look, Some(at));
                }
            }
        }
    }

    fn organization_phrases(&self, form: &str) -> Vec<(Vec<String>, Look)> {
        let core = core_words(form);
        let look = match &core[..] {
            [word] if word.len() <= 4 && !form.contains(char::is_lowercase) => Look::Upper,
            [word] if self.people.is_everyday(word) => Look::Capitalised,
            _ => Look::Any,
        };
        let mut phrases = vec![(keys(form), look), (core_words(&spelled_out(form)), look)];
        if let [first, _, ..] = &core[..] {
            phrases.push((vec![core.concat()], Look::Any));
            if first.len() > 3 && !self.people.is_everyday(first) {
                phrases.push((vec![first.clone()], Look::Any));
            }
            phrases.extend(
                Some(acronym(&core))
                    .filter(|short| short.len() > 2)
                    .map(|short| (vec![short], Look::Upper)),
            );
        }
        // "Maple Court", for the care home.
        if matches!(&core[..], [_, _, .., last] if PREMISES.has(last)) {
            phrases.push((core[..2].to_vec(), Look::Capitalised));
        }
        phrases.push((core, look));
        phrases
    }

    fn add_phrase(&mut self, words: Vec<String>, look: Look, owner: Option<usize>) {
        if let Some(first) = words.first() {
            self.phrases.entry(first.clone()).or_default().push(Phrase { words, look, owner });
        }
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// The fullest form of a pseudonym's name.
    pub(super) fn name_of(&self, pseudonym: &str) -> Option<&str> {
        self.identities
            .iter()
            .find(|one| one.pseudonym == pseudonym)
            .map(|one| one.forms[0].as_str())
    }

    /// Whether an address spells a name or an e-mail address. Its numbers are taken for ids.
    pub fn is_telling(&self, address: &str) -> bool {
        self.mask(&decoded(address)).swaps.iter().any(|swap| swap.kind != HiddenKind::Phone)
    }

    pub fn mask(&self, text: &str) -> Masked {
        if !self.is_on {
            return Masked::new(text, Vec::new());
        }
        let joined = Visible::new(text, "");
        if joined.is_unchanged() {
            return Masked::new(text, self.hidden_in(text));
        }
        let mut hidden = Vec::new();
        for visible in [joined, Visible::new(text, " ")] {
            let found = self.hidden_in(&visible.text).into_iter();
            hidden.extend(found.map(|(span, kind, by)| (visible.in_original(&span), kind, by)));
        }
        Masked::new(text, hidden)
    }

    /// Each span to hide, with what replaces it.
    fn hidden_in(&self, text: &str) -> Vec<(Range<usize>, HiddenKind, &str)> {
        let mut hidden: Vec<_> =
            emails(text).into_iter().map(|span| (span, HiddenKind::Email, EMAIL)).collect();
        hidden.extend(phones(text).into_iter().map(|span| (span, HiddenKind::Phone, PHONE)));
        let atoms = self.atoms(text);
        let (mut at, mut named) = (0, Vec::new());
        while at < atoms.len() {
            let rest = &atoms[at..];
            let person =
                self.people.at(text, rest, &named).map(|(length, one)| (length, Some(one)));
            let phrase = self.phrase_at(text, rest);
            let best = person
                .into_iter()
                .chain(phrase)
                .max_by_key(|&(length, owner)| (length, owner.is_none()));
            let (length, owner) = best.unwrap_or((1, None));
            if let Some(owner) = owner {
                let Identity { pseudonym, kind, .. } = &self.identities[owner];
                let kind = if *kind == NameKind::Person {
                    HiddenKind::Person
                } else {
                    HiddenKind::Organization
                };
                hidden.push((rest[0].span.start..rest[length - 1].span.end, kind, pseudonym));
                named.retain(|&other| other != owner);
                named.push(owner);
            }
            at += length;
        }
        hidden
    }

    /// Without those of pseudonyms, and with unknown words taken apart where that shows a name.
    fn atoms(&self, text: &str) -> Vec<Atom> {
        let knows = |key: &str| self.people.knows(key) || self.phrases.contains_key(key);
        let done = pseudonyms(text, &['_']);
        let mut all = Vec::new();
        for atom in atoms(text) {
            let next = done.get(done.partition_point(|(span, _)| span.end <= atom.span.start));
            if next.is_some_and(|(span, _)| span.start <= atom.span.start) {
                continue;
            }
            let singular =
                atom.key.strip_suffix('s').filter(|_| text[atom.span.clone()].ends_with('s'));
            if knows(&atom.key) {
                all.push(atom);
            } else if singular.is_some_and(|key| {
                atom.is_capitalised && knows(key) && !self.people.is_everyday(key)
            }) {
                all.push(Atom::new(text, atom.span.start..atom.span.end - 1));
            } else {
                let humps = atom.humps(text);
                let shows_name = humps.iter().any(|hump| !hump.is_initial() && knows(&hump.key));
                all.extend(if shows_name { humps } else { vec![atom] });
            }
        }
        all
    }

    /// The length and owner of the longest phrase that the atoms start with.
    fn phrase_at(&self, text: &str, atoms: &[Atom]) -> Option<(usize, Option<usize>)> {
        let is_titled = atoms[0].is_capitalised
            && HONORIFICS.has(&atoms[0].key)
            && atoms.get(1).is_some_and(Atom::is_initial);
        let atoms = &atoms[usize::from(is_titled)..];
        let phrases = self
            .phrases
            .get(&atoms[0].key)?
            .iter()
            .filter(|phrase| phrase.fits(text, atoms, is_titled));
        let best = phrases.max_by_key(|phrase| (phrase.words.len(), phrase.owner.is_none()))?;
        Some((usize::from(is_titled) + best.words.len(), best.owner))
    }
}

/// What the user hides goes as she wrote it, also where it does not look like a name.
fn as_typed(form: &str) -> Option<(Vec<String>, Look)> {
    if !form.contains(char::is_uppercase) {
        return Some((keys(form), Look::Any));
    }
    full_words(form).is_empty().then(|| (keys(form), Look::Capitalised))
}

/// The forms that [`People`] cannot know by a word.
fn person_phrases(form: &str) -> Vec<(Vec<String>, Look)> {
    let (all, words) = (atoms(form), keys(form));
    if !all.iter().all(Atom::is_word) {
        return vec![(words, Look::Any)];
    }
    let initials = acronym(&words);
    let letters = initials.chars().map(String::from).collect();
    match (full_words(form).len(), all.len()) {
        (0, 1) => vec![(words, Look::Initials)],
        (_, 2..) => vec![(letters, Look::Initials), (vec![initials], Look::Speaker)],
        _ => Vec::new(),
    }
}

impl Phrase {
    fn fits(&self, text: &str, atoms: &[Atom], is_titled: bool) -> bool {
        let Some(atoms) = atoms.get(..self.words.len()) else { return false };
        if !atoms.iter().map(|atom| &atom.key).eq(&self.words) {
            return false;
        }
        let mut gaps = atoms.windows(2).map(|pair| gap(text, &pair[0], &pair[1]));
        let (before, after) =
            (&text[..atoms[0].span.start], &text[atoms[atoms.len() - 1].span.end..]);
        let is_upper = atoms.iter().all(|atom| atom.is_upper);
        let is_label = self.owner.is_some() && is_in_label(before, after);
        let looks_right = match self.look {
            Look::Any => true,
            Look::Capitalised => atoms[0].is_capitalised || is_label,
            Look::Upper => is_upper || is_label,
            Look::Speaker => is_upper && after.starts_with(':'),
            Look::Initials => {
                let is_marked = is_titled || atoms.len() > 1 || after.starts_with('.');
                is_upper && is_marked && gaps.clone().all(|gap| gap.starts_with('.'))
            }
        };
        looks_right
            && gaps.all(|gap| gap.trim().len() <= 3 && gap.len() <= 8 && !gap.contains("\n\n"))
    }
}
