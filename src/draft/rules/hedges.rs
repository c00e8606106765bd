//! A "might" of the source that the draft has turned into a fact.

use crate::draft::Kind;
use crate::draft::note::{Comparison, Note, Remark};
use crate::text::{Cues, terms, words};

const DOUBTING: &str = "might|may|could|possibly|perhaps|probably";
const HEDGING: &str = "might|may|could|can|possibl*|perhaps|probabl*|likely|expect*|estimat*|forecast*|predict*|hop*|aim*|plan*|risk*|fear*|believ*|think*|thought|suggest*|if|should|up to|as much as|as many as|warn*|potential*";
/// How many words after a hedge it is taken to govern.
const REACH: usize = 6;
/// The ranker's logit, over which a line is what the sentence reports.
const REPORTED: f32 = 0.0;

/// `hosts` are the lines that have the sentence's figures.
pub fn compare(comparison: Comparison, hosts: &[usize]) -> Option<Note> {
    let Comparison { statement, lines, near, .. } = comparison;
    if Cues::of(&statement.text).any(HEDGING) || !statement.quoted.is_empty() {
        return None;
    }
    near.best(1, REPORTED).chain(hosts.iter().copied()).find_map(|line| {
        let text = &lines.all[line].text;
        let all: Vec<_> = words(text).collect();
        let governed = |at: usize| {
            let end = all[(at + REACH).min(all.len() - 1)].span().end;
            text[all[at].start..end].split([',', ';']).next().unwrap_or_default()
        };
        // "May" is a month, and "could not" no doubt.
        let is_doubt =
            |at: &usize| !all[*at].is_capitalised() && Cues::of(all[*at].text).any(DOUBTING);
        let mut hedges =
            (0..all.len()).filter(is_doubt).map(governed).filter(|it| !Cues::of(it).is_negative());
        let hedge = hedges.find(|it| terms(it).any(|term| statement.terms.contains(&term)))?;
        let note = Note::new(Kind::Meaning, Remark::DropsHedge, 0..statement.text.len());
        Some(note.beside(hedge).citing_line(lines, line))
    })
}
