//! Which of the documents that come in is the new version of an interview.

use std::collections::HashSet;
use std::rc::Rc;

use crate::library::Document;
use crate::privacy::phrases;

/// Each stored interview that lives on in one of `incoming`, with that one's place.
///
/// The words decide. An id does only where they cannot, since a row's id shifts with its row.
pub fn new_versions<'a>(
    stored: &'a [Rc<Document>],
    incoming: &[Document],
) -> Vec<(&'a Document, usize)> {
    let interviews: Vec<_> = stored.iter().filter(|one| one.is_interview()).collect();
    if interviews.is_empty() {
        return Vec::new();
    }
    let known: HashSet<_> = stored.iter().map(|one| &one.text).collect();
    let fresh = || incoming.iter().enumerate().filter(|(_, one)| !known.contains(&one.text));
    let worded: Vec<_> = fresh().map(|(at, one)| (at, phrases(&one.text))).collect();
    let new_version = |interview: &Document| {
        if let Some(same) = incoming.iter().position(|one| one.text == interview.text) {
            return Some(same);
        }
        let own = phrases(&interview.text);
        let shared = worded.iter().map(|(at, theirs)| (own.intersection(theirs).count(), *at));
        let edited = shared.filter(|(count, _)| *count > 0 && 2 * count >= own.len()).max();
        let namesake = || fresh().find(|(_, one)| one.id == interview.id).map(|(at, _)| at);
        edited.map(|(_, at)| at).or_else(namesake)
    };
    interviews.into_iter().filter_map(|one| Some((&**one, new_version(one)?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TALK: &str = "Jane Okafor says the night shift lost four carers last winter.";
    const FARES: &str = "Ferry fares rose by a tenth in June.";
    const NEW: &str = "The library opens on Sundays now.";

    fn rows(texts: &[&str]) -> Vec<Document> {
        let row = |(at, text): (usize, &&str)| Document {
            id: format!("notes.csv:{at}"),
            text: (*text).to_owned(),
            interview: (*text == TALK).then_some(true),
            ..Document::default()
        };
        texts.iter().enumerate().map(row).collect()
    }

    #[test]
    fn the_mark_follows_the_words_and_else_the_id() {
        let stored: Vec<_> = rows(&[TALK, FARES]).into_iter().map(Rc::new).collect();
        let edited = &TALK.replace("last winter", "last spring");
        for (texts, expected) in [
            (&[NEW, TALK, FARES][..], Some(1)),
            (&[NEW, FARES, edited], Some(2)),
            (&["She has taken it all back.", FARES], Some(0)),
            (&[FARES], None),
        ] {
            assert_eq!(
                new_versions(&stored, &rows(texts)).pop().map(|(_, at)| at),
                expected,
                "{texts:?}"
            );
        }
    }
}
