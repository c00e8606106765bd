//! Without an LLM, a point is a source's own words.

use super::{Deliberation, Point, Search, overlap};
use crate::audit::{Auditor, CaseFile, Evidence, Quote, Reading};
use crate::host::Result;
use crate::retrieve::Found;
use crate::structure::Block;
use crate::text::{Cues, is_stop_word, sentences, words};
use crate::verdict::{Policy, Stance};

/// The ranker reads each, so this bounds the time.
const MOST_SENTENCES: usize = 48;
const FEWEST_WORDS: usize = 5;
const LONGEST_QUOTE: usize = 600;
pub(super) const LEANS_ON_THE_LAST: &str =
    "he|she|it|they|his|her|its|their|this|these|those|that|but|however";
const SAME_WORDS: f32 = 0.8;

/// Words that ask or urge, and say nothing of the topic.
const FRAMING: &str =
    "ought|must|need|needs|worth|good|bad|idea|pros|cons|really|best|many|much|done";

impl Deliberation<'_> {
    /// A passage seldom answers a broad question outright, and the ranker then finds none
    /// relevant. So the topic's bare words are searched too, and then its halves.
    pub async fn search_topic(
        &mut self,
        by: &str,
        topic: &str,
        top_k: usize,
    ) -> Result<Vec<Found>> {
        let bare: Vec<_> =
            telling_words(topic).filter(|it| !self.language.is_stop_word(it)).collect();
        let mut queries = vec![topic.to_owned(), bare.join(" ")];
        queries.retain(|query| !query.is_empty());
        let searches: Vec<_> = queries.iter().map(|query| Search::plain(query, top_k)).collect();
        let found = self.search_all(by, &searches).await?;
        if !found.is_empty() || bare.len() < 4 {
            return Ok(found);
        }
        let half = bare.len().div_ceil(2);
        let halves = [&bare[..half], &bare[bare.len() - half..]];
        self.search_all(by, &halves.map(|half| Search::plain(&half.join(" "), top_k))).await
    }

    /// The sentences of the passages that can stand alone, closest to the topic first, each with
    /// its own relevance. Copies are left out.
    pub async fn quotable(&self, topic: &str, passages: &[Found]) -> Result<Vec<Quote>> {
        let mut quotes: Vec<Quote> = Vec::new();
        let readable = passages.iter().filter(|it| self.retriever.can_judge(self.language, it));
        for quote in readable.flat_map(standing_alone) {
            let is_copy = |other: &Quote| {
                overlap(other.text(), quote.text()).1 >= SAME_WORDS && is_same_news(other, &quote)
            };
            if quotes.len() < MOST_SENTENCES && !quotes.iter().any(is_copy) {
                quotes.push(quote);
            }
        }
        let titled =
            |quote: &Quote| format!("{}. {}", quote.found.passage.document.title, quote.text());
        let texts: Vec<_> = quotes.iter().map(titled).collect();
        let models = self.models_for(quotes.iter().map(|quote| &quote.found));
        let mut ranked: Vec<Quote> = Vec::new();
        for (mut quote, score) in quotes.into_iter().zip(models.rank(topic, &texts).await?) {
            quote.found.relevance = score;
            ranked.insert(ranked.partition_point(|other| other.found.relevance >= score), quote);
        }
        Ok(ranked)
    }

    /// Audited for what it says itself, which still catches a claim that its source goes on to
    /// deny, and one that is out of date.
    pub async fn quote(&self, id: String, quote: &Quote) -> Result<Point> {
        let evidence = Evidence { quotes: vec![quote.clone()] };
        let statement = statement_of(quote);
        let reading = Auditor { language: quote.found.language, ..self.auditor() }
            .read(&statement, evidence)
            .await?;
        let file = self.case_on(&reading, Stance::Supports).await?;
        Ok(Point::uncited(id, statement).resting_on(file, &Policy::for_citations()))
    }

    /// The case of one reading by the judge.
    pub async fn case_on(&self, reading: &Reading, stance: Stance) -> Result<CaseFile> {
        Ok(CaseFile::of([self
            .auditor()
            .confirmed(reading.entry(stance, None), &reading.evidence)
            .await?]))
    }
}

/// Those that are worth quoting beside the `figures`, which have the rows that matter. One that is
/// off the topic is kept only if there is nothing better.
pub fn worth_quoting(mut quotes: Vec<Quote>, figures: &[Quote]) -> Vec<Quote> {
    if !figures.is_empty() || quotes.iter().any(|quote| quote.found.is_relevant()) {
        quotes.retain(|quote| quote.found.is_relevant());
    }
    if !figures.is_empty() {
        quotes.retain(|quote| !is_row(quote) && !figures.iter().any(|it| overlaps(it, quote)));
    }
    quotes
}

fn is_row(quote: &Quote) -> bool {
    quote.alone().passage.blocks().iter().any(|block| matches!(block, Block::Table(_)))
}

/// They have some of the same words of one document.
pub(super) fn overlaps(a: &Quote, b: &Quote) -> bool {
    a.found.passage.document.id == b.found.passage.document.id
        && a.span.start < b.span.end
        && b.span.start < a.span.end
}

pub(super) fn telling_words(topic: &str) -> impl Iterator<Item = &str> {
    let is_telling = |word: &&str| !is_stop_word(word) && !Cues::of(word).any(FRAMING);
    words(topic).map(|word| word.text).filter(is_telling)
}

/// A row's "1,200" misleads without the "£000" that stands over it.
pub(super) fn statement_of(quote: &Quote) -> String {
    quote.found.passage.spelt_out(&quote.span)
}

/// Two sentences that differ only in a figure or a "not" are a contradiction, and no copy.
fn is_same_news(a: &Quote, b: &Quote) -> bool {
    let gist = |quote: &Quote| {
        let digits: String = quote.text().chars().filter(char::is_ascii_digit).collect();
        (digits, Cues::of(quote.text()).is_negative())
    };
    gist(a) == gist(b)
}

/// A sentence that opens with "it" or "but" is joined to the one before.
fn standing_alone(found: &Found) -> Vec<Quote> {
    let (text, start) = (found.passage.text(), found.passage.span.start);
    let mut quotes: Vec<Quote> = Vec::new();
    let mut last_end = None;
    for span in sentences(text) {
        let sentence = text[span.clone()].trim_start_matches("- ");
        let span = span.end - sentence.len()..span.end;
        let leans = Cues::of(sentence).position(LEANS_ON_THE_LAST) == Some(0);
        let follows = last_end.replace(start + span.end);
        match quotes.last_mut().filter(|last| leans && Some(last.span.end) == follows) {
            Some(last) if start + span.end - last.span.start <= LONGEST_QUOTE => {
                last.span.end = start + span.end;
            }
            _ if sentence.starts_with('#') => {}
            _ if sentence.trim_end_matches(['.', '"', '”']).ends_with('?') => {}
            _ if words(sentence).count() < FEWEST_WORDS => {}
            _ => quotes
                .push(Quote { found: found.clone(), span: start + span.start..start + span.end }),
        }
    }
    quotes
}
