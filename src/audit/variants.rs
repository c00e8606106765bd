//! Statements whose standing against a text is known to code. A model is spot-checked with them.

use super::debunk::finds_against;
use super::figures;
use super::manner::{is_attribution, is_hedged};
use super::names;
use crate::text::{Agreement, Cues, sentences, words};

/// Nobody and nowhere has these names.
const UNHEARD_OF: [&str; 4] = ["Varnholt", "Quessington", "Drumaldie", "Osterwick"];

/// The statement with a figure or a name changed, so that `evidence` cannot confirm it. `quoted`
/// is the part of the evidence that confirms it as it stands.
pub fn unconfirmable(statement: &str, quoted: &str, evidence: &str, seed: usize) -> Option<String> {
    // A denial stays true of any other figure or name.
    if Cues::of(statement).is_negative() {
        return None;
    }
    let with_figure = || with_other_figure(statement, quoted, evidence);
    let with_name = || {
        let names = names::compare(statement, quoted);
        let name = names
            .iter()
            .find(|name| name.is_in_source && (!name.is_doubtful || names.len() == 1))?;
        let is_proper = !name.is_doubtful || !evidence.contains(&name.text.to_lowercase());
        is_proper.then(|| statement.replace(&name.text, UNHEARD_OF[seed % UNHEARD_OF.len()]))
    };
    if seed.is_multiple_of(2) {
        with_figure().or_else(with_name)
    } else {
        with_name().or_else(with_figure)
    }
}

fn with_other_figure(statement: &str, quoted: &str, evidence: &str) -> Option<String> {
    let all = figures::compare(statement, quoted);
    let is_plain = |text: &str| text.starts_with(|c: char| !c.is_alphabetic());
    let (place, figure) = (all.iter().enumerate())
        .find(|(_, it)| it.agreement == Agreement::Equal && !it.is_date && is_plain(&it.text))?;
    let at = figure.span.start + figure.text.find(|c: char| c.is_ascii_digit())?;
    let digit = statement.as_bytes()[at] - b'0';
    let mut changed = statement.to_owned();
    changed.replace_range(at..=at, if digit < 5 { "9" } else { "2" });
    let anywhere = figures::compare(&changed, evidence);
    anywhere
        .get(place)
        .is_some_and(|figure| figure.agreement == Agreement::Differs)
        .then_some(changed)
}

/// One whole sentence in its writer's own voice. A text that has it cannot refute it.
pub fn is_plain_statement(sentence: &str) -> bool {
    sentences(sentence).len() == 1
        && words(sentence).count() >= 6
        && sentence.starts_with(char::is_uppercase)
        && sentence.ends_with('.')
        && !sentence.contains([':', '"', '“'])
        && !finds_against(sentence)
        && !is_attribution(sentence)
        && !is_hedged(sentence)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variant_has_a_figure_or_a_name_that_the_evidence_lacks() {
        let (claim, text) =
            ("The weir at Osk cost £4 million.", "Osk paid £4 million for its weir.");
        assert_eq!(
            unconfirmable(claim, text, text, 0).unwrap(),
            "The weir at Osk cost £9 million."
        );
        assert_eq!(
            unconfirmable(claim, text, text, 1).unwrap(),
            "The weir at Quessington cost £4 million."
        );
        let with_rival = format!("{text} Others say £9 million.");
        assert_eq!(
            unconfirmable(claim, text, &with_rival, 0).unwrap(),
            "The weir at Varnholt cost £4 million."
        );
        assert_eq!(unconfirmable("Osk has no weir.", "Osk has no weir.", "", 0), None);
        assert_eq!(
            unconfirmable("Weirs slow rivers.", "Weirs slow rivers.", "All weirs do.", 0),
            None
        );
    }
}
