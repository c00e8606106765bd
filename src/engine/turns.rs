//! Long jobs make way, between model calls, for a check that someone is waiting for.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use async_trait::async_trait;
use futures::channel::oneshot;

use crate::host::Result;
use crate::models::{Entailment, Models, Pair, Role, Tagging};

pub struct Turns {
    models: Rc<dyn Models>,
    urgent_jobs: Cell<usize>,
    waiting: RefCell<Vec<oneshot::Sender<()>>>,
}

impl Turns {
    pub fn new(models: Rc<dyn Models>) -> Rc<Self> {
        Rc::new(Self { models, urgent_jobs: Cell::new(0), waiting: RefCell::default() })
    }

    /// The models as one job sees them. An urgent job holds the others up until this is dropped.
    pub fn models(self: &Rc<Self>, urgent: bool) -> Rc<dyn Models> {
        self.urgent_jobs.set(self.urgent_jobs.get() + usize::from(urgent));
        Rc::new(JobModels { turns: self.clone(), urgent })
    }
}

struct JobModels {
    turns: Rc<Turns>,
    urgent: bool,
}

impl JobModels {
    async fn turn(&self) -> &dyn Models {
        while !self.urgent && self.turns.urgent_jobs.get() > 0 {
            let (wake, woken) = oneshot::channel();
            self.turns.waiting.borrow_mut().push(wake);
            // Dropping the sender is the signal.
            let _ = woken.await;
        }
        &*self.turns.models
    }
}

impl Drop for JobModels {
    fn drop(&mut self) {
        if self.urgent {
            self.turns.urgent_jobs.set(self.turns.urgent_jobs.get() - 1);
            self.turns.waiting.take();
        }
    }
}

#[async_trait(?Send)]
impl Models for JobModels {
    async fn prepare(&self, role: Role) -> Result<()> {
        self.turns.models.prepare(role).await
    }

    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        self.turn().await.embed(texts).await
    }

    async fn rank(&self, query: &str, passages: &[String]) -> Result<Vec<f32>> {
        self.turn().await.rank(query, passages).await
    }

    async fn judge(&self, pairs: &[Pair]) -> Result<Vec<Entailment>> {
        self.turn().await.judge(pairs).await
    }

    async fn tag(&self, texts: &[String]) -> Result<Vec<Tagging>> {
        self.turn().await.tag(texts).await
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    struct Idle;

    #[async_trait(?Send)]
    impl Models for Idle {
        async fn prepare(&self, _: Role) -> Result<()> {
            Ok(())
        }
        async fn embed(&self, _: &[String]) -> Result<Vec<Vec<f32>>> {
            Ok(Vec::new())
        }
        async fn rank(&self, _: &str, _: &[String]) -> Result<Vec<f32>> {
            Ok(Vec::new())
        }
        async fn judge(&self, _: &[Pair]) -> Result<Vec<Entailment>> {
            Ok(Vec::new())
        }
    }

    #[test]
    fn other_jobs_wait_until_the_urgent_one_ends() {
        let turns = Turns::new(Rc::new(Idle));
        let (urgent, other) = (turns.models(true), turns.models(false));
        let mut waiting = other.embed(&[]);
        assert!((&mut waiting).now_or_never().is_none());
        assert!(urgent.judge(&[]).now_or_never().is_some());
        drop(urgent);
        assert!(waiting.now_or_never().is_some());
    }
}
