//! What the gates of all jobs share: the stored map, and the interviews that it must cover.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use async_trait::async_trait;
use serde::Serialize;
use sha2::{Digest, Sha256};
use tiny_sort::stable::sort;

use super::NameCorrection;
use super::finding::{Part, find};
use super::name::Name;
use super::public::PublicList;
use super::register::{Identity, REGISTER_KEY, Register};
use crate::host::{Failure, FailureKind, Result, Storage};
use crate::models::Models;

/// An attempt fails only because another writer got through.
const ATTEMPTS: usize = 200;

/// A document whose names are protected wherever they turn up.
pub struct Interview {
    pub(super) digest: String,
    pub(super) texts: Vec<String>,
}

impl Interview {
    pub fn new(texts: Vec<String>) -> Self {
        Self { digest: digest(&texts.join("\0")), texts }
    }
}

#[async_trait(?Send)]
pub trait Interviews {
    /// As they are now, since one may be added while a job runs.
    async fn all(&self) -> Result<Vec<Rc<Interview>>>;
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Names {
    pub names: Vec<NameInfo>,
    /// Words that the user wants left as they are.
    pub verbatim: Vec<String>,
    /// `*` at either end of one stands for any words.
    pub public_institutions: Vec<String>,
    pub interviews: usize,
    /// The interviews whose names are not listed yet. `find_names` reads them.
    pub unread_interviews: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NameInfo {
    #[serde(flatten)]
    pub identity: Identity,
    /// Whether it is hidden under the present settings and library.
    pub is_protected: bool,
}

pub struct Vault {
    storage: Rc<dyn Storage>,
    pub(super) interviews: Rc<dyn Interviews>,
    /// The names in each part of an interview, for a job that was cancelled or may store nothing.
    read_parts: RefCell<BTreeMap<String, Vec<Name>>>,
}

impl Vault {
    pub fn new(storage: Rc<dyn Storage>, interviews: Rc<dyn Interviews>) -> Self {
        Self { storage, interviews, read_parts: RefCell::default() }
    }

    /// Changes with each correction and each interview, and not when a name is merely found.
    pub async fn state(&self) -> Result<String> {
        let interviews = self.interviews.all().await?;
        let mut digests: Vec<_> = interviews.iter().map(|one| one.digest.as_str()).collect();
        sort(&mut digests);
        Ok(format!("{} {}", self.read().await?.corrections, digest(&digests.concat())))
    }

    pub async fn correct(&self, correction: &NameCorrection) -> Result<()> {
        self.read_parts.take();
        self.update(&|register| register.correct(correction)).await.map(drop)
    }

    pub async fn names(&self, hides_all_known: bool) -> Result<Names> {
        let (register, interviews) = (self.read().await?, self.interviews.all().await?);
        let read: Vec<_> =
            interviews.iter().filter_map(|one| register.interviews.get(&one.digest)).collect();
        let found = read.iter().copied().flatten().map(|name| name.text.as_str());
        let known =
            register.identities.iter().filter(|_| hides_all_known).map(|one| one.forms[0].as_str());
        let forms = found.chain(known).collect();
        let public_institutions = register.public_institutions();
        let public = PublicList::new(&public_institutions);
        let info = |one: &Identity| NameInfo {
            identity: one.clone(),
            is_protected: register.is_current(one, &forms, &public),
        };
        Ok(Names {
            names: register.identities.iter().map(info).collect(),
            verbatim: register.verbatim.clone(),
            public_institutions,
            interviews: interviews.len(),
            unread_interviews: interviews.len() - read.len(),
        })
    }

    pub(super) async fn names_in(&self, models: &dyn Models, part: &Part) -> Result<Vec<Name>> {
        let key = digest(&part.text);
        if let Some(names) = self.read_parts.borrow().get(&key) {
            return Ok(names.clone());
        }
        let names = find(models, part).await?;
        self.read_parts.borrow_mut().insert(key, names.clone());
        Ok(names)
    }

    pub(super) async fn read(&self) -> Result<Register> {
        self.decode(self.storage.get(REGISTER_KEY).await?.as_deref())
    }

    fn decode(&self, stored: Option<&[u8]>) -> Result<Register> {
        Register::decode(stored).map_err(|failure| self.storage.naming(REGISTER_KEY, failure))
    }

    /// `change` is asked again if another process writes first, so no pseudonym is given twice.
    pub(super) async fn update(
        &self,
        change: &dyn Fn(&mut Register) -> Result<()>,
    ) -> Result<Register> {
        for _ in 0..ATTEMPTS {
            let stored = self.storage.get(REGISTER_KEY).await?;
            let before = self.decode(stored.as_deref())?;
            let mut register = before.clone();
            change(&mut register)?;
            if register == before
                || self.storage.swap(REGISTER_KEY, stored.as_deref(), &register.encode()?).await?
            {
                return Ok(register);
            }
        }
        Err(Failure::new(
            FailureKind::Storage,
            "Another process keeps changing the map of pseudonyms.",
            "Let it finish, then try again.",
        ))
    }
}

pub(super) fn digest(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}
