//! Does the page that a sentence links to say what the sentence says?

use serde::Serialize;

use crate::audit::{Auditor, CaseFile, Citation};
use crate::claims::{Candidate, Claim};
use crate::host::{Failure, FailureKind, Result};
use crate::retrieve::{SearchPlan, SearchResults, unsupported};
use crate::verdict::{Policy, Stance, Status};

const PASSAGES_READ: usize = 3;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LinkedSentence {
    #[serde(flatten)]
    pub claim: Claim,
    pub url: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LinkResult {
    #[serde(flatten)]
    pub sentence: LinkedSentence,
    #[serde(flatten)]
    pub outcome: LinkOutcome,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum LinkOutcome {
    Read {
        status: Status,
        objection: Option<String>,
        citations: Vec<Citation>,
    },
    Dead {
        failure: Failure,
    },
    /// The page may well be there: a paywall, a busy server, or a host that we may not read.
    Unread {
        failure: Failure,
    },
    /// The link works, but there is nothing to audit.
    NotCheckable {
        reason: String,
    },
}

/// The auditor's retriever must have no source of its own. Fails only if the models do.
pub async fn audit_link(
    auditor: &Auditor<'_>,
    candidate: &Candidate,
    url: &str,
) -> Result<LinkOutcome> {
    let statement = candidate.claim.text.as_str();
    let plan =
        SearchPlan { links: &[url.to_owned()], ..SearchPlan::plain(statement, auditor.language) };
    let mut results = SearchResults::default();
    if let Err(failure) = auditor.retriever.search(plan, &mut results).await {
        return match failure.kind {
            _ if results.failures.is_empty() => Err(failure),
            FailureKind::Gone => Ok(LinkOutcome::Dead { failure }),
            _ => Ok(LinkOutcome::Unread { failure }),
        };
    }
    let unread =
        results.found.first().filter(|it| !auditor.retriever.can_judge(auditor.language, it));
    let refusal = (auditor.retriever.pack.refusal(auditor.language))
        .or_else(|| Some(unsupported("the linked page", unread?.language)));
    let obstacle = match &candidate.not_checkable {
        Some(reason) => Some(reason.as_str()),
        None if refusal.is_some() => refusal.as_ref().map(|it| it.message.as_str()),
        None if results.found.is_empty() => {
            Some("The link leads to this page, or to a copy of it.")
        }
        None => None,
    };
    if let Some(reason) = obstacle {
        return Ok(LinkOutcome::NotCheckable { reason: reason.to_owned() });
    }
    let passages: Vec<_> = results.relevant().iter().take(PASSAGES_READ).collect();
    if passages.is_empty() {
        let objection =
            "Nothing on this was found in the linked page. It may be linked as background.";
        return Ok(LinkOutcome::Read {
            status: Status::Unsupported,
            objection: Some(objection.to_owned()),
            citations: Vec::new(),
        });
    }
    let reading =
        auditor.read_enough(statement, &auditor.pick(statement, &passages).await?).await?;
    let entry = auditor.confirmed(reading.entry(Stance::Supports, None), &reading.evidence).await?;
    let (_, citations) = CaseFile::of([entry]).audit(&Policy::for_citations());
    let Citation { status, objection, .. } = citations[0].clone();
    Ok(LinkOutcome::Read { status, objection, citations })
}
