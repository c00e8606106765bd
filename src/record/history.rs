//! Each entry is two blobs: its report, which never changes unless it is a story's, and a small
//! card with its review.
//! The card is written last and removed first, so an entry is whole whenever it is listed.

mod rulings;
mod stories;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use futures::future::try_join_all;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::entry::moment;
use super::entry::{Entry, Review, ReviewChange, VERSION};
use super::report::ReportKind;
use super::report::refusal;
use crate::check::{Audience, sourcing};
use crate::host::{Failure, FailureKind, Result, Storage, write_json};
use crate::text::terms;
use crate::verdict::{Mark, Verdict};
use stories::Filed;
pub use stories::Story;

const CARD: &str = "history.card.";
const REPORT: &str = "history.report.";
const USUAL_LIMIT: usize = 50;
/// A write is mostly a wait for the disk, which serves several at once.
const AT_ONCE: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EntrySummary {
    pub id: String,
    pub kind: ReportKind,
    pub made_at: String,
    /// The claim, motion or question, or a story's first sentence.
    pub text: String,
    pub url: Option<String>,
    /// The machine's, for a check.
    pub verdict: Option<Verdict>,
    /// The verdict is only on whether somebody said this.
    #[serde(default)]
    pub was_said: bool,
    /// What the machine's TRUE or FALSE rests on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub sourcing: Option<String>,
    /// For a story.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub desk: Option<DeskSummary>,
    pub review: Review,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DeskSummary {
    /// How many sentences are problems, ruled on or not.
    pub problems: usize,
    pub open: usize,
    pub signed_off_by: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Card {
    version: u32,
    summary: EntrySummary,
    /// Its distinct words, each between spaces.
    words: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct HistoryQuery {
    /// Each must stand in the claim, the page's title or address, a quote, a source's name or the review.
    pub words: Option<String>,
    pub kind: Option<ReportKind>,
    /// A person's overruling counts before the machine's verdict.
    pub verdict: Option<Verdict>,
    /// Whether a person has approved or overruled it, or signed it off.
    pub decided: Option<bool>,
    pub offset: Option<usize>,
    pub limit: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HistoryListing {
    /// Newest first.
    pub entries: Vec<EntrySummary>,
    /// How many match.
    pub total: usize,
    /// The ids of entries that cannot be read. They can still be removed.
    pub damaged: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Restored {
    pub added: usize,
    /// The backup had the later review.
    pub updated: usize,
    pub unchanged: usize,
    /// One for each line that was left out.
    pub problems: Vec<Failure>,
}

pub struct History {
    storage: Rc<dyn Storage>,
    /// Saves reading every card for every search.
    cards: RefCell<BTreeMap<String, Card>>,
}

impl History {
    pub fn new(storage: Rc<dyn Storage>) -> Self {
        Self { storage, cards: RefCell::default() }
    }

    /// False if it was there already.
    pub async fn add(&self, entry: &Entry) -> Result<bool> {
        let stored = self.storage.get(&key(CARD, &entry.id)).await?;
        let is_known = stored.as_deref().and_then(Card::read).is_some();
        if is_known && self.report(&entry.id).await.is_ok() {
            return Ok(false);
        }
        // The review lives on the card alone, so that a note which is deleted is gone.
        let report = Entry { review: Review::default(), ..entry.clone() };
        self.storage.put(&key(REPORT, &entry.id), &write_json(&report)).await?;
        if is_known {
            return Ok(true);
        }
        self.storage
            .swap(&key(CARD, &entry.id), stored.as_deref(), &write_json(&Card::of(entry)))
            .await
    }

    /// The start of an id will do.
    pub async fn get(&self, id: &str) -> Result<Entry> {
        let id = self.whole_id(id).await?;
        let card = self.storage.get(&key(CARD, &id)).await?.as_deref().and_then(Card::read);
        let review = card.ok_or_else(|| self.damaged(CARD, &id))?.summary.review;
        Ok(Entry { review, ..self.report(&id).await? })
    }

    pub async fn list(&self, query: &HistoryQuery) -> Result<HistoryListing> {
        let damaged = self.read_cards().await?;
        let wanted: Vec<_> = words_of(query.words.as_deref().unwrap_or_default())
            .map(|word| format!(" {word}"))
            .collect();
        let cards = self.cards.borrow();
        let matching = cards.values().filter(|card| card.matches(query, &wanted));
        let in_order: BTreeMap<_, _> = matching
            .map(|Card { summary, .. }| ((moment(&summary.made_at), &summary.id), summary))
            .collect();
        let page = in_order
            .values()
            .rev()
            .skip(query.offset.unwrap_or(0))
            .take(query.limit.unwrap_or(USUAL_LIMIT));
        Ok(HistoryListing {
            entries: page.map(|&summary| summary.clone()).collect(),
            total: in_order.len(),
            damaged,
        })
    }

    /// A decision goes to the other entries of the same claim and evidence too.
    pub async fn review(&self, change: &ReviewChange, now: Timestamp) -> Result<Review> {
        let id = self.whole_id(&change.id).await?;
        let now = now.to_string();
        let changed = |it: &EntrySummary| it.review.clone().changed(change, it.verdict, &now);
        if change.action.is_none() {
            return self.change(&id, &changed).await;
        }
        let before = self.get(&id).await?;
        self.index_rulings(&[&before]).await?;
        let review = self.change(&id, &changed).await?;
        self.share_ruling(&before, &review).await?;
        Ok(review)
    }

    /// The words by which its traces and cached results are known, unless it is too damaged to tell.
    pub async fn subjects(&self, id: &str) -> Result<Option<Vec<String>>> {
        let id = self.whole_id(id).await?;
        match self.storage.get(&key(CARD, &id)).await?.as_deref().and_then(Card::read) {
            Some(Card { summary, .. }) if summary.kind != ReportKind::Draft => {
                Ok(Some(vec![summary.text]))
            }
            _ => Ok(self.report(&id).await.ok().map(|it| it.report.subjects())),
        }
    }

    pub async fn remove(&self, id: &str) -> Result<()> {
        let id = self.whole_id(id).await?;
        let card = self.storage.get(&key(CARD, &id)).await?.as_deref().and_then(Card::read);
        let may_be_story = card.is_none_or(|card| card.summary.kind == ReportKind::Draft);
        self.storage.remove(&key(CARD, &id)).await?;
        self.cards.borrow_mut().remove(&id);
        self.storage.remove(&key(REPORT, &id)).await?;
        if may_be_story {
            self.remove_papers(&id).await?;
        }
        self.unindex_ruling(&id).await
    }

    pub async fn clear(&self) -> Result<()> {
        self.cards.take();
        let keys = self.storage.keys().await?;
        for prefix in [CARD, REPORT, stories::PAPERS, rulings::INDEX] {
            for key in keys.iter().filter(|key| key.starts_with(prefix)) {
                self.storage.remove(key).await?;
            }
        }
        Ok(())
    }

    pub async fn ids(&self) -> Result<BTreeSet<String>> {
        let keys = self.storage.keys().await?;
        Ok(keys.iter().filter_map(|key| key.strip_prefix(CARD)).map(str::to_owned).collect())
    }

    /// The entry as a line of a backup. A story's has its sources.
    pub async fn line(&self, id: &str) -> Result<String> {
        let entry = self.get(id).await?;
        let json = match entry.report.kind() {
            ReportKind::Draft => json!(self.whole_story(id).await?),
            _ => json!(entry),
        };
        Ok(format!("{json}\n"))
    }

    /// A backup has one entry on each line. Nothing that is here already is lost.
    pub async fn restore(&self, lines: &str, first_line: usize) -> Result<Restored> {
        let (mut restored, mut entries) = (Restored::default(), Vec::new());
        for (line, number) in lines.trim_start_matches('\u{feff}').lines().zip(first_line..) {
            let read = Entry::read(line.as_bytes()).and_then(|entry| {
                let story = entry.report.draft().map(|_| Filed::read(line.as_bytes()));
                Ok((entry, story.transpose()?))
            });
            match read {
                _ if line.trim().is_empty() => {}
                Err(failure) => restored.problems.push(Failure {
                    message: format!("Line {number}: {}", failure.message),
                    ..failure
                }),
                Ok((_, Some(story))) => self.restore_story(story, &mut restored).await?,
                Ok((entry, None)) => entries.push(entry),
            }
        }
        let ruled: Vec<_> = entries.iter().filter(|it| it.review.decision.is_some()).collect();
        self.index_rulings(&ruled).await?;
        for some in entries.chunks(AT_ONCE) {
            let added = try_join_all(some.iter().map(|entry| self.add(entry))).await?;
            for (Entry { id, review, .. }, is_added) in some.iter().zip(added) {
                if is_added {
                    restored.added += 1;
                } else if self.take_if_later(id, review).await? {
                    restored.updated += 1;
                } else {
                    restored.unchanged += 1;
                }
            }
        }
        Ok(restored)
    }

    async fn take_if_later(&self, id: &str, review: &Review) -> Result<bool> {
        let is_later = |own: &Review| moment(&review.changed_at) > moment(&own.changed_at);
        if !is_later(&self.get(id).await?.review) {
            return Ok(false);
        }
        let later = |own: &EntrySummary| {
            Ok(if is_later(&own.review) { review } else { &own.review }.clone())
        };
        self.change(id, &later).await.map(|_| true)
    }

    /// Brings `cards` up to date with the entries there are. Returns the ids of damaged ones.
    async fn read_cards(&self) -> Result<Vec<String>> {
        let ids = self.ids().await?;
        self.cards.borrow_mut().retain(|id, _| ids.contains(id));
        let unread: Vec<_> =
            ids.into_iter().filter(|id| !self.cards.borrow().contains_key(id)).collect();
        let mut damaged = Vec::new();
        for some in unread.chunks(AT_ONCE) {
            let reading = some.iter().map(async |id| self.storage.get(&key(CARD, id)).await);
            for (id, bytes) in some.iter().zip(try_join_all(reading).await?) {
                match bytes.as_deref().map(Card::read) {
                    Some(Some(card)) => drop(self.cards.borrow_mut().insert(id.clone(), card)),
                    Some(None) => damaged.push(id.clone()),
                    None => {}
                }
            }
        }
        Ok(damaged)
    }

    async fn change(
        &self,
        id: &str,
        new_review: &dyn Fn(&EntrySummary) -> Result<Review>,
    ) -> Result<Review> {
        // Another process may change it at the same time.
        loop {
            let stored = self.storage.get(&key(CARD, id)).await?.ok_or_else(|| missing(id))?;
            let mut card = Card::read(&stored).ok_or_else(|| self.damaged(CARD, id))?;
            card.summary.review = new_review(&card.summary)?;
            if self.storage.swap(&key(CARD, id), Some(&stored), &write_json(&card)).await? {
                self.cards.borrow_mut().remove(id);
                return Ok(card.summary.review);
            }
        }
    }

    async fn report(&self, id: &str) -> Result<Entry> {
        let bytes = self.storage.get(&key(REPORT, id)).await?;
        bytes.and_then(|bytes| Entry::read(&bytes).ok()).ok_or_else(|| self.damaged(REPORT, id))
    }

    fn damaged(&self, prefix: &str, id: &str) -> Failure {
        self.storage.naming(&key(prefix, id), damaged(id))
    }

    async fn whole_id(&self, start: &str) -> Result<String> {
        let is_hex = !start.is_empty() && start.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_hex && self.storage.get(&key(CARD, start)).await?.is_some() {
            return Ok(start.to_owned());
        }
        let mut ids = self.ids().await?.into_iter().filter(|id| is_hex && id.starts_with(start));
        match (ids.next(), ids.next()) {
            (Some(id), None) => Ok(id),
            (Some(_), Some(_)) => Err(refusal(
                &format!("Several entries begin with {start}."),
                "Give more of the id.",
            )),
            (None, _) => Err(missing(start)),
        }
    }
}

impl Card {
    fn of(entry: &Entry) -> Self {
        let Entry { id, made_at, url, page_title, report, review, .. } = entry;
        let cited = report.citations();
        let quoted = cited
            .iter()
            .flat_map(|cited| [&cited.excerpt.quote, &cited.excerpt.title, &cited.excerpt.source]);
        let stated = report.points().into_iter().map(|(_, point)| point.statement.as_str());
        let texts = quoted
            .chain(url)
            .chain(page_title)
            .map(String::as_str)
            .chain(stated)
            .chain(report.draft().into_iter().flat_map(stories::searchable))
            .chain([report.subject()]);
        let words: BTreeSet<_> = texts.flat_map(words_of).collect();
        let summary = EntrySummary {
            id: id.clone(),
            kind: report.kind(),
            made_at: made_at.clone(),
            text: report.subject().to_owned(),
            url: url.clone(),
            verdict: entry.machine_verdict(),
            was_said: report.first_finding().is_some_and(|finding| finding.was_said),
            sourcing: report
                .first_finding()
                .and_then(|it| sourcing(it.verdict, &it.citations, Audience::User)),
            desk: report.draft().map(|draft| DeskSummary {
                problems: draft.sentences.iter().filter(|it| it.status == Mark::Problem).count(),
                open: draft.open_count(),
                signed_off_by: draft.sign_off.as_ref().map(|it| it.name.clone()),
            }),
            review: review.clone(),
        };
        Self { version: VERSION, summary, words: spaced(words.into_iter()) }
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok().filter(|card: &Self| card.version <= VERSION)
    }

    fn matches(&self, query: &HistoryQuery, wanted: &[String]) -> bool {
        let EntrySummary { kind, verdict, review, desk, .. } = &self.summary;
        let decision = review.decision.as_ref();
        let verdict = decision.and_then(|decision| decision.overruled_to).or(*verdict);
        let reviewed = spaced(
            words_of(&review.note).chain(decision.into_iter().flat_map(|it| words_of(&it.reason))),
        );
        let is_signed = desk.as_ref().is_some_and(|desk| desk.signed_off_by.is_some());
        query.kind.is_none_or(|wanted| wanted == *kind)
            && (query.verdict.is_none() || query.verdict == verdict)
            && query.decided.is_none_or(|wanted| wanted == (decision.is_some() || is_signed))
            && wanted.iter().all(|word| self.words.contains(word) || reviewed.contains(word))
    }
}

/// Addresses are taken apart, so that a site's name finds them.
fn words_of(text: &str) -> impl Iterator<Item = String> {
    terms(&text.replace(['/', '.', '-', '_'], " ")).collect::<Vec<_>>().into_iter()
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.fold(String::new(), |all, word| all + " " + &word)
}

fn key(prefix: &str, id: &str) -> String {
    format!("{prefix}{id}")
}

fn missing(id: &str) -> Failure {
    let id: String = id.chars().take(40).collect();
    refusal(&format!("The history has no entry “{id}”."), "List the history to see its ids.")
}

fn damaged(id: &str) -> Failure {
    let message = format!("The entry {id} is damaged, or from a later version of Plumbline.");
    Failure::new(FailureKind::Storage, message, "Restore it from a backup, or update Plumbline.")
}
