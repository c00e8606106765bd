use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use futures::future::{FutureExt, LocalBoxFuture, Shared};

use super::catalogue::Entry;
use super::model::Model;
use super::{Entailment, Installer, Pair, Role, Tagging};
use crate::host::Result;

type Load = Shared<LocalBoxFuture<'static, Result<Rc<Model>>>>;

/// Runs the models on this thread. Each is loaded on first use, and stays loaded.
pub struct LocalModels {
    installer: Rc<Installer>,
    loads: RefCell<HashMap<Role, Load>>,
}

impl LocalModels {
    pub fn new(installer: Installer) -> Self {
        Self { installer: Rc::new(installer), loads: RefCell::default() }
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
        self.model(role).await.map(drop)
    }

    pub async fn embed(&self, role: Role, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        self.model(role).await?.embed(texts)
    }

    pub async fn rank(&self, role: Role, query: &str, passages: &[String]) -> Result<Vec<f32>> {
        if passages.is_empty() {
            return Ok(Vec::new());
        }
        self.model(role).await?.rank(query, passages)
    }

    pub async fn judge(&self, role: Role, pairs: &[Pair]) -> Result<Vec<Entailment>> {
        if pairs.is_empty() {
            return Ok(Vec::new());
        }
        self.model(role).await?.judge(pairs)
    }

    pub async fn tag(&self, texts: &[String]) -> Result<Vec<Tagging>> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        let model = self.model(Role::Tagger).await?;
        texts.iter().map(|text| model.tag(text)).collect()
    }

    /// Calls share a load that is under way or done. One that failed is started afresh.
    fn model(&self, role: Role) -> Load {
        let mut loads = self.loads.borrow_mut();
        loads.retain(|_, load| !matches!(load.peek(), Some(Err(_))));
        let start = || {
            let installer = self.installer.clone();
            async move { installer.open(Entry::of(role)).await.map(Rc::new) }.boxed_local().shared()
        };
        loads.entry(role).or_insert_with(start).clone()
    }
}
