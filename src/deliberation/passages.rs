//! The passages that were retrieved. An LLM knows them by short ids, since a real id may be a file name.

use serde_json::{Value, json};

use super::reference::Reference;
use crate::retrieve::Found;
use crate::text::anchor;

#[derive(Default)]
pub struct Passages {
    /// The first is `c1`.
    passages: Vec<Found>,
    /// The first is `d1`.
    documents: Vec<String>,
}

impl Passages {
    pub fn put(&mut self, found: &Found) {
        if !self.documents.contains(&found.passage.document.id) {
            self.documents.push(found.passage.document.id.clone());
        }
        match self.position(&found.passage.document.id, &found.passage.id) {
            Some(known) => self.passages[known] = found.clone(),
            None => self.passages.push(found.clone()),
        }
    }

    fn position(&self, doc_id: &str, chunk_id: &str) -> Option<usize> {
        let is_it =
            |found: &Found| found.passage.document.id == doc_id && found.passage.id == chunk_id;
        self.passages.iter().position(is_it)
    }

    pub fn any(&self, is_such: impl Fn(&Found) -> bool) -> bool {
        self.passages.iter().any(is_such)
    }

    /// By its real ids.
    pub fn get(&self, doc_id: &str, chunk_id: &str) -> Option<&Found> {
        Some(&self.passages[self.position(doc_id, chunk_id)?])
    }

    /// Documents with one title are parts of one work.
    pub fn works(&self) -> usize {
        let mut names = Vec::new();
        for document in self.passages.iter().map(|found| &found.passage.document) {
            let name = if document.title.is_empty() { &document.id } else { &document.title };
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names.len()
    }

    /// How an LLM is to cite one of these passages.
    pub fn reference(&self, found: &Found) -> String {
        let document = &found.passage.document;
        let number = |position: Option<usize>| position.map_or(0, |position| position + 1);
        let reference = Reference {
            title: document.title.clone(),
            doc_id: format!("d{}", number(self.documents.iter().position(|id| *id == document.id))),
            chunk_id: format!("c{}", number(self.position(&document.id, &found.passage.id))),
        };
        reference.written(document.known_date().and_then(|date| date.get(..4)))
    }

    pub fn shown(&self, found: &Found) -> Value {
        json!({"source": self.reference(found), "text": found.passage.text()})
    }

    /// The chunk decides. Where none is named, the document's passage that has the quote will do.
    pub fn resolve(&self, reference: &Reference, quote: &str) -> Option<&Found> {
        let index = |id: &str, letter| {
            id.strip_prefix(letter).unwrap_or(id).parse::<usize>().ok()?.checked_sub(1)
        };
        if !reference.chunk_id.is_empty() {
            return self.passages.get(index(&reference.chunk_id, 'c')?);
        }
        let id = self.documents.get(index(&reference.doc_id, 'd')?)?;
        let mut parts = self.passages.iter().filter(|found| found.passage.document.id == *id);
        parts.clone().find(|found| anchor(found.passage.text(), quote).is_some()).or(parts.next())
    }
}
