//! An interview in another language waits until the user has confirmed its names.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::NameCorrection;
use super::finding::parts;
use super::guessing::guessed_names;
use super::interview::Interview;
use super::name::AddedName;
use super::name::{Name, NameKind, tidied};
use super::name_store::NameStore;
use super::name_store::Waiting;
use super::public::PublicList;
use super::register::UnconfirmedInterview;
use super::register::{Register, Treatment};
use crate::host::{Failure, FailureKind, Result};
use crate::models::Models;

/// How many interviews that are in no library are held in memory for her to confirm.
const MOST_WAITING: usize = 100;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NameReview {
    #[serde(flatten)]
    pub interview: UnconfirmedInterview,
    /// Empty if the text is no longer at hand.
    pub text: String,
    pub names: Vec<FoundName>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FoundName {
    pub name: String,
    pub kind: NameKind,
    /// Only its capitals speak for it.
    pub is_guess: bool,
}

/// Confirms the names that were found, with these changes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NameConfirmation {
    pub id: String,
    pub add: Vec<AddedName>,
    pub remove: Vec<String>,
}

impl Register {
    pub(super) fn is_confirmed(&self, interview: &Interview) -> bool {
        self.confirmed.contains_key(&interview.content.0)
    }

    pub(super) fn awaits(&self, interview: &Interview) -> Option<UnconfirmedInterview> {
        if self.is_confirmed(interview) {
            return None;
        }
        Some(UnconfirmedInterview {
            language: interview.foreign_language()?.name().to_owned(),
            id: interview.content.0.clone(),
            title: interview.title().to_owned(),
        })
    }

    /// The names that are known of a text, in all its versions.
    fn names_of(&self, content: &str) -> Vec<Name> {
        let versions = self.marks.get(content).into_iter().flatten();
        versions.filter_map(|it| self.interviews.get(it)).flatten().cloned().collect()
    }

    fn confirm(
        &mut self,
        content: &str,
        names: &[Name],
        add: &[AddedName],
        remove: &[String],
    ) -> Result<()> {
        for AddedName { name, kind } in add.iter().cloned() {
            self.correct(&NameCorrection::Protect { name, kind })?;
        }
        let versions = self.marks.entry(content.to_owned()).or_default();
        // Kept apart from every reading by the tagger, which would overwrite them.
        let key = format!("confirmed {content}");
        versions.insert(key.clone());
        for version in versions.iter() {
            if let Some(known) = self.interviews.get_mut(version) {
                known.retain(|name| !remove.contains(&name.text));
            }
        }
        let added = add.iter().map(|AddedName { name, kind }| Name {
            text: tidied(name, *kind),
            kind: *kind,
            everyday: Vec::new(),
        });
        self.interviews.insert(key.clone(), names.iter().cloned().chain(added).collect());
        self.unsure.remove(&key);
        self.confirmed.insert(content.to_owned(), key);
        self.unconfirmed.remove(content);
        let left = self.interview_names(&[]);
        let is_dropped =
            |form: &String| remove.contains(form) && left.iter().all(|name| name.text != *form);
        self.identities
            .retain(|one| one.treatment != Treatment::Found || !one.forms.iter().all(is_dropped));
        self.learn(names);
        self.corrections += 1;
        Ok(())
    }
}

impl NameStore {
    /// Those in the library, and those that were removed from it or handed to a job.
    pub async fn unconfirmed(&self) -> Result<Vec<UnconfirmedInterview>> {
        let mut register = self.read().await?;
        for interview in self.in_library().await? {
            let waiting = register.awaits(&interview);
            register.unconfirmed.extend(waiting.map(|it| (it.id.clone(), it)));
        }
        Ok(register.unconfirmed.into_values().collect())
    }

    /// For a text that may quote an interview which is no longer at hand.
    pub async fn require_all_confirmed(&self) -> Result<()> {
        self.unconfirmed().await?.first().map_or(Ok(()), |it| Err(it.refusal()))
    }

    /// Holds an interview that is in no library, so that its id is enough to confirm it.
    /// Returns that id, unless there is nothing to confirm.
    pub async fn hand_in(
        &self,
        interview: &Rc<Interview>,
        is_private: bool,
    ) -> Result<Option<String>> {
        let Some(UnconfirmedInterview { id, .. }) = self.read().await?.awaits(interview) else {
            return Ok(None);
        };
        let mut all = self.waiting.borrow_mut();
        let earlier = all.iter().position(|it| it.interview.content == interview.content);
        let confirmed = earlier.and_then(|at| all.remove(at).confirmed);
        all.insert(0, Waiting { interview: interview.clone(), is_private, confirmed });
        all.truncate(MOST_WAITING);
        Ok(Some(id))
    }

    /// Gives a private job's own copy of the map what a private window has confirmed.
    pub(super) fn recall_private(&self, register: &mut Register, given: &[Rc<Interview>]) {
        for Waiting { interview, confirmed, .. } in self.waiting.borrow().iter() {
            let is_given = given.iter().any(|it| it.content == interview.content);
            if let Some((names, add)) = confirmed.as_ref().filter(|_| is_given)
                && !register.is_confirmed(interview)
            {
                // One that fails stays unconfirmed.
                let _ = register.confirm(&interview.content.0, names, add, &[]);
            }
        }
    }

    pub async fn review(
        &self,
        id: &str,
        tagger: &dyn Models,
        progress: &dyn Fn(usize, usize),
    ) -> Result<NameReview> {
        Ok(self.found(id, tagger, progress).await?.0)
    }

    pub async fn confirm(
        &self,
        NameConfirmation { id, add, remove }: &NameConfirmation,
        tagger: &dyn Models,
        progress: &dyn Fn(usize, usize),
    ) -> Result<()> {
        let (_, mut names) = self.found(id, tagger, progress).await?;
        if let Some(stray) = remove.iter().find(|it| names.iter().all(|name| name.text != **it)) {
            let message = format!("“{stray}” is not among the names that were found.");
            return Err(Failure::new(FailureKind::Input, message, "Write it as the list does."));
        }
        names.retain(|name| !remove.contains(&name.text));
        let confirm = |register: &mut Register| register.confirm(id, &names, add, remove);
        let is_known = self.unconfirmed().await?.iter().any(|it| it.id == *id);
        let is_private = |it: &Waiting| it.is_private && it.interview.content.0 == *id;
        if is_known || !self.waiting.borrow().iter().any(is_private) {
            return self.update(&confirm).await.map(drop);
        }
        confirm(&mut self.read().await?)?;
        for waiting in self.waiting.borrow_mut().iter_mut().filter(|it| is_private(it)) {
            waiting.confirmed = Some((names.clone(), add.clone()));
        }
        Ok(())
    }

    /// The tagger's names, and then the guess from capitals.
    async fn found(
        &self,
        id: &str,
        tagger: &dyn Models,
        progress: &dyn Fn(usize, usize),
    ) -> Result<(NameReview, Vec<Name>)> {
        let register = self.read().await?;
        let mut at_hand = self.in_library().await?;
        at_hand.extend(self.waiting.borrow().iter().map(|it| it.interview.clone()));
        let at_hand = at_hand.into_iter().find(|it| it.content.0 == id);
        let interview = at_hand.as_ref().and_then(|it| register.awaits(it));
        let interview = interview.or_else(|| register.unconfirmed.get(id).cloned());
        let interview = interview.ok_or_else(|| {
            let message = "That interview is not waiting for its names to be confirmed.";
            Failure::new(FailureKind::Input, message, "Start the job again.")
        })?;
        let texts = at_hand.as_ref().map_or(&[][..], |it| &it.texts);
        let parts: Vec<_> = texts.iter().flat_map(|it| parts(it)).collect();
        let mut tagged = Vec::new();
        for (done, part) in parts.iter().enumerate() {
            tagged.extend(self.names_in(tagger, part).await?);
            progress(done + 1, parts.len());
        }
        let guessed = if texts.is_empty() { register.names_of(id) } else { guessed_names(texts) };
        let public = PublicList::new(&register.public_institutions());
        let (mut names, mut found) = (Vec::<Name>::new(), Vec::new());
        for (at, name) in tagged.iter().chain(&guessed).enumerate() {
            if !public.has(&name.text, name.kind) && names.iter().all(|it| it.text != name.text) {
                let is_guess = at >= tagged.len();
                found.push(FoundName { name: name.text.clone(), kind: name.kind, is_guess });
                names.push(name.clone());
            }
        }
        let text = texts.first().cloned().unwrap_or_default();
        Ok((NameReview { interview, text, names: found }, names))
    }
}
