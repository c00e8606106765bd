//! Which models are on the device.

use futures::future::try_join_all;

use super::catalogue::Entry;
use super::{ModelInfo, Role, stored};
use crate::host::{Result, Storage};

/// What a set-up screen shows of these models.
pub async fn catalogue(storage: &dyn Storage, roles: &[Role]) -> Result<Vec<ModelInfo>> {
    try_join_all(roles.iter().map(|&role| model_info(storage, role))).await
}

pub async fn model_info(storage: &dyn Storage, role: Role) -> Result<ModelInfo> {
    let entry = Entry::of(role);
    Ok(ModelInfo {
        role,
        name: entry.repository.to_owned(),
        revision: entry.revision.to_owned(),
        licence: entry.licence.to_owned(),
        download_bytes: entry.download_bytes() as u64,
        installed: stored::exists(storage, entry).await?,
    })
}
