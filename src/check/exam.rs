//! The model exam. Only an LLM that has passed it may decide where the judge cannot.

use std::rc::Rc;

use async_lock::OnceCell;
use serde::{Deserialize, Serialize};

use super::questions::Case;
use crate::audit::Stance;
use crate::host::{FailureKind, Network, Result, Storage, read_json, write_json};
use crate::library::{Document, Passage};
use crate::llm::Llm;
use crate::privacy::Gate;
use crate::text::anchor;

const ITEMS: &str = include_str!("exam.json");
const STORED_VERSION: u32 = 1;
const MISTAKES_ALLOWED: usize = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExamResult {
    pub version: u32,
    /// At most one mistake, and that one an "uncertain" where a verdict was due.
    pub passed: bool,
    pub right: usize,
    pub total: usize,
    /// Each as a sentence.
    pub mistakes: Vec<String>,
}

#[derive(Deserialize)]
struct Item {
    claim: String,
    evidence: String,
    verdict: String,
}

/// An LLM, and its exam result once that is needed.
#[derive(Clone)]
pub struct Examiner {
    pub llm: Llm,
    storage: Rc<dyn Storage>,
    key: String,
    result: Rc<OnceCell<ExamResult>>,
}

impl Examiner {
    /// `identity` tells this model at this address from all others. It must hold no key.
    pub fn new(llm: Llm, identity: &str, storage: Rc<dyn Storage>) -> Self {
        let digest = xxhash_rust::xxh3::xxh3_128(format!("{identity}{ITEMS}").as_bytes());
        Self { llm, storage, key: format!("exam-{digest:032x}"), result: Rc::default() }
    }

    /// The same LLM and result, on another job's account.
    #[must_use]
    pub fn on(&self, network: Network) -> Self {
        Self { llm: self.llm.on(network), ..self.clone() }
    }

    /// The stored result, or else that of an exam taken now.
    pub async fn result(&self) -> Result<&ExamResult> {
        self.result
            .get_or_try_init(|| async {
                match self.stored().await? {
                    Some(result) => Ok(result),
                    None => self.examine().await,
                }
            })
            .await
    }

    pub async fn stored(&self) -> Result<Option<ExamResult>> {
        let bytes = self.storage.get(&self.key).await?;
        Ok(bytes
            .and_then(|bytes| read_json::<ExamResult>(bytes).ok())
            .filter(|result| result.version == STORED_VERSION))
    }

    /// One call for each item, with the prompt that real checks use.
    pub async fn examine(&self) -> Result<ExamResult> {
        let items: Vec<Item> = read_json(ITEMS).expect("valid exam items");
        let mut mistakes = Vec::new();
        let mut has_misled = false;
        for item in &items {
            if let Some((mistake, misleads)) = self.mark(item).await? {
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
        };
        self.storage.put(&self.key, &write_json(&result)).await?;
        Ok(result)
    }

    /// What was wrong with the answer, and whether it could have misled a reader.
    async fn mark(&self, item: &Item) -> Result<Option<(String, bool)>> {
        let document = Rc::new(Document { text: item.evidence.clone(), ..Document::default() });
        let passage = Passage { id: String::new(), span: 0..item.evidence.len(), document };
        let case = Case {
            llm: &self.llm,
            gate: &Gate::default(),
            claim: &item.claim,
            as_of: jiff::civil::date(2025, 1, 1),
            passages: vec![&passage],
        };
        let answer = match case.synthesise().await {
            Err(failure)
                if failure.kind == FailureKind::Service && self.llm.test().await.is_ok() =>
            {
                return Ok(Some(("gave no usable answer".to_owned(), false)));
            }
            answer => answer?,
        };
        let verdict = match answer.stance() {
            Some(Stance::Supports) => "true",
            Some(Stance::Refutes) => "false",
            None => "uncertain",
        };
        let is_quoted = !answer.citations.is_empty()
            && answer.citations.iter().all(|cited| anchor(&item.evidence, &cited.quote).is_some());
        Ok(if verdict != item.verdict {
            Some((
                format!("answered “{verdict}”, not “{}”", item.verdict),
                answer.stance().is_some(),
            ))
        } else {
            (answer.stance().is_some() && !is_quoted)
                .then(|| ("did not quote the evidence verbatim".to_owned(), true))
        })
    }
}
