//! One sentence before the rules and the judge.

use super::note::{Comparison, Note};
use super::rules::{self, Spellings};
use super::search::Index;
use super::sentence_case::SentenceCase;
use super::statement::Statement;
use super::{Kind, Outcome, meaning};
use crate::audit::{Evidence, Quote, is_attribution};
use crate::claims::is_comment;
use crate::host::Result;
use crate::models::Models;
use crate::text::Language;
use crate::verdict::{Signals, Stance};

/// The ranker's logit, over which a remark is about something that the sources treat.
const TREATED: f32 = -3.0;

pub struct Observer<'a> {
    pub index: Index<'a>,
    pub spellings: Spellings,
    pub models: &'a dyn Models,
    pub use_judge: bool,
}

impl Observer<'_> {
    /// The sources' figures that the sentence prints, for one that is not observed anew.
    pub async fn printed(&self, statement: &Statement) -> Result<Vec<usize>> {
        let near = &self.index.near(statement, self.models).await?;
        Ok(rules::printed(Comparison {
            statement,
            index: &self.index,
            lines: self.index.lines,
            near,
        }))
    }

    /// `earlier` carries one sentence's figures to the next.
    pub async fn observe<'s>(
        &self,
        statement: &'s Statement,
        language: Language,
        clashes: &[Note],
        earlier: &mut Vec<usize>,
    ) -> Result<SentenceCase<'s>> {
        let (index, lines) = (&self.index, self.index.lines);
        let near = &index.near(statement, self.models).await?;
        let comparison = Comparison { statement, index, lines, near };
        let notes = if language.is_english() {
            rules::apply(comparison, &self.spellings, clashes, earlier)
        } else {
            Vec::new()
        };
        *earlier = rules::printed(comparison);
        let mut chosen = meaning::evidence(comparison, &notes);
        chosen
            .retain(|&line| !language.is_english() || lines.all[line].found.language.is_english());
        let is_settled = notes.iter().any(|it| it.outcome() == Outcome::Differs);
        let signals =
            if self.use_judge && language.is_english() && !is_settled && !chosen.is_empty() {
                Some(meaning::read(comparison, &notes, &chosen, self.models).await?)
            } else {
                None
            };
        let quote = |&line: &usize| Quote {
            found: lines.all[line].found.clone(),
            span: lines.all[line].span.clone(),
        };
        let evidence = Evidence { quotes: chosen.iter().map(quote).collect() };
        let cited = notes.iter().flat_map(|it| &it.cites).map(|(line, _)| *line);
        let nearest =
            chosen.into_iter().chain(cited).chain(near.best(usize::MAX, f32::MIN)).collect();
        let states_no_fact = language.is_english() && states_no_fact(comparison, &notes, signals);
        // Beside figures that all agree, the judge's objections are mostly mistaken.
        let has_gap = notes.iter().any(|it| {
            it.outcome() == Outcome::NotFound
                && statement.text[it.span.clone()].contains(|c: char| c.is_ascii_digit())
        });
        let is_against =
            signals.is_some_and(|it| it.contradicts > 0.0 && (it.anchors == Some(0) || has_gap));
        let mut own_case = SentenceCase::new(statement, notes, nearest);
        own_case.case.states_no_fact = states_no_fact;
        own_case.exhibit(Stance::Supports, &evidence, signals);
        if is_against {
            own_case.exhibit(Stance::Refutes, &evidence, signals);
        }
        Ok(own_case)
    }
}

/// In doubt it states one, since nobody looks again at a sentence that is marked so.
fn states_no_fact(
    Comparison { statement, near, .. }: Comparison,
    notes: &[Note],
    signals: Option<Signals>,
) -> bool {
    let has_specifics =
        notes.iter().any(|it| it.kind != Kind::Name || it.outcome() != Outcome::Agrees)
            || statement.speaker.is_some()
            || is_attribution(&statement.text)
            || statement.is_allegation();
    let is_treated = near.best(1, TREATED).count() > 0
        || signals.is_some_and(|it| it.contradicts > 0.0 && it.coverage > 1.0 / 3.0);
    !statement.text.contains(char::is_alphanumeric)
        || (!has_specifics && !is_treated && is_comment(&statement.text))
}
