//! The tables and sentences that hold the amounts which a question asks for. A search for its words
//! misses them: the ranker makes little of a row, and one figure out of several reads as the answer.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use super::amount::Amount;
use super::layout::{Layout, WholeTable, tables};
use super::quoting::{LEANS_ON_THE_LAST, overlaps, statement_of, telling_words};
use super::{Deliberation, Point, Search, counted};
use crate::audit::{Quote, gives_orders};
use crate::host::Result;
use crate::library::{Passage, passages};
use crate::retrieve::{Found, Origin};
use crate::text::{Cues, sentences, stem, terms};

const MOST_DOCUMENTS: usize = 5;
/// The ranker reads each, so this bounds the time.
const MOST_CANDIDATES: usize = 32;
const MOST_TABLES: usize = 2;
const MOST_ROWS: usize = 10;
const MOST_SENTENCES: usize = 5;
const MOST_NOTES: usize = 3;
const LONGEST_NOTE: usize = 400;
/// On the ranker's scale. What is further behind the best is about something else.
const RELEVANCE_GAP: f32 = 6.0;
const CONCLUDES: &str =
    "therefore|thus|so|hence|accordingly|consequently|as a result|in all|in total";
const TOTAL: &str = "total|totals|overall";

/// A sentence, or rows of one table.
struct Candidate {
    /// Its document's place among those that were read.
    document: usize,
    is_table: bool,
    quotes: Vec<Quote>,
    /// The words nearby that say what it covers, and what it does not.
    notes: Vec<Quote>,
    /// With its heading and caption.
    text: String,
    /// How many of the question's words that has.
    shared: usize,
}

/// What a question is about.
struct Sought {
    amount: Amount,
    /// The stems of its words, but for those that only name the amount.
    subject: HashSet<String>,
}

impl Deliberation<'_> {
    /// From the documents that the searches so far have turned up, each in its own order. Empty
    /// unless the deliberation's text asks for an amount.
    pub async fn figures(&mut self, by: &str) -> Result<Vec<Quote>> {
        let Some(amount) = Amount::asked_by(&self.text) else { return Ok(Vec::new()) };
        let subject = telling_words(&self.text).filter(|word| !amount.is_named_in(word));
        let sought = Sought { subject: subject.map(stem).collect(), amount };
        let mut candidates = Vec::new();
        for (place, found) in self.documents_on(&sought).into_iter().enumerate() {
            let all = self.passages_with(&found).await?;
            candidates.extend(sought.candidates(place, &found, &all));
        }
        let (chosen, others) = self.choose(candidates).await?;
        let mut quotes: Vec<Quote> = Vec::new();
        for quote in in_reading_order(chosen) {
            match quotes.last_mut().filter(|last| overlaps(last, &quote)) {
                Some(last) => last.span.end = last.span.end.max(quote.span.end),
                None => quotes.push(quote),
            }
        }
        for failure in self.retriever.profile_all(quotes.iter_mut().map(|it| &mut it.found)).await {
            self.note("Searching", failure);
        }
        let mut found: Vec<_> = quotes.iter().map(|quote| quote.found.clone()).collect();
        found.dedup_by(|a, b| a.is(b));
        found.iter().for_each(|found| self.retriever.gate.expect_quotes_from(found.passage.text()));
        let search = Search::plain(&format!("Amounts for: {}", self.text), found.len());
        self.record(by, &search, &found);
        self.other_figures = not_quoted(&others);
        Ok(quotes)
    }

    /// Code chose it for its amount, so the audit asks the ranker only about its own words.
    pub async fn quote_figure(&self, id: String, quote: &Quote) -> Result<Point> {
        let mut quote = quote.clone();
        let passage = [quote.found.passage.titled_text()];
        quote.found.relevance =
            self.retriever.models.rank(&statement_of(&quote), &passage).await?[0];
        self.quote(id, &quote).await
    }

    /// Those with a relevant passage, and those of the user's own that have most of the subject's
    /// words in one sentence. If she handed in only one, it is the one that she is asking about.
    fn documents_on(&self, sought: &Sought) -> Vec<Found> {
        let is_on_it = |found: &&Found| {
            let document = &found.passage.document;
            let has_most_words = || {
                sentences(&document.text).into_iter().any(|span| {
                    let titled = format!("{} {}", document.title, &document.text[span]);
                    2 * sought.shared_with(&titled) > sought.subject.len()
                })
            };
            found.is_relevant()
                || (found.origin == Origin::Given && self.documents.len() == 1)
                || (matches!(found.origin, Origin::Given | Origin::Library) && has_most_words())
        };
        let mut seen: Vec<_> = self.turned_up.iter().collect();
        seen.sort_by(|a, b| b.relevance.total_cmp(&a.relevance));
        seen.into_iter().filter(is_on_it).take(MOST_DOCUMENTS).cloned().collect()
    }

    async fn passages_with(&self, found: &Found) -> Result<Vec<Passage>> {
        let document = &found.passage.document;
        match (&found.origin, &self.retriever.library) {
            (Origin::Library, Some(library)) => library.passages_of(&document.id).await,
            _ => Ok(passages(document)),
        }
    }

    /// Those to quote, and the rest. Tables vie only with tables, since the ranker favours prose.
    async fn choose(&self, mut all: Vec<Candidate>) -> Result<(Vec<Candidate>, Vec<Candidate>)> {
        all.sort_by_key(|it| Reverse((it.shared, it.is_table)));
        let mut others = all.split_off(all.len().min(MOST_CANDIDATES));
        let texts: Vec<_> = all.iter().map(|candidate| candidate.text.clone()).collect();
        let scores = self.retriever.models.rank(&self.text, &texts).await?;
        let mut ranked: Vec<_> = scores.into_iter().zip(all).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut chosen: Vec<(f32, Candidate)> = Vec::new();
        for (score, candidate) in ranked {
            let most = if candidate.is_table { MOST_TABLES } else { MOST_SENTENCES };
            let alike = || chosen.iter().filter(|(_, it)| it.is_table == candidate.is_table);
            if alike().count() < most && alike().all(|(best, _)| score >= best - RELEVANCE_GAP) {
                chosen.push((score, candidate));
            } else {
                others.push(candidate);
            }
        }
        Ok((chosen.into_iter().map(|(_, candidate)| candidate).collect(), others))
    }
}

impl Sought {
    fn candidates(&self, place: usize, found: &Found, passages: &[Passage]) -> Vec<Candidate> {
        let document = &found.passage.document;
        let (text, layout, tables) = (&document.text, Layout::of(&document.text), tables(document));
        // A quote cannot leave its passage, so one that would is cut short.
        let quote = |span: &Range<usize>| {
            let passage = passages.get(passages.partition_point(|it| it.span.end <= span.start))?;
            let span = span.start.max(passage.span.start)..span.end.min(passage.span.end);
            let found = Found { passage: passage.clone(), ..found.clone() };
            (!span.is_empty() && !gives_orders(passage)).then_some(Quote { found, span })
        };
        let candidate = |quotes: Vec<Quote>, notes, caption: Option<&str>| {
            let heading = layout.heading_over(quotes.first()?.span.start);
            let quoted: Vec<_> = quotes.iter().map(Quote::text).collect();
            let own = [heading, caption.unwrap_or_default(), &quoted.join(" ")].join(" ");
            let shared = self.shared_with(&own) + usize::from(self.amount.is_named_in(&own));
            let (is_table, text) = (caption.is_some(), format!("{}. {own}", document.title));
            // A short document has one subject, which its sentences need not repeat.
            (shared > 0 || passages.len() == 1).then_some(Candidate {
                document: place,
                is_table,
                quotes,
                notes,
                text,
                shared,
            })
        };
        let of_table = |table: &WholeTable| {
            let rows: Vec<_> = self.closest_rows(text, table).iter().filter_map(quote).collect();
            let has_amount =
                |row: &Quote| self.amount.is_in_row(&statement_of(row), &table.caption);
            let is_note = |span: &&Range<usize>| {
                span.len() <= LONGEST_NOTE && self.amount.is_named_in(&text[(*span).clone()])
            };
            let around = layout.around(table);
            let whole = |span: &Range<usize>| quote(span).filter(|it| it.span == *span);
            let notes = around.iter().filter(is_note).filter_map(whole).take(MOST_NOTES).collect();
            candidate(rows.iter().any(has_amount).then_some(rows)?, notes, Some(&table.caption))
        };
        let mut rows: Vec<_> = tables.iter().flat_map(|table| &table.rows).collect();
        rows.sort_by_key(|row| row.start);
        let all = sentences(text);
        let of_sentence = |(place, span): (usize, &Range<usize>)| {
            let row = rows.get(rows.partition_point(|row| row.end <= span.start));
            let is_prose =
                row.is_none_or(|row| row.start >= span.end) && !text[span.clone()].starts_with('#');
            let words = &text[span.clone()];
            let is_caption = || tables.iter().any(|table| table.caption.contains(words));
            if !is_prose || !self.amount.is_in_sentence(words) || is_caption() {
                return None;
            }
            // "So the total is …" is a total only of what its paragraph set out to price.
            let paragraph = layout.start_of_paragraph(span.start);
            let earlier = &all[all.partition_point(|it| it.start < paragraph)..place];
            let scope = match Cues::of(words) {
                cues if cues.position(CONCLUDES) == Some(0) => earlier.first(),
                cues if cues.position(LEANS_ON_THE_LAST) == Some(0) => earlier.last(),
                _ => None,
            };
            let own = quote(span)?;
            match scope.and_then(quote) {
                Some(scope) if scope.found.is(&own.found) => {
                    let span = scope.span.start..own.span.end;
                    candidate(vec![Quote { span, ..own }], Vec::new(), None)
                }
                scope => candidate(vec![own], scope.into_iter().collect(), None),
            }
        };
        let of_sentences = all.iter().enumerate().filter_map(of_sentence);
        tables.iter().filter_map(of_table).chain(of_sentences).collect()
    }

    fn shared_with(&self, text: &str) -> usize {
        terms(text).filter(|term| self.subject.contains(term)).collect::<HashSet<_>>().len()
    }

    /// All of a short table. Of a long one, the rows that the question singles out, and its totals.
    fn closest_rows(&self, text: &str, table: &WholeTable) -> Vec<Range<usize>> {
        if table.rows.len() <= MOST_ROWS {
            return table.rows.clone();
        }
        let rated = table.rows.iter().map(|row| {
            let words = &text[row.clone()];
            // Further on, the word is a column's, which every row has.
            let is_total = Cues::of(words.split(';').next().unwrap_or(words)).any(TOTAL);
            ((self.shared_with(words), is_total), row)
        });
        let mut rated: Vec<_> = rated.collect();
        rated.sort_by_key(|it| Reverse(it.0));
        let (best, least) = (rated[0].0.0, rated[rated.len() - 1].0.0);
        if best > least {
            rated.retain(|((shared, is_total), _)| *shared > least || *is_total);
        }
        rated.into_iter().take(MOST_ROWS).map(|(_, row)| row.clone()).collect()
    }
}

/// The document with the best candidate comes first.
fn in_reading_order(chosen: Vec<Candidate>) -> Vec<Quote> {
    let documents: Vec<_> = chosen.iter().map(|candidate| candidate.document).collect();
    let mut quotes = Vec::new();
    for Candidate { document, quotes: own, notes, .. } in chosen {
        let rank = documents.iter().position(|it| *it == document);
        quotes.extend(own.into_iter().chain(notes).map(|quote| (rank, quote)));
    }
    quotes.sort_by(|(ours, a), (theirs, b)| (ours, a.span.start).cmp(&(theirs, b.span.start)));
    quotes.into_iter().map(|(_, quote)| quote).collect()
}

fn not_quoted(others: &[Candidate]) -> Option<String> {
    let tables = others.iter().filter(|candidate| candidate.is_table).count();
    let counts = [(tables, "more table"), (others.len() - tables, "more sentence")];
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let counts: Vec<_> = counts.map(|(count, thing)| counted(*count, thing)).collect();
    (!counts.is_empty()).then(|| {
        format!(
            "Left out as further from the question: {} with such amounts.",
            counts.join(" and ")
        )
    })
}
