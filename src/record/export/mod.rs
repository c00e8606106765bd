//! Reports as files. In every format, text stays text.

mod claim_review;
mod comments;
mod consent;
mod csv;
mod draft;
mod findings;
mod html;
mod markdown;
mod outline;
mod plain;
mod proceedings;
mod references;

use serde::{Deserialize, Serialize};
use serde_json::json;

use comments::Commented;
pub use consent::private_sources;

use super::entry::{Entry, VERSION};
use super::private::remove_paths;
use super::story::WordFile;
use crate::host::{Failure, Result};
use crate::record::report::refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ExportFormat"))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// A verdict with its quote and link, for the clipboard.
    Text,
    Markdown,
    Html,
    Json,
    Csv,
    Ris,
    Bibtex,
    ClaimReview,
    /// A draft with a comment on each finding that does not agree.
    Docx,
}

/// Who publishes a ClaimReview, and where.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Imprint {
    pub organisation: Option<String>,
    /// The address of the published fact check.
    pub url: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExportFile {
    pub name: String,
    pub media_type: String,
    /// Empty for a Word file.
    pub text: String,
    /// What a Word file is made of, by `contentOf` in `pkg/files/content-of.ts`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub word: Option<Commented>,
}

/// `original` is the Word file that a draft came as.
pub fn export(
    entries: &[Entry],
    format: Format,
    imprint: &Imprint,
    original: Option<WordFile>,
) -> Result<ExportFile> {
    let mut json = json!(entries);
    remove_paths(&mut json);
    let entries = &serde_json::from_value::<Vec<Entry>>(json).map_err(Failure::internal)?[..];
    let Some(first) = entries.first() else {
        return Err(refusal("There is nothing to export.", "Choose a result first."));
    };
    let word = (format == Format::Docx).then(|| comments::of(entries, original)).transpose()?;
    // Word refuses a file with macros under the other ending.
    let copied = word.as_ref().and_then(|it| it.original.as_ref());
    let has_macros = copied.is_some_and(|it| it.name.to_lowercase().ends_with(".docm"));
    let (extension, media_type, text) = match format {
        Format::Text => ("txt", "text/plain", plain::write(entries)),
        Format::Markdown => ("md", "text/markdown", markdown::write(&outline::of(entries))),
        Format::Html => ("html", "text/html", html::write(&outline::of(entries))),
        Format::Json => (
            "json",
            "application/json",
            format!("{:#}\n", json!({"version": VERSION, "entries": entries})),
        ),
        Format::Csv => ("csv", "text/csv", csv::write(entries)),
        Format::Ris => ("ris", "application/x-research-info-systems", references::ris(entries)?),
        Format::Bibtex => ("bib", "application/x-bibtex", references::bibtex(entries)?),
        Format::Docx if has_macros => ("docm", comments::MEDIA_TYPE_WITH_MACROS, String::new()),
        Format::Docx => ("docx", comments::MEDIA_TYPE, String::new()),
        Format::ClaimReview => {
            ("jsonld", "application/ld+json", claim_review::write(entries, imprint)?)
        }
    };
    let words = first
        .report
        .subject()
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let stem: Vec<_> = ["plumbline"]
        .into_iter()
        .chain(words.take(if entries.len() == 1 { 5 } else { 0 }))
        .collect();
    let stem: String = stem.join("-").to_lowercase().chars().take(80).collect();
    Ok(ExportFile {
        name: format!("{stem}.{extension}"),
        media_type: media_type.to_owned(),
        text,
        word,
    })
}

/// On one line, and without the characters that reorder or control what follows.
fn one_line(text: &str) -> String {
    let is_hidden =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spaced = text.chars().filter(|&c| c.is_whitespace() || !is_hidden(c));
    let mut line = String::with_capacity(text.len());
    for c in spaced.map(|c| if c.is_whitespace() { ' ' } else { c }) {
        if c != ' ' || !line.ends_with(' ') {
            line.push(c);
        }
    }
    line
}

/// A report may come from anyone, so its links are read again.
fn web_link(link: Option<&str>) -> Option<String> {
    let url = url::Url::parse(link?).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    Some(url.into())
}
