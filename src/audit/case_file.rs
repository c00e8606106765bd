//! A case, together with the quotes that it only names.

use std::hash::Hash;

use super::Citation;
use crate::retrieve::{Found, origins};
use crate::verdict::{
    Case, Decision, Exhibit, Force, Objection, Observation, Policy, Rule, Stance, decide,
};

/// An exhibit and its citations, which have no status yet.
#[derive(Clone, Debug)]
pub struct Entry {
    pub exhibit: Exhibit,
    pub citations: Vec<Citation>,
}

impl Entry {
    /// An exhibit that nobody has read. `identity` tells it from the others of its case.
    pub fn unread(
        statement: &str,
        stance: Stance,
        citations: Vec<Citation>,
        identity: impl Hash,
    ) -> Self {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        (statement, stance == Stance::Supports, identity).hash(&mut hasher);
        let id = format!("{:016x}", hasher.digest());
        let named =
            |cited| Citation { statement: statement.to_owned(), reading: id.clone(), ..cited };
        let citations = citations.into_iter().map(named).collect();
        let exhibit = Exhibit {
            id,
            part: None,
            language: None,
            stance,
            witnesses: Vec::new(),
            observations: Vec::new(),
            clash: None,
            judge: None,
            llm: None,
            critic: None,
        };
        Self { exhibit, citations }
    }

    /// For words that could not be anchored.
    pub fn refused(
        statement: &str,
        stance: Stance,
        (found, words): (Option<&Found>, &str),
        objection: Objection,
    ) -> Self {
        let cited = Citation::unanchored(found, words, stance);
        let identity = (cited.excerpt.doc_id.clone(), cited.excerpt.chunk_id.clone(), words);
        let mut entry = Self::unread(statement, stance, vec![cited], identity);
        entry.object(objection);
        entry
    }

    /// With the citations of a refused entry, so that all stand or fall together.
    #[must_use]
    pub fn joined(mut self, refused: Self) -> Self {
        refused.exhibit.failures().for_each(|(_, objection)| self.object(objection.clone()));
        let named = |cited| Citation { reading: self.exhibit.id.clone(), ..cited };
        let citations: Vec<_> = refused.citations.into_iter().map(named).collect();
        self.citations.extend(citations);
        self
    }

    /// Records that one of its quotes does not stand in its source.
    pub fn object(&mut self, objection: Objection) {
        self.exhibit.observations.retain(|observation| observation.rule != Rule::Quote);
        let failure = Observation::of(Rule::Quote, Force::Binding, Some(objection));
        self.exhibit.observations.insert(0, failure);
    }
}

#[derive(Clone, Debug, Default)]
pub struct CaseFile {
    pub case: Case,
    citations: Vec<Citation>,
}

impl CaseFile {
    pub fn of(entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut file = Self::default();
        for entry in entries {
            file.add(entry);
        }
        file
    }

    /// False if the case has that exhibit already.
    pub fn add(&mut self, Entry { exhibit, citations }: Entry) -> bool {
        if self.case.exhibits.iter().any(|known| known.id == exhibit.id) {
            return false;
        }
        self.case.exhibits.push(exhibit);
        self.citations.extend(citations);
        let witnessed = |exhibit: &Exhibit| {
            let own = self.citations.iter().filter(|it| it.reading == exhibit.id && it.verbatim);
            own.take(exhibit.witnesses.len()).map(|cited| &cited.excerpt).collect::<Vec<_>>()
        };
        let quotes: Vec<_> = self.case.exhibits.iter().map(witnessed).collect();
        let mut origins = origins(&quotes.concat()).into_iter();
        let counts: Vec<_> = quotes.iter().map(Vec::len).collect();
        for (exhibit, count) in self.case.exhibits.iter_mut().zip(counts) {
            for (witness, origin) in exhibit.witnesses.iter_mut().take(count).zip(&mut origins) {
                witness.origin = origin;
            }
        }
        true
    }

    /// The citations of these exhibits, as they were ruled.
    pub fn citations(&self, decision: &Decision, exhibits: &[usize]) -> Vec<Citation> {
        let mut all: Vec<Citation> = Vec::new();
        for &index in exhibits {
            let exhibit = &self.case.exhibits[index];
            let own = self.citations.iter().filter(|cited| cited.reading == exhibit.id);
            all.extend(own.map(|cited| cited.ruled(exhibit, &decision.rulings[index])));
        }
        all
    }

    /// Whether the evidence says this: the decision, and every citation.
    pub fn audit(&self, policy: &Policy) -> (Decision, Vec<Citation>) {
        let decision = decide(&self.case, policy);
        let citations =
            self.citations(&decision, &(0..self.case.exhibits.len()).collect::<Vec<_>>());
        (decision, citations)
    }
}
