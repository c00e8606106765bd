//! Whether the numbers and dates of a statement stand in a source, or follow from it.

use std::collections::HashSet;
use std::ops::Range;

use crate::text::{
    Agreement, Cues, DateMention, Derivation, Dimension, Gloss, MOST_TERMS, Quantity, dates,
    derive, quantities, sentences, terms, unlike_terms,
};

const SUM_CUES: &str = "total*|combined|together|altogether|in all|between them|sum|overall|plus|add up|adds up|adding";
const CHANGE_CUES: &str = "by|than|up|down|increase*|decrease*|rise|rose|fall|fell|drop*|grew|growth|gain*|lost|cut|gap|difference|margin|doubled";
/// How far around a figure its neighbouring words are read, in bytes.
const NEIGHBOURHOOD: usize = 40;

/// A number or a date of the statement.
#[derive(Debug)]
pub struct Figure {
    pub text: String,
    pub span: Range<usize>,
    pub is_date: bool,
    pub agreement: Agreement,
    /// The source's figure that it was compared with, in the source's words.
    pub counterpart: Option<String>,
    /// How the statement says that it was worked out, if the source does not have it outright.
    pub derivation: Option<Derivation>,
    /// For a total that does not recompute: two of the source's amounts that cannot be added.
    pub unlike_terms: Option<[String; 2]>,
    /// Its counterpart measures the same thing, as far as code can prove that.
    pub is_same_thing: bool,
    /// It and its counterpart are both exact amounts, so even a small gap is a difference.
    pub is_exact_gap: bool,
    /// For a total that does not recompute: the source has the amounts that it would be made of.
    pub has_its_terms: bool,
}

impl Figure {
    /// For one that was found in the glosses of a statement and its source.
    pub fn put_in_own_words(&mut self, statement: &Gloss, source: &Gloss) {
        self.span = statement.span_in_original(&self.span);
        self.text = statement.original()[self.span.clone()].to_owned();
        for words in self.counterpart.iter_mut().chain(self.unlike_terms.iter_mut().flatten()) {
            *words = source.in_own_words(words);
        }
    }

    pub fn is_confirmed(&self) -> bool {
        self.agreement <= Agreement::Fits
    }
}

/// The figures of the statement, in order.
pub fn compare(statement: &str, source: &str) -> Vec<Figure> {
    let (claimed, given) = (quantities(statement), quantities(source));
    let mut figures = pair_off(
        statement,
        source,
        &claimed,
        &given,
        |amount| amount.span.clone(),
        Quantity::agreement_with,
    );
    for (figure, amount) in
        figures.iter_mut().zip(&claimed).filter(|(figure, _)| !figure.is_confirmed())
    {
        let is_its =
            |other: &&Quantity| Some(&source[other.span.clone()]) == figure.counterpart.as_deref();
        figure.is_exact_gap =
            amount.is_exact() && given.iter().find(is_its).is_some_and(Quantity::is_exact);
        let ways = ways_to_derive(statement, source);
        if let Some(&how) = ways.iter().find(|&&how| derive(amount, how, &given)) {
            (figure.agreement, figure.counterpart, figure.derivation) =
                (Agreement::Fits, None, Some(how));
        } else if ways.contains(&Derivation::Sum) && given.len() > 1 {
            let unlike = unlike_terms(amount, &given);
            let has_own_total = figure.counterpart.is_some() && Cues::of(source).any(SUM_CUES);
            // One of its terms neither confirms nor refutes a total.
            if !has_own_total || unlike.is_some_and(|terms| terms.make_the_total) {
                (figure.agreement, figure.counterpart, figure.derivation) =
                    (Agreement::Unlike, None, Some(Derivation::Sum));
                let like = given.iter().filter(|term| term.unit.dimension == amount.unit.dimension);
                // Bare numbers may count anything, and a long list may be summed in too many ways.
                figure.has_its_terms = amount.unit.dimension != Dimension::Count
                    && ((2..=MOST_TERMS).contains(&like.count()) || unlike.is_some());
                figure.unlike_terms =
                    unlike.map(|terms| terms.pair.map(|term| source[term.span.clone()].to_owned()));
            }
        }
    }
    let dated = pair_off(
        statement,
        source,
        &dates(statement),
        &dates(source),
        |date| date.span.clone(),
        |a, b| a.agreement_with(b),
    );
    figures.extend(dated.into_iter().map(|figure| Figure { is_date: true, ..figure }));
    figures.sort_by_key(|figure| figure.span.start);
    figures
}

/// A report says "on May 7", and leaves the year to its dateline or an earlier sentence.
pub fn supply_years(figures: &mut [Figure], surroundings: &str) {
    let years: Vec<_> = dates(surroundings).into_iter().filter_map(|date| date.years).collect();
    for figure in
        figures.iter_mut().filter(|figure| figure.is_date && figure.agreement == Agreement::Near)
    {
        let (claimed, given) = (
            dates(&figure.text).pop(),
            dates(&format!("in {}", figure.counterpart.as_deref().unwrap_or_default())).pop(),
        );
        let Some((claimed, given)) = claimed.zip(given).filter(|(_, given)| given.years.is_none())
        else {
            continue;
        };
        if claimed.years.is_some_and(|year| years.contains(&year))
            && claimed.agreement_with(&DateMention { years: claimed.years, ..given })
                <= Agreement::Fits
        {
            figure.agreement = Agreement::Fits;
        }
    }
}

/// For a source with a number that cannot be read: that one may be the amount that is claimed.
pub fn drop_rivals(figures: &mut [Figure]) {
    for amount in figures.iter_mut().filter(|figure| !figure.is_date && !figure.is_confirmed()) {
        (amount.agreement, amount.counterpart) = (Agreement::Unlike, None);
        (amount.is_same_thing, amount.is_exact_gap, amount.has_its_terms) = (false, false, false);
    }
}

fn ways_to_derive(statement: &str, source: &str) -> Vec<Derivation> {
    let cues = Cues::of(statement);
    let mut ways = Vec::new();
    if cues.any(SUM_CUES) {
        ways.push(Derivation::Sum);
    }
    if cues.any(CHANGE_CUES) {
        ways.push(Derivation::Difference);
        // Only "from … to" says which figure came first.
        let source = Cues::of(source);
        if source.position("from").zip(source.position("to")).is_some_and(|(from, to)| from < to) {
            ways.push(Derivation::Growth);
        }
    }
    ways
}

/// Gives each claimed figure the source's figure that confirms it, or else the likeliest rival.
fn pair_off<T>(
    statement: &str,
    source: &str,
    claimed: &[T],
    given: &[T],
    span: impl Fn(&T) -> Range<usize>,
    agreement: impl Fn(&T, &T) -> Agreement,
) -> Vec<Figure> {
    let is_taken =
        |other: &T| claimed.iter().any(|figure| agreement(figure, other) == Agreement::Equal);
    let figure = |figure: &T| {
        let around = neighbours(statement, span(figure));
        let best = given
            .iter()
            .map(|other| (agreement(figure, other), other))
            .filter(|&(agreement, other)| {
                agreement <= Agreement::Fits || (agreement != Agreement::Unlike && !is_taken(other))
            })
            .min_by_key(|&(agreement, other)| {
                let shared = neighbours(source, span(other)).intersection(&around).count();
                // A bound such as "more than 500" fits many figures by chance, so neighbours count too.
                let merit = shared + [100, 2, 1, 0, 0][agreement as usize];
                std::cmp::Reverse(merit)
            });
        Figure {
            text: statement[span(figure)].to_owned(),
            span: span(figure),
            is_date: false,
            agreement: best.map_or(Agreement::Unlike, |(agreement, _)| agreement),
            counterpart: best.map(|(_, other)| source[span(other)].to_owned()),
            derivation: None,
            unlike_terms: None,
            is_exact_gap: false,
            has_its_terms: false,
            is_same_thing: best.is_some_and(|(_, other)| {
                is_same_thing((statement, span(figure)), (source, span(other)))
            }),
        }
    };
    claimed.iter().map(figure).collect()
}

/// Whether two figures fill the same place in sentences that otherwise say the same: the source's
/// sentence has nearly all of the statement's words, and the words beside the figures match. A
/// number that merely stands near is no counterpart.
fn is_same_thing(claimed: (&str, Range<usize>), given: (&str, Range<usize>)) -> bool {
    let sides = |(text, figure): (&str, Range<usize>)| {
        let sentence = sentences(text).into_iter().find(|span| span.contains(&figure.start));
        let Range { start, end } = sentence.unwrap_or(0..text.len());
        [&text[start..figure.start], &text[figure.end..end.max(figure.end)]]
            .map(|side| terms(side).collect::<Vec<_>>())
    };
    let source = given.0;
    let is_bare_count = quantities(claimed.0)
        .iter()
        .any(|amount| amount.span == claimed.1 && amount.unit.dimension == Dimension::Count);
    let ([before, after], [its_before, its_after]) = (sides(claimed), sides(given));
    // The evidence opens with its title, which may name what the sentence calls "the barrier".
    let title: Vec<_> =
        sentences(source).first().into_iter().flat_map(|it| terms(&source[it.clone()])).collect();
    let is_there =
        |term: &&String| [&its_before, &its_after, &title].iter().any(|it| it.contains(term));
    let shared = before.iter().chain(&after).filter(is_there).count();
    let counts_the_same =
        after.first().is_some_and(|noun| its_after.iter().take(2).any(|it| it == noun));
    let follows_the_same =
        before.last().is_some_and(|word| its_before.iter().rev().take(2).any(|it| it == word));
    5 * shared >= 4 * (before.len() + after.len())
        && (counts_the_same || (follows_the_same && (!is_bare_count || after.is_empty())))
}

fn neighbours(text: &str, span: Range<usize>) -> HashSet<String> {
    let start = text.floor_char_boundary(span.start.saturating_sub(NEIGHBOURHOOD));
    let end = text.ceil_char_boundary(span.end + NEIGHBOURHOOD);
    let next_word = terms(&text[span.end..end]).take(1).map(|term| format!("next {term}"));
    terms(&text[start..span.start]).chain(terms(&text[span.end..end])).chain(next_word).collect()
}

/// The statement with the chosen figures in the source's words, since the judge cannot do arithmetic.
pub fn reword(statement: &str, figures: &[Figure], choose: impl Fn(&Figure) -> bool) -> String {
    let mut reworded = statement.to_owned();
    let mut untouched = statement.len();
    for figure in figures.iter().rev().filter(|figure| choose(figure)) {
        if let Some(counterpart) =
            figure.counterpart.as_ref().filter(|_| figure.span.end <= untouched)
        {
            reworded.replace_range(figure.span.clone(), counterpart);
            untouched = figure.span.start;
        }
    }
    reworded
}

/// The results that were recomputed, as sentences for the judge to read after the source.
pub fn workings(figures: &[Figure]) -> String {
    let sentence = |figure: &Figure| match figure.derivation.filter(|_| figure.is_confirmed())? {
        Derivation::Sum => Some(format!(" That is a total of {}.", figure.text)),
        Derivation::Difference | Derivation::Growth => {
            Some(format!(" That is a difference of {}.", figure.text))
        }
    };
    figures.iter().filter_map(sentence).collect()
}
