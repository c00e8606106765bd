//! What an export would give away, so that the user is asked first.

use super::{Format, outline};
use crate::record::entry::Entry;
use crate::record::private::{is_private, place_called};
use crate::retrieve::Place;

const SUBJECT_CHARACTERS: usize = 60;

/// The titles of the private texts that this format would hold, and the user's own notes.
pub fn private_sources(entries: &[Entry], format: Format) -> Vec<String> {
    let mut titles = Vec::new();
    for entry in entries.iter().filter(|_| format != Format::ClaimReview) {
        for title in texts(entry, format).into_iter().chain(notes(entry, format)) {
            let title = if title.is_empty() { "An untitled text".to_owned() } else { title };
            if !titles.contains(&title) {
                titles.push(title);
            }
        }
    }
    titles
}

fn texts(Entry { report, .. }: &Entry, format: Format) -> Vec<String> {
    let searched = &report.method_and_disclosure().1.selection.searched;
    let cited = report.citations().into_iter().map(|cited| &cited.excerpt);
    // JSON holds all the passages that were found, and the others only an UNCERTAIN's nearest.
    let uncited = report.claims().iter().filter_map(|claim| claim.finding()).flat_map(|finding| {
        let rejected = finding.trail.rejected.iter().map(|it| &it.excerpt);
        let nearest = match format {
            Format::Json => &finding.nearest[..],
            Format::Ris | Format::Bibtex => &[],
            _ => outline::nearest(finding),
        };
        rejected.filter(|_| format == Format::Json).chain(nearest)
    });
    let quoted: Vec<_> = cited.chain(uncited).filter(|it| !it.doc_id.is_empty()).collect();
    let private = quoted.iter().filter(|it| is_private(it, searched));
    let mut titles: Vec<_> = private.map(|it| it.title.clone()).collect();
    // It also names what was handed in, and what each search found, without saying where.
    if let Some(proceedings) = report.proceedings().filter(|_| format == Format::Json) {
        let is_public = |name: &String| matches!(place_called(name), Place::PublicService);
        let found = proceedings.searches.iter().flat_map(|search| &search.found);
        let unquoted = found.filter(|title| quoted.iter().all(|it| it.title != **title));
        titles.extend(proceedings.documents.iter().cloned());
        if !searched.iter().all(is_public) {
            titles.extend(unquoted.cloned());
        }
    }
    titles
}

fn notes(entry: &Entry, format: Format) -> Vec<String> {
    let about = |what: &str, subject: &str| {
        let start: String = subject.chars().take(SUBJECT_CHARACTERS).collect();
        format!("Your {what} on “{start}{}”", if start.len() < subject.len() { "…" } else { "" })
    };
    let (report, mut notes) = (&entry.report, Vec::new());
    if matches!(format, Format::Ris | Format::Bibtex) {
        return notes;
    }
    if !entry.review.note.is_empty() && (format != Format::Text || report.proceedings().is_some()) {
        notes.push(about("note", report.subject()));
    }
    let of_claims = report.claims().iter().map(|it| (&it.ruling, &*it.claim.text));
    for (decision, subject) in of_claims.chain([(&entry.review.decision, report.subject())]) {
        if decision.as_ref().is_some_and(|decision| !decision.reason.is_empty()) {
            notes.push(about("reason for the ruling", subject));
        }
    }
    notes
}
