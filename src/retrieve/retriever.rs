use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use futures::future::{join_all, join3};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use url::Url;

use super::{Found, LanguagePack, Origin, Page, as_interview};
use crate::host::{Failure, FailureKind, Network, Result, SpanKind, within};
use crate::library::{Document, Filter, Library, Passage, Search, SearchMode, Space, passages};
use crate::models::Models;
use crate::privacy::Gate;
use crate::provenance::{Profiler, SourceKind};
use crate::sources::{LinkReader, Query, Source, USUAL_DEADLINE, looks_private};
use crate::text::{Language, terms};

/// An entailment model reads text about something else as a contradiction, so it is never shown any.
pub(super) const LEAST_RELEVANCE: f32 = -2.0;

/// How much a search takes in. The ranker reads each candidate, so this bounds its time.
#[derive(Clone, Copy, PartialEq)]
pub struct Reach {
    passages_from_each_source: usize,
    characters_from_each_source: usize,
    passages: usize,
}

impl Reach {
    /// The judge reads only the best few.
    pub const NEAR: Self =
        Self { passages_from_each_source: 32, characters_from_each_source: 6000, passages: 32 };
    pub const FAR: Self =
        Self { passages_from_each_source: 32, characters_from_each_source: 12_000, passages: 40 };
}

/// Searches the sources of one job.
pub struct Retriever {
    pub library: Option<Rc<Library>>,
    /// When this is set, nothing else is searched.
    pub given: Option<Vec<Rc<Document>>>,
    pub remote: Vec<Box<dyn Source>>,
    pub links: LinkReader,
    pub filter: Filter,
    pub page: Page,
    pub profiler: Profiler,
    pub models: Rc<dyn Models>,
    pub pack: LanguagePack,
    pub gate: Rc<Gate>,
    pub network: Network,
}

#[derive(Clone, Copy)]
pub struct SearchPlan<'a> {
    /// What the passages are ranked for.
    pub claim: &'a str,
    /// What the sources are asked.
    pub query: &'a str,
    /// A made-up passage to search the library with. It is never evidence.
    pub hypothetical: Option<&'a str>,
    pub language: Language,
    /// The links in the claim's sentence.
    pub links: &'a [String],
    pub reach: Reach,
    /// The query may give away private text, so it goes to no service.
    pub stays_here: bool,
}

impl<'a> SearchPlan<'a> {
    pub fn plain(text: &'a str, language: Language) -> Self {
        let (hypothetical, links) = (None, &[]);
        Self {
            claim: text,
            query: text,
            hypothetical,
            language,
            links,
            reach: Reach::NEAR,
            stays_here: false,
        }
    }
}

#[derive(Clone, Default)]
pub struct SearchResults {
    /// Most relevant first.
    pub found: Vec<Found>,
    pub queries: Vec<String>,
    /// The sources that answered.
    pub searched: Vec<String>,
    /// The sources that did not.
    pub failures: Vec<Failure>,
}

impl SearchResults {
    pub fn note(&mut self, failure: Failure) {
        push_new(&mut self.failures, failure);
    }

    pub fn relevant(&self) -> &[Found] {
        &self.found[..self.found.partition_point(Found::is_relevant)]
    }
}

impl Found {
    /// Whether it is the same passage of the same document.
    pub fn is(&self, other: &Self) -> bool {
        self.passage.id == other.passage.id && self.passage.document.id == other.passage.document.id
    }

    /// It passes the ranker's gate.
    pub fn is_relevant(&self) -> bool {
        self.relevance > LEAST_RELEVANCE
    }

    pub fn is_on_the_web(&self) -> bool {
        matches!(self.origin, Origin::Linked | Origin::Remote(_) | Origin::Own(_))
            || self.passage.document.url.is_some()
    }

    /// A page that a search turned up, and that is not known to be careful of what it prints.
    pub fn is_on_the_open_web(&self) -> bool {
        let is_careful = self.profile.weight > 1.0
            || matches!(self.profile.kind, Some(SourceKind::ReferenceWork | SourceKind::Preprint));
        self.is_on_the_web()
            && !is_careful
            && !matches!(self.origin, Origin::Linked | Origin::Own(_))
    }
}

type Answer = (Origin, Result<Vec<Passage>>);

impl Retriever {
    pub fn today(&self) -> Date {
        self.network.clock.now().to_zoned(TimeZone::UTC).date()
    }

    /// Tells the gate of the interviews among the given documents.
    pub fn protect_given(&self) {
        let interviews = self.given.iter().flatten().filter(|document| document.is_interview());
        interviews.for_each(|document| self.gate.protect(as_interview(document)));
    }

    /// Adds what the sources have to the results. Fails only if no source has ever answered.
    pub async fn search(&self, plan: SearchPlan<'_>, results: &mut SearchResults) -> Result<()> {
        let given = self.given.iter().flatten().map(|document| Language::of_source(&document.text));
        self.pack
            .fetch_for(plan.language, given)
            .await?
            .into_iter()
            .for_each(|it| results.note(it));
        let mut answers = self.ask(plan).await;
        if self.pack.may_be_fetched() {
            let own = answers.iter().filter(|(origin, _)| *origin == Origin::Library);
            let met = own
                .flat_map(|(_, list)| list.iter().flatten())
                .map(|it| Language::of_source(&it.document.text));
            self.pack
                .fetch_for(plan.language, met)
                .await?
                .into_iter()
                .for_each(|it| results.note(it));
            if !self.pack.may_be_fetched() {
                answers.extend(self.ask_library(plan).await);
            }
        }
        let mut lists = Vec::new();
        for (origin, answer) in answers {
            match answer {
                Ok(list) => lists.push((origin, list)),
                Err(failure) => results.note(failure),
            }
        }
        push_new(&mut results.queries, plan.query.to_owned());
        lists
            .iter()
            .for_each(|(origin, _)| push_new(&mut results.searched, origin.name().to_owned()));
        if results.searched.is_empty() {
            let unsourced = || {
                Failure::new(
                    FailureKind::Settings,
                    "There is nothing to check this against: it has no link, and no source is on.",
                    "Add documents to the library, or switch on a source.",
                )
            };
            return Err(results.failures.first().cloned().unwrap_or_else(unsourced));
        }
        let mut found = self.rerank(plan, fuse(&lists, &results.found, plan.reach)).await?;
        let failures = self.profile_all(found.iter_mut().filter(|it| it.is_relevant())).await;
        failures.into_iter().for_each(|failure| results.note(failure));
        found.iter().for_each(|found| self.gate.expect_quotes_from(found.passage.text()));
        results.found.extend(found);
        results.found.sort_by(|a, b| b.relevance.total_cmp(&a.relevance));
        Ok(())
    }

    /// Finds out who the passages are from. Returns the look-ups that failed.
    pub async fn profile_all(&self, found: impl Iterator<Item = &mut Found>) -> Vec<Failure> {
        let looking = found.map(|found| async move {
            let document = &found.passage.document;
            let (profile, failure) =
                self.profiler.profile(document, &self.gate, self.today()).await;
            found.profile = profile;
            failure
        });
        join_all(looking).await.into_iter().flatten().collect()
    }

    /// The passages before and after this one in its document.
    pub async fn neighbours(&self, found: &Found) -> Result<[Option<Found>; 2]> {
        let Passage { id, document, .. } = &found.passage;
        let all = match (&found.origin, &self.library) {
            (Origin::Library, Some(library)) => library.passages_of(&document.id).await?,
            _ => passages(document),
        };
        let place = all.iter().position(|passage| passage.id == *id);
        Ok([-1, 1].map(|step| {
            let passage = all.get(place?.checked_add_signed(step)?)?.clone();
            self.gate.expect_quotes_from(passage.text());
            Some(Found { passage, ..found.clone() })
        }))
    }

    /// Whether a question that was written after reading this could give a secret away.
    pub fn is_private(&self, found: &Found) -> bool {
        let document = &found.passage.document;
        let address = document.url.as_deref().and_then(|url| Url::parse(url).ok());
        document.is_interview()
            || match &found.origin {
                Origin::Library | Origin::Given | Origin::Own(_) => true,
                Origin::Linked => address.is_none_or(|url| looks_private(&url)),
                Origin::Remote(_) => false,
            }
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

    async fn ask(&self, plan: SearchPlan<'_>) -> Vec<Answer> {
        if let Some(given) = &self.given {
            self.protect_given();
            return vec![(Origin::Given, self.best_passages(plan, given, &Origin::Given).await)];
        }
        let linked = plan.links.iter().map(|url| async move {
            let best = async {
                self.best_passages(plan, &[self.read_link(url).await?], &Origin::Linked).await
            };
            (Origin::Linked, best.await)
        });
        let remote = self.remote.iter().filter(|_| !plan.stays_here).map(|source| async move {
            (Origin::of(source.as_ref()), self.search_remote(source.as_ref(), plan).await)
        });
        let (linked, local, remote) =
            join3(join_all(linked), self.ask_library(plan), join_all(remote)).await;
        linked.into_iter().chain(local).chain(remote).collect()
    }

    /// One search in the trace, however many wordings it takes.
    async fn ask_library(&self, plan: SearchPlan<'_>) -> Vec<Answer> {
        let Some(library) = &self.library else { return Vec::new() };
        // A trace's text may go to a collector.
        let subject = Some(plan.query).filter(|_| !plan.stays_here);
        let mut open = self.network.begin(SpanKind::Search, Origin::Library.name(), subject);
        let texts = [
            Some(plan.claim),
            Some(plan.query).filter(|&query| query != plan.claim),
            plan.hypothetical,
        ];
        let own = match self.pack.models() {
            Some(models) if plan.language.is_other() => (Space::Multilingual, models),
            _ => (Space::English, &self.models),
        };
        let mut searches: Vec<_> = texts.into_iter().flatten().map(|text| (text, own)).collect();
        if let Some(models) = self.pack.models().filter(|_| plan.language.is_english())
            && library.has_other_languages().await
        {
            searches.push((plan.claim, (Space::OtherLanguages, models)));
        }
        let search = |(text, space)| self.search_library(library, text, space, plan.reach);
        let found = join_all(searches.into_iter().map(search)).await;
        open.span.failure = found.iter().find_map(|it| it.as_ref().err().cloned());
        found.into_iter().map(|passages| (Origin::Library, passages)).collect()
    }

    async fn read_link(&self, url: &str) -> Result<Rc<Document>> {
        self.gate.admit_link(url).await?;
        let _wait = self.network.waits.begin("a page that the sentence links to");
        self.in_time(url, USUAL_DEADLINE, self.links.read(url, false)).await
    }

    async fn search_library(
        &self,
        library: &Library,
        text: &str,
        (space, models): (Space, &Rc<dyn Models>),
        reach: Reach,
    ) -> Result<Vec<Passage>> {
        let vector = models.embed(&[text.to_owned()]).await?.pop();
        if space != Space::English && library.lacks_vectors(space).await? {
            let _wait = self.network.waits.begin("the library's index for other languages");
            // A library that cannot be written is searched with the vectors that it has.
            let indexed = library.index_in(space, &**models, &|_, _| ()).await;
            indexed.or_else(|it| if it.kind == FailureKind::Storage { Ok(()) } else { Err(it) })?;
        }
        let search = Search {
            text,
            vector: vector.as_deref(),
            space,
            mode: SearchMode::Hybrid,
            filter: &self.filter,
            limit: 3 * reach.passages_from_each_source,
        };
        let hits = library.search(&search).await?.into_iter().map(|hit| hit.passage);
        Ok(shortlist(
            reach,
            hits.filter(|passage| {
                self.admits(&passage.document) && self.profiler.admits(&passage.document)
            }),
        ))
    }

    async fn search_remote(
        &self,
        source: &dyn Source,
        plan: SearchPlan<'_>,
    ) -> Result<Vec<Passage>> {
        let mut query = Query {
            language: plan.language.code().to_owned(),
            ..Query::new(self.gate.outbound(plan.query).await?)
        };
        if source.wants_vector() {
            // Of the outbound text, since a vector gives away the words that it was made from.
            query.vector = self.models.embed(&[query.text.as_str().to_owned()]).await?.pop();
        }
        let mut documents =
            self.in_time(source.name(), source.deadline(), source.search(&query)).await?;
        documents.retain(|document| self.profiler.admits(document));
        let documents: Vec<_> = documents.into_iter().map(Rc::new).collect();
        self.best_passages(plan, &documents, &Origin::of(source)).await
    }

    async fn in_time<T>(
        &self,
        name: &str,
        deadline: Duration,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        within(&*self.network.clock, deadline, work).await.unwrap_or_else(|| {
            let message = format!("{name} did not answer within {} seconds.", deadline.as_secs());
            Err(Failure::new(FailureKind::Network, message, "Check your connection and try again."))
        })
    }

    async fn best_passages(
        &self,
        plan: SearchPlan<'_>,
        documents: &[Rc<Document>],
        origin: &Origin,
    ) -> Result<Vec<Passage>> {
        let admitted = documents.iter().filter(|document| self.admits(document));
        self.shortlist(plan, admitted.flat_map(passages).collect(), origin).await
    }

    fn admits(&self, document: &Document) -> bool {
        !self.filter.exclude.contains(&document.id) && !self.page.is(document)
    }
}

pub(super) fn shortlist(reach: Reach, best_first: impl Iterator<Item = Passage>) -> Vec<Passage> {
    let mut characters = 0;
    let is_in_budget = |passage: &Passage| {
        characters += passage.span.len();
        characters - passage.span.len() < reach.characters_from_each_source
    };
    best_first.take(reach.passages_from_each_source).take_while(is_in_budget).collect()
}

/// Scores cannot be compared between sources, so their lists take turns. Copies count once.
fn fuse(lists: &[(Origin, Vec<Passage>)], known: &[Found], reach: Reach) -> Vec<Found> {
    let words_of = |passage: &Passage| terms(&passage.titled_text()).collect::<Vec<_>>();
    let mut seen: HashSet<_> = known.iter().map(|found| words_of(&found.passage)).collect();
    (0..reach.passages_from_each_source)
        .flat_map(|rank| {
            lists.iter().filter_map(move |(origin, list)| Some((origin, list.get(rank)?)))
        })
        .filter(|(_, passage)| seen.insert(words_of(passage)))
        .take(reach.passages)
        .map(|(origin, passage)| Found::new(passage.clone(), origin.clone(), 0.0))
        .collect()
}

pub(super) fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
