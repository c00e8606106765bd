//! Each amount of a sentence, beside the source's figure for the same thing.

use super::arithmetic;
use super::working::Worked;
use crate::audit::{name_spans, speaker_in};
use crate::draft::Kind;
use crate::draft::lines::Fact;
use crate::draft::mention::{Mention, Terms};
use crate::draft::note::{Comparison, Note, Remark};
use crate::text::{Bound, Cues, Dimension, Quantity, terms};

/// The ranker's logit, over which a line is about the same matter as the sentence.
const ON_THE_POINT: f32 = -1.0;
const NEARBY: f32 = -7.0;
/// A figure so many times larger or smaller measures something else, unless it is a slip.
const FARTHEST_RIVAL: f64 = 5.0;
/// The share of a sentence's words that a line needs before one digit in it means anything.
const SOME_WORDS: f32 = 0.15;
const LEAST_AFFINITY: f32 = 0.4;
const LATEST: &str = "last season|last year|latest|now|currently";

/// What each of a sentence's amounts was found to be, in their order.
pub struct Figures {
    pub notes: Vec<Note>,
    /// The source's figure that it prints.
    pub facts: Vec<Option<usize>>,
    pub worked: Vec<Option<Worked>>,
}

/// `earlier` has the facts that the previous sentence printed. `is_of_another` if the sentence names
/// someone whom no source does, so that a source's figure may well be someone else's.
pub fn compare(comparison: Comparison, earlier: &[usize], is_of_another: bool) -> Figures {
    let mentions = &comparison.statement.mentions;
    let first: Vec<_> = mentions.iter().map(|it| printed(comparison, it, &[], f32::MIN)).collect();
    // Figures of one sentence tend to come from one place.
    let others = |at: usize| {
        first.iter().enumerate().filter(|it| it.0 != at).filter_map(|it| *it.1).collect::<Vec<_>>()
    };
    let mut facts: Vec<_> = mentions
        .iter()
        .enumerate()
        .map(|(at, it)| printed(comparison, it, &others(at), LEAST_AFFINITY))
        .collect();
    for (at, mention) in mentions.iter().enumerate() {
        let company = others(at);
        let score =
            |fact: usize| affinity(comparison, mention, &comparison.lines.facts[fact], &company);
        let slip = rival(comparison, mention, &facts.iter().flatten().copied().collect::<Vec<_>>())
            .filter(|(_, is_slip)| *is_slip);
        // It rounds to some figure by chance, and is a slip for a far likelier one.
        facts[at].take_if(|found| {
            comparison.lines.facts[*found].amount.size() != mention.amount.size()
                && slip.is_some_and(|(it, _)| score(it) > score(*found) + 1.0)
        });
    }
    let worked: Vec<_> = (0..mentions.len())
        .map(|at| arithmetic::work_out(comparison, at, &facts, earlier))
        .collect();
    for (fact, worked) in facts.iter_mut().zip(&worked) {
        fact.take_if(|_| worked.is_some());
    }
    let taken: Vec<_> = facts.iter().flatten().copied().collect();
    let note = |((mention, fact), worked): ((&Mention, &Option<usize>), &Option<Worked>)| {
        let note = |remark| Note::new(Kind::Figure, remark, mention.amount.span.clone());
        let beside = |remark, fact: usize| note(remark).beside(&comparison.lines.facts[fact].words);
        let rival = || {
            let is_chance =
                |it: &Worked| !it.is_own && (!it.is_right || mention.amount.digits().len() == 1);
            let rival = rival(comparison, mention, &taken)
                .filter(|_| worked.as_ref().is_none_or(is_chance));
            rival.filter(|(_, is_slip)| *is_slip || !is_of_another)
        };
        match (*fact, worked, fact.is_none().then(rival).flatten()) {
            (Some(fact), ..) if is_reworded(mention, &comparison.lines.facts[fact]) => {
                let (given, line) = (&comparison.lines.facts[fact], comparison.lines.line_of(fact));
                let sequel =
                    line.text.split_once(&given.words).map_or("", |(_, rest)| rest).split(' ');
                let words = sequel
                    .take(if given.per_days.is_some() { 3 } else { 1 })
                    .collect::<Vec<_>>()
                    .join(" ");
                note(Remark::Differs)
                    .beside(format!("{}{}", given.words, words.trim_end_matches(['.', ','])))
                    .citing(comparison.lines, [fact])
            }
            (None, None, Some((fact, _)))
                if mention.amount.prints(&comparison.lines.facts[fact].amount) =>
            {
                beside(Remark::Agrees, fact).citing(comparison.lines, [fact])
            }
            (Some(fact), ..) => {
                match (
                    misplaced(comparison, mention, fact, &taken),
                    disputed(comparison, mention, fact),
                ) {
                    (Some((right, words)), _) => {
                        beside(Remark::IsFor(words), right).citing(comparison.lines, [right, fact])
                    }
                    (None, Some(other)) => beside(Remark::SourcesDisagree, other)
                        .citing(comparison.lines, [fact, other]),
                    (None, None) => beside(Remark::Agrees, fact).citing(comparison.lines, [fact]),
                }
            }
            (None, Some(worked), rival) if rival.is_none_or(|(_, is_slip)| !is_slip) => {
                worked.note(comparison, mention)
            }
            (None, _, Some((rival, _))) => {
                beside(Remark::Differs, rival).citing(comparison.lines, [rival])
            }
            (None, ..) => note(Remark::NotFound),
        }
    };
    let mut notes: Vec<_> = mentions.iter().zip(&facts).zip(&worked).map(note).collect();
    // Both ends of a range have one span.
    notes.dedup_by(|later, earlier| {
        let is_same = later.span == earlier.span;
        if is_same && later.outcome() < earlier.outcome() {
            std::mem::swap(later, earlier);
        }
        is_same
    });
    Figures { notes, facts, worked }
}

/// The number is the same, but "a year" has become "a month", or an upper limit a fact.
fn is_reworded(mention: &Mention, fact: &Fact) -> bool {
    mention.per_days.zip(fact.per_days).is_some_and(|(ours, theirs)| ours != theirs)
        || (fact.amount.bound == Bound::AtMost && mention.amount.is_exact() && fact.cell.is_none())
}

fn is_share(amount: &Quantity) -> bool {
    matches!(amount.unit.dimension, Dimension::Percent | Dimension::PercentagePoints)
}

fn shared(ours: &Terms, theirs: &Terms) -> usize {
    ours.intersection(theirs).filter(|term| !term.starts_with(|c: char| c.is_ascii_digit())).count()
}

/// Speech and tables leave out units that everyone present knows: "from 520 to 567".
fn is_printed_as(amount: &Quantity, fact: &Fact, comparison: Comparison) -> bool {
    let line = &comparison.lines.all[fact.line];
    let is_bare = |it: &Quantity| it.unit.dimension == Dimension::Count;
    let scales: &[f64] =
        if line.speaker.is_some() && amount.size() >= 1e6 { &[1.0, 1e6, 1e9] } else { &[1.0] };
    let as_bare =
        || scales.iter().any(|&scale| amount.prints(&fact.amount.in_unit_of(amount, scale)));
    let may_omit = line.speaker.is_some()
        || line.row.is_some()
        || amount.unit.dimension == Dimension::Duration;
    amount.prints(&fact.amount)
        || (is_bare(&fact.amount) && may_omit && as_bare())
        || (is_bare(amount)
            && !matches!(fact.amount.unit.dimension, Dimension::Percent)
            && amount.value == fact.amount.value
            && amount.digits().len() > 1)
}

/// How likely the fact is to be the one that the mention stands for, whatever its amount.
fn affinity(comparison: Comparison, mention: &Mention, fact: &Fact, company: &[usize]) -> f32 {
    let Comparison { statement, near, lines, .. } = comparison;
    let table = |fact: &Fact| fact.cell.as_ref().map(|it| it.table);
    let closeness = |&other: &usize| match &lines.facts[other] {
        other if other.line == fact.line => 3.0,
        other if table(other).is_some() && table(other) == table(fact) => 1.5,
        _ => 0.0,
    };
    let own: Terms = terms(&statement.text[mention.phrase.clone()]).collect();
    near.relevance(fact.line).max(NEARBY) / 2.0
        + 6.0 * near.overlap(fact.line)
        + shared(&own, &fact.about).min(2) as f32
        + shared(&mention.counts, &fact.counts).min(1) as f32
        + 0.5 * shared(&statement.terms, &fact.counts).min(2) as f32
        + company.iter().map(closeness).fold(0.0, f32::max)
        + if mention.is_baseline == fact.is_baseline { 0.5 } else { 0.0 }
        - if mention.period.conflicts_with(fact.period) { 3.0 } else { 0.0 }
}

/// A figure with few digits stands in many places by chance, so it needs the right words near it.
fn printed(
    comparison: Comparison,
    mention: &Mention,
    company: &[usize],
    least: f32,
) -> Option<usize> {
    let Comparison { index, lines, near, .. } = comparison;
    let amount = &mention.amount;
    let in_best = near.ranked.iter().flat_map(|(line, _)| lines.all[*line].facts.clone());
    let candidates = index.facts_near(amount.size()).iter().copied().chain(in_best);
    // The number in a row's name, as in "Ward 12", counts nothing.
    let is_a_name = |&it: &usize| {
        let fact = &lines.facts[it];
        let is_in_label = fact.cell.is_none() && lines.line_of(it).row.is_some();
        is_in_label
            && fact.amount.unit.dimension == Dimension::Count
            && shared(&fact.about, &comparison.statement.terms) == 0
    };
    let scored = candidates
        .filter(|&it| is_printed_as(amount, &lines.facts[it], comparison) && !is_a_name(&it))
        .map(|it| {
            let fact = &lines.facts[it];
            let is_equal = (fact.amount.size() - amount.size()).abs() <= 1e-9 * amount.size();
            let is_open = !matches!(amount.bound, Bound::Exact | Bound::About) && !is_equal;
            let rarity = if is_open {
                0.5
            } else {
                amount.digits().len().min(3) as f32 + if amount.size() >= 1e3 { 1.0 } else { 0.0 }
            };
            (
                it,
                affinity(comparison, mention, fact, company)
                    + rarity
                    + if is_equal { 1.0 } else { 0.0 },
            )
        });
    scored
        .filter(|(_, score)| *score > least)
        .max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0)))
        .map(|(it, _)| it)
}

/// The source's figure that the mention was meant to be, and whether it looks like a slip of the pen.
fn rival(comparison: Comparison, mention: &Mention, taken: &[usize]) -> Option<(usize, bool)> {
    let Comparison { lines, near, .. } = comparison;
    let amount = &mention.amount;
    let hosts = taken.iter().map(|&it| lines.facts[it].line);
    let facts = near
        .ranked
        .iter()
        .map(|(line, _)| *line)
        .chain(hosts)
        .flat_map(|line| lines.all[line].facts.clone());
    let scored = facts.filter(|it| !taken.contains(it)).filter_map(|it| {
        let fact = &lines.facts[it];
        let theirs = &fact.amount;
        let is_like = theirs.unit.dimension == amount.unit.dimension;
        let is_counted = amount.unit.dimension == Dimension::Count;
        let counts_the_same =
            shared(&mention.counts, &fact.counts) + shared(&mention.counts, &fact.about) > 0
                || (fact.cell.is_some()
                    && amount.is_exact()
                    && (theirs.size() / amount.size()).ln().abs() < 0.4
                    && taken.iter().any(|&it| lines.facts[it].line == fact.line));
        let ratio = (theirs.size() / amount.size()).max(amount.size() / theirs.size());
        let (digits, given) = (amount.digits(), theirs.digits());
        let in_other_unit = amount.value == theirs.value
            && !is_counted
            && theirs.unit.dimension != Dimension::Count
            && is_share(amount) == is_share(theirs)
            && (digits.len() > 1 || near.overlap(fact.line) > SOME_WORDS);
        let is_misplaced_point = is_like
            && matches!(amount.bound, Bound::Exact | Bound::About)
            && (digits.len() > 1
                || (!is_counted && taken.iter().any(|&it| lines.facts[it].line == fact.line)))
            && [1e1, 1e2, 1e3].iter().any(|&scale| {
                [scale, 1.0 / scale].iter().any(|&it| amount.prints(&theirs.in_unit_of(theirs, it)))
            });
        let is_mistyped = is_like
            && ratio < 3.0
            && digits.len() > 2
            && strsim::damerau_levenshtein(&digits, &given) == 1;
        let is_past_bound =
            is_like && ratio < 1.1 && !matches!(amount.bound, Bound::Exact | Bound::About);
        let is_slip = in_other_unit || is_misplaced_point || is_mistyped || is_past_bound;
        let likeness = match () {
            () if is_slip => 4.0,
            () if !is_like || (is_counted && !counts_the_same) => return None,
            () if ratio > FARTHEST_RIVAL => return None,
            () => 1.0 - ratio.ln() as f32,
        };
        Some((it, affinity(comparison, mention, fact, taken) + likeness, is_slip))
    });
    let best = scored.max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0)));
    // A round figure may be a sum that was not found, and one that a source has may be right.
    let is_elsewhere = || {
        comparison
            .index
            .facts_near(amount.size())
            .iter()
            .any(|&it| lines.facts[it].amount.size() == amount.size())
    };
    let least = if amount.is_exact() && !is_elsewhere() { 2.0 } else { 5.0 };
    best.filter(|(_, score, is_slip)| *score > if *is_slip { 2.0 } else { least })
        .map(|(it, _, is_slip)| (it, is_slip))
}

/// If the figure is another period's or another row's: the right one, and what this one is for.
fn misplaced(
    comparison: Comparison,
    mention: &Mention,
    found: usize,
    taken: &[usize],
) -> Option<(usize, String)> {
    let Comparison { statement, lines, .. } = comparison;
    let fact = &lines.facts[found];
    let is_free = |other: &usize| {
        !taken.contains(other) && !mention.amount.prints(&lines.facts[*other].amount)
    };
    let column = lines.in_column(found);
    let siblings = || lines.beside(found).chain(column.iter().copied()).filter(is_free);
    let label = |fact: usize| lines.line_of(fact).row.as_ref().map(|(_, name)| format!("“{name}”"));
    let its_period = |right: usize| match &fact.cell {
        Some(cell) if lines.facts[right].line == fact.line => Some(format!("“{}”", cell.header)),
        Some(_) => label(found),
        None => Some("another period".to_owned()),
    };
    let by_affinity = |a: &usize, b: &usize| {
        let score = |it: &usize| affinity(comparison, mention, &lines.facts[*it], &[]);
        score(a).total_cmp(&score(b)).then(b.cmp(a))
    };
    if mention.period.conflicts_with(fact.period) {
        let fits = |it: &usize| {
            lines.facts[*it].period.is_stated()
                && !mention.period.conflicts_with(lines.facts[*it].period)
        };
        if let Some(right) = siblings().filter(fits).max_by(by_affinity) {
            return Some((right, its_period(right)?));
        }
    }
    let is_current = !mention.is_baseline
        && (!mention.period.is_stated() || Cues::of(&statement.text).any(LATEST))
        && !mention.period.has_year();
    let mut later = lines.over_time(found);
    later.retain(|&it| {
        lines.is_earlier(found, it) == Some(true)
            && lines.facts[it].period.has_begun(statement.as_of)
    });
    later.retain(|&it| fact.cell.is_some() || it + 1 == found);
    let has_later = later.iter().any(|it| taken.contains(it));
    let looks_back =
        Cues::of(&statement.text).any("earlier|before|previous*|ago|had|from|once|originally");
    if let Some(right) =
        later.into_iter().rfind(is_free).filter(|_| is_current && !has_later && !looks_back)
    {
        return Some((right, its_period(right)?));
    }
    // What a figure is for is said before it, or in its own phrase.
    let said: Terms = terms(&statement.text[..mention.phrase.end]).collect();
    let is_named = |own: &Terms, other: &Terms| shared(&(own - other), &statement.terms);
    let is_meant = |it: &usize| {
        let other = &lines.facts[*it];
        let (ours, theirs) = if other.line == fact.line {
            (&fact.counts, &other.counts)
        } else {
            (&fact.about, &other.about)
        };
        let is_all_named =
            shared(&(theirs - ours), &said) > 0 && 3 * shared(theirs, &said) >= 2 * theirs.len();
        is_all_named
            && is_named(ours, theirs) == 0
            && fact.cell.as_ref().is_some_and(|it| !it.is_total)
            && !fact.counts.contains("total")
            && !taken.iter().any(|&used| used != found && lines.facts[used].line == other.line)
    };
    let right = siblings().filter(is_meant).max_by(by_affinity)?;
    Some((right, its_period(right)?))
}

/// Another source's figure for the same thing and time, if it is a different one.
fn disputed(comparison: Comparison, mention: &Mention, found: usize) -> Option<usize> {
    let Comparison { lines, near, .. } = comparison;
    let (fact, line) = (&lines.facts[found], lines.line_of(found));
    let is_elsewhere =
        |it: &usize| lines.all[*it].found.passage.document.id != line.found.passage.document.id;
    let agrees = |it: &usize| {
        lines.all[*it]
            .facts
            .clone()
            .any(|other| is_printed_as(&mention.amount, &lines.facts[other], comparison))
    };
    let others = near.best(3, ON_THE_POINT).filter(is_elsewhere).filter(|it| !agrees(it));
    others.flat_map(|it| lines.all[it].facts.clone()).find(|&it| {
        let other = &lines.facts[it];
        let wording = |terms: &Terms| {
            terms
                .iter()
                .filter(|term| term.starts_with(char::is_alphabetic))
                .cloned()
                .collect::<Terms>()
        };
        let (ours, theirs) = (wording(&line.terms), wording(&lines.all[other.line].terms));
        let is_same_statement = 3 * shared(&ours, &theirs) >= 2 * ours.len().min(theirs.len())
            && shared(&fact.about, &other.about) >= 2;
        other.amount.unit == fact.amount.unit
            && (other.amount.unit.dimension != Dimension::Count
                || shared(&fact.counts, &other.counts) > 0)
            && !other.amount.prints(&fact.amount)
            && other.is_baseline == fact.is_baseline
            && !fact.period.conflicts_with(other.period)
            && !mention.period.conflicts_with(other.period)
            && is_same_statement
            && !is_of_other_name(comparison, found, it)
    })
}

/// Each figure stands with a name that the other's line lacks, and the draft has the first of them.
fn is_of_other_name(comparison: Comparison, found: usize, other: usize) -> bool {
    let Comparison { statement, lines, .. } = comparison;
    let own_names = |fact: usize, other: usize| {
        let text = &lines.line_of(fact).text;
        let (speaker, mut names) = (speaker_in(text), name_spans(text));
        // Any word has a capital at the start of a sentence.
        names.retain(|name| name.start > 0 || text[name.clone()].contains(' '));
        names.retain(|name| Some(name) != speaker.as_ref());
        let mut own: Terms = names.into_iter().flat_map(|name| terms(&text[name])).collect();
        own.retain(|it| {
            lines.facts[fact].about.contains(it) && !lines.line_of(other).terms.contains(it)
        });
        own
    };
    shared(&own_names(found, other), &statement.terms) > 0 && !own_names(other, found).is_empty()
}
