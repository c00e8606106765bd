//! Claims as the user's LLM words them. Whatever it gets wrong falls back to the keyless reading.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::faithful::{Surroundings, content, is_faithful};
use super::obstacle::Obstacle;
use super::reading::{ENGLISH, Fact, Sentence, lead, read};
use super::rewording::one_line;
use super::{Candidate, Context, Scope};
use crate::host::{FailureKind, Result};
use crate::llm::{Llm, Prompt, prompt_size};
use crate::privacy::Gate;
use crate::text::anchor;

const SYSTEM: &str = include_str!("../llm/prompts/extract.txt");
/// The answer is several times as long as its sentences, and has about as much room as the prompt.
const ANSWER_GROWTH: usize = 6;
const MOST_SENTENCES: usize = 16;
/// Below this worth, an article's sentence is not worth the user's tokens.
const LEAST_WORTH: f32 = -1.5;
const MOST_CLAIMS_A_SENTENCE: usize = 6;
const MOST_QUERIES: usize = 2;
/// In bytes, as are the next two.
const LONGEST_QUERY: usize = 200;
const LONGEST_HYPOTHETICAL: usize = 600;
const LONGEST_CONTEXT: usize = 300;

#[derive(Deserialize)]
struct Reply {
    sentences: Vec<Answer>,
}

#[derive(Deserialize)]
struct Answer {
    id: String,
    kind: String,
    claims: Vec<Worded>,
}

#[derive(Deserialize)]
struct Worded {
    span: String,
    claim: String,
    queries: Vec<String>,
    hypothetical: String,
}

/// Like [`find`](super::find), with search queries and a hypothetical passage for each claim.
pub async fn find_with_llm(
    llm: &Llm,
    gate: &Gate,
    text: &str,
    context: &Context<'_>,
    scope: Scope,
) -> Result<Vec<Candidate>> {
    let sentences = read(text, Some(context));
    let extraction = Extraction { sentences: &sentences, context, gate, scope };
    let far: BTreeSet<_> =
        [context.title, lead(context), text].into_iter().flat_map(content).collect();
    let mut found: Vec<_> = sentences.iter().map(|sentence| sentence.candidates(scope)).collect();
    for batch in extraction.batches(llm.prompt_room()) {
        let user = gate.outbound(&extraction.question(&batch)).await?;
        let reply: Reply = match llm.ask(&Prompt { system: SYSTEM, user, schema: schema() }).await {
            Ok(reply) => reply,
            // The next batch would cost as much and fare no better.
            Err(failure) if failure.kind == FailureKind::Service => break,
            Err(failure) => return Err(failure),
        };
        for at in batch {
            let answer = reply
                .sentences
                .iter()
                .find(|answer| answer.id.trim().eq_ignore_ascii_case(&id(at)));
            if let Some(candidates) = answer.and_then(|answer| extraction.accept(at, answer, &far))
            {
                found[at] = candidates;
            }
        }
    }
    Ok(found.concat())
}

struct Extraction<'a> {
    sentences: &'a [Sentence<'a>],
    context: &'a Context<'a>,
    gate: &'a Gate,
    scope: Scope,
}

impl Extraction<'_> {
    /// The places of the sentences to ask about. One that fits in no prompt is left out.
    fn batches(&self, room: usize) -> Vec<Vec<usize>> {
        let fits =
            |batch: &[usize]| prompt_size(SYSTEM) + prompt_size(&self.question(batch)) <= room;
        let mut batches: Vec<Vec<usize>> = Vec::new();
        for (at, sentence) in self.sentences.iter().enumerate() {
            if !sentence.is_checkable()
                || (self.scope == Scope::Article && sentence.worth < LEAST_WORTH)
            {
                continue;
            }
            let longer = [batches.last().map_or(&[][..], Vec::as_slice), &[at]].concat();
            let size: usize = longer.iter().map(|&at| prompt_size(self.sentences[at].text)).sum();
            if longer.len() <= MOST_SENTENCES && size * ANSWER_GROWTH <= room && fits(&longer) {
                batches.pop();
                batches.push(longer);
            } else if fits(&[at]) {
                batches.push(vec![at]);
            }
        }
        batches
    }

    /// JSON, so that no sentence can pose as the end of the text.
    fn question(&self, batch: &[usize]) -> String {
        let sentences = batch.iter().map(|&at| {
            let mut sentence = json!({"id": id(at), "text": self.sentences[at].text});
            if at == 0 || !batch.contains(&(at - 1)) {
                sentence["before"] = self.before(at).into();
            }
            sentence
        });
        let title = clipped(self.context.title, LONGEST_CONTEXT);
        json!({"title": title, "as_of": self.context.as_of.iso(), "sentences": sentences.collect::<Vec<_>>()}).to_string()
    }

    fn before(&self, at: usize) -> &str {
        let text = at.checked_sub(1).map_or(self.context.before, |at| self.sentences[at].text);
        let cut = text.ceil_char_boundary(text.len().saturating_sub(LONGEST_CONTEXT));
        // The gate would not know half a name.
        if text[..cut].ends_with(is_in_word) {
            text[cut..].trim_start_matches(is_in_word)
        } else {
            &text[cut..]
        }
    }

    /// `None` if the keyless result is to stand.
    fn accept(&self, at: usize, answer: &Answer, far: &BTreeSet<String>) -> Option<Vec<Candidate>> {
        let sentence = &self.sentences[at];
        if answer.kind != "fact" {
            return self.accept_refusal(sentence, &answer.kind);
        }
        if !(1..=MOST_CLAIMS_A_SENTENCE).contains(&answer.claims.len()) {
            return None;
        }
        let title = clipped(self.context.title, LONGEST_CONTEXT);
        let around =
            Surroundings { far, near: content(&title).chain(content(self.before(at))).collect() };
        let mut candidates: Vec<Candidate> = Vec::new();
        let mut spans = Vec::new();
        for worded in &answer.claims {
            let span = anchor(sentence.text, &self.gate.inbound_from(sentence.text, &worded.span))?;
            let text = one_line(&self.gate.inbound_from(sentence.text, &worded.claim));
            if text.len() > sentence.text.len() + LONGEST_CONTEXT
                || !is_faithful(&text, sentence, &span, &around)
            {
                return None;
            }
            if !spans.contains(&span) && candidates.iter().all(|other| other.claim.text != text) {
                let obstacle = sentence
                    .facts
                    .iter()
                    .find(|fact| fact.span.contains(&span.start))
                    .and_then(|fact| fact.obstacle);
                spans.push(span.clone());
                candidates.push(
                    self.with_search(sentence.candidate(&Fact { text, span, obstacle }), worded),
                );
            }
        }
        // A figure that the model passed over must not vanish.
        let covered: BTreeSet<_> =
            candidates.iter().flat_map(|candidate| content(&candidate.claim.text)).collect();
        for fact in &sentence.facts {
            if !spans.iter().any(|span| span.start < fact.span.end && fact.span.start < span.end) {
                candidates.push(sentence.candidate(fact));
            } else if content(&fact.text)
                .any(|word| word.starts_with(char::is_numeric) && !covered.contains(&word))
            {
                return None;
            }
        }
        candidates.retain(|candidate| {
            self.scope == Scope::Selection || candidate.not_checkable.is_none()
        });
        candidates.sort_by_key(|candidate| candidate.claim.start);
        Some(candidates)
    }

    /// The model may call a sentence uncheckable only if nothing here speaks for checking it.
    fn accept_refusal(&self, sentence: &Sentence, kind: &str) -> Option<Vec<Candidate>> {
        let has_grounds = sentence.language == ENGLISH || sentence.text.contains(char::is_numeric);
        if sentence.is_checkworthy() && has_grounds {
            return None;
        }
        let obstacle = match kind {
            "opinion" => Obstacle::Opinion,
            "prediction" => Obstacle::Prediction,
            "question" => Obstacle::Question,
            _ => return None,
        };
        let fact = Fact {
            text: one_line(sentence.text),
            span: 0..sentence.text.len(),
            obstacle: Some(obstacle),
        };
        Some(
            (self.scope == Scope::Selection)
                .then(|| sentence.candidate(&fact))
                .into_iter()
                .collect(),
        )
    }

    fn with_search(&self, candidate: Candidate, worded: &Worded) -> Candidate {
        let tidy = |text: &String, limit| {
            Some(clipped(&self.gate.inbound(text), limit)).filter(|text| !text.is_empty())
        };
        let queries = worded.queries.iter().filter_map(|query| tidy(query, LONGEST_QUERY));
        Candidate {
            queries: queries.take(MOST_QUERIES).collect(),
            hypothetical: tidy(&worded.hypothetical, LONGEST_HYPOTHETICAL),
            ..candidate
        }
    }
}

fn id(at: usize) -> String {
    format!("S{}", at + 1)
}

fn clipped(text: &str, bytes: usize) -> String {
    let (kept, rest) = text.split_at(text.floor_char_boundary(bytes));
    one_line(if rest.starts_with(is_in_word) { kept.trim_end_matches(is_in_word) } else { kept })
}

/// Scripts without spaces can be cut anywhere.
fn is_in_word(character: char) -> bool {
    character.is_alphabetic() && character < '\u{2e80}'
}

fn schema() -> Value {
    let text = json!({"type": "string"});
    let list = |items: Value| json!({"type": "array", "items": items});
    let object = |properties: Value| {
        let required: Vec<_> =
            properties.as_object().into_iter().flat_map(|fields| fields.keys()).collect();
        json!({"type": "object", "additionalProperties": false, "required": required, "properties": properties})
    };
    let claim = object(
        json!({"span": text, "claim": text, "queries": list(text.clone()), "hypothetical": text}),
    );
    let kind =
        json!({"type": "string", "enum": ["fact", "opinion", "prediction", "question", "other"]});
    object(
        json!({"sentences": list(object(json!({"id": text, "kind": kind, "claims": list(claim)})))}),
    )
}
