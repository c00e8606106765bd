//! From a model's published files to its stored form, which happens once.

mod download;
mod origin;
mod parts;
mod quantise;
mod tensors;
#[cfg(test)]
mod tests;

use std::rc::Rc;

pub use origin::{Folder, Origin};

use super::catalogue::{Entry, File};
use super::model::Model;
use super::{ModelProgress, ModelStage};
use crate::host::{Failure, FailureKind, Result, Storage};
use parts::Parts;

/// Where models come from, and where they are kept.
pub struct Installer {
    pub storage: Rc<dyn Storage>,
    pub origin: Origin,
    /// Whether the published files stay in storage once they are quantised.
    pub keep_downloads: bool,
    pub on_progress: Box<dyn Fn(ModelProgress)>,
}

impl Installer {
    /// Loads a model, after making it if it is missing or damaged.
    pub(super) async fn open(&self, entry: &Entry) -> Result<Model> {
        let storage = &*self.storage;
        let spare = self.spare_files(entry).await?;
        let model = match Model::load(storage, entry).await? {
            Some(model) => model,
            None => {
                let made = self.make(entry).await;
                // Another worker may have finished first, and removed the parts from under us.
                match Model::load(storage, entry).await? {
                    Some(model) => model,
                    None => return Err(made.err().unwrap_or_else(|| lost(entry))),
                }
            }
        };
        for file in spare {
            Parts::new(storage, entry, file).remove().await?;
        }
        self.report(entry, ModelStage::Ready, entry.download_bytes(), entry.download_bytes());
        Ok(model)
    }

    /// Fetches whatever is missing of the published files, which a mirror serves to others.
    pub(super) async fn complete_downloads(&self, entry: &Entry) -> Result<()> {
        for file in entry.files() {
            let parts = Parts::new(&*self.storage, entry, file);
            if parts.stored().await?.len() < parts.count() {
                return self.download(entry).await;
            }
        }
        Ok(())
    }

    /// The files to remove once the model is made. What is copied from a folder can be copied
    /// again, but what was downloaded earlier is not that folder's to take away.
    async fn spare_files(&self, entry: &Entry) -> Result<Vec<File>> {
        let mut spare = Vec::new();
        for file in entry.files().into_iter().filter(|_| !self.keep_downloads) {
            let parts = Parts::new(&*self.storage, entry, file);
            if matches!(self.origin, Origin::Server { .. }) || parts.stored().await?.is_empty() {
                spare.push(file);
            }
        }
        Ok(spare)
    }

    async fn download(&self, entry: &Entry) -> Result<()> {
        let downloaded = |done| {
            self.report(entry, ModelStage::Downloading, done, entry.download_bytes());
        };
        download::download(&*self.storage, &self.origin, entry, &downloaded).await
    }

    async fn make(&self, entry: &Entry) -> Result<()> {
        self.download(entry).await?;
        let prepared = |done| self.report(entry, ModelStage::Preparing, done, entry.weights.bytes);
        quantise::quantise(&*self.storage, entry, &prepared).await
    }

    fn report(&self, entry: &Entry, stage: ModelStage, done: usize, total: usize) {
        let (done, total) = (done as u64, total as u64);
        (self.on_progress)(ModelProgress { role: entry.role, stage, done, total });
    }
}

fn lost(entry: &Entry) -> Failure {
    Failure::new(
        FailureKind::Model,
        format!("The {} model was saved, but could not be read back.", entry.role.name()),
        "Check that the disk has room and that nothing clears Plumbline's data, then try again.",
    )
}
