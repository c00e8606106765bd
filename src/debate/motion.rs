//! What the on-device judge can be asked about a motion. It reads only statements of fact.

use crate::text::{Cues, words};

const ASKING: &str = "is|are|was|were|has|have|had|can|could|will|would|should|must|do|does|did";
const OPEN: &str = "what|which|who|whom|whose|why|how|when|where";
const AFTER_A_SUBJECT: &str = "a|an|the|be|been|more|less|too|not|still|really|built|made";
const URGING: &str = "should|shouldn't|ought|must|need to|needs to|is a good idea|is a bad idea|is worth|was worth|worth it|worth the|worth its|worth building|it is time to";
/// A motion with one of these is helped by what speaks against its subject.
const OPPOSING: &str = "ban|banned|banning|abolish*|stop|stopped|end|ended|close|closed|shut|scrap*|repeal*|cancel*|prohibit*|outlaw*|phase out|phased out|restrict*|abandon*|demolish*|bad idea";
const SORTED: &str = " The on-device judge chose each quote’s side, and can be wrong.";
const QUOTATION_ONLY: &str = "No LLM is set up, so this is quotation only: a selection of the sources’ own words. There is no winner, and more quotes do not make a better case.";

#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    /// A source can confirm or contradict this statement.
    Fact(String),
    /// No source settles what should be done, but one may report a benefit or a drawback.
    Policy { opposes_its_subject: bool },
    /// A question that has no two sides.
    Open,
}

impl Motion {
    pub fn of(text: &str) -> Self {
        let cues = Cues::of(text);
        let is_question = text.ends_with('?');
        if is_question && cues.position(OPEN) == Some(0) {
            Self::Open
        } else if cues.any(URGING) {
            Self::Policy { opposes_its_subject: cues.any(OPPOSING) != cues.is_negative() }
        } else if is_question && cues.position(ASKING) == Some(0) {
            Self::Fact(as_statement(text.trim_end_matches('?')))
        } else {
            Self::Fact(text.strip_suffix('?').map_or(text.to_owned(), |text| format!("{text}.")))
        }
    }

    pub fn notice(&self, text: &str) -> String {
        let method = match self {
            Self::Fact(statement) if statement == text => SORTED.to_owned(),
            Self::Fact(statement) => format!("{SORTED} The question was read as “{statement}”"),
            Self::Policy { .. } => " No source can settle what should be done. The on-device judge sorted the quotes by whether they sound like a benefit or a drawback, which is a rough guide.".to_owned(),
            Self::Open => " The question has no two sides, so the quotes are not sorted. A panel suits it better.".to_owned(),
        };
        format!("{QUOTATION_ONLY}{method}")
    }
}

/// Moves the opening verb of a yes-or-no question behind its subject. Where the subject ends is a
/// guess, which the report shows.
fn as_statement(question: &str) -> String {
    let Some((verb, rest)) = question.split_once(' ') else { return question.to_owned() };
    let verb = verb.to_lowercase();
    let all: Vec<_> = words(rest).collect();
    let is_joining = |word: &str| Cues::of(word).any("the|a|an|of|in|on|at|for|and|from|by");
    let starts_predicate = |index: &usize| {
        let looks_like_one = |index: usize| {
            all.get(index).is_some_and(|word| {
                let is_verb = ["ed", "ing"].iter().any(|ending| word.text.ends_with(ending));
                (is_verb && word.text.len() > 4) || Cues::of(word.text).any(AFTER_A_SUBJECT)
            })
        };
        // Of two such words in a row, an "-ing" is still the subject's.
        let is_gerund = all[*index].text.ends_with("ing") && looks_like_one(index + 1);
        looks_like_one(*index) && !is_gerund && !is_joining(all[index - 1].text)
    };
    let statement = if matches!(verb.as_str(), "do" | "does" | "did") {
        rest.to_owned()
    } else {
        let predicate =
            (1..all.len()).find(starts_predicate).map(|index| &all[index]).or(all.last());
        let (subject, predicate) = rest.split_at(predicate.map_or(0, |word| word.start));
        format!("{subject}{verb} {predicate}")
    };
    let (first, others) = statement.split_at(statement.ceil_char_boundary(1));
    format!("{}{others}.", first.to_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_read_as_its_statement() {
        for (question, statement) in [
            ("Is the river rising?", "The river is rising."),
            ("Is urban farming reducing food miles?", "Urban farming is reducing food miles."),
            ("Was the mill a success?", "The mill was a success."),
            ("Are trams safe?", "Trams are safe."),
            ("Do trams cut traffic?", "Trams cut traffic."),
            ("Trams cut traffic.", "Trams cut traffic."),
        ] {
            assert_eq!(Motion::of(question), Motion::Fact(statement.to_owned()));
        }
        assert_eq!(Motion::of("Why did the mill close?"), Motion::Open);
    }

    #[test]
    fn a_policy_is_for_or_against_its_subject() {
        for (motion, opposes_its_subject) in [
            ("Osk should build a tram line.", false),
            ("Should Osk ban cars?", true),
            ("Osk should not build a tram line.", true),
            ("Osk must not close the library.", false),
        ] {
            assert_eq!(Motion::of(motion), Motion::Policy { opposes_its_subject }, "{motion}");
        }
    }
}
