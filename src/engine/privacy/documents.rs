//! The library as the gate sees it, and as a search server may.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use async_trait::async_trait;

use crate::host::Result;
use crate::library::{Document, Library, Passage, passages};
use crate::models::Models;
use crate::privacy::{Interview, Interviews, Matcher, readable};
use crate::retrieve::as_interview;
use crate::structure::{Block, Picture, Span, pictures};
use crate::text::{byte_offset, utf16_span};

const PASSAGES_AT_ONCE: usize = 16;

type Embedded = (Passage, Option<Vec<f32>>);

#[derive(Default)]
pub struct LibraryInterviews {
    library: OnceCell<Option<Rc<Library>>>,
    /// With the state of the library that they were read from.
    latest: RefCell<(String, Vec<Rc<Interview>>)>,
}

impl LibraryInterviews {
    pub fn open(&self, library: Option<&Rc<Library>>) {
        self.library.get_or_init(|| library.cloned());
    }
}

#[async_trait(?Send)]
impl Interviews for LibraryInterviews {
    async fn all(&self) -> Result<Vec<Rc<Interview>>> {
        let Some(Some(library)) = self.library.get() else { return Ok(Vec::new()) };
        let state = library.state().await?;
        if self.latest.borrow().0 != state {
            let mut documents = library.documents().await?;
            documents.retain(|document| document.is_interview());
            documents.sort_by(|a, b| a.id.cmp(&b.id));
            self.latest
                .replace((state, documents.iter().map(|one| Rc::new(as_interview(one))).collect()));
        }
        Ok(self.latest.borrow().1.clone())
    }
}

/// Takes each document's passages. A vector gives away its words, so changed ones get a new one.
pub async fn masked(
    matcher: &Matcher,
    models: &dyn Models,
    documents: Vec<&[Embedded]>,
) -> Result<Vec<Embedded>> {
    let mut ids: BTreeSet<_> =
        documents.iter().map(|group| group[0].0.document.id.clone()).collect();
    let mut all = Vec::new();
    for group in documents {
        let original = &*group[0].0.document;
        let mut document = masked_document(matcher, original);
        if document == *original {
            all.extend_from_slice(group);
            continue;
        }
        // Two files may be named after one person.
        let (wanted, mut copies) = (document.id.clone(), 1);
        while wanted != original.id && !ids.insert(document.id.clone()) {
            copies += 1;
            document.id = format!("{wanted}-{copies}");
        }
        for batch in passages(&Rc::new(document)).chunks(PASSAGES_AT_ONCE) {
            let vectors =
                models.embed(&batch.iter().map(Passage::titled_text).collect::<Vec<_>>()).await?;
            all.extend(batch.iter().cloned().zip(vectors.into_iter().map(Some)));
        }
    }
    Ok(all)
}

fn masked_document(matcher: &Matcher, document: &Document) -> Document {
    let mask = |text: &String| matcher.mask(&readable(matcher, text)).text;
    let text = matcher.mask(&document.text);
    let moved = |span: Span| {
        if text.swaps.is_empty() {
            return span;
        }
        let [start, end] = [span.start, span.end]
            .map(|at| byte_offset(&document.text, at as usize).unwrap_or(document.text.len()));
        let there = utf16_span(&text.text, &text.forward(&(start..end)));
        Span { start: there.start as u32, end: there.end as u32 }
    };
    let page_start = |&start: &u32| moved(Span { start, end: start }).start;
    let page_starts = document.page_starts.as_ref().map(|all| all.iter().map(page_start).collect());
    // Only the doubt is kept: a picture's copy, a speaker and a table's headers would show names.
    let doubts = pictures(document.blocks()).map(|picture| {
        Block::Picture(Picture {
            span: moved(picture.span),
            doubtful: picture.doubtful.iter().copied().map(moved).collect(),
            ..Picture::default()
        })
    });
    let blocks = Some(doubts.collect::<Vec<_>>()).filter(|it| !it.is_empty());
    Document {
        id: mask(&document.id),
        title: mask(&document.title),
        url: document.url.clone().filter(|url| !matcher.is_telling(url)),
        date: document.date.clone(),
        date_from: document.date_from,
        source: document.source.as_ref().map(mask),
        authors: document.authors.as_ref().map(|authors| authors.iter().map(mask).collect()),
        licence: document.licence.as_ref().map(mask),
        collection: document.collection.as_ref().map(mask),
        doi: document.doi.clone(),
        interview: document.interview,
        read_at: document.read_at.clone(),
        is_snippet: document.is_snippet,
        file: document.file.clone(),
        page_starts,
        blocks,
        text: text.text,
    }
}
