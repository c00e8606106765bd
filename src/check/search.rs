//! The searches for one claim.

use super::Subject;
use crate::host::Result;
use crate::retrieve::{Found, Harvest, Hunter, Quest, Reach};
use crate::text::Language;

pub struct Search<'a> {
    pub hunter: &'a Hunter,
    pub subject: &'a Subject,
    pub reach: Reach,
    pub harvest: Harvest,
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
        let relevant = self.harvest.relevant().iter();
        relevant.filter(|it| self.hunter.can_judge(self.language(), it)).cloned().collect()
    }

    /// A second search, with other words, runs only when nothing passes the gate.
    pub async fn begin(&mut self) -> Result<()> {
        let suggested = self.subject.candidate.queries.iter().map(String::as_str);
        for query in suggested.chain([self.claim()]).take(2) {
            if self.harvest.relevant().is_empty() {
                self.for_claim(query).await?;
            }
        }
        Ok(())
    }

    /// False if nothing new is found.
    pub async fn again(&mut self, query: &str) -> Result<bool> {
        let known = self.harvest.found.len();
        self.for_claim(query).await?;
        Ok(self.harvest.found.len() > known)
    }

    /// The passages on the claim, those first that sound most like a fact-check of it.
    pub async fn rebuttals(&mut self) -> Result<Vec<Found>> {
        let query = format!("Fact check, false: {}", self.claim());
        self.again(&query).await?;
        let relevant = self.readable();
        let ranked = self.hunter.rank_for(Quest::plain(&query, self.language()), &relevant).await?;
        Ok(ranked.iter().filter_map(|it| relevant.iter().find(|own| own.is(it)).cloned()).collect())
    }

    /// The passages that answer a question, best first. They join the harvest.
    pub async fn follow_up(&mut self, question: &str, stays_here: bool) -> Result<Vec<Found>> {
        let quest = Quest { stays_here, ..Quest::plain(question, self.language()) };
        let mut own = Harvest { found: Vec::new(), ..self.harvest.clone() };
        self.hunter.hunt(quest, &mut own).await?;
        let answers = own.relevant().to_vec();
        self.harvest = Harvest { found: std::mem::take(&mut self.harvest.found), ..own };
        Ok(answers)
    }

    async fn for_claim(&mut self, query: &str) -> Result<()> {
        if self.harvest.queries.iter().any(|asked| asked == query) {
            return Ok(());
        }
        let Subject { candidate, links } = self.subject;
        let quest = Quest {
            query,
            hypothetical: candidate.hypothetical.as_deref(),
            links,
            reach: self.reach,
            ..Quest::plain(self.claim(), self.language())
        };
        self.hunter.hunt(quest, &mut self.harvest).await
    }
}
