//! Keyword search. A passage scores the mean of its own BM25 and its whole document's.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Document, Passage};
use crate::text::{Language, terms, words};

// The usual values, not fitted to any data.
const K1: f32 = 1.2;
const B: f32 = 0.75;

/// The score of each passage among those given, which need not be stored. No match scores 0.
pub fn keyword_scores(query: &str, passages: &[Passage]) -> Vec<f32> {
    let document_of = |index: &usize| Rc::as_ptr(&passages[*index].document);
    let mut order: Vec<_> = (0..passages.len()).collect();
    order.sort_by_key(document_of);
    let documents = order.chunk_by(|a, b| document_of(a) == document_of(b)).map(|group| {
        (&*passages[group[0]].document, group.iter().map(|&index| passages[index].text()))
    });
    let mut in_given_order = vec![0.0; passages.len()];
    for (&index, score) in order.iter().zip(scores(query, &[&Postings::build(documents)])) {
        in_given_order[index] = score;
    }
    in_given_order
}

/// Where each term stands in some documents. A document has a row for its title, then one for
/// each passage.
#[derive(Default, Serialize, Deserialize)]
pub struct Postings {
    /// Every term, sorted and run together.
    terms: String,
    /// For each term, pairs of varints: the step from the last row, and the count in this row.
    lists: Vec<u8>,
    /// Each term's place in `terms` and in `lists`: it ends where the next one starts.
    starts: Vec<(u32, u32)>,
    rows: Vec<Row>,
    documents: Vec<Extent>,
}

#[derive(Serialize, Deserialize)]
struct Row {
    document: u32,
    /// In terms. A passage's length includes its title's.
    length: u32,
}

#[derive(Serialize, Deserialize)]
struct Extent {
    rows: Range<u32>,
    length: u32,
}

impl Postings {
    /// Takes each document, with the text of its passages.
    pub fn build<'a>(
        documents: impl Iterator<Item = (&'a Document, impl Iterator<Item = &'a str>)>,
    ) -> Self {
        let mut postings = Self::default();
        let mut vocabulary = Vocabulary::default();
        for (document, (Document { title, text, .. }, passages)) in (0..).zip(documents) {
            let language = Some(Language::of_source(text))
                .filter(|it| it.is_supported())
                .unwrap_or(Language::ENGLISH);
            let first_row = postings.rows.len() as u32;
            let title_length = vocabulary.count(language, title, first_row);
            postings.rows.push(Row { document, length: title_length });
            let mut length = title_length;
            for passage in passages {
                let own_length = vocabulary.count(language, passage, postings.rows.len() as u32);
                postings.rows.push(Row { document, length: title_length + own_length });
                length += own_length;
            }
            postings.documents.push(Extent { rows: first_row..postings.rows.len() as u32, length });
        }
        for (term, &number) in &vocabulary.numbers {
            postings.mark_start();
            postings.terms.push_str(term);
            let mut last_row = 0;
            for &(row, count) in &vocabulary.lists[number] {
                postcard::to_io(&(row - last_row, count), &mut postings.lists)
                    .expect("a vector accepts every write");
                last_row = row;
            }
        }
        postings.mark_start();
        postings.lists.shrink_to_fit();
        postings.starts.shrink_to_fit();
        postings
    }

    fn mark_start(&mut self) {
        self.starts.push((self.terms.len() as u32, self.lists.len() as u32));
    }

    fn list(&self, term: &str) -> &[u8] {
        let (mut low, mut high) = (0, self.starts.len() - 1);
        while low < high {
            let middle = low.midpoint(high);
            let (start, end) = (self.starts[middle], self.starts[middle + 1]);
            match self.terms[start.0 as usize..end.0 as usize].cmp(term) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return &self.lists[start.1 as usize..end.1 as usize],
            }
        }
        &[]
    }

    /// Each row that holds the term, and how often.
    fn occurrences(&self, term: &str) -> impl Iterator<Item = (u32, u32)> {
        let mut rest = self.list(term);
        let mut row = 0;
        std::iter::from_fn(move || {
            let ((step, count), after) = postcard::take_from_bytes::<(u32, u32)>(rest).ok()?;
            rest = after;
            row += step;
            Some((row, count))
        })
    }

    /// A word of the title counts in every passage, but only once in the document.
    fn find(&self, term: &str, first: Numbers, passages: &mut Level, documents: &mut Level) {
        let mut occurrences = self.occurrences(term).peekable();
        while let Some(&(row, _)) = occurrences.peek() {
            let document = self.rows[row as usize].document as usize;
            let Extent { rows, length } = &self.documents[document];
            let mut note = |row: u32, count: u32| {
                let number = first.passage + row as usize - document - 1;
                passages.matches.push((number, count, self.rows[row as usize].length));
            };
            let mut total = 0;
            if let Some((_, in_title)) = occurrences.next_if(|next| next.0 == rows.start) {
                total = in_title;
                for row in rows.start + 1..rows.end {
                    let own = occurrences.next_if(|next| next.0 == row).map_or(0, |next| next.1);
                    note(row, in_title + own);
                    total += own;
                }
            }
            while let Some((row, own)) = occurrences.next_if(|next| next.0 < rows.end) {
                note(row, own);
                total += own;
            }
            documents.matches.push((first.document + document, total, *length));
        }
    }
}

#[derive(Default)]
struct Vocabulary<'a> {
    /// Stemming is slow, so each spelling is stemmed once. A stop word has no number.
    spellings: HashMap<(Language, &'a str), Option<usize>>,
    numbers: BTreeMap<String, usize>,
    lists: Vec<Vec<(u32, u32)>>,
}

impl<'a> Vocabulary<'a> {
    /// Notes the terms of a row, and returns how many there are.
    fn count(&mut self, language: Language, text: &'a str, row: u32) -> u32 {
        let mut length = 0;
        for word in words(text) {
            let number = *self.spellings.entry((language, word.text)).or_insert_with(|| {
                let number =
                    self.numbers.entry(stored_term(language, word.text)?).or_insert_with(|| {
                        self.lists.push(Vec::new());
                        self.lists.len() - 1
                    });
                Some(*number)
            });
            let Some(number) = number else { continue };
            length += 1;
            match self.lists[number].last_mut() {
                Some((last_row, count)) if *last_row == row => *count += 1,
                _ => self.lists[number].push((row, 1)),
            }
        }
        length
    }
}

/// Another language's terms have its code before them, so that they never meet an English one.
fn stored_term(language: Language, word: &str) -> Option<String> {
    let term = language.term(word)?;
    Some(if language.is_english() { term } else { format!("{}:{term}", language.code()) })
}

/// For each telling word of a query, its term in every language, since a name is the same in all.
fn wanted_terms(query: &str) -> impl Iterator<Item = BTreeSet<String>> {
    let own = Language::of(query);
    let mut wanted = BTreeMap::<_, BTreeSet<_>>::new();
    for word in words(query).map(|word| own.without_elision(word.text)) {
        if let Some(term) = own.term(word) {
            let languages = Language::others().chain([Language::ENGLISH]);
            wanted
                .entry(term)
                .or_default()
                .extend(languages.filter_map(|it| stored_term(it, word)));
        }
    }
    // "3,7 Milliarden" finds "3.7 billion".
    for term in
        terms(&own.gloss(query).text).filter(|term| !own.is_stop_word(term) && !own.is_english())
    {
        if !wanted.values().any(|known| known.contains(&term)) {
            wanted.entry(term.clone()).or_default().insert(term);
        }
    }
    wanted.into_values()
}

#[derive(Clone, Copy, Default)]
struct Numbers {
    passage: usize,
    document: usize,
}

/// BM25 over one kind of unit: passages, or whole documents.
struct Level {
    scores: Vec<f32>,
    mean_length: f32,
    /// The units that hold the present term: number, count and length.
    matches: Vec<(usize, u32, u32)>,
}

impl Level {
    fn new(count: usize, total_length: u64) -> Self {
        let mean_length = total_length as f32 / count as f32;
        Self { scores: vec![0.0; count], mean_length, matches: Vec::new() }
    }

    fn score_matches(&mut self) {
        let found = self.matches.len() as f32;
        let rarity = ((self.scores.len() as f32 - found + 0.5) / (found + 0.5)).ln_1p();
        for (number, count, length) in self.matches.drain(..) {
            let damping = K1 * (1.0 - B + B * length as f32 / self.mean_length);
            self.scores[number] += rarity * count as f32 * (K1 + 1.0) / (count as f32 + damping);
        }
    }
}

/// The score of every passage of `parts`, in order, as if they were one index.
pub fn scores(query: &str, parts: &[&Postings]) -> Vec<f32> {
    let mut firsts = Vec::new();
    let mut count = Numbers::default();
    let (mut passage_terms, mut document_terms) = (0, 0);
    for part in parts {
        firsts.push(count);
        count.passage += part.rows.len() - part.documents.len();
        count.document += part.documents.len();
        for Extent { rows, length } in &part.documents {
            let title_length = part.rows[rows.start as usize].length;
            passage_terms +=
                u64::from(length + title_length * rows.len() as u32) - 2 * u64::from(title_length);
            document_terms += u64::from(*length);
        }
    }
    let mut passages = Level::new(count.passage, passage_terms);
    let mut documents = Level::new(count.document, document_terms);
    for forms in wanted_terms(query) {
        for (part, &first) in parts.iter().zip(&firsts) {
            forms.iter().for_each(|term| part.find(term, first, &mut passages, &mut documents));
        }
        passages.score_matches();
        documents.score_matches();
    }
    let mut own_scores = passages.scores.iter_mut();
    for (extent, whole) in parts.iter().flat_map(|part| &part.documents).zip(documents.scores) {
        for own in own_scores.by_ref().take(extent.rows.len() - 1).filter(|own| **own > 0.0) {
            *own = own.midpoint(whole);
        }
    }
    passages.scores
}
