//! A sentence of the draft, read in its story.

use std::ops::Range;

use jiff::civil::Date;

use super::mention::{Mention, Terms, mentions};
use super::people::{bare_name, is_title_word};
use crate::audit::{name_spans, name_words, quoted_spans, speaker_in};
use crate::text::{Cues, is_stop_word, sentences, terms, words};

const BODIES: &str = "council|trust|company|inc|ltd|llp|plc|group|club|university|college|school|hospital|center|centre|department|authority|agency|board|office|court|association|union|industries|city|county|district|street|road|park|bank|institute|committee|commission|service|services|party|police|fund|society|administration";
/// With these the sentence only says who spoke.
const REPORTING: &str = "said|says|told|wrote|added|noted|reported|according";
const ACCUSING: &str = "accus*|alleg*|fraud*|corrupt*|brib*|stole*|steal*|theft|embezzl*|assault*|abus*|harass*|lied|lying|misled|mislead*|cheat*|arrest*|charged|convict*|guilty|misconduct|negligen*|illegal*|unlawful*|covered up|falsif*|forged|bull*|drunk|fired|sacked|dismissed|suspended|investigat*|conceal*|ignored|threaten*";

pub struct Statement {
    /// In bytes of the draft.
    pub span: Range<usize>,
    pub text: String,
    /// With a name in place of an opening "he" or "she".
    pub read_as: String,
    /// What it asserts, without who is said to have said so.
    pub substance: String,
    pub terms: Terms,
    /// Those outside quote marks.
    pub mentions: Vec<Mention>,
    /// In bytes of the sentence, as are all that follow.
    pub quoted: Vec<Range<usize>>,
    pub speaker: Option<Speaker>,
    pub people: Vec<Range<usize>>,
    /// Its capitals tell nothing, as in many a headline.
    pub is_in_title_case: bool,
    pub as_of: Date,
}

#[derive(Clone)]
pub struct Speaker {
    pub name: String,
    /// Absent if another sentence of the paragraph names the speaker.
    pub span: Option<Range<usize>>,
    /// The draft has only "he" or "she", and more than one person could be meant.
    pub is_guessed: bool,
}

/// A line break ends a sentence, so that a headline or a caption is one, unless the text is wrapped.
pub fn sentence_spans(draft: &str) -> Vec<Range<usize>> {
    let starts = || draft.lines().skip(1).filter_map(|line| line.trim_start().chars().next());
    let is_wrapped = 4 * starts().filter(|first| first.is_lowercase()).count() > starts().count();
    let text = draft.trim_start_matches('\u{feff}');
    let mut start = draft.len() - text.len();
    let of_line = |line: &str| {
        let offset = start;
        start += line.len();
        sentences(line).into_iter().map(move |span| offset + span.start..offset + span.end)
    };
    text.split_inclusive(|c| c == '\n' && !is_wrapped).flat_map(of_line).collect()
}

pub fn statements(draft: &str, as_of: Date) -> Vec<Statement> {
    let spans = sentence_spans(draft);
    let mut all: Vec<Statement> = Vec::new();
    let mut cast = Cast::default();
    for paragraph in spans.chunk_by(|a, b| !draft[a.end..b.start].contains('\n')) {
        let (start, first) = (paragraph[0].start, all.len());
        let quoted = quoted_spans(&draft[start..paragraph[paragraph.len() - 1].end]);
        for span in paragraph {
            let inside = |it: &Range<usize>| {
                (start + it.start).max(span.start) - span.start
                    ..(start + it.end).min(span.end).saturating_sub(span.start)
            };
            let quoted = quoted.iter().map(inside).filter(|it| !it.is_empty()).collect();
            all.push(Statement::of(draft, span.clone(), quoted, &mut cast, as_of));
        }
        // A quotation of several sentences names its speaker once.
        for at in first..all.len() {
            let is_all_quoted = words(&all[at].text).all(|word| all[at].is_quoted(word.start));
            let nearest = (first..all.len())
                .filter(|&it| all[it].speaker.as_ref().is_some_and(|it| it.span.is_some()));
            if let Some(named) = nearest.min_by_key(|it| it.abs_diff(at)).filter(|_| is_all_quoted)
            {
                all[at].speaker = all[named].speaker.clone().map(|it| Speaker { span: None, ..it });
            }
        }
    }
    all
}

/// The people whom the story has named so far.
#[derive(Default)]
struct Cast {
    names: Vec<String>,
    /// Who "he" or "she" would be, and whether that is a guess.
    last: Option<(String, bool)>,
}

impl Cast {
    /// The full name of someone who was named before, or else this one if it can be a person's.
    fn person(&mut self, name: &str, is_speaking: bool) -> Option<String> {
        let own = name_words(name);
        if let Some(known) =
            self.names.iter().rfind(|it| own.len() == 1 && name_words(it).last() == own.last())
        {
            return Some(known.clone());
        }
        let is_titled =
            own.len() < words(name).count() || words(name).any(|it| is_title_word(it.text));
        let is_person = !own.is_empty()
            && !Cues::of(&name[bare_name(name, &(0..name.len()))]).any(BODIES)
            && (own.len() > 1 || is_titled)
            && (is_speaking || is_titled || own.len() == 2);
        is_person.then(|| self.names.push(name.to_owned())).map(|()| name.to_owned())
    }
}

impl Statement {
    fn of(
        draft: &str,
        span: Range<usize>,
        quoted: Vec<Range<usize>>,
        cast: &mut Cast,
        as_of: Date,
    ) -> Self {
        let text = &draft[span.clone()];
        let is_outside = |span: &Range<usize>| !quoted.iter().any(|it| it.contains(&span.start));
        let telling = || {
            words(text)
                .filter(|it| it.text.starts_with(char::is_alphabetic) && !is_stop_word(it.text))
        };
        let is_in_title_case = telling().count() > 3 && telling().all(|it| it.is_capitalised());
        // The marks that another sentence opened are put back, so that its words count as quoted.
        let is_mid_quote = quoted.first().is_some_and(|it| it.start == 0);
        let speaking = if is_mid_quote {
            speaker_in(&format!("“{text}"))
                .map(|it| it.start - '“'.len_utf8()..it.end - '“'.len_utf8())
        } else {
            speaker_in(text)
        };
        let mut people = Vec::new();
        for name in name_spans(text).into_iter().filter(|it| is_outside(it) && !is_in_title_case) {
            let person = cast.person(&text[name.clone()], speaking.as_ref() == Some(&name));
            people.extend(person.map(|person| (name, person)));
        }
        let pronoun = words(text)
            .find(|it| is_outside(&it.span()) && Cues::of(it.text).any("he|she|his|her"));
        let pronoun = pronoun
            .filter(|it| people.first().is_none_or(|(name, _)| it.start < name.start))
            .zip(cast.last.clone());
        let mut read_as = text.to_owned();
        if let Some((word, (name, _))) = &pronoun {
            let ending = if Cues::of(word.text).any("his|her") { "'s" } else { "" };
            read_as.replace_range(word.span(), &format!("{name}{ending}"));
        }
        let speaker = speaking.and_then(|span| {
            let named = people
                .iter()
                .find(|(name, _)| *name == span)
                .map(|(_, name)| (name.clone(), false));
            let referred =
                pronoun.clone().filter(|(word, _)| word.span() == span).map(|(_, last)| last);
            let is_pronoun = Cues::of(&text[span.clone()]).any("he|she");
            let (name, is_guessed) = named
                .or(referred)
                .or_else(|| (!is_pronoun).then(|| (text[span.clone()].to_owned(), false)))?;
            Some(Speaker { name, span: Some(span), is_guessed })
        });
        if let Some(speaker) = speaker.as_ref().filter(|it| cast.names.contains(&it.name)) {
            cast.last = Some((speaker.name.clone(), speaker.is_guessed));
        } else if let Some((_, name)) = people.first().filter(|_| pronoun.is_none()) {
            cast.last = Some((name.clone(), true));
        }
        let mut mentions = mentions(text, Some(as_of));
        mentions.retain(|it| is_outside(&it.amount.span));
        Self {
            substance: substance(&read_as),
            terms: terms(text).collect(),
            people: people.into_iter().map(|(span, _)| span).collect(),
            text: text.to_owned(),
            span,
            read_as,
            mentions,
            quoted,
            speaker,
            is_in_title_case,
            as_of,
        }
    }

    pub fn is_quoted(&self, at: usize) -> bool {
        self.quoted.iter().any(|span| span.contains(&at))
    }

    pub fn is_allegation(&self) -> bool {
        (!self.people.is_empty() || self.read_as != self.text) && Cues::of(&self.text).any(ACCUSING)
    }
}

/// "Fares fell, Reck said" and "Reck said that fares fell" both come to "Fares fell".
pub fn substance(sentence: &str) -> String {
    let sentence = sentence.trim_start_matches(['#', '-', ' ']);
    let quoted = quoted_spans(sentence);
    let own = words(sentence).filter(|word| !quoted.iter().any(|span| span.contains(&word.start)));
    let Some(verb) = own.into_iter().find(|word| Cues::of(word.text).any(REPORTING)) else {
        return sentence.to_owned();
    };
    let (before, after) = (&sentence[..verb.start], &sentence[verb.span().end..]);
    let is_plain = |text: &str| words(text).count() >= 4 && mentions(text, None).is_empty();
    let tail_starts = before
        .trim_end_matches([',', ' '])
        .rfind(',')
        .filter(|_| !before.trim_end().ends_with([',', '"', '”']));
    let speaker = speaker_in(sentence);
    let is_inverted = speaker.as_ref().is_some_and(|it| it.start > verb.start);
    let opens = speaker.is_some_and(|it| words(&sentence[..it.start]).count() <= 2);
    let kept = match (after.split_once(" that "), quoted.first()) {
        (_, Some(span)) if span.end <= verb.start && span.start <= '“'.len_utf8() => {
            &sentence[span.clone()]
        }
        (Some((lead, rest)), _) if words(lead).count() <= 3 && !lead.contains(',') => rest,
        _ if verb.text == "According" => after.split_once(", ").map_or(sentence, |(_, rest)| rest),
        _ if before.trim_end().ends_with(',') && (verb.text == "according" || is_inverted) => {
            before
        }
        _ if opens && matches!(verb.text, "said" | "says") && is_plain(before) => after,
        _ if words(after).count() <= 4 && mentions(after, None).is_empty() => {
            tail_starts.map_or(sentence, |at| &sentence[..at])
        }
        _ if matches!(verb.text, "said" | "says")
            && (is_plain(before) || words(before).count() < 4)
            && !before.contains(" and ")
            && !before.contains(" but ") =>
        {
            after
        }
        _ => sentence,
    };
    let kept = kept.trim_matches([' ', ',', ':', '.']);
    let first = kept.chars().next().map_or(0, char::len_utf8);
    if words(kept).count() < 3 {
        sentence.to_owned()
    } else {
        format!("{}{}.", kept[..first].to_uppercase(), &kept[first..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_is_read_in_its_story() {
        let draft = "Ferry fares to rise as the harbour board looks for the missing money\nAda Reck, the mayor, said fares would rise.\n\n\"It hurts. We had no choice,\" she said. The pier is shut, Reck told the board.";
        let all = statements(draft, jiff::civil::date(2025, 1, 1));
        let speakers: Vec<_> =
            all.iter().map(|it| it.speaker.as_ref().map(|it| it.name.as_str())).collect();
        assert_eq!(speakers[0], None);
        assert_eq!(speakers[1..], [Some("Ada Reck"); 4]);
        assert_eq!(&all[3].text[all[3].quoted[0].clone()], "We had no choice,");
        assert_eq!(
            [&all[1].substance, &all[4].substance],
            ["Fares would rise.", "The pier is shut."]
        );
    }
}
