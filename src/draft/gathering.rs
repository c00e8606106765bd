//! The story's own sources, and what any others have on it.

use std::collections::{BTreeMap, BTreeSet};

use super::DraftReport;
use super::lines::Lines;
use super::statement::{Statement, sentence_spans};
use crate::claims::is_comment;
use crate::host::{Failure, FailureKind, Result};
use crate::library::{Document, passages};
use crate::retrieve::{Found, Origin, Retriever, SearchPlan, SearchResults, as_interview};
use crate::text::Language;
use jiff::civil::Date;
use std::rc::Rc;

/// Two texts with fewer sentences in common are not versions of one.
const FEWEST_SHARED: usize = 5;
const FOUND_FOR_A_SENTENCE: usize = 3;

pub fn has_other_sources(retriever: &Retriever) -> bool {
    retriever.library.is_some() || !retriever.remote.is_empty()
}

/// All of the story's own sources, and what the others have on these sentences.
pub async fn gather<'s>(
    retriever: &Retriever,
    story: &Story,
    statements: impl Iterator<Item = &'s Statement>,
    results: &mut SearchResults,
) -> Result<Lines> {
    let mut works: Vec<Vec<Found>> = Vec::new();
    for document in &story.sources {
        if is_version_of(&story.text, document) {
            let message = format!(
                "“{}” is a version of the draft, so it was not used as a source.",
                document.title
            );
            results.note(Failure::new(FailureKind::Input, message, "Remove it from the sources."));
            continue;
        }
        if document.is_interview() {
            retriever.gate.protect(as_interview(document));
        }
        works.push(
            passages(document).into_iter().map(|it| Found::new(it, Origin::Given, 0.0)).collect(),
        );
    }
    let mut found: BTreeMap<_, BTreeMap<_, Found>> = BTreeMap::new();
    for statement in statements.filter(|it| has_other_sources(retriever) && !is_comment(&it.text)) {
        results.found.clear();
        retriever
            .search(SearchPlan::plain(&statement.read_as, Language::of(&story.text)), results)
            .await?;
        for it in results.relevant().iter().take(FOUND_FOR_A_SENTENCE) {
            let work = (it.origin.name().to_owned(), it.passage.document.id.clone());
            found.entry(work).or_default().insert(it.passage.span.start, it.clone());
        }
    }
    works.extend(found.into_values().map(|work| work.into_values().collect()));
    let failures =
        retriever.profile_all(works.iter_mut().filter_map(|work| work.first_mut())).await;
    failures.into_iter().for_each(|failure| results.note(failure));
    let mut lines = Lines::default();
    for work in works.iter_mut().filter(|work| !work.is_empty()) {
        let (profile, document) = (work[0].profile.clone(), work[0].passage.document.clone());
        // A service may give another piece of the same page for each search.
        work.retain(|it| it.passage.document.text == document.text);
        work.iter_mut().for_each(|it| it.profile = profile.clone());
        lines.add(work);
    }
    if lines.all.is_empty() && !has_other_sources(retriever) {
        let message =
            "No source has any text to check against. A copy of the draft does not count.";
        return Err(Failure::new(
            FailureKind::Input,
            message,
            "Add the story's documents and transcripts.",
        ));
    }
    Ok(lines)
}

/// A draft may lift sentences from a release, but then it has others of its own.
fn is_version_of(draft: &str, source: &Document) -> bool {
    fn sentences(text: &str) -> BTreeSet<&str> {
        sentence_spans(text).into_iter().map(|span| &text[span]).collect()
    }
    let (ours, theirs) = (sentences(draft), sentences(&source.text));
    let shared = ours.intersection(&theirs).count();
    shared >= FEWEST_SHARED && 3 * shared >= 2 * ours.len().max(theirs.len())
}

pub struct Story {
    pub text: String,
    pub sources: Vec<Rc<Document>>,
    pub as_of: Date,
    pub previous: Option<DraftReport>,
}
