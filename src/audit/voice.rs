//! Saying is not asserting. The judge is asked whether a source stands behind its words, or only
//! supposes, asks, reports or rebuts them.

use std::collections::HashSet;

use super::debunk::finds_against;
use super::evidence::nearest_sentence;
use super::{Auditor, Evidence, is_attribution, is_hedged, speaker_in};
use crate::host::Result;
use crate::models::{Entailment, Judge, Pair};
use crate::text::{Cues, is_stop_word, sentences, speech_at, stem, terms, words};

/// Logits of the judge's answers. A plain assertion "confirms" at about 0, and hearsay at about -5.
const PASSES_ON: f32 = -3.5;
const STANDS_BEHIND: f32 = 1.0;
const PLAINLY: f32 = 2.0;
const SURELY: f32 = 4.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Voice {
    pub is_hearsay: bool,
    /// How far the source presents the statement as confirmed, as a logit.
    pub vouches: Option<f32>,
}

impl Voice {
    /// The multilingual judge is asked no questions of voice, so the words around the claim decide.
    /// `statement` is a gloss.
    pub(super) fn by_words(statement: &str, evidence: &Evidence, odds: Entailment) -> Self {
        let [quoted, around] = [Evidence::sentences, Evidence::with_surroundings]
            .map(|text_of| evidence.gloss(statement, text_of).text);
        let sentence = closest(statement, &quoted).unwrap_or_default();
        let passes_on = |text: &str| is_attribution(text) || Cues::of(text).any("rumour|viral");
        let is_rebutted = odds.entails > odds.contradicts
            && finds_against(&around)
            && !finds_against(statement)
            && !Cues::of(statement).is_negative();
        let is_hearsay = sentence.ends_with('?')
            || is_rebutted
            || (passes_on(sentence) && !passes_on(statement));
        Self { is_hearsay: is_hearsay && odds.neutral < 0.5, vouches: None }
    }
}

impl Auditor<'_> {
    /// For a source that seems to entail the statement.
    pub(super) async fn voice_for(&self, statement: &str, source: &str) -> Result<Voice> {
        let vouches = self.affirms(source, "It has been confirmed that", statement).await?;
        let is_hearsay = vouches < PASSES_ON
            || is_set_apart(statement, source)
            || is_someones_own_words(statement, source)
            || (self.is_light() && self.is_raised_or_cited(statement, source, vouches).await?);
        Ok(Voice { is_hearsay, vouches: Some(vouches) })
    }

    /// The large judge takes neither a question nor a spokesman's words for the fact in the first place.
    async fn is_raised_or_cited(
        &self,
        statement: &str,
        source: &str,
        vouches: f32,
    ) -> Result<bool> {
        if vouches < STANDS_BEHIND
            && self.affirms(source, "It is not known whether", statement).await? > STANDS_BEHIND
        {
            return Ok(true);
        }
        match framed_clause(statement, source).filter(|_| !is_attribution(statement)) {
            // It takes anyone with a name for an authority.
            Some((sentence, _))
                if speaker_in(sentence).is_some_and(|it| sentence[it].contains(' ')) =>
            {
                Ok(true)
            }
            Some((sentence, clause)) => self.only_cites(sentence, clause).await,
            None => Ok(false),
        }
    }

    /// Inside a quotation of several sentences, the judge loses sight of who is speaking.
    pub(super) async fn is_only_quoted(
        &self,
        statement: &str,
        evidence: &Evidence,
    ) -> Result<bool> {
        if is_attribution(statement) || speaker_in(statement).is_some() {
            return Ok(false);
        }
        for quote in &evidence.quotes {
            let sentence = nearest_sentence(statement, &quote.alone());
            let Some(speech) = speech_at(&quote.found.passage.document.text, &sentence) else {
                return Ok(false);
            };
            // The light judge takes anyone with a name for an authority.
            if let Some(framed) = speech.framed().filter(|it| speaker_in(it).is_none())
                && !self.only_cites(&framed, speech.words).await?
            {
                return Ok(false);
            }
        }
        Ok(!evidence.quotes.is_empty())
    }

    /// A court or a study makes its clause a fact, and a lawyer does not. Each judge tells them
    /// apart best under a question of its own.
    async fn only_cites(&self, sentence: &str, clause: &str) -> Result<bool> {
        let (lead, least) = if self.is_light() {
            ("It is an established fact that", -1.5)
        } else {
            ("It has been confirmed that", -1.0)
        };
        Ok(self.affirms(sentence, lead, clause).await? < least)
    }

    fn is_light(&self) -> bool {
        self.retriever.models.which_judge() == Judge::Light
    }

    /// For a source that has the statement's words, and yet does not entail it.
    pub(super) async fn voice_beside(&self, statement: &str, source: &str) -> Result<Voice> {
        let is_hearsay = self.affirms(source, "Someone claims that", statement).await? > SURELY;
        Ok(Voice { is_hearsay, vouches: None })
    }

    /// For a source that seems to contradict the statement. The words that do may be someone
    /// else's, as in "His lawyer said that he took nothing".
    pub(super) async fn voice_against(&self, statement: &str, source: &str) -> Result<Voice> {
        let Some((sentence, clause)) = framed_clause(statement, source) else {
            return Ok(Voice::default());
        };
        let is_hearsay = self.only_cites(sentence, clause).await?
            && logit(self.ask(clause, statement.to_owned()).await?.contradicts) > PLAINLY;
        Ok(Voice { is_hearsay, vouches: None })
    }

    async fn affirms(&self, source: &str, lead: &str, statement: &str) -> Result<f32> {
        let question = format!("{lead} {}.", as_clause(statement));
        Ok(logit(self.ask(source, question).await?.entails))
    }

    async fn ask(&self, source: &str, statement: String) -> Result<Entailment> {
        Ok(self.retriever.models.judge(&[Pair { evidence: source.to_owned(), statement }]).await?
            [0])
    }
}

/// The closest sentence is all in quote marks, or has a rating after it. The judge overlooks both.
fn is_set_apart(statement: &str, source: &str) -> bool {
    let sentence = closest(statement, source).unwrap_or_default();
    let is_quoted = sentence.strip_prefix(['"', '“']).and_then(|it| it.strip_suffix(['"', '”']));
    let is_quoted =
        is_quoted.is_some_and(|it| !it.contains(['"', '”'])) && !is_attribution(statement);
    let rating = sentence.rsplit_once(['–', '—', ':', '|', '(']).map(|(_, it)| it);
    is_quoted || rating.is_some_and(|it| words(it).count() <= 2 && finds_against(it))
}

/// The statement stands word for word in a sentence that gives it to a speaker, which is how an
/// article introduces the claim that it examines.
fn is_someones_own_words(statement: &str, source: &str) -> bool {
    let is_reported = |text: &str| is_attribution(text) && speaker_in(text).is_some();
    is_echo(statement, source)
        && !is_attribution(statement)
        && closest(statement, source).is_some_and(is_reported)
}

/// Only a word that cannot be a name loses its capital.
fn as_clause(statement: &str) -> String {
    let statement = statement.trim().trim_end_matches(['.', '!']);
    match words(statement)
        .next()
        .filter(|it| it.start == 0 && it.text != "I" && is_stop_word(it.text))
    {
        Some(word) => word.text.to_lowercase() + &statement[word.text.len()..],
        None => statement.to_owned(),
    }
}

fn closest<'a>(statement: &str, source: &'a str) -> Option<&'a str> {
    let wanted: HashSet<_> = terms(statement).collect();
    let all = sentences(source).into_iter().rev().map(|span| &source[span]);
    all.max_by_key(|it| terms(it).collect::<HashSet<_>>().intersection(&wanted).count())
}

/// The sentence that is closest to the statement, and the clause in it that begins as the statement
/// does, if that is the object of other words.
fn framed_clause<'a>(statement: &str, source: &'a str) -> Option<(&'a str, &'a str)> {
    let sentence = closest(statement, source)?;
    let wanted: Vec<_> = terms(statement).collect();
    let is_shared = |text: &str| !is_stop_word(text) && wanted.contains(&stem(text));
    let all: Vec<_> = words(sentence).collect();
    let first = all.iter().position(|it| is_shared(it.text))?;
    let last = all.iter().rfind(|it| is_shared(it.text))?.span().end;
    let has_article = first > 0 && matches!(all[first - 1].text, "the" | "The" | "a" | "A");
    let first = first - usize::from(has_article);
    let ends = [", ", ",\"", ",”", "; "].iter().filter_map(|it| sentence[last..].find(it));
    let end = ends.min().map_or(sentence.len(), |at| last + at);
    let clause = sentence[all[first].start..end].trim_end_matches(['.', '?', '"', '”']);
    let holds_it = 2 * wanted.iter().filter(|it| terms(clause).any(|term| term == **it)).count()
        >= wanted.len();
    let (lead, tail) = (&sentence[..all[first].start], &sentence[end..]);
    let is_framed = lead.ends_with("that ")
        || Cues::of(lead).any("if|claim*")
        || is_attribution(lead)
        || is_attribution(tail);
    (holds_it && is_framed).then_some((sentence, clause))
}

/// A sentence of the source has the statement word for word.
pub(super) fn is_echo(statement: &str, source: &str) -> bool {
    let wanted: Vec<_> = terms(statement).collect();
    let given: Vec<_> = closest(statement, source).into_iter().flat_map(terms).collect();
    let pairs = wanted.windows(2).filter(|pair| given.windows(2).any(|it| it == *pair)).count();
    wanted.len() > 2 && 10 * pairs >= 9 * (wanted.len() - 1)
}

/// The closest sentence of the source has a "may" or a "plans to" that the statement lacks.
pub(super) fn adds_a_hedge(statement: &str, source: &str) -> bool {
    closest(statement, source).is_some_and(is_hedged) && !is_hedged(statement)
}

pub fn logit(probability: f32) -> f32 {
    let probability = probability.clamp(1e-4, 1.0 - 1e-4);
    (probability / (1.0 - probability)).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clause_is_taken_out_of_its_frame() {
        let clause = |source| framed_clause("The weir cost £9 million.", source).map(|it| it.1);
        assert_eq!(
            clause("Posts say that the weir cost £4 million."),
            Some("the weir cost £4 million")
        );
        assert_eq!(clause("The weir cost £4 million, he said."), Some("The weir cost £4 million"));
        assert_eq!(clause("The weir cost £4 million."), None);
    }

    #[test]
    fn a_speakers_own_words_confirm_only_that_she_spoke() {
        let source = "\"Osk has 900 empty homes,\" Ada Reck said on Monday.";
        assert!(is_someones_own_words("Osk has 900 empty homes.", source));
        assert!(!is_someones_own_words("Ada Reck said Osk has 900 empty homes.", source));
    }

    #[test]
    fn only_the_same_words_in_the_same_order_are_an_echo() {
        let statement = "Boiled nettles cure the Osk fever.";
        assert!(is_echo(statement, "Share this. BOILED NETTLES CURE OSK FEVER, friends!"));
        assert!(!is_echo(statement, "In a trial, the Osk fever was cured by boiled nettles."));
    }
}
