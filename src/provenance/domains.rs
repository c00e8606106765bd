//! What the user has said of each domain. A newsroom shares the list as a file.

use serde::{Deserialize, Serialize};
use url::Url;

use super::SourceKind;
use super::address::host_of;
use crate::host::{Failure, FailureKind, Result, Storage, write_json};

const KEY: &str = "domains";
/// Where a damaged list is kept once an import has taken its place.
const DAMAGED_KEY: &str = "domains.damaged";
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
        Self::stored(storage, storage.get(KEY).await?.as_deref())
    }

    /// Each note replaces the one on its domain, and an empty one removes it. All or none are taken.
    pub async fn change(storage: &dyn Storage, notes: Vec<DomainNote>) -> Result<Self> {
        Self::write(storage, notes, false).await
    }

    /// Takes a shared file's notes. It is also the way back from a damaged list.
    pub async fn import(storage: &dyn Storage, file: &str) -> Result<Self> {
        Self::write(storage, Self::parse(file)?.domains, true).await
    }

    async fn write(storage: &dyn Storage, notes: Vec<DomainNote>, mends: bool) -> Result<Self> {
        let notes = notes.into_iter().map(DomainNote::tidied).collect::<Result<Vec<_>>>()?;
        loop {
            let stored = storage.get(KEY).await?;
            let mut list = match (Self::stored(storage, stored.as_deref()), &stored) {
                (Err(_), Some(damaged)) if mends && !is_later(damaged) => {
                    storage.put(DAMAGED_KEY, damaged).await?;
                    Self::default()
                }
                (list, _) => list?,
            };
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
        let file = file.trim_start_matches('\u{feff}');
        if is_later(file.as_bytes()) {
            let message = "This list of domains is from a later version of Plumbline.";
            return Err(Failure::new(FailureKind::Input, message, "Update Plumbline."));
        }
        serde_json::from_str(file)
            .map_err(|error| refusal(format!("This is not a list of domains: {error}.")))
    }

    /// The note on the domain, or else on the nearest domain above it.
    pub fn note_on(&self, domain: &str) -> Option<&DomainNote> {
        super::address::with_parents(domain)
            .find_map(|domain| Some(&self.domains[self.place_of(domain).ok()?]))
    }

    fn stored(storage: &dyn Storage, bytes: Option<&[u8]>) -> Result<Self> {
        let Some(bytes) = bytes else { return Ok(Self::default()) };
        Self::parse(&String::from_utf8_lossy(bytes)).map_err(|_| {
            let (fault, next_step) = match (is_later(bytes), storage.path_of(KEY)) {
                (true, _) => ("is from a later version of Plumbline", "Update Plumbline."),
                (_, Some(_)) => (
                    "is damaged, so blocked domains are not known",
                    "Restore the file from a backup, run \"plumbline domains import\" on a shared \
                     list, or delete the file to start with an empty list.",
                ),
                (_, None) => (
                    "is damaged, so blocked domains are not known",
                    "Import a list of domains in the settings, which takes its place.",
                ),
            };
            let message = format!("The stored list of domains {fault}.");
            storage.naming(KEY, Failure::new(FailureKind::Storage, message, next_step))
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

fn is_later(file: &[u8]) -> bool {
    let version = serde_json::from_slice::<serde_json::Value>(file)
        .ok()
        .and_then(|it| it["version"].as_u64());
    version > Some(VERSION.into())
}

fn refusal(message: String) -> Failure {
    Failure::new(FailureKind::Input, message, "Correct it and try again. The list is unchanged.")
}
