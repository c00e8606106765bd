//! An amount in running text, with what the words around it say that it is.

use std::collections::BTreeSet;
use std::ops::Range;

use jiff::civil::Date;

use super::period::{Period, split_years};
use crate::text::{Bound, Cues, Dimension, Quantity, quantities, terms, words};

pub type Terms = BTreeSet<String>;

/// These start the next phrase of a sentence, which has its own figure and time.
const JOINTS: &str = "and|but|while|whereas|against|versus|compared|than|although|though";
const COMPARING: &str = "against|versus|vs|compared|from|than";
const RATES: [(&str, u16); 5] = [
    // Spread over a longer time.
    ("over two|over three|over four|over five|over ten|over the next", u16::MAX),
    ("a day|per day|each day|daily", 1),
    ("a week|per week|each week|weekly", 7),
    ("a month|per month|each month|monthly", 30),
    ("a year|per year|each year|per annum|annually", 365),
];
const EARLIER: &str = "earlier|before|previous*|prior|ago";

#[derive(Clone, Debug)]
pub struct Mention {
    pub amount: Quantity,
    /// Its phrase, in bytes of the sentence.
    pub phrase: Range<usize>,
    pub period: Period,
    /// It is what another figure is compared with: "up from 12".
    pub is_baseline: bool,
    /// The days in its "a month" or "per year".
    pub per_days: Option<u16>,
    /// The terms that follow it, of which one is what it counts.
    pub counts: Terms,
}

/// Each end of a range is one.
pub fn mentions(sentence: &str, today: Option<Date>) -> Vec<Mention> {
    let years = split_years(sentence);
    let mut amounts = quantities(sentence);
    amounts.retain(|it| {
        !years.iter().any(|(span, _)| span.start < it.span.end && it.span.start < span.end)
    });
    // "9/18" is a date.
    let is_slashed =
        |side: &[u8]| matches!(side, [b'/', digit] | [digit, b'/'] if digit.is_ascii_digit());
    amounts.retain(|it| {
        let sides = [it.span.start.saturating_sub(2)..it.span.start, it.span.end..it.span.end + 2];
        !sides.into_iter().filter_map(|side| sentence.as_bytes().get(side)).any(is_slashed)
    });
    // The "nine months" of "in the first nine months" names a period.
    amounts.retain(|it| {
        let lead = words(&sentence[..it.span.start]).last().map_or("", |word| word.text);
        it.unit.dimension != Dimension::Duration || !Cues::of(lead).any("first|the|past|last")
    });
    for at in 0..amounts.len() {
        let (before, after) =
            (&sentence[..amounts[at].span.start], &sentence[amounts[at].span.end..]);
        // "Over eight seasons" is no bound.
        let is_a_stretch = Cues::of(after)
            .position("season*|years|months|weeks|days|nights")
            .is_some_and(|it| it <= 1);
        if sentence[before.len()..].starts_with("over ") && is_a_stretch {
            amounts[at] = amounts[at].clone().with_bound(Bound::Exact);
        }
        // "Nine minutes, up from seven".
        let is_bare = amounts[at].unit.dimension == Dimension::Count
            && Cues::of(after)
                .position("in|last|the|a")
                .unwrap_or(usize::from(after.starts_with(' ')))
                == 0;
        if at > 0
            && is_bare
            && before.ends_with(" from ")
            && amounts[at - 1].unit.dimension != Dimension::Percent
        {
            amounts[at] = amounts[at].in_unit_of(&amounts[at - 1], 1.0);
        }
    }
    let phrases = phrases(sentence, &amounts);
    let period_of = |phrase: &Range<usize>| Period::of(&sentence[phrase.clone()], today);
    let is_baseline = |amount: &Quantity, phrase: &Range<usize>| {
        let lead = &sentence[phrase.start..amount.span.start];
        let is_aside = sentence[..phrase.start].ends_with('(') && period_of(phrase).is_stated();
        opens_comparison(lead)
            || is_aside
            || Cues::of(&sentence[amount.span.end..phrase.end]).any(EARLIER)
    };
    let mut all: Vec<Mention> = Vec::new();
    for amount in &amounts {
        let Some(phrase) = phrases.iter().find(|phrase| phrase.contains(&amount.span.start)) else {
            continue;
        };
        let phrase = phrase.start..phrase.end.max(amount.span.end);
        // "$112m, or $1.29 a share" and "from £61m in 2021 to £42m" go on in the same vein.
        let goes_on =
            Cues::of(&sentence[phrase.start..amount.span.start]).position("or|and") == Some(0);
        let is_baseline = is_baseline(amount, &phrase)
            || (goes_on && all.last().is_some_and(|it| it.is_baseline));
        let sequel = Cues::of(&sentence[amount.span.end..phrase.end]);
        let rate = RATES.iter().find(|(words, days)| {
            sequel.position(words).is_some_and(|at| at <= 1 || *days == u16::MAX)
        });
        let per_days = rate.map(|(_, days)| *days).filter(|_| !sequel.any(EARLIER));
        let counts = terms(&sentence[amount.span.end..phrase.end]).take(3).collect();
        let mention = Mention {
            amount: amount.clone(),
            period: period_of(&phrase),
            phrase,
            is_baseline,
            per_days,
            counts,
        };
        all.extend(amount.ends().into_iter().map(|amount| Mention { amount, ..mention.clone() }));
    }
    let is_a_baselines = |phrase: &&Range<usize>| {
        all.iter().any(|it| it.is_baseline && it.phrase.start == phrase.start)
    };
    let main: Vec<_> = phrases
        .iter()
        .filter(|it| !is_a_baselines(it) && !opens_comparison(&sentence[(*it).clone()]))
        .collect();
    let has_figure =
        |phrase: &Range<usize>| amounts.iter().any(|it| phrase.contains(&it.span.start));
    for mention in all.iter_mut().filter(|it| !it.is_baseline) {
        let earlier = main.iter().rev().filter(|it| it.end <= mention.phrase.start);
        let next =
            main.iter().find(|it| it.start >= mention.phrase.end).filter(|it| !has_figure(it));
        let wider = earlier.chain(next).map(|it| period_of(it)).find(|it| it.is_stated());
        mention.period = mention.period.within(wider.unwrap_or_default());
    }
    all
}

/// "Income from fares" compares nothing.
fn opens_comparison(phrase: &str) -> bool {
    let cues = Cues::of(phrase);
    cues.position(COMPARING) == Some(0) || cues.any("up from|down from")
}

/// Cut at punctuation and joining words, but never inside an amount or a date.
fn phrases(sentence: &str, amounts: &[Quantity]) -> Vec<Range<usize>> {
    let dates = crate::text::dates(sentence);
    let whole = amounts.iter().map(|it| &it.span).chain(dates.iter().map(|it| &it.span));
    let marks = sentence.match_indices([',', ';', '(', ')', '—']).map(|(at, mark)| at + mark.len());
    let leads_to_amount = |end: usize| amounts.iter().any(|it| it.span.start == end + 1);
    let joints = words(sentence).filter(|word| {
        Cues::of(word.text).any(JOINTS)
            || (matches!(word.text, "to" | "from") && leads_to_amount(word.span().end))
    });
    let mut cuts: Vec<_> = marks.chain(joints.map(|word| word.start)).collect();
    cuts.retain(|&cut| {
        !whole.clone().any(|span| span.start <= cut && cut < span.end && span.start != cut)
    });
    cuts.extend([0, sentence.len()]);
    cuts.sort_unstable();
    cuts.dedup();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_figure_has_the_period_of_its_own_phrase() {
        let sentence =
            "In 2023/24, 68% of repairs were on time (2022/23: 81%), against 88% in 2021/22.";
        let all = mentions(sentence, None);
        let periods = ["2023/24", "2022/23", "2021/22"].map(|year| Period::of(year, None));
        assert_eq!(all.iter().map(|it| it.period).collect::<Vec<_>>(), periods);
        assert_eq!(all.iter().map(|it| it.is_baseline).collect::<Vec<_>>(), [false, true, true]);
    }
}
