//! A story has one entry, whose report is replaced as she works. Its sources and its Word file are
//! a third blob, named by its digest, which is written before the report that points to it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{CARD, Card, History, REPORT, Restored, key, moment};
use crate::check::Alteration;
use crate::draft::{DeskAction, DraftReport};
use crate::host::{Result, write_json};
use crate::library::{Document, sha256_hex};
use crate::record::entry::{Entry, Review, short_digest};
use crate::record::report::refusal;
use crate::record::report::{AnyReport, ReportKind, for_keeping};
use crate::record::story::{Ledger, Papers, WordFile};

pub(super) const PAPERS: &str = "history.papers.";

/// A story as the history has it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Story {
    /// Of its entry.
    pub id: String,
    pub report: DraftReport,
    pub sources: Vec<Document>,
    pub word_file: Option<WordFile>,
    pub url: Option<String>,
    pub review: Review,
}

/// A story's entry as it is stored, where `papers` is a digest, or as a line of a backup.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Filed<P> {
    #[serde(flatten)]
    entry: Entry,
    ledger: Ledger,
    papers: P,
}

impl Filed<Papers> {
    pub(super) fn read(line: &[u8]) -> Result<Self> {
        let filed: Self = serde_json::from_slice(line).map_err(|_| {
            refusal("This story lacks its sources.", "Use a backup as Plumbline wrote it.")
        })?;
        filed.papers.validate().map(|()| filed)
    }
}

impl History {
    /// Returns the entry's id, and the report with any later rulings that the history had.
    pub async fn keep_story(
        &self,
        mut report: DraftReport,
        papers: Papers,
        url: Option<String>,
    ) -> Result<(String, DraftReport)> {
        let entry = Entry::new(for_keeping(json!(report)), url, None)?;
        let (_, kept) = self.file(Filed { entry, ledger: Ledger::of(&report), papers }).await?;
        kept.ledger.write_into(&mut report);
        Ok((kept.entry.id, report))
    }

    /// The report may be an older version than the history's, which is then not replaced.
    pub async fn act_on_story(
        &self,
        report: &DraftReport,
        action: &DeskAction,
        now: Timestamp,
    ) -> Result<DraftReport> {
        let (id, now) = (short_digest(&report.story), now.to_string());
        // Another process may change it at the same time.
        loop {
            let (stored, filed) = self.filed(&id).await?;
            let mut before = report.clone();
            // A story that was deleted meanwhile stays deleted.
            let Some(mut filed) = filed else { return before.act(action, &now).map(|()| before) };
            let latest = filed.entry.report.draft().map(DraftReport::digest);
            if matches!(action, DeskAction::SignOff { .. }) && latest != Some(report.digest()) {
                return Err(refusal(
                    "The history has another version of this story.",
                    "Open the story again, or check this version again, and then sign it off.",
                ));
            }
            filed.ledger.merge(Ledger::of(report));
            filed.ledger.write_into(&mut before);
            let mut after = before.clone();
            after.act(action, &now)?;
            filed.ledger.note(&before, &after, &now);
            if self.replace(stored, &mut filed).await? {
                return Ok(after);
            }
        }
    }

    /// The start of an id will do.
    pub async fn story(&self, id: &str) -> Result<Story> {
        let Filed { entry, papers, .. } = self.whole_story(id).await?;
        let Entry { id, report, url, review, .. } = entry;
        let report = report.draft().ok_or_else(|| self.damaged(REPORT, &id))?.clone();
        Ok(Story { id, report, sources: papers.sources, word_file: papers.word_file, url, review })
    }

    /// The latest story that was kept from this file or page.
    pub async fn story_from(&self, url: &str) -> Result<Option<Entry>> {
        self.read_cards().await?;
        let id = (self.cards.borrow().values().map(|card| &card.summary))
            .filter(|it| it.kind == ReportKind::Draft && it.url.as_deref() == Some(url))
            .max_by_key(|it| moment(&it.made_at))
            .map(|it| it.id.clone());
        match id {
            Some(id) => self.get(&id).await.map(Some),
            None => Ok(None),
        }
    }

    /// The Word file that this very text was read from, if the history has it.
    pub async fn word_file_of(&self, report: &DraftReport) -> Result<Option<WordFile>> {
        let id = short_digest(&report.story);
        let kept = self.filed(&id).await?.1;
        if kept.is_none_or(|it| it.entry.report.draft().is_none_or(|it| it.text != report.text)) {
            return Ok(None);
        }
        Ok(self.whole_story(&id).await?.papers.word_file)
    }

    /// A report that was saved as a file, with the rulings that stand now.
    pub(super) async fn as_ruled(&self, mut report: DraftReport) -> DraftReport {
        let kept = self.filed(&short_digest(&report.story)).await.ok().and_then(|it| it.1);
        // Her reasons have the real names.
        let has_pseudonyms = report.method.altered == Some(Alteration::Pseudonyms);
        if let Some(Filed { mut ledger, .. }) = kept.filter(|_| !has_pseudonyms) {
            ledger.merge(Ledger::of(&report));
            ledger.write_into(&mut report);
        }
        report
    }

    pub(super) async fn whole_story(&self, id: &str) -> Result<Filed<Papers>> {
        let entry = self.get(id).await?;
        if entry.report.draft().is_none() {
            let message = format!("The entry {} is not a story.", entry.id);
            return Err(refusal(&message, "List the history to see which entries are drafts."));
        }
        let filed = self.filed(&entry.id).await?.1;
        let filed = filed.ok_or_else(|| self.damaged(REPORT, &entry.id))?;
        let name = format!("{}.{}", entry.id, filed.papers);
        let bytes = self.storage.get(&key(PAPERS, &name)).await?;
        let papers = bytes
            .filter(|bytes| digest(bytes) == filed.papers)
            .and_then(|bytes| serde_json::from_slice::<Papers>(&bytes).ok())
            .filter(|papers| papers.validate().is_ok())
            .ok_or_else(|| self.storage.naming(&key(PAPERS, &name), super::damaged(&entry.id)))?;
        let entry = Entry { review: entry.review, ..filed.entry };
        Ok(Filed { entry, ledger: filed.ledger, papers })
    }

    pub(super) async fn restore_story(
        &self,
        story: Filed<Papers>,
        restored: &mut Restored,
    ) -> Result<()> {
        let (id, review) = (story.entry.id.clone(), story.entry.review.clone());
        let was_whole = self.whole_story(&id).await.is_ok();
        let (old, kept) = self.file(story).await?;
        let has_later_review = self.take_if_later(&id, &review).await?;
        match (was_whole, has_later_review || old != Some(kept)) {
            (false, _) => restored.added += 1,
            (true, true) => restored.updated += 1,
            (true, false) => restored.unchanged += 1,
        }
        Ok(())
    }

    pub(super) async fn remove_papers(&self, id: &str) -> Result<()> {
        for key in self.storage.keys().await?.iter().filter(|it| it.starts_with(&key(PAPERS, id))) {
            self.storage.remove(key).await?;
        }
        Ok(())
    }

    /// The later version of the text stands, and the later word on each point. Returns what the
    /// history had before, and what it has now.
    async fn file(&self, new: Filed<Papers>) -> Result<(Option<Filed<String>>, Filed<String>)> {
        let (id, bytes) = (new.entry.id.clone(), write_json(&new.papers));
        let papers_key = |digest: &str| key(PAPERS, &format!("{id}.{digest}"));
        let new = Filed { entry: new.entry, ledger: new.ledger, papers: digest(&bytes) };
        loop {
            let (stored, old) = self.filed(&id).await?;
            let mut kept = new.clone();
            if let Some(old) = &old {
                if moment(&old.entry.made_at) > moment(&new.entry.made_at) {
                    kept = old.clone();
                }
                kept.entry.url = kept.entry.url.or(old.entry.url.clone());
                kept.ledger = old.ledger.clone();
                kept.ledger.merge(new.ledger.clone());
            }
            let own = papers_key(&new.papers);
            if kept.papers == new.papers && self.storage.get(&own).await?.as_ref() != Some(&bytes) {
                self.storage.put(&own, &bytes).await?;
            }
            if self.replace(stored, &mut kept).await? {
                if let Some(old) = old.as_ref().filter(|old| old.papers != kept.papers) {
                    self.storage.remove(&papers_key(&old.papers)).await?;
                }
                return Ok((old, kept));
            }
        }
    }

    /// False if another process was faster. An entry's own review serves only if it has no card.
    async fn replace(&self, stored: Option<Vec<u8>>, filed: &mut Filed<String>) -> Result<bool> {
        if let Some(mut report) = filed.entry.report.draft().cloned() {
            filed.ledger.settle(&mut report);
            filed.entry.report = AnyReport::read(json!(report))?;
        }
        let (id, review) = (filed.entry.id.clone(), std::mem::take(&mut filed.entry.review));
        if !self.storage.swap(&key(REPORT, &id), stored.as_deref(), &write_json(filed)).await? {
            return Ok(false);
        }
        loop {
            let stored = self.storage.get(&key(CARD, &id)).await?;
            let own = stored.as_deref().and_then(Card::read).map(|card| card.summary.review);
            // It is read again, so that the card never shows an older report than is stored.
            let latest = self.report(&id).await?;
            let card = Card::of(&Entry { review: own.unwrap_or(review.clone()), ..latest });
            if self.storage.swap(&key(CARD, &id), stored.as_deref(), &write_json(&card)).await? {
                self.cards.borrow_mut().remove(&id);
                return Ok(true);
            }
        }
    }

    /// With the bytes that are stored. What a later release wrote is never replaced.
    async fn filed(&self, id: &str) -> Result<(Option<Vec<u8>>, Option<Filed<String>>)> {
        let stored = self.storage.get(&key(REPORT, id)).await?;
        if stored.as_deref().is_some_and(Entry::is_from_later_release) {
            return Err(self.damaged(REPORT, id));
        }
        let filed = stored.as_deref().and_then(|bytes| serde_json::from_slice(bytes).ok());
        Ok((stored, filed))
    }
}

/// The text, its sources' titles, and what she wrote at the desk.
pub(super) fn searchable(report: &DraftReport) -> impl Iterator<Item = &str> {
    let findings = report.sentences.iter().flat_map(|sentence| &sentence.findings);
    (findings.filter_map(|it| Some(&it.ruling.as_ref()?.reason)))
        .chain(report.sources.iter().map(|source| &source.title))
        .chain(report.sign_off.iter().map(|signed| &signed.name))
        .chain([&report.text])
        .map(String::as_str)
}

fn digest(bytes: &[u8]) -> String {
    sha256_hex(bytes)[..16].to_owned()
}
