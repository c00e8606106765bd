//! Does each quote still stand in its passage, and does the passage still bear it out?

use std::rc::Rc;

use serde_json::Value;

use super::Verifier;
use crate::audit::{Citation, Decider, Evidence, Fault, Quote, Status};
use crate::host::Result;
use crate::library::{Document, Passage};
use crate::record::report::{citation, list};
use crate::retrieve::{Found, Origin};
use crate::text::byte_offset;

/// The citations of one claim or point.
pub(super) struct Reaudited {
    pub citations: Vec<Citation>,
    /// The best that the judge has in any supported reading.
    pub confidence: f64,
}

impl Verifier<'_> {
    pub(super) async fn citations(&mut self, values: &Value) -> Result<Reaudited> {
        let mut all = Reaudited { citations: Vec::new(), confidence: 0.0 };
        let mut readings: Vec<(Citation, Vec<Quote>)> = Vec::new();
        for value in list(values) {
            let cited = match citation(value) {
                Ok(cited) => cited,
                Err(error) => {
                    self.fault(format!("A citation cannot be read: {error}."));
                    continue;
                }
            };
            all.citations.push(cited.clone());
            if cited.decided_by == Decider::Llm && !cited.holds() {
                self.cannot_repeat(format!("An LLM objected to “{}”", cited.excerpt.quote));
            }
            if !cited.verbatim && !cited.holds() {
                continue;
            }
            let Some(quote) = in_passage(&cited).filter(|_| cited.verbatim) else {
                self.fault(format!(
                    "The quote “{}” does not stand at its place in the passage that was read.",
                    cited.excerpt.quote
                ));
                continue;
            };
            self.found.quotes += 1;
            let is_read_with = |(other, _): &&mut (Citation, _)| {
                (&other.reading, &other.statement, other.stance)
                    == (&cited.reading, &cited.statement, cited.stance)
            };
            match readings.iter_mut().find(is_read_with) {
                _ if !cited.holds() => {}
                Some((_, quotes)) => quotes.push(quote),
                None => readings.push((cited, vec![quote])),
            }
        }
        for (cited, quotes) in readings {
            all.confidence = all.confidence.max(self.read_again(&cited, quotes).await?);
        }
        Ok(all)
    }

    async fn read_again(&mut self, cited: &Citation, quotes: Vec<Quote>) -> Result<f64> {
        let is_by_llm = cited.decided_by == Decider::Llm;
        // The judge read it, so it was English, even if too short to tell.
        let auditor = self.auditor(!is_by_llm, self.is_english || !is_by_llm);
        let reading = auditor.read(&cited.statement, Evidence { quotes }).await?;
        let ruling = reading.rule(cited.stance, "", None);
        self.found.readings += 1;
        let quote = &cited.excerpt.quote;
        if is_by_llm && ruling.fault == Some(Fault::Undecided) {
            self.cannot_repeat(format!(
                "The mechanical steps pass, but an LLM decided what this quote means: “{quote}”"
            ));
        } else if ruling.status != Status::Supported {
            self.fault(format!(
                "The quote “{quote}” is marked supported, but fails the audit. {}",
                ruling.objection().unwrap_or_default()
            ));
        }
        Ok(reading.judged.map_or(0.0, |judged| judged.confidence(cited.stance)))
    }
}

/// The quote in a document that consists of its passage.
fn in_passage(cited: &Citation) -> Option<Quote> {
    let Citation { excerpt, passage, passage_start, .. } = cited;
    let offset = |units: usize| byte_offset(passage, units.checked_sub(*passage_start)?);
    let span = offset(excerpt.start)?..offset(excerpt.end)?;
    let stands = !span.is_empty()
        && passage.get(span.clone())? == excerpt.quote
        && passage[..span.start].ends_with(&excerpt.before)
        && passage[span.end..].starts_with(&excerpt.after);
    let document = Document {
        id: excerpt.doc_id.clone(),
        title: excerpt.title.clone(),
        date: excerpt.date.clone(),
        text: passage.clone(),
        ..Document::default()
    };
    let passage = Passage {
        id: excerpt.chunk_id.clone(),
        span: 0..passage.len(),
        document: Rc::new(document),
    };
    let profile = Rc::new(excerpt.profile.clone().unwrap_or_default());
    stands.then_some(Quote {
        found: Found { passage, origin: Origin::Given, relevance: cited.relevance as f32, profile },
        span,
    })
}
