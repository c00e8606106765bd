//! The last stage: what the evidence does say. A correction is audited like any claim.

use super::argument::Argument;
use super::by_llm::{anchor_all, case};
use super::{Correction, Examiner};
use crate::audit::{Auditor, Stance};
use crate::host::Result;
use crate::retrieve::Found;

/// The claim with the source's figure in place of its own.
pub async fn mend(auditor: &Auditor<'_>, refutation: &Argument) -> Result<Option<Correction>> {
    let Some(text) = refutation.reading.judged.as_ref().and_then(|judged| judged.mended.clone())
    else {
        return Ok(None);
    };
    let reading = auditor.read(&text, refutation.reading.evidence.clone()).await?;
    let ruling = reading.rule(Stance::Supports, "", None);
    let citations = auditor.cite(&reading.evidence, &ruling).await?;
    Ok(ruling.fault.is_none().then_some(Correction { text, citations }))
}

/// One call. No critic reads a correction, so only the judge can pass it.
pub async fn ask_llm(
    examiner: &Examiner,
    auditor: &Auditor<'_>,
    claim: &str,
    passages: &[Found],
) -> Result<Option<Correction>> {
    let amendment = case(examiner, auditor, claim, passages).amend().await?;
    if amendment.correction.is_empty() || amendment.citations.is_empty() {
        return Ok(None);
    }
    let mut citations = Vec::new();
    let evidence =
        anchor_all(auditor, passages, &amendment.citations, Stance::Supports, &mut citations)
            .await?;
    if !evidence.quotes.is_empty() {
        let reading = auditor.read(&amendment.correction, evidence).await?;
        let ruling = reading.rule(Stance::Supports, "", None);
        citations.extend(reading.evidence.quotes.iter().map(|quote| ruling.cite(quote)));
    }
    Ok(Some(Correction { text: amendment.correction, citations }))
}
