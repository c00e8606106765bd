//! A quantised model in storage: checksummed blobs, and a manifest that is written last.
//!
//! Quantising always gives the same bytes, so two writers of one model need no lock.

use std::ops::Range;

use futures::{StreamExt, stream};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::catalogue::Entry;
use crate::host::{Failure, FailureKind, Result, Storage};

/// A model in any other format is made again.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// The SHA-256 of each file that the model was made from.
    sources: Vec<String>,
    /// The XXH3 of each blob.
    blobs: Vec<u64>,
}

fn manifest_key(entry: &Entry) -> String {
    format!("{}.manifest", entry.role.key())
}

fn blob_key(entry: &Entry, index: usize) -> String {
    format!("{}.blob-{index:03}", entry.role.key())
}

fn sources(entry: &Entry) -> Vec<String> {
    entry.files().map(|file| file.sha256.to_owned()).into()
}

async fn manifest(storage: &dyn Storage, entry: &Entry) -> Result<Option<Manifest>> {
    let bytes = storage.get(&manifest_key(entry)).await?;
    let manifest = bytes.and_then(|bytes| serde_json::from_slice::<Manifest>(&bytes).ok());
    Ok(manifest.filter(|found| found.format == FORMAT && found.sources == sources(entry)))
}

pub async fn exists(storage: &dyn Storage, entry: &Entry) -> Result<bool> {
    Ok(manifest(storage, entry).await?.is_some())
}

/// The manifest goes first, so that no half of a model is ever loaded.
pub async fn remove(storage: &dyn Storage, entry: &Entry) -> Result<()> {
    storage.remove(&manifest_key(entry)).await?;
    let prefix = format!("{}.", entry.role.key());
    for key in storage.keys().await?.iter().filter(|key| key.starts_with(&prefix)) {
        storage.remove(key).await?;
    }
    Ok(())
}

/// Hands over these pieces in the order of writing, and says whether all were there and sound.
pub async fn read<T: DeserializeOwned>(
    storage: &dyn Storage,
    entry: &Entry,
    pieces: Range<usize>,
    mut accept: impl FnMut(T),
) -> Result<bool> {
    let Some(manifest) = manifest(storage, entry).await? else { return Ok(false) };
    let pieces = pieces.start..pieces.end.min(manifest.blobs.len());
    let fetch = |index| async move { storage.get(&blob_key(entry, index)).await };
    // The host reads the next blob while this one is checked.
    let mut blobs = stream::iter(pieces.clone()).map(fetch).buffered(2);
    for index in pieces {
        let blob = blobs.next().await.transpose()?.flatten();
        let sound = blob.filter(|blob| xxh3_64(blob) == manifest.blobs[index]);
        let Some(piece) = sound.and_then(|blob| postcard::from_bytes(&blob).ok()) else {
            return Ok(false);
        };
        accept(piece);
    }
    Ok(true)
}

pub fn lost(entry: &Entry) -> Failure {
    Failure::new(
        FailureKind::Model,
        format!("The {} model was saved, but could not be read back.", entry.role.name()),
        "Check that the disk has room and that nothing clears Plumbline's data, then try again.",
    )
}

pub struct Writer<'a> {
    storage: &'a dyn Storage,
    entry: &'a Entry,
    blobs: Vec<u64>,
}

impl<'a> Writer<'a> {
    pub fn new(storage: &'a dyn Storage, entry: &'a Entry) -> Self {
        Self { storage, entry, blobs: Vec::new() }
    }

    pub async fn push(&mut self, piece: impl Serialize) -> Result<()> {
        let blob = postcard::to_stdvec(&piece).map_err(Failure::internal)?;
        self.storage.put(&blob_key(self.entry, self.blobs.len()), &blob).await?;
        self.blobs.push(xxh3_64(&blob));
        Ok(())
    }

    pub async fn finish(self) -> Result<()> {
        let manifest = Manifest { format: FORMAT, sources: sources(self.entry), blobs: self.blobs };
        let bytes = serde_json::to_vec(&manifest).map_err(Failure::internal)?;
        self.storage.put(&manifest_key(self.entry), &bytes).await
    }
}

/// Stores a vector of numbers as its bytes, so that loading it is one copy.
pub mod raw {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Pod, S: Serializer>(values: &[T], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(bytemuck::cast_slice(values))
    }

    pub fn deserialize<'a, T: Pod, D: Deserializer<'a>>(from: D) -> Result<Vec<T>, D::Error> {
        <&[u8]>::deserialize(from).map(bytemuck::pod_collect_to_vec)
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;
    use proptest::prelude::*;

    use super::*;
    use crate::host::fakes::MemoryStorage;
    use crate::host::fuzzing::{config, damage};
    use crate::models::Role;

    fn written(finish: bool) -> MemoryStorage {
        let storage = MemoryStorage::default();
        let mut writer = Writer::new(&storage, Entry::of(Role::Judge));
        for piece in ["one", "two", "three"] {
            block_on(writer.push(piece)).unwrap();
        }
        if finish {
            block_on(writer.finish()).unwrap();
        }
        storage
    }

    fn pieces(storage: &MemoryStorage) -> Option<Vec<String>> {
        let mut pieces = Vec::new();
        let whole =
            block_on(read(storage, Entry::of(Role::Judge), 0..9, |piece| pieces.push(piece)));
        whole.unwrap().then_some(pieces)
    }

    #[test]
    fn a_model_exists_only_once_it_is_finished() {
        assert_eq!(pieces(&written(false)), None);
        assert_eq!(pieces(&written(true)).unwrap(), ["one", "two", "three"]);
    }

    #[test]
    fn a_changed_or_missing_blob_is_noticed() {
        let storage = written(true);
        storage.entries.borrow_mut().get_mut("judge.blob-001").unwrap()[2] ^= 1;
        assert_eq!(pieces(&storage), None);

        let storage = written(true);
        storage.entries.borrow_mut().remove("judge.blob-002");
        assert_eq!(pieces(&storage), None);
    }

    #[test]
    fn another_format_or_source_counts_as_not_stored() {
        let source = Entry::of(Role::Judge).weights.sha256;
        for (from, to) in [("\"format\":1", "\"format\":2"), (source, "other"), ("{", "")] {
            let storage = written(true);
            let manifest = String::from_utf8(storage.entries.borrow()["judge.manifest"].clone());
            let changed = manifest.unwrap().replace(from, to);
            block_on(storage.put("judge.manifest", changed.as_bytes())).unwrap();
            assert_eq!(pieces(&storage), None);
        }
    }

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn damage_to_any_byte_gives_the_same_model_or_none(damage in damage(), file in 0..4_usize) {
            let storage = written(true);
            if let Some(bytes) = storage.entries.borrow_mut().values_mut().nth(file) {
                *bytes = damage.to_bytes(bytes);
            }
            prop_assert!(pieces(&storage).is_none_or(|pieces| pieces == ["one", "two", "three"]));
        }
    }
}
