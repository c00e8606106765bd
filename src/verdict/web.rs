//! On the open web, a rumour is found in the very words in which it is asked about.

use std::collections::BTreeSet;

use super::{Exhibit, Objection, Policy, Stance};

impl Exhibit {
    pub fn is_from_the_open_web(&self) -> bool {
        !self.witnesses.is_empty() && self.witnesses.iter().all(|it| it.is_on_the_open_web)
    }

    pub(super) fn is_fact_check(&self) -> bool {
        self.witnesses.first().is_some_and(|it| it.is_fact_check)
    }

    /// Its first source's. The judge's reading counts as one source, however many it took.
    pub(super) fn origin(&self) -> Option<usize> {
        self.witnesses.first().map(|it| it.origin)
    }

    pub(super) fn is_hearsay(&self) -> bool {
        self.failures().any(|(observation, _)| observation.rule.is_on_hearsay())
    }

    fn is_echo(&self) -> bool {
        self.is_from_the_open_web() && self.judge.is_some_and(|it| it.is_echo)
    }

    /// Words that only circulate are no answer to a refutation. A fact-checker's finding outranks
    /// every page of the open web, since those are the words that it examined.
    pub(super) fn outranks(&self, other: &Self) -> bool {
        self.stance == Stance::Refutes
            && other.stance == Stance::Supports
            && (other.is_hearsay()
                || other.is_echo()
                || (self.is_fact_check() && other.is_from_the_open_web()))
    }
}

impl Policy {
    /// Why these pages make no TRUE, given all that were read.
    pub(super) fn too_few_sites(&self, basis: &[&Exhibit], read: &[&Exhibit]) -> Option<Objection> {
        if !basis.iter().all(|it| it.stance == Stance::Supports && it.is_from_the_open_web()) {
            return None;
        }
        let sites =
            |all: &[&Exhibit]| all.iter().map(|it| it.origin()).collect::<BTreeSet<_>>().len();
        let is_rumoured = read.iter().any(|it| it.stance == Stance::Supports && it.is_hearsay());
        // The one page that she has chosen on a matter is her source, whatever its wording.
        let is_chosen = sites(read) == 1 && basis.iter().all(|it| it.witnesses[0].is_chosen);
        let (needed, objection) = if is_rumoured {
            (self.sites.for_a_rumour, Objection::Rumoured)
        } else if !is_chosen && basis.iter().all(|it| it.is_echo()) {
            (self.sites.for_an_echo, Objection::OnlyRepeats)
        } else if sites(read) >= self.sites.many {
            (self.sites.among_many, Objection::Uncorroborated)
        } else {
            return None;
        };
        (sites(basis) < needed).then_some(objection)
    }
}
