//! A claim is checked as of its date.

use std::ops::Range;

use jiff::ToSpan;
use jiff::civil::Date;

use super::calendar::days_of;
use super::names::name_spans;
use super::tables::claimed_rank;
use crate::text::{Cues, dates, quantities, words};
use crate::verdict::{Objection, Stance};

const RUNNING: &str = "so far|to date|yet|still|toll|has killed|have died|has risen to|remain missing|are missing|latest";
const STANDING: &str = "currently|current|now|today|at present|incumbent|record";
const NEVER: &str = "no one has|nobody has|has never|have never";
const OFFICES: &str = "mayor|president|minister|chancellor|governor|senator|ceo|chief|chair*|director|leader|head|secretary|manager|coach|captain|king|queen|pope|owner|owned by|led by|leads the|runs|heads|champion*|married to|plays for|works for|lives in";
const PRESENT: &str =
    "is|are|has|have|holds|employs|stands|remains|leads|runs|heads|plays|works|lives|costs|owns";
const GROWING: &str = "population|residents|inhabitants|employ*|staff|members|users|subscribers|customers|students|rate|price|costs|worth|debt|holds|owns";
const DIMENSIONS: &str = "length of|height of|width of|diameter of|radius of|circumference of|span of|wingspan of|elevation of|altitude of|area of";

/// What something has may grow or shrink, but "has a length of" says only how long it is.
fn is_on_holdings(cues: &Cues) -> bool {
    let is_dimension = |at| cues.after(at).position(DIMENSIONS).is_some_and(|gap| gap < 4);
    cues.any(GROWING) || cues.position("has|have").is_some_and(|at| !is_dimension(at))
}

/// The "King" of "Marta King" is none.
fn names_an_office(statement: &str) -> bool {
    let is_surname =
        |name: &Range<usize>| words(&statement[name.clone()]).count() == 2 && name.start == 0;
    let rest = name_spans(statement).into_iter().find(is_surname).map_or(0, |name| name.end);
    let first = words(statement).next().map_or("", |word| word.text);
    Cues::of(&statement[rest..]).any(OFFICES) || Cues::of(first).any(OFFICES)
}

/// "The minister has resigned" says what happened, and not who holds the office.
fn tells_an_event(statement: &str) -> bool {
    let all: Vec<_> = words(statement).map(|word| word.text).collect();
    let is_perfect = |pair: &[&str]| matches!(pair[0], "has" | "have") && pair[1].ends_with("ed");
    all.windows(2).any(is_perfect) && !Cues::of(statement).any("is|are|since|for")
}

/// For how many days a report of the statement's subject stays current, if that can change at all.
fn shelf_life(statement: &str) -> Option<ShelfLife> {
    let cues = Cues::of(statement);
    let is_present = cues.any(PRESENT) && !cues.any("was|were");
    let has_amount = !quantities(statement).is_empty();
    let is_pinned = dates(statement).iter().any(|date| date.years.is_some()) && !cues.any("since");
    let is_a_record = cues.any("largest|biggest|tallest|oldest|richest|fastest|highest")
        && claimed_rank(statement).is_none_or(|(_, place)| place == 1);
    if is_pinned {
        None
    } else if cues.any(RUNNING) && (has_amount || is_present) {
        Some(ShelfLife { days: if has_amount { 0 } else { 30 }, is_running: true })
    } else if is_present
        && (cues.any(STANDING)
            || cues.any(NEVER)
            || (names_an_office(statement) && !tells_an_event(statement)))
    {
        Some(ShelfLife { days: 180, is_running: true })
    } else if has_amount
        && cues.any("killed|dead|died|injured|deaths|cases|missing")
        && !cues.any("age|aged|years")
    {
        Some(ShelfLife { days: 0, is_running: false })
    } else if is_present && (has_amount && is_on_holdings(&cues) || is_a_record) {
        Some(ShelfLife { days: 730, is_running: false })
    } else {
        None
    }
}

struct ShelfLife {
    days: i32,
    /// Whether it is told as the state of things now, so that an old text cannot confirm it.
    is_running: bool,
}

/// The days that the test of dates compares.
#[derive(Clone, Copy)]
pub struct Days {
    /// When the statement was made.
    pub as_of: Date,
    /// When it was checked.
    pub today: Date,
}

/// For what an LLM says can change, where the statement's own words do not show it.
const USUAL_LIFE: ShelfLife = ShelfLife { days: 180, is_running: true };

/// Why a source from this date cannot settle the statement. `can_change` is an LLM's word on
/// whether it is of a kind that changes. Without that, its wording is the guide.
pub fn objection(
    statement: &str,
    stance: Stance,
    days: Days,
    source_date: Option<&str>,
    can_change: bool,
) -> Option<Objection> {
    let life = shelf_life(statement).or(can_change.then_some(USUAL_LIFE))?;
    let (as_of, dated) = (days.as_of.to_string(), source_date.map(str::to_owned));
    match (stance, source_date.and_then(days_of)) {
        (Stance::Refutes, published) => may_have_changed(&life, days, published)
            .then_some(Objection::MayHaveChanged { as_of, dated }),
        (Stance::Supports, Some((_, last))) if life.is_running => (last.saturating_add(2.years())
            < days.as_of)
            .then_some(Objection::Stale { as_of, dated: dated? }),
        (Stance::Supports, _) => None,
    }
}

/// What has happened stays happened, so any report of it from before a "has never" refutes that.
pub fn happened_before(
    statement: &str,
    days: Days,
    source_date: Option<&str>,
    quoted: &str,
) -> bool {
    let is_earlier = source_date.and_then(days_of).is_some_and(|(_, last)| last <= days.as_of);
    let years: Vec<_> = dates(quoted).iter().filter_map(|date| Some(date.years?.1)).collect();
    let is_past = !years.is_empty() && years.iter().all(|&it| it < days.as_of.year().into());
    Cues::of(statement).any(NEVER) && (is_earlier || is_past || days.as_of >= days.today)
}

/// A source that differs may be right for its own day, and the statement for the statement's.
fn may_have_changed(life: &ShelfLife, days: Days, published: Option<(Date, Date)>) -> bool {
    let Days { as_of, today } = days;
    let Some((first, last)) = published else {
        return true;
    };
    let is_current = last <= as_of && as_of <= first.saturating_add(life.days.days());
    // A count that no longer runs is settled by any report that is long past the event.
    let is_settled = !life.is_running
        && life.days == 0
        && as_of == today
        && last.saturating_add(90.days()) < today;
    !is_current && !is_settled
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn only_what_can_change_is_excused_by_its_date() {
        let today = date(2026, 6, 15);
        let changed = |statement, as_of, source| {
            objection(statement, Stance::Refutes, Days { as_of, today }, source, false).is_some()
        };
        let then = date(2021, 3, 2);
        assert!(changed("The flood has killed 14 people so far.", then, Some("2021-06-30")));
        assert!(changed("The flood killed 14 people.", then, None));
        assert!(changed("Ilse Varga is the mayor of Osk.", today, None));
        assert!(changed("Ilse Varga is the mayor of Osk.", today, Some("2019")));
        assert!(changed("No one has yet climbed Mount Orrin.", then, Some("2024-01")));
        assert!(changed("Osk has 9,000 residents.", then, None));
        assert!(changed("Osk has 9,000 residents.", today, None));
        assert!(!changed("Osk has 9,000 residents.", today, Some("2025-09")));
        assert!(!changed("Ilse Varga is the mayor of Osk.", then, Some("2021-02-20")));
        assert!(!changed("Ilse Varga was the mayor of Osk in 2019.", then, None));
        assert!(!changed("The canal is 16 km long.", then, Some("2025")));
        assert!(!changed("The mast has a height of 90 metres.", today, None));
        assert!(changed("An area of Osk has 900 homes.", today, None));
    }
}
