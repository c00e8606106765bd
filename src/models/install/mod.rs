//! From a model's published files to its stored form, which happens once.

mod demand;
mod download;
mod origin;
mod parts;
mod quantise;
mod tensors;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use futures::future::join;

pub use origin::{Folder, Origin};

use super::catalogue::{Entry, File};
use super::encoder::Share;
use super::model::Model;
use super::stored::lost;
use super::{ModelProgress, ModelStage, Role, stored};
use crate::host::{Result, Storage};
use demand::Demand;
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
    pub(super) async fn open(&self, entry: &Entry, share: Share) -> Result<Model> {
        let storage = &*self.storage;
        let spare = self.spare_files(entry).await?;
        let model = match Model::load(storage, entry, share).await? {
            Some(model) => model,
            None => {
                let made = self.make(entry).await;
                // Another worker may have finished first, and removed the parts from under us.
                match Model::load(storage, entry, share).await? {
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
                return self.download(entry, &entry.files(), &Demand::default()).await;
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

    async fn download(&self, entry: &Entry, files: &[File], demand: &Demand) -> Result<()> {
        let earlier = entry.files().into_iter().take_while(|it| it.name != files[0].name);
        let before: usize = earlier.map(|file| file.bytes).sum();
        let downloaded = |done| {
            self.report(entry, ModelStage::Downloading, before + done, entry.download_bytes());
        };
        download::download(&*self.storage, &self.origin, (entry, files), demand, &downloaded).await
    }

    /// The weights are quantised as they arrive, but the model exists only once their checksum has passed.
    async fn make(&self, entry: &Entry) -> Result<()> {
        let (storage, demand) = (&*self.storage, Demand::default());
        self.download(entry, &[entry.config, entry.tokenizer], &Demand::default()).await?;
        // Parts that were stored before may be damaged, and be replaced midway.
        let is_fresh = Parts::new(storage, entry, entry.weights).stored().await?.is_empty();
        let download = async {
            let outcome = self.download(entry, &[entry.weights], &demand).await;
            demand.end();
            outcome
        };
        let prepared = |done| {
            if demand.is_over() {
                self.report(entry, ModelStage::Preparing, done, entry.weights.bytes);
            }
        };
        let quantise = quantise::quantise(storage, entry, &demand, &prepared);
        let writer = if is_fresh {
            let (downloaded, writer) = join(download, quantise).await;
            downloaded.and(writer)?
        } else {
            download.await?;
            quantise.await?
        };
        writer.finish().await?;
        prepared(entry.weights.bytes);
        Ok(())
    }

    fn report(&self, entry: &Entry, stage: ModelStage, done: usize, total: usize) {
        let (done, total) = (done as u64, total as u64);
        (self.on_progress)(ModelProgress { role: entry.role, stage, done, total });
    }
}

/// Deletes a model, and whatever there is of its published files.
pub async fn remove(storage: &dyn Storage, role: Role) -> Result<()> {
    let entry = Entry::of(role);
    stored::remove(storage, entry).await?;
    for file in entry.files() {
        Parts::new(storage, entry, file).remove().await?;
    }
    Ok(())
}
