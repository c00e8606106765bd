//! The texts whose names are protected, and what the map keeps of them.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use async_trait::async_trait;

use super::foreign::foreign_language;
use super::guessing::guessed_names;
use super::name::Name;
use super::register::Register;
use crate::host::Result;
use crate::text::Language;
use sha2::{Digest, Sha256};

/// A document whose names are protected wherever they turn up.
pub struct Interview {
    pub(super) digest: String,
    pub(super) content: Content,
    pub(super) texts: Vec<String>,
    language: OnceCell<Option<Language>>,
}

/// Stands for a document's words, whatever its id, title or place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Content(pub(super) String);

impl Content {
    pub fn of(text: &str) -> Self {
        Self(digest(&text.split_whitespace().collect::<Vec<_>>().join(" ")))
    }
}

impl Interview {
    /// The first text is the document's own. The others are its title, id and the like.
    pub fn new(texts: Vec<String>) -> Self {
        let content = Content::of(texts.first().map_or("", String::as_str));
        Self { digest: digest(&texts.join("\0")), content, texts, language: OnceCell::new() }
    }

    pub(super) fn foreign_language(&self) -> Option<Language> {
        *self.language.get_or_init(|| foreign_language(self.texts.first()?))
    }

    pub(super) fn title(&self) -> &str {
        self.texts.iter().skip(1).find(|it| !it.is_empty()).map_or("Untitled", String::as_str)
    }
}

#[async_trait(?Send)]
pub trait Interviews {
    /// As they are now, since one may be added while a job runs.
    async fn all(&self) -> Result<Vec<Rc<Interview>>>;
}

impl Register {
    pub(super) fn has_read(&self, interview: &Interview) -> bool {
        self.interviews.contains_key(&interview.digest) && !self.unsure.contains(&interview.digest)
    }

    /// From here on its names are protected, whatever becomes of its text.
    pub(super) fn remember(&mut self, interview: &Interview) {
        let Interview { digest, content, texts, .. } = interview;
        self.unconfirmed.extend(self.awaits(interview).map(|it| (it.id.clone(), it)));
        self.marks.entry(content.0.clone()).or_default().insert(digest.clone());
        if !self.interviews.contains_key(digest) {
            // A guess would bring back the words that she has said are no names.
            let unconfirmed = texts.get(usize::from(self.is_confirmed(interview))..);
            self.interviews.insert(digest.clone(), guessed_names(unconfirmed.unwrap_or_default()));
            self.unsure.insert(digest.clone());
        }
    }

    /// Takes the names that the tagger found in it.
    pub(super) fn note_reading(&mut self, interview: &Interview, names: &[Name]) {
        self.interviews.insert(interview.digest.clone(), names.to_vec());
        self.unsure.remove(&interview.digest);
        self.remember(interview);
        self.learn(names);
    }

    /// To take the mark from the new version will release the names of the old one too.
    pub(super) fn hand_down(&mut self, old: &Content, new: &Content) {
        let versions = self.marks.get(&old.0).cloned().unwrap_or_default();
        self.marks.entry(new.0.clone()).or_default().extend(versions);
        if old != new {
            self.unconfirmed.remove(&old.0);
        }
    }

    pub(super) fn release(&mut self, content: &Content) {
        for digest in self.marks.remove(&content.0).unwrap_or_default() {
            self.interviews.remove(&digest);
            self.unsure.remove(&digest);
            self.corrections += 1;
        }
        self.unconfirmed.remove(&content.0);
        self.confirmed.retain(|_, key| self.interviews.contains_key(key));
    }

    /// The names of every interview that was ever marked, but those that the tagger has yet to read.
    pub(super) fn interview_names(&self, at_hand: &[Rc<Interview>]) -> Vec<Name> {
        let unread: BTreeSet<_> =
            at_hand.iter().filter(|one| !self.has_read(one)).map(|one| &one.digest).collect();
        let known = self.interviews.iter().filter(|(digest, _)| !unread.contains(digest));
        known.flat_map(|(_, names)| names).cloned().collect()
    }
}

pub(super) fn digest(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}
