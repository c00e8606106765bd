//! `search_knowledge_base(query, top_k, filters)`. A model calls it by filling in a schema, which
//! works at every provider, with or without native tools.

use serde_json::{Value, json};

use super::Search;
use super::{CommonEvent, Deliberation, SearchRecord, list, list_of, object, text_of};
use crate::audit::gives_orders;
use crate::host::Result;
use crate::library::Document;
use crate::retrieve::{Found, Reach, SearchPlan, SearchResults};

const MOST_SEARCHES_A_CALL: usize = 3;
const LONGEST_QUERY: usize = 300;
const USUAL_TOP_K: usize = 4;
const MOST_TOP_K: usize = 8;
const TOOL: &str = "search_knowledge_base";

fn searches_schema() -> Value {
    let optional = |kind: &str| json!({"anyOf": [{"type": kind}, {"type": "null"}]});
    let filters = json!({"from_year": optional("integer"), "to_year": optional("integer"), "source": optional("string")});
    let call = json!({"query": {"type": "string"}, "top_k": {"type": "integer"}, "filters": object(filters)});
    json!({TOOL: list_of(object(call))})
}

/// The calls in a reply, each brought within bounds.
fn searches_in(reply: &Value) -> Vec<Search> {
    let search = |call: &Value| {
        let filters = &call["filters"];
        let year = |name: &str| {
            filters[name].as_u64().filter(|year| (1000..=9999).contains(year)).map(|y| y as u16)
        };
        let (from_year, to_year) = match (year("from_year"), year("to_year")) {
            (Some(from), Some(to)) => (Some(from.min(to)), Some(from.max(to))),
            open => open,
        };
        Search {
            query: text_of(&call["query"], LONGEST_QUERY),
            top_k: call["top_k"]
                .as_u64()
                .map_or(USUAL_TOP_K, |k| k.clamp(1, MOST_TOP_K as u64) as _),
            from_year,
            to_year,
            source: Some(text_of(&filters["source"], LONGEST_QUERY)).filter(|s| !s.is_empty()),
        }
    };
    let searches = list(&reply[TOOL]).iter().map(search);
    searches.filter(|search| !search.query.is_empty()).take(MOST_SEARCHES_A_CALL).collect()
}

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Scope {
    Documents,
    /// The library too.
    Device,
    Everywhere,
}

impl Deliberation<'_> {
    /// Lets a speaker call the tool, and once more if that finds nothing. If it makes no use of it,
    /// the deliberation's own text is searched. A query that is written after private text was read stays
    /// on the device, and the services are asked the deliberation's own text.
    pub async fn research(
        &mut self,
        by: &str,
        system: &'static str,
        mut question: Value,
        has_heard_others: bool,
    ) -> Result<Vec<Found>> {
        let stays_here =
            has_heard_others && self.passages.any(|found| self.retriever.is_private(found));
        let scope = if stays_here { Scope::Device } else { Scope::Everywhere };
        let own_text = [Search::plain(&self.text, MOST_TOP_K)];
        if stays_here
            && self.searches_sources
            && !self.retriever.remote.is_empty()
            && self.public_finds.is_none()
        {
            let found = self.search_all(by, &own_text).await?;
            self.public_finds =
                Some(found.into_iter().filter(|it| !self.retriever.is_private(it)).collect());
        }
        let mut tried = Vec::new();
        for _ in 0..2 {
            question["searches_that_found_nothing"] = json!(tried);
            let searches = match self.ask(system, &mut question, searches_schema()).await {
                Ok(reply) => searches_in(&reply),
                Err(failure) if super::is_lasting(&failure) => return Err(failure),
                Err(failure) => {
                    self.note(&format!("{by}, choosing what to search"), failure);
                    break;
                }
            };
            let mut found = self.search_within(by, &searches, scope).await?;
            if !found.is_empty() {
                found.extend(self.public_finds.iter().flatten().cloned());
                return Ok(found);
            }
            tried.extend(searches.into_iter().map(|search| search.query));
        }
        self.search_all(by, &own_text).await
    }

    pub async fn search_all(&mut self, by: &str, searches: &[Search]) -> Result<Vec<Found>> {
        self.search_within(by, searches, Scope::Everywhere).await
    }

    /// The searches take turns, so that cutting the list short loses each one's worst.
    async fn search_within(
        &mut self,
        by: &str,
        searches: &[Search],
        scope: Scope,
    ) -> Result<Vec<Found>> {
        let scope = if self.searches_sources { scope } else { Scope::Documents };
        let mut lists = Vec::new();
        for search in searches {
            lists.push(self.search(by, search, scope).await?);
        }
        let mut all: Vec<Found> = Vec::new();
        for rank in 0..lists.iter().map(Vec::len).max().unwrap_or(0) {
            for found in lists.iter().filter_map(|list| list.get(rank)) {
                if !all.iter().any(|known| known.passage == found.passage) {
                    all.push(found.clone());
                }
            }
        }
        Ok(all)
    }

    /// What these documents, which the user has just added, have on the deliberation's text.
    pub async fn search_added(&mut self, added: Vec<std::rc::Rc<Document>>) -> Result<Vec<Found>> {
        let earlier = std::mem::replace(&mut self.documents, added);
        let found =
            self.search("You", &Search::plain(&self.text, USUAL_TOP_K), Scope::Documents).await;
        let added = std::mem::replace(&mut self.documents, earlier);
        self.add(&added);
        found
    }

    /// The relevant passages, best first. Fails only if no source answered.
    async fn search(&mut self, by: &str, search: &Search, scope: Scope) -> Result<Vec<Found>> {
        let Search { query, from_year, to_year, .. } = search;
        let reach = if self.has_llm() { Reach::FAR } else { Reach::NEAR };
        let stays_here = scope < Scope::Everywhere;
        let plan = SearchPlan { reach, stays_here, ..SearchPlan::plain(query, self.language) };
        let mut results = SearchResults::default();
        let mut outcome = Ok(());
        if !self.documents.is_empty() {
            self.retriever.given = Some(self.documents.clone());
            outcome = self.retriever.search(plan, &mut results).await;
            self.retriever.given = None;
        }
        let has_more = scope == Scope::Everywhere
            || (scope == Scope::Device && self.retriever.library.is_some());
        if has_more && outcome.is_ok() {
            // The library filters before it ranks. Other sources are filtered afterwards.
            self.retriever.filter.from = from_year.map(|year| year.to_string());
            self.retriever.filter.to = to_year.map(|year| year.to_string());
            outcome = self.retriever.search(plan, &mut results).await;
        }
        outcome?;
        results.found.iter().for_each(|found| self.turn_up(found));
        let admitted = results.relevant().iter().filter(|found| search.admits(found));
        let mut found: Vec<_> = admitted.take(search.top_k).cloned().collect();
        // A table or an argument often runs on, and half of it misleads.
        if let Some(best) = found.first().filter(|_| self.has_llm()) {
            let around = self.retriever.neighbours(best).await?.into_iter().flatten();
            let new: Vec<_> = around.filter(|it| !found.iter().any(|known| known.is(it))).collect();
            found.splice(1..1, new);
        }
        found.retain(|found| !gives_orders(&found.passage));
        results.failures.into_iter().for_each(|failure| self.note("Searching", failure));
        for source in results.searched {
            if !self.searched.contains(&source) {
                self.searched.push(source);
            }
        }
        self.record(by, search, &found);
        Ok(found)
    }

    fn turn_up(&mut self, found: &Found) {
        let id = &found.passage.document.id;
        match self.turned_up.iter_mut().find(|known| known.passage.document.id == *id) {
            Some(known) if known.relevance < found.relevance => *known = found.clone(),
            Some(_) => {}
            None => self.turned_up.push(found.clone()),
        }
    }

    /// Keeps what a search found, so that it can be cited.
    pub(super) fn record(&mut self, by: &str, search: &Search, found: &[Found]) {
        found.iter().for_each(|found| self.passages.put(found));
        let titles = found.iter().map(|found| found.passage.document.title.clone()).collect();
        let record = SearchRecord { by: by.to_owned(), search: search.clone(), found: titles };
        self.searches.push(record.clone());
        (self.events)(CommonEvent::Searched { record });
    }

    /// The passages as an LLM is shown them, up to about so many characters.
    pub fn shown(&self, passages: &[Found], mut budget: usize) -> Value {
        let is_in_budget = |found: &&Found| {
            let fits = found.passage.span.len() <= budget;
            budget = budget.saturating_sub(found.passage.span.len());
            fits
        };
        passages.iter().take_while(is_in_budget).map(|found| self.passages.shown(found)).collect()
    }

    /// A point's quotes that passed the audit, in the form in which they can be cited again.
    pub fn sound_quotes(&self, point: &super::Point) -> Value {
        let sound = point.citations.iter().filter(|cited| cited.holds());
        let shown = sound.map(|cited| &cited.excerpt).filter_map(|excerpt| {
            let found = self.passages.get(&excerpt.doc_id, &excerpt.chunk_id)?;
            Some(json!({"source": self.passages.reference(found), "quote": excerpt.quote}))
        });
        shown.collect()
    }
}
