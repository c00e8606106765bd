//! A job asks a model nothing twice.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use async_trait::async_trait;
use xxhash_rust::xxh3::Xxh3;

use crate::host::{Failure, Result};
use crate::models::{Entailment, Judge, Models, Pair, Role, Tagging};

/// Of each kind. So many vectors take 6 MB.
const MOST_ANSWERS: usize = 4096;

pub struct Remembering {
    models: Rc<dyn Models>,
    vectors: Answers<Vec<f32>>,
    scores: Answers<f32>,
    odds: Answers<Entailment>,
}

impl Remembering {
    pub fn new(models: Rc<dyn Models>) -> Self {
        let (vectors, scores, odds) = Default::default();
        Self { models, vectors: Answers(vectors), scores: Answers(scores), odds: Answers(odds) }
    }
}

struct Answers<T>(RefCell<HashMap<u128, T>>);

impl<T: Clone> Answers<T> {
    async fn to<Q: Clone>(
        &self,
        questions: &[Q],
        key: impl Fn(&Q) -> u128,
        ask: impl AsyncFnOnce(&[Q]) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let known: Vec<_> =
            questions.iter().map(|it| self.0.borrow().get(&key(it)).cloned()).collect();
        let open = questions.iter().zip(&known).filter(|(_, answer)| answer.is_none());
        let open: Vec<_> = open.map(|(question, _)| question.clone()).collect();
        let fresh = if open.is_empty() { Vec::new() } else { ask(&open).await? };
        let mut kept = self.0.borrow_mut();
        if kept.len() > MOST_ANSWERS {
            kept.clear();
        }
        kept.extend(open.iter().map(key).zip(fresh.iter().cloned()));
        let mut fresh = fresh.into_iter();
        let all: Option<_> = known.into_iter().map(|it| it.or_else(|| fresh.next())).collect();
        all.ok_or_else(|| Failure::internal("a model gave too few answers"))
    }
}

fn digest(first: &str, second: &str) -> u128 {
    let mut digest = Xxh3::with_seed(first.len() as u64);
    [first, second].iter().for_each(|text| digest.update(text.as_bytes()));
    digest.digest128()
}

#[async_trait(?Send)]
impl Models for Remembering {
    async fn prepare(&self, role: Role) -> Result<()> {
        self.models.prepare(role).await
    }

    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        self.vectors
            .to(texts, |it| digest(it, ""), async |open| self.models.embed(open).await)
            .await
    }

    async fn rank(&self, query: &str, passages: &[String]) -> Result<Vec<f32>> {
        let rank = async |open: &[String]| self.models.rank(query, open).await;
        self.scores.to(passages, |it| digest(query, it), rank).await
    }

    async fn judge(&self, pairs: &[Pair]) -> Result<Vec<Entailment>> {
        let key = |it: &Pair| digest(&it.evidence, &it.statement);
        self.odds.to(pairs, key, async |open| self.models.judge(open).await).await
    }

    fn which_judge(&self) -> Judge {
        self.models.which_judge()
    }

    async fn tag(&self, texts: &[String]) -> Result<Vec<Tagging>> {
        self.models.tag(texts).await
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::*;

    #[test]
    fn only_new_questions_are_asked_and_answers_keep_their_order() {
        let (answers, asked) = (Answers(RefCell::default()), RefCell::new(Vec::new()));
        let double = |numbers: &[u8]| {
            block_on(answers.to(
                numbers,
                |it| (*it).into(),
                async |open: &[u8]| {
                    asked.borrow_mut().extend_from_slice(open);
                    Ok(open.iter().map(|it| 2 * it).collect())
                },
            ))
        };
        assert_eq!(double(&[1, 2]).unwrap(), [2, 4]);
        assert_eq!(double(&[3, 2, 4, 1]).unwrap(), [6, 4, 8, 2]);
        assert_eq!(*asked.borrow(), [1, 2, 3, 4]);
    }
}
