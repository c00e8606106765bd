//! A claim's telling words, in lower case and without signs, so that none is an operator.

use crate::sources::Query;
use crate::text::{is_stop_word, words};

const MOST_KEYWORDS: usize = 12;
const LONGEST_KEYWORD_CHARS: usize = 40;

/// From the likeliest to find a text on the same subject.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Name,
    Figure,
    Other,
}

pub struct Keywords(Vec<(String, Kind)>);

impl Keywords {
    pub fn of(query: &Query) -> Self {
        let mut found: Vec<(String, Kind)> = Vec::new();
        for word in words(query.text.as_str()).filter(|word| !is_stop_word(word.text)) {
            let is_figure = word.text.starts_with(|c: char| c.is_ascii_digit());
            let kind = match () {
                () if is_figure => Kind::Figure,
                () if word.is_capitalised() => Kind::Name,
                () => Kind::Other,
            };
            // "90,000" and "5.7" stay whole.
            let is_sign = |c: char| !(c.is_alphanumeric() || is_figure && matches!(c, '.' | ','));
            for part in word.text.split(is_sign).map(str::to_lowercase) {
                let shortest = if is_figure { 1 } else { 2 };
                let fits = (shortest..=LONGEST_KEYWORD_CHARS).contains(&part.chars().count());
                let is_operator = matches!(part.as_str(), "and" | "or" | "not");
                if fits && !is_operator && found.iter().all(|(known, _)| *known != part) {
                    found.push((part, kind));
                }
            }
        }
        Self(found)
    }

    pub fn all(&self) -> Vec<&str> {
        self.best(MOST_KEYWORDS)
    }

    /// The most telling, in the claim's order.
    pub fn best(&self, count: usize) -> Vec<&str> {
        let mut places: Vec<usize> = (0..self.0.len()).collect();
        places.sort_by_key(|&place| self.0[place].1);
        places.truncate(count);
        let kept = self.0.iter().enumerate().filter(|(place, _)| places.contains(place));
        kept.map(|(_, (word, _))| word.as_str()).collect()
    }

    /// A text about the same thing may give another figure.
    pub fn without_figures(mut self) -> Self {
        self.0.retain(|(_, kind)| *kind != Kind::Figure);
        self
    }
}
