//! What an export would give away, so that the user is asked first.

use std::collections::BTreeSet;

use super::{Format, outline};
use crate::draft::{DraftReport, Finding, Outcome};
use crate::record::entry::Entry;
use crate::record::private::{is_private, place_called};
use crate::record::report::ReportKind;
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
    if let Some(draft) = report.draft() {
        return texts_of_draft(draft, format, searched);
    }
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

fn texts_of_draft(draft: &DraftReport, format: Format, searched: &[String]) -> Vec<String> {
    let quoted = || findings_in(draft, format).flat_map(|it| &it.citations).map(|it| &it.excerpt);
    let private = quoted().filter(|it| !it.doc_id.is_empty() && is_private(it, searched));
    let mut titles: Vec<_> = private.map(|it| it.title.clone()).collect();
    // The readable reports list every source, and even a title can give one away.
    if matches!(format, Format::Text | Format::Markdown | Format::Html | Format::Json) {
        titles.extend(draft.sources.iter().map(|source| source.title.clone()));
    }
    if format == Format::Json {
        // A case names what was read and not cited, without saying where it lies.
        let cases = draft.sentences.iter().flat_map(|it| &it.case).flat_map(|it| &it.exhibits);
        let read = cases.flat_map(|it| &it.witnesses).map(|it| &it.title);
        let cited: BTreeSet<_> = quoted().map(|it| &it.title).collect();
        titles.extend(read.filter(|title| !cited.contains(title)).cloned());
        let mut changes = draft.sentences.iter().flat_map(|it| &it.change);
        if !draft.removed.is_empty() || changes.any(|it| it.was.is_some()) {
            titles.push("The draft's earlier wording".to_owned());
        }
    }
    titles
}

fn findings_in(draft: &DraftReport, format: Format) -> impl Iterator<Item = &Finding> {
    let findings = draft.sentences.iter().flat_map(|sentence| &sentence.findings);
    findings.filter(move |it| format != Format::Docx || it.outcome != Outcome::Agrees)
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
    for finding in report.draft().into_iter().flat_map(|draft| findings_in(draft, format)) {
        if finding.ruling.as_ref().is_some_and(|ruling| !ruling.reason.is_empty()) {
            notes.push(about("reason for the ruling", &finding.draft));
        }
    }
    if format == Format::Docx {
        return notes;
    }
    let is_whole = format != Format::Text || report.kind() != ReportKind::Check;
    if !entry.review.note.is_empty() && is_whole {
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
