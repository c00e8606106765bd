//! Brings a model's files into storage, fetching only the parts that are not there yet.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use super::demand::Demand;
use super::origin::{Fetched, Fetcher, Origin};
use super::parts::{PART_BYTES, Parts};
use crate::host::{Result, Storage};
use crate::models::catalogue::{Entry, File};

pub async fn download(
    storage: &dyn Storage,
    origin: &Origin,
    (entry, files): (&Entry, &[File]),
    demand: &Demand,
    on_progress: &dyn Fn(usize),
) -> Result<()> {
    let mut fetcher = Fetcher::new(origin, entry);
    let mut finished = 0;
    on_progress(0);
    for &file in files {
        let parts = Parts::new(storage, entry, file);
        let on_progress = |done| on_progress(finished + done);
        let mut outcome = complete(&parts, &mut fetcher, demand, &on_progress).await?;
        if outcome == Outcome::WrongWithOldParts {
            outcome = complete(&parts, &mut fetcher, demand, &on_progress).await?;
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
    demand: &Demand,
    on_progress: &dyn Fn(usize),
) -> Result<Outcome> {
    let (mut hash, mut if_wrong) = (Sha256::new(), Outcome::Wrong);
    let (mut index, mut present) = (0, BTreeSet::new());
    while index < parts.count() {
        let (place, part) = if let Some(part) = parts.get(index).await? {
            if !present.contains(&index) {
                if_wrong = Outcome::WrongWithOldParts;
            }
            (index, part)
        } else {
            let place = demand.take_wanted().filter(|it| !present.contains(it)).unwrap_or(index);
            match fetcher.fetch(parts.file, parts.range(place)).await? {
                Fetched::Part(part) => {
                    parts.put(place, &part).await?;
                    (place, part)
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
        };
        if place == index {
            hash.update(&part);
            index += 1;
        }
        present.insert(place);
        demand.wake();
        on_progress(present.iter().map(|&it| parts.range(it).len()).sum());
    }
    if format!("{:x}", hash.finalize()) == parts.file.sha256 {
        return Ok(Outcome::Sound);
    }
    parts.remove().await?;
    Ok(if_wrong)
}
