//! An LLM's standing. It earns that in the exam, and keeps it by spot checks.

use std::cell::Cell;
use std::rc::Rc;

use async_lock::Mutex;
use futures::StreamExt;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::questions::{Answer, Brief};
use crate::host::{FailureKind, Network, Remedy, Result, Storage, write_json};
use crate::library::{Document, Passage};
use crate::llm::Llm;
use crate::privacy::Gate;
use crate::retrieve::{Found, Origin};
use crate::text::anchor;
use crate::verdict::Standing;

const ITEMS: &str = include_str!("exam.json");
/// One for each item.
pub const EXAM_CALLS: usize = 12;
const CALLS_AT_ONCE: usize = 3;
const STORED_VERSION: u32 = 1;
const MISTAKES_ALLOWED: usize = 1;
/// A model that failed a spot check may then take the exam again.
const SUSPENSION: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExamResult {
    pub version: u32,
    /// At most one mistake, and that one an "uncertain" where a verdict was due. No spot check has failed since.
    pub passed: bool,
    pub right: usize,
    pub total: usize,
    /// Each as a sentence.
    pub mistakes: Vec<String>,
    /// How many it has passed since.
    #[serde(default)]
    pub spot_checks: u32,
    /// When it failed one.
    #[serde(default)]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub suspended_at: Option<Timestamp>,
}

impl ExamResult {
    pub fn standing(&self) -> Standing {
        match self.suspended_at {
            _ if self.passed => Standing::Good,
            Some(_) => Standing::FailedSpotCheck,
            None => Standing::FailedExam,
        }
    }
}

#[derive(Deserialize)]
struct Item {
    claim: String,
    evidence: String,
    verdict: Answer,
}

/// An LLM, and its record.
#[derive(Clone)]
pub struct Examiner {
    pub llm: Llm,
    pub(super) network: Network,
    storage: Rc<dyn Storage>,
    key: String,
    /// So that jobs share one exam, and lose none of each other's spot checks.
    turn: Rc<Mutex<()>>,
}

impl Examiner {
    /// `identity` tells this model at this address from all others. It must hold no key.
    pub fn new(llm: Llm, network: Network, identity: &str, storage: Rc<dyn Storage>) -> Self {
        let digest = xxhash_rust::xxh3::xxh3_128(format!("{identity}{ITEMS}").as_bytes());
        Self { llm, network, storage, key: format!("exam-{digest:032x}"), turn: Rc::default() }
    }

    /// The same LLM and record, on another job's account.
    #[must_use]
    pub fn on(&self, network: Network) -> Self {
        Self { llm: self.llm.on(network.clone()), network, ..self.clone() }
    }

    /// By the stored result, or else by an exam taken now.
    pub async fn standing(&self) -> Result<Standing> {
        let _turn = self.turn.lock().await;
        match self.stored().await? {
            Some(result) => Ok(result.standing()),
            None => Ok(self.examine().await?.standing()),
        }
    }

    pub async fn stored(&self) -> Result<Option<ExamResult>> {
        let bytes = self.storage.get(&self.key).await?;
        let now = self.network.clock.now();
        Ok(bytes.and_then(|bytes| serde_json::from_slice::<ExamResult>(&bytes).ok()).filter(
            |result| {
                result.version == STORED_VERSION
                    && result.suspended_at.is_none_or(|then| now.duration_since(then) < SUSPENSION)
            },
        ))
    }

    pub async fn record_spot_check(&self, passed: bool) -> Result<()> {
        self.network.ledger.count_spot_check().await?;
        let _turn = self.turn.lock().await;
        let Some(mut result) = self.stored().await?.filter(|result| result.passed) else {
            return Ok(());
        };
        if passed {
            result.spot_checks += 1;
        } else {
            (result.passed, result.suspended_at) = (false, Some(self.network.clock.now()));
            result
                .mistakes
                .push("In a spot check it gave a verdict that its passages rule out.".to_owned());
        }
        self.storage.put(&self.key, &write_json(&result)).await
    }

    /// With the prompt that real checks use.
    pub async fn examine(&self) -> Result<ExamResult> {
        let items: Vec<Item> = serde_json::from_str(ITEMS).expect("valid exam items");
        // After a refused key or a dead server, the other items would only be refused too.
        let is_hopeless = Cell::new(false);
        let mark = async |item| {
            let mark = if is_hopeless.get() { Ok(None) } else { self.mark(item).await };
            mark.inspect_err(|it| is_hopeless.update(|was| was || it.kind != FailureKind::Service))
        };
        let marks = futures::stream::iter(&items).map(mark).buffered(CALLS_AT_ONCE);
        let mut mistakes = Vec::new();
        let mut has_misled = false;
        for (item, mark) in items.iter().zip(marks.collect::<Vec<_>>().await) {
            if let Some((mistake, misleads)) = mark? {
                mistakes.push(format!("On “{}” it {mistake}.", item.claim));
                has_misled |= misleads;
            }
        }
        let result = ExamResult {
            version: STORED_VERSION,
            passed: !has_misled && mistakes.len() <= MISTAKES_ALLOWED,
            right: items.len() - mistakes.len(),
            total: items.len(),
            mistakes,
            spot_checks: 0,
            suspended_at: None,
        };
        self.storage.put(&self.key, &write_json(&result)).await?;
        Ok(result)
    }

    /// What was wrong with the answer, and whether it could have misled a reader.
    async fn mark(&self, item: &Item) -> Result<Option<(String, bool)>> {
        let document = Rc::new(Document { text: item.evidence.clone(), ..Document::default() });
        let passage = Passage { id: String::new(), span: 0..item.evidence.len(), document };
        let mut brief = Brief {
            llm: &self.llm,
            gate: &Gate::default(),
            claim: &item.claim,
            speaker: None,
            as_of: jiff::civil::date(2025, 1, 1),
            passages: vec![Found::new(passage, Origin::Given, 0.0)],
        };
        let answer = match brief.synthesise(&[], false).await {
            Err(failure) if failure.remedy == Some(Remedy::ChooseModel) => {
                return Ok(Some(("gave no usable answer".to_owned(), false)));
            }
            answer => answer?,
        };
        let is_quoted = !answer.citations.is_empty()
            && answer.citations.iter().all(|cited| anchor(&item.evidence, &cited.quote).is_some());
        let name = |verdict: Answer| ["true", "false", "uncertain"][verdict as usize];
        Ok(if answer.verdict != item.verdict {
            let mistake =
                format!("answered “{}”, not “{}”", name(answer.verdict), name(item.verdict));
            Some((mistake, answer.stance().is_some()))
        } else {
            (answer.stance().is_some() && !is_quoted)
                .then(|| ("did not quote the evidence verbatim".to_owned(), true))
        })
    }
}
