//! Field mapping: which member of an endpoint's row holds which part of a document.

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::EndpointSettings;
use crate::host::{Failure, FailureKind, Result};
use crate::library::Document;
use crate::sources::dates::normal_date;
use crate::sources::description::SourceField;
use crate::sources::reading::{link_of, text_of};
use crate::sources::service::{Service, given};
use crate::structure::picture_of;

const LAST_PAGE: u64 = 100_000;
/// Only a row that was read from a picture has this list.
pub const DOUBTFUL_FIELD: &str = "doubtful_words";
const MOST_DOUBTFUL: usize = 500;

pub struct RowFields {
    id: String,
    pub text: String,
    pub title: String,
    url: String,
    date: String,
    source: String,
}

impl RowFields {
    pub fn new(settings: &EndpointSettings) -> Self {
        let or = |setting, default| given(setting).unwrap_or(default).to_owned();
        Self {
            id: or(&settings.id_field, "id"),
            text: or(&settings.text_field, "text"),
            title: or(&settings.title_field, "title"),
            url: or(&settings.url_field, "url"),
            date: or(&settings.date_field, "date"),
            source: or(&settings.source_field, "source"),
        }
    }

    pub fn form() -> impl Iterator<Item = SourceField> {
        let fields = [
            ("id_field", "Id field"),
            ("text_field", "Text field"),
            ("title_field", "Title field"),
            ("url_field", "Link field"),
            ("date_field", "Publication date field"),
            ("source_field", "Publisher field"),
        ];
        fields.into_iter().map(|(name, label)| {
            SourceField::text(name, label).or(name.trim_end_matches("_field")).advanced()
        })
    }

    /// Every member that is read.
    pub fn names(&self) -> [&str; 9] {
        let Self { text, title, url, date, source, .. } = self;
        [text, title, url, date, source, "authors", "licence", "page", DOUBTFUL_FIELD]
    }

    /// Rows that all lack text are a wrong mapping, not a search that found nothing.
    pub fn documents(&self, rows: &[Value], service: &Service) -> Result<Vec<Document>> {
        let document = |row| self.document(member(row, &self.id), member(row, &self.text), row);
        let documents: Vec<_> = rows.iter().filter_map(document).collect();
        if documents.is_empty() && !rows.is_empty() {
            return Err(self.no_text(service));
        }
        Ok(documents)
    }

    pub fn no_text(&self, service: &Service) -> Failure {
        let cause = format!("has no text in the field “{}”", self.text);
        service.failure(FailureKind::Settings, &cause, "Name the right text field in its settings.")
    }

    pub fn document(&self, id: &Value, text: &Value, row: &Value) -> Option<Document> {
        let text = Some(strings(text).join("\n\n")).filter(|text| !text.is_empty())?;
        let id = text_of(id).or_else(|| id.as_number().map(ToString::to_string));
        let one = |name| {
            let value = member(row, name);
            value.get(0).unwrap_or(value)
        };
        let page = row["page"].as_u64().filter(|page| (1..=LAST_PAGE).contains(page));
        let picture = row[DOUBTFUL_FIELD].as_array().map(|words| {
            let words: Vec<_> = words.iter().take(MOST_DOUBTFUL).filter_map(text_of).collect();
            picture_of(&text, &words)
        });
        Some(Document {
            id: id.unwrap_or_else(|| format!("{:016x}", xxh3_64(text.as_bytes()))),
            title: text_of(one(&self.title)).unwrap_or_default(),
            text,
            url: link_of(one(&self.url)),
            date: normal_date(one(&self.date)),
            source: text_of(one(&self.source)),
            authors: Some(strings(&row["authors"])).filter(|authors| !authors.is_empty()),
            licence: text_of(&row["licence"]),
            // The pages before this row's are empty here.
            page_starts: page.map(|page| vec![0; page as usize]),
            blocks: picture.map(|block| vec![block]),
            ..Document::default()
        })
    }
}

/// A name with dots is a member of that name, or else a path.
pub fn member<'a>(row: &'a Value, name: &str) -> &'a Value {
    row.get(name).unwrap_or_else(|| name.split('.').fold(row, |value, step| &value[step]))
}

fn strings(value: &Value) -> Vec<String> {
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    values.iter().filter_map(text_of).collect()
}
