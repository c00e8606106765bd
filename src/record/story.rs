//! What the history keeps of a story beside its report.

use std::collections::BTreeMap;

use base64::Engine;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::entry::moment;
use super::report::refusal;
use crate::draft::{DraftReport, Finding, Ruling, SignOff};
use crate::host::Result;
use crate::library::{Document, sha256_hex};

pub(super) const VERSION: u32 = 1;
const LARGEST_WORD_FILE: usize = 32 << 20;
const MOST_SOURCE_BYTES: usize = 64 << 20;

/// The Word file that a draft came as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WordFile {
    pub name: String,
    pub base64: String,
}

/// Stored, and backed up, in this form: a new field must be optional, and none may be renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Papers {
    version: u32,
    pub sources: Vec<Document>,
    pub word_file: Option<WordFile>,
}

impl Papers {
    pub fn new(sources: Vec<Document>, word_file: Option<WordFile>) -> Result<Self> {
        let papers = Self { version: VERSION, sources, word_file };
        papers.validate().map(|()| papers)
    }

    pub(super) fn validate(&self) -> Result<()> {
        if self.version > VERSION {
            return Err(refusal(
                "This story is from a later version of Plumbline.",
                "Update Plumbline.",
            ));
        }
        if self.sources.iter().map(|it| it.text.len()).sum::<usize>() > MOST_SOURCE_BYTES {
            let most = MOST_SOURCE_BYTES >> 20;
            return Err(refusal(
                &format!("A story is kept with at most {most} MB of text in its sources."),
                "Put the largest in the library instead.",
            ));
        }
        self.word_file.as_ref().map_or(Ok(()), WordFile::validate)
    }
}

impl WordFile {
    fn validate(&self) -> Result<()> {
        match base64::engine::general_purpose::STANDARD.decode(&self.base64) {
            Ok(bytes) if bytes.len() <= LARGEST_WORD_FILE => Ok(()),
            Ok(_) => Err(refusal(
                &format!("A story's Word file has at most {} MB.", LARGEST_WORD_FILE >> 20),
                "Save a copy without its pictures.",
            )),
            Err(_) => Err(refusal("The story's Word file is not in Base64.", "Give it again.")),
        }
    }
}

/// Her last word on each finding and on the sign-off, withdrawals too. Of two copies of a story,
/// as in two tabs or in a backup, the later word on each point stands.
// Stored, and backed up, in this form: a new field must be optional, and none may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    rulings: BTreeMap<String, Word<Ruling>>,
    sign_off: Option<Word<SignOff>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Word<T> {
    /// `None` once it is withdrawn.
    stands: Option<T>,
    at: String,
}

impl<T> Word<T> {
    fn is_after(&self, other: Option<&Self>) -> bool {
        other.is_none_or(|other| moment(&self.at) > moment(&other.at))
    }
}

impl Ledger {
    pub(super) fn of(report: &DraftReport) -> Self {
        let word = |it: &Ruling| Word { stands: Some(it.clone()), at: it.at.clone() };
        let ruled = keyed(report).filter_map(|(key, it)| Some((key, word(it.ruling.as_ref()?))));
        let sign_off =
            report.sign_off.clone().map(|it| Word { at: it.at.clone(), stands: Some(it) });
        Self { rulings: ruled.collect(), sign_off }
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (key, word) in other.rulings {
            if word.is_after(self.rulings.get(&key)) {
                self.rulings.insert(key, word);
            }
        }
        if other.sign_off.as_ref().is_some_and(|word| word.is_after(self.sign_off.as_ref())) {
            self.sign_off = other.sign_off;
        }
    }

    /// Takes down what she has just changed.
    pub(super) fn note(&mut self, before: &DraftReport, after: &DraftReport, now: &str) {
        for ((key, was), (_, is)) in keyed(before).zip(keyed(after)) {
            if was.ruling != is.ruling {
                self.rulings.insert(key, Word { stands: is.ruling.clone(), at: now.to_owned() });
            }
        }
        if before.sign_off != after.sign_off {
            self.sign_off = Some(Word { stands: after.sign_off.clone(), at: now.to_owned() });
        }
    }

    pub(super) fn write_into(&self, report: &mut DraftReport) {
        let keys: Vec<_> = keyed(report).map(|(key, _)| key).collect();
        let findings = report.sentences.iter_mut().flat_map(|sentence| &mut sentence.findings);
        for (key, finding) in keys.iter().zip(findings) {
            finding.ruling = self.rulings.get(key).and_then(|word| word.stands.clone());
        }
        report.sign_off = self.sign_off.as_ref().and_then(|word| word.stands.clone());
        report.sign_off = report.valid_sign_off().cloned();
    }

    /// A sign-off that a change has voided does not come back when the change is undone.
    pub(super) fn settle(&mut self, latest: &mut DraftReport) {
        self.write_into(latest);
        if let Some(word) = self.sign_off.as_mut().filter(|_| latest.sign_off.is_none()) {
            word.stands = None;
        }
    }
}

/// Each finding, under a name that it has in every version with the same sentence and the same
/// thing found.
fn keyed(report: &DraftReport) -> impl Iterator<Item = (String, &Finding)> {
    let mut seen = BTreeMap::<String, usize>::new();
    let findings = report.sentences.iter().flat_map(|it| it.findings.iter().map(move |f| (it, f)));
    findings.map(move |(sentence, finding)| {
        let Finding { kind, outcome, draft, source, .. } = finding;
        let what = json!([sentence.text, kind, outcome, draft, source]).to_string();
        let name = sha256_hex(what.as_bytes())[..16].to_owned();
        let copies = seen.entry(name.clone()).or_default();
        *copies += 1;
        (format!("{name}.{copies}"), finding)
    })
}
