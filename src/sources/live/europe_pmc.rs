//! Abstracts of life-science papers, from Europe PMC.

use async_trait::async_trait;
use serde_json::Value;

use super::keywords::Keywords;
use super::{Api, LiveSettings, proxy_field};
use crate::host::{Network, Request, Result};
use crate::library::Document;
use crate::sources::dates::normal_date;
use crate::sources::reading::{text_of, without_markup};
use crate::sources::{Query, Source, SourceInfo};

pub struct EuropePmc(Api);

impl EuropePmc {
    pub fn info() -> SourceInfo {
        SourceInfo {
            kind: "europe-pmc",
            name: "Europe PMC",
            about: "Abstracts of papers in medicine and the life sciences, with no key.",
            receives: "Europe PMC is sent the keywords of each claim that you check.",
            origin: Some("https://www.ebi.ac.uk"),
            fields: vec![proxy_field()],
            ..SourceInfo::default()
        }
    }

    pub fn new(settings: &LiveSettings, network: &Network) -> Result<Self> {
        let path = ["europepmc", "webservices", "rest", "search"];
        Api::new(&Self::info(), &path, 3, settings, network).map(Self)
    }

    async fn papers(&self, words: &str) -> Result<Vec<Document>> {
        let service = &self.0.service;
        let url = self.0.url_with(&[
            ("query", &format!("({words}) AND HAS_ABSTRACT:y")),
            ("format", "json"),
            ("resultType", "core"),
            ("pageSize", "8"),
        ]);
        let reply = service.read(&service.send(Request::get(url)).await?)?;
        let papers = service.list(&reply, "/resultList/result")?.iter();
        Ok(papers.filter(|paper| !is_retracted(paper)).filter_map(document).collect())
    }
}

#[async_trait(?Send)]
impl Source for EuropePmc {
    fn name(&self) -> &str {
        self.0.service.name()
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let keywords = Keywords::of(query);
        let keywords = keywords.all();
        if keywords.is_empty() {
            return Ok(Vec::new());
        }
        let with_every_word = self.papers(&keywords.join(" AND ")).await?;
        if with_every_word.is_empty() && keywords.len() > 1 {
            return self.papers(&keywords.join(" OR ")).await;
        }
        Ok(with_every_word)
    }
}

fn is_retracted(paper: &Value) -> bool {
    let is = |value: &Value, words| value.as_str().is_some_and(|v| v.eq_ignore_ascii_case(words));
    let list = |pointer| paper.pointer(pointer).and_then(Value::as_array).into_iter().flatten();
    list("/pubTypeList/pubType").any(|kind| is(kind, "Retracted Publication"))
        || list("/commentCorrectionList/commentCorrection")
            .any(|note| is(&note["type"], "Retraction in"))
}

fn document(paper: &Value) -> Option<Document> {
    let (database, id) = (paper["source"].as_str()?, paper["id"].as_str()?);
    let journal = match database {
        "PPR" => Some("Preprint, not peer-reviewed".to_owned()),
        _ => text_of(&paper["journalInfo"]["journal"]["title"]),
    };
    let names = |list: &str| list.trim_end_matches('.').split(", ").map(str::to_owned).collect();
    Some(Document {
        id: format!("europe-pmc:{database}:{id}"),
        title: without_markup(paper["title"].as_str().unwrap_or_default()),
        text: without_markup(paper["abstractText"].as_str()?),
        url: Some(format!("https://europepmc.org/article/{database}/{id}")),
        date: normal_date(&paper["firstPublicationDate"])
            .or_else(|| normal_date(&paper["pubYear"])),
        source: journal,
        authors: paper["authorString"].as_str().map(names),
        doi: text_of(&paper["doi"]),
        licence: text_of(&paper["license"]),
        ..Document::default()
    })
}
