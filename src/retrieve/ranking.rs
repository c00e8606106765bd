//! Which passages the ranker reads, and which ranker reads each.

use std::collections::HashSet;
use std::rc::Rc;

use super::retriever::{LEAST_RELEVANCE, shortlist};
use super::{Found, Origin, Retriever, SearchPlan};
use crate::host::Result;
use crate::library::{Passage, keyword_scores};
use crate::models::Models;
use crate::text::{Language, terms};

/// Of a source in another language than the claim, so many passages are compared by meaning.
const MOST_EMBEDDED: usize = 400;
const EMBEDDED_AT_ONCE: usize = 8;
/// Shares of a claim's words.
const SOME_WORDS: f32 = 0.3;
const MOST_WORDS: f32 = 0.7;

impl Retriever {
    /// The models that can read all of these for a statement in that language.
    pub fn models_for<'a>(
        &self,
        statement: Language,
        mut found: impl Iterator<Item = &'a Found> + Clone,
    ) -> Option<&Rc<dyn Models>> {
        let is_english = |it: &Found| statement.is_english() && it.language.is_english();
        if statement.is_english() && found.clone().all(is_english) {
            return Some(&self.models);
        }
        let is_read = found.all(|it| is_english(it) || self.pack.reads(statement, it));
        self.pack.models().filter(|_| is_read)
    }

    pub fn can_judge(&self, statement: Language, found: &Found) -> bool {
        self.models_for(statement, [found].into_iter()).is_some()
    }

    /// Those of the passages that are relevant to another statement, best first.
    pub async fn rank_for(&self, plan: SearchPlan<'_>, found: &[Found]) -> Result<Vec<Found>> {
        let mut ranked = self.rerank(plan, found.to_vec()).await?;
        ranked.retain(Found::is_relevant);
        self.profile_all(ranked.iter_mut().filter(|it| *it.profile == Default::default())).await;
        ranked.sort_by(|a, b| b.relevance.total_cmp(&a.relevance));
        Ok(ranked)
    }

    /// The passages that are worth the ranker's time. Words find little in another language.
    pub async fn shortlist(
        &self,
        plan: SearchPlan<'_>,
        all: Vec<Passage>,
        origin: &Origin,
    ) -> Result<Vec<Passage>> {
        let words = [plan.claim, plan.hypothetical.unwrap_or_default()].join(" ");
        let mut scored: Vec<_> = keyword_scores(&words, &all).into_iter().zip(all).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (most, count) = (scored.first().map_or(0.0, |best| best.0).max(1.0), scored.len());
        let by_words = shortlist(plan.reach, scored.iter().map(|(_, passage)| passage.clone()));
        let Some(models) = self.pack.models().filter(|_| by_words.len() < count) else {
            return Ok(by_words);
        };
        let found =
            scored.into_iter().map(|(score, it)| (score, Found::new(it, origin.clone(), 0.0)));
        let is_foreign =
            |it: &Found| it.language != plan.language && self.pack.reads(plan.language, it);
        let foreign: Vec<_> = found.filter(|(_, it)| is_foreign(it)).take(MOST_EMBEDDED).collect();
        if foreign.is_empty() {
            return Ok(by_words);
        }
        let own = models.embed(&[plan.claim.to_owned()]).await?.concat();
        let mut by_meaning = Vec::new();
        for part in foreign.chunks(EMBEDDED_AT_ONCE) {
            let texts: Vec<_> = part.iter().map(|(_, it)| it.passage.titled_text()).collect();
            for ((score, it), vector) in part.iter().zip(models.embed(&texts).await?) {
                let cosine: f32 = own.iter().zip(vector).map(|(a, b)| a * b).sum();
                by_meaning.push((cosine + score / most / 4.0, it.passage.clone()));
            }
        }
        by_meaning.sort_by(|a, b| b.0.total_cmp(&a.0));
        let by_meaning = shortlist(plan.reach, by_meaning.into_iter().map(|(_, it)| it));
        let turns = (0..by_meaning.len().max(by_words.len()))
            .flat_map(|rank| [by_meaning.get(rank), by_words.get(rank)]);
        let mut seen = HashSet::new();
        Ok(turns.flatten().filter(|it| seen.insert((&it.document.id, &it.id))).cloned().collect())
    }

    /// The two rankers have one scale. What neither reads is ranked as well as may be, for an LLM.
    pub(super) async fn rerank(
        &self,
        plan: SearchPlan<'_>,
        mut all: Vec<Found>,
    ) -> Result<Vec<Found>> {
        let language = plan.language;
        let (other, usual): (Vec<_>, Vec<_>) = all.iter_mut().partition(|it| {
            !(language.is_english() && it.language.is_english()) && self.pack.reads(language, it)
        });
        let english = Some(&self.models).filter(|_| language.is_english());
        for (group, models, is_other) in
            [(usual, english, false), (other, self.pack.models(), true)]
        {
            let texts: Vec<_> = group.iter().map(|it| it.passage.titled_text()).collect();
            let by_words =
                |share| texts.iter().map(move |it| relevance_by_words(plan.claim, it, share));
            let mut scores = match models.filter(|_| !texts.is_empty()) {
                Some(models) => models.rank(plan.claim, &texts).await?,
                None => by_words(SOME_WORDS).collect(),
            };
            // That ranker loses a short claim in a passage on several things, though its words are there.
            if is_other {
                scores
                    .iter_mut()
                    .zip(by_words(MOST_WORDS))
                    .for_each(|(it, least)| *it = it.max(least));
            }
            group.into_iter().zip(scores).for_each(|(found, score)| found.relevance = score);
        }
        Ok(all)
    }
}

/// On the ranker's scale, where `enough` of the claim's words pass the gate.
fn relevance_by_words(claim: &str, text: &str, enough: f32) -> f32 {
    let (wanted, given): (HashSet<_>, HashSet<_>) = (terms(claim).collect(), terms(text).collect());
    LEAST_RELEVANCE
        + 12.0 * (wanted.intersection(&given).count() as f32 / wanted.len().max(1) as f32 - enough)
}
