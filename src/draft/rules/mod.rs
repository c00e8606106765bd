//! Each rule compares one kind of detail with the sources. None decides.

mod arithmetic;
mod consistency;
mod dates;
mod direction;
mod figures;
mod hedges;
mod names;
mod quotations;
mod ranks;
mod titles;
mod working;

pub use consistency::contradictions;
pub use names::Spellings;

use super::Outcome;
use super::note::{Comparison, Note, Remark};

/// The sources' figures that a sentence prints. The next sentence may work with them.
pub fn printed(comparison: Comparison) -> Vec<usize> {
    figures::compare(comparison, &[], false).facts.into_iter().flatten().collect()
}

/// `clashes` are with other sentences of the draft, and `earlier` is what the one before printed.
pub fn apply(
    comparison: Comparison,
    spellings: &Spellings,
    clashes: &[Note],
    earlier: &[usize],
) -> Vec<Note> {
    let names = names::compare(comparison, spellings);
    let is_of_another = names.iter().any(|it| it.remark == Remark::NotFound);
    let figures = figures::compare(comparison, earlier, is_of_another);
    let mut notes = quotations::compare(comparison);
    let is_quoting = !notes.is_empty();
    notes.extend(figures.notes.iter().cloned());
    let agreeing = notes.iter().filter(|it| it.outcome() == Outcome::Agrees);
    let hosts: Vec<_> = agreeing.flat_map(|it| &it.cites).map(|(line, _)| *line).collect();
    notes.extend(quotations::reported(comparison, &hosts).filter(|_| !is_quoting));
    notes.extend(arithmetic::multiples(comparison, &figures.facts));
    notes.extend(direction::compare(comparison, &figures));
    notes.extend(ranks::compare(comparison, &figures));
    notes.extend(dates::compare(comparison, &hosts));
    notes.extend(names);
    notes.extend(titles::compare(comparison));
    notes.extend(hedges::compare(comparison, &hosts));
    // A figure that a source has is not the wrong one of two.
    for note in notes.iter_mut().filter(|it| it.remark == Remark::NotFound) {
        if let Some(clash) = clashes.iter().find(|it| it.span == note.span) {
            *note = clash.clone();
        }
    }
    notes
}
