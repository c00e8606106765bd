//! What the gates of all jobs share: the stored map, and the interviews that it must cover.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::Serialize;

use super::NameCorrection;
use super::finding::{Part, find, parts};
use super::interview::digest;
use super::interview::{Content, Interview, Interviews};
use super::name::AddedName;
use super::name::{Name, add_new};
use super::public::PublicList;
use super::register::UnconfirmedInterview;
use super::register::{Identity, REGISTER_KEY, Register};
use crate::host::{Failure, FailureKind, Result, Storage};
use crate::models::Models;

/// An attempt fails only because another writer got through.
const ATTEMPTS: usize = 200;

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
    /// Those in other languages, which wait for `confirm_names`.
    pub unconfirmed: Vec<UnconfirmedInterview>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NameInfo {
    #[serde(flatten)]
    pub identity: Identity,
    /// Whether it is hidden under the present settings and library.
    pub is_protected: bool,
}

pub struct NameStore {
    storage: Rc<dyn Storage>,
    interviews: Rc<dyn Interviews>,
    /// The names in each part of an interview, for a job that was cancelled or may store nothing.
    read_parts: RefCell<BTreeMap<String, Vec<Name>>>,
    /// Newest first.
    pub(super) waiting: RefCell<Vec<Waiting>>,
}

impl NameStore {
    pub fn new(storage: Rc<dyn Storage>, interviews: Rc<dyn Interviews>) -> Self {
        Self { storage, interviews, read_parts: RefCell::default(), waiting: RefCell::default() }
    }

    /// Changes with each correction and each interview, and not when a name is merely found.
    pub async fn state(&self) -> Result<String> {
        let interviews = self.interviews.all().await?;
        let mut digests: Vec<_> = interviews.iter().map(|one| one.digest.as_str()).collect();
        digests.sort();
        Ok(format!("{} {}", self.read().await?.corrections, digest(&digests.concat())))
    }

    pub async fn correct(&self, correction: &NameCorrection) -> Result<()> {
        self.read_parts.take();
        self.update(&|register| register.correct(correction)).await.map(drop)
    }

    pub async fn names(&self, hides_all_known: bool) -> Result<Names> {
        let (register, interviews) = (self.read().await?, self.interviews.all().await?);
        let protected = register.interview_names(&interviews);
        let found = protected.iter().map(|name| name.text.as_str());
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
            unread_interviews: interviews
                .iter()
                .filter(|one| is_for_tagger(&register, one))
                .count(),
            unconfirmed: self.unconfirmed().await?,
        })
    }

    pub async fn in_library(&self) -> Result<Vec<Rc<Interview>>> {
        self.interviews.all().await
    }

    /// The contents of all texts that were ever marked as interviews, and not unmarked.
    pub async fn marks(&self) -> Result<BTreeSet<Content>> {
        Ok(self.read().await?.marks.into_keys().map(Content).collect())
    }

    /// Protects these interviews' names for good. It runs no model.
    pub async fn remember(&self, interviews: &[Rc<Interview>]) -> Result<()> {
        self.change_for(interviews, &|register, one| register.remember(one)).await
    }

    /// Takes the old and the new content of each interview that has changed.
    pub async fn hand_down(&self, versions: &[(Content, Content)]) -> Result<()> {
        self.change_for(versions, &|register, (old, new)| register.hand_down(old, new)).await
    }

    /// Their names are no longer protected, unless another interview has them.
    pub async fn release(&self, unmarked: &[Content]) -> Result<()> {
        self.change_for(unmarked, &|register, content| register.release(content)).await
    }

    /// For interviews whose text is about to be out of reach. Without a tagger, their names stay a guess.
    pub async fn part_with(
        &self,
        interviews: &[Rc<Interview>],
        tagger: Option<&dyn Models>,
        progress: &dyn Fn(usize, usize),
    ) -> Result<()> {
        self.remember(interviews).await?;
        if let Some(tagger) = tagger {
            // The guess stands in for a tagger that fails.
            let _ = self.read_and_keep(interviews, tagger, progress).await;
        }
        let learn = |register: &mut Register, one: &Rc<Interview>| {
            if register.awaits(one).is_none() {
                register.learn(&register.interviews.get(&one.digest).cloned().unwrap_or_default());
            }
        };
        self.change_for(interviews, &learn).await
    }

    pub async fn read_and_keep(
        &self,
        interviews: &[Rc<Interview>],
        tagger: &dyn Models,
        progress: &dyn Fn(usize, usize),
    ) -> Result<()> {
        let keep = async |one: &Interview, names: &[Name]| {
            self.change_for(&[one], &|register, one| register.note_reading(one, names)).await
        };
        self.read_new(tagger, interviews, &self.read().await?, progress, keep).await
    }

    /// Has the tagger read those that it has not. `progress` counts their parts.
    pub(super) async fn read_new(
        &self,
        models: &dyn Models,
        interviews: &[Rc<Interview>],
        register: &Register,
        progress: &dyn Fn(usize, usize),
        mut keep: impl AsyncFnMut(&Interview, &[Name]) -> Result<()>,
    ) -> Result<()> {
        let unread = interviews.iter().filter(|one| is_for_tagger(register, one));
        // Of a confirmed one, only the title and the like can be new.
        let parts_of = |one: &Interview| {
            let texts = one.texts.iter().skip(usize::from(register.is_confirmed(one)));
            texts.flat_map(|it| parts(it)).collect()
        };
        let unread: Vec<(_, Vec<_>)> = unread.map(|one| (one, parts_of(one))).collect();
        let (mut done, total) = (0, unread.iter().map(|(_, parts)| parts.len()).sum());
        for (interview, parts) in unread {
            let mut found = Vec::new();
            for part in &parts {
                add_new(&mut found, self.names_in(models, part).await?);
                done += 1;
                progress(done, total);
            }
            keep(interview, &found).await?;
        }
        Ok(())
    }

    async fn change_for<T>(&self, items: &[T], change: &dyn Fn(&mut Register, &T)) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        let change_all = |register: &mut Register| {
            items.iter().for_each(|item| change(register, item));
            Ok(())
        };
        self.update(&change_all).await.map(drop)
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

fn is_for_tagger(register: &Register, interview: &Interview) -> bool {
    !register.has_read(interview) && register.awaits(interview).is_none()
}

/// An interview that was handed in.
#[derive(Clone)]
pub(super) struct Waiting {
    pub interview: Rc<Interview>,
    pub is_private: bool,
    /// What a private window has confirmed, which is stored nowhere.
    pub confirmed: Option<(Vec<Name>, Vec<AddedName>)>,
}
