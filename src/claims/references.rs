//! What "he", "it", "Varga" and "the company" stand for. A wrong name would put a claim in the wrong
//! mouth, so a word with two possible meanings is left as it is.

use std::collections::BTreeMap;

use super::lexicon::*;
use super::names::{KINDS, Name, is_thing_or_place, names};
use super::rewording::{Edit, edited};
use super::tokens::{Token, is_verb, main_verb, span_of, tokens};
use crate::text::WordSet;

/// In sentences. Further on, "the council" may be one that was never named.
const NOUN_REACH: usize = 3;

static PERSON_NOUNS: WordSet = WordSet::new(
    "aide analyst assistant attorney author boss boy brother candidate chairman chief child coach
    colleague critic daughter deputy director doctor driver father friend girl governor husband judge
    king lawyer leader man manager mayor minister mother officer official opponent owner partner
    player predecessor president queen rival secretary senator sister son spokesman spokesperson
    spokeswoman student successor suspect teacher victim wife witness woman",
);
/// Surnames that are better known as something else.
static NOT_ONLY_SURNAMES: WordSet = WordSet::new(
    "boeing chad charlotte dell disney england ford france georgia hilton holland houston israel
    jordan lincoln london morgan paris sydney victoria virginia washington wales york",
);
/// After these verbs, "it" is the weather, or the event just told of, or nothing.
static EMPTY_IT: WordSet = WordSet::new(
    "appears appeared came comes depends followed follows happened happens helps looks makes marked
    marks matters means meant rained rains seemed seems snowed takes took turned turns",
);
static VAGUE_SUBJECTS: WordSet = WordSet::new(
    "a all an another any both each every few many more most my no one our several some such that
    these this those your",
);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Person,
    /// One capitalised word, which may be a person or a firm.
    Name,
    Thing,
    Things,
}

/// The subject of the last sentence.
#[derive(Clone)]
struct Topic {
    words: String,
    kind: Kind,
    /// The "he" or "she" that has stood for it.
    pronoun: Option<&'static str>,
    has_rival_person: bool,
    has_rival_thing: bool,
}

/// Reads a text one sentence after another.
#[derive(Default)]
pub struct Antecedents {
    topic: Option<Topic>,
    /// By surname, or by a noun such as "bridge". `None` once two things go by it.
    full_names: BTreeMap<String, Option<String>>,
    /// In which sentence each such noun was last part of a name.
    last_named: BTreeMap<String, usize>,
    sentences_read: usize,
}

impl Antecedents {
    pub fn with_title(title: &str) -> Self {
        const LONGEST_NAME: usize = 4;
        let mut antecedents = Self::default();
        let title = title.split(['|', '(', '—', '–']).next().unwrap_or_default();
        let title = title.split(" - ").next().unwrap_or_default().trim();
        let words = tokens(title);
        if !words.iter().all(|word| {
            word.is_capitalised() || word.is_function_word() || !word.is_word() || word.is_number()
        }) {
            antecedents.read(title);
        } else if let [name] = &names(&words)[..]
            && name.words.end == words.len()
            && words.len() <= LONGEST_NAME
            && !words.iter().any(|word| word.lower.ends_with("ed") || PRESENT.has(&word.lower))
        {
            // A headline in capitals has no names that can be told from its other words.
            antecedents.read(&format!("{title} is"));
        }
        antecedents
    }

    /// The edits that name what the sentence refers to. It then becomes the last sentence.
    pub fn read(&mut self, sentence: &str) -> Vec<Edit> {
        let tokens = tokens(sentence);
        let names = names(&tokens);
        self.sentences_read += 1;
        self.learn(sentence, &tokens, &names);
        let mut edits = self.full_name_edits(sentence, &tokens, &names);
        let resolved = self.topic.take().and_then(|topic| refer_to(topic, &tokens));
        let topic = match resolved {
            Some((edit, topic, end)) => {
                edits.retain(|other| other.span.start != edit.span.start);
                edits.push(edit);
                Some((topic, end))
            }
            None => self.subject(sentence, &tokens, &names, &edits),
        };
        self.topic = topic.map(|(topic, end)| Topic {
            has_rival_person: has_rival_person(&tokens, &names, end),
            has_rival_thing: has_rival_thing(&tokens, end),
            ..topic
        });
        edits
    }

    fn learn(&mut self, sentence: &str, tokens: &[Token], names: &[Name]) {
        for name in names.iter().filter(|name| name.words.len() > 1) {
            let words = &tokens[name.words.clone()];
            let last = &words[words.len() - 1];
            let full = &sentence[words[0].start..last.start + last.bare().len()];
            let noun = last.bare().to_lowercase();
            let is_cut_short =
                tokens.get(name.words.end).is_some_and(|next| next.is(&["of", "for"]));
            if name.is_personal {
                self.note(last.bare(), Some(full.to_owned()));
            } else if KINDS.has(&noun) {
                self.note(&noun, (!is_cut_short).then(|| format!("the {full}")));
                self.last_named.insert(noun, self.sentences_read);
            }
            // After "Reck Motors", "Reck" may be the firm.
            self.note(words[0].text, None);
        }
        for (at, token) in tokens.iter().enumerate().filter(|(_, token)| KINDS.has(token.text)) {
            let is_another = tokens[at.saturating_sub(3)..at]
                .iter()
                .any(|word| word.is(&["a", "an", "another"]));
            if is_another && !tokens[..at].iter().rev().take(5).any(|word| word.among(&BE)) {
                self.note(token.text, None);
            }
        }
    }

    fn note(&mut self, key: &str, full: Option<String>) {
        let known = self.full_names.entry(key.to_owned()).or_insert_with(|| full.clone());
        if *known != full {
            *known = None;
        }
    }

    fn full_name_edits(&self, sentence: &str, tokens: &[Token], names: &[Name]) -> Vec<Edit> {
        let surnames = names.iter().filter_map(|name| {
            let word = &tokens[name.words.start];
            let is_lone = name.words.len() == 1
                && !name.has_title
                && !is_thing_or_place(tokens, name.words.start)
                && !NOT_ONLY_SURNAMES.has(&word.bare().to_lowercase());
            (is_lone && word.is_plain())
                .then(|| (word.start..word.start + word.bare().len(), word.bare()))
        });
        let nouns = tokens.windows(2).enumerate().filter_map(|(at, pair)| {
            let noun = pair[1].bare();
            let is_recent = self
                .last_named
                .get(noun)
                .is_some_and(|&named| self.sentences_read - named <= NOUN_REACH);
            let is_whole = noun != pair[1].text || is_verb(tokens, at + 2);
            (pair[0].is(&["the"]) && !pair[0].quoted && is_recent && is_whole)
                .then(|| (pair[0].start..pair[1].start + noun.len(), noun))
        });
        let mut edits: Vec<Edit> = Vec::new();
        for (span, key) in surnames.chain(nouns) {
            if let Some(Some(full)) = self.full_names.get(key)
                && !sentence.contains(full.trim_start_matches("the "))
                && !edits.iter().any(|edit| edit.text == *full)
            {
                edits.push(Edit { span, text: full.clone() });
            }
        }
        edits
    }

    /// The sentence's own subject, and the token after it.
    fn subject(
        &self,
        sentence: &str,
        tokens: &[Token],
        names: &[Name],
        edits: &[Edit],
    ) -> Option<(Topic, usize)> {
        let verb = main_verb(tokens)?;
        let end = tokens[..verb]
            .iter()
            .position(|token| token.is(&[",", "("]) || token.is_adverb())
            .unwrap_or(verb);
        let words = &tokens[..end];
        let (first, last) = (words.first()?, words.last()?);
        let is_pronoun = |word: &Token| {
            [&THIRD_PERSON, &FIRST_PERSON, &SECOND_PERSON].into_iter().any(|set| word.among(set))
        };
        let is_complex = words.iter().any(|word| {
            is_pronoun(word) || word.is_number() || (word.among(&PREPOSITIONS) && !word.is(&["of"]))
        });
        let is_joined = words.iter().any(|word| word.is(&["and"]));
        let has_of = words.iter().any(|word| word.is(&["of"]));
        if first.among(&VAGUE_SUBJECTS)
            || is_complex
            || (has_of && !words.iter().all(|word| word.is_capitalised() || word.is(&["of"])))
        {
            return None;
        }
        let name = names.iter().find(|name| name.words.end == end && !is_joined && !has_of);
        let is_surname = end == 1 && matches!(self.full_names.get(first.text), Some(Some(_)));
        let is_plural = tokens[verb].is(&["are", "were", "have"])
            || (last.lower.ends_with('s') && !last.lower.ends_with("ss") && !last.is_capitalised());
        let (kind, start) = match name {
            _ if is_joined || is_plural => (Kind::Things, 0),
            Some(name) if name.is_personal => {
                (Kind::Person, name.words.start * usize::from(name.words.len() > 1))
            }
            _ if is_surname => (Kind::Person, 0),
            _ if words.iter().any(|word| word.among(&PERSON_NOUNS)) => return None,
            Some(_) if end == 1 => (Kind::Name, 0),
            _ => (Kind::Thing, 0),
        };
        let mut words = edited(sentence, span_of(&words[start..]), edits);
        if words.starts_with("The ") {
            words.replace_range(..1, "t");
        }
        let pronoun = match first.lower.as_str() {
            "mr" | "sir" | "lord" | "king" | "prince" => Some("he"),
            "mrs" | "ms" | "miss" | "dame" | "lady" | "queen" | "princess" => Some("she"),
            _ => None,
        };
        Some((Topic { words, kind, pronoun, has_rival_person: false, has_rival_thing: false }, end))
    }
}

/// Puts the topic in place of the sentence's subject, if that is a word that fits it.
/// Also gives the token after that word.
fn refer_to(mut topic: Topic, tokens: &[Token]) -> Option<(Edit, Topic, usize)> {
    let at = subject_place(tokens)?;
    let word = &tokens[at];
    let next = tokens.get(at + 1)?;
    let is_company = word.is(&["the"]) && next.is(&["company", "firm"]) && is_verb(tokens, at + 2);
    let fits = match (word.lower.as_str(), topic.kind) {
        ("he" | "his" | "she" | "her", Kind::Person | Kind::Name) => {
            let pronoun = if word.is(&["he", "his"]) { "he" } else { "she" };
            topic.kind = Kind::Person;
            !topic.has_rival_person && *topic.pronoun.get_or_insert(pronoun) == pronoun
        }
        ("it", Kind::Thing | Kind::Name) => {
            !topic.has_rival_thing && !is_empty_it(&tokens[at + 1..])
        }
        ("its", Kind::Thing | Kind::Name) | ("they" | "their", Kind::Things) => {
            !topic.has_rival_thing
        }
        ("the", Kind::Thing | Kind::Name) => {
            is_company
                && !topic.has_rival_thing
                && topic.words.split(' ').all(|word| word.starts_with(char::is_uppercase))
        }
        _ => false,
    };
    let end = at + 1 + usize::from(is_company);
    let is_owner = word.is(&["his", "her", "its", "their"]);
    let ending = match is_owner {
        true if topic.kind == Kind::Things && topic.words.ends_with('s') => "'",
        true => "'s",
        false => "",
    };
    let edit = Edit { span: span_of(&tokens[at..end]), text: format!("{}{ending}", topic.words) };
    // In "Its roof fell", the roof is a rival from then on.
    (fits && word.text != "IT").then_some((edit, topic, if is_owner { at } else { end }))
}

/// The first word after any quotation, or after an opening that holds only a time.
fn subject_place(tokens: &[Token]) -> Option<usize> {
    tokens.iter().position(|token| {
        let is_opening = token.is_time()
            || token.is_number()
            || token.is(&[",", "this"])
            || [&PREPOSITIONS, &ADVERBS, &CONJUNCTIONS, &PERIODS]
                .into_iter()
                .any(|words| token.among(words));
        !token.quoted && !is_opening
    })
}

/// "It is hard to say", "It was the third crash this year".
fn is_empty_it(rest: &[Token]) -> bool {
    let Some(verb) = rest.iter().position(|word| !word.is_adverb()) else { return true };
    let is_linking = rest[verb].among(&BE)
        || rest[verb].is_modal()
        || rest[verb].is(&["became", "remains"])
        || rest.get(verb + 1).is_some_and(|word| word.is(&["been", "become"]));
    let complement =
        rest[verb + 1..].iter().find(|word| !word.is_adverb() && !word.is(&["been", "be"]));
    let is_concrete = complement.is_some_and(|word| {
        let is_passive = (word.is_past() || word.among(&PARTICIPLES)) && !word.among(&REPORTING);
        is_passive
            || (word.is_number() && !word.is_time())
            || (rest[verb].is(&["is"]) && word.is(&["a", "an", "the", "in", "home"]))
    });
    let has_clause =
        rest.iter().any(|word| word.is(&["that", "whether", "who", "how", "when", "if", "why"]));
    rest[verb].among(&EMPTY_IT) || (is_linking && (!is_concrete || has_clause))
}

/// Whether someone else is named or described, from token `from` on.
fn has_rival_person(tokens: &[Token], names: &[Name], from: usize) -> bool {
    let is_named = names.iter().any(|name| {
        let start = name.words.start;
        let is_place = is_thing_or_place(tokens, start)
            || (start > 0 && tokens[start - 1].is(&["of"]) && name.words.len() == 1);
        start >= from && (name.is_personal || (name.words.len() == 1 && !is_place))
    });
    // "Is the mayor" and "Varga, the mayor," describe the subject itself.
    let is_described = (from..tokens.len()).any(|at| {
        let mut lead = tokens[from..at].iter().rev().take(4);
        tokens[at].among(&PERSON_NOUNS)
            && !(tokens[from].is(&[","]) && at < from + 5)
            && !lead.any(|word| word.among(&BE) || word.is(&["as", "became", "elected"]))
    });
    is_named || is_described || tokens[from..].iter().any(|word| word.is(&["him"]))
}

/// Whether another thing is prominent: an object, say, but not a place, a figure or a description.
fn has_rival_thing(tokens: &[Token], from: usize) -> bool {
    (from..tokens.len()).any(|at| {
        let word = &tokens[at];
        let Some(previous) = at.checked_sub(1).map(|at| &tokens[at]) else { return true };
        let opens_phrase = word.among(&DETERMINERS)
            || (word.is_name() && !previous.is_name() && !previous.among(&DETERMINERS));
        let is_bare_object = is_verb(tokens, at - 1)
            && !previous.is_auxiliary()
            && word.is_word()
            && !word.is_function_word()
            && !word.is_number()
            && !word.among(&BOUNDS)
            && !word.is_adverb()
            && !word.is(&["out", "up", "down", "back"]);
        let is_backdrop = previous.among(&BE)
            || previous.is(&[
                "in", "at", "near", "over", "across", "of", "from", "by", "crosses", "spans", ",",
            ])
            || tokens.get(at + 1).is_some_and(|next| next.among(&PERIODS));
        let is_new = word.is(&["a", "an"])
            && !previous.among(&BE)
            && !previous.is(&[","])
            && !tokens.get(at + 1).is_some_and(|next| next.among(&PERIODS));
        is_new || word.among(&SUBORDINATORS) || ((opens_phrase || is_bare_object) && !is_backdrop)
    })
}
