//! An LLM in good standing reads a few sentences at a time, and its critic reads what it cites.

use futures::StreamExt;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::lines::Lines;
use super::sentence_case::SentenceCase;
use super::{Kind, Outcome};
use crate::audit::{Auditor, Citation, Evidence, unconfirmable};
use crate::check::Examiner;
use crate::host::{Failure, Result};
use crate::llm::{Prompt, prompt_size, schema_of};
use crate::retrieve::{Found, Retriever};
use crate::structure::Block;
use crate::text::{Language, anchor, utf16_span};
use crate::verdict::{Criticism, Doubt, Objection, Opinion, Policy, Stance, Standing};

const READ: &str = include_str!("../llm/prompts/draft.txt");
const REVIEW: &str = include_str!("../llm/prompts/draft-review.txt");
const CALLS_AT_ONCE: usize = 3;
const SENTENCES_A_CALL: usize = 9;
/// Sources up to this size are shown whole.
const MOST_CHARACTERS: usize = 16_000;
const STORY_CHARACTERS: usize = 2_000;
const MOST_CITATIONS: usize = 6;
const LONGEST_EXPLANATION: usize = 1_000;

pub struct Session<'a> {
    pub examiner: &'a Examiner,
    pub retriever: &'a Retriever,
    pub lines: &'a Lines,
    pub draft: &'a str,
    pub as_of: Date,
}

#[derive(Deserialize, JsonSchema)]
struct Answers<T> {
    sentences: Vec<T>,
}

#[derive(Deserialize, JsonSchema)]
struct SentenceAnswer {
    id: usize,
    citations: Vec<Cited>,
    explanation: String,
    status: Answer,
    confidence: f64,
    kind: Kind,
    draft_words: String,
    source_words: String,
}

#[derive(Deserialize, JsonSchema)]
struct Cited {
    passage: String,
    quote: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Confirmed,
    Problem,
    Unconfirmed,
    NotFactual,
}

#[derive(Deserialize, JsonSchema)]
struct Review {
    id: usize,
    objection: String,
    upheld: bool,
    confidence: f64,
}

impl Session<'_> {
    /// Each case comes with its place, and is told of as soon as it has been read, or could not be.
    pub async fn read(
        &self,
        own_cases: &mut [(usize, SentenceCase<'_>)],
        tell: &mut impl FnMut(usize, &SentenceCase, Option<&Failure>),
    ) {
        let batches = own_cases.chunks_mut(SENTENCES_A_CALL).map(|batch| async move {
            let held = self.hold(batch.iter_mut().map(|(_, own_case)| own_case).collect()).await;
            (batch, held.err())
        });
        let mut batches = futures::stream::iter(batches).buffer_unordered(CALLS_AT_ONCE);
        while let Some((batch, failure)) = batches.next().await {
            batch.iter().for_each(|(at, own_case)| tell(*at, own_case, failure.as_ref()));
        }
    }

    /// If it fails, the cases are as they were.
    async fn hold(&self, own_cases: Vec<&mut SentenceCase<'_>>) -> Result<()> {
        let mut copies: Vec<_> = own_cases.iter().map(|it| SentenceCase::clone(it)).collect();
        let (mut passages, story) = (self.reading_list(&copies), self.story_before(&copies));
        let asked = copies
            .iter()
            .zip(1..)
            .map(|(it, id)| json!({"id": id, "text": it.statement.text, "advice": cautions(it)}));
        let readings: Vec<SentenceAnswer> =
            self.ask(READ, story, asked.collect(), &mut passages).await?;
        let mut charges = Vec::new();
        for (own_case, id) in copies.iter_mut().zip(1..) {
            if let Some(reading) = readings.iter().find(|it| it.id == id) {
                charges.extend(self.enter(reading, own_case, &passages).await?);
            }
        }
        if !charges.is_empty() {
            let reviews: Vec<Review> = self.ask(REVIEW, story, charges, &mut passages).await?;
            for (own_case, id) in copies.iter_mut().zip(1..) {
                let exhibit = own_case.case.exhibits.last_mut().filter(|it| it.llm.is_some());
                if let Some((exhibit, review)) = exhibit.zip(reviews.iter().find(|it| it.id == id))
                {
                    let objection = (!review.upheld).then(|| self.prose(&review.objection));
                    exhibit.critic = Some(Criticism {
                        objection,
                        probability: review.confidence.clamp(0.0, 1.0),
                    });
                }
            }
            self.spot_check(&copies, &readings, passages).await?;
        }
        own_cases.into_iter().zip(copies).for_each(|(own_case, copy)| *own_case = copy);
        Ok(())
    }

    /// Each sentence's best passage, then each one's second best, and so on. Then the rest, if there is room.
    fn reading_list(&self, own_cases: &[SentenceCase]) -> Vec<Found> {
        let deepest = own_cases.iter().map(|it| it.nearest.len()).max().unwrap_or(0);
        let nearest = (0..deepest)
            .flat_map(|rank| own_cases.iter().filter_map(move |it| it.nearest.get(rank).copied()));
        let is_small =
            self.lines.all.iter().map(|it| it.span.len()).sum::<usize>() <= MOST_CHARACTERS;
        let (mut list, mut size): (Vec<Found>, _) = (Vec::new(), 0);
        for found in nearest
            .chain((0..self.lines.all.len()).filter(|_| is_small))
            .map(|line| &self.lines.all[line].found)
        {
            if (is_small || size < MOST_CHARACTERS) && !list.iter().any(|it| it.is(found)) {
                size += found.passage.span.len();
                self.retriever.gate.expect_quotes_from(found.passage.text());
                list.push(found.clone());
            }
        }
        list
    }

    fn story_before(&self, own_cases: &[SentenceCase]) -> &str {
        let end = own_cases.last().map_or(0, |it| it.statement.span.start);
        let first = own_cases.first().map_or(0, |it| it.statement.span.start);
        let end = end.min(first + STORY_CHARACTERS);
        &self.draft[self.draft.ceil_char_boundary(end.saturating_sub(2 * STORY_CHARACTERS))
            ..self.draft.floor_char_boundary(end)]
    }

    /// Puts the reading into the case. Returns what the critic is to be asked, if its word matters.
    async fn enter(
        &self,
        reading: &SentenceAnswer,
        own_case: &mut SentenceCase<'_>,
        passages: &[Found],
    ) -> Result<Option<Value>> {
        let gate = &self.retriever.gate;
        let stance = match reading.status {
            Answer::Confirmed => Some(Stance::Supports),
            Answer::Problem => Some(Stance::Refutes),
            Answer::Unconfirmed | Answer::NotFactual => None,
        };
        let explanation = self.prose(&reading.explanation);
        own_case.case.opinion = Some(Opinion {
            doubt: stance.is_none().then_some(Doubt::Thin),
            explanation: explanation.clone(),
            ..Opinion::silent(self.examiner.llm.model(), Standing::Good)
        });
        // A figure or a quotation is a fact, whatever a model says.
        let is_specific = own_case
            .notes
            .iter()
            .any(|it| matches!(it.kind, Kind::Figure | Kind::Arithmetic | Kind::Quotation));
        own_case.case.states_no_fact = reading.status == Answer::NotFactual && !is_specific;
        let Some(stance) = stance else { return Ok(None) };
        let (mut evidence, mut refused, mut shown) =
            (Evidence { quotes: Vec::new() }, Vec::new(), Vec::new());
        for cited in reading.citations.iter().take(MOST_CITATIONS) {
            let number = cited
                .passage
                .trim()
                .strip_prefix(['P', 'p'])
                .and_then(|it| it.parse::<usize>().ok());
            let found = number.and_then(|number| passages.get(number.checked_sub(1)?));
            let words = gate.inbound_from(found.map_or("", |it| it.passage.text()), &cited.quote);
            match Auditor::with_judge(self.retriever, self.as_of, Language::ENGLISH)
                .anchor(found, &words)
                .await?
            {
                Ok(quote) => {
                    shown.push(json!({"passage": cited.passage, "quote": quote.text()}));
                    evidence.quotes.push(quote);
                }
                Err(objection) => {
                    refused.push((Citation::unanchored(found, &words, stance), objection))
                }
            }
        }
        let text = &own_case.statement.text;
        let wrong =
            anchor(text, &gate.inbound_from(text, &reading.draft_words)).unwrap_or(0..text.len());
        own_case.fault = (stance == Stance::Refutes)
            .then(|| (reading.kind, wrong, self.prose(&reading.source_words)));
        own_case.exhibit(stance, &evidence, None).llm = Some(reading.confidence.clamp(0.0, 1.0));
        refused
            .into_iter()
            .for_each(|(cited, objection): (_, Objection)| own_case.refuse(cited, objection));
        let is_open =
            own_case.case.exhibits.last().is_some_and(|it| Policy::for_drafts().needs_critic(it));
        Ok(is_open.then(|| match stance {
            Stance::Supports => json!({"id": reading.id, "text": text, "mark": "confirmed", "quotes": shown, "cautions": cautions(own_case)}),
            Stance::Refutes => json!({"id": reading.id, "text": text, "mark": "problem", "fault": explanation, "quotes": shown}),
        }))
    }

    /// A sentence that it has confirmed is sent again, with a figure or a name that no passage has.
    async fn spot_check(
        &self,
        own_cases: &[SentenceCase<'_>],
        readings: &[SentenceAnswer],
        mut passages: Vec<Found>,
    ) -> Result<()> {
        let shown =
            passages.iter().map(|it| it.passage.titled_text()).collect::<Vec<_>>().join("\n\n");
        for reading in readings.iter().filter(|it| it.status == Answer::Confirmed) {
            let Some(text) = own_cases.get(reading.id.wrapping_sub(1)).map(|it| &it.statement.text)
            else {
                continue;
            };
            let Some(seed) = self.examiner.spot_check_seed(text).await? else { continue };
            let quoted = reading
                .citations
                .iter()
                .map(|it| it.quote.as_str())
                .collect::<Vec<_>>()
                .join("\n\n");
            let Some(changed) = unconfirmable(text, &quoted, &shown, seed) else { continue };
            let answers: Vec<SentenceAnswer> = self
                .ask(READ, "", vec![json!({"id": 1, "text": changed, "advice": []})], &mut passages)
                .await?;
            return self
                .examiner
                .record_spot_check(answers.iter().all(|it| it.status != Answer::Confirmed))
                .await;
        }
        Ok(())
    }

    fn prose(&self, text: &str) -> String {
        self.retriever.gate.inbound(text.trim()).chars().take(LONGEST_EXPLANATION).collect()
    }

    /// Afterwards `passages` has only those that fitted the window.
    async fn ask<T: DeserializeOwned + JsonSchema>(
        &self,
        system: &'static str,
        story: &str,
        sentences: Vec<Value>,
        passages: &mut Vec<Found>,
    ) -> Result<Vec<T>> {
        let llm = &self.examiner.llm;
        let mut question = json!({"as_of": self.as_of.strftime("%A, %-d %B %Y").to_string(), "story_so_far": story, "sentences": sentences});
        let room = llm.prompt_room().saturating_sub(prompt_size(system));
        let user = loop {
            // In the sources' own order, in which a transcript can be followed.
            let mut numbered: Vec<_> = passages.iter().zip(1..).collect();
            numbered.sort_by_key(|(it, _)| (it.passage.document.id.clone(), it.passage.span.start));
            question["passages"] = numbered.into_iter().map(|it| self.shown(it)).collect();
            let is_least = passages.len() <= 1;
            if is_least || prompt_size(&question.to_string()) <= room {
                let user = self.retriever.gate.outbound(&question.to_string()).await?;
                if is_least || prompt_size(user.as_str()) <= room {
                    break user;
                }
            }
            passages.pop();
        };
        let answers: Answers<T> =
            llm.ask(&Prompt { system, user, schema: schema_of::<Answers<T>>() }).await?;
        Ok(answers.sentences)
    }

    /// With what a passage lacks when it starts inside a table or a turn.
    fn shown(&self, (found, number): (&Found, usize)) -> Value {
        let (passage, document) = (&found.passage, &found.passage.document);
        let span = utf16_span(&document.text, &passage.span);
        let table = document.blocks().iter().find_map(|block| match block {
            Block::Table(table)
                if table.rows.iter().any(|row| span.contains(&(row.span.start as usize))) =>
            {
                Some(table)
            }
            _ => None,
        });
        let first = self.lines.all.iter().find(|line| line.found.is(found));
        let speaker = first
            .filter(|line| line.span.start == passage.span.start)
            .and_then(|line| line.speaker.as_deref());
        let labels = [
            ("title", Some(document.title.as_str())),
            ("date", document.known_date()),
            ("table", table.and_then(|it| it.caption.as_deref())),
            ("speaker", speaker),
            ("text", Some(passage.text())),
        ];
        let mut shown = json!({"id": format!("P{number}")});
        for (name, label) in labels
            .into_iter()
            .filter_map(|(name, it)| Some((name, it.filter(|it| !it.is_empty())?)))
        {
            shown[name] = json!(label);
        }
        shown
    }
}

fn cautions(own_case: &SentenceCase) -> Vec<String> {
    let open = own_case.notes.iter().filter(|it| it.outcome() != Outcome::Agrees);
    open.map(|it| it.message(&own_case.statement.text[it.span.clone()])).collect()
}
