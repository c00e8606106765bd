//! What a document says of itself: its agency, its funding, its conflicts and its retraction.

use std::collections::{BTreeSet, HashSet};

use xxhash_rust::xxh3::xxh3_64;

use super::address::doi_in;
use crate::library::Document;
use crate::text::{Cues, sentences, terms};

const DATELINE_BYTES: usize = 300;
const FIRST_PAGE_BYTES: usize = 4000;
/// Declarations stand at the end of a paper, before its references.
const MOST_BYTES_SEARCHED: usize = 300_000;
const LONGEST_STATEMENT: usize = 400;
const STORY_HASHES: usize = 12;
const TELLING_TERMS: usize = 6;

/// Each agency's name, then how datelines and bylines credit it.
const AGENCIES: [&[&str]; 8] = [
    &["Associated Press", "AP", "The Associated Press"],
    &["Reuters"],
    &["Agence France-Presse", "AFP"],
    &["PA Media", "PA", "Press Association"],
    &["Bloomberg"],
    &["dpa"],
    &["Xinhua"],
    &["Australian Associated Press", "AAP"],
];
const FUNDING_HEADINGS: &[&str] =
    &["funding", "funding statement", "financial support", "sources of funding"];
const FUNDING_OPENINGS: &str =
    "this work|this study|this research|this trial|this report|this project|the study";
const FUNDING_VERBS: &str = "funded by|financed by|sponsored by|commissioned by|supported by a grant|supported by grants|was supported by|supported in part by";
const CONFLICT_HEADINGS: &[&str] = &[
    "competing interests",
    "competing interest",
    "conflict of interest",
    "conflicts of interest",
    "conflict of interest statement",
    "declaration of interests",
    "declaration of competing interest",
    "disclosure",
    "disclosures",
];

fn head(document: &Document, bytes: usize) -> &str {
    &document.text[..document.text.floor_char_boundary(bytes)]
}

pub fn agency(document: &Document) -> Option<&'static str> {
    let dateline = head(document, DATELINE_BYTES);
    let credited: Vec<_> = document.authors.iter().flatten().chain(&document.source).collect();
    let credits = |name: &&str| {
        // "Parental Assessment (PA) scores" is no dateline.
        let is_dateline = dateline
            .split_once(&format!("({name})"))
            .is_some_and(|(_, rest)| rest.trim_start().starts_with(['-', '–', '—']));
        is_dateline || credited.iter().any(|credit| credit.as_str() == *name)
    };
    AGENCIES.iter().find(|names| names.iter().any(credits)).map(|names| names[0])
}

pub fn is_press_release(document: &Document) -> bool {
    let dateline = head(document, DATELINE_BYTES);
    [
        "FOR IMMEDIATE RELEASE",
        "For immediate release",
        "/PRNewswire",
        "(BUSINESS WIRE)",
        "(GLOBE NEWSWIRE)",
    ]
    .iter()
    .any(|mark| dateline.contains(mark))
}

/// Publishers put this before the title. "Retracted claims in the press" is a title of its own.
pub fn is_titled_retracted(title: &str) -> bool {
    let mark = title.split([':', ']']).next().filter(|mark| mark.len() < title.len());
    let mark = mark.unwrap_or_default().trim_start_matches('[').trim().to_lowercase();
    matches!(mark.as_str(), "retracted" | "retracted article" | "withdrawn")
}

pub fn printed_doi(document: &Document) -> Option<String> {
    document.page_starts.as_ref().and_then(|_| doi_in(head(document, FIRST_PAGE_BYTES)))
}

pub fn opens_with(document: &Document, title: &str) -> bool {
    let opening = format!("{} {}", document.title, head(document, FIRST_PAGE_BYTES / 4));
    let given: HashSet<_> = terms(&opening).collect();
    terms(title).count() > 1 && terms(title).all(|term| given.contains(&term))
}

pub fn funding(document: &Document) -> Option<String> {
    let text = head(document, MOST_BYTES_SEARCHED);
    let in_prose = || {
        let lines = text.lines().filter(|line| line.contains(" by "));
        let mut all =
            lines.flat_map(|line| sentences(line).into_iter().map(move |span| &line[span]));
        all.find(|sentence| {
            sentence.starts_with("Th") && {
                let cues = Cues::of(sentence);
                cues.position(FUNDING_OPENINGS) == Some(0) && cues.any(FUNDING_VERBS)
            }
        })
    };
    under_heading(text, FUNDING_HEADINGS).or_else(in_prose).map(shortened)
}

pub fn conflicts(document: &Document) -> Option<String> {
    under_heading(head(document, MOST_BYTES_SEARCHED), CONFLICT_HEADINGS).map(shortened)
}

/// The rest of a line that starts with the heading, or else the next line.
fn under_heading<'a>(text: &'a str, headings: &[&str]) -> Option<&'a str> {
    let mut lines = text
        .lines()
        .map(|line| line.trim_start_matches('#').trim())
        .filter(|line| !line.is_empty());
    while let Some(line) = lines.next() {
        let (start, rest) = line.split_once([':', '.']).unwrap_or((line, ""));
        if headings.iter().any(|heading| start.eq_ignore_ascii_case(heading)) {
            return Some(rest.trim()).filter(|rest| !rest.is_empty()).or_else(|| lines.next());
        }
    }
    None
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_STATEMENT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The smallest hashes of its opening sentences. Copies of a story share most, however they are cut.
pub fn story(document: &Document) -> String {
    let text = head(document, FIRST_PAGE_BYTES);
    // A story and its source rightly share their quotations.
    let own = sentences(text)
        .into_iter()
        .map(|span| &text[span])
        .filter(|sentence| !sentence.contains(['"', '“', '”']));
    let telling = own
        .map(|sentence| terms(sentence).collect::<Vec<_>>())
        .filter(|terms| terms.len() >= TELLING_TERMS);
    let hashes: BTreeSet<_> =
        telling.map(|terms| xxh3_64(terms.join(" ").as_bytes()) >> 40).collect();
    hashes.iter().take(STORY_HASHES).map(|hash| format!("{hash:06x}")).collect::<Vec<_>>().join(" ")
}
