//! Takes what an LLM put forward through the audit.

use serde_json::{Value, json};
use tiny_sort::stable::sort_by_key;

use super::reference::{Reference, split};
use super::{Confidence, Decider, Forum, Point, choice, list, list_of, object, prose_of, text_of};
use crate::audit::{Citation, Evidence, Fault, Quote, Reading, Ruling, Stance, Status};
use crate::host::Result;
use crate::retrieve::Found;
use crate::text::anchor;

const MOST_CITATIONS: usize = 3;
/// The judge reads 512 tokens, and needs room for the evidence.
const LONGEST_STATEMENT: usize = 600;
const LONGEST_QUOTE: usize = 1500;
/// As in a check: where the judge is in doubt, an LLM may decide only what its signals make this likely.
const PLAUSIBLE: f64 = 0.7;
/// For one set of points. A small window takes several, and the judge alone rules on what is left.
pub const MOST_AUDIT_CALLS: usize = 3;
const NOT_AUDITED: &str = "The audit could not be finished.";

/// A point as a model wrote it.
pub struct Draft {
    point: Point,
    citations: Vec<(Reference, String)>,
    /// What its reasoning may mention without a source, such as the argument that it answers.
    pub background: String,
}

/// The schema's fields for a [`Draft`].
pub fn draft_fields() -> Value {
    let citation = object(json!({"source": {"type": "string"}, "quote": {"type": "string"}}));
    json!({
        "citations": list_of(citation),
        "statement": {"type": "string"},
        "relevance": {"type": "string"},
        "confidence": choice(&["high", "medium", "low"]),
    })
}

impl Draft {
    /// `None` if it states nothing.
    pub fn read(id: String, item: &Value) -> Option<Self> {
        let (statement, inline) = split(&text_of(&item["statement"], LONGEST_QUOTE));
        let cited = |cited: &Value| {
            let source = Reference::read(&text_of(&cited["source"], LONGEST_QUOTE));
            (source, text_of(&cited["quote"], LONGEST_QUOTE))
        };
        let mut citations: Vec<_> = list(&item["citations"]).iter().map(cited).collect();
        for reference in inline {
            if !citations.iter().any(|(known, _)| known.chunk_id == reference.chunk_id) {
                citations.push((reference, String::new()));
            }
        }
        citations.dedup();
        citations.truncate(MOST_CITATIONS);
        let point = Point {
            id,
            statement: statement.chars().take(LONGEST_STATEMENT).collect(),
            reasoning: prose_of(&item["relevance"], LONGEST_STATEMENT),
            // Leaving it out is no way round the penalty for unsupported certainty.
            confidence: Confidence::read(&item["confidence"]).or(Some(Confidence::High)),
            status: Status::Missing,
            objection: None,
            citations: Vec::new(),
        };
        (!statement.is_empty()).then_some(Self { point, citations, background: String::new() })
    }
}

/// One reading of one or more quotes, on its way to a ruling.
struct Hearing {
    /// Its point's place among the drafts.
    place: usize,
    reading: Reading,
    ruling: Ruling,
}

impl Hearing {
    /// An LLM may withdraw what passed, or decide what the judge left open.
    fn is_open(&self) -> bool {
        let is_plausible = (self.reading.judged.as_ref())
            .is_none_or(|judged| judged.signals.likelihood(Stance::Supports) >= PLAUSIBLE);
        self.ruling.fault.is_none() || (self.ruling.fault == Some(Fault::Undecided) && is_plausible)
    }
}

impl Forum<'_> {
    /// Every draft comes back as a point, whatever fails.
    pub async fn vet(&self, during: &str, drafts: Vec<Draft>) -> Vec<Point> {
        let during = &format!("{during}, in the audit");
        let (mut points, mut hearings) = (Vec::new(), Vec::new());
        for (place, mut draft) in drafts.into_iter().enumerate() {
            let quotes = self.anchor_all(during, &mut draft).await;
            match self.salvage(during, self.hear(place, &draft, &quotes).await) {
                Some(heard) => hearings.extend(heard),
                None => draft.point.citations.extend(
                    quotes
                        .iter()
                        .map(|quote| unaudited(&draft.point.statement, &quote.found, quote.text())),
                ),
            }
            points.push(draft.point);
        }
        let mut open: Vec<_> = hearings.iter_mut().filter(|hearing| hearing.is_open()).collect();
        self.salvage(during, self.review(&mut open, &points).await);
        // Without the judge, nobody has read these for their meaning.
        for hearing in open.iter_mut().filter(|hearing| hearing.ruling.decided_by == Decider::Code)
        {
            hearing.ruling = hearing.ruling.lowered(NOT_AUDITED.to_owned());
            hearing.ruling.decided_by = Decider::Nobody;
        }
        for Hearing { place, reading, ruling } in &hearings {
            points[*place].citations.extend(cite(reading, ruling));
        }
        for point in &mut points {
            sort_by_key(&mut point.citations, |cited| cited.status as u8);
            point.settle();
        }
        points
    }

    /// The quotes that stand in their passages. The others become citations of the draft's point.
    async fn anchor_all(&self, during: &str, draft: &mut Draft) -> Vec<Quote> {
        let mut quotes = Vec::new();
        let Point { statement, citations, .. } = &mut draft.point;
        for (reference, words) in &draft.citations {
            let found = self.shelf.resolve(reference, words);
            match (self.auditor().anchor(found, words, Stance::Supports).await, found) {
                (Ok(Ok(quote)), _) => quotes.push(quote),
                (Ok(Err(mut refused)), _) => {
                    if found.is_none() {
                        refused.excerpt.title.clone_from(&reference.title);
                    } else if words.is_empty() {
                        object_to(&mut refused, "The source is named, but not quoted.");
                    }
                    citations.push(recorded(*refused, statement));
                }
                (Err(failure), found) => {
                    self.note(during, failure);
                    citations.extend(found.map(|found| unaudited(statement, found, words)));
                }
            }
        }
        quotes
    }

    /// Each quote is read alone, so that none rides on another. Only if none will do are they read
    /// together, as the terms of a sum must be.
    async fn hear(&self, place: usize, draft: &Draft, quotes: &[Quote]) -> Result<Vec<Hearing>> {
        let read = async |quotes: &[Quote]| -> Result<Hearing> {
            let evidence = Evidence { quotes: quotes.to_vec() };
            let mut reading = self.auditor().read(&draft.point.statement, evidence).await?;
            reading.background = format!("{}\n\n{}", self.text, draft.background);
            let ruling = reading.rule(Stance::Supports, &draft.point.reasoning, None);
            Ok(Hearing { place, reading, ruling })
        };
        let mut alone = Vec::new();
        for quote in quotes {
            alone.push(read(std::slice::from_ref(quote)).await?);
        }
        if alone.len() < 2 || alone.iter().any(|hearing| hearing.ruling.fault.is_none()) {
            return Ok(alone);
        }
        let joint = read(quotes).await?;
        let gets_as_far = |one: &Hearing| joint.ruling.steps.len() >= one.ruling.steps.len();
        Ok(if alone.iter().all(gets_as_far) { vec![joint] } else { alone })
    }

    /// The audit model sees each statement with its evidence, and nothing of who made it or why.
    async fn review(&self, mut open: &mut [&mut Hearing], points: &[Point]) -> Result<()> {
        let Some(llms) = &self.llms else { return Ok(()) };
        let model = llms.auditor.llm.model();
        for _ in 0..MOST_AUDIT_CALLS {
            if open.is_empty() {
                break;
            }
            let items = open.iter().zip(1..).map(|(hearing, number)| {
                let evidence = hearing.reading.evidence.quotes.iter().map(|quote| {
                    let mut shown = self.shelf.shown(&quote.found);
                    shown["quote"] = json!(quote.text());
                    shown
                });
                json!({"number": number, "statement": hearing.reading.statement, "evidence": evidence.collect::<Value>()})
            });
            let mut question = json!({"items": items.collect::<Value>()});
            let review = json!({"number": {"type": "integer"}, "objection": {"type": "string"}, "upheld": {"type": "boolean"}});
            let fields = json!({"reviews": list_of(object(review))});
            let system = include_str!("../llm/prompts/review.txt");
            let reply = self.ask_auditor(system, &mut question, fields).await?;
            let (shown, rest) = open.split_at_mut(list(&question["items"]).len());
            for (hearing, number) in shown.iter_mut().zip(1..) {
                let review = list(&reply["reviews"]).iter().find(|one| one["number"] == number);
                let review = review.unwrap_or(&Value::Null);
                let is_undecided = hearing.ruling.fault.is_some();
                match review["upheld"].as_bool() {
                    Some(false) => {
                        let objection = text_of(&review["objection"], LONGEST_STATEMENT);
                        let lead = if is_undecided {
                            ""
                        } else {
                            "The on-device judge accepts this, but "
                        };
                        let objection = format!("{lead}{model} objects: “{objection}”");
                        hearing.ruling = hearing.ruling.lowered(objection);
                        hearing.ruling.decided_by = Decider::Llm;
                    }
                    Some(true) if is_undecided && llms.auditor.result().await?.passed => {
                        let reasoning = &points[hearing.place].reasoning;
                        hearing.ruling =
                            hearing.reading.rule(Stance::Supports, reasoning, Some(model));
                        hearing.ruling.decided_by = Decider::Llm;
                    }
                    Some(true) if !self.use_judge => {
                        hearing.ruling = hearing.ruling.lowered(format!("{model} failed the model exam, so it may not decide without the on-device judge."));
                        hearing.ruling.decided_by = Decider::Nobody;
                    }
                    _ => {}
                }
            }
            open = rest;
        }
        Ok(())
    }

    /// Fetches each cited passage once more, since a source may change while a debate goes on.
    pub async fn fetch_again(&self, during: &str, point: &mut Point) {
        for cited in point.citations.iter_mut().filter(|cited| cited.verbatim) {
            let Citation { excerpt, stance, .. } = &*cited;
            let found = self.shelf.get(&excerpt.doc_id, &excerpt.chunk_id);
            let anchored = self.auditor().anchor(found, &excerpt.quote, *stance).await;
            if let Some(Err(refused)) = self.salvage(during, anchored) {
                *cited = recorded(*refused, &cited.statement);
            }
        }
        point.settle();
    }
}

/// The citations of a reading, one for each of its quotes.
pub(super) fn cite(reading: &Reading, ruling: &Ruling) -> Vec<Citation> {
    reading.evidence.quotes.iter().map(|quote| ruling.cite(quote)).collect()
}

fn recorded(citation: Citation, statement: &str) -> Citation {
    Citation { statement: statement.to_owned(), ..citation }
}

/// A failure is not a finding, so the citation is neither passed nor held against its speaker.
fn unaudited(statement: &str, found: &Found, words: &str) -> Citation {
    let start = found.passage.span.start;
    let citation = match anchor(found.passage.text(), words) {
        Some(span) => Citation::unread(
            Some(found),
            Some(start + span.start..start + span.end),
            Stance::Supports,
        ),
        None => Citation::unanchored(Some(found), words, Stance::Supports, Status::Weak, ""),
    };
    Citation {
        status: Status::Weak,
        objection: Some(NOT_AUDITED.to_owned()),
        steps: Vec::new(),
        decided_by: Decider::Nobody,
        ..recorded(citation, statement)
    }
}

fn object_to(citation: &mut Citation, objection: &str) {
    citation.objection = Some(objection.to_owned());
    citation.steps.iter_mut().for_each(|step| objection.clone_into(&mut step.note));
}
