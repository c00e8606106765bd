//! How much a sentence is worth checking: a logistic regression, whose weights
//! `scripts/fit-checkworthiness.py` fits on the features below.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::lexicon::*;
use super::tokens::{Token, tokens};
use crate::text::stem;

static WEIGHTS: LazyLock<BTreeMap<&str, f32>> = LazyLock::new(|| {
    let rows = include_str!("worth-weights.tsv").lines().filter_map(|line| line.split_once('\t'));
    rows.filter_map(|(feature, weight)| Some((feature, weight.parse().ok()?))).collect()
});

/// In log-odds, shifted so that a sentence above zero is worth checking.
pub fn worth(sentence: &str) -> f32 {
    worth_features(sentence).iter().filter_map(|feature| WEIGHTS.get(feature.as_str())).sum()
}

/// Each feature's name starts with its family, which the fit restrains on its own: words belong to
/// the debates that were fitted on, while classes of words carry over to other texts.
pub fn worth_features(sentence: &str) -> BTreeSet<String> {
    let tokens = tokens(sentence);
    let classes: Vec<_> = tokens.iter().enumerate().map(|(at, token)| class(token, at)).collect();
    let mut features = BTreeSet::from(["bias".to_owned()]);
    let mut counts = BTreeMap::new();
    let (mut previous_class, mut previous_word) = ("start", "start".to_owned());
    for (token, &class) in tokens.iter().zip(&classes) {
        let count = counts.entry(class).or_insert(0);
        *count += 1;
        features.insert(format!("count {class} {}", (*count).min(3)));
        features.insert(format!("pair {previous_class} {class}"));
        let word = match class {
            "name" | "year" | "figure" | "date" => class.to_uppercase(),
            _ if token.is_function_word() => token.lower.clone(),
            _ => stem(&token.lower),
        };
        features.insert(format!("words {previous_word} {word}"));
        features.insert(format!("word {word}"));
        (previous_class, previous_word) = (class, word);
    }
    let length = tokens.iter().filter(|token| token.is_word()).count();
    let steps = [4, 7, 10, 14].into_iter().filter(|&step| length > step);
    features.extend(steps.map(|step| format!("count length {step}")));
    for (at, first) in counts.keys().enumerate() {
        features.extend(counts.keys().skip(at + 1).map(|second| format!("both {first} {second}")));
    }
    features
}

fn class(token: &Token, at: usize) -> &'static str {
    let listed = [
        ("i", &FIRST_PERSON),
        ("you", &SECOND_PERSON),
        ("they", &THIRD_PERSON),
        ("have", &HAVE),
        ("be", &BE),
        ("modal", &MODALS),
        ("if", &CONDITIONS),
        ("hedge", &HEDGES),
        ("view", &TASTE),
        ("view", &EVALUATIVE),
        ("period", &PERIODS),
        ("bound", &BOUNDS),
        ("which", &SUBORDINATORS),
        ("the", &DETERMINERS),
        ("in", &PREPOSITIONS),
        ("and", &CONJUNCTIONS),
        ("participle", &PARTICIPLES),
    ];
    match token.lower.as_str() {
        "?" => "question",
        "%" | "percent" | "$" | "£" | "€" | "dollars" => "unit",
        _ if !token.is_word() => "mark",
        _ if token.year().is_some() => "year",
        _ if token.is_time() => "date",
        _ if token.text.starts_with(char::is_numeric) => "figure",
        _ if token.is_number() => "number",
        _ if at > 0 && token.is_name() => "name",
        "think" | "believe" | "want" | "feel" | "need" | "needs" | "should" | "must" | "ought" => {
            "wish"
        }
        "will" | "going" | "i'll" | "we'll" | "won't" => "future",
        "was" | "were" | "had" | "did" => "was",
        "said" | "says" | "told" | "according" | "reported" | "announced" => "said",
        _ if token.is_negation() => "not",
        lower => match listed.into_iter().find(|(_, words)| token.among(words)) {
            Some((class, _)) => class,
            None if token.is_past() => "past",
            None if lower.ends_with("est") && lower.len() > 6 => "superlative",
            None if lower.ends_with("ly") => "adverb",
            None if lower.ends_with("ing") => "gerund",
            None if lower.ends_with('s') => "plural",
            None => "other",
        },
    }
}
