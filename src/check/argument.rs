use super::report::ReadingRecord;
use crate::audit::{Auditor, Citation, Reading, Ruling, Stance, Status};
use crate::host::Result;

/// The confidence that a verdict needs. It puts precision before recall.
pub const SURE: f64 = 0.82;
/// An argument for the other side that is likelier than this makes a conflict.
pub const CREDIBLE: f64 = 0.75;
const ON_THE_POINT: f32 = 2.0;

/// Some evidence, taken for or against a statement, and how that fared in the audit.
pub struct Argument {
    pub reading: Reading,
    pub ruling: Ruling,
    pub citations: Vec<Citation>,
    pub confidence: f64,
    /// Before it is weighed against the other arguments.
    confidence_alone: f64,
    /// An LLM decided where the judge could not.
    pub is_arbitrated: bool,
}

impl Argument {
    pub async fn audit(auditor: &Auditor<'_>, reading: Reading, ruling: Ruling) -> Result<Self> {
        let citations = auditor.cite(&reading.evidence, &ruling).await?;
        let confidence =
            reading.judged.as_ref().map_or(0.0, |judged| judged.confidence(ruling.stance));
        Ok(Self {
            reading,
            ruling,
            citations,
            confidence,
            confidence_alone: confidence,
            is_arbitrated: false,
        })
    }

    pub fn stance(&self) -> Stance {
        self.ruling.stance
    }

    /// Every quote passed the audit, and the confidence is at least this.
    pub fn holds(&self, least_confidence: f64) -> bool {
        let is_sound = |citation: &Citation| citation.status == Status::Supported;
        self.confidence >= least_confidence
            && !self.citations.is_empty()
            && self.citations.iter().all(is_sound)
    }

    /// It would stand if there were no other side, so it can corroborate or conflict.
    pub fn is_credible(&self) -> bool {
        self.holds(0.0) && self.confidence.max(self.confidence_alone) >= CREDIBLE
    }

    /// An objection to evidence that is about something else tells the user nothing.
    pub fn is_on_the_point(&self) -> bool {
        self.reading.evidence.quotes.iter().any(|quote| quote.found.relevance > ON_THE_POINT)
    }

    /// The citations, with an objection to those that passed.
    pub fn withdrawn(&self, objection: String) -> Vec<Citation> {
        let ruling = self.ruling.lowered(objection);
        let pairs = self.citations.iter().zip(&self.reading.evidence.quotes);
        pairs
            .map(|(citation, quote)| {
                if citation.status == Status::Supported {
                    ruling.cite(quote)
                } else {
                    citation.clone()
                }
            })
            .collect()
    }

    pub fn record(&self) -> Option<ReadingRecord> {
        Some(ReadingRecord {
            statement: self.reading.statement.clone(),
            title: self.reading.evidence.title().to_owned(),
            stance: self.stance(),
            failed_step: self.ruling.steps.iter().find(|step| !step.passed).map(|step| step.step),
            signals: self.reading.judged.as_ref()?.signals.clone(),
        })
    }
}
