//! What Crossref has on record for a DOI: its kind, its funders, and its retractions and corrections.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

use super::reading::{text_of, without_markup};
use super::service::{Service, below, given};
use crate::host::{Network, Request, Result};

const ORIGIN: &str = "https://api.crossref.org";
const MOST_LISTED: usize = 20;

/// Crossref is sent the DOI of each paper that a check finds relevant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CrossrefSettings {
    /// An e-mail address, for which Crossref allows more requests.
    pub mailto: Option<String>,
    /// A proxy that stands in for the service's origin.
    pub url: Option<String>,
}

pub struct Crossref {
    service: Service,
    base: Url,
}

pub struct Work {
    pub title: String,
    /// Such as `journal-article`.
    pub kind: String,
    pub funders: Vec<String>,
    /// Oldest first.
    pub updates: Vec<Update>,
}

#[derive(PartialEq)]
pub struct Update {
    /// Such as `correction` or `expression_of_concern`.
    pub kind: String,
    pub date: Option<String>,
}

impl Crossref {
    pub fn new(settings: &CrossrefSettings, network: &Network) -> Result<Self> {
        let mailto = given(&settings.mailto);
        let service = Service::new("Crossref", network, if mailto.is_some() { 3 } else { 1 });
        let mut base = service.address(given(&settings.url).unwrap_or(ORIGIN), ORIGIN)?;
        if let Some(mailto) = mailto {
            base.query_pairs_mut().append_pair("mailto", mailto);
        }
        Ok(Self { service, base })
    }

    /// `None` also for a valid DOI of another agency, such as arXiv's.
    pub async fn work(&self, doi: &str) -> Result<Option<Work>> {
        let response = self.service.send(Request::get(below(&self.base, &["works", doi]))).await?;
        if response.status == 404 {
            return Ok(None);
        }
        let reply: Value = self.service.read(&response)?;
        let work = &reply["message"];
        if !work["DOI"].is_string() {
            return Err(self.service.unreadable());
        }
        let list = |name: &str| work[name].as_array().into_iter().flatten().take(MOST_LISTED);
        let mut funders: Vec<_> =
            list("funder").filter_map(|funder| text_of(&funder["name"])).collect();
        funders.dedup();
        // `update-to` is on the notice. The paper itself has `updated-by`.
        let mut updates: Vec<Update> = Vec::new();
        for update in work["updated-by"].as_array().into_iter().flatten().filter_map(update) {
            if !updates.contains(&update) {
                updates.insert(updates.partition_point(|other| other.date <= update.date), update);
            }
        }
        Ok(Some(Work {
            title: without_markup(work["title"][0].as_str().unwrap_or_default()),
            kind: text_of(&work["type"]).unwrap_or_default(),
            funders,
            updates,
        }))
    }
}

impl Work {
    pub fn is_retracted(&self) -> bool {
        self.stands_under(&["retraction", "withdrawal", "removal"])
    }

    pub fn is_in_doubt(&self) -> bool {
        self.stands_under(&["expression_of_concern", "partial_retraction"])
    }

    /// Only a reinstatement that is known to be later lifts a notice.
    fn stands_under(&self, kinds: &[&str]) -> bool {
        let reinstated = self.updates.iter().rfind(|update| update.kind == "reinstatement");
        let is_lifted = |notice: &Update| {
            notice.date.is_some() && reinstated.is_some_and(|it| it.date > notice.date)
        };
        self.updates
            .iter()
            .any(|update| kinds.contains(&update.kind.as_str()) && !is_lifted(update))
    }
}

fn update(entry: &Value) -> Option<Update> {
    let parts = entry["updated"]["date-parts"][0].as_array().into_iter().flatten();
    let parts: Vec<_> =
        parts.map_while(Value::as_u64).take(3).map(|part| format!("{part:02}")).collect();
    Some(Update {
        kind: text_of(&entry["type"])?.to_lowercase().replace(['-', ' '], "_"),
        date: (!parts.is_empty()).then(|| parts.join("-")),
    })
}
