//! Runs every rule on a reading, for the use that is made of it.

use super::boxes::is_unticked;
use super::grounding::admits_memory;
use super::{Citation, Entry, Evidence, Quote, Reading, gives_orders, misreading, time};
use crate::provenance::SourceKind;
use crate::retrieve::Origin;
use crate::text::Cues;
use crate::verdict::Force::{Advisory, Binding};
use crate::verdict::{Objection, Observation, Rule, Stance, Witness};

/// What an LLM said when it put some quotes forward.
#[derive(Clone, Copy)]
pub struct Proposal<'a> {
    pub sureness: f64,
    pub explanation: &'a str,
    /// The statement is of a kind that changes, so the test of dates binds.
    pub can_change: bool,
}

impl Reading {
    /// `proposal` is `None` for quotes that no LLM chose.
    pub fn entry(&self, stance: Stance, proposal: Option<Proposal<'_>>) -> Entry {
        let quotes = &self.evidence.quotes;
        let cite = |it: &Quote| Citation::unread(Some(&it.found), Some(it.span.clone()), stance);
        let places: Vec<_> =
            quotes.iter().map(|it| (&it.found.passage.document.id, &it.span)).collect();
        let identity = (places, proposal.is_some());
        let mut entry =
            Entry::unread(&self.statement, stance, quotes.iter().map(cite).collect(), identity);
        let from_memory = proposal.is_some_and(|it| admits_memory(it.explanation));
        let mut observations = self.on_specifics(stance);
        observations.extend([
            Observation::of(Rule::Quote, Binding, None),
            Observation::of(Rule::Grounding, Binding, from_memory.then_some(Objection::FromMemory)),
        ]);
        observations.extend(self.on_sources(stance, proposal, &entry.citations));
        observations.sort_by_key(|observation| observation.rule);
        observations.dedup();
        let exhibit = &mut entry.exhibit;
        exhibit.observations = observations;
        exhibit.witnesses = quotes.iter().map(witness).collect();
        exhibit.language = self.language.stated();
        exhibit.clash = self.clash();
        exhibit.judge = self.signals;
        exhibit.llm = proposal.map(|proposal| proposal.sureness);
        entry
    }

    /// Each document has its own date.
    fn on_sources(
        &self,
        stance: Stance,
        proposal: Option<Proposal<'_>>,
        citations: &[Citation],
    ) -> Vec<Observation> {
        let (quotes, is_for) = (&self.evidence.quotes, stance == Stance::Supports);
        let documents = self.evidence.by_document();
        let mut profiles = quotes.iter().map(|quote| &quote.found.profile);
        // A retracted paper supports nothing, and refutes nothing.
        let void = profiles.find(|profile| profile.is_retracted || profile.weight == 0.0);
        let void = void.map(|it| Objection::VoidSource { because: it.weighed_because.clone() });
        let unticked = quotes.iter().any(is_unticked).then_some(Objection::Unticked);
        // A negative statement is more likely the article's finding than the claim that it examines.
        let is_debunked = is_for
            && !Cues::of(&self.gloss).is_negative()
            && self.evidence.is_from_a_debunk(self.signals.is_some_and(|it| it.is_echo));
        let can_change = proposal.is_some_and(|proposal| proposal.can_change);
        let dates = documents.iter().find_map(|one: &Evidence| {
            let (statement, date) = (&self.gloss, one.date());
            let quoted = one.language().gloss(&one.sentences()).text;
            let is_settled =
                !is_for && time::happened_before(statement, self.days, date.as_deref(), &quoted);
            time::objection(statement, stance, self.days, date.as_deref(), can_change)
                .filter(|_| !is_settled)
        });
        let guess = |rule, has_failed: bool, objection| {
            Observation::of(rule, Advisory, has_failed.then_some(objection))
        };
        let has_orders = quotes.iter().any(|quote| gives_orders(&quote.found.passage));
        vec![
            Observation::of(Rule::Source, Binding, void.or(unticked).or(misreading(citations))),
            Observation::of(Rule::Orders, Binding, has_orders.then_some(Objection::GivesOrders)),
            guess(Rule::Debunk, is_debunked, Objection::Debunked),
            self.voice.map_or(Observation::not_run(Rule::Hearsay), |it| {
                guess(Rule::Hearsay, it.is_hearsay, Objection::Hearsay)
            }),
            Observation::of(Rule::Dates, if can_change { Binding } else { Advisory }, dates),
            guess(
                Rule::Relevance,
                !quotes.iter().any(|it| it.found.is_relevant()),
                Objection::OffTopic,
            ),
        ]
    }
}

pub fn witness(Quote { found, .. }: &Quote) -> Witness {
    Witness {
        title: found.passage.document.title.clone(),
        origin: 0,
        weight: found.profile.weight,
        weighed_because: found.profile.weighed_because.clone(),
        is_on_the_web: found.is_on_the_web(),
        is_on_the_open_web: found.is_on_the_open_web(),
        is_chosen: matches!(found.origin, Origin::Library | Origin::Given),
        is_fact_check: found.profile.kind == Some(SourceKind::FactCheck),
    }
}
