//! Articles from the Guardian's Open Platform.

use std::time::Duration;

use async_trait::async_trait;
use serde_json::Value;

use super::keywords::Keywords;
use super::{Api, LiveSettings, RESULTS, keyed_fields};
use crate::host::{Network, Request, Result};
use crate::library::Document;
use crate::sources::dates::normal_date;
use crate::sources::reading::{link_of, text_of};
use crate::sources::{Query, Source, SourceInfo};

const NAME: &str = "The Guardian";
const TERMS: &str = "The Guardian's terms are reported to forbid using its content with AI or for \
    text analysis, which is what Plumbline does, so you may need a separate licence. A free key is \
    for non-commercial use, articles must be credited and linked, and their text may be kept for \
    24 hours at most. Read the terms before you switch this on.";

const LICENCE: &str = "Powered by the Guardian. Keep for 24 hours at most.";

pub struct Guardian(Api);

impl Guardian {
    pub const LONGEST_KEEP: Duration = Duration::from_hours(24);

    pub fn info() -> SourceInfo {
        SourceInfo {
            kind: "guardian",
            name: NAME,
            about: "The newspaper's articles, in full.",
            receives: "The Guardian is sent the keywords of each claim that you check.",
            terms: Some(TERMS),
            terms_url: Some("https://www.theguardian.com/open-platform/terms-and-conditions"),
            origin: Some("https://content.guardianapis.com"),
            fields: keyed_fields("From open-platform.theguardian.com."),
            ..SourceInfo::default()
        }
    }

    /// A free key allows one call a second, so calls take turns.
    pub fn new(settings: &LiveSettings, network: &Network) -> Result<Self> {
        Api::new(&Self::info(), &["search"], 1, settings, network).map(Self)
    }
}

#[async_trait(?Send)]
impl Source for Guardian {
    fn name(&self) -> &str {
        NAME
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let Api { service, key, .. } = &self.0;
        let keywords = Keywords::of(query).all().join(" ");
        if keywords.is_empty() {
            return Ok(Vec::new());
        }
        let url = self.0.url_with(&[
            ("q", &keywords),
            // Leaves out live blogs, which are very long.
            ("type", "article"),
            ("order-by", "relevance"),
            ("show-fields", "bodyText,byline"),
            ("page-size", &RESULTS.to_string()),
            ("api-key", key.expose()),
        ]);
        let reply = service.read(&service.send(Request::get(url)).await?)?;
        Ok(service.list(&reply, "/response/results")?.iter().filter_map(document).collect())
    }
}

fn document(article: &Value) -> Option<Document> {
    Some(Document {
        id: format!("guardian:{}", article["id"].as_str()?),
        title: text_of(&article["webTitle"]).unwrap_or_default(),
        text: text_of(&article["fields"]["bodyText"])?,
        url: link_of(&article["webUrl"]),
        date: normal_date(&article["webPublicationDate"]),
        source: Some(NAME.to_owned()),
        authors: text_of(&article["fields"]["byline"]).map(|byline| vec![byline]),
        licence: Some(LICENCE.to_owned()),
        ..Document::default()
    })
}

/// The Guardian's terms forbid keeping its text, so a stored report has only the quoted words of it.
pub fn shorten_for_keeping(report: &mut Value) {
    match report {
        Value::Object(fields) if fields.get("licence").is_some_and(|it| it == LICENCE) => {
            if fields.contains_key("passage") {
                report["passage"] = report["quote"].clone();
                report["passage_start"] = report["start"].clone();
            }
            (report["before"], report["after"]) = ("".into(), "".into());
        }
        Value::Object(fields) => fields.values_mut().for_each(shorten_for_keeping),
        Value::Array(items) => items.iter_mut().for_each(shorten_for_keeping),
        _ => {}
    }
}
