//! The scores that no LLM has a say in. They are a function of one side's arguments alone.

use super::report::{DebateArgument, Score};
use crate::audit::{Citation, Status};
use crate::forum::{Confidence, Decider, counted, is_same_work};

const INVENTED: f64 = 8.0;
const UNSUPPORTED: f64 = 4.0;
const WEAK: f64 = 1.0;
const CERTAIN_WITHOUT_SUPPORT: f64 = 5.0;
const CONFIDENT_WITHOUT_SUPPORT: f64 = 2.0;
/// The share of the distance to 100 that one more work of full weight covers.
const GAIN_FROM_A_WORK: f64 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub struct Computed {
    pub evidence_quality: Score,
    pub citation_accuracy: Score,
    pub penalties: Vec<Score>,
}

pub fn compute(arguments: &[&DebateArgument]) -> Computed {
    let all = || arguments.iter().flat_map(|argument| &argument.point.citations);
    let audited = || all().filter(|cited| cited.decided_by != Decider::Nobody);
    let with =
        |status| audited().filter(|cited| !cited.is_invented() && cited.status == status).count();
    let (weak, unsupported) = (with(Status::Weak), with(Status::Unsupported));
    let invented = audited().filter(|cited| cited.is_invented()).count();

    let works = works(arguments);
    let weight_of = |work: &Vec<&Citation>| {
        work.iter()
            .filter(|cited| cited.holds())
            .map(|cited| cited.excerpt.weight())
            .reduce(f64::max)
    };
    let weights: Vec<_> = works.iter().filter_map(weight_of).collect();
    let (sound, weight) = (weights.len(), weights.iter().fold(0.0, |sum, weight| sum + weight));
    let weight = (weight * 100.0).round() / 100.0;
    let heaviest = works.iter().filter_map(|work| {
        let sound = work.iter().filter(|cited| cited.holds()).map(|cited| &cited.excerpt);
        sound.max_by(|a, b| a.weight().total_cmp(&b.weight()))
    });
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

    let (only_weak, failed) = (works.len() - sound, unsupported + invented);
    let citation_accuracy = match works.len() + failed {
        0 => Score::new(0.0, "Nothing was cited.".to_owned()),
        count => Score::new(
            100.0 * (sound as f64 + 0.5 * only_weak as f64) / count as f64,
            format!(
                "The mean of {} with a supported citation (100 each), {only_weak} with only weak ones (50 each), and {} (0 each).",
                counted(sound, "work"),
                counted(failed, "failed citation")
            ),
        ),
    };

    let overclaimed = |confidence| {
        let is_overclaimed = |DebateArgument { point, needs_source, .. }: &DebateArgument| {
            *needs_source
                && point.confidence == Some(confidence)
                && !point.holds()
                && !point.is_unaudited()
        };
        arguments.iter().filter(|argument| is_overclaimed(argument)).count()
    };
    let faults = [
        (invented, INVENTED, "invented citation", ""),
        (unsupported, UNSUPPORTED, "unsupported citation", ""),
        (weak, WEAK, "weak citation", ""),
        (
            overclaimed(Confidence::High),
            CERTAIN_WITHOUT_SUPPORT,
            "unproven claim",
            " made with high confidence",
        ),
        (
            overclaimed(Confidence::Medium),
            CONFIDENT_WITHOUT_SUPPORT,
            "unproven claim",
            " made with medium confidence",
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

/// The supported and weak citations, grouped by work. Quotes that hold only together are one work.
fn works<'a>(arguments: &[&'a DebateArgument]) -> Vec<Vec<&'a Citation>> {
    let is_credited = |cited: &&Citation| {
        matches!(cited.status, Status::Supported | Status::Weak)
            && cited.decided_by != Decider::Nobody
    };
    let belong_together = |a: &Citation, b: &Citation| {
        (!a.reading.is_empty() && a.reading == b.reading) || is_same_work(&a.excerpt, &b.excerpt)
    };
    let mut works: Vec<Vec<&Citation>> = Vec::new();
    for cited in arguments.iter().flat_map(|one| &one.point.citations).filter(is_credited) {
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
