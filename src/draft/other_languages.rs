//! Where a sentence or its source is not in English, the sentence is read as a claim is.

use super::Kind;
use super::lines::Lines;
use super::note::{Note, Remark};
use super::sentence_case::SentenceCase;
use super::statement::Statement;
use crate::audit::Auditor;
use crate::claims::is_no_claim;
use crate::host::Result;
use crate::retrieve::{Found, Origin, SearchPlan};
use crate::verdict::{Mark, Stance, mark};

const PASSAGES_READ: usize = 3;

/// The passages of the lines, each once.
pub fn passages_of(lines: &Lines) -> Vec<Found> {
    let mut all: Vec<_> = lines.all.iter().map(|line| line.found.clone()).collect();
    all.dedup_by(|a, b| a.is(b));
    all
}

/// What becomes of a sentence that the rules for English have left open.
pub async fn read<'s>(
    auditor: &Auditor<'_>,
    passages: &[Found],
    lines: &Lines,
    open: SentenceCase<'s>,
) -> Result<SentenceCase<'s>> {
    let (statement, language) = (open.statement, auditor.language);
    let is_unread = |found: &&Found| {
        !(language.is_english() && found.language.is_english())
            && auditor.retriever.can_judge(language, found)
    };
    let unread: Vec<_> = passages.iter().filter(is_unread).collect();
    if unread.is_empty() || mark(&open.case).0 == Mark::Confirmed || open.has_proof() {
        return Ok(open);
    }
    let plan = SearchPlan::plain(&statement.read_as, language);
    let all = unread.iter().map(|found| found.passage.clone()).collect();
    let short = auditor.retriever.shortlist(plan, all, &Origin::Given).await?;
    let short: Vec<_> =
        unread.into_iter().filter(|it| short.contains(&it.passage)).cloned().collect();
    let relevant = auditor.retriever.rank_for(plan, &short).await?;
    let Some(best) = relevant.first() else {
        let mut open = open;
        open.case.states_no_fact |=
            !language.is_english() && is_no_claim(&statement.text, language);
        return Ok(open);
    };
    let work = relevant.iter().filter(|it| it.passage.document.id == best.passage.document.id);
    let picks = auditor.pick(plan.claim, &work.take(PASSAGES_READ).collect::<Vec<_>>()).await?;
    let reading = auditor.read_enough(plan.claim, &picks).await?;
    let lines_of = |found: &Found| {
        (0..lines.all.len()).filter(|&at| lines.all[at].found.is(found)).collect::<Vec<_>>()
    };
    let nearest =
        relevant.iter().take(PASSAGES_READ).flat_map(lines_of).chain(open.nearest.clone());
    let stance = reading.leaning();
    let observed = reading.entry(stance, None).exhibit;
    let clash = observed.clash.clone().filter(|_| observed.failures().next().is_none());
    let note = clash.and_then(|clash| wrong_figure(statement, lines, &lines_of(best), clash));
    let mut own_case = SentenceCase::new(statement, Vec::from_iter(note), nearest.collect());
    // As in English, a figure that differs speaks for itself.
    if own_case.notes.is_empty() {
        own_case.exhibit(stance, &reading.evidence, observed.judge).observations =
            observed.observations;
    } else {
        own_case.exhibit(Stance::Supports, &reading.evidence, None);
    }
    let is_open = mark(&own_case.case).0 == Mark::Unconfirmed;
    Ok(if is_open && language.is_english() { open } else { own_case })
}

fn wrong_figure(
    statement: &Statement,
    lines: &Lines,
    near: &[usize],
    [claimed, given]: [String; 2],
) -> Option<Note> {
    let start = statement.text.find(&claimed)?;
    let has_it = |&&line: &&usize| {
        let line = &lines.all[line];
        line.found.passage.document.text[line.span.clone()].contains(&given)
    };
    let line = *near.iter().find(has_it)?;
    let note = Note::new(Kind::Figure, Remark::Differs, start..start + claimed.len());
    Some(note.beside(given).citing_line(lines, line))
}
