//! Privacy belongs to a text, and follows it into the library, out of it, and through a job.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::versions::new_versions;
use crate::engine::{Engine, Events, JobEvent};
use crate::host::{Failure, Result};
use crate::library::Document;
use crate::privacy::{Content, Gate, Interview};
use crate::retrieve::as_interview;
use crate::trace::Deleted;

/// How many of the interviews that private windows handed in are held in memory.
const MOST_HELD: usize = 100;

impl Engine {
    /// Gives the mark to each document that says nothing of it, but has an interview's words.
    pub(in crate::engine) async fn mark_by_content(&self, incoming: &mut [Document]) -> Result<()> {
        let stored = self.library()?.documents().await?;
        let mut versions = Vec::new();
        for (old, at) in new_versions(&stored, incoming) {
            if *incoming[at].interview.get_or_insert(true) {
                versions.push((Content::of(&old.text), Content::of(&incoming[at].text)));
            }
        }
        self.name_store().hand_down(&versions).await?;
        // While the map cannot be read nothing is sent, and that need not keep documents out.
        let marks = self.name_store().marks().await.unwrap_or_default();
        for document in incoming {
            let is_marked = || !marks.is_empty() && marks.contains(&Content::of(&document.text));
            document.interview = document.interview.unwrap_or_else(is_marked).then_some(true);
        }
        Ok(())
    }

    /// Every change of the library's texts or marks runs in this. The names of an interview that
    /// goes stay protected, and text that goes leaves the cache and the traces too.
    pub(in crate::engine) async fn changing_library<T>(
        &self,
        events: Events<'_>,
        change: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let name_store = self.name_store();
        let before = self.library()?.documents().await?;
        name_store.remember(&name_store.in_library().await?).await?;
        // One that fails may have been made in part.
        let outcome = change.await;
        let settled = self.settle(&before, events).await;
        outcome.and_then(|outcome| settled.map(|()| outcome))
    }

    async fn settle(&self, before: &[Rc<Document>], events: Events<'_>) -> Result<()> {
        let (name_store, after) = (self.name_store(), self.library()?.documents().await?);
        let by_id: HashMap<_, _> = after.iter().map(|one| (&one.id, one)).collect();
        let changed = before.iter().filter(|one| by_id.get(&one.id).is_none_or(|now| now != one));
        let changed: Vec<_> = changed.collect();
        if changed.is_empty() {
            return name_store.remember(&name_store.in_library().await?).await;
        }
        let texts: HashSet<_> = after.iter().map(|one| &one.text).collect();
        let (kept, gone): (Vec<_>, Vec<_>) =
            changed.into_iter().partition(|one| texts.contains(&one.text));
        let is_unmarked = |one: &Document| {
            by_id.get(&one.id).is_some_and(|now| now.text == one.text && !now.is_interview())
        };
        let unmarked = kept.into_iter().filter(|one| one.is_interview() && is_unmarked(one));
        name_store.release(&unmarked.map(|one| Content::of(&one.text)).collect::<Vec<_>>()).await?;
        name_store.remember(&name_store.in_library().await?).await?;
        if gone.is_empty() {
            return Ok(());
        }
        self.cache.clear().await?;
        let words = |one: &Document| format!("{}\n{}", one.title, one.text);
        let versions = gone
            .iter()
            .map(|one| [words(one), by_id.get(&one.id).map(|now| words(now)).unwrap_or_default()]);
        self.forget_in_traces(|| Deleted::documents(versions)).await?;
        let interviews = gone.iter().filter(|one| one.is_interview());
        let interviews: Vec<_> = interviews.map(|one| Rc::new(as_interview(one))).collect();
        self.part_with(&interviews, true, events).await
    }

    /// Protects the names of the interviews that a job was handed, also if it sent nothing.
    pub(in crate::engine) async fn remember_given(
        &self,
        gate: &Gate,
        may_wait: bool,
        events: Events<'_>,
    ) {
        if let Err(failure) = self.part_with(&gate.given(), may_wait, events).await {
            let message = format!("The interview's names could not be kept. {}", failure.message);
            events(JobEvent::Notice { failure: Failure { message, ..failure } });
        }
    }

    /// A private window stores nothing, but its export must still know the names.
    pub(in crate::engine) fn hold_given(&self, gate: &Gate) {
        let mut held = self.anonymiser.held.borrow_mut();
        held.splice(..0, gate.given());
        held.truncate(MOST_HELD);
    }

    /// The tagger is never fetched for this.
    async fn part_with(
        &self,
        interviews: &[Rc<Interview>],
        may_wait: bool,
        events: Events<'_>,
    ) -> Result<()> {
        if interviews.is_empty() {
            return Ok(());
        }
        let models = self.models(false);
        let tagger = (may_wait && self.has_tagger().await).then_some(&*models);
        let progress = |done, total| events(JobEvent::Indexing { done, total });
        self.name_store().part_with(interviews, tagger, &progress).await
    }
}
