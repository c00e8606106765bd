//! What a reader must know of a selection of quotes, so as not to take it for an answer.

use std::collections::HashSet;
use std::rc::Rc;

use super::amount::Amount;
use super::layout::tables;
use super::quoting::telling_words;
use super::{Deliberation, Point, counted};
use crate::check::quoted;
use crate::library::Document;
use crate::retrieve::Excerpt;
use crate::text::{ByteOffsets, quantities, stem, terms};

impl Deliberation<'_> {
    /// These sentences were close enough to quote, and there was no room for them.
    pub fn leave_out(&mut self, sentences: usize) {
        self.left_out += sentences;
    }

    pub(super) fn caveats_on(&self, points: &[&Point]) -> Vec<String> {
        let quotes: Vec<_> = points.iter().flat_map(|point| quoted(&point.citations)).collect();
        if self.has_llm() || quotes.is_empty() {
            return Vec::new();
        }
        let mut documents: Vec<&Rc<Document>> = Vec::new();
        for found in quotes.iter().filter_map(|it| self.passages.get(&it.doc_id, &it.chunk_id)) {
            if documents.iter().all(|known| known.id != found.passage.document.id) {
                documents.push(&found.passage.document);
            }
        }
        let amount = Amount::asked_by(&self.text);
        let on_figures = amount.as_ref().and_then(|amount| self.on_figures(amount, points));
        let on_words = self.on_unused_words(amount.as_ref(), &documents);
        let on_tables = documents.iter().flat_map(|document| on_tables(document, &quotes));
        let on_room = (self.left_out > 0).then(|| {
            format!(
                "Left out for lack of room: {} on the topic.",
                counted(self.left_out, "more quote")
            )
        });
        let first = on_figures.into_iter().chain(on_words).chain(on_tables);
        first.chain(self.other_figures.clone()).chain(on_room).collect()
    }

    fn on_figures(&self, amount: &Amount, points: &[&Point]) -> Option<String> {
        let figures = points.iter().map(|point| match amount {
            Amount::Count(_) if point.is_row() => quantities(&point.statement).len(),
            _ => amount.count_in(&point.statement),
        });
        let caveat = match figures.sum() {
            0 if self.text.ends_with('?') => {
                "No quote has an amount of the kind that was asked for."
            }
            0 | 1 => return None,
            _ => {
                "The quotes give several figures. They may cover different things, so do not take one for the answer. Nothing has been added up."
            }
        };
        Some(caveat.to_owned())
    }

    fn on_unused_words(
        &self,
        amount: Option<&Amount>,
        documents: &[&Rc<Document>],
    ) -> Option<String> {
        let used: HashSet<_> =
            documents.iter().flat_map(|it| terms(&it.title).chain(terms(&it.text))).collect();
        let is_unused = |word: &&str| {
            word.starts_with(char::is_alphabetic)
                && !used.contains(&stem(word))
                && !amount.is_some_and(|it| *it == Amount::Money && it.is_named_in(word))
        };
        let unused: Vec<_> =
            telling_words(&self.text).filter(is_unused).map(|word| format!("“{word}”")).collect();
        (!unused.is_empty()).then(|| {
            let unused = unused.join(" or ");
            format!("The quoted sources never say {unused}. Check that they mean what you do.")
        })
    }
}

/// One for each table of which only some rows are quoted.
fn on_tables(document: &Document, quotes: &[&Excerpt]) -> Vec<String> {
    let offsets = ByteOffsets::of(&document.text);
    let own = quotes.iter().filter(|quote| quote.doc_id == document.id);
    let spans: Vec<_> = own.filter_map(|it| offsets.span(it.start as u32, it.end as u32)).collect();
    let caveats = tables(document).into_iter().filter_map(|table| {
        let rows = table.rows.iter();
        let shown =
            rows.filter(|row| spans.iter().any(|it| it.start < row.end && row.start < it.end));
        let (shown, all, title) = (shown.count(), table.rows.len(), &document.title);
        (0 < shown && shown < all).then(|| {
            format!("Left out: {} of the {all} rows of a table in “{title}”.", all - shown)
        })
    });
    caveats.collect()
}
