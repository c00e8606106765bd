use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use futures::future::{join, join_all};
use url::Url;

use super::{Found, Origin};
use crate::host::{Clock, Failure, FailureKind, Result, within};
use crate::library::{
    Document, Filter, Library, Passage, Search, SearchMode, keyword_scores, passages,
};
use crate::models::Models;
use crate::privacy::Gate;
use crate::sources::{Query, Source};
use crate::text::terms;

const CANDIDATES_FROM_EACH_SOURCE: usize = 8;
/// The ranker reads each candidate, so this bounds the time that a check takes.
const MOST_CANDIDATES: usize = 16;
const SOURCE_DEADLINE: Duration = Duration::from_secs(25);
/// An entailment model reads text about something else as a contradiction, so it is never shown any.
const LEAST_RELEVANCE: f32 = 0.0;

/// Searches the sources of one job.
pub struct Hunter {
    pub library: Option<Rc<Library>>,
    pub given: Vec<Rc<Document>>,
    pub remote: Vec<Box<dyn Source>>,
    pub filter: Filter,
    /// The page being checked, which is not its own evidence.
    pub page: Option<Url>,
    pub models: Rc<dyn Models>,
    pub gate: Rc<Gate>,
    pub clock: Rc<dyn Clock>,
}

pub struct Harvest {
    /// Most relevant first.
    pub found: Vec<Found>,
    /// The sources that answered.
    pub searched: Vec<String>,
    /// The sources that did not.
    pub failures: Vec<Failure>,
}

impl Harvest {
    pub fn relevant(&self) -> &[Found] {
        &self.found[..self.found.partition_point(|found| found.relevance > LEAST_RELEVANCE)]
    }
}

impl Hunter {
    /// Fails only if no source could be searched.
    pub async fn hunt(&self, claim: &str) -> Result<Harvest> {
        let remote =
            join_all(self.remote.iter().map(|source| self.search_remote(source.as_ref(), claim)));
        let (local, remote) = join(self.search_library(claim), remote).await;
        let mut answers: Vec<(Origin, Result<Vec<Passage>>)> = Vec::new();
        if !self.given.is_empty() {
            answers.push((Origin::Given, Ok(self.best_passages(claim, &self.given))));
        }
        answers.extend(local.transpose().map(|answer| (Origin::Library, answer)));
        answers.extend(
            self.remote.iter().map(|source| Origin::Remote(source.name().to_owned())).zip(remote),
        );

        let mut lists = Vec::new();
        let mut failures = Vec::new();
        for (origin, answer) in answers {
            match answer {
                Ok(list) => lists.push((origin, list)),
                Err(failure) => failures.push(failure),
            }
        }
        if lists.is_empty() && !failures.is_empty() {
            return Err(failures.swap_remove(0));
        }
        let searched = lists.iter().map(|(origin, _)| origin.name().to_owned()).collect();
        Ok(Harvest { found: self.rerank(claim, fuse(&lists)).await?, searched, failures })
    }

    /// The passage as its source has it now.
    pub async fn fetch_again(&self, found: &Found) -> Result<Option<Passage>> {
        let Passage { id, document, .. } = &found.passage;
        if let (Origin::Library, Some(library)) = (&found.origin, &self.library) {
            return library.passage(&document.id, id).await;
        }
        match self.remote.iter().find(|source| source.name() == found.origin.name()) {
            Some(source) => {
                let current = source.fetch_again(document).await?;
                Ok(current.iter().flat_map(passages).find(|passage| passage.id == *id))
            }
            None => Ok(Some(found.passage.clone())),
        }
    }

    async fn search_library(&self, claim: &str) -> Result<Option<Vec<Passage>>> {
        let Some(library) = &self.library else { return Ok(None) };
        let vector = self.models.embed(&[claim.to_owned()]).await?.pop();
        let search = Search {
            text: claim,
            vector: vector.as_deref(),
            mode: SearchMode::Hybrid,
            filter: &self.filter,
            limit: 2 * CANDIDATES_FROM_EACH_SOURCE,
        };
        let hits = library.search(&search).await?.into_iter().map(|hit| hit.passage);
        Ok(Some(
            hits.filter(|passage| self.admits(&passage.document))
                .take(CANDIDATES_FROM_EACH_SOURCE)
                .collect(),
        ))
    }

    async fn search_remote(&self, source: &dyn Source, claim: &str) -> Result<Vec<Passage>> {
        let mut query = Query::new(self.gate.outbound(claim).await?);
        if source.wants_vector() {
            // Of the outbound text, since a vector gives away the words that it was made from.
            query.vector = self.models.embed(&[query.text.as_str().to_owned()]).await?.pop();
        }
        let documents = within(&*self.clock, SOURCE_DEADLINE, source.search(&query))
            .await
            .ok_or_else(|| {
                let message = format!(
                    "{} did not answer within {} seconds.",
                    source.name(),
                    SOURCE_DEADLINE.as_secs()
                );
                Failure::new(FailureKind::Network, message, "Check your connection and try again.")
            })??;
        Ok(self.best_passages(claim, &documents.into_iter().map(Rc::new).collect::<Vec<_>>()))
    }

    fn best_passages(&self, claim: &str, documents: &[Rc<Document>]) -> Vec<Passage> {
        let all: Vec<_> =
            documents.iter().filter(|document| self.admits(document)).flat_map(passages).collect();
        let mut scored: Vec<_> = keyword_scores(claim, &all).into_iter().zip(all).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(CANDIDATES_FROM_EACH_SOURCE).map(|(_, passage)| passage).collect()
    }

    fn admits(&self, document: &Document) -> bool {
        let url = document.url.as_deref().and_then(|url| Url::parse(url).ok());
        let is_the_page =
            url.zip(self.page.as_ref()).is_some_and(|(url, page)| same_page(&url, page));
        !is_the_page && !self.filter.exclude.contains(&document.id)
    }

    async fn rerank(&self, claim: &str, candidates: Vec<(Origin, Passage)>) -> Result<Vec<Found>> {
        if candidates.is_empty() {
            return Ok(Vec::new());
        }
        let texts: Vec<_> = candidates.iter().map(|(_, passage)| passage.titled_text()).collect();
        let scores = self.models.rank(claim, &texts).await?;
        let mut found: Vec<_> = candidates
            .into_iter()
            .zip(scores)
            .map(|((origin, passage), relevance)| Found { passage, origin, relevance })
            .collect();
        found.sort_by(|a, b| b.relevance.total_cmp(&a.relevance));
        Ok(found)
    }
}

/// Scores cannot be compared between sources, so their lists take turns. Copies count once.
fn fuse(lists: &[(Origin, Vec<Passage>)]) -> Vec<(Origin, Passage)> {
    let mut seen = HashSet::new();
    (0..CANDIDATES_FROM_EACH_SOURCE)
        .flat_map(|rank| {
            lists.iter().filter_map(move |(origin, list)| Some((origin, list.get(rank)?)))
        })
        .filter(|(_, passage)| seen.insert(terms(&passage.titled_text()).collect::<Vec<_>>()))
        .take(MOST_CANDIDATES)
        .map(|(origin, passage)| (origin.clone(), passage.clone()))
        .collect()
}

/// Mobile hosts, tracking parameters and fragments do not make another page.
fn same_page(a: &Url, b: &Url) -> bool {
    let identity = |url: &Url| {
        let host = url
            .host_str()
            .unwrap_or_default()
            .split('.')
            .filter(|label| !matches!(*label, "www" | "m" | "amp"));
        let query = url
            .query_pairs()
            .filter(|(name, _)| !name.starts_with("utm_") && !name.ends_with("clid"));
        (
            host.map(str::to_owned).collect::<Vec<_>>(),
            url.port(),
            url.path().trim_end_matches('/').trim_end_matches("/amp").to_owned(),
            query.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>(),
        )
    };
    identity(a) == identity(b)
}
