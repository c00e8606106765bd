//! What one rule has to say of some words of a sentence.

use std::ops::Range;

use super::lines::Lines;
use super::search::{Index, Nearness};
use super::statement::Statement;
use super::{Kind, Outcome};
use crate::text::Run;

/// A sentence beside the sources.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub statement: &'a Statement,
    pub index: &'a Index<'a>,
    pub lines: &'a Lines,
    pub near: &'a Nearness,
}

#[derive(Clone, Debug)]
pub struct Note {
    pub kind: Kind,
    pub remark: Remark,
    /// In bytes of the sentence.
    pub span: Range<usize>,
    /// The source's form of those words.
    pub source: Option<String>,
    pub working: Option<String>,
    pub difference: Vec<Run>,
    /// Each line that it rests on, with the part of it to quote, in bytes of its document.
    pub cites: Vec<(usize, Range<usize>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    Agrees,
    Recomputes,
    NotFound,
    Differs,
    Misspelt,
    /// The source has the figure, but for what these words name.
    IsFor(String),
    DoesNotRecompute,
    /// The sentence's own figures rule it out.
    ContradictsItself,
    /// These words of another sentence of the draft do.
    ContradictsDraft(String),
    SourcesDisagree,
    Misquoted {
        is_captioned: bool,
    },
    /// The person whom the draft names spoke of this in other words.
    SaidOtherwise,
    OtherSpeaker,
    DropsHedge,
    /// The date beside it falls on another day.
    OtherWeekday,
    /// The source goes the other way.
    Reversed,
    /// The place that it really has, from 1.
    Ranks(usize),
}

impl Note {
    pub fn new(kind: Kind, remark: Remark, span: Range<usize>) -> Self {
        Self {
            kind,
            remark,
            span,
            source: None,
            working: None,
            difference: Vec::new(),
            cites: Vec::new(),
        }
    }

    #[must_use]
    pub fn beside(self, source: impl Into<String>) -> Self {
        Self { source: Some(source.into()), ..self }
    }

    #[must_use]
    pub fn citing_line(mut self, lines: &Lines, line: usize) -> Self {
        self.cites.push((line, lines.all[line].span.clone()));
        self
    }

    /// A figure in prose is quoted with its sentence, and a cell by itself.
    #[must_use]
    pub fn citing(mut self, lines: &Lines, facts: impl IntoIterator<Item = usize>) -> Self {
        for fact in facts.into_iter().map(|fact| &lines.facts[fact]) {
            let span = if fact.cell.is_some() { &fact.span } else { &lines.all[fact.line].span };
            if !self.cites.contains(&(fact.line, span.clone())) {
                self.cites.push((fact.line, span.clone()));
            }
        }
        self
    }

    pub fn outcome(&self) -> Outcome {
        match self.remark {
            Remark::Agrees | Remark::Recomputes => Outcome::Agrees,
            Remark::NotFound => Outcome::NotFound,
            _ => Outcome::Differs,
        }
    }

    /// Code can prove it, so no model overrules it. Which figure a figure stands for is a guess.
    pub fn is_proven(&self) -> bool {
        matches!(self.remark, Remark::Misquoted { .. } | Remark::ContradictsItself)
            || (self.remark == Remark::OtherSpeaker && self.kind == Kind::Quotation)
    }

    /// `ours` is the draft's words.
    pub fn message(&self, ours: &str) -> String {
        let theirs = self.source.as_deref().unwrap_or_default();
        match (&self.remark, self.kind) {
            (Remark::Agrees, Kind::Quotation) => "The source has these words.".to_owned(),
            (Remark::Agrees, Kind::Speaker) => format!("The source gives this to {theirs}."),
            (Remark::Agrees, _) if ours == theirs => format!("The source has “{theirs}” too."),
            (Remark::Agrees, _) => format!("“{ours}” fits the source's “{theirs}”."),
            (Remark::Recomputes, _) => format!("“{ours}” can be worked out from the source."),
            (Remark::NotFound, Kind::Quotation) => "No source has these words.".to_owned(),
            (Remark::NotFound, _) => format!("“{ours}” was not found in the sources."),
            (Remark::Differs, _) => format!("The draft has “{ours}”, and the source “{theirs}”."),
            (Remark::Misspelt, _) => format!("The source spells it “{theirs}”, not “{ours}”."),
            (Remark::IsFor(other), _) => {
                format!("In the source “{ours}” is for {other}. For this it has “{theirs}”.")
            }
            (Remark::DoesNotRecompute, _) => {
                format!("The source's figures give {theirs}, not “{ours}”.")
            }
            (Remark::ContradictsItself, Kind::Direction) => {
                format!("The sentence says “{ours}”, but its own figures go the other way.")
            }
            (Remark::ContradictsItself, _) => {
                format!("The sentence's own figures give {theirs}, not “{ours}”.")
            }
            (Remark::ContradictsDraft(other), _) => {
                format!("Here the draft has “{ours}”, and elsewhere “{other}”.")
            }
            (Remark::SourcesDisagree, _) => {
                format!("The sources disagree: one has “{ours}”, and another “{theirs}”.")
            }
            (Remark::Misquoted { is_captioned: false }, _) => {
                "These are not the source's words.".to_owned()
            }
            (Remark::Misquoted { is_captioned: true }, _) => {
                "The captions have other words. Captions can be wrong, so check the recording."
                    .to_owned()
            }
            (Remark::SaidOtherwise, _) => {
                "No source has these words. The speaker put it otherwise.".to_owned()
            }
            (Remark::DropsHedge, _) => {
                format!("The draft states as a fact what the source hedges: “{theirs}”.")
            }
            (Remark::OtherWeekday, _) => format!("That date is a {theirs}, not a {ours}."),
            (Remark::OtherSpeaker, _) => format!(
                "The source gives this to {theirs}, not to the person whom the draft names."
            ),
            (Remark::Reversed, _) => {
                format!("The draft has “{ours}”, but the source goes the other way: {theirs}.")
            }
            (Remark::Ranks(place), _) => format!(
                "The draft has “{ours}”, but in the source it is number {place}. That place goes to {theirs}."
            ),
        }
    }
}
