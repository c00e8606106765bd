//! What the evidence says in place of a false claim. A correction is audited like any citation.

use super::Correction;
use crate::audit::{Auditor, CaseFile, Evidence, Proposal, Reading};
use crate::host::Result;
use crate::verdict::{Criticism, Opinion, Policy, Stance, Standing};

/// The claim with the source's figure in place of its own, if that passes.
pub async fn mend(auditor: &Auditor<'_>, refutation: &Reading) -> Result<Option<Correction>> {
    // A figure in the source's words would be misread in another language.
    let is_alike = refutation.evidence.language() == auditor.language;
    let Some(text) = refutation.mended.clone().filter(|_| is_alike) else { return Ok(None) };
    let reading = auditor.read(&text, refutation.evidence.clone()).await?;
    let entry = auditor.confirmed(reading.entry(Stance::Supports, None), &reading.evidence).await?;
    let correction = of(text, CaseFile::of([entry]));
    Ok(correction.holds().then_some(correction))
}

/// An LLM's sentence, which its critic has found in the quotes. What binds can still fail it.
pub fn upheld(auditor: &Auditor<'_>, text: &str, evidence: Evidence, model: &str) -> Correction {
    let proposal = Proposal { sureness: 1.0, explanation: "", can_change: false };
    let mut entry = auditor.glance(text, evidence).entry(Stance::Supports, Some(proposal));
    entry.exhibit.critic = Some(Criticism { objection: None, probability: 1.0 });
    let mut file = CaseFile::of([entry]);
    file.case.opinion = Some(Opinion::silent(model, Standing::Good));
    of(text.to_owned(), file)
}

fn of(text: String, file: CaseFile) -> Correction {
    Correction { text, citations: file.audit(&Policy::for_citations()).1, case: Some(file.case) }
}
