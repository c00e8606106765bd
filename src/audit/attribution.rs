//! Words that a statement puts in someone's mouth, beside the passages that are cited for it.

use std::ops::Range;

use super::quotation::{is_verbatim_speech, original, quoted_spans};
use super::speaker::{is_same_person, speaker_in, speaker_of_quoted};
use super::{Evidence, is_attribution};
use crate::structure::speeches;
use crate::text::Cues;
use crate::verdict::Objection;

#[derive(Debug)]
pub struct Quotation {
    pub span: Range<usize>,
    /// The source's own words, if they are the same but for brackets and ellipses that keep the meaning.
    pub original: Option<String>,
    pub objection: Option<Objection>,
}

/// The first that is wrong, or else the first.
pub fn quotation(statement: &str, gloss: &str, evidence: &Evidence) -> Option<Quotation> {
    let speaker = speaker_in(statement).map(|span| &statement[span]);
    let is_speech = speaker.is_some()
        || is_attribution(gloss)
        || Cues::of(statement).any("called it|described");
    let spans = quoted_spans(statement)
        .into_iter()
        .filter(|it| is_speech && is_verbatim_speech(statement, it));
    let speaker = speaker.filter(|name| !Cues::of(name).any("he|she"));
    spans
        .map(|span| compare(&statement[span.clone()], span, speaker, evidence))
        .min_by_key(|it| it.objection.is_none())
}

fn compare(
    quoted: &str,
    span: Range<usize>,
    speaker: Option<&str>,
    evidence: &Evidence,
) -> Quotation {
    let found = evidence.quotes.iter().filter_map(|quote| {
        let text = quote.found.passage.text();
        let found = original(quoted, text)?;
        let all = speeches(text, &quote.found.passage.blocks());
        let turn = all.into_iter().find(|it| it.span.contains(&found.span.start));
        let is_captioned = turn.as_ref().is_some_and(|it| it.is_captioned);
        let name = turn.map_or_else(|| speaker_of_quoted(text, &found.span), |it| it.speaker);
        let other =
            name.filter(|name| speaker.is_some_and(|it| is_same_person(it, name) == Some(false)));
        // Up to the closing mark, so that the judge sees a condition that the quotation cut off.
        let end = found.span.end + text[found.span.end..].find(['"', '”', '.', '\n']).unwrap_or(0);
        let given = Some(text[found.span.clone()].to_owned());
        let objection = match (found.difference.is_empty(), other) {
            (false, _) if is_captioned => Some(Objection::CaptionsDiffer),
            (false, _) => Some(Objection::Misquoted { given }),
            (true, other) => other.map(|name| Objection::OtherSpeaker { name }),
        };
        let original = found.difference.is_empty().then(|| text[found.span.start..end].to_owned());
        Some(Quotation { span: span.clone(), original, objection })
    });
    let best = found.min_by_key(|it| (it.objection.is_some(), it.original.is_none()));
    best.unwrap_or(Quotation {
        span,
        original: None,
        objection: Some(Objection::Misquoted { given: None }),
    })
}
