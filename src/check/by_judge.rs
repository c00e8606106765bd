//! Synthesis without a key: the on-device judge reads the best sources, one at a time.

use super::argument::{Argument, CREDIBLE};
use crate::audit::{Auditor, Evidence, Stance};
use crate::host::Result;
use crate::retrieve::{Found, Origin};

const MOST_READINGS: usize = 3;
/// After the first, a passage is read only if the ranker thinks nearly as well of it, or very well.
const RELEVANCE_GAP: f32 = 4.0;
const HIGH_RELEVANCE: f32 = 4.0;

/// Adds an argument from each of the best passages that no argument has drawn on yet.
/// The later readings are the search for counter-evidence.
pub async fn argue(
    auditor: &Auditor<'_>,
    statement: &str,
    passages: &[Found],
    arguments: &mut Vec<Argument>,
) -> Result<()> {
    let least_relevance =
        passages.first().map_or(0.0, |best| (best.relevance - RELEVANCE_GAP).min(HIGH_RELEVANCE));
    for _ in 0..MOST_READINGS {
        let unread: Vec<_> = passages
            .iter()
            .filter(|found| {
                !arguments.iter().any(|argument| argument.reading.evidence.draws_on(found))
            })
            .collect();
        let linked =
            unread.iter().find(|found| arguments.is_empty() && found.origin == Origin::Linked);
        let Some(&lead) =
            linked.or(unread.first().filter(|found| found.relevance >= least_relevance))
        else {
            break;
        };
        let companions = unread
            .iter()
            .copied()
            .filter(|found| found.passage != lead.passage && is_same_work(found, lead));
        let evidence =
            Evidence::gather(statement, &[lead].into_iter().chain(companions).collect::<Vec<_>>());
        let reading = auditor.read(statement, evidence).await?;
        let ruling = reading.rule(reading.leaning(), "", None);
        arguments.push(Argument::audit(auditor, reading, ruling).await?);
    }
    weigh_together(passages, arguments);
    Ok(())
}

/// Of several passages about a subject, one will seem to contradict almost anything. So only the
/// closest can make a FALSE, unless another has a different figure for the very same thing. The
/// others can still conflict or corroborate.
fn weigh_together(passages: &[Found], arguments: &mut [Argument]) {
    for index in 0..arguments.len() {
        let stance = arguments[index].stance();
        let others = arguments.iter().enumerate().filter(|(other, _)| *other != index);
        let opposition = others
            .filter_map(|(_, other)| Some(other.reading.judged.as_ref()?.opposition_to(stance)))
            .fold(0.0, f64::max);
        let Argument { reading, confidence, .. } = &mut arguments[index];
        let is_closest = index == 0
            || passages.first().is_some_and(|closest| reading.evidence.draws_on(closest));
        if let Some(judged) = &mut reading.judged {
            let is_secondary = stance == Stance::Refutes && !is_closest && judged.mended.is_none();
            judged.set_among_others(opposition, is_secondary);
            *confidence = judged.confidence(stance).min(if is_secondary { CREDIBLE } else { 1.0 });
        }
    }
}

/// Only sentences of one work are read together, or "he" could be anyone. Untitled texts that
/// were handed in together count as one.
fn is_same_work(a: &Found, b: &Found) -> bool {
    let (ours, theirs) = (&a.passage.document, &b.passage.document);
    let is_told_by_title = !ours.title.is_empty() || a.origin == Origin::Given;
    a.origin == b.origin
        && (ours.id == theirs.id
            || (is_told_by_title && ours.title == theirs.title && ours.date == theirs.date))
}
