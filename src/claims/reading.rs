//! Reads a text into sentences and their claims, without a key.

use std::ops::Range;

use super::byline::is_byline;
use super::clauses::clauses;
use super::dates::{Written, absolute_dates};
use super::lexicon::REPORTING;
use super::obstacle::{Obstacle, obstacle, obstacle_in, outlet_of};
use super::references::Antecedents;
use super::rewording::{as_sentence, edited, one_line};
use super::tokens::{LONGEST_SENTENCE, tokens};
use super::worth::worth;
use super::{Candidate, Claim, Context, Scope};
use crate::text::{Language, language, language_within, sentences, speech_at, utf16_len, words};

pub const ENGLISH: &str = "en";
/// In bytes. What came before this is too far back to be referred to.
const LONGEST_LEAD: usize = 5000;

pub struct Sentence<'a> {
    pub text: &'a str,
    /// In UTF-16 units.
    pub start: usize,
    pub language: &'static str,
    /// A byline counts as one.
    pub is_heading: bool,
    /// It starts inside a quotation that an earlier sentence opened.
    continues_quotation: bool,
    /// Above zero, it looks like a fact that matters.
    pub worth: f32,
    pub facts: Vec<Fact>,
}

pub struct Fact {
    pub text: String,
    /// In bytes of the sentence.
    pub span: Range<usize>,
    pub obstacle: Option<Obstacle>,
}

impl Sentence<'_> {
    pub fn is_checkable(&self) -> bool {
        !self.is_heading && self.facts.iter().any(|fact| fact.obstacle.is_none())
    }

    pub fn is_checkworthy(&self) -> bool {
        self.worth > 0.0 && self.is_checkable()
    }

    pub fn candidates(&self, scope: Scope) -> Vec<Candidate> {
        // A reader should see that a weighty line rests on the reporter's word alone.
        let is_shown = |fact: &&Fact| match (scope, fact.obstacle) {
            _ if self.is_heading => false,
            (Scope::Selection, _) => true,
            (Scope::Article, None | Some(Obstacle::OriginalReporting)) => self.worth > 0.0,
            (Scope::Article, Some(_)) => false,
        };
        self.facts.iter().filter(is_shown).map(|fact| self.candidate(fact)).collect()
    }

    pub fn candidate(&self, fact: &Fact) -> Candidate {
        let start = self.start + utf16_len(&self.text[..fact.span.start]);
        let end = start + utf16_len(&self.text[fact.span.clone()]);
        Candidate::new(Claim { text: fact.text.clone(), start, end }, self.language, fact.obstacle)
    }
}

/// The end of the text that precedes a selection.
pub fn lead<'a>(context: &Context<'a>) -> &'a str {
    let before = context.before;
    &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_LEAD))..]
}

/// Without a context, references are resolved within the text, and dates are left as they are.
pub fn read<'a>(text: &'a str, context: Option<&Context>) -> Vec<Sentence<'a>> {
    let (title, lead) = context.map_or(("", ""), |context| (context.title, lead(context)));
    let title = &title[..title.floor_char_boundary(LONGEST_SENTENCE)];
    let mut reader = Reader {
        antecedents: Antecedents::with_title(title),
        outlet: outlet_of(title),
        as_of: context.map(|context| context.as_of),
    };
    for span in sentences(lead) {
        reader.antecedents.read(without_marker(&lead[span]));
    }
    let surrounding = language_within(text, language(lead));
    let (mut bytes, mut units) = (0, 0);
    let spans = sentences(text).into_iter();
    let spans = spans.filter(|span| text[span.clone()].contains(char::is_alphanumeric));
    let mut in_quotation = false;
    let mut read: Vec<_> = spans
        .map(|span| {
            let passed = &text[bytes..span.start];
            in_quotation = ends_in_quotation(passed, in_quotation);
            units += utf16_len(passed);
            bytes = span.start;
            let mut sentence =
                reader.sentence(&text[span.clone()], units, surrounding, in_quotation);
            if in_quotation || sentence.text.starts_with(['"', '“']) {
                name_speaker(&mut sentence, text, &span);
            }
            sentence
        })
        .collect();
    read.chunk_by_mut(|_, next| next.continues_quotation).for_each(share_attribution);
    read
}

/// A quotation that is left open ends with its paragraph.
fn ends_in_quotation(text: &str, starts_in_one: bool) -> bool {
    text.chars().fold(starts_in_one, |is_open, character| match character {
        '"' => !is_open,
        '“' => true,
        '”' | '\n' => false,
        _ => is_open,
    })
}

/// The writer claims that the words were said, and not that they are true.
fn name_speaker(sentence: &mut Sentence, text: &str, span: &Range<usize>) {
    if sentence.language != ENGLISH || sentence.text.len() > LONGEST_SENTENCE {
        return;
    }
    let reports = |framed: &String| {
        tokens(framed).iter().any(|word| word.is_plain() && word.among(&REPORTING))
    };
    let framed = speech_at(text, span).and_then(|speech| speech.framed()).filter(reports);
    if let (Some(framed), [fact @ Fact { obstacle: None, .. }]) = (framed, &mut sentence.facts[..])
    {
        fact.text = one_line(&framed);
    }
}

/// If one sentence of a quotation was said to the reporter, all were.
fn share_attribution(quotation: &mut [Sentence]) {
    let original = Some(Obstacle::OriginalReporting);
    if quotation.iter().flat_map(|sentence| &sentence.facts).any(|fact| fact.obstacle == original) {
        quotation
            .iter_mut()
            .flat_map(|sentence| &mut sentence.facts)
            .for_each(|fact| fact.obstacle = original);
    }
}

struct Reader<'a> {
    antecedents: Antecedents,
    outlet: &'a str,
    as_of: Option<Written>,
}

impl Reader<'_> {
    fn sentence<'a>(
        &mut self,
        text: &'a str,
        start: usize,
        around: &'static str,
        continues_quotation: bool,
    ) -> Sentence<'a> {
        let body = without_marker(text);
        let language = language_within(body, around);
        let (worth, mut facts) = if language == ENGLISH && body.len() <= LONGEST_SENTENCE {
            let is_all_quoted = continues_quotation && !body.contains(['"', '”']);
            (
                worth(body),
                if is_all_quoted {
                    vec![self.fact(one_line(body), 0..body.len())]
                } else {
                    self.facts(body)
                },
            )
        } else {
            self.antecedents = Antecedents::default();
            let fact = Fact {
                text: one_line(body),
                span: 0..body.len(),
                obstacle: obstacle_in(Language::from_code(language), body),
            };
            // The classifier cannot read it, so any full sentence is offered.
            (if words(body).nth(3).is_some() { 1.0 } else { -1.0 }, vec![fact])
        };
        let marker = text.len() - body.len();
        for Fact { span, .. } in &mut facts {
            *span = span.start + marker..span.end + marker;
        }
        Sentence {
            text,
            start,
            language,
            is_heading: is_heading(text) || is_byline(text),
            continues_quotation,
            worth,
            facts,
        }
    }

    fn fact(&self, text: String, span: Range<usize>) -> Fact {
        Fact { obstacle: obstacle(&text, self.outlet, self.as_of.map(|it| it.first)), text, span }
    }

    fn facts(&mut self, sentence: &str) -> Vec<Fact> {
        let mut edits = self.antecedents.read(sentence);
        edits.extend(
            self.as_of.into_iter().flat_map(|as_of| absolute_dates(&tokens(sentence), as_of)),
        );
        edits.sort_by_key(|edit| edit.span.start);

        let clauses = clauses(sentence);
        if clauses.is_empty() {
            return vec![self.fact(edited(sentence, 0..sentence.len(), &edits), 0..sentence.len())];
        }
        clauses
            .into_iter()
            .map(|clause| self.fact(as_sentence(sentence, &clause, &edits), clause.span))
            .collect()
    }
}

fn is_heading(sentence: &str) -> bool {
    sentence.starts_with('#') && sentence.trim_start_matches('#').starts_with(' ')
}

/// Without a bullet, an item's number, a heading's marks or a dateline, none of which is claimed.
fn without_marker(sentence: &str) -> &str {
    const LONGEST_DATELINE: usize = 45;
    let is_marker = |word: &str| {
        let number = word.strip_suffix(['.', ')']).filter(|number| number.len() <= 2);
        word.chars().all(|c| "#-*•◦▪⁃".contains(c))
            || number.is_some_and(|number| number.parse::<u8>().is_ok())
    };
    let is_dateline = |place: &str| {
        let city = place.split([' ', ',']).next().unwrap_or_default();
        let is_in_capitals = city.len() > 2 && city.bytes().all(|byte| byte.is_ascii_uppercase());
        (is_in_capitals || city.starts_with('('))
            && words(place)
                .all(|word| word.is_capitalised() || word.text.starts_with(char::is_numeric))
    };
    let opening = &sentence[..sentence.floor_char_boundary(LONGEST_DATELINE)];
    let dateline = [" — ", " – ", " - ", " -- "].into_iter().find_map(|dash| {
        let (place, rest) = sentence.split_at(opening.find(dash)?);
        let rest = &rest[dash.len()..];
        (is_dateline(place) && !rest.starts_with(char::is_lowercase)).then_some(rest)
    });
    let item = sentence.split_once(' ').filter(|(first, _)| is_marker(first)).map(|(_, rest)| rest);
    dateline.or(item).unwrap_or(sentence).trim_start()
}
