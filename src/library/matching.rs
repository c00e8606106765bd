//! A search for a person, who takes every result to match and may act on all of them at once.

use std::collections::HashSet;

use super::search::Scope;
use super::shard::Entry;
use super::{Document, Hit, Library, Search, SearchMode};
use crate::host::Result;
use crate::text::terms;

/// The cosine from which a passage is about what was asked. Unrelated texts stay below it.
const RELATED: f32 = 0.3;
/// Where the words themselves are found, a passage that lacks them must say nearly the same.
const CLOSE: f32 = 0.6;

impl Library {
    /// As `search`, but of what matches only: by words, by meaning, or by file name and authors.
    pub async fn matches(&self, search: &Search<'_>) -> Result<Vec<Hit>> {
        let snapshot = self.store.read().await?;
        let mut scope = Scope::new(&snapshot, search)?;
        let (mut named, mut in_file) = (Vec::new(), Vec::new());
        if search.mode != SearchMode::Vector {
            let wanted = name_terms(search.text);
            let mut first = 0;
            for Entry { document, cuts } in snapshot.entries() {
                if !cuts.is_empty() && scope.allowed[first] {
                    let file = file_name(document);
                    if file.to_lowercase() == search.text.trim().to_lowercase() {
                        in_file.push(first);
                    } else if has_names(document, &file, &wanted) {
                        named.push(first);
                    }
                }
                first += cuts.len();
            }
        }
        let mut hits = Vec::new();
        // A file's whole name asks for that file, and not for every text that says "notes".
        if in_file.is_empty() {
            narrow(&mut scope, search, !named.is_empty())?;
            hits = scope.rank(search)?;
        } else {
            named = in_file;
        }
        let score = hits.first().map_or(0.0, |best| best.score);
        let own_hit = |first| {
            let passage = snapshot.passage(first);
            let best = hits.iter().find(|hit| hit.passage.document.id == passage.document.id);
            Hit { passage: best.map_or(passage, |hit| hit.passage.clone()), score }
        };
        let mut all: Vec<_> = named.into_iter().take(search.limit).map(own_hit).collect();
        all.append(&mut hits);
        all.truncate(search.limit);
        Ok(all)
    }
}

fn narrow(scope: &mut Scope, search: &Search, is_name_found: bool) -> Result<()> {
    let mut has_words = vec![false; scope.allowed.len()];
    if search.mode != SearchMode::Vector {
        has_words = scope.keyword_scores(search.text).iter().map(|score| *score > 0.0).collect();
    }
    let is_found = is_name_found || has_words.iter().zip(&scope.allowed).any(|(a, b)| *a && *b);
    let (least, query) = (if is_found { CLOSE } else { RELATED }, search.point()?);
    for (passage, has_words) in has_words.into_iter().enumerate() {
        let cosine = || scope.cosine(passage, query.as_ref()?);
        scope.allowed[passage] =
            scope.allowed[passage] && (has_words || cosine().is_some_and(|it| it >= least));
    }
    Ok(())
}

/// Without its folders, whose names every file on a computer shares.
fn file_name(document: &Document) -> String {
    let path =
        document.file.as_ref().map(|file| file.name.clone()).or_else(|| document.file_label());
    path.unwrap_or_default().rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
}

fn has_names(document: &Document, file: &str, wanted: &HashSet<String>) -> bool {
    let authors = document.authors.as_deref().unwrap_or_default().join(" ");
    !wanted.is_empty() && wanted.is_subset(&name_terms(&format!("{file} {authors}")))
}

/// "ferry_log.v2.csv" is four words.
fn name_terms(text: &str) -> HashSet<String> {
    terms(&text.replace(['.', '_', '-'], " ")).collect()
}
