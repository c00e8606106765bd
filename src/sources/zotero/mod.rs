//! Reads a Zotero library, through zotero.org or through the app on this device.

mod api;
mod item;

use std::collections::HashMap;

use futures::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::service::given;
use crate::host::{Failure, FailureKind, Network, Result, Secret};
use crate::library::Document;
use api::{Api, REQUESTS_AT_ONCE};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ZoteroSettings {
    /// Asks the Zotero app, at http://localhost:23119, and not https://api.zotero.org.
    pub local: Option<bool>,
    pub key: Option<Secret>,
    /// A user's number. By default, that of the key's owner.
    pub user: Option<String>,
    /// A group's number, to read its library in place of the user's.
    pub group: Option<String>,
    /// The key of one Zotero collection, such as `9KH9TNSJ`.
    pub collection: Option<String>,
    /// Replaces the usual address.
    pub url: Option<String>,
}

/// `on_notice` is told of each item that had no text, was cut short, or could not be read.
pub async fn read_zotero(
    settings: &ZoteroSettings,
    network: &Network,
    on_progress: &dyn Fn(usize, usize),
    on_notice: &dyn Fn(Failure),
) -> Result<Vec<Document>> {
    let api = &Api::connect(settings, network).await?;
    let items = match given(&settings.collection) {
        Some(collection) => api.all(&["collections", collection, "items", "top"], &[]).await?,
        None => api.all(&["items", "top"], &[]).await?,
    };
    let attachments = api.all(&["items"], &[("itemType", "attachment")]).await?;
    let mut files: HashMap<&str, Vec<&str>> = HashMap::new();
    for attachment in &attachments {
        let key = item::key(attachment);
        // A file with no parent is an item itself.
        files
            .entry(attachment["data"]["parentItem"].as_str().unwrap_or(key))
            .or_default()
            .push(key);
    }

    let works: Vec<_> = items.iter().filter(|item| item["data"]["itemType"] != "note").collect();
    let files = &files;
    let read = |item| async move {
        let files = files.get(item::key(item)).map_or(&[][..], Vec::as_slice);
        (item, full_texts(api, files).await)
    };
    let mut readings = stream::iter(works.iter().copied()).map(read).buffered(REQUESTS_AT_ONCE);
    let mut documents = Vec::new();
    let mut done = 0;
    while let Some((item, texts)) = readings.next().await {
        match texts {
            Ok(texts) => documents.extend(item::documents(item, &texts, on_notice)),
            // Its abstract must not replace the full text that an earlier import brought.
            Err(failure) if failure.kind == FailureKind::Service => {
                let message = format!("“{}” was left out: {}", item::name(item), failure.message);
                on_notice(Failure { message, ..failure });
            }
            Err(failure) => return Err(failure),
        }
        done += 1;
        on_progress(done, works.len());
    }
    Ok(documents)
}

/// Each file's key, and what Zotero has indexed of it: null if nothing.
async fn full_texts<'a>(api: &Api, files: &[&'a str]) -> Result<Vec<(&'a str, Value)>> {
    let mut texts = Vec::new();
    for file in files {
        texts.push((*file, api.full_text(file).await?));
    }
    Ok(texts)
}
