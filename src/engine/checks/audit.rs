//! The audit as a task of its own: do these texts say this?

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::audit::{Auditor, CaseFile, Citation, Entry, Evidence};
use crate::engine::limits::{claim_within_limit, evidence_within_limit, publication_date};
use crate::engine::{Engine, Events};
use crate::host::{Failure, FailureKind, Result};
use crate::library::{Document, Passage, keyword_scores};
use crate::retrieve::{Found, Origin, Retriever, unsupported};
use crate::text::{Language, anchor};
use crate::verdict::{Policy, Signals, Stance, Status, Step};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct AuditRequest {
    pub claim: String,
    /// They are read together, as one source.
    pub evidence: Vec<Document>,
    /// The words that were cited. By default, the sentences that bear on the claim.
    pub quote: Option<String>,
    /// When the claim was made, as `YYYY-MM-DD`.
    pub date: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AuditResult {
    pub status: Status,
    pub objection: Option<String>,
    pub failed_step: Option<Step>,
    pub citations: Vec<Citation>,
    pub signals: Option<Signals>,
}

impl Engine {
    pub(crate) async fn audit(&self, request: AuditRequest, _: Events<'_>) -> Result<AuditResult> {
        let claim = request.claim.trim();
        claim_within_limit(claim)?;
        evidence_within_limit(&request.evidence)?;
        if claim.is_empty() {
            return Err(Failure::new(
                FailureKind::Input,
                "The claim is empty.",
                "Give the statement that the source is cited for.",
            ));
        }
        let retriever =
            Retriever { profiler: self.profiler().await?, ..self.retriever(false).await? };
        let language = Language::of(claim);
        retriever.pack.refusal(language).map_or(Ok(()), Err)?;
        let as_of = publication_date(request.date.as_deref())?.unwrap_or(retriever.today());
        let auditor = Auditor::with_judge(&retriever, as_of, language);
        let mut texts = closest_first(claim, request.evidence);
        retriever
            .pack
            .fetch_for(language, texts.iter().map(|it| it.language))
            .await?
            .map_or(Ok(()), Err)?;
        if let Some(unread) = texts.first().filter(|it| !retriever.can_judge(language, it)) {
            return Err(unsupported("the source", unread.language));
        }
        retriever.profile_all(texts.iter_mut()).await;
        let evidence = match request.quote.as_deref().filter(|quote| !quote.trim().is_empty()) {
            None if !texts.is_empty() => {
                auditor.pick(claim, &texts.iter().collect::<Vec<_>>()).await?.all()
            }
            quote => {
                let quote = quote.unwrap_or_default();
                let cited = texts
                    .iter()
                    .find(|found| anchor(found.passage.text(), quote).is_some())
                    .or(texts.first());
                match auditor.anchor(cited, quote).await? {
                    Ok(quote) => Evidence { quotes: vec![quote] },
                    Err(objection) => {
                        return Ok(AuditResult::of(Entry::refused(
                            claim,
                            Stance::Supports,
                            (cited, quote),
                            objection,
                        )));
                    }
                }
            }
        };
        Ok(AuditResult::of(auditor.read(claim, evidence).await?.entry(Stance::Supports, None)))
    }
}

impl AuditResult {
    fn of(entry: Entry) -> Self {
        let signals = entry.exhibit.judge;
        let (_, citations) = CaseFile::of([entry]).audit(&Policy::for_citations());
        let first = &citations[0];
        let failed_step = first.steps.iter().find(|step| !step.passed).map(|step| step.step);
        Self {
            status: first.status,
            objection: first.objection.clone(),
            failed_step,
            citations,
            signals,
        }
    }
}

/// Each text whole, as one passage, since a quote may stand anywhere in it.
fn closest_first(claim: &str, documents: Vec<Document>) -> Vec<Found> {
    let whole = |document: Document| Passage {
        id: String::new(),
        span: 0..document.text.len(),
        document: Rc::new(document),
    };
    let passages: Vec<_> = documents
        .into_iter()
        .filter(|document| !document.text.trim().is_empty())
        .map(whole)
        .collect();
    let mut scored: Vec<_> = keyword_scores(claim, &passages).into_iter().zip(passages).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, passage)| Found::new(passage, Origin::Given, 0.0)).collect()
}
