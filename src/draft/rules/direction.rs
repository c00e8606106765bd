//! Whether what is said to have risen rose.

use std::ops::Range;

use super::figures::Figures;
use crate::audit::{FALLING, RISING};
use crate::draft::Kind;
use crate::draft::note::{Comparison, Note, Remark};
use crate::text::{Cues, words};

/// "Up" and "down" mean no change in these.
const IDIOMS: &str = "up to|come up|came up|make up|makes up|made up|set up|take up|shut down|shake up|turned down|follow up";
/// With these the sentence may look further back than the last period.
const LOOKING_BACK: &str = "since|ago|years|decade|from|than|earlier";
/// These say no more than how two things stand, or are as often nouns.
const WEAK: &str = "up|down|higher|lower|fewer|cut|cuts|raise|raised|raises|fall|rise|increase|drop|gain|gains|growth|declined";
/// How many words may stand between a figure and the word that says which way it went.
const REACH: usize = 7;

/// The nearest word of direction that goes with the figure, and whether it says "up".
fn direction(sentence: &str, figure: &Range<usize>) -> Option<(Range<usize>, bool)> {
    let is_joint =
        |word: &crate::text::Word| Cues::of(word.text).any("and|but|while|whereas|although");
    let mut before: Vec<_> = words(&sentence[..figure.start]).collect();
    before.reverse();
    let before = before.into_iter().take(REACH).take_while(|it| !is_joint(it));
    let after =
        words(sentence).filter(|it| it.start >= figure.end).take(2).take_while(|it| !is_joint(it));
    after.chain(before).find_map(|word| {
        let around = &sentence[sentence.floor_char_boundary(word.start.saturating_sub(7))
            ..sentence.ceil_char_boundary(word.span().end + 4)];
        let is_idiom = word.text.len() <= 4 && Cues::of(around).any(IDIOMS);
        let own = Cues::of(word.text);
        (!is_idiom && (own.any(RISING) || own.any(FALLING))).then(|| (word.span(), own.any(RISING)))
    })
}

pub fn compare(comparison: Comparison, figures: &Figures) -> Vec<Note> {
    let Comparison { statement, lines, .. } = comparison;
    let (text, mentions) = (&statement.text, &statement.mentions);
    let mut notes: Vec<Note> = Vec::new();
    for (at, mention) in mentions.iter().enumerate() {
        let Some((span, is_up)) = direction(text, &mention.amount.span) else { continue };
        let note = |remark| Note::new(Kind::Direction, remark, span.clone());
        let between = |earlier: usize, later: usize| {
            let [from, to] = [earlier, later].map(|it| &lines.facts[it]);
            let agrees = (to.amount.size() > from.amount.size()) == is_up;
            let remark = if agrees { Remark::Agrees } else { Remark::Reversed };
            note(remark)
                .beside(format!("from {} to {}", from.words, to.words))
                .citing(lines, [earlier, later])
        };
        let is_like =
            |it: &usize| mentions[*it].amount.unit.dimension == mention.amount.unit.dimension;
        let is_level =
            words(&text[..mention.amount.span.start]).last().is_some_and(|it| it.text == "to");
        let partner = [at + 1, at.wrapping_sub(1)].into_iter().find(|it| {
            mentions.get(*it).is_some_and(|other| {
                !other.is_baseline
                    && is_like(it)
                    && text[..other.amount.span.start].ends_with("to ")
            })
        });
        let is_from =
            words(&text[..mention.amount.span.start]).last().is_some_and(|it| it.text == "from");
        let partner = partner.or(at.checked_sub(1).filter(|it| {
            is_like(it) && span.start > mentions[*it].amount.span.end && !mentions[*it].is_baseline
        }));
        let found = match (&figures.worked[at], figures.facts[at], partner.filter(|_| is_from)) {
            (_, _, Some(later)) => {
                let has_risen = mentions[later].amount.size() > mention.amount.size();
                (has_risen != is_up).then(|| note(Remark::ContradictsItself))
            }
            (Some(worked), ..) if worked.is_change && worked.is_right => {
                let [earlier, later] = [0, 1].map(|it| worked.operands[it].fact);
                let is_ordered = |&(a, b): &(usize, usize)| lines.is_earlier(a, b) == Some(true);
                earlier
                    .zip(later)
                    .filter(is_ordered)
                    .map(|(earlier, later)| between(earlier, later))
            }
            (_, Some(fact), _) if !mention.is_baseline => {
                let own = &lines.facts[fact];
                let is_earlier = |it: &usize| lines.is_earlier(*it, fact) == Some(true);
                let earlier: Vec<_> =
                    lines.over_time(fact).into_iter().filter(is_earlier).collect();
                // Of several earlier figures the sentence may mean any.
                let fits =
                    |it: &&usize| (own.amount.size() > lines.facts[**it].amount.size()) == is_up;
                let nearest = earlier
                    .iter()
                    .filter(|_| Cues::of(text).any(LOOKING_BACK))
                    .find(fits)
                    .or(earlier.first())
                    .copied()
                    .filter(|_| is_level);
                nearest
                    .map(|earlier| between(earlier, fact))
                    .or_else(|| {
                        let (line, source) =
                            (lines.line_of(fact), &lines.line_of(fact).found.passage.document.text);
                        let start = line.span.start;
                        let sentence = &source[line.span.clone()];
                        let is_signed = own.cell.as_ref().is_some_and(|it| {
                            Cues::of(&it.header).any("change|growth|variance|vs")
                        }) && (own.words.starts_with('-')
                            || source[own.span.clone()].starts_with('+'));
                        let (word, theirs) = if is_signed && !is_level {
                            (
                                own.span.start - start..own.span.end - start,
                                !own.words.starts_with('-'),
                            )
                        } else {
                            direction(sentence, &(own.span.start - start..own.span.end - start))
                                .filter(|_| own.cell.is_none())?
                        };
                        let remark =
                            if theirs == is_up { Remark::Agrees } else { Remark::Reversed };
                        Some(note(remark).beside(&sentence[word]).citing(lines, [fact]))
                    })
                    .or_else(|| {
                        (is_level
                            && own.cell.is_some()
                            && !mentions.iter().any(|it| it.is_baseline))
                        .then(|| note(Remark::NotFound))
                    })
            }
            _ => None,
        };
        notes.extend(found.filter(|found| {
            !notes.iter().any(|it| it.span == found.span && it.outcome() <= found.outcome())
        }));
    }
    let unchecked = notes.is_empty().then(|| unsupported(comparison, figures)).flatten();
    notes.into_iter().chain(unchecked).collect()
}

/// A rise or a fall that neither the figures nor the nearest lines' words bear out.
fn unsupported(
    Comparison { statement, lines, near, .. }: Comparison,
    figures: &Figures,
) -> Option<Note> {
    let mut own = words(&statement.text)
        .filter(|it| !statement.is_quoted(it.start) && !Cues::of(it.text).any(WEAK));
    let (word, way) = own.find_map(|word| {
        Some((word, [RISING, FALLING].into_iter().find(|it| Cues::of(word.text).any(it))?))
    })?;
    let hosts = figures.facts.iter().flatten().map(|&fact| lines.facts[fact].line);
    let is_said =
        hosts.chain(near.best(2, f32::MIN)).any(|line| Cues::of(&lines.all[line].text).any(way));
    let is_shown = statement.mentions.iter().any(|it| it.is_baseline)
        || figures.worked.iter().flatten().any(|it| it.is_change);
    (!is_said && !is_shown).then(|| Note::new(Kind::Direction, Remark::NotFound, word.span()))
}
