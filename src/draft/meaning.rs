//! The judge reads a sentence against the few lines that bear on it.

use std::collections::BTreeSet;

use super::note::{Comparison, Note, Remark};
use super::{Kind, Outcome};
use crate::audit::{is_hedged, logit};
use crate::host::Result;
use crate::models::{Models, Pair};
use crate::text::terms;
use crate::verdict::Signals;

const MOST_LINES: usize = 4;
/// The ranker's logit, under which a line is not worth the judge's time.
const LEAST_RELEVANCE: f32 = -8.0;

/// The lines that have its figures and quotations, the nearest one, and those that add most of its words.
pub fn evidence(comparison: Comparison, notes: &[Note]) -> Vec<usize> {
    let Comparison { statement, lines, near, .. } = comparison;
    let is_substance =
        |note: &&Note| !matches!(note.kind, Kind::Name | Kind::Title | Kind::Date | Kind::Speaker);
    let mut chosen: Vec<usize> = Vec::new();
    let cited =
        notes.iter().filter(is_substance).flat_map(|note| &note.cites).map(|(line, _)| *line);
    for line in cited.chain(near.best(1, LEAST_RELEVANCE)) {
        if !chosen.contains(&line) {
            chosen.push(line);
        }
    }
    let mut wanted: BTreeSet<_> = terms(&statement.substance).collect();
    while !chosen.is_empty() && chosen.len() < MOST_LINES {
        wanted.retain(|term| !chosen.iter().any(|&line| lines.all[line].terms.contains(term)));
        let is_along = |line: usize| {
            chosen
                .iter()
                .any(|&it| it.abs_diff(line) == 1 && lines.all[it].found.is(&lines.all[line].found))
        };
        let neighbours = chosen
            .iter()
            .flat_map(|&it| [it + 1, it.saturating_sub(1)])
            .filter(|&it| it < lines.all.len() && is_along(it));
        let candidates = near.ranked.iter().map(|(line, _)| *line).chain(neighbours);
        let gains = candidates.map(|line| {
            (
                lines.all[line].terms.intersection(&wanted).count() + usize::from(is_along(line)),
                line,
            )
        });
        let gains: Vec<_> =
            gains.filter(|(gain, line)| *gain >= 2 && !chosen.contains(line)).collect();
        let Some((_, best)) = gains.into_iter().rev().max_by_key(|(gain, _)| *gain) else { break };
        chosen.push(best);
    }
    // A question asserts nothing without its answer.
    let answers =
        chosen.iter().filter(|&&line| lines.all[line].text.ends_with('?')).map(|line| line + 1);
    let answers: Vec<_> = answers.filter(|&line| line < lines.all.len()).collect();
    chosen.extend(answers);
    chosen.sort_unstable();
    chosen.dedup();
    chosen
}

/// The judge cannot do arithmetic, so what code has compared is given to it in the draft's own words.
pub async fn read(
    comparison: Comparison<'_>,
    notes: &[Note],
    evidence: &[usize],
    models: &dyn Models,
) -> Result<Signals> {
    let Comparison { statement, lines, near, .. } = comparison;
    let agreeing = || notes.iter().filter(|note| note.outcome() == Outcome::Agrees);
    let ours = |note: &Note| &statement.text[note.span.clone()];
    let read = |&index: &usize| {
        let line = &lines.all[index];
        let own = agreeing().filter(|it| {
            it.kind == Kind::Figure && it.cites.iter().any(|(line, _)| *line == index)
        });
        let text = own.fold(line.text.clone(), |text, note| {
            text.replacen(note.source.as_deref().unwrap_or_default(), ours(note), 1)
        });
        line.speaker.as_ref().map_or(text.clone(), |name| format!("{name} said: {text}"))
    };
    let worked = agreeing().filter_map(|note| match (note.kind, &note.remark) {
        (_, Remark::Recomputes) => Some(format!("That is {}.", ours(note))),
        (Kind::Direction | Kind::Rank, _) if note.cites.len() > 1 || note.kind == Kind::Rank => {
            Some(format!("That is {}.", ours(note)))
        }
        (Kind::Date | Kind::Title, _)
            if !note.cites.iter().any(|(line, _)| {
                evidence.contains(line) && lines.all[*line].text.contains(ours(note))
            }) =>
        {
            Some(format!("({})", ours(note)))
        }
        _ => None,
    });
    let premise = evidence.iter().map(read).chain(worked).collect::<Vec<_>>().join(" ");
    let pair = Pair { evidence: premise.clone(), statement: statement.substance.clone() };
    let odds = models.judge(&[pair]).await?[0];
    let checked: BTreeSet<_> = agreeing().flat_map(|note| terms(ours(note))).collect();
    let wanted: BTreeSet<_> = terms(&statement.substance).collect();
    let given: BTreeSet<_> = terms(&premise)
        .chain(evidence.iter().flat_map(|&it| lines.all[it].terms.iter().cloned()))
        .collect();
    let covered =
        wanted.iter().filter(|term| given.contains(*term) || checked.contains(*term)).count();
    let closest = near.best(1, LEAST_RELEVANCE).next();
    let is_anchor = |note: &&Note| {
        matches!(note.kind, Kind::Figure | Kind::Arithmetic | Kind::Quotation | Kind::Rank)
    };
    let rounded = |value: f32| (f64::from(value) * 1000.0).round() / 1000.0;
    Ok(Signals {
        entails: rounded(logit(odds.entails)),
        contradicts: rounded(logit(odds.contradicts)),
        relevance: rounded(
            evidence.iter().map(|&line| near.relevance(line)).fold(f32::MIN, f32::max),
        ),
        coverage: rounded(covered as f32 / wanted.len().max(1) as f32),
        terms: wanted.len(),
        anchors: Some(agreeing().filter(is_anchor).count()),
        is_hedged: closest.is_some_and(|line| is_hedged(&lines.all[line].text))
            && !is_hedged(&statement.text),
        is_closest: true,
        judge: models.which_judge(),
        ..Signals::default()
    })
}
