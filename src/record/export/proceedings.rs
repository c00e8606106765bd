//! The outline of a debate or a panel. The result comes first, and the working after it.

use super::outline::{Block, Outline, day};
use crate::debate::{DebateArgument, DebateReport, Score, Scorecard, Turn};
use crate::deliberation::{Contradiction, Point, Proceedings};
use crate::panel::{Faithfulness, PanelReport, Tally};
use crate::record::entry::Entry;

impl Outline {
    pub(super) fn debate(&mut self, debate: &DebateReport, entry: &Entry) {
        self.opening("Debate", &debate.proceedings, entry);
        if let Some(jury) = &debate.jury {
            self.heading(2, "The jury");
            self.say("Winner", jury.winner.map_or("None", |side| side.name()));
            self.say("", &jury.reason);
            self.points("Synthesis", &jury.synthesis);
        }
        for round in debate.turns.chunk_by(|a, b| a.round == b.round) {
            self.heading(2, &format!("Round {}", round[0].round));
            self.0.push(Block::Columns(round.iter().map(turn).collect()));
        }
        self.say("", &debate.why_it_ended);
        self.points("Background", &debate.background);
        self.contradictions(&debate.contradictions);
        if let Some(jury) = &debate.jury {
            self.heading(2, "The scores, out of 100");
            self.0.push(Block::Columns(jury.scorecards.iter().map(scorecard).collect()));
        }
    }

    pub(super) fn panel(&mut self, panel: &PanelReport, entry: &Entry) {
        self.opening("Panel", &panel.proceedings, entry);
        if let Some(briefing) = &panel.briefing {
            self.points("The answer", &briefing.answer);
            self.points("Briefing", &briefing.findings);
            self.points("Where the experts differ", &briefing.disagreements);
            self.section("Open questions", briefing.open_questions.clone());
        }
        self.contradictions(&panel.contradictions);
        panel.faithfulness.iter().for_each(|faithfulness| self.faithfulness(faithfulness));
        for testimony in &panel.experts {
            self.heading(2, testimony.seat.expert.name());
            self.say(
                "",
                if testimony.failed { "This expert's work was lost to a failure." } else { "" },
            );
            self.say("Perspective, not audited", &testimony.perspective);
            testimony.claims.iter().for_each(|claim| self.point(claim, "", true));
            self.say("Uncertainties, not audited", &testimony.uncertainties.join(" "));
            self.say("Follow-up questions", &testimony.follow_up_questions.join(" "));
        }
    }

    fn opening(&mut self, kind: &str, proceedings: &Proceedings, entry: &Entry) {
        let Proceedings { text, notice, caveats, model, as_of, coverage, .. } = proceedings;
        self.heading(1, &format!("{kind}: {text}"));
        self.say("", notice.as_deref().unwrap_or_default());
        let model = model.as_ref().map_or("without an LLM".to_owned(), |it| format!("with {it}"));
        self.say("", &format!("Held on {} {model}, as of {as_of}.", day(&entry.made_at)));
        self.review(entry, entry.review.decision.as_ref());
        self.say("Read with care", &caveats.join(" "));
        self.say("Thin coverage", &coverage.notes.join(" "));
    }

    fn points(&mut self, heading: &str, points: &[Point]) {
        if !points.is_empty() {
            self.heading(2, heading);
            points.iter().for_each(|point| self.point(point, "", true));
        }
    }

    fn point(&mut self, point: &Point, role: &str, needs_source: bool) {
        let fails = !point.holds() && needs_source;
        let unaudited = if needs_source { "" } else { ", a probe that is not audited" };
        let label = format!("{}{}{role}{unaudited}", if fails { "⚠ " } else { "" }, point.id);
        self.say(&label, &point.statement);
        self.say("Why it matters, not audited", &point.reasoning);
        let confidence =
            point.confidence.map_or(String::new(), |it| format!("{it:?}").to_lowercase());
        self.say("Stated confidence", &confidence);
        if fails && point.citations.is_empty() {
            self.say("Objection", point.objection.as_deref().unwrap_or_default());
        }
        point.citations.iter().for_each(|cited| self.citation(cited));
    }

    fn contradictions(&mut self, all: &[Contradiction]) {
        let line = |Contradiction { severity, between, explanation, found_by }: &Contradiction| {
            let unaudited =
                if *found_by == crate::verdict::Decider::Llm { " (not audited)" } else { "" };
            format!("{severity:?}, between {}: {explanation}{unaudited}", between.join(" and "))
        };
        self.section("Contradictions", all.iter().map(line).collect());
    }

    fn faithfulness(&mut self, Faithfulness { overall, by_confidence }: &Faithfulness) {
        let rate = overall.rate.map_or("none".to_owned(), |it| format!("{:.0}%", it * 100.0));
        let summary = format!(
            "{} of {} claims passed the audit ({rate}).",
            overall.supported, overall.claims
        );
        self.say("Faithfulness", &summary);
        let head = ["Stated confidence", "Claims", "Supported", "Weak", "Unsupported", "Missing"];
        let row = |tally: &Tally| {
            let counts =
                [tally.claims, tally.supported, tally.weak, tally.unsupported, tally.missing];
            let stated = tally.confidence.map_or(String::new(), |it| format!("{it:?}"));
            [stated].into_iter().chain(counts.map(|count| count.to_string())).collect()
        };
        let rows =
            [head.map(str::to_owned).into()].into_iter().chain(by_confidence.iter().map(row));
        self.0.push(Block::Table(rows.collect()));
    }
}

fn turn(turn: &Turn) -> Vec<Block> {
    let mut own = Outline::default();
    own.heading(3, turn.side.name());
    for DebateArgument { point, answers, needs_source, .. } in &turn.arguments {
        let role = answers.as_ref().map_or(String::new(), |id| format!(", answering {id}"));
        own.point(point, &role, *needs_source);
    }
    own.say("Looked for in vain, not audited", &turn.gaps.join(" "));
    own.say("", if turn.concedes { "This side concedes." } else { "" });
    own.say("", if turn.failed { "This turn was lost to a failure." } else { "" });
    own.0
}

fn scorecard(card: &Scorecard) -> Vec<Block> {
    let line = |name: &str, score: &Score| {
        format!("{name}: {} ({})", score.value, score.explanation.trim_end_matches('.'))
    };
    let parts = [
        ("Total", Some(&card.total)),
        ("Logic", card.logic.as_ref()),
        ("Evidence quality", Some(&card.evidence_quality)),
        ("Rebuttal strength", card.rebuttal_strength.as_ref()),
        ("Citation accuracy", Some(&card.citation_accuracy)),
    ];
    let parts = parts.into_iter().filter_map(|(name, score)| Some(line(name, score?)));
    let penalties = card.penalties.iter().map(|penalty| line("Penalty", penalty));
    let lenses = card.lenses.iter().map(|it| {
        let comment = if it.comment.is_empty() {
            String::new()
        } else {
            format!(". Its comment, not audited: {}", it.comment)
        };
        line(it.lens.name(), &it.score) + &comment
    });
    vec![
        Block::Heading(3, card.side.name().to_owned()),
        Block::List(parts.chain(penalties).chain(lenses).collect()),
    ]
}
