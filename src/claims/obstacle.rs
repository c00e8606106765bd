//! Why no source could settle a sentence. These rules also bind a claim that the user chose, so each
//! asks for a clear sign.

use jiff::civil::Date;

use super::lexicon::*;
use super::tokens::{Token, tokens};
use crate::text::{Cues, Language, WordSet, dates};

/// What is fixed in a timetable has a source, though it lies ahead.
static SCHEDULED: WordSet = WordSet::new(
    "begin close effect expire force held host launch open place released reopen start",
);
/// Someone else's judgement is a fact about them.
static JUDGED: WordSet = WordSet::new(
    "award awarded called critics deemed known listed named nominated poll praised ranked rated
    survey voted",
);
/// After "best", "worst" or "greatest", these can be measured.
static MEASURABLE: WordSet = WordSet::new(
    "accident affected attack cause crash decline disaster drought earthquake extent fire flood friend
    hit increase known loss number outbreak performing predictor preserved recession remembered result
    risk seller selling shooting source storm",
);
static OUTLETS: WordSet = WordSet::new(
    "blog broadcaster correspondent magazine newspaper outlet paper program programme publication
    reporter site station website writer",
);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Question,
    Opinion,
    Prediction,
    OriginalReporting,
    NoStatement,
}

impl Obstacle {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Question => "This is a question, so it states nothing to check.",
            Self::Opinion => "This is an opinion, which no source can prove or disprove.",
            Self::Prediction => "This is a prediction, which no source can confirm yet.",
            Self::OriginalReporting => {
                "Original reporting: this was said to the reporter, so no other source could hold it."
            }
            Self::NoStatement => "This states no fact to check.",
        }
    }
}

/// What can be seen in any language.
pub fn obstacle_of_form(sentence: &str) -> Option<Obstacle> {
    if sentence.trim_end_matches(['!', ')', ' ']).ends_with(['?', '？', '؟']) {
        return Some(Obstacle::Question);
    }
    crate::text::words(sentence).nth(1).is_none().then_some(Obstacle::NoStatement)
}

/// In another language, of which the rules know only some words.
pub fn obstacle_in(language: Language, sentence: &str) -> Option<Obstacle> {
    let is_a_view = || Cues::of(&language.gloss(sentence).text).position("i think") == Some(0);
    let opens_a_list = sentence.ends_with(':').then_some(Obstacle::NoStatement);
    obstacle_of_form(sentence).or(opens_a_list).or_else(|| is_a_view().then_some(Obstacle::Opinion))
}

/// `outlet` is the publication's name, or empty. Without `as_of`, no year is known to lie ahead.
pub fn obstacle(sentence: &str, outlet: &str, as_of: Option<Date>) -> Option<Obstacle> {
    let mut own = tokens(sentence);
    own.retain(Token::is_plain);
    obstacle_of_form(sentence).or_else(|| {
        if is_said_to_reporter(&own, outlet) {
            Some(Obstacle::OriginalReporting)
        } else if is_own_view(&own) {
            Some(Obstacle::Opinion)
        } else if own.iter().any(|word| word.among(&REPORTING) || word.among(&JUDGED)) {
            None
        } else if is_prediction(
            &own,
            as_of,
            dates(sentence)
                .iter()
                .any(|it| it.day.is_some() && sentence[..it.span.start].ends_with(" on ")),
        ) {
            Some(Obstacle::Prediction)
        } else {
            is_judgement(&own).then_some(Obstacle::Opinion)
        }
    })
}

/// The publication's name, where a page's title ends with it.
pub fn outlet_of(title: &str) -> &str {
    let ends = [" | ", " - ", " – ", " — "].into_iter().filter_map(|mark| title.rsplit_once(mark));
    ends.map(|(_, name)| name.trim()).min_by_key(|name| name.len()).unwrap_or_default()
}

fn is_said_to_reporter(words: &[Token], outlet: &str) -> bool {
    let outlet: Vec<_> = tokens(outlet).into_iter().filter(|word| !word.is(&["the"])).collect();
    let is_reporter = |rest: &[Token]| {
        let rest = &rest[usize::from(rest.first().is_some_and(|word| word.is(&["the"])))..];
        match rest {
            [first, ..] if first.text == "me" || first.text == "us" => true,
            [first, noun, ..] if first.is(&["this", "our"]) && noun.among(&OUTLETS) => true,
            _ => {
                !outlet.is_empty()
                    && rest.len() >= outlet.len()
                    && outlet.iter().zip(rest).all(|(a, b)| a.lower == b.lower)
            }
        }
    };
    (1..words.len()).any(|at| {
        let (previous, word) = (&words[at - 1], &words[at]);
        let addresses = word.is(&["told", "tells", "telling", "emailed"])
            || (word.is(&["to", "with"])
                && previous.is(&[
                    "interview",
                    "said",
                    "spoke",
                    "speaking",
                    "statement",
                    "email",
                    "confirmed",
                    "explained",
                ]));
        let is_private_interview = word.is(&["interview"])
            && previous.is(&["phone", "telephone", "exclusive"])
            && words.get(at + 1).is_none_or(|next| !next.is(&["with"]));
        is_private_interview || (addresses && is_reporter(&words[at + 1..]))
    })
}

fn is_own_view(words: &[Token]) -> bool {
    let views = [
        "think", "believe", "feel", "hope", "love", "hate", "like", "prefer", "guess", "wish",
        "reckon", "suspect", "doubt",
    ];
    let words: Vec<_> = words
        .iter()
        .filter(|word| !word.is(&["really", "don't", "do", "not", "just", "personally", "humble"]))
        .collect();
    words.windows(2).any(|pair| {
        (pair[0].is(&["i", "we"]) && pair[1].is(&views))
            || (pair[0].is(&["my", "our"])
                && pair[1].is(&["opinion", "view", "favourite", "favorite"]))
    })
}

/// What is to happen on a named day has been announced.
fn is_prediction(words: &[Token], as_of: Option<Date>, names_a_day: bool) -> bool {
    let is_ahead =
        |word: &Token| word.year().zip(as_of).is_some_and(|(year, today)| year > today.year());
    let names_future = words
        .iter()
        .any(|word| is_ahead(word) || word.is(&["soon", "tomorrow", "someday"]))
        || words.windows(2).any(|pair| pair[0].is(&["next", "coming"]) && pair[1].among(&PERIODS));
    let marker = (0..words.len()).find(|&at| {
        let word = &words[at];
        let is_noun = at > 0
            && (words[at - 1].among(&DETERMINERS)
                || words[at - 1].is(&["free", "at", "of"])
                || words[at - 1].lower.ends_with("'s"));
        let leads_to = words.get(at + 1).is_some_and(|next| next.is(&["to"]));
        (word.is_modal() && word.is(&["will", "won't", "shall"]) && !is_noun)
            || word.lower.ends_with("'ll")
            || (word.is_modal() && word.is(&["could", "may", "might"]) && names_future)
            || (word.is(&["going", "bound"])
                && leads_to
                && at > 0
                && words[at - 1].is(&["is", "are"]))
            || (word.is(&["likely", "unlikely", "expected"]) && leads_to && names_future)
    });
    marker.is_some_and(|at| {
        let states_more = words[..at].iter().any(|word| {
            word.is_past() || word.is(&["was", "were", "has", "had"]) || word.among(&SUBORDINATORS)
        });
        let is_scheduled = words[at].is(&["will"])
            && (words[at + 1..].iter().take(3).any(|word| word.among(&SCHEDULED)) || names_a_day);
        !states_more && !is_scheduled
    })
}

fn is_judgement(words: &[Token]) -> bool {
    let has_fact_before = |at: usize| {
        words[..at]
            .iter()
            .any(|word| word.is_past() || word.is_number() || word.among(&SUBORDINATORS))
    };
    let advises =
        words.iter().position(|word| word.is_modal() && word.is(&["should", "shouldn't", "ought"]));
    if advises.is_some_and(|at| !has_fact_before(at)) {
        return true;
    }
    let Some(verb) = words.iter().position(|word| {
        word.among(&BE) || word.is(&["it's", "that's", "looks", "tastes", "sounds", "what"])
    }) else {
        return false;
    };
    let is_filler = |word: &Token| {
        word.is_adverb()
            || word.among(&EVALUATIVE)
            || word.is(&[
                "a", "an", "the", "most", "more", "so", "such", "one", "of", "not", "by", "far",
            ])
    };
    let Some(at) =
        (verb + 1..words.len()).find(|&at| words[at].among(&TASTE) || !is_filler(&words[at]))
    else {
        return words[verb + 1..]
            .iter()
            .any(|word| word.is(&["good", "bad", "great", "wrong", "disaster", "mess"]));
    };
    words[at].among(&TASTE)
        && !words[at].is_capitalised()
        && !has_fact_before(verb)
        && !words[at..].iter().take(3).any(|word| word.among(&MEASURABLE))
        && !words[at..].iter().any(|word| word.is_number() || word.is_past())
}
