//! Long jobs make way, between model calls, for a check that someone is waiting for.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use async_trait::async_trait;
use futures::channel::oneshot;
use jiff::Timestamp;

use crate::host::{Clock, Result};
use crate::models::{Entailment, Judge, Models, Pair, Role, Tagging};

/// An urgent job keeps its turn this long after a call, since its next is usually on the way.
/// One that is slower is waiting for a service, and holds nobody up.
const PAUSE: Duration = Duration::from_millis(150);

pub struct Turns {
    clock: Rc<dyn Clock>,
    urgent_calls: Cell<usize>,
    free_at: Cell<Timestamp>,
    waiting: RefCell<Vec<oneshot::Sender<()>>>,
}

impl Turns {
    pub fn new(clock: Rc<dyn Clock>) -> Rc<Self> {
        let (urgent_calls, waiting) = Default::default();
        Rc::new(Self { clock, urgent_calls, free_at: Cell::new(Timestamp::MIN), waiting })
    }

    /// The models as one job sees them.
    pub fn models(self: &Rc<Self>, models: Rc<dyn Models>, urgent: bool) -> Rc<dyn Models> {
        Rc::new(JobModels { turns: self.clone(), models, urgent })
    }

    async fn make_way(&self) {
        let mut waited_out = None;
        loop {
            let free_at = self.free_at.get();
            if self.urgent_calls.get() > 0 {
                let (wake, woken) = oneshot::channel();
                self.waiting.borrow_mut().push(wake);
                // Dropping the sender is the signal.
                let _ = woken.await;
            } else if self.clock.now() < free_at && waited_out.replace(free_at) != Some(free_at) {
                self.clock.sleep(PAUSE).await;
            } else {
                return;
            }
        }
    }
}

struct JobModels {
    turns: Rc<Turns>,
    models: Rc<dyn Models>,
    urgent: bool,
}

struct UrgentCall<'a>(&'a Turns);

impl JobModels {
    async fn turn(&self) -> Option<UrgentCall<'_>> {
        if !self.urgent {
            self.turns.make_way().await;
            return None;
        }
        self.turns.urgent_calls.update(|calls| calls + 1);
        Some(UrgentCall(&self.turns))
    }
}

impl Drop for UrgentCall<'_> {
    fn drop(&mut self) {
        let Turns { clock, urgent_calls, free_at, waiting, .. } = self.0;
        urgent_calls.update(|calls| calls - 1);
        free_at.set(clock.now() + PAUSE);
        waiting.take();
    }
}

#[async_trait(?Send)]
impl Models for JobModels {
    async fn prepare(&self, role: Role) -> Result<()> {
        self.models.prepare(role).await
    }

    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        let _turn = self.turn().await;
        self.models.embed(texts).await
    }

    async fn rank(&self, query: &str, passages: &[String]) -> Result<Vec<f32>> {
        let _turn = self.turn().await;
        self.models.rank(query, passages).await
    }

    async fn judge(&self, pairs: &[Pair]) -> Result<Vec<Entailment>> {
        let _turn = self.turn().await;
        self.models.judge(pairs).await
    }

    fn which_judge(&self) -> Judge {
        self.models.which_judge()
    }

    async fn tag(&self, texts: &[String]) -> Result<Vec<Tagging>> {
        let _turn = self.turn().await;
        self.models.tag(texts).await
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;
    use crate::host::fakes::InstantClock;

    /// Its judge never answers.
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
            futures::future::pending().await
        }
    }

    #[test]
    fn other_jobs_wait_only_while_an_urgent_one_uses_a_model() {
        let turns = Turns::new(Rc::new(InstantClock::default()));
        let (urgent, other) =
            (turns.models(Rc::new(Idle), true), turns.models(Rc::new(Idle), false));
        assert!(other.embed(&[]).now_or_never().is_some());

        let (mut judging, mut waiting) = (urgent.judge(&[]), other.embed(&[]));
        assert!((&mut judging).now_or_never().is_none());
        assert!((&mut waiting).now_or_never().is_none());
        drop(judging);
        assert!(futures::executor::block_on(waiting).is_ok());
    }
}
