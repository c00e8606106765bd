//! The kind of amount that a question asks for.

use crate::text::{Cues, Dimension, Quantity, is_stop_word, quantities, stem, terms, words};

const MONEY: &str = "cost*|price*|pay|pays|paid|spend*|spent|budget*|expens*|expenditure*|fee|fees|fare|fares|revenue*|salary|salaries|funding";
const SHARE: &str = "percent*|per cent|what share|proportion|rate|rates";
const COUNTING: &str = "how many|number of";
const EXTENT: &str = "how far|how high|how tall|how deep|how wide|how big|how large";
/// "Who paid?" has a word of money, and asks for no amount.
const NO_AMOUNT: &str = "who|whom|whose|why|when|where";
/// How many words after a number may name what it counts.
const NOUN_REACH: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Money,
    Share,
    /// Of the things with this stem.
    Count(String),
    /// "How long" is either.
    TimeOrLength,
    Extent,
    /// Anything that has a unit.
    Measured,
}

impl Amount {
    pub fn asked_by(question: &str) -> Option<Self> {
        let cues = Cues::of(question);
        if let Some(position) = cues.position(COUNTING) {
            let after = words(question).skip(position + 2).map(|word| word.text);
            let phrase: Vec<_> = after.take_while(|word| !is_stop_word(word)).collect();
            let common = || phrase.iter().filter(|word| word.starts_with(char::is_lowercase));
            let noun = common().find(|word| word.ends_with('s')).or(common().next());
            return Some(noun.or(phrase.last()).map_or(Self::Measured, |it| Self::Count(stem(it))));
        }
        let may_ask = cues.position(NO_AMOUNT) != Some(0);
        let kinds = [
            (cues.any("how long"), Self::TimeOrLength),
            (may_ask && cues.any(SHARE), Self::Share),
            (may_ask && cues.any(MONEY), Self::Money),
            (cues.any(EXTENT), Self::Extent),
            (cues.any("how much"), Self::Measured),
        ];
        kinds.into_iter().find_map(|(is_asked, kind)| is_asked.then_some(kind))
    }

    /// Whether the text speaks of such amounts, in any of the words for them.
    pub fn is_named_in(&self, text: &str) -> bool {
        match self {
            Self::Money => Cues::of(text).any(MONEY),
            Self::Share => Cues::of(text).any(SHARE),
            Self::Count(noun) => terms(text).any(|term| term == *noun),
            _ => false,
        }
    }

    pub fn is_in_sentence(&self, text: &str) -> bool {
        self.count_in(text) > 0
    }

    pub fn count_in(&self, text: &str) -> usize {
        quantities(text).iter().filter(|amount| self.is(amount, text)).count()
    }

    /// What a table counts is named before the number, in a header or in the `caption`.
    pub fn is_in_row(&self, row: &str, caption: &str) -> bool {
        match self {
            Self::Count(_) => {
                (self.is_named_in(row) || self.is_named_in(caption)) && !quantities(row).is_empty()
            }
            _ => self.is_in_sentence(row),
        }
    }

    fn is(&self, amount: &Quantity, text: &str) -> bool {
        use Dimension::{Area, Count, Duration, Length, Money, Percent, PercentagePoints, Volume};
        match (self, amount.unit.dimension) {
            (Self::Count(_), Money(_) | Percent) => false,
            (Self::Count(noun), _) => {
                let own = words(&text[amount.span.clone()]).count();
                // A number that goes on in capitals is part of a name, as in "the 747 SP fleet".
                let named = words(&text[amount.span.start..]).take(own + NOUN_REACH).enumerate();
                let mut named = named.take_while(|(place, word)| {
                    *place < own
                        || stem(word.text) == *noun
                        || (word.text.starts_with(char::is_lowercase) && !is_stop_word(word.text))
                });
                named.any(|(_, word)| stem(word.text) == *noun)
            }
            (Self::Measured, dimension) => dimension != Count,
            (Self::Money, Money(_))
            | (Self::Share, Percent | PercentagePoints)
            | (Self::TimeOrLength, Duration | Length)
            | (Self::Extent, Length | Area | Volume) => true,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_has_the_amount_that_is_asked_for_or_not() {
        for (question, with, without) in [
            ("What will the pier cost?", "It comes to £2 million.", "It cost 40 jobs."),
            ("How many new trams are on order?", "Osk wants 12 red trams.", "The 40 XL trams run."),
            ("How many people came?", "Some 300 people came.", "People paid £300."),
            ("How long will the work take?", "It takes 14 weeks.", "It takes 14 workers."),
            ("What share of fares is lost?", "It is 4% of them.", "It is £4 a day."),
            ("How much sand was moved?", "They moved 90 tonnes.", "Pier 4 was moved."),
        ] {
            let amount = Amount::asked_by(question).unwrap();
            assert!(amount.is_in_sentence(with), "{with}");
            assert!(!amount.is_in_sentence(without), "{without}");
        }
        assert_eq!(Amount::asked_by("Who paid for the pier?"), None);
        assert_eq!(Amount::asked_by("Is the pier safe?"), None);
    }
}
