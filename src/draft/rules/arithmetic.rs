//! Changes, shares, sums and multiples, worked out again from the sentence's figures or the sources'.

use super::working::{
    Operand, Operation, Worked, apply, apply_to, operand, within_rounding, worked,
};
use crate::audit::{FALLING, RISING};
use crate::draft::Kind;
use crate::draft::mention::Mention;
use crate::draft::note::{Comparison, Note, Remark};
use crate::text::{Bound, Cues, Dimension, Quantity, words};

const DIFFERING: &str = "by|than|gap|difference|extra|additional|short|shortfall|more|fewer|less|above|below|over|under";
const TIMES: &str = "earlier|before|previous*|prior|ago|last|year|years|month|20*|19*";
const SHARING: &str = "of|share|account*|make up|makes up|made up|amount*|represent*";
const SUMMING: &str =
    "total*|combined|together|altogether|in all|between them|both|and|plus|counting";
const TOTALLING: &str = "in total|a total of|in all|altogether";
const MULTIPLES: [(&str, f64); 4] = [
    ("double|doubled|doubling|twice", 2.0),
    ("halv*", 2.0),
    ("tripl*|trebl*", 3.0),
    ("quadrupl*", 4.0),
];
/// The ranker reads rows poorly, so one with this share of the sentence's words is on the point too.
const WELL_COVERED: f32 = 0.4;
const LONGEST_SUM: usize = 30;
/// The ranker's logit for a line whose figures may be worked with.
const IN_PLAY: f32 = -6.0;

/// What the mention at this place comes to, if it reads as a result. `facts` has the source's figure
/// that each mention prints. One that prints a figure is only tested against its own sentence.
pub fn work_out(
    comparison: Comparison,
    at: usize,
    facts: &[Option<usize>],
    earlier: &[usize],
) -> Option<Worked> {
    let Comparison { statement, lines, .. } = comparison;
    let mention = &statement.mentions[at];
    let (text, amount) = (&statement.text, &mention.amount);
    let lead: Vec<_> =
        words(&text[mention.phrase.start..amount.span.start]).map(|it| it.text).collect();
    let sequel: Vec<_> = words(&text[amount.span.end..]).take(4).map(|it| it.text).collect();
    let around = Cues::of(&[&lead[lead.len().saturating_sub(3)..], &sequel[..]].concat().join(" "));
    let is_level =
        mention.is_baseline || lead.last().is_some_and(|it| matches!(*it, "to" | "at" | "from"));
    let is_share_of = sequel.first() == Some(&"of");
    let is_change = !is_level
        && !is_share_of
        && (around.any(RISING) || around.any(FALLING) || around.any(DIFFERING));
    let operations = match amount.unit.dimension {
        _ if sequel.first() == Some(&"times") => vec![Operation::Quotient],
        Dimension::Percent if is_change => vec![Operation::Change, Operation::Share],
        Dimension::Percent => vec![Operation::Share, Operation::Sum],
        _ if is_change || amount.unit.dimension == Dimension::PercentagePoints => {
            vec![Operation::Difference, Operation::Sum]
        }
        _ => vec![Operation::Sum, Operation::Difference, Operation::Quotient],
    };
    let own = own_pair(comparison, at, facts, operations[0]).filter(|_| is_change || is_share_of);
    if let Some(own) = own.and_then(|pair| apply(operations[0], pair, amount)) {
        // The source's own figures may have more digits than the sentence prints.
        let exact = own
            .operands
            .iter()
            .map(|it| it.fact.map(|fact| operand(comparison, fact)))
            .collect::<Option<Vec<_>>>();
        let exact = exact
            .and_then(|pair| apply(operations[0], pair.try_into().ok()?, amount))
            .filter(|it| it.is_right);
        let is_within_rounding = within_rounding(operations[0], &own.operands, amount);
        match exact {
            _ if facts[at].is_some() && (own.is_right || is_within_rounding || !is_change) => {
                return None;
            }
            Some(exact) => return Some(exact),
            None if own.is_right || (is_change && !is_within_rounding) => {
                return Some(Worked { is_own: true, ..own });
            }
            None => {}
        }
    }
    if facts[at].is_some() {
        return None;
    }
    // Where two sources have a figure, either may have the one that it is compared with.
    let telling = statement
        .mentions
        .iter()
        .map(|it| &it.amount)
        .filter(|it| it.is_exact() && it.digits().len() > 2);
    let copies = telling.flat_map(|it| {
        comparison
            .index
            .facts_near(it.size())
            .iter()
            .filter(|&&fact| it.prints(&lines.facts[fact].amount))
            .take(3)
    });
    let printed: Vec<_> = facts.iter().flatten().chain(copies).copied().collect();
    let results = |&operation: &Operation| {
        let pairs = pairs(comparison, mention, operation, &printed, earlier).into_iter();
        pairs.filter_map(move |pair| {
            apply(operation, pair.map(|it| operand(comparison, it)), amount)
        })
    };

    let is_result =
        is_change || (amount.unit.dimension == Dimension::Percent && around.any(SHARING));
    let is_sum = Cues::of(&text[..amount.span.start]).any(SUMMING);
    // Some pair of figures comes near any round number.
    let is_worth_trying = is_result || is_sum || amount.is_exact() || operations.len() < 3;
    let right =
        operations.iter().filter(|_| is_worth_trying).flat_map(results).find(|it| it.is_right);
    // "More than was budgeted" compares with no earlier time.
    let rest = Cues::of(&text[amount.span.end..]);
    let is_over_time =
        rest.position("than|above|below|over|under").is_none_or(|at| at > 2) || rest.any(TIMES);
    // A wrong result is only charged where it is plain which two figures were meant.
    let is_meant = |it: &Worked| {
        let [Some(a), Some(b)] = [0, 1].map(|at| it.operands[at].fact) else { return false };
        let is_total = |it: usize| lines.facts[it].cell.as_ref().is_some_and(|it| it.is_total);
        let is_anchored = |it: usize| {
            let line = lines.facts[it].line;
            printed.contains(&it)
                || comparison.near.relevance(line) > 0.0
                || comparison.near.overlap(line) > WELL_COVERED
        };
        let is_range = |it: usize| {
            lines.beside(it).any(|other| lines.facts[other].span == lines.facts[it].span)
        };
        let is_pair = match operations[0] {
            Operation::Change | Operation::Difference => {
                is_over_time && lines.is_earlier(a, b).is_some()
            }
            // The part may be the sum of two things.
            Operation::Share if Cues::of(&text[..amount.span.start]).any("and") => false,
            _ => {
                is_total(a) != is_total(b)
                    || [a, b].iter().all(|it| printed.contains(it) || earlier.contains(it))
            }
        };
        is_pair && (is_anchored(a) || is_anchored(b)) && !is_range(a) && (is_result || is_sum)
    };
    let likeliest = || {
        let off = |it: &Worked| {
            (apply_to(operations[0], &it.operands).unwrap_or(0.0) / amount.size()).ln().abs()
        };
        let close = results(&operations[0]).filter(is_meant).take(4).filter(|it| off(it) < 1.0);
        close.min_by(|a, b| off(a).total_cmp(&off(b)))
    };
    right
        .or_else(|| by_rate(comparison, mention))
        .or_else(|| from_one_list(comparison, mention))
        .or_else(|| elapsed(comparison, mention, &printed))
        .or_else(likeliest)
}

/// "Doubled", "halved" and "twice as".
pub fn multiples(comparison: Comparison, facts: &[Option<usize>]) -> Vec<Note> {
    let text = &comparison.statement.text;
    let printed: Vec<_> = facts.iter().flatten().copied().collect();
    let note = |word: crate::text::Word| {
        let (_, times) = MULTIPLES.iter().find(|(names, _)| Cues::of(word.text).any(names))?;
        let lead = words(&text[..word.start]).map(|it| it.text).collect::<Vec<_>>();
        let lead = Cues::of(&lead[lead.len().saturating_sub(2)..].join(" "));
        let bounds = [("more than|at least|over", Bound::Over), ("nearly|almost", Bound::Nearly)];
        let bound = bounds.iter().find(|(names, _)| lead.any(names)).map(|(_, bound)| *bound);
        let is_said = |line: &usize| {
            MULTIPLES.iter().any(|(names, its)| {
                its == times && Cues::of(&comparison.lines.all[*line].text).any(names)
            })
        };
        if comparison.statement.is_quoted(word.start)
            || comparison.near.best(3, IN_PLAY).any(|it| is_said(&it))
            || text[word.span().end..].starts_with('-')
            || (word.text == "double" && !lead.any("to|than|nearly|almost|is|was|will|would"))
        {
            return None;
        }
        let amount = Quantity::worked_out(*times, Dimension::Count)
            .with_bound(bound.unwrap_or(Bound::Exact));
        let mention = Mention {
            amount: amount.clone(),
            phrase: 0..text.len(),
            period: Default::default(),
            is_baseline: false,
            per_days: None,
            counts: Default::default(),
        };
        let pairs = pairs(comparison, &mention, Operation::Change, &printed, &[])
            .into_iter()
            .map(|pair| pair.map(|it| operand(comparison, it)));
        let worked = pairs.filter_map(|[a, b]| {
            let pair = if a.amount.size() > b.amount.size() { [a, b] } else { [b, a] };
            let ratio = apply_to(Operation::Quotient, &pair)?;
            let is_right = if bound.is_some() {
                amount.prints(&Quantity::worked_out(ratio, Dimension::Count))
            } else {
                (ratio / times - 1.0).abs() < 0.1
            };
            Some(Worked { is_right, ..apply(Operation::Quotient, pair, &amount)? })
        });
        let worked: Vec<_> = worked.collect();
        let is_anchored = |it: &&Worked| {
            it.operands.iter().any(|it| it.fact.is_some_and(|fact| printed.contains(&fact)))
        };
        let best = worked.iter().find(|it| it.is_right).or(worked.iter().find(is_anchored));
        Some(best.map_or(Note::new(Kind::Arithmetic, Remark::NotFound, word.span()), |it| {
            it.note_on(comparison, word.span())
        }))
    };
    words(text).filter_map(note).collect()
}

/// The "from" and "to" that go with a change, or the part and the whole that go with a share.
fn own_pair(
    comparison: Comparison,
    at: usize,
    facts: &[Option<usize>],
    operation: Operation,
) -> Option<[Operand; 2]> {
    let (text, all) = (&comparison.statement.text, &comparison.statement.mentions);
    let is_joined = |a: usize, b: usize| {
        let between = text.get(all[a.min(b)].amount.span.end..all[a.max(b)].amount.span.start);
        between.is_some_and(|it| {
            !Cues::of(it).any("and|but|while|whereas|although") && !it.contains(';')
        })
    };
    let mut others: Vec<_> = (0..all.len()).filter(|&it| it != at && is_joined(it, at)).collect();
    others.retain(|&it| {
        all[it].amount.unit.dimension != Dimension::Duration
            || all[at].amount.unit.dimension == Dimension::Duration
    });
    let [one, other] = others[..] else { return None };
    let own = |it: usize| Operand {
        amount: all[it].amount.clone(),
        words: text[all[it].amount.span.clone()].to_owned(),
        fact: facts[it],
    };
    match (operation, all[one].is_baseline, all[other].is_baseline) {
        (Operation::Share, false, false) => Some([own(one), own(other)]),
        (Operation::Change | Operation::Difference, true, false) => Some([own(one), own(other)]),
        (Operation::Change | Operation::Difference, false, true) => Some([own(other), own(one)]),
        _ => None,
    }
}

/// A line's figures. Of a row's, only those whose column the sentence names, if it names any.
fn named_in(Comparison { statement, lines, .. }: Comparison, line: usize) -> Vec<usize> {
    let is_named = |it: &usize| {
        let mut shared = lines.facts[*it].counts.intersection(&statement.terms);
        lines.facts[*it].cell.is_some()
            && shared.any(|term| term.starts_with(char::is_alphabetic) && term != "year")
    };
    let all = lines.all[line].facts.clone();
    let has_named = all.clone().any(|it| is_named(&it));
    all.filter(|it| !has_named || is_named(it)).collect()
}

/// The pairs that a reporter would work with, likeliest first. With more, some would fit by chance.
fn pairs(
    comparison: Comparison,
    mention: &Mention,
    operation: Operation,
    printed: &[usize],
    earlier: &[usize],
) -> Vec<[usize; 2]> {
    let Comparison { lines, near, .. } = comparison;
    let in_best = near.best(3, IN_PLAY).flat_map(|line| named_in(comparison, line));
    let fits = |it: &usize| !mention.period.conflicts_with(lines.facts[*it].period);
    let mut anchors: Vec<_> =
        printed.iter().copied().chain(in_best.filter(fits)).take(16).collect();
    let close = anchors.len();
    anchors.extend(earlier);
    let mut pairs = Vec::new();
    for (place, &one) in anchors.iter().enumerate() {
        let own = &lines.facts[one];
        let is_like = |it: &usize| {
            *it != one && lines.facts[*it].amount.unit.dimension == own.amount.unit.dimension
        };
        let is_of_its_time = |it: &usize| !own.period.conflicts_with(lines.facts[*it].period);
        let column = lines.in_column(one);
        let is_total = |it: &usize| lines.facts[*it].cell.as_ref().is_some_and(|it| it.is_total);
        let partners: Vec<usize> = match operation {
            Operation::Change | Operation::Difference => {
                let is_next = |it: &usize| {
                    place < printed.len() && lines.facts[*it].line.abs_diff(own.line) == 1
                };
                let found = anchors[..close]
                    .iter()
                    .filter(|it| column.contains(it) || printed.contains(it));
                let found = found.copied().filter(|_| operation == Operation::Difference);
                let in_time = lines.over_time(one).into_iter().take(3);
                in_time
                    .chain(lines.beside(one))
                    .chain(found)
                    .chain(column.iter().copied().filter(is_next))
                    .collect()
            }
            Operation::Share | Operation::Sum | Operation::Quotient => {
                let loose = anchors.iter().copied().filter(|it| {
                    place < printed.len()
                        || column.contains(it)
                        || (place >= close && near.relevance(lines.facts[*it].line) > IN_PLAY)
                });
                let totals = column
                    .iter()
                    .copied()
                    .filter(|it| is_total(it) && operation == Operation::Share);
                let multiples = lines
                    .over_time(one)
                    .into_iter()
                    .take(2)
                    .filter(|_| operation == Operation::Quotient);
                totals
                    .chain(lines.beside(one))
                    .chain(loose)
                    .filter(is_of_its_time)
                    .chain(multiples)
                    .collect()
            }
        };
        for other in partners
            .into_iter()
            .filter(|it| is_like(it) || (operation == Operation::Quotient && *it != one))
        {
            let theirs = &lines.facts[other];
            let is_first = match operation {
                Operation::Change | Operation::Difference => own
                    .period
                    .is_before(theirs.period)
                    .unwrap_or(if own.is_baseline == theirs.is_baseline {
                        one < other
                    } else {
                        own.is_baseline
                    }),
                Operation::Share => own.amount.size() < theirs.amount.size(),
                Operation::Sum => one < other,
                Operation::Quotient => own.amount.size() > theirs.amount.size(),
            };
            let pair = if is_first { [one, other] } else { [other, one] };
            let is_same_length = own.period.is_before(theirs.period).is_some()
                || !own.period.conflicts_with(theirs.period);
            if !pairs.contains(&pair) && is_same_length {
                pairs.push(pair);
            }
        }
    }
    pairs
}

/// "£350,000 a week", from a year's figure.
fn by_rate(comparison: Comparison, mention: &Mention) -> Option<Worked> {
    let times = (365.0 / f64::from(mention.per_days.filter(|days| *days < 365)?)).round();
    let facts =
        comparison.near.best(3, IN_PLAY).flat_map(|line| comparison.lines.all[line].facts.clone());
    let like = facts
        .map(|it| operand(comparison, it))
        .filter(|it| it.amount.unit.dimension == mention.amount.unit.dimension);
    let mut results = like.map(|it| {
        worked(
            it.amount.size() / times,
            format!("{} ÷ {times}", it.words),
            vec![it],
            &mention.amount,
            false,
        )
    });
    results.find(|it| {
        it.is_right && it.operands[0].amount.size() / times < 1.1 * mention.amount.size()
    })
}

/// The rest of a share, or the sum of a column. One that is called a total may be wrong.
fn from_one_list(comparison: Comparison, mention: &Mention) -> Option<Worked> {
    let facts = comparison.near.best(3, IN_PLAY).flat_map(|line| named_in(comparison, line));
    let facts =
        facts.filter(|&it| !mention.period.conflicts_with(comparison.lines.facts[it].period));
    let like = facts.filter(|&it| {
        comparison.lines.facts[it].amount.unit.dimension == mention.amount.unit.dimension
    });
    let mut results = like.filter_map(|fact| {
        let own = operand(comparison, fact);
        if own.amount.unit.dimension == Dimension::Percent {
            let is_close = comparison.near.relevance(comparison.lines.facts[fact].line) > 0.0;
            return is_close.then(|| {
                worked(
                    100.0 - own.amount.size(),
                    format!("100% − {}", own.words),
                    vec![own],
                    &mention.amount,
                    false,
                )
            });
        }
        let column = comparison.lines.in_column(fact).into_iter().map(|it| operand(comparison, it));
        let all: Vec<_> = [own].into_iter().chain(column).collect();
        let sum = all.iter().map(|it| it.words.as_str()).collect::<Vec<_>>().join(" + ");
        (3..=LONGEST_SUM).contains(&all.len()).then(|| {
            worked(all.iter().map(|it| it.amount.size()).sum(), sum, all, &mention.amount, false)
        })
    });
    let is_total = Cues::of(&comparison.statement.text).any(TOTALLING);
    let is_near = |it: &Worked| {
        let sum: f64 = it.operands.iter().map(|it| it.amount.size()).sum();
        it.operands.len() > 1 && (sum / mention.amount.size()).ln().abs() < 0.3
    };
    results.clone().find(|it| it.is_right).or_else(|| results.find(|it| is_total && is_near(it)))
}

/// "In three years", from the periods of two figures.
fn elapsed(comparison: Comparison, mention: &Mention, printed: &[usize]) -> Option<Worked> {
    const YEAR: f64 = 365.25 * 86_400.0;
    let facts = &comparison.lines.facts;
    let pairs =
        printed.iter().flat_map(|&one| comparison.lines.beside(one).map(move |other| [other, one]));
    let mut results =
        pairs.filter(|_| mention.amount.unit.dimension == Dimension::Duration).filter_map(|pair| {
            let years = facts[pair[0]].period.years_to(facts[pair[1]].period)?;
            let sum = format!("Years from {} to {}", facts[pair[0]].words, facts[pair[1]].words);
            Some(worked(
                years * YEAR,
                sum,
                pair.map(|it| operand(comparison, it)).into(),
                &mention.amount,
                false,
            ))
        });
    results.find(|it| it.is_right)
}
