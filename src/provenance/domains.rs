//! What the user has said of each domain. A newsroom shares the list as a file.

use serde::{Deserialize, Serialize};
use url::Url;

use super::SourceKind;
use super::address::host_of;
use crate::host::{Failure, FailureKind, Result, Storage, read_json, write_json};

const KEY: &str = "domains";
const VERSION: u32 = 1;
const MOST_DOMAINS: usize = 20_000;
const LONGEST_NOTE: usize = 500;

/// Stored, and shared, in this form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DomainList {
    pub version: u32,
    /// In alphabetical order.
    pub domains: Vec<DomainNote>,
}

/// It covers the domain's subdomains too, unless one has a note of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct DomainNote {
    pub domain: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standing: Option<Standing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<SourceKind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stance: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Trusted,
    Demoted,
    Blocked,
}

impl Default for DomainList {
    fn default() -> Self {
        Self { version: VERSION, domains: Vec::new() }
    }
}

impl DomainList {
    pub async fn load(storage: &dyn Storage) -> Result<Self> {
        Self::stored(storage.get(KEY).await?.as_deref())
    }

    /// Each note replaces the one on its domain, and an empty one removes it. All or none are taken.
    pub async fn change(storage: &dyn Storage, notes: Vec<DomainNote>) -> Result<Self> {
        let notes = notes.into_iter().map(DomainNote::tidied).collect::<Result<Vec<_>>>()?;
        loop {
            let stored = storage.get(KEY).await?;
            let mut list = Self::stored(stored.as_deref())?;
            notes.iter().for_each(|note| list.set(note.clone()));
            if list.domains.len() > MOST_DOMAINS {
                return Err(refusal(format!("A list holds at most {MOST_DOMAINS} domains.")));
            }
            let bytes = write_json(&list);
            if storage.swap(KEY, stored.as_deref(), &bytes).await? {
                return Ok(list);
            }
        }
    }

    /// Reads a shared file.
    pub fn parse(file: &str) -> Result<Self> {
        let unfit = |error| refusal(format!("This is not a list of domains: {error}."));
        let value: serde_json::Value =
            read_json(file.trim_start_matches('\u{feff}')).map_err(unfit)?;
        if value["version"].as_u64().is_some_and(|version| version > VERSION.into()) {
            let message = "This list of domains is from a later version of Plumbline.";
            return Err(Failure::new(FailureKind::Input, message, "Update Plumbline."));
        }
        serde_json::from_value(value).map_err(unfit)
    }

    /// The note on the domain, or else on the nearest domain above it.
    pub fn note_on(&self, domain: &str) -> Option<&DomainNote> {
        super::address::with_parents(domain)
            .find_map(|domain| Some(&self.domains[self.place_of(domain).ok()?]))
    }

    fn stored(bytes: Option<&[u8]>) -> Result<Self> {
        let Some(bytes) = bytes else { return Ok(Self::default()) };
        Self::parse(&String::from_utf8_lossy(bytes)).map_err(|failure| Failure {
            kind: FailureKind::Storage,
            message: format!("The stored list of domains cannot be read. {}", failure.message),
            ..failure
        })
    }

    fn place_of(&self, domain: &str) -> Result<usize, usize> {
        self.domains.binary_search_by(|note| note.domain.as_str().cmp(domain))
    }

    fn set(&mut self, note: DomainNote) {
        let is_empty = note == DomainNote { domain: note.domain.clone(), ..DomainNote::default() };
        match (self.place_of(&note.domain), is_empty) {
            (Ok(place), true) => drop(self.domains.remove(place)),
            (Ok(place), false) => self.domains[place] = note,
            (Err(place), false) => self.domains.insert(place, note),
            (Err(_), true) => {}
        }
    }
}

impl DomainNote {
    /// People paste whole addresses, and write `*.example.org`.
    fn tidied(self) -> Result<Self> {
        let given = self.domain.trim();
        let bare =
            given.split_once("://").map_or(given, |(_, rest)| rest).trim_start_matches(['*', '.']);
        let host_in = |text: &str| host_of(&Url::parse(&format!("https://{text}")).ok()?);
        let is_label = |label: &str| {
            !label.is_empty()
                && label.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        let domain = host_in(bare)
            .filter(|host| host.split('.').all(is_label))
            // Otherwise the list could not be imported again.
            .filter(|host| host_in(host).as_ref() == Some(host));
        let shown: String = given.chars().take(80).collect();
        let domain = domain
            .ok_or_else(|| refusal(format!("“{shown}” is not a domain, such as example.org.")))?;
        let tidy = |text: Option<String>| match text.as_deref().map(str::trim) {
            Some(text) if text.chars().count() > LONGEST_NOTE => {
                Err(refusal(format!("A note on {domain} has over {LONGEST_NOTE} characters.")))
            }
            text => Ok(text.filter(|text| !text.is_empty()).map(str::to_owned)),
        };
        Ok(Self { owner: tidy(self.owner)?, stance: tidy(self.stance)?, domain, ..self })
    }
}

fn refusal(message: String) -> Failure {
    Failure::new(FailureKind::Input, message, "Correct it and try again. The list is unchanged.")
}
