use crate::library::Document;
use crate::privacy::Interview;

/// Every part of a document that can hold a name.
pub fn texts_of(document: &Document) -> Vec<&str> {
    let Document { id, title, text, url, source, authors, .. } = document;
    let optional = url.iter().chain(source).chain(authors.iter().flatten());
    [text, title, id].into_iter().chain(optional).map(String::as_str).collect()
}

pub fn as_interview(document: &Document) -> Interview {
    Interview::new(texts_of(document).into_iter().map(str::to_owned).collect())
}
