use std::ops::Range;

use super::demand::Demand;
use crate::host::{Result, Storage};
use crate::models::catalogue::{Entry, File};
use crate::models::stored::lost;

pub const PART_BYTES: usize = if cfg!(test) { 16 } else { 8 << 20 };

/// A published file in storage, in parts, so that it is never in memory as a whole.
pub struct Parts<'a> {
    storage: &'a dyn Storage,
    pub entry: &'a Entry,
    pub file: File,
    /// While it is being downloaded.
    pub demand: Option<&'a Demand>,
    last_read: Option<(usize, Vec<u8>)>,
}

impl<'a> Parts<'a> {
    pub fn new(storage: &'a dyn Storage, entry: &'a Entry, file: File) -> Self {
        Self { storage, entry, file, demand: None, last_read: None }
    }

    /// `scripts/lib/mirror.ts` finds the parts by the same rule.
    fn prefix(&self) -> String {
        let path = format!("{}/{}", self.entry.repository, self.file.name);
        format!("{}.part-", path.to_ascii_lowercase().replace('/', "."))
    }

    fn key(&self, index: usize) -> String {
        format!("{}{index:03}", self.prefix())
    }

    pub fn count(&self) -> usize {
        self.file.bytes.div_ceil(PART_BYTES)
    }

    pub fn range(&self, index: usize) -> Range<usize> {
        index * PART_BYTES..self.file.bytes.min((index + 1) * PART_BYTES)
    }

    /// A part of the wrong length counts as missing.
    pub async fn get(&self, index: usize) -> Result<Option<Vec<u8>>> {
        let part = self.storage.get(&self.key(index)).await?;
        Ok(part.filter(|part| part.len() == self.range(index).len()))
    }

    pub async fn put(&self, index: usize, part: &[u8]) -> Result<()> {
        self.storage.put(&self.key(index), part).await
    }

    /// The keys of the parts that are there.
    pub async fn stored(&self) -> Result<Vec<String>> {
        let (prefix, mut keys) = (self.prefix(), self.storage.keys().await?);
        keys.retain(|key| key.starts_with(&prefix));
        Ok(keys)
    }

    pub async fn remove(&self) -> Result<()> {
        for key in self.stored().await? {
            self.storage.remove(&key).await?;
        }
        Ok(())
    }

    async fn once_there(&self, index: usize) -> Result<Vec<u8>> {
        loop {
            let coming = self.demand.filter(|demand| !demand.is_over());
            match self.get(index).await? {
                Some(part) => return Ok(part),
                None => coming.ok_or_else(|| lost(self.entry))?.wait_for(index).await,
            }
        }
    }

    pub async fn read(&mut self, range: Range<usize>) -> Result<Vec<u8>> {
        if range.end > self.file.bytes {
            return Err(lost(self.entry));
        }
        let mut bytes = Vec::with_capacity(range.len());
        for index in range.start / PART_BYTES..range.end.div_ceil(PART_BYTES) {
            let part = match self.last_read.take().filter(|(last, _)| *last == index) {
                Some((_, part)) => part,
                None => self.once_there(index).await?,
            };
            let start = index * PART_BYTES;
            let wanted = range.start.saturating_sub(start)..part.len().min(range.end - start);
            bytes.extend_from_slice(&part[wanted]);
            self.last_read = Some((index, part));
        }
        Ok(bytes)
    }
}
