//! Who a source is, how that is known, and how much it counts. Nothing here is about politics.

mod address;
mod domains;
#[cfg(test)]
mod fuzz;
mod kind;
mod profile;
mod statements;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use async_lock::OnceCell;
use jiff::civil::Date;

pub use domains::{DomainList, DomainNote, Standing};
pub use profile::{Fact, SourceProfile};

use crate::host::Failure;
use crate::library::Document;
use crate::privacy::Gate;
use crate::sources::Crossref;
pub use kind::SourceKind;
use profile::Lookup;

type Profiled = (Rc<SourceProfile>, Option<Failure>);
type Shared = Rc<OnceCell<Profiled>>;

/// One is made for each job, and looks each document up once.
#[derive(Default)]
pub struct Profiler {
    pub domains: DomainList,
    pub crossref: Option<Crossref>,
    /// The day on which a source's age is taken. By default, today.
    pub as_of: Option<Date>,
    profiles: RefCell<HashMap<(String, usize), Shared>>,
    blocked: RefCell<BTreeSet<String>>,
}

impl Profiler {
    pub fn new(domains: DomainList, crossref: Option<Crossref>) -> Self {
        Self { domains, crossref, ..Self::default() }
    }

    /// Remembers what it kept out, for the report's disclosure.
    pub fn admits(&self, document: &Document) -> bool {
        let note = address::domain_of(document).and_then(|domain| self.domains.note_on(&domain));
        let blocked = note.filter(|note| note.standing == Some(Standing::Blocked));
        self.blocked.borrow_mut().extend(blocked.map(|note| note.domain.clone()));
        blocked.is_none()
    }

    pub fn blocked(&self) -> Vec<String> {
        self.blocked.borrow().iter().cloned().collect()
    }

    /// With the failure of a look-up, which leaves some of the profile unknown.
    pub async fn profile(&self, document: &Document, gate: &Gate, today: Date) -> Profiled {
        // Two sources may use one id.
        let key = (format!("{} {:?}", document.id, document.url), document.text.len());
        let cell = self.profiles.borrow_mut().entry(key).or_default().clone();
        let work_out = async || {
            let lookup = self.look_up(document, gate).await;
            let failure =
                if let Lookup::Failed(_, failure) = &lookup { Some(failure.clone()) } else { None };
            (
                Rc::new(SourceProfile::of(
                    document,
                    &self.domains,
                    &lookup,
                    self.as_of.unwrap_or(today),
                )),
                failure,
            )
        };
        cell.get_or_init(work_out).await.clone()
    }

    async fn look_up(&self, document: &Document, gate: &Gate) -> Lookup {
        let (stated, printed) = (address::doi_of(document), statements::printed_doi(document));
        let Some(doi) = stated.clone().or(printed) else { return Lookup::NoDoi };
        let Some(crossref) = self.crossref.as_ref().filter(|_| !document.is_interview()) else {
            return stated.map_or(Lookup::NoDoi, Lookup::NotAsked);
        };
        let asking = async {
            gate.admit_link(&format!("https://doi.org/{doi}")).await?;
            crossref.work(&doi).await
        };
        match asking.await {
            // A DOI on a first page may be that of a paper which the document only discusses.
            Ok(Some(work)) if stated.is_some() || statements::opens_with(document, &work.title) => {
                Lookup::Found(doi, work)
            }
            Ok(_) => stated.map_or(Lookup::NoDoi, Lookup::Unknown),
            Err(failure) => Lookup::Failed(doi, failure),
        }
    }
}
