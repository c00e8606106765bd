//! A person's ruling is on a claim and its evidence, and so on every result that has both.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{History, moment};
use crate::check::{ClaimResult, Decision, Finding, quoted};
use crate::host::{Result, write_json};
use crate::record::entry::{Entry, Review};
use crate::record::report::AnyReport;

pub(super) const INDEX: &str = "history.rulings";
const VERSION: u32 = 1;

/// Saves a check from reading every card. If it is missing or damaged, it is made again from them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Index {
    version: u32,
    /// The digest of the claim of each entry that may have a decision, by the entry's id.
    claims: BTreeMap<String, String>,
}

impl History {
    /// The latest on this claim and evidence. For a private window nothing is written.
    pub async fn ruling_on(
        &self,
        result: &ClaimResult,
        is_private: bool,
    ) -> Result<Option<Decision>> {
        let Some(finding) = result.finding() else { return Ok(None) };
        let (stored, index) = self.index().await?;
        if stored.is_none() && !is_private && !self.cards.borrow().is_empty() {
            let _ = self.storage.swap(INDEX, None, &write_json(&index)).await;
        }
        let (claim, mut rulings) = (digest(&result.claim.text), Vec::new());
        for (id, _) in index.claims.iter().filter(|(_, its)| **its == claim) {
            let Ok(entry) = self.get(id).await else { continue };
            rulings.extend(carried(&entry, finding));
        }
        Ok(rulings.into_iter().max_by_key(|ruling| moment(&ruling.at)))
    }

    /// A report that was saved as a file, with the rulings that stand now.
    pub async fn with_rulings(&self, mut json: Value, is_private: bool) -> Result<Entry> {
        let report = AnyReport::read(json.clone())?;
        if let Some(draft) = report.draft() {
            return Entry::new(json!(self.as_ruled(draft.clone()).await), None, None);
        }
        for (at, result) in report.claims().iter().enumerate() {
            let ruling = self.ruling_on(result, is_private).await?;
            // A file from another history keeps the rulings that it came with.
            if ruling.is_some()
                || (result.ruling.is_some() && self.kept(&result.entry).await.is_some())
            {
                json["claims"][at]["ruling"] = json!(ruling);
            }
        }
        let mut entry = Entry::new(json, None, None)?;
        if let Some(proceedings) = report.proceedings() {
            let kept = self.kept(&proceedings.entry).await;
            entry.review.decision = kept.and_then(|kept| kept.review.decision);
        }
        Ok(entry)
    }

    async fn kept(&self, id: &Option<String>) -> Option<Entry> {
        self.get(id.as_ref()?).await.ok()
    }

    /// Adds a new result, with the ruling that stands on its claim and evidence.
    pub async fn add_result(&self, mut entry: Entry) -> Result<()> {
        if let [result] = entry.report.claims()
            && let Some(ruling) = self.ruling_on(result, false).await?
        {
            (entry.review.changed_at, entry.review.decision) = (ruling.at.clone(), Some(ruling));
            self.index_rulings(&[&entry]).await?;
        }
        self.add(&entry).await.map(drop)
    }

    /// `ruled` is the entry as it was before `review`. Another ruling of hers is never replaced.
    pub(super) async fn share_ruling(&self, ruled: &Entry, review: &Review) -> Result<()> {
        self.read_cards().await?;
        let claim = digest(ruled.report.subject());
        let mut ids: Vec<_> = (self.cards.borrow().iter())
            .filter(|(_, card)| digest(&card.summary.text) == claim)
            .map(|(id, _)| id.clone())
            .collect();
        ids.retain(|id| *id != ruled.id);
        let time = |review: &Review| review.decision.as_ref().map(|it| it.at.clone());
        for id in ids {
            let Ok(other) = self.get(&id).await else { continue };
            let findings = ruled.report.first_finding().zip(other.report.first_finding());
            let Some((ours, theirs)) = findings else { continue };
            let is_shared = match time(&other.review) {
                Some(at) => Some(at) == time(&ruled.review),
                None => review.decision.is_some() && has_seen(ours, theirs),
            };
            if is_shared {
                let decision =
                    review.decision.as_ref().map(|it| it.carried(ours.verdict, theirs.verdict));
                self.index_rulings(&[&other]).await?;
                self.change(&id, &|own| {
                    let note = own.review.note.clone();
                    Ok(Review { note, decision: decision.clone(), ..review.clone() })
                })
                .await?;
            }
        }
        Ok(())
    }

    /// Comes before their decisions are written, so that the index never lacks one.
    pub(super) async fn index_rulings(&self, entries: &[&Entry]) -> Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let rows = || entries.iter().map(|it| (it.id.clone(), digest(it.report.subject())));
        self.change_index(&|index| index.claims.extend(rows())).await
    }

    pub(super) async fn unindex_ruling(&self, id: &str) -> Result<()> {
        if self.storage.get(INDEX).await?.is_none() {
            return Ok(());
        }
        self.change_index(&|index| drop(index.claims.remove(id))).await
    }

    async fn change_index(&self, change: &dyn Fn(&mut Index)) -> Result<()> {
        // Another process may change it at the same time.
        loop {
            let (stored, mut index) = self.index().await?;
            change(&mut index);
            let bytes = write_json(&index);
            if stored.as_ref() == Some(&bytes)
                || self.storage.swap(INDEX, stored.as_deref(), &bytes).await?
            {
                return Ok(());
            }
        }
    }

    /// With the bytes that are stored.
    async fn index(&self) -> Result<(Option<Vec<u8>>, Index)> {
        let stored = self.storage.get(INDEX).await?;
        let read = stored.as_ref().and_then(|bytes| serde_json::from_slice::<Index>(bytes).ok());
        if let Some(index) = read.filter(|index| index.version == VERSION) {
            return Ok((stored, index));
        }
        self.read_cards().await?;
        let cards = self.cards.borrow();
        let ruled = cards.iter().filter(|(_, card)| card.summary.review.decision.is_some());
        let claims = ruled.map(|(id, card)| (id.clone(), digest(&card.summary.text))).collect();
        Ok((stored, Index { version: VERSION, claims }))
    }
}

fn carried(ruled: &Entry, now: &Finding) -> Option<Decision> {
    let then = ruled.report.first_finding().filter(|then| has_seen(then, now))?;
    Some(ruled.review.decision.as_ref()?.carried(then.verdict, now.verdict))
}

/// Whether whoever ruled on `then` had all the evidence of `now` before her. A passage's id
/// stands for its words, wherever its document lies.
fn has_seen(then: &Finding, now: &Finding) -> bool {
    let seen: BTreeSet<_> =
        quoted(&then.citations).chain(&then.nearest).map(|it| &it.chunk_id).collect();
    let is_unquoted = |finding: &Finding| quoted(&finding.citations).next().is_none();
    quoted(&now.citations).all(|it| seen.contains(&it.chunk_id))
        && (is_unquoted(then) || !is_unquoted(now))
}

fn digest(claim: &str) -> String {
    let claim = claim.to_lowercase().replace('’', "'").replace(['“', '”'], "\"");
    let words: Vec<_> = claim.trim().trim_end_matches('.').split_whitespace().collect();
    format!("{:x}", Sha256::digest(words.join(" ")))[..16].to_owned()
}
