//! The scores that no LLM has a say in. They are a function of one side's arguments alone.

use super::report::{DebateArgument, Score};
use crate::audit::Citation;
use crate::deliberation::{Confidence, Point, counted, is_same_work};
use crate::verdict::Status;

/// As much as the whole of citation accuracy is worth, so that inventing never pays.
const INVENTED: f64 = 25.0;
const CERTAIN_WITHOUT_SOURCE: f64 = 5.0;
const CONFIDENT_WITHOUT_SOURCE: f64 = 2.0;
/// The share of the distance to 100 that one more work of full weight covers.
const GAIN_FROM_A_WORK: f64 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub struct Computed {
    pub evidence_quality: Score,
    pub citation_accuracy: Score,
    pub penalties: Vec<Score>,
}

/// A point that fails costs its side once: in citation accuracy, or else as one penalty.
pub fn compute(arguments: &[&DebateArgument]) -> Computed {
    let works = works(arguments);
    let heaviest = works.iter().filter_map(|work| {
        work.iter().map(|cited| &cited.excerpt).max_by(|a, b| a.weight().total_cmp(&b.weight()))
    });
    let (sound, weight) = (works.len(), heaviest.clone().fold(0.0, |sum, it| sum + it.weight()));
    let weight = (weight * 100.0).round() / 100.0;
    let unusual = heaviest.filter_map(|excerpt| {
        let profile = excerpt.profile.as_ref().filter(|profile| profile.weight != 1.0)?;
        Some(format!(
            " “{}” counts {}, because {}.",
            excerpt.title, profile.weight, profile.weighed_because
        ))
    });
    let evidence_quality = Score::new(
        100.0 * (1.0 - (1.0 - GAIN_FROM_A_WORK).powf(weight)),
        format!(
            "{} passed the audit, with a weight of {weight}. Each unit of weight closes 40% of the gap to 100, and citing a work again adds nothing.{}",
            counted(sound, "work"),
            unusual.collect::<String>()
        ),
    );

    let audited = arguments.iter().map(|one| &one.point).filter(|point| !point.is_unaudited());
    let (invented, real): (Vec<&Point>, Vec<_>) = audited
        .filter(|point| !point.citations.is_empty())
        .partition(|point| point.citations.iter().any(Citation::is_invented));
    let is_new = |&(place, point): &(usize, &&Point)| {
        !point.holds() || !point.repeats(real[..place].iter().copied())
    };
    let statuses: Vec<_> =
        real.iter().enumerate().filter(is_new).map(|(_, point)| point.status).collect();
    let [supported, weak] = [Status::Supported, Status::Weak]
        .map(|it| statuses.iter().filter(|&&own| own == it).count());
    let citation_accuracy = match statuses.len() {
        0 => Score::new(0.0, "No real quote was cited.".to_owned()),
        count => Score::new(
            100.0 * (supported as f64 + 0.5 * weak as f64) / count as f64,
            format!(
                "The mean of {} (100 each), {weak} weak (50 each) and {} unsupported (0 each). Quoting the same words again adds nothing.",
                counted(supported, "supported point"),
                count - supported - weak
            ),
        ),
    };

    let uncited = |confidence| {
        let is_uncited = |DebateArgument { point, needs_source, .. }: &DebateArgument| {
            *needs_source && point.confidence == Some(confidence) && point.citations.is_empty()
        };
        arguments.iter().filter(|argument| is_uncited(argument)).count()
    };
    let faults = [
        (invented.len(), INVENTED, "point", " with an invented quote"),
        (
            uncited(Confidence::High),
            CERTAIN_WITHOUT_SOURCE,
            "claim",
            " made with high confidence and no source",
        ),
        (
            uncited(Confidence::Medium),
            CONFIDENT_WITHOUT_SOURCE,
            "claim",
            " made with medium confidence and no source",
        ),
    ];
    let penalty = |(count, cost, fault, manner): (usize, f64, &str, &str)| {
        let explanation = format!("{}{manner}, at {cost} each.", counted(count, fault));
        (count > 0).then(|| Score::new(count as f64 * cost, explanation))
    };
    Computed {
        evidence_quality,
        citation_accuracy,
        penalties: faults.into_iter().filter_map(penalty).collect(),
    }
}

/// The supported citations, grouped by work. Quotes that were read together are one work.
fn works<'a>(arguments: &[&'a DebateArgument]) -> Vec<Vec<&'a Citation>> {
    let belong_together = |a: &Citation, b: &Citation| {
        (!a.reading.is_empty() && a.reading == b.reading) || is_same_work(&a.excerpt, &b.excerpt)
    };
    let mut works: Vec<Vec<&Citation>> = Vec::new();
    for cited in arguments.iter().flat_map(|one| &one.point.citations).filter(|it| it.holds()) {
        let mut merged = vec![cited];
        works.retain(|work| {
            let is_same = work.iter().any(|other| belong_together(cited, other));
            merged.extend(work.iter().filter(|_| is_same));
            !is_same
        });
        works.push(merged);
    }
    works
}

impl Score {
    /// Rounded to a tenth, so that a report holds exactly what decided it.
    pub(super) fn new(value: f64, explanation: String) -> Self {
        Self { value: to_a_tenth(value), explanation }
    }
}

/// `{:.1}` would round a half to the even tenth, and so could differ from the score beside it.
pub(super) fn to_a_tenth(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
