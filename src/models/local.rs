use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use futures::future::{FutureExt, LocalBoxFuture, Shared};

use super::catalogue::Entry;
use super::encoder::{Share, Slice, Step};
use super::model::{Model, load_slice};
use super::{Entailment, Installer, Pair, Role, Tagging, stored};
use crate::host::{Failure, Result};

/// The workers that hold the other slices of this one's models.
pub trait Team {
    fn share(&self) -> Share;

    /// Hands the bytes to [`LocalModels::step`] of each other worker, before it returns.
    fn ask(&self, role: Role, step: &[u8]) -> LocalBoxFuture<'static, Result<Vec<Vec<f32>>>>;
}

type Load<T> = Shared<LocalBoxFuture<'static, Result<Rc<T>>>>;

struct Loads<T>(RefCell<HashMap<Role, Load<T>>>);

impl<T: 'static> Loads<T> {
    /// Calls share a load that is under way or done. One that failed is started afresh.
    fn get(&self, role: Role, load: impl Future<Output = Result<T>> + 'static) -> Load<T> {
        let mut loads = self.0.borrow_mut();
        loads.retain(|_, load| !matches!(load.peek(), Some(Err(_))));
        let start = || load.map(|loaded| loaded.map(Rc::new)).boxed_local().shared();
        loads.entry(role).or_insert_with(start).clone()
    }
}

/// Runs the models on this thread. Each is loaded on first use, and stays loaded.
pub struct LocalModels {
    installer: Rc<Installer>,
    team: Rc<dyn Team>,
    models: Loads<Model>,
    slices: Loads<Slice>,
}

impl LocalModels {
    pub fn new(installer: Installer, team: Rc<dyn Team>) -> Self {
        let (models, slices) = (Loads(RefCell::default()), Loads(RefCell::default()));
        Self { installer: Rc::new(installer), team, models, slices }
    }

    /// The ids that a model reads for one text or a pair, to compare with other runtimes.
    pub async fn token_ids(
        &self,
        role: Role,
        first: &str,
        second: Option<&str>,
    ) -> Result<Vec<u32>> {
        Ok(self.model(role).await?.tokens(first, second)?.ids)
    }

    pub async fn complete_downloads(&self, role: Role) -> Result<()> {
        self.installer.complete_downloads(Entry::of(role)).await
    }

    pub async fn prepare(&self, role: Role) -> Result<()> {
        self.model(role).await?;
        self.team.ask(role, &[]).await.map(drop)
    }

    pub async fn embed(&self, role: Role, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        self.model(role).await?.embed(texts, &|step| self.ask_others(role, step)).await
    }

    pub async fn rank(&self, role: Role, query: &str, passages: &[String]) -> Result<Vec<f32>> {
        if passages.is_empty() {
            return Ok(Vec::new());
        }
        self.model(role).await?.rank(query, passages, &|step| self.ask_others(role, step)).await
    }

    pub async fn judge(&self, role: Role, pairs: &[Pair]) -> Result<Vec<Entailment>> {
        if pairs.is_empty() {
            return Ok(Vec::new());
        }
        self.model(role).await?.judge(pairs, &|step| self.ask_others(role, step)).await
    }

    /// Only in a worker that has no team.
    pub async fn tag(&self, texts: &[String]) -> Result<Vec<Tagging>> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        let model = self.model(Role::Tagger).await?;
        texts.iter().map(|text| model.tag(text)).collect()
    }

    /// This worker's part of a step that the first worker has sent. With no bytes it only loads its slice.
    pub async fn step(&self, role: Role, step: &[u8]) -> Result<Vec<f32>> {
        let (storage, share) = (self.installer.storage.clone(), self.team.share());
        let slice = self
            .slices
            .get(role, async move { load_slice(&*storage, Entry::of(role), share).await })
            .await?;
        if step.is_empty() {
            return Ok(Vec::new());
        }
        Ok(slice.apply(&postcard::from_bytes(step).map_err(Failure::internal)?))
    }

    fn ask_others(
        &self,
        role: Role,
        step: &Step,
    ) -> LocalBoxFuture<'static, Result<Vec<Vec<f32>>>> {
        if self.team.share() == Share::WHOLE {
            return async { Ok(Vec::new()) }.boxed_local();
        }
        self.team.ask(role, &postcard::to_stdvec(step).expect("a vector accepts every write"))
    }

    fn model(&self, role: Role) -> Load<Model> {
        let (installer, team, entry) = (self.installer.clone(), self.team.clone(), Entry::of(role));
        self.models.get(role, async move {
            // The others load theirs meanwhile. If one fails, it tries again at its first step.
            if stored::exists(&*installer.storage, entry).await? {
                drop(team.ask(role, &[]));
            }
            installer.open(entry, team.share()).await
        })
    }
}
