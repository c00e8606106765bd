//! Gives incoming documents their ids, so that each replaces only an earlier version of itself.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use super::likeness::{Wording, is_version_of};
use super::{DateOrigin, Document, FileOrigin};

/// Changed rows are compared each with each, up to this many. Beyond it their places decide.
const MOST_COMPARED_ROWS: usize = 300;

/// A file as it was read.
pub struct Incoming {
    pub name: String,
    /// The name is a full path or an address, which no other file has at the same time.
    pub is_location: bool,
    /// With the ids that their reader gave them.
    pub documents: Vec<Document>,
}

pub struct Placement {
    pub documents: Vec<Document>,
    /// What the file's earlier version held, and this one does not.
    pub vanished: Vec<Rc<Document>>,
    /// The ids of what came from other files of this name, if this one is new beside them.
    pub namesakes: Vec<String>,
}

type Stored<'a> = &'a Rc<Document>;
type ById<'a> = HashMap<&'a str, Stored<'a>>;

pub fn place_file(stored: &[Rc<Document>], incoming: Incoming) -> Placement {
    let by_id = by_id(stored);
    let mut copies = BTreeMap::<u32, Vec<Stored>>::new();
    for document in stored {
        if let Some(copy) = copy_of(document, &incoming.name) {
            copies.entry(copy).or_default().push(document);
        }
    }
    let known = same_file(&copies, &incoming);
    let copy = known.or_else(|| (1..).find(|copy| !copies.contains_key(copy))).unwrap_or(1);
    let own = copies.remove(&copy).unwrap_or_default();
    let namesakes = copies.into_values().flatten().filter(|_| known.is_none());

    let Incoming { name, mut documents, .. } = incoming;
    for document in &mut documents {
        let mut file = FileOrigin { name: name.clone(), copy, row_id: None };
        match after_name(&document.id, &name) {
            Some(rest) => document.id = format!("{}{rest}", file.label()),
            None => file.row_id = Some(document.id.clone()),
        }
        document.file = Some(file);
    }
    let mut earlier = earlier_versions(&documents, &own);
    adopt(&documents, &mut earlier, &by_id);
    let kept: HashSet<_> = earlier.iter().flatten().map(|old| &old.id).collect();
    let vanished = own.iter().filter(|old| !kept.contains(&old.id)).copied().cloned().collect();

    let by_text: HashMap<_, _> = own.iter().map(|old| (old.text.as_str(), *old)).collect();
    let mut given = HashSet::new();
    for (document, earlier) in documents.iter_mut().zip(earlier) {
        if let Some(old) = earlier {
            document.id.clone_from(&old.id);
            // A work that two files list stays with the first.
            if old.file.as_ref().is_some_and(|file| file.name != name || file.copy != copy) {
                document.file.clone_from(&old.file);
            }
        } else {
            document.id = free_id(document, &|id| by_id.contains_key(id) || given.contains(id));
            given.insert(document.id.clone());
        }
        // Rows may have been numbered afresh, and what the user said of one goes with its words.
        let moved = by_text.get(document.text.as_str()).copied();
        if let Some(old) = earlier.filter(|old| old.text == document.text).or(moved).or(earlier) {
            inherit(document, old);
        }
    }
    Placement { documents, vanished, namesakes: namesakes.map(|old| old.id.clone()).collect() }
}

/// An export may be another library's, where an id from a file stands for another document.
pub fn place_imported(stored: &[Rc<Document>], documents: &mut [Document]) {
    let by_id = by_id(stored);
    for document in documents {
        let is_other = |old: Stored, new: &Document| match (&old.file, &new.file) {
            (None, None) => false,
            (Some(its), Some(own)) if its.name != own.name => true,
            (Some(its), Some(own)) if its == own && is_path(&its.name) => false,
            _ => !is_version_of(&new.text, &old.text),
        };
        let is_taken = |id: &str| by_id.get(id).is_some_and(|old| is_other(old, document));
        let id = free_id(document, &is_taken);
        if id != document.id {
            // Or the next version of the stored file would take this for a row that it has lost.
            let rival = by_id[document.id.as_str()].file.as_ref();
            document.file.take_if(|own| rival.is_some_and(|its| its.name == own.name));
            document.id = id;
        }
        if let Some(old) = by_id.get(document.id.as_str()) {
            keep_given_date(document, old);
            if old.file.is_some() {
                document.file.clone_from(&old.file);
            }
        }
    }
}

/// Documents that their caller has named replace whatever has those ids.
pub fn place_named(stored: &[Rc<Document>], documents: &mut [Document]) {
    let by_id = by_id(stored);
    for document in documents {
        document.file = None;
        if let Some(old) = by_id.get(document.id.as_str()) {
            inherit(document, old);
            if old.text == document.text {
                document.file.clone_from(&old.file);
            }
        }
    }
}

/// The document's own id, or else one that names its file, with a number if need be.
pub(super) fn free_id(document: &Document, is_taken: &dyn Fn(&str) -> bool) -> String {
    let scoped = match &document.file {
        Some(file @ FileOrigin { row_id: Some(id), .. }) => format!("{}:{id}", file.label()),
        _ => document.id.clone(),
    };
    let numbered = (2..).map(|number| format!("{scoped} ({number})"));
    let mut ids = [document.id.clone(), scoped.clone()].into_iter().chain(numbered);
    ids.find(|id| !is_taken(id)).unwrap_or_default()
}

fn by_id(stored: &[Rc<Document>]) -> ById<'_> {
    stored.iter().map(|document| (document.id.as_str(), document)).collect()
}

fn is_path(name: &str) -> bool {
    name.starts_with('/') || name.contains(":\\") || name.contains("://")
}

/// What follows the file's name, in an id that a reader made from that name.
fn after_name<'a>(id: &'a str, name: &str) -> Option<&'a str> {
    id.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with(':'))
}

/// Which of the files of this name the document came from. Version 0.1 left only ids to go by.
fn copy_of(document: &Document, name: &str) -> Option<u32> {
    match &document.file {
        Some(file) => (file.name == name).then_some(file.copy),
        None => after_name(&document.id, name).map(|_| 1),
    }
}

/// The stored file of which this is a version. A bare name shows little, so the words must agree.
fn same_file(copies: &BTreeMap<u32, Vec<Stored>>, incoming: &Incoming) -> Option<u32> {
    let Incoming { documents, is_location, .. } = incoming;
    let collection = documents.iter().find_map(|document| document.collection.as_ref());
    let is_elsewhere = |old: &[Stored]| {
        collection.is_some() && old.iter().all(|old| old.collection.as_ref() != collection)
    };
    let (first, old) = copies.first_key_value()?;
    if *is_location && copies.len() == 1 && !is_elsewhere(old) {
        return Some(*first);
    }
    let new = Wording::of(documents.iter().map(|document| document.text.as_str()));
    let ranks = copies.iter().filter_map(|(copy, old)| {
        let wording = Wording::of(old.iter().map(|old| old.text.as_str()));
        let (likeness, is_here) = (new.likeness_to(&wording), !is_elsewhere(old));
        let is_same = match is_location {
            true => is_here || likeness.is_some(),
            false => new == wording || (is_here && likeness.is_some()),
        };
        is_same.then_some((new == wording, likeness, is_here, *copy))
    });
    ranks.max().map(|(.., copy)| copy)
}

fn row_id(document: &Document) -> Option<&str> {
    document.file.as_ref()?.row_id.as_deref()
}

/// For each document, the one of `own` that it replaces. A row without an id is known by its
/// words, and only then by its place, since rows are inserted and deleted above it.
fn earlier_versions<'a>(documents: &[Document], own: &[Stored<'a>]) -> Vec<Option<Stored<'a>>> {
    let mut pairs = Pairs { documents, earlier: vec![None; documents.len()], left: own.to_vec() };
    pairs.join_by(&|one| row_id(one).map(|id| [id, ""]));
    pairs.join_by(&|one| row_id(one).is_none().then_some([&one.id, &one.text]));
    pairs.join_by(&|one| row_id(one).is_none().then_some([&one.title, &one.text]));
    pairs.join_alike();
    pairs.join_by(&|one| row_id(one).is_none().then_some([&one.id, ""]));
    pairs.earlier
}

struct Pairs<'a, 'b> {
    documents: &'b [Document],
    earlier: Vec<Option<Stored<'a>>>,
    left: Vec<Stored<'a>>,
}

impl Pairs<'_, '_> {
    fn join_by(&mut self, key: &dyn Fn(&Document) -> Option<[&str; 2]>) {
        let mut waiting = HashMap::<_, Vec<_>>::new();
        for old in &self.left {
            if let Some(key) = key(old) {
                waiting.entry(key).or_default().push(*old);
            }
        }
        for (document, earlier) in self.documents.iter().zip(&mut self.earlier) {
            *earlier = earlier.or_else(|| waiting.get_mut(&key(document)?)?.pop());
        }
        self.drop_joined();
    }

    fn join_alike(&mut self) {
        let is_open =
            |at: &usize| self.earlier[*at].is_none() && row_id(&self.documents[*at]).is_none();
        let new: Vec<_> = (0..self.documents.len()).filter(is_open).collect();
        let old: Vec<_> = self.left.iter().copied().filter(|old| row_id(old).is_none()).collect();
        if new.is_empty() || old.is_empty() || new.len().max(old.len()) > MOST_COMPARED_ROWS {
            return;
        }
        let wording = |one: &Document| Wording::of([one.title.as_str(), &one.text]);
        let wordings: Vec<_> = old.iter().map(|old| wording(old)).collect();
        let mut ranked = Vec::new();
        for at in new {
            let own = wording(&self.documents[at]);
            let likeness = |(index, old)| Some((own.likeness_to(old)?, at, index));
            ranked.extend(wordings.iter().enumerate().filter_map(likeness));
        }
        ranked.sort();
        let mut old: Vec<_> = old.into_iter().map(Some).collect();
        for (_, at, index) in ranked.into_iter().rev() {
            self.earlier[at] = self.earlier[at].or_else(|| old[index].take());
        }
        self.drop_joined();
    }

    fn drop_joined(&mut self) {
        let joined: HashSet<_> = self.earlier.iter().flatten().map(|old| &old.id).collect();
        self.left.retain(|old| !joined.contains(&old.id));
    }
}

/// Finds the earlier versions of rows among documents that do not name their file, as those of
/// version 0.1 do not. An id alone shows nothing, unless it is a DOI.
fn adopt<'a>(documents: &[Document], earlier: &mut [Option<Stored<'a>>], by_id: &ById<'a>) {
    let has_doi_as_id = |one: &Document| one.doi.is_some() && one.id.starts_with("doi:");
    let mut namesakes = Vec::new();
    for (new, earlier) in documents.iter().zip(earlier).filter(|(_, earlier)| earlier.is_none()) {
        match row_id(new).and_then(|id| by_id.get(id)) {
            Some(old) if has_doi_as_id(new) && has_doi_as_id(old) => *earlier = Some(old),
            Some(old) if old.file.is_none() => {
                let is_same = Wording::of([new.text.as_str()]) == Wording::of([old.text.as_str()]);
                namesakes.push((new, *old, is_same, earlier));
            }
            _ => {}
        }
    }
    let is_same_file = 2 * namesakes.iter().filter(|row| row.2).count() >= namesakes.len();
    for (new, old, is_same, earlier) in namesakes {
        let has_same_title = !new.title.is_empty() && new.title == old.title;
        let is_version = match (is_same_file, has_same_title) {
            (true, true) => true,
            (false, false) => false,
            _ => is_version_of(&new.text, &old.text),
        };
        *earlier = (is_same || is_version).then_some(old);
    }
}

/// A new version keeps what the user said of the old one, unless she says otherwise.
fn inherit(new: &mut Document, old: &Document) {
    if new.collection.is_none() {
        new.collection.clone_from(&old.collection);
    }
    keep_given_date(new, old);
}

fn keep_given_date(new: &mut Document, old: &Document) {
    let is_given = |one: &Document| one.date_from == Some(DateOrigin::Given);
    if is_given(old) && !is_given(new) && is_version_of(&new.text, &old.text) {
        (new.date, new.date_from) = (old.date.clone(), old.date_from);
    }
}
