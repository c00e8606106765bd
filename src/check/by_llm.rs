//! Synthesis and criticism by the user's LLM, under the same audit as the judge.

use super::Examiner;
use super::argument::{Argument, CREDIBLE, SURE};
use super::questions::{Case, Cited, MOST_PASSAGES};
use crate::audit::{Auditor, Citation, Decider, Evidence, Fault, Stance};
use crate::host::Result;
use crate::retrieve::Found;

/// Where the judge is in doubt, an LLM may decide only what the judge's signals make this likely.
/// That bounds the harm of a model that passes the exam and then agrees with everything.
const PLAUSIBLE: f64 = 0.7;

pub struct Opinion {
    pub stance: Option<Stance>,
    pub explanation: String,
    /// Made of the citations whose quotes are real.
    pub argument: Option<Argument>,
    pub unanchored: Vec<Citation>,
}

pub fn case<'a>(
    examiner: &'a Examiner,
    auditor: &'a Auditor<'_>,
    claim: &'a str,
    passages: &'a [Found],
) -> Case<'a> {
    let passages = passages.iter().take(MOST_PASSAGES).map(|found| &found.passage).collect();
    Case { llm: &examiner.llm, gate: &auditor.hunter.gate, claim, as_of: auditor.as_of, passages }
}

/// Two calls at most: the synthesiser, and the critic if there is a verdict to criticise.
pub async fn consult(
    examiner: &Examiner,
    auditor: &Auditor<'_>,
    claim: &str,
    passages: &[Found],
) -> Result<Opinion> {
    let case = case(examiner, auditor, claim, passages);
    let synthesis = case.synthesise().await?;
    let mut opinion = Opinion {
        stance: synthesis.stance(),
        explanation: synthesis.explanation,
        argument: None,
        unanchored: Vec::new(),
    };
    let Some(stance) = opinion.stance else { return Ok(opinion) };
    let evidence =
        anchor_all(auditor, passages, &synthesis.citations, stance, &mut opinion.unanchored)
            .await?;
    if evidence.quotes.is_empty() {
        return Ok(opinion);
    }
    let reading = auditor.read(claim, evidence).await?;
    let judged = reading.judged.as_ref();
    let mut ruling = reading.rule(stance, &opinion.explanation, None);
    let is_sure = judged.is_some_and(|judged| judged.confidence(stance) >= SURE);
    let needs_arbiter =
        ruling.fault == Some(Fault::Undecided) || (ruling.fault.is_none() && !is_sure);
    let is_plausible = judged.is_none_or(|judged| judged.signals.likelihood(stance) >= PLAUSIBLE);
    let may_decide = needs_arbiter && is_plausible && examiner.result().await?.passed;
    if may_decide {
        ruling = reading.rule(stance, &opinion.explanation, Some(examiner.llm.model()));
        if ruling.fault.is_none() {
            ruling.decided_by = Decider::Llm;
        }
    }
    let mut argument = Argument::audit(auditor, reading, ruling).await?;
    if may_decide {
        // The least that a verdict may have, since nothing has measured how often an LLM is right.
        argument.confidence = SURE;
        argument.is_arbitrated = true;
    }
    if needs_arbiter && !may_decide && !auditor.use_judge {
        let objection = format!(
            "{} failed the model exam, so it may not decide without the on-device judge.",
            examiner.llm.model()
        );
        argument.citations = argument
            .reading
            .evidence
            .quotes
            .iter()
            .map(|quote| argument.ruling.lowered(objection.clone()).cite(quote))
            .collect();
    }
    if argument.holds(SURE) {
        let critique = case.criticise(stance).await?;
        if !critique.upheld || critique.confidence.min(synthesis.confidence) < CREDIBLE {
            let objection =
                Some(critique.objection).filter(|objection| !objection.trim().is_empty());
            argument.citations = argument.withdrawn(
                objection
                    .map_or("The model is not sure of its own reading.".to_owned(), |objection| {
                        format!("The critic objects: {objection}")
                    }),
            );
            argument.citations.iter_mut().for_each(|cited| cited.decided_by = Decider::Llm);
        }
    }
    opinion.argument = Some(argument);
    Ok(opinion)
}

/// The quotes that stand in their passages. The others go to `unanchored`.
pub async fn anchor_all(
    auditor: &Auditor<'_>,
    passages: &[Found],
    citations: &[Cited],
    stance: Stance,
    unanchored: &mut Vec<Citation>,
) -> Result<Evidence> {
    let mut quotes = Vec::new();
    for cited in citations {
        let found = cited
            .position()
            .filter(|&position| position < MOST_PASSAGES)
            .and_then(|position| passages.get(position));
        match auditor.anchor(found, &cited.quote, stance).await? {
            Ok(quote) => quotes.push(quote),
            Err(citation) => unanchored.push(*citation),
        }
    }
    Ok(Evidence { quotes })
}
