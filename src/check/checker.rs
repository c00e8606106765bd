use std::rc::Rc;

use jiff::civil::Date;

use super::by_judge::{self, nearest_sentence};
use super::by_llm::synthesise;
use super::{Doubt, Finding, Verdict};
use crate::audit::{Citation, Proposal, Stance, Status, audit};
use crate::host::Result;
use crate::llm::Llm;
use crate::retrieve::{Excerpt, Found, Hunter};

const JUDGED_PASSAGES: usize = 2;
const NEAREST_PASSAGES: usize = 3;
const THE_JUDGE: &str = "the on-device judge";

/// Checks the claims of one job.
pub struct Checker {
    pub hunter: Hunter,
    /// The day on which the claims were made.
    pub as_of: Date,
    pub llm: Option<Rc<Llm>>,
    pub use_judge: bool,
}

impl Checker {
    pub async fn check(&self, claim: &str, on_nearest: &dyn Fn(Vec<Excerpt>)) -> Result<Finding> {
        let harvest = self.hunter.hunt(claim).await?;
        let mut nearest: Vec<_> = harvest
            .found
            .iter()
            .take(NEAREST_PASSAGES)
            .map(|found| preview(claim, found))
            .collect();
        on_nearest(nearest.clone());
        let finding = match (harvest.relevant(), &self.llm) {
            ([], _) => {
                let reason = format!(
                    "No passage about this was found (searched: {}).",
                    harvest.searched.join(", ")
                );
                uncertain(Doubt::NothingFound, reason, "the search", Vec::new())
            }
            (evidence, Some(llm)) => self.decide_with_llm(llm, claim, evidence).await?,
            (evidence, None) => self.decide_with_judge(claim, evidence).await?,
        };
        nearest.retain(|near| {
            !finding
                .citations
                .iter()
                .any(|cited| cited.verbatim && cited.excerpt.chunk_id == near.chunk_id)
        });
        Ok(Finding { nearest, warnings: harvest.failures, ..finding })
    }

    async fn decide_with_judge(&self, claim: &str, evidence: &[Found]) -> Result<Finding> {
        let best: Vec<_> = evidence.iter().take(JUDGED_PASSAGES).collect();
        let readings = by_judge::read(&*self.hunter.models, claim, &best).await?;
        let confidence = readings.first().map_or(0.0, |reading| reading.probability);
        let proposals = readings.into_iter().map(|reading| Proposal {
            found: Some(reading.found),
            quote: reading.quote,
            stance: reading.stance,
        });
        Ok(conclude(self.audit_all(proposals.collect()).await?, confidence, THE_JUDGE))
    }

    async fn decide_with_llm(&self, llm: &Llm, claim: &str, evidence: &[Found]) -> Result<Finding> {
        let synthesis = synthesise(llm, &self.hunter.gate, claim, self.as_of, evidence).await?;
        let cited: Vec<_> = synthesis
            .proposals
            .iter()
            .filter_map(|proposal| proposal.found)
            .take(JUDGED_PASSAGES)
            .collect();
        let citations = self.audit_all(synthesis.proposals).await?;
        let finding = conclude(citations, synthesis.confidence, llm.model());
        if finding.verdict == Verdict::Uncertain {
            return Ok(finding);
        }
        if self.use_judge {
            let readings = by_judge::read(&*self.hunter.models, claim, &cited).await?;
            if readings.iter().any(|reading| Some(reading.stance) != synthesis.stance) {
                let reason = format!(
                    "{} and {THE_JUDGE} read the same passage in opposite ways.",
                    llm.model()
                );
                return Ok(uncertain(Doubt::ModelsDisagree, reason, THE_JUDGE, finding.citations));
            }
        }
        Ok(Finding { reason: synthesis.explanation, ..finding })
    }

    async fn audit_all(&self, proposals: Vec<Proposal<'_>>) -> Result<Vec<Citation>> {
        let mut citations = Vec::new();
        for proposal in proposals {
            citations.push(audit(&self.hunter, proposal).await?);
        }
        Ok(citations)
    }
}

fn preview(claim: &str, found: &Found) -> Excerpt {
    let sentence = nearest_sentence(claim, found.passage.text());
    found
        .excerpt(found.passage.span.start + sentence.start..found.passage.span.start + sentence.end)
}

/// The one place where a TRUE or a FALSE is made, so that neither can lack an audited quote.
fn conclude(citations: Vec<Citation>, confidence: f32, decided_by: &str) -> Finding {
    let source_of = |stance| {
        let sound = citations
            .iter()
            .find(|citation| citation.status == Status::Supported && citation.stance == stance);
        sound.map(|citation| &citation.excerpt).map(|excerpt| match excerpt.title.as_str() {
            "" => "The evidence".to_owned(),
            title => format!("“{title}”"),
        })
    };
    let (verdict, reason) = match (source_of(Stance::Supports), source_of(Stance::Refutes)) {
        (Some(source), None) => (Verdict::True, format!("{source} says the same.")),
        (None, Some(source)) => (Verdict::False, format!("{source} says otherwise.")),
        (Some(_), Some(_)) => {
            return uncertain(
                Doubt::Conflicting,
                "The sources contradict each other.".into(),
                decided_by,
                citations,
            );
        }
        (None, None) => {
            let reason = if citations.is_empty() {
                "The nearest passages neither confirm nor contradict this."
            } else {
                "No citation passed the audit."
            };
            return uncertain(Doubt::Thin, reason.into(), decided_by, citations);
        }
    };
    Finding {
        verdict,
        confidence: (f64::from(confidence).min(0.99) * 100.0).round() / 100.0,
        reason,
        doubt: None,
        next_step: None,
        decided_by: decided_by.to_owned(),
        citations,
        nearest: Vec::new(),
        warnings: Vec::new(),
    }
}

fn uncertain(doubt: Doubt, reason: String, decided_by: &str, citations: Vec<Citation>) -> Finding {
    let next_step = match doubt {
        Doubt::NothingFound => {
            "Add a document that covers it to the library, or switch on another source."
        }
        Doubt::Conflicting | Doubt::ModelsDisagree => "Read the quotes, and ask a primary source.",
        _ => "Read the nearest passages, or add a document that covers it.",
    };
    Finding {
        verdict: Verdict::Uncertain,
        confidence: 0.0,
        reason,
        doubt: Some(doubt),
        next_step: Some(next_step.to_owned()),
        decided_by: decided_by.to_owned(),
        citations,
        nearest: Vec::new(),
        warnings: Vec::new(),
    }
}
