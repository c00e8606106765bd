//! The one record that says which blobs make up a library, and how blobs are named.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::digest::sha256_hex;
use crate::host::{Failure, FailureKind, Result};

pub const MANIFEST_KEY: &str = "plumbline-library.json";
const FORMAT: u32 = 1;
const BLOB_PREFIX: &str = "plumbline-";
const NAME_DIGITS: usize = 16;

/// What is stored once, and never changed.
pub trait Blob: Sized {
    const EXTENSION: &str;

    fn encode(&self) -> Result<Vec<u8>>;

    fn decode(bytes: &[u8]) -> Result<Self>;
}

#[derive(Default, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    embedder: String,
    /// How many commits there have been.
    pub generation: u64,
    pub text: Vec<BlobName>,
    pub vectors: Vec<BlobName>,
    /// By embedder. A library that never met another language has none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub multilingual_vectors: BTreeMap<String, Vec<BlobName>>,
    /// Some were left out because they could not be used, and are still to be made again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_lost_vectors: bool,
}

impl Manifest {
    pub fn new(embedder: &str, generation: u64) -> Self {
        Self { format: FORMAT, embedder: embedder.to_owned(), generation, ..Self::default() }
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        serde_json::to_vec_pretty(self).map_err(Failure::internal)
    }

    /// Another embedder's vectors mean nothing to this one, so they count as lost.
    pub fn decode(bytes: &[u8], embedder: &str) -> Result<Self> {
        /// All that a later format is sure to share with this one.
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let unreadable = |_| damage(MANIFEST_KEY, "is damaged");
        let Version { format } = serde_json::from_slice(bytes).map_err(unreadable)?;
        if format > FORMAT {
            return Err(Failure::new(
                FailureKind::Storage,
                format!(
                    "The library has format {format}, and this Plumbline reads up to {FORMAT}."
                ),
                "Update Plumbline. The library has not been changed.",
            ));
        }
        let mut manifest: Self = serde_json::from_slice(bytes).map_err(unreadable)?;
        if manifest.embedder != embedder {
            manifest.vectors.clear();
            manifest.has_lost_vectors = true;
        }
        let mut names = manifest
            .text
            .iter()
            .chain(&manifest.vectors)
            .chain(manifest.multilingual_vectors.values().flatten());
        let mut seen = HashSet::new();
        let is_sound = |key: &str| generation_of(key).is_some_and(|g| g <= manifest.generation);
        // A library that could not count another commit was not written by Plumbline.
        if manifest.generation == u64::MAX
            || !names.all(|name| is_sound(&name.key) && seen.insert(&name.key))
        {
            return Err(damage(MANIFEST_KEY, "is damaged"));
        }
        Ok(manifest)
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BlobName {
    pub key: String,
    pub sha256: String,
}

impl BlobName {
    /// `generation` is that of the only commit that may bring this blob in.
    pub fn new<T: Blob>(generation: u64, bytes: &[u8]) -> Self {
        let sha256 = sha256_hex(bytes);
        let key = format!("{BLOB_PREFIX}{generation}-{}.{}", &sha256[..NAME_DIGITS], T::EXTENSION);
        Self { key, sha256 }
    }

    pub fn open<T: Blob>(&self, bytes: Option<&[u8]>) -> Result<T> {
        let bytes = bytes.ok_or_else(|| damage(&self.key, "is missing"))?;
        // Wasm memory otherwise grows 64 KB at a time, and each step may start a garbage collection.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(2 * bytes.len())));
        let intact = (sha256_hex(bytes) == self.sha256).then(|| T::decode(bytes).ok());
        intact.flatten().ok_or_else(|| damage(&self.key, "is damaged"))
    }
}

/// The generation in a blob's key, or `None` for a key that is not a blob's.
pub fn generation_of(key: &str) -> Option<u64> {
    let name = key.strip_suffix(".text").or_else(|| key.strip_suffix(".vectors"))?;
    let (generation, digits) = name.strip_prefix(BLOB_PREFIX)?.split_once('-')?;
    let is_digest = digits.len() == NAME_DIGITS && digits.bytes().all(|b| b.is_ascii_hexdigit());
    generation.parse().ok().filter(|_| is_digest)
}

pub fn damage(key: &str, fault: &str) -> Failure {
    Failure::new(
        FailureKind::Storage,
        format!("The library's file {key} {fault}."),
        "Restore it from a backup, or add the documents to a new library. Nothing has been changed.",
    )
}
