use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

/// A text that can be cited, from the library or from a remote source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Document {
    pub id: String,
    pub title: String,
    /// Plain text. A blank line ends a paragraph, and a line that starts with `#` marks is a heading.
    pub text: String,
    pub url: Option<String>,
    /// When it was published: `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. A wiki's revision date is not one.
    pub date: Option<String>,
    /// Who published it, such as a newspaper, a journal or an agency.
    pub source: Option<String>,
    pub authors: Option<Vec<String>>,
    pub licence: Option<String>,
    /// Where each page starts in `text`, in UTF-16 units, for a document that has pages.
    pub page_starts: Option<Vec<u32>>,
    /// The part of the library that holds it.
    pub collection: Option<String>,
}

/// A few whole sentences of one document: the unit that is searched, ranked and cited.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// Unique in its document, and the same for as long as its words are.
    pub id: String,
    pub document: Rc<Document>,
    /// In bytes of the document's text.
    pub span: Range<usize>,
}

impl Passage {
    pub fn text(&self) -> &str {
        &self.document.text[self.span.clone()]
    }

    /// What the models read: a passage often needs its title to say who "he" or "it" is.
    pub fn titled_text(&self) -> String {
        match self.document.title.trim_end_matches('.') {
            "" => self.text().to_owned(),
            title => format!("{title}. {}", self.text()),
        }
    }
}
