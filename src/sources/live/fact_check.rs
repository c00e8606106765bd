//! Google's index of published fact checks. The claims in it are often false, so each is given only
//! inside one sentence that carries its rating.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::keywords::Keywords;
use super::{Api, LiveSettings, keyed_fields};
use crate::host::{FailureKind, Network, Request, Result};
use crate::library::Document;
use crate::sources::dates::normal_date;
use crate::sources::reading::{link_of, text_of};
use crate::sources::{Query, Source, SourceInfo};
use crate::text::{is_stop_word, sentences, terms, words};

/// A longer sentence could be cut into two passages, which would part a claim from its rating.
const LONGEST_FINDING_BYTES: usize = 600;
/// Google finds little for a long query.
const KEYWORDS_AT_FIRST: usize = 6;
const KEYWORDS_AT_LAST: usize = 3;
const TRUE_RATINGS: &[&str] = &["true", "correct", "accurate"];
const FALSE_RATINGS: &[&str] =
    &["false", "incorrect", "not true", "untrue", "wrong", "fake", "pants on fire", "hoax"];

pub struct FactCheck(Api);

impl FactCheck {
    pub fn info() -> SourceInfo {
        SourceInfo {
            kind: "google-fact-check",
            name: "Google Fact Check",
            about: "Finds what fact-checkers have already said about a claim.",
            receives: "Google is sent the keywords and language of each claim that you check.",
            origin: Some("https://factchecktools.googleapis.com"),
            fields: keyed_fields("Of a Google Cloud project with the Fact Check Tools API on."),
            ..SourceInfo::default()
        }
    }

    pub fn new(settings: &LiveSettings, network: &Network) -> Result<Self> {
        Api::new(&Self::info(), &["v1alpha1", "claims:search"], 3, settings, network).map(Self)
    }

    async fn reviews(&self, keywords: &str, query: &Query) -> Result<Vec<Document>> {
        let Api { service, key, .. } = &self.0;
        let url = self.0.url_with(&[
            ("query", keywords),
            ("languageCode", &query.language),
            ("pageSize", "10"),
            ("key", key.expose()),
        ]);
        let response = service.send(Request::get(url)).await?;
        if response.status == 400 && response.text().contains("API key") {
            let next_step = "Check the source's settings.";
            return Err(service.refusal(&response, FailureKind::Key, "refused the key", next_step));
        }
        let reply: Value = service.read(&response)?;
        if reply == json!({}) || reply["claims"].is_null() && reply["nextPageToken"].is_string() {
            return Ok(Vec::new());
        }
        let mut documents = Vec::new();
        for claim in service.list(&reply, "/claims")? {
            for review in claim["claimReview"].as_array().into_iter().flatten() {
                documents.extend(document(claim, review, query.text.as_str(), documents.len()));
            }
        }
        Ok(documents)
    }
}

#[async_trait(?Send)]
impl Source for FactCheck {
    fn name(&self) -> &str {
        self.0.service.name()
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let keywords = Keywords::of(query);
        let first = keywords.best(KEYWORDS_AT_FIRST).join(" ");
        let mut queries = vec![first, keywords.without_figures().best(KEYWORDS_AT_LAST).join(" ")];
        queries.dedup();
        for keywords in queries.iter().filter(|keywords| !keywords.is_empty()) {
            let found = self.reviews(keywords, query).await?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }
}

/// The review's own headline is not used, since it often repeats the claim as if it were so.
fn document(claim: &Value, review: &Value, sought: &str, number: usize) -> Option<Document> {
    let url = link_of(&review["url"])?;
    let publisher = &review["publisher"];
    let publisher = text_of(&publisher["name"]).or_else(|| text_of(&publisher["site"]))?;
    let claim = as_clause(&text_of(&claim["text"])?);
    let rating = as_clause(&text_of(&review["textualRating"])?);
    let is_among = |ratings: &[&str]| ratings.contains(&rating.to_lowercase().as_str());
    let text = if is_among(TRUE_RATINGS) {
        format!("{publisher} gave the rating “{rating}” to the claim that {claim}.")
    } else if !shares_specifics(&claim, sought) {
        return None;
    } else if is_among(FALSE_RATINGS) {
        format!("It is not true that {claim}, says {publisher}, whose rating is “{rating}”.")
    } else {
        format!("{publisher} gave the rating “{rating}” when asked whether or not {claim}.")
    };
    (text.len() <= LONGEST_FINDING_BYTES && sentences(&text).len() == 1).then(|| Document {
        id: format!("{url}#review-{}", number + 1),
        title: format!("Fact check by {publisher}"),
        text,
        url: Some(url),
        date: normal_date(&review["reviewDate"]),
        source: Some(publisher),
        ..Document::default()
    })
}

/// Text of several sentences as a part of one.
fn as_clause(text: &str) -> String {
    let text = text.replace(['"', '“', '”'], "").split_whitespace().collect::<Vec<_>>().join(" ");
    let parts =
        sentences(&text).into_iter().map(|span| text[span].trim_end_matches(['.', '!', '?']));
    parts.collect::<Vec<_>>().join(" and ")
}

/// That one figure or name is wrong says nothing of another, yet it would read as a contradiction.
fn shares_specifics(reviewed: &str, sought: &str) -> bool {
    let sought: Vec<String> = terms(sought).collect();
    words(reviewed)
        .enumerate()
        .filter(|(index, word)| {
            let is_name = *index > 0 && word.is_capitalised() && !is_stop_word(word.text);
            is_name || word.text.contains(char::is_numeric)
        })
        .flat_map(|(_, word)| terms(word.text))
        .all(|term| sought.contains(&term))
}
