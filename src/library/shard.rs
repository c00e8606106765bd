//! A blob of text: some documents, their passages, and the postings of their words.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::bm25::Postings;
use super::digest::{VectorKey, vector_key};
use super::manifest::Blob;
use super::{Document, Passage, passages};
use crate::host::{Failure, Result};
use crate::text::Language;

/// A document and its passages, which stay as they were cut when it was added.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    #[serde(with = "as_json")]
    pub document: Rc<Document>,
    pub cuts: Rc<[Cut]>,
}

#[derive(Serialize, Deserialize)]
pub struct Cut {
    pub id: Box<str>,
    span: Range<usize>,
    pub key: VectorKey,
}

impl Entry {
    pub fn new(document: Rc<Document>) -> Self {
        let cuts = passages(&document).into_iter().map(|passage| Cut {
            key: vector_key(&passage.titled_text()),
            id: passage.id.into(),
            span: passage.span,
        });
        Self { cuts: cuts.collect(), document }
    }

    pub fn passage(&self, cut: &Cut) -> Passage {
        Passage { id: cut.id.to_string(), document: self.document.clone(), span: cut.span.clone() }
    }
}

/// Roughly the bytes that a document takes in a shard, before its postings.
pub fn weight(document: &Document) -> usize {
    const OTHER_FIELDS: usize = 150;
    document.id.len() + document.title.len() + document.text.len() + OTHER_FIELDS
}

pub struct Shard {
    /// Sorted by id.
    pub entries: Vec<Entry>,
    pub postings: Postings,
    pub weight: usize,
    /// How many passages stand before each entry, and then how many there are in all.
    first_passages: Vec<usize>,
    languages: OnceCell<Vec<Language>>,
}

impl Shard {
    pub fn build(mut entries: Vec<Entry>) -> Self {
        entries.sort_by(|a, b| a.document.id.cmp(&b.document.id));
        let postings = Postings::build(entries.iter().map(|Entry { document, cuts }| {
            (&**document, cuts.iter().map(|cut| &document.text[cut.span.clone()]))
        }));
        Self::new(entries, postings)
    }

    fn new(entries: Vec<Entry>, postings: Postings) -> Self {
        let weight = entries.iter().map(|entry| weight(&entry.document)).sum();
        let first_passages = running_totals(entries.iter().map(|entry| entry.cuts.len()));
        Self { entries, postings, weight, first_passages, languages: OnceCell::new() }
    }

    /// That of each entry.
    pub fn languages(&self) -> &[Language] {
        let of_entry = |entry: &Entry| Language::of_source(&entry.document.text);
        self.languages.get_or_init(|| self.entries.iter().map(of_entry).collect())
    }

    fn position(&self, id: &str) -> Option<usize> {
        self.entries.binary_search_by(|entry| entry.document.id.as_str().cmp(id)).ok()
    }

    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.position(id).map(|index| &self.entries[index])
    }

    pub fn passage_numbers(&self, id: &str) -> Option<Range<usize>> {
        self.position(id).map(|index| self.first_passages[index]..self.first_passages[index + 1])
    }

    pub fn passage_count(&self) -> usize {
        self.first_passages[self.entries.len()]
    }

    pub fn passage(&self, number: usize) -> Passage {
        let (index, within) = locate(&self.first_passages, number);
        let entry = &self.entries[index];
        entry.passage(&entry.cuts[within])
    }
}

/// Where each group starts when the members of all are numbered through, and then the total.
pub fn running_totals(counts: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut totals = vec![0];
    for count in counts {
        totals.push(totals[totals.len() - 1] + count);
    }
    totals
}

/// The group that holds a number, and the number within that group.
pub fn locate(running_totals: &[usize], number: usize) -> (usize, usize) {
    let group = running_totals.partition_point(|&first| first <= number) - 1;
    (group, number - running_totals[group])
}

impl Blob for Shard {
    const EXTENSION: &str = "text";

    fn encode(&self) -> Result<Vec<u8>> {
        postcard::to_stdvec(&(&self.entries, &self.postings)).map_err(Failure::internal)
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        let (entries, postings) = postcard::from_bytes(bytes).map_err(Failure::internal)?;
        Ok(Self::new(entries, postings))
    }
}

/// Postcard knows fields only by their place. JSON names them, so a document can gain more.
mod as_json {
    use serde::{Deserializer, Serializer, de};

    use super::{Deserialize, Document, Rc};
    use crate::host::write_json;

    pub fn serialize<S: Serializer>(document: &Document, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(&write_json(document))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rc<Document>, D::Error> {
        serde_json::from_slice(<&[u8]>::deserialize(from)?).map_err(de::Error::custom)
    }
}
