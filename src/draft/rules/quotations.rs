//! What a sentence puts in someone's mouth, and whose mouth that is in the source.

use std::ops::Range;

use crate::audit::{is_same_person, is_verbatim_speech, original};
use crate::draft::Kind;
use crate::draft::note::{Comparison, Note, Remark};
use crate::text::{terms, words};

/// The lines with the most words of a quotation are compared with it.
const MOST_COMPARED: usize = 6;
/// The ranker's logits: a line is what the sentence reports, and another comes near it.
const REPORTED: f32 = 2.0;
const RIVAL_WITHIN: f32 = 5.0;

pub fn compare(comparison: Comparison) -> Vec<Note> {
    let statement = comparison.statement;
    let spoken = statement.quoted.iter().filter(|it| is_verbatim_speech(&statement.text, it));
    let notes: Vec<_> = spoken.filter_map(|span| quotation(comparison, span)).collect();
    let heard =
        notes.iter().flat_map(|note| &note.cites).map(|(line, _)| *line).collect::<Vec<_>>();
    let speaker = speaker_of(comparison, &heard).map(|note| match statement.speaker.as_ref() {
        Some(speaker) if !speaker.is_guessed && note.remark == Remark::OtherSpeaker => {
            Note { kind: Kind::Quotation, ..note }
        }
        _ => note,
    });
    notes.into_iter().chain(speaker).collect()
}

fn quotation(comparison: Comparison, span: &Range<usize>) -> Option<Note> {
    let Comparison { statement, index, lines, near } = comparison;
    let quoted = &statement.text[span.clone()];
    let mut counts = std::collections::BTreeMap::<usize, f32>::new();
    for with_it in terms(quoted).map(|term| index.lines_with(&term)) {
        with_it.iter().for_each(|&line| {
            *counts.entry(line).or_default() += 1.0 / (1.0 + with_it.len() as f32).sqrt()
        });
    }
    let mut likely: Vec<_> = counts.into_iter().collect();
    likely.sort_by(|a, b| b.1.total_cmp(&a.1));
    let likely = likely
        .iter()
        .take(MOST_COMPARED)
        .map(|(line, _)| *line)
        .chain(near.ranked.iter().map(|(line, _)| *line));
    let found = likely.filter_map(|line| {
        // A quotation may run on into the same speaker's next sentences.
        let own = &lines.all[line];
        let is_along = |it: &usize| {
            let other = &lines.all[*it];
            other.speaker == own.speaker
                && other.found.passage.document.id == own.found.passage.document.id
        };
        let first =
            (line.saturating_sub(2)..line).rev().take_while(is_along).last().unwrap_or(line);
        let last =
            (line + 1..lines.all.len().min(line + 3)).take_while(is_along).last().unwrap_or(line);
        let start = lines.all[first].span.start;
        let found = original(
            quoted,
            own.found.passage.document.text.get(start..lines.all[last].span.end)?,
        )?;
        let span = start + found.span.start..start + found.span.end;
        let parts = (first..=last).map(|it| {
            (it, lines.all[it].span.start.max(span.start)..lines.all[it].span.end.min(span.end))
        });
        let cites: Vec<_> = parts.filter(|(_, part)| !part.is_empty()).collect();
        Some((found, own.found.passage.document.text[span].to_owned(), cites))
    });
    let is_named = |cites: &[(usize, Range<usize>)]| {
        cites.iter().any(|(line, _)| is_speaker(comparison, *line) == Some(true))
    };
    let found: Vec<_> = found.collect();
    let best = found
        .into_iter()
        .rev()
        .max_by_key(|(it, _, cites)| (it.difference.is_empty(), it.shared, is_named(cites)));
    let note = |remark| Note::new(Kind::Quotation, remark, span.clone());
    let is_attributed = statement.speaker.is_some()
        || crate::audit::is_attribution(&statement.text)
        || words(quoted).count() > 5;
    let Some((found, words, cites)) =
        best.filter(|(it, ..)| is_attributed || it.difference.is_empty())
    else {
        let on_the_point =
            near.best(1, 0.0).find(|&line| is_speaker(comparison, line) == Some(true));
        let otherwise = on_the_point.map(|line| {
            note(Remark::SaidOtherwise).beside(&lines.all[line].text).citing_line(lines, line)
        });
        return is_attributed.then(|| otherwise.unwrap_or(note(Remark::NotFound)));
    };
    let is_captioned = cites.iter().any(|(line, _)| lines.all[*line].is_captioned);
    let remark = if found.difference.is_empty() {
        Remark::Agrees
    } else {
        Remark::Misquoted { is_captioned }
    };
    Some(Note { difference: found.difference, cites, ..note(remark).beside(words) })
}

/// `None` if the draft or the source names nobody.
fn is_speaker(Comparison { statement, lines, .. }: Comparison, line: usize) -> Option<bool> {
    is_same_person(&statement.speaker.as_ref()?.name, lines.all[line].speaker.as_ref()?)
}

fn speaker_of(comparison: Comparison, heard: &[usize]) -> Option<Note> {
    let own = heard.iter().find(|&&line| is_speaker(comparison, line) == Some(true));
    let line = *own.or(heard.iter().find(|&&line| is_speaker(comparison, line).is_some()))?;
    let remark = if own.is_some() { Remark::Agrees } else { Remark::OtherSpeaker };
    let span = comparison
        .statement
        .speaker
        .as_ref()?
        .span
        .clone()
        .unwrap_or(0..comparison.statement.text.len());
    Some(
        Note::new(Kind::Speaker, remark, span)
            .beside(comparison.lines.all[line].speaker.as_ref()?)
            .citing_line(comparison.lines, line),
    )
}

/// For reported speech. `hosts` are the lines that have its figures.
pub fn reported(comparison: Comparison, hosts: &[usize]) -> Option<Note> {
    let Comparison { statement, lines, near, .. } = comparison;
    let speaker = statement.speaker.as_ref().filter(|it| !it.is_guessed)?;
    let best = near.ranked.first()?.1;
    let heard: Vec<_> = hosts.iter().copied().chain(near.best(1, REPORTED)).collect();
    let rivals = near
        .best(usize::MAX, best - RIVAL_WITHIN)
        .filter(|&it| is_speaker(comparison, it) == Some(true) && hosts.is_empty());
    let note = speaker_of(comparison, &heard.iter().copied().chain(rivals).collect::<Vec<_>>())?;
    let is_a_person = statement.people.iter().any(|it| Some(it) == speaker.span.as_ref())
        || statement.read_as != statement.text;
    let is_all_heard = heard.iter().all(|&it| lines.all[it].speaker.is_some());
    (note.remark == Remark::Agrees || (is_a_person && is_all_heard)).then_some(note)
}
