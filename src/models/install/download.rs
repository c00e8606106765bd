//! Brings a model's files into storage, fetching only the parts that are not there yet.

use sha2::{Digest, Sha256};

use super::origin::{Fetched, Fetcher, Origin};
use super::parts::{PART_BYTES, Parts};
use crate::host::{Result, Storage};
use crate::models::catalogue::Entry;

pub async fn download(
    storage: &dyn Storage,
    origin: &Origin,
    entry: &Entry,
    on_progress: &dyn Fn(usize),
) -> Result<()> {
    let mut fetcher = Fetcher::new(origin, entry);
    let mut finished = 0;
    on_progress(0);
    for file in entry.files() {
        let parts = Parts::new(storage, entry, file);
        let on_progress = |done| on_progress(finished + done);
        let mut outcome = complete(&parts, &mut fetcher, &on_progress).await?;
        if outcome == Outcome::WrongWithOldParts {
            outcome = complete(&parts, &mut fetcher, &on_progress).await?;
        }
        if outcome != Outcome::Sound {
            return Err(fetcher.wrong_file(file));
        }
        finished += file.bytes;
    }
    Ok(())
}

#[derive(PartialEq)]
enum Outcome {
    Sound,
    Wrong,
    /// The fault may lie with the disk or an earlier origin, so a second try is worth it.
    WrongWithOldParts,
}

/// Fills in the missing parts, and removes all of them if the SHA-256 is not the expected one.
async fn complete(
    parts: &Parts<'_>,
    fetcher: &mut Fetcher<'_>,
    on_progress: &dyn Fn(usize),
) -> Result<Outcome> {
    let (mut hash, mut if_wrong) = (Sha256::new(), Outcome::Wrong);
    for index in 0..parts.count() {
        if let Some(part) = parts.get(index).await? {
            hash.update(&part);
            if_wrong = Outcome::WrongWithOldParts;
        } else {
            match fetcher.fetch(parts.file, parts.range(index)).await? {
                Fetched::Part(part) => {
                    parts.put(index, &part).await?;
                    hash.update(&part);
                }
                Fetched::Whole(file) => {
                    for (index, part) in file.chunks(PART_BYTES).enumerate() {
                        parts.put(index, part).await?;
                    }
                    (hash, if_wrong) = (Sha256::new_with_prefix(&file), Outcome::Wrong);
                    on_progress(file.len());
                    break;
                }
            }
        }
        on_progress(parts.range(index).end);
    }
    if format!("{:x}", hash.finalize()) == parts.file.sha256 {
        return Ok(Outcome::Sound);
    }
    parts.remove().await?;
    Ok(if_wrong)
}
