//! Whether the names of a statement stand in a source.

use std::collections::HashSet;

use crate::text::{Cues, Word, is_era, is_month, is_stop_word, stem, words};

/// The stems of one name that have nothing in common.
const ALIASES: &[&[&str]] = &[
    &["us", "usa", "america", "american", "state"],
    &["uk", "britain", "british", "kingdom"],
    &["england", "english"],
    &["franc", "french"],
    &["spain", "spanish"],
    &["netherland", "dutch", "holland"],
    &["switzerland", "swiss"],
    &["greec", "greek"],
    &["ireland", "irish"],
    &["wale", "welsh"],
    &["scotland", "scottish", "scot"],
    &["poland", "polish"],
    &["denmark", "danish"],
    &["norway", "norwegian"],
    &["ussr", "soviet"],
];
/// "Brazil" and "Brazilian" agree in at least so many letters.
const SHARED_START: usize = 4;
/// Words that have a capital only because they open a sentence.
const OPENERS: &str = "after|before|during|since|until|despite|although|though|because|according|among|between|through|throughout|without|unlike|\
    more|most|many|much|few|fewer|less|only|over|under|almost|nearly|around|some|several|all|each|every|both|no|not|nobody|none|\
    one|two|three|four|five|six|seven|eight|nine|ten|half|last|next|early|late|high|higher|low|lower|people|men|women|patients";
const TITLES: &str = "president|king|queen|prince|princess|emperor|pope|saint|general|captain|senator|governor|minister|director|actor|singer|author";
const POINTERS: &str = "he|she|it|they|his|her|its|their|this|these|those|we|our|i|my";
const KINDS: &str = "company|firm|group|team|club|band|city|town|country|government|council|court|agency|film|movie|book|novel|story|play|show|series|album|song|game|man|woman|suspect|victim|project|deal|bill|report|study";
const ENDINGS_OF_COMMON_WORDS: [&str; 5] = ["ed", "ing", "tion", "ally", "ency"];

#[derive(Debug)]
pub struct Name {
    pub text: String,
    /// One word at the start of a sentence, where any word has a capital.
    pub is_doubtful: bool,
    pub is_in_source: bool,
    /// The initials or the surname that the source has in its place.
    pub alias: Option<String>,
}

type Run<'a> = Vec<Word<'a>>;

/// The names of the statement, in order.
pub fn compare(statement: &str, source: &str) -> Vec<Name> {
    let stems: HashSet<_> =
        words(source).filter(|word| !is_stop_word(word.text)).map(|word| stem(word.text)).collect();
    let source_runs = runs(source);
    let name = |run: &Run| {
        let before = &statement[..run[0].start];
        let alias = initialism(run, &source_runs, source).or_else(|| {
            surname(run, &source_runs).filter(|_| !before.to_lowercase().ends_with("the "))
        });
        Name {
            text: text_of(run, statement).to_owned(),
            is_doubtful: run.len() == 1 && starts_sentence(before),
            is_in_source: alias.is_some()
                || (run.iter().any(|word| is_known(&stem(word.text), &stems))
                    && !is_namesake(run, &source_runs, &stems)),
            alias: alias.filter(|_| !run.iter().all(|word| stems.contains(&stem(word.text)))),
        }
    };
    runs(statement).iter().map(name).collect()
}

/// The statement with the source's forms of its names, since the judge does not know an alias.
pub fn reword(statement: &str, names: &[Name]) -> String {
    let aliased = names.iter().filter_map(|name| Some((&name.text, name.alias.as_ref()?)));
    aliased.fold(statement.to_owned(), |statement, (name, alias)| statement.replace(name, alias))
}

/// Each name in the text, in bytes.
pub fn name_spans(text: &str) -> Vec<std::ops::Range<usize>> {
    runs(text).iter().map(|run| run[0].start..run[0].start + text_of(run, text).len()).collect()
}

fn text_of<'a>(run: &Run, text: &'a str) -> &'a str {
    let name = &text[run[0].start..run[run.len() - 1].span().end];
    name.trim_end_matches("'s").trim_end_matches("’s")
}

fn initialism(run: &Run, source_runs: &[Run], source: &str) -> Option<String> {
    let abbreviates = |short: &Run, long: &Run| {
        let initials: String = long.iter().map(initial).collect();
        short.len() == 1
            && long.len() > 1
            && short[0].text.trim_end_matches("'s").replace('.', "") == initials
    };
    let other =
        source_runs.iter().find(|other| abbreviates(run, other) || abbreviates(other, run))?;
    Some(text_of(other, source).to_owned())
}

/// The "II" of "World War II" stays whole.
fn initial<'a>(word: &Word<'a>) -> &'a str {
    let is_numeral = word.text.chars().all(|letter| matches!(letter, 'I' | 'V' | 'X'));
    if is_numeral { word.text } else { &word.text[..word.text.ceil_char_boundary(1)] }
}

/// The "he" or "the company" that opens a statement which names nobody before it.
pub fn unnamed_subject(statement: &str) -> Option<&str> {
    let opening: Vec<_> = words(statement).take(2).collect();
    let is = |index: usize, list: &str| {
        opening.get(index).is_some_and(|word| {
            list.split('|')
                .any(|other| word.text.trim_end_matches("'s").eq_ignore_ascii_case(other))
        })
    };
    let length = if is(0, "the") && is(1, KINDS) && runs(statement).is_empty() {
        2
    } else {
        usize::from(is(0, POINTERS) && opening[0].text != "IT")
    };
    let is_in_a_title = opening.get(1).is_some_and(Word::is_capitalised);
    Some(&statement[opening.first()?.start..opening[length.checked_sub(1)?].span().end])
        .filter(|_| !is_in_a_title)
}

/// Only where the source gives that surname no other first name.
fn surname(run: &Run, source_runs: &[Run]) -> Option<String> {
    let last = stem(run.last().filter(|_| (2..=3).contains(&run.len()))?.text);
    let bearers: Vec<_> = source_runs
        .iter()
        .filter(|other| other.iter().any(|word| stem(word.text) == last))
        .collect();
    let word = bearers.first().filter(|_| bearers.iter().all(|other| other.len() == 1))?[0].text;
    Some(word.trim_end_matches("'s").trim_end_matches("’s").to_owned())
}

/// The source has one word of a two-word name, but only ever as part of another such name:
/// "Tomas Reck" for "Ada Reck", or "Marek Dolan" for "Marek Dolann".
fn is_namesake(run: &Run, source_runs: &[Run], stems: &HashSet<String>) -> bool {
    let Some(&[first, last]) = unbroken(run).next() else { return false };
    let (own, place) = match [first, last].map(|word| stems.contains(&stem(word.text))) {
        [false, true] => (first, 0),
        [true, false] => (last, 1),
        _ => return false,
    };
    let is_shared = |other: &&[Word]| {
        other.len() == 2 && stem(other[1 - place].text) == stem(run[1 - place].text)
    };
    let is_rival = |other: &[Word]| {
        let (ours, theirs) = (own.text, other[place].text);
        // "Tom" may be "Thomas", so only another initial tells two first names apart.
        let is_another = if place == 0 {
            ours.chars().next() != theirs.chars().next()
        } else {
            // "South American" is of South America.
            let is_derived = |long: &str, short| long.starts_with(short) && long.ends_with("an");
            strsim::damerau_levenshtein(ours, theirs) <= 2
                && !is_derived(ours, theirs)
                && !is_derived(theirs, ours)
        };
        is_another
            && [ours, theirs]
                .iter()
                .all(|it| !name_words(it).is_empty() && !Cues::of(it).any(TITLES))
    };
    source_runs.iter().flat_map(|it| unbroken(it)).filter(is_shared).any(is_rival)
}

/// "Ada Reck of Osk" is two names.
fn unbroken<'a, 'w>(run: &'a [Word<'w>]) -> impl Iterator<Item = &'a [Word<'w>]> {
    run.chunk_by(|a, b| a.span().end + 1 == b.start)
}

fn is_known(wanted: &str, stems: &HashSet<String>) -> bool {
    let is_alias =
        |names: &&[&str]| names.contains(&wanted) && names.iter().any(|&name| stems.contains(name));
    let is_inflection = |other: &String| {
        let shared = wanted.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        let ending = |word: &str| word.chars().skip(shared).collect::<String>();
        let is_ending = |word| {
            matches!(
                ending(word).as_str(),
                "" | "a" | "i" | "n" | "an" | "ian" | "es" | "ish" | "ean" | "en" | "ey"
            )
        };
        shared >= SHARED_START && is_ending(wanted) && is_ending(other)
    };
    stems.contains(wanted) || ALIASES.iter().any(is_alias) || stems.iter().any(is_inflection)
}

fn starts_sentence(before: &str) -> bool {
    before
        .trim_end()
        .chars()
        .next_back()
        .is_none_or(|last| matches!(last, '.' | '!' | '?' | ':' | '"' | '“'))
}

/// Neighbouring words with capitals, also across the "of" in "Bank of England".
fn runs(text: &str) -> Vec<Run<'_>> {
    let is_opener = |word: &Word| {
        let has_common_ending = word.text.len() > 7
            && ENDINGS_OF_COMMON_WORDS.iter().any(|ending| word.text.ends_with(ending));
        starts_sentence(&text[..word.start])
            && (has_common_ending || Cues::of(word.text).any(OPENERS))
    };
    let is_name = |word: &Word| {
        word.is_capitalised()
            && word.text.chars().count() > 1
            && !is_stop_word(word.text)
            && !is_month(word.text)
            && !is_era(text, word)
            && !is_opener(word)
    };
    let mut runs: Vec<Run> = Vec::new();
    for word in words(text).filter(is_name) {
        let continues = |last: &Word| {
            !last.text.ends_with("'s")
                && !last.text.ends_with("’s")
                && matches!(&text[last.span().end..word.start], " " | "-" | " of " | " of the ")
        };
        match runs.last_mut().filter(|run| run.last().is_some_and(continues)) {
            Some(run) => run.push(word),
            None => runs.push(vec![word]),
        }
    }
    runs
}

/// The words that tell one person from another.
pub fn name_words(name: &str) -> Vec<String> {
    let is_telling = |word: &&str| {
        word.len() > 1
            && !Cues::of(word).any(HONORIFICS)
            && !Cues::of(word).any(PARTS)
            && !word.starts_with(|c: char| c.is_ascii_digit())
    };
    words(name).map(|word| word.text).filter(is_telling).map(stem).collect()
}

const HONORIFICS: &str = "mr|mrs|ms|miss|dr|prof|professor|sir|dame|lord|lady|cllr|councillor|councilor|mayor|judge|justice|gov|sen|rep|chief|chair|rev|capt|sgt|lt";

/// A label that says what the speaker is there for, and not who it is.
const PARTS: &str = "speaker|interviewer|interviewee|reporter|moderator|host|operator|caller|witness|question|answer|q|a|unknown|unidentified|voice|audience|member|the";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_stand_as_a_plain_alias() {
        let source = "In 2023 the Norvale Transport Authority met Varga, a Brazilian, and Tomas Reck at the UN in Britain.";
        let statement = "Yesterday the NTA met Ilse Varga, from Brazil, and Ada Reck at the United Nations in the U.K. and in Corvane.";
        let names = compare(statement, source);
        let missing: Vec<_> = names
            .iter()
            .filter(|name| !name.is_in_source && !name.is_doubtful)
            .map(|name| &name.text)
            .collect();
        assert_eq!(missing, ["Ada Reck", "Corvane"]);
        assert_eq!(
            reword(statement, &names),
            "Yesterday the Norvale Transport Authority met Varga, from Brazil, and Ada Reck at the UN in the U.K. and in Corvane."
        );
    }
}
