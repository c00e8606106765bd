//! What is worth checking in a text.

mod by_llm;
mod byline;
mod clauses;
mod dates;
mod faithful;
mod lexicon;
mod linked;
mod names;
mod obstacle;
mod reading;
mod references;
mod rewording;
#[cfg(test)]
mod tests;
mod tokens;
mod worth;

use serde::{Deserialize, Serialize};

pub use by_llm::find_with_llm;
pub use linked::linked_clause;
pub use worth::worth_features;

use crate::text::{Cues, Language, language, language_within, sentences, utf16_len, words};
pub use dates::Written;
use obstacle::{Obstacle, obstacle, obstacle_in, outlet_of};
use reading::{ENGLISH, lead, read};
use rewording::{as_sentence, one_line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Claim {
    /// The claim as it is checked, which may be worded more fully than its span.
    pub text: String,
    /// Its span in the text that was handed in, in UTF-16 units.
    pub start: usize,
    pub end: usize,
}

impl Claim {
    /// The whole text as one claim.
    fn whole(text: &str) -> Self {
        let start = utf16_len(&text[..text.len() - text.trim_start().len()]);
        Self::at(start, text.trim())
    }

    fn at(start: usize, words: &str) -> Self {
        Self { text: one_line(words), start, end: start + utf16_len(words) }
    }
}

/// Where a text stands.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    /// The page's title. An ending such as " | Osk Courier" is taken as the outlet's name.
    pub title: &'a str,
    /// The text that precedes a selection.
    pub before: &'a str,
    pub as_of: Written,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// Every sentence gets an answer, and a plain statement is tried whatever its worth.
    Selection,
    /// Only what is worth checking is tried, and the rest is left out.
    Article,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub claim: Claim,
    /// Why it is not to be tried, as a sentence for the user.
    pub not_checkable: Option<String>,
    /// Such as "en" or "de".
    pub language: String,
    /// Searches that an LLM suggested.
    pub queries: Vec<String>,
    /// A passage that an LLM made up to search with. It is never evidence.
    pub hypothetical: Option<String>,
}

impl Candidate {
    fn new(claim: Claim, language: &str, obstacle: Option<Obstacle>) -> Self {
        Self {
            claim,
            not_checkable: obstacle.map(|obstacle| obstacle.reason().to_owned()),
            language: language.to_owned(),
            queries: Vec::new(),
            hypothetical: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatedSentence {
    pub text: String,
    /// Its span in the text that was handed in, in UTF-16 units.
    pub start: usize,
    pub end: usize,
    pub checkworthy: bool,
}

/// The text's claims in order, each worded to stand alone.
pub fn find(text: &str, context: &Context, scope: Scope) -> Vec<Candidate> {
    read(text, Some(context)).iter().flat_map(|sentence| sentence.candidates(scope)).collect()
}

/// The whole text as one claim, never split or reworded.
pub fn explicit(text: &str, context: &Context) -> Candidate {
    let claim = Claim::whole(text);
    let language = language_within(text, language(lead(context)));
    let obstacle_of = |part: &String| match language {
        ENGLISH => obstacle(part, outlet_of(context.title), Some(context.as_of.first)),
        _ => obstacle_in(Language::from_code(language), part),
    };
    let spans = sentences(&claim.text).into_iter();
    let parts: Vec<_> = spans.flat_map(|span| parts(&claim.text[span])).collect();
    // One part that can be checked is reason enough to try.
    let obstacles: Option<Vec<_>> = parts.iter().map(obstacle_of).collect();
    let obstacle = obstacles.map(|all| all.first().copied().unwrap_or(Obstacle::NoStatement));
    Candidate::new(claim, language, obstacle)
}

/// The facts that a claim joins, each worded to stand alone, or else the claim itself.
pub fn parts(claim: &str) -> Vec<String> {
    let claim = claim.trim();
    let is_splittable = sentences(claim).len() == 1 && language(claim) == ENGLISH;
    let clauses = if is_splittable { clauses::clauses(claim) } else { Vec::new() };
    if clauses.is_empty() {
        return vec![claim.to_owned()];
    }
    clauses.iter().map(|clause| as_sentence(claim, clause, &[])).collect()
}

/// In words. A longer sentence nearly always has a fact in it.
const LONGEST_REMARK: usize = 16;

/// It is a question, an opinion or a remark, by its own words.
pub fn is_comment(sentence: &str) -> bool {
    let is_comment =
        |it| matches!(it, Obstacle::Question | Obstacle::Opinion | Obstacle::NoStatement);
    let is_headline = sentence.ends_with(char::is_alphanumeric);
    let reports_an_event = words(sentence).any(|it| it.text.len() > 4 && it.text.ends_with("ed"))
        && !Cues::of(sentence).any("can|may|might|seem*|perhaps|surely");
    obstacle(sentence, "", None).is_some_and(is_comment)
        || (worth::worth(sentence) < 0.0
            && !reports_an_event
            && !is_headline
            && words(sentence).count() <= LONGEST_REMARK)
}

/// The same in another language, where only a plain sign counts.
pub fn is_no_claim(sentence: &str, language: Language) -> bool {
    obstacle_in(language, sentence).is_some()
}

/// Each sentence, and whether a check of the whole text would try it.
pub fn rate(text: &str) -> Vec<RatedSentence> {
    let rated = read(text, None).into_iter().map(|sentence| RatedSentence {
        text: sentence.text.to_owned(),
        start: sentence.start,
        end: sentence.start + utf16_len(sentence.text),
        checkworthy: sentence.is_checkworthy(),
    });
    rated.collect()
}
