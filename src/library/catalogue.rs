//! Adding, removing and looking up documents.

use std::collections::HashSet;
use std::rc::Rc;

use serde::Serialize;

use super::digest::sha256_hex;
use super::filter::require_collections;
use super::merging::pack;
use super::placing::free_id;
use super::shard::{Entry, weight};
use super::snapshot::{Change, Snapshot, Space};
use super::{DateOrigin, Document, FileOrigin, Library, Passage, validate_date};
use crate::host::Result;

/// What became of the documents given to [`Library::add`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Added {
    pub added: usize,
    pub replaced: usize,
    pub unchanged: usize,
}

/// A library document without its text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct DocumentInfo {
    pub id: String,
    pub title: String,
    pub url: Option<String>,
    pub date: Option<String>,
    /// Present with every date.
    pub date_from: Option<DateOrigin>,
    /// The file that it came from, by which all of that file's documents can be named.
    pub file: Option<String>,
    pub source: Option<String>,
    pub authors: Option<Vec<String>>,
    pub licence: Option<String>,
    pub collection: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interview: Option<bool>,
    pub pages: Option<usize>,
    pub passages: usize,
    /// Whether every passage has its vector. Until then some are found by keyword only.
    pub indexed: bool,
}

impl Library {
    /// Stores documents, each in place of any with its id. On return keywords find them.
    ///
    /// One invalid document refuses them all. A large batch takes several commits, so a failure
    /// can leave some documents in, each of them whole.
    pub async fn add(&self, documents: Vec<Document>) -> Result<Added> {
        self.add_with_progress(documents, &|_, _| ()).await
    }

    /// After each commit, `progress` is told how many documents are stored, of how many.
    pub async fn add_with_progress(
        &self,
        documents: Vec<Document>,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Added> {
        documents.iter().try_for_each(Document::validate)?;
        let given = documents.len();
        let mut seen = HashSet::new();
        let last_of_each_id = documents.into_iter().rev().filter(|one| seen.insert(one.id.clone()));
        let mut documents: Vec<_> = last_of_each_id.map(Rc::new).collect();
        let mut counts = Added { replaced: given - documents.len(), ..Added::default() };

        // Neighbours in a shard are replaced together, so that it is not rewritten for each.
        let before = self.store.read().await?;
        documents.reverse();
        documents.sort_by_key(|document| before.find(&document.id).map(|found| found.0));
        drop(before);

        for group in pack(documents, |document| weight(document), self.sizes.shard_weight) {
            let plan = |base: &Snapshot| {
                let (entries, counts) = changed_entries(base, &group, counts);
                let ids = entries.iter().map(|entry| entry.document.id.as_str()).collect();
                (self.sizes.replace_text(base, &ids, &entries), counts)
            };
            counts = self.store.commit(plan).await?.1;
            progress(counts.added + counts.replaced + counts.unchanged, given);
        }
        Ok(counts)
    }

    /// Returns how many of the documents there were. On return their text has left the storage.
    pub async fn remove(&self, ids: &[String]) -> Result<usize> {
        let removed = self.rewrite(ids, &|_| None).await?;
        self.tidy().await?;
        Ok(removed)
    }

    /// Returns how many of the documents there are. They keep their passages and vectors.
    pub async fn set_collection(&self, ids: &[String], name: Option<String>) -> Result<usize> {
        let moved = |Entry { document, cuts }: &Entry| {
            let document = Document { collection: name.clone(), ..Document::clone(document) };
            Some(Entry { document: Rc::new(document), cuts: cuts.clone() })
        };
        self.rewrite(ids, &moved).await
    }

    /// Returns how many of the documents there are. They keep their passages and vectors.
    pub async fn set_interview(&self, ids: &[String], is_interview: bool) -> Result<usize> {
        let marked = |Entry { document, cuts }: &Entry| {
            let interview = is_interview.then_some(true);
            let document = Document { interview, ..Document::clone(document) };
            Some(Entry { document: Rc::new(document), cuts: cuts.clone() })
        };
        self.rewrite(ids, &marked).await
    }

    /// Sets the user's own date, or takes any date away. Returns how many documents there are.
    pub async fn set_date(&self, ids: &[String], date: Option<String>) -> Result<usize> {
        date.as_deref().map(validate_date).transpose()?;
        let dated = |Entry { document, cuts }: &Entry| {
            let date_from = date.as_ref().map(|_| DateOrigin::Given);
            let document = Document { date: date.clone(), date_from, ..Document::clone(document) };
            Some(Entry { document: Rc::new(document), cuts: cuts.clone() })
        };
        self.rewrite(ids, &dated).await
    }

    /// Puts what `change` makes of each document in its place, and returns how many it found.
    async fn rewrite(
        &self,
        ids: &[String],
        change: &dyn Fn(&Entry) -> Option<Entry>,
    ) -> Result<usize> {
        let before = self.store.read().await?;
        let mut by_shard: Vec<_> =
            ids.iter().filter_map(|id| Some((before.find(id)?.0, id.as_str()))).collect();
        by_shard.sort();
        drop(before);

        let mut found = 0;
        for group in by_shard.chunk_by(|a, b| a.0 == b.0) {
            let ids: HashSet<_> = group.iter().map(|(_, id)| *id).collect();
            let plan = |base: &Snapshot| {
                let present = ids.iter().filter_map(|id| Some(base.find(id)?.1));
                let entries: Vec<_> = present.clone().filter_map(change).collect();
                (self.sizes.replace_text(base, &ids, &entries), present.count())
            };
            found += self.store.commit(plan).await?.1;
        }
        Ok(found)
    }

    /// Frees the room of dead vectors, and of blobs that an interrupted writer left.
    pub(super) async fn tidy(&self) -> Result<()> {
        let plan = |base: &Snapshot| {
            let has_all = || {
                (0..base.passage_count())
                    .all(|it| base.vectors(Space::English).links().point_of(it).is_some())
            };
            let ends_loss = base.has_lost_vectors && has_all();
            (Change { ends_loss, ..self.sizes.prune_points(base.vectors(Space::English)) }, ())
        };
        self.store
            .commit(|base| (self.sizes.prune_points(base.vectors(Space::Multilingual)), ()))
            .await?;
        let (snapshot, ()) = self.store.commit(plan).await?;
        self.store.sweep(&snapshot).await
    }

    /// Every document, in the order of their ids.
    pub async fn list(&self) -> Result<Vec<DocumentInfo>> {
        let snapshot = self.store.read().await?;
        let mut list = Vec::new();
        let mut numbers = 0..0;
        for Entry { document, cuts } in snapshot.entries() {
            numbers = numbers.end..numbers.end + cuts.len();
            list.push(DocumentInfo {
                id: document.id.clone(),
                title: document.title.clone(),
                url: document.url.clone(),
                date: document.date.clone(),
                date_from: document.date_origin(),
                file: document.file_label(),
                source: document.source.clone(),
                authors: document.authors.clone(),
                licence: document.licence.clone(),
                collection: document.collection.clone(),
                interview: document.interview,
                pages: document.page_starts.as_ref().map(Vec::len),
                passages: cuts.len(),
                indexed: numbers.clone().all(|number| {
                    snapshot.vectors(Space::English).links().point_of(number).is_some()
                }),
            });
        }
        list.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(list)
    }

    /// Every document as one commit left it, in no set order.
    pub async fn documents(&self) -> Result<Vec<Rc<Document>>> {
        Ok(self.store.read().await?.entries().map(|entry| entry.document.clone()).collect())
    }

    pub async fn document(&self, id: &str) -> Result<Option<Rc<Document>>> {
        Ok(self.store.read().await?.find(id).map(|(_, entry)| entry.document.clone()))
    }

    pub async fn passage(&self, document_id: &str, passage_id: &str) -> Result<Option<Passage>> {
        Ok(self.store.read().await?.find(document_id).and_then(|(_, entry)| {
            entry.cuts.iter().find(|cut| *cut.id == *passage_id).map(|cut| entry.passage(cut))
        }))
    }

    /// In the order of the text. Empty if the library lacks the document.
    pub async fn passages_of(&self, document_id: &str) -> Result<Vec<Passage>> {
        let snapshot = self.store.read().await?;
        let entry = snapshot.find(document_id).map(|(_, entry)| entry);
        Ok(entry.map_or(Vec::new(), |it| it.cuts.iter().map(|cut| it.passage(cut)).collect()))
    }

    /// Changes whenever the results of a search could.
    pub async fn state(&self) -> Result<String> {
        Ok(sha256_hex(self.store.read().await?.manifest.as_deref().unwrap_or_default()))
    }

    /// Fails on a name that no collection has, which would otherwise just find nothing.
    pub async fn require_collections(&self, names: &[String]) -> Result<()> {
        require_collections(&*self.store.read().await?, names)
    }

    /// Vectors were damaged, or another embedder's, and `index` has not yet made them again.
    pub async fn has_lost_vectors(&self) -> Result<bool> {
        Ok(self.store.read().await?.has_lost_vectors)
    }

    pub async fn is_empty(&self) -> Result<bool> {
        Ok(self.store.read().await?.shards.is_empty())
    }
}

/// Entries for the documents that `base` does not hold as they are, and `counts` brought up to date.
fn changed_entries(
    base: &Snapshot,
    documents: &[Rc<Document>],
    mut counts: Added,
) -> (Vec<Entry>, Added) {
    let mut entries = Vec::new();
    for document in documents {
        let mut document = document.clone();
        // Another process may have given the id to another file's row since it was chosen.
        let is_taken = |id: &str| {
            let label = |one: &Document| one.file.as_ref().map(FileOrigin::label);
            let rival = base.find(id).and_then(|(_, stored)| label(&stored.document));
            rival.zip(label(&document)).is_some_and(|(its, own)| its != own)
        };
        if is_taken(&document.id) {
            let id = free_id(&document, &is_taken);
            Rc::make_mut(&mut document).id = id;
        }
        match base.find(&document.id) {
            Some((_, stored)) if stored.document == document => {
                counts.unchanged += 1;
                continue;
            }
            Some((_, stored)) if reads_alike(&stored.document, &document) => counts.unchanged += 1,
            Some(_) => counts.replaced += 1,
            None => counts.added += 1,
        }
        entries.push(Entry::new(document));
    }
    (entries, counts)
}

/// They differ only in what version 0.1 did not record.
fn reads_alike(old: &Document, new: &Document) -> bool {
    let blocks = old.blocks.clone().or_else(|| new.blocks.clone());
    old.text == new.text
        && old.known_date() == new.known_date()
        && *new
            == Document { file: new.file.clone(), date_from: new.date_from, blocks, ..old.clone() }
}
