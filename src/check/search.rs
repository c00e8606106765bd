//! The searches for one claim.

use crate::claims::Candidate;
use crate::host::Result;
use crate::retrieve::{Found, Reach, Retriever, SearchPlan, SearchResults};
use crate::text::Language;

pub struct Search<'a> {
    pub retriever: &'a Retriever,
    pub subject: &'a Subject,
    pub reach: Reach,
    pub results: SearchResults,
}

impl<'a> Search<'a> {
    pub fn claim(&self) -> &'a str {
        &self.subject.candidate.claim.text
    }

    pub fn language(&self) -> Language {
        Language::from_code(&self.subject.candidate.language)
    }

    /// The relevant passages that a judge on this device can read.
    pub fn readable(&self) -> Vec<Found> {
        let relevant = self.results.relevant().iter();
        relevant.filter(|it| self.retriever.can_judge(self.language(), it)).cloned().collect()
    }

    /// A second search, with other words, runs only when nothing passes the gate.
    pub async fn begin(&mut self) -> Result<()> {
        let suggested = self.subject.candidate.queries.iter().map(String::as_str);
        for query in suggested.chain([self.claim()]).take(2) {
            if self.results.relevant().is_empty() {
                self.for_claim(query).await?;
            }
        }
        Ok(())
    }

    /// False if nothing new is found.
    pub async fn again(&mut self, query: &str) -> Result<bool> {
        let known = self.results.found.len();
        self.for_claim(query).await?;
        Ok(self.results.found.len() > known)
    }

    /// The passages on the claim, those first that sound most like a fact-check of it.
    pub async fn rebuttals(&mut self) -> Result<Vec<Found>> {
        let query = format!("Fact check, false: {}", self.claim());
        self.again(&query).await?;
        let relevant = self.readable();
        let ranked =
            self.retriever.rank_for(SearchPlan::plain(&query, self.language()), &relevant).await?;
        Ok(ranked.iter().filter_map(|it| relevant.iter().find(|own| own.is(it)).cloned()).collect())
    }

    /// The passages that answer a question, best first. They join the results.
    pub async fn follow_up(&mut self, question: &str, stays_here: bool) -> Result<Vec<Found>> {
        let plan = SearchPlan { stays_here, ..SearchPlan::plain(question, self.language()) };
        let mut own = SearchResults { found: Vec::new(), ..self.results.clone() };
        self.retriever.search(plan, &mut own).await?;
        let answers = own.relevant().to_vec();
        self.results = SearchResults { found: std::mem::take(&mut self.results.found), ..own };
        Ok(answers)
    }

    async fn for_claim(&mut self, query: &str) -> Result<()> {
        if self.results.queries.iter().any(|asked| asked == query) {
            return Ok(());
        }
        let Subject { candidate, links } = self.subject;
        let plan = SearchPlan {
            query,
            hypothetical: candidate.hypothetical.as_deref(),
            links,
            reach: self.reach,
            ..SearchPlan::plain(self.claim(), self.language())
        };
        self.retriever.search(plan, &mut self.results).await
    }
}

/// A claim, with the links of its sentence.
pub struct Subject {
    pub candidate: Candidate,
    pub links: Vec<String>,
}
