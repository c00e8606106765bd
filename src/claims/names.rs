//! The names in a sentence, and which of them look like people's.

use std::ops::Range;

use super::tokens::Token;
use crate::text::WordSet;

static TITLES: WordSet = WordSet::new(
    "actor actress ambassador archbishop attorney author bishop captain ceo chairman chancellor chief
    coach commissioner councillor dame director doctor dr gen gov governor judge justice king lady
    leader lord manager mayor minister miss mr mrs ms officer pope premier president prince princess
    prof professor queen rep representative rev secretary sen senator sgt sheriff singer sir speaker
    spokesman spokeswoman",
);
static COMPANY_ENDINGS: WordSet = WordSet::new(
    "airlines airways co company corp corporation gmbh group holdings inc llc ltd motors plc",
);
/// A name that ends with one of these can be called "the bridge", "the council" and so on.
pub static KINDS: WordSet = WordSet::new(
    "academy act agency airport association authority bank barrier board bridge canal castle cathedral
    center centre church club college commission committee council court dam department
    festival foundation gallery hospital hotel institute island library ministry museum park
    party railway river school society stadium station theater theatre tower tunnel union university",
);
/// No person's name holds one of these.
static IMPERSONAL: WordSet = WordSet::new(
    "africa america american arabia army asia avenue bay beach black british cape central city county
    cup day depot east eastern electric energy europe european federal fort games general global great
    gulf home hong house international journal kingdom korea lake las league los media motor mount
    national nations new news north northern ocean office open police port post press pro republic
    road royal saint san santa sea senate series service south southern sri st state states street
    systems times united valley war west western world",
);
static PARTICLES: WordSet = WordSet::new("al bin da de del der di du la le van von");

pub struct Name {
    /// Its tokens, without any title.
    pub words: Range<usize>,
    pub has_title: bool,
    /// Has a title, or the form of a first name and a surname.
    pub is_personal: bool,
}

pub fn names(tokens: &[Token]) -> Vec<Name> {
    let mut names = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let end = end_of_name(tokens, at);
        if end > at {
            names.push(name(tokens, at..end));
        }
        at = end.max(at + 1);
    }
    names
}

fn end_of_name(tokens: &[Token], start: usize) -> usize {
    let mut end = start;
    while let Some(token) = tokens.get(end).filter(|token| token.is_name()) {
        end += 1;
        if token.bare() != token.text {
            break;
        }
        let is_shortened = token.text.len() == 1 || (token.text.len() <= 4 && token.among(&TITLES));
        if let [link, next, ..] = &tokens[end..]
            && next.is_name()
            && (PARTICLES.has(link.text) || link.is(&["&"]) || (is_shortened && link.is(&["."])))
        {
            end += 1;
        }
    }
    end
}

fn name(tokens: &[Token], run: Range<usize>) -> Name {
    let title = (run.start..run.end - 1).rev().find(|&at| TITLES.has(&tokens[at].lower));
    let start = title.map_or(run.start, |at| at + 1 + usize::from(!tokens[at + 1].is_word()));
    let words = &tokens[start..run.end];
    let is_impersonal = words.iter().any(|word| {
        let lower = word.bare().to_lowercase();
        let is_ordinary = word.text.len() == 1 || word.bare().contains(char::is_lowercase);
        !is_ordinary
            || word.is(&["&"])
            || [&IMPERSONAL, &KINDS, &COMPANY_ENDINGS, &TITLES]
                .into_iter()
                .any(|set| set.has(&lower))
    });
    // "Hosting Varga, the club…" has a capital only because it comes first.
    let opens_with_verb = run.start == 0
        && words[0].text.len() > 5
        && ["ing", "ed"].iter().any(|ending| words[0].lower.ends_with(ending));
    let has_form = (2..=3).contains(&words.iter().filter(|word| word.is_capitalised()).count())
        && !is_thing_or_place(tokens, run.start)
        && !opens_with_verb;
    Name {
        words: start..run.end,
        has_title: title.is_some(),
        is_personal: !is_impersonal && (title.is_some() || has_form),
    }
}

/// Judged by the word before the name that starts here.
pub fn is_thing_or_place(tokens: &[Token], start: usize) -> bool {
    start > 0 && tokens[start - 1].is(&["the", "a", "an", "in", "at", "near", "across", "into"])
}
