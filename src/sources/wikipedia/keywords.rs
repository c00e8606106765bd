//! Searches for a claim. A wiki wants every word to match, and a claim may hold a wrong one.

use crate::text::{Language, Word, terms, words};

const MOST_NAMES: usize = 4;
const MOST_OTHER_WORDS: usize = 4;
/// Wikipedia refuses more than 300.
const LONGEST_QUERY_CHARS: usize = 250;

/// Words of amount, time and reporting: what a false claim gets wrong, or an article words otherwise.
#[rustfmt::skip]
const WEAK_WORDS: &[&str] = &[
    "according", "after", "all", "almost", "although", "april", "around", "august", "before",
    "between", "billion", "cent", "december", "during", "each", "eight", "ever", "every", "february",
    "fewer", "five", "four", "friday", "half", "however", "hundred", "january", "july", "june", "just",
    "last", "least", "less", "many", "march", "may", "million", "monday", "more", "most", "nearly",
    "never", "nine", "no", "not", "november", "now", "october", "one", "only", "over", "per",
    "percent", "roughly", "said", "saturday", "say", "says", "september", "seven", "since", "six",
    "some", "still", "sunday", "ten", "thousand", "three", "thursday", "today", "trillion", "tuesday",
    "two", "under", "until", "wednesday", "yesterday",
];
/// These may stand inside a name, as in "Bank of England".
const NAME_JOINERS: &[&str] = &[" ", "-", " of ", " of the ", " upon "];

pub struct Keywords {
    /// Runs of capitalised words, likeliest subject first.
    names: Vec<String>,
    others: Vec<String>,
}

impl Keywords {
    pub fn of<'a>(claim: &'a str) -> Self {
        let language = Language::of(claim);
        let without_article = |word: Word<'a>| {
            let text = language.without_elision(word.text);
            Word { text, start: word.span().end - text.len() }
        };
        let all: Vec<Word> = words(claim).map(without_article).collect();
        let mut names: Vec<String> = Vec::new();
        let mut others = Vec::new();
        let mut name_end = None;
        for (index, word) in all.iter().enumerate() {
            let joiner = name_end
                .map(|end| &claim[end..word.start])
                .filter(|gap| NAME_JOINERS.contains(gap));
            // "May" is a month unless it follows "Theresa".
            let continues_name = joiner == Some(" ") && word.is_capitalised();
            // "Apollo 11" is a name, but not "Leeds 5%".
            let numbers_name = joiner == Some(" ")
                && word.text.len() <= 3
                && word.text.bytes().all(|byte| byte.is_ascii_digit())
                && !claim[word.span().end..].starts_with('%');
            let is_telling = !language.is_stop_word(word.text)
                && !word.text.starts_with(char::is_numeric)
                && !WEAK_WORDS.contains(&language.gloss(word.text).text.to_lowercase().as_str());
            if !(is_telling || continues_name || numbers_name) {
                continue;
            }
            let bare = word.text.trim_end_matches("'s").trim_end_matches("’s");
            if !word.is_capitalised() && !numbers_name {
                others.push(plain(bare));
                continue;
            }
            match (joiner, names.last_mut()) {
                (Some(joiner), Some(name)) => *name = plain(&format!("{name}{joiner}{bare}")),
                _ => names.push(plain(bare)),
            }
            // A possessive ends a name. So does an opening word before "of": "Parts of Wales".
            let opens_phrase = index == 0 && claim[word.span().end..].starts_with(" of ");
            name_end = (bare == word.text && !opens_phrase).then_some(word.span().end);
        }
        Self {
            names: first_distinct(names, MOST_NAMES),
            others: first_distinct(others, MOST_OTHER_WORDS),
        }
    }

    /// Searches that should find the fact itself, the stricter first.
    pub fn together(&self) -> Vec<String> {
        let fewer = if self.names.len() > 1 { self.names.len() } else { 2 };
        let queries = [usize::MAX, fewer].map(|count| self.query(count));
        first_distinct(queries, 2)
    }

    /// What the claim may be about, to be searched alone. Its first word may be no name at all.
    pub fn subjects(&self) -> Vec<String> {
        let subjects = if self.names.is_empty() { &self.others } else { &self.names };
        subjects.iter().take(2).map(|subject| shortened(subject)).collect()
    }

    fn query(&self, count: usize) -> String {
        let parts: Vec<&str> =
            self.names.iter().chain(&self.others).take(count).map(String::as_str).collect();
        shortened(&parts.join(" "))
    }
}

/// Whether an article is about exactly this. "Mercury (planet)" is one of several about "mercury".
pub fn is_titled(title: &str, subject: &str) -> bool {
    terms(&title.to_lowercase()).eq(terms(subject))
}

/// Whether the claim holds every word of the title, apart from a bracket that tells namesakes apart.
pub fn is_named_in(title: &str, claim: &str) -> bool {
    let claim: Vec<String> = terms(claim).collect();
    let mut title = terms(title.split(" (").next().unwrap_or(title)).peekable();
    title.peek().is_some() && title.all(|term| claim.contains(&term))
}

/// No operator survives: neither a sign, nor `intitle:`, nor a capital AND, OR or NOT.
fn plain(text: &str) -> String {
    let lower = text.to_lowercase().replace('’', "'");
    let is_sign = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && !matches!(c, '.' | '\'');
    lower.split(is_sign).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

fn shortened(query: &str) -> String {
    query.chars().take(LONGEST_QUERY_CHARS).collect()
}

pub fn first_distinct(texts: impl IntoIterator<Item = String>, count: usize) -> Vec<String> {
    let mut kept = Vec::new();
    for text in texts {
        if kept.len() < count && !text.is_empty() && !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}
