//! What the on-device judge makes of a passage.

use std::collections::HashSet;
use std::ops::Range;

use crate::audit::Stance;
use crate::host::Result;
use crate::models::{Models, Pair};
use crate::retrieve::Found;
use crate::text::{sentences, terms};

const SURE: f32 = 0.9;

pub struct Reading<'a> {
    pub found: &'a Found,
    pub quote: String,
    pub stance: Stance,
    pub probability: f32,
}

/// The passages that the judge is sure about.
pub async fn read<'a>(
    models: &dyn Models,
    claim: &str,
    passages: &[&'a Found],
) -> Result<Vec<Reading<'a>>> {
    let pairs: Vec<_> = passages
        .iter()
        .map(|found| Pair { evidence: found.passage.titled_text(), statement: claim.to_owned() })
        .collect();
    let judged = models.judge(&pairs).await?;
    let readings = passages.iter().zip(judged).filter_map(|(&found, odds)| {
        let (stance, probability) = if odds.entails > odds.contradicts {
            (Stance::Supports, odds.entails)
        } else {
            (Stance::Refutes, odds.contradicts)
        };
        let text = found.passage.text();
        (probability > SURE).then(|| Reading {
            found,
            quote: text[nearest_sentence(claim, text)].to_owned(),
            stance,
            probability,
        })
    });
    Ok(readings.collect())
}

/// The sentence that shares the most words with the claim.
pub fn nearest_sentence(claim: &str, text: &str) -> Range<usize> {
    let wanted: HashSet<_> = terms(claim).collect();
    let shared = |span: &Range<usize>| {
        terms(&text[span.clone()]).collect::<HashSet<_>>().intersection(&wanted).count()
    };
    sentences(text).into_iter().rev().max_by_key(shared).unwrap_or(0..text.len())
}
