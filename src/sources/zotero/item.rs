//! A Zotero item as documents.

use serde_json::Value;

use crate::host::{Failure, FailureKind};
use crate::library::Document;
use crate::sources::dates::normal_date;
use crate::sources::reading::{link_of, text_of, without_markup};
use crate::text::utf16_len;

const PAGE_BREAK: char = '\u{c}';
const PUBLISHER_FIELDS: &[&str] =
    &["publicationTitle", "websiteTitle", "proceedingsTitle", "institution", "publisher"];
const INDEXING_ADVICE: &str =
    "Have Zotero index its file and sync the full text, then import again.";

pub fn key(item: &Value) -> &str {
    item["key"].as_str().unwrap_or_default()
}

/// What a message calls it.
pub fn name(item: &Value) -> String {
    title(item).unwrap_or_else(|| key(item).to_owned()).chars().take(80).collect()
}

/// One for each file that has text, or else one for the abstract.
pub fn documents(
    item: &Value,
    files: &[(&str, Value)],
    on_notice: &dyn Fn(Failure),
) -> Vec<Document> {
    let notice = |fault: &str, next_step: &str| {
        on_notice(Failure::new(
            FailureKind::Input,
            format!("“{}” {fault}.", name(item)),
            next_step,
        ));
    };
    let work = described(item);
    let mut documents: Vec<Document> = Vec::new();
    for (file, indexed) in files {
        let Some(text) = indexed["content"].as_str().filter(|text| !text.trim().is_empty()) else {
            continue;
        };
        if let Some(part) = indexed_part(indexed) {
            let advice =
                "Raise the limits under Settings, Search, in Zotero, or add the file itself.";
            notice(&format!("is cut short: Zotero indexed {part}"), advice);
        }
        let id = if documents.is_empty() { work.id.clone() } else { format!("{}/{file}", work.id) };
        let (text, page_starts) = paged(text);
        documents.push(Document { id, text, page_starts, ..work.clone() });
    }
    if documents.is_empty() {
        let summary = text_of(&item["data"]["abstractNote"]);
        if summary.is_none() {
            notice("was left out: it has no full text and no abstract", INDEXING_ADVICE);
        } else if !files.is_empty() {
            notice("has no full text, so only its abstract was read", INDEXING_ADVICE);
        }
        documents.extend(summary.map(|text| Document { text, ..work }));
    }
    documents
}

fn title(item: &Value) -> Option<String> {
    let title = ["title", "caseName", "nameOfAct"].iter().find_map(|f| text_of(&item["data"][f]));
    title.as_deref().map(without_markup)
}

fn described(item: &Value) -> Document {
    let data = &item["data"];
    let creators = data["creators"].as_array().into_iter().flatten();
    let authors = creators.filter(|creator| creator["creatorType"] != "editor").map(|creator| {
        let parts = ["firstName", "lastName", "name"].iter().filter_map(|f| text_of(&creator[f]));
        parts.collect::<Vec<_>>().join(" ")
    });
    let authors: Vec<_> = authors.filter(|author| !author.is_empty()).collect();
    let doi = text_of(&data["DOI"]).filter(|doi| doi.starts_with("10."));
    Document {
        id: format!("zotero:{}", key(item)),
        title: title(item).unwrap_or_default(),
        doi: doi.clone(),
        url: link_of(&data["url"]).or_else(|| link_of(&format!("https://doi.org/{}", doi?).into())),
        date: normal_date(&item["meta"]["parsedDate"]).or_else(|| normal_date(&data["date"])),
        source: PUBLISHER_FIELDS.iter().find_map(|field| text_of(&data[field])),
        authors: Some(authors).filter(|authors| !authors.is_empty()),
        licence: text_of(&data["rights"]),
        ..Document::default()
    }
}

/// Such as "100 of its 340 pages", if that is not all of it.
fn indexed_part(indexed: &Value) -> Option<String> {
    let counts =
        [("indexedPages", "totalPages", "pages"), ("indexedChars", "totalChars", "characters")];
    counts.iter().find_map(|(done, total, unit)| {
        let (done, total) = (indexed[done].as_u64()?, indexed[total].as_u64()?);
        (done < total).then(|| format!("{done} of its {total} {unit}"))
    })
}

fn paged(text: &str) -> (String, Option<Vec<u32>>) {
    let starts = text
        .split_inclusive(PAGE_BREAK)
        .scan(0, |next, page| Some(std::mem::replace(next, *next + utf16_len(page) as u32)));
    (text.replace(PAGE_BREAK, "\n"), text.contains(PAGE_BREAK).then(|| starts.collect()))
}
