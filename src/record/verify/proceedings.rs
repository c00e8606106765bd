//! Do the statuses, scores and rates of a debate or a panel follow from their citations?

use super::Verifier;
use crate::audit::Citation;
use crate::check::quoted;
use crate::debate::{DebateReport, Motion, computed_scores};
use crate::deliberation::{Contradiction, Mode, Proceedings};
use crate::host::Result;
use crate::panel::{Faithfulness, PanelReport};
use crate::record::report::AnyReport;
use crate::retrieve::Disclosure;
use crate::structure::{Block, spelt_out};
use crate::text::byte_offset;
use crate::verdict::{Decider, Policy, Status};

impl Verifier<'_> {
    pub(super) async fn points(
        &mut self,
        report: &AnyReport,
        proceedings: &Proceedings,
    ) -> Result<()> {
        self.about.clone_from(&proceedings.text);
        self.set_days(&proceedings.as_of, &proceedings.finished_at);
        for (_, point) in report.points() {
            self.about.clone_from(&point.statement);
            let best = point.citations.iter().min_by_key(|cited| cited.status);
            if point.status != best.map_or(Status::Missing, |cited| cited.status) {
                self.fault("Its status is not that of its citations.");
            }
            let Some(best) = best else { continue };
            if point.objection != best.objection {
                self.fault("Its objection is not that of its citations.");
            }
            let (mut statement, mut policy) = (point.statement.clone(), Policy::for_citations());
            // Without an LLM a point is its own quotes, which were audited for the motion or for themselves.
            if proceedings.mode == Mode::Quotation {
                let words: Vec<_> =
                    point.citations.iter().map(|it| it.excerpt.quote.as_str()).collect();
                if point.statement != words.join(" … ") {
                    match with_units(&point.citations) {
                        Some(spelt) if spelt == point.statement => {}
                        Some(_) => self.differs("These are not the figures of its row."),
                        None => self.fault("These are not the words of its quotes."),
                    }
                }
                if let Motion::Fact(motion) = Motion::of(&proceedings.text)
                    && best.statement == motion
                    && !point.id.starts_with("background")
                    && report.kind() == crate::record::report::ReportKind::Debate
                {
                    (statement, policy) = (motion, Policy::for_sides());
                }
            }
            self.citations(&point.citations, &[statement], point.case.as_ref(), &policy).await?;
            self.count_conclusion();
        }
        self.about.clone_from(&proceedings.text);
        let points = report.points();
        let quotes: Vec<_> = points.iter().flat_map(|(_, it)| quoted(&it.citations)).collect();
        let selection = proceedings.selection(proceedings.disclosure.selection.blocked.clone());
        self.disclosure(&proceedings.disclosure, &Disclosure::of(&quotes, selection));
        if (proceedings.mode == Mode::Llm) != proceedings.model.is_some() {
            self.fault("It mistakes whether an LLM took part.");
        }
        Ok(())
    }

    pub(super) fn debate(&mut self, debate: &DebateReport) {
        self.contradictions(&debate.contradictions);
        let Some(jury) = &debate.jury else { return };
        for card in &jury.scorecards {
            let turns = debate.turns.iter().filter(|turn| turn.side == card.side);
            let own = computed_scores(&turns.flat_map(|turn| &turn.arguments).collect::<Vec<_>>());
            if (&card.evidence_quality, &card.citation_accuracy, &card.penalties)
                != (&own.evidence_quality, &own.citation_accuracy, &own.penalties)
            {
                self.differs("A side's computed scores do not follow from its citations.");
            }
        }
        let (won, lost): (Vec<_>, Vec<_>) =
            jury.scorecards.iter().partition(|card| Some(card.side) == jury.winner);
        if won.iter().zip(&lost).any(|(won, lost)| won.total.value <= lost.total.value) {
            self.fault("The winner does not have the higher total.");
        }
        if !jury.follows_from_scores(&debate.turns) {
            self.differs("The totals, the winner or its reason do not follow from the scores.");
        }
        self.cannot_repeat(
            "An LLM scored logic and rebuttal, and so had a say in the totals and the winner.",
        );
        self.is_unrepeated = false;
    }

    pub(super) fn panel(&mut self, report: &AnyReport, panel: &PanelReport) {
        self.contradictions(&panel.contradictions);
        let Some(stated) = &panel.faithfulness else { return };
        let claims: Vec<_> = report.points().into_iter().map(|(_, point)| point).collect();
        if *stated != Faithfulness::of(&claims) {
            self.differs("The faithfulness rate does not follow from the claims.");
        }
        self.cannot_repeat("An LLM wrote the perspectives, the briefing and the open questions. Only their claims are audited.");
        self.is_unrepeated = false;
    }

    fn contradictions(&mut self, all: &[Contradiction]) {
        if all.iter().any(|it| it.found_by == Decider::Llm) {
            self.cannot_repeat("An LLM found some of the contradictions.");
        }
    }
}

/// A lone quote from a passage with a table, with its cells' units spelt out.
fn with_units(citations: &[Citation]) -> Option<String> {
    let [Citation { excerpt, passage, passage_start, blocks, .. }] = citations else { return None };
    let blocks =
        blocks.as_ref().filter(|all| all.iter().any(|it| matches!(it, Block::Table(_))))?;
    let offset = |at: usize| byte_offset(passage, at.checked_sub(*passage_start)?);
    let span = Some(offset(excerpt.start)?..offset(excerpt.end)?).filter(|it| !it.is_empty())?;
    Some(spelt_out(passage, blocks, &span))
}
