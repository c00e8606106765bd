//! "The biggest" and "the second lowest", looked up in the table.

use super::figures::Figures;
use crate::audit::{LEAST, MOST, ORDINALS};
use crate::draft::Kind;
use crate::draft::note::{Comparison, Note, Remark};
use crate::text::{Cues, words};

/// Which end is meant depends on what is measured.
const EITHER: &str = "worst|best|fastest|steepest|sharpest|hardest|slowest";
const SAID: &str = "most|record|all time|top|peak";

pub fn compare(comparison: Comparison, figures: &Figures) -> Vec<Note> {
    let Comparison { statement, lines, near, .. } = comparison;
    let all: Vec<_> = words(&statement.text).collect();
    let note = |at: usize| {
        let (word, own) = (all[at], Cues::of(all[at].text));
        let lead = at.checked_sub(1).map(|it| all[it]);
        let next = all.get(at + 1).map_or("", |it| it.text);
        let beats_all = Cues::of(&statement.text[word.span().end..]).any("than any");
        let is_most = own.any(MOST)
            || (beats_all && own.any("more|higher|larger|bigger"))
            || (own.any("most") && lead.is_some_and(|it| it.text == "the") && next != "recent");
        if !(is_most || own.any(LEAST) || own.any(EITHER)) || statement.is_quoted(word.start) {
            return None;
        }
        let ordinal = lead.and_then(|it| {
            Some((it.start, 2 + ORDINALS.iter().position(|name| *name == it.text)?))
        });
        let (start, claimed) = ordinal.unwrap_or((word.start, 1));
        let note = |remark| Note::new(Kind::Rank, remark, start..word.span().end);
        let by_distance =
            statement.mentions.iter().zip(&figures.facts).filter_map(|(mention, fact)| {
                Some((mention.amount.span.start.abs_diff(start), (*fact)?))
            });
        let is_ranked =
            |fact: &usize| lines.facts[*fact].cell.as_ref().is_some_and(|it| !it.is_total);
        let printed = by_distance.filter(|(_, fact)| is_ranked(fact)).min().map(|(_, fact)| fact);
        let is_said = |line: &usize| {
            [MOST, LEAST, EITHER, SAID].iter().any(|it| Cues::of(&lines.all[*line].text).any(it))
        };
        let hosts = figures.facts.iter().flatten().map(|&it| lines.facts[it].line);
        if hosts.chain(near.best(2, 0.0)).any(|it| is_said(&it)) {
            return None;
        }
        let Some(fact) = printed.or_else(|| named_cell(comparison)) else {
            let is_tabled = near.best(3, f32::MIN).any(|line| lines.all[line].row.is_some());
            return (!own.any(EITHER) && (is_tabled || !own.any("most")))
                .then(|| note(Remark::NotFound));
        };
        let (cell, size) =
            (lines.facts[fact].cell.as_ref()?, |it: usize| lines.facts[it].amount.size());
        let mut field = lines.in_column(fact);
        // A total ends its list, as between income and spending.
        let totals: Vec<_> = field.iter().copied().filter(|it| !is_ranked(it)).collect();
        field
            .retain(|&it| !totals.iter().any(|total| (it.min(fact)..it.max(fact)).contains(total)));
        field.retain(|it| {
            is_ranked(it)
                && lines.facts[*it].cell.as_ref().is_some_and(|it| it.section == cell.section)
        });
        let ahead = |is_most: bool| {
            1 + field
                .iter()
                .filter(|&&it| if is_most { size(it) > size(fact) } else { size(it) < size(fact) })
                .count()
        };
        let is_most = if own.any(EITHER) { ahead(true) <= ahead(false) } else { is_most };
        let place = ahead(is_most);
        field.push(fact);
        field.sort_by(|&a, &b| {
            if is_most { size(b).total_cmp(&size(a)) } else { size(a).total_cmp(&size(b)) }
        });
        let holder = if place == claimed { fact } else { *field.get(claimed - 1)? };
        let name = lines.line_of(holder).row.as_ref().map_or("", |(_, name)| name);
        let remark = if place == claimed { Remark::Agrees } else { Remark::Ranks(place) };
        Some(
            note(remark)
                .beside(format!("{name} ({})", lines.facts[holder].words))
                .citing(lines, [fact, holder]),
        )
    };
    (0..all.len()).filter_map(note).collect()
}

/// The one cell whose row and column the sentence both names.
fn named_cell(Comparison { statement, lines, near, .. }: Comparison) -> Option<usize> {
    let facts = near.ranked.iter().flat_map(|(line, _)| lines.all[*line].facts.clone());
    let scored = facts
        .filter(|&it| lines.facts[it].cell.as_ref().is_some_and(|it| !it.is_total))
        .map(|it| {
            let fact = &lines.facts[it];
            let [row, column] = [&fact.about, &fact.counts]
                .map(|terms| terms.intersection(&statement.terms).count());
            (row.min(column), row + column, it)
        });
    let mut scored: Vec<_> = scored.filter(|(least, ..)| *least > 0).collect();
    scored.sort_unstable();
    let best = scored.pop()?;
    scored.last().is_none_or(|next| next.1 < best.1).then_some(best.2)
}
