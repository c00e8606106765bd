//! Whose words a sentence says that it reports.

use std::ops::Range;

use super::names::name_spans;
use super::names::name_words;
use super::quotation::quoted_spans;
use crate::text::{Cues, sentences, words};

const VERBS: &str = "said|says|told|tells|stated|wrote|writes|added|adds|called|calls|described|describes|asked|replied|answered|warned|warns|argued|argues|admitted|acknowledged|conceded|insisted|explained|noted|declared|announced|branded|labelled|labeled|claimed|recalled|testified|posted|tweeted|estimated|promised|accused|denied|complained|urged|predicted|confirmed|suggested|revealed|guaranteed|vowed|pledged|blamed|stressed|maintained|cautioned|according";

/// The name or pronoun that a verb of saying belongs to, in bytes of the sentence.
pub fn speaker_in(sentence: &str) -> Option<Range<usize>> {
    let quoted = quoted_spans(sentence);
    let is_outside = |at: usize| !quoted.iter().any(|span| span.contains(&at));
    let own = || words(sentence).filter(|word| is_outside(word.start));
    let pronouns = own().filter(|word| Cues::of(word.text).any("he|she")).map(|word| word.span());
    let mut mentions: Vec<_> = name_spans(sentence)
        .into_iter()
        .filter(|it| is_outside(it.start))
        .chain(pronouns)
        .collect();
    mentions.sort_by_key(|mention| mention.start);
    let mut verbs = own().filter(|word| Cues::of(word.text).any(VERBS));
    verbs.find_map(|verb| subject_of(sentence, &verb.span(), &mentions))
}

fn subject_of(
    sentence: &str,
    verb: &Range<usize>,
    mentions: &[Range<usize>],
) -> Option<Range<usize>> {
    let gap = |from: usize, to: usize| &sentence[from..to];
    let before = mentions.iter().rev().filter(|it| it.end <= verb.start);
    // "…," said Ada Reck, and "according to Ada Reck".
    let is_inverted = sentence[..verb.start].trim_end().ends_with([',', '"', '”', '\'', '’'])
        && (Cues::of(&sentence[verb.clone()]).any("said|says|according|wrote|added"));
    let after = mentions
        .iter()
        .find(|it| it.start >= verb.end)
        .filter(|it| is_inverted && matches!(gap(verb.end, it.start).trim(), "" | "to"));
    let adjacent = before.clone().next().filter(|it| {
        let between = gap(it.end, verb.start);
        // "The mayor, Ada Reck, said".
        let is_aside = between.trim() == "," && sentence[..it.start].ends_with(", ");
        is_aside || (words(between).count() <= 1 && !between.contains([',', '\'', '’']))
    });
    // "Ada Reck, the mayor of Osk, said".
    let mut with_apposition = before.filter(|it| {
        let between = gap(it.end, verb.start).trim();
        between.starts_with(',')
            && between.len() > 1
            && between.ends_with(',')
            && between.matches(',').count() <= 3
    });
    adjacent.or(with_apposition.next_back()).filter(|_| after.is_none()).or(after).cloned()
}

/// Whom their paragraph names as the speaker of these words, if they are in quote marks.
pub fn speaker_of_quoted(text: &str, words: &Range<usize>) -> Option<String> {
    let start = text[..words.start].rfind('\n').map_or(0, |at| at + 1);
    let paragraph = text[start..].split('\n').next()?;
    let overlaps = |it: &Range<usize>| start + it.start < words.end && words.start < start + it.end;
    let quoted = quoted_spans(paragraph).into_iter().find(overlaps)?;
    let all = sentences(paragraph);
    let mut along = all.iter().filter(|it| it.start < quoted.end && quoted.start < it.end);
    let first = along.next()?;
    let own = &paragraph[first.start..along.next_back().unwrap_or(first).end];
    Some(own[speaker_in(own)?].to_owned()).filter(|name| !Cues::of(name).any("he|she"))
}

/// `None` if either is no name. "Reck" is "Ada Reck", and "Tomas Reck" is not.
pub fn is_same_person(one: &str, other: &str) -> Option<bool> {
    let (ours, theirs) = (name_words(one), name_words(other));
    // A slip in the spelling is a fault of the name, and not of the attribution.
    let is_like =
        |a: &String, b: &String| 3 * strsim::damerau_levenshtein(a, b) < a.len().max(b.len());
    let shared = ours.iter().filter(|a| theirs.iter().any(|b| is_like(a, b))).count();
    let fewest = ours.len().min(theirs.len());
    (fewest > 0).then_some(
        shared >= fewest.min(2)
            || (ours.len() != theirs.len() && is_like(ours.last()?, theirs.last()?)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_speaker_is_the_subject_of_the_verb_of_saying() {
        let cases = [
            ("\"Tom said no,\" Ada Reck told Osk council.", Some("Ada Reck")),
            ("\"No,\" said Ada Reck, the mayor of Osk.", Some("Ada Reck")),
            ("Ada Reck, the mayor of Osk, called it \"a waste\".", Some("Ada Reck")),
            ("The mayor, Ada Reck, said that it was late.", Some("Ada Reck")),
            ("Asked about Tom Oke, she also said that it was late.", Some("she")),
            ("Fares in Osk will rise, according to Reck.", Some("Reck")),
            ("Osk's auditors said that Reck was late.", None),
        ];
        for (sentence, expected) in cases {
            assert_eq!(speaker_in(sentence).map(|span| &sentence[span]), expected, "{sentence}");
        }
    }

    #[test]
    fn a_label_may_be_shorter_than_the_name() {
        assert_eq!(is_same_person("Mr. Reck", "MAYOR ADA RECK"), Some(true));
        assert_eq!(is_same_person("Tomas Reck", "Ada Reck"), Some(false));
        assert_eq!(is_same_person("Ada Reck", "Speaker 2"), None);
    }
}
