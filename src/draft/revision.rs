//! What an edit has changed, and what can stay as it was.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::note::{Note, Remark};
use super::rules::contradictions;
use super::statement::{Statement, statements};
use super::{Change, DraftReport, Finding, Sentence};
use crate::verdict::{Mark, Standing};

/// A sentence that keeps this share of its pairs of letters was edited, and not replaced.
const EDITED: f64 = 0.5;
/// An edited sentence is sought among so many that went from the same place.
const MOST_COMPARED: usize = 20;

#[derive(Default)]
pub struct Revision<'a> {
    previous: Option<&'a DraftReport>,
    /// For each sentence, the one that it was, and whether nothing has changed that bears on it.
    earlier: Vec<Option<(&'a Sentence, bool)>>,
    removed: Vec<String>,
}

impl<'a> Revision<'a> {
    /// `now` has no sentences yet.
    pub fn between(
        previous: Option<&'a DraftReport>,
        now: &DraftReport,
        all: &[Statement],
        clashes: &[Vec<Note>],
    ) -> Self {
        let Some(then) = previous else { return Self::default() };
        let (old, new): (Vec<_>, Vec<_>) = (
            then.sentences.iter().map(|it| it.text.as_str()).collect(),
            all.iter().map(|it| it.text.as_str()).collect(),
        );
        let mut places = vec![None; new.len()];
        let (mut gone, mut come) = (Vec::new(), Vec::new());
        for (tag, was, is) in capture_diff_slices(Algorithm::Myers, &old, &new)
            .iter()
            .map(similar::DiffOp::as_tag_tuple)
        {
            if tag == DiffTag::Equal {
                is.zip(was).for_each(|(at, place)| places[at] = Some(place));
            } else {
                gone.extend(was.clone());
                come.extend(is.map(|at| (at, was.clone())));
            }
        }
        // First those that were only moved.
        for (at, _) in &come {
            places[*at] = gone.iter().position(|&it| old[it] == new[*at]).map(|it| gone.remove(it));
        }
        for (at, was) in come {
            let likeness = |it: &usize| strsim::sorensen_dice(old[*it], new[at]);
            let near = was
                .take(MOST_COMPARED)
                .filter(|it| places[at].is_none() && gone.contains(it) && likeness(it) >= EDITED);
            if let Some(place) = near.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
                gone.retain(|it| *it != place);
                places[at] = Some(place);
            }
        }
        let digests = |report: &DraftReport| {
            report
                .sources
                .iter()
                .map(|it| (it.id.clone(), it.digest.clone()))
                .collect::<std::collections::BTreeSet<_>>()
        };
        let is_same_job = (&then.method, &then.as_of) == (&now.method, &now.as_of)
            && digests(then) == digests(now);
        let before = then.as_of.parse().map(|day| statements(&then.text, day)).unwrap_or_default();
        let clashed = contradictions(&before);
        let is_same = |at: usize, place: usize| {
            let opinion = then.sentences[place].case.as_ref().and_then(|it| it.opinion.as_ref());
            let reader = opinion.filter(|it| it.standing == Standing::Good).map(|it| &it.model);
            is_same_job
                && old[place] == new[at]
                && reader == now.model.as_ref()
                && before.get(place).is_some_and(|it| {
                    context(it, &clashed[place]) == context(&all[at], &clashes[at])
                })
        };
        let earlier = places
            .iter()
            .enumerate()
            .map(|(at, place)| place.map(|it| (&then.sentences[it], is_same(at, it))))
            .collect();
        Self { previous, earlier, removed: gone.into_iter().map(|it| old[it].to_owned()).collect() }
    }

    /// The earlier result, at its new place. A library or a service may have changed meanwhile.
    pub fn unchanged(&self, at: usize, start: usize, has_other_sources: bool) -> Option<Sentence> {
        let (earlier, _) =
            self.earlier.get(at)?.filter(|(it, is_same)| *is_same && it.status != Mark::Failed)?;
        let mut cited = earlier.findings.iter().flat_map(|it| &it.citations);
        let is_own = cited
            .all(|it| it.excerpt.found_in.is_none_or(|it| it == crate::retrieve::Place::Given));
        let moved = |offset: usize| (offset + start).saturating_sub(earlier.start);
        let findings = earlier.findings.iter().map(|it| Finding {
            start: moved(it.start),
            end: moved(it.end),
            ..it.clone()
        });
        (is_own && !(has_other_sources && earlier.status == Mark::Unconfirmed)).then(|| Sentence {
            start,
            end: moved(earlier.end),
            findings: findings.collect(),
            ..earlier.clone()
        })
    }

    /// With how it has changed, and her rulings on the findings that it still has.
    pub fn carried_over(&self, at: usize, mut sentence: Sentence) -> Sentence {
        let Some(earlier) = self.earlier.get(at) else { return sentence };
        let earlier = earlier.map(|(it, _)| it);
        let is_same =
            earlier.is_some_and(|it| (&it.text, it.status) == (&sentence.text, sentence.status));
        sentence.change = (!is_same).then(|| Change {
            was: earlier.map(|it| it.text.clone()),
            status: earlier.map(|it| it.status),
        });
        for finding in sentence.findings.iter_mut().filter(|it| it.ruling.is_none()) {
            let is_it = |it: &&Finding| {
                (it.kind, it.outcome, &it.draft, &it.source)
                    == (finding.kind, finding.outcome, &finding.draft, &finding.source)
            };
            finding.ruling = earlier.and_then(|it| it.findings.iter().find(is_it)?.ruling.clone());
        }
        sentence
    }

    pub fn complete(self, report: &mut DraftReport) {
        report.removed = self.removed;
        report.sign_off = self.previous.and_then(|it| it.sign_off.clone());
        report.sign_off = report.valid_sign_off().cloned();
    }
}

/// All that a sentence takes from the rest of the draft.
fn context<'a>(
    statement: &'a Statement,
    clashes: &'a [Note],
) -> (&'a str, Option<&'a str>, Vec<&'a Remark>) {
    let speaker = statement.speaker.as_ref().map(|it| it.name.as_str());
    (&statement.read_as, speaker, clashes.iter().map(|it| &it.remark).collect())
}
