//! Does each verdict, status and computed score follow from its citations?

use serde_json::{Value, json};

use super::Verifier;
use super::citations::Reaudited;
use crate::audit::{Citation, Decider, Stance, Status};
use crate::check::{SURE, Weighing};
use crate::claims::parts;
use crate::debate::{DebateArgument, Motion, computed_scores};
use crate::forum::Point;
use crate::host::Result;
use crate::panel::Faithfulness;
use crate::record::report::{list, points, subject, text};

/// A report's confidence is rounded to a hundredth.
const ROUNDING: f64 = 0.011;

impl Verifier<'_> {
    pub(super) async fn claim(&mut self, claim: &Value) -> Result<()> {
        let cited = self.citations(&claim["citations"]).await?;
        let statements: Vec<_> =
            [self.about.clone()].into_iter().chain(parts(&self.about)).collect();
        self.audited_for(&cited.citations, &statements);
        match (text(&claim["state"]), text(&claim["verdict"])) {
            ("checked", "TRUE") => self.verdict(claim, Stance::Supports, &cited, &statements),
            ("checked", "FALSE") => self.verdict(claim, Stance::Refutes, &cited, &statements),
            ("checked", "UNCERTAIN") if claim["doubt"].is_string() => {}
            ("checked", "UNCERTAIN") => {
                self.fault("The verdict is UNCERTAIN, but no doubt is on record.")
            }
            ("not_checkable" | "failed", "") => {}
            _ => self.fault("Its state and its verdict do not belong together."),
        }
        if let Some(correction) = claim.get("correction").filter(|it| it.is_object()) {
            let cited = self.citations(&correction["citations"]).await?;
            self.audited_for(&cited.citations, &[text(&correction["text"]).to_owned()]);
        }
        let decided_by = text(&claim["decided_by"]);
        if !["", "the on-device judge", "the audit", "the search"].contains(&decided_by) {
            self.cannot_repeat(format!(
                "This was decided by {decided_by}, and the reason may be in the LLM's words."
            ));
        }
        Ok(())
    }

    fn audited_for(&mut self, citations: &[Citation], statements: &[String]) {
        for cited in citations
            .iter()
            .filter(|cited| cited.verbatim && !statements.contains(&cited.statement))
        {
            self.fault(format!("A quote was audited for other words: “{}”", cited.statement));
        }
    }

    /// `statements` are the claim, and then its parts.
    fn verdict(&mut self, claim: &Value, stance: Stance, cited: &Reaudited, statements: &[String]) {
        let verdict = text(&claim["verdict"]);
        let (own, opposed): (Vec<_>, Vec<_>) =
            cited.citations.iter().filter(|it| it.holds()).partition(|it| it.stance == stance);
        let is_shown = |statement: &String| own.iter().any(|cited| cited.statement == *statement);
        let is_carried = match stance {
            Stance::Supports => is_shown(&statements[0]) || statements[1..].iter().all(is_shown),
            Stance::Refutes => statements.iter().any(is_shown),
        };
        let most = Weighing::of(&own.iter().map(|cited| &cited.excerpt).collect::<Vec<_>>())
            .most_confidence;
        let is_by_llm = own.iter().any(|cited| cited.decided_by == Decider::Llm);
        let confidence = if is_by_llm { cited.confidence.max(SURE) } else { cited.confidence };
        let stated = claim["confidence"].as_f64().unwrap_or(0.0);
        if !is_carried || !opposed.is_empty() || !claim["doubt"].is_null() {
            self.fault(format!(
                "The verdict {verdict} does not follow from the quotes that passed the audit."
            ));
        } else if !(SURE - ROUNDING..=confidence.min(most.unwrap_or(0.0)) + ROUNDING)
            .contains(&stated)
        {
            self.fault(format!(
                "The evidence does not bear out {verdict} with a confidence of {stated}."
            ));
        }
        if claim["decided_by"] == "the on-device judge" {
            let evidence =
                cited.citations.iter().flat_map(|cited| [&cited.passage, &cited.excerpt.title]);
            let known: Vec<_> = evidence.chain(statements).flat_map(|text| numbers(text)).collect();
            // The audit works out a year from "last year" and the source's date.
            let is_new = |number: &&str| !known.contains(number) && number.len() != 4;
            if let Some(number) = numbers(text(&claim["reason"])).find(is_new) {
                self.fault(format!("The reason has the number {number}, which is in neither the claim nor the evidence."));
            }
        }
    }

    pub(super) async fn point(&mut self, point: &Value, report: &Value) -> Result<()> {
        let cited = self.citations(&point["citations"]).await?.citations;
        let quoted: Vec<_> = cited.iter().map(|cited| cited.excerpt.quote.as_str()).collect();
        // Without an LLM a point is its own quotes, which were audited for the motion or for themselves.
        if report["mode"] != "quotation" {
            let about = [self.about.clone()];
            self.audited_for(&cited, &about);
        } else if self.about != quoted.join(" … ") {
            self.fault("These are not the words of its quotes.");
        } else {
            let mut statements = vec![self.about.clone()];
            if let Motion::Fact(statement) = Motion::of(subject(report)) {
                statements.push(statement);
            }
            self.audited_for(&cited, &statements);
        }
        let best = cited.iter().map(|cited| cited.status).min_by_key(|&status| status as u8);
        if point["status"] != json!(best.unwrap_or(Status::Missing)) {
            self.fault("Its status is not that of its citations.");
        }
        Ok(())
    }

    pub(super) fn scores(&mut self, report: &Value) {
        for card in list(&report["jury"]["scorecards"]) {
            let turns = list(&report["turns"]).iter().filter(|turn| turn["side"] == card["side"]);
            let arguments: Vec<DebateArgument> = turns
                .flat_map(|turn| list(&turn["arguments"]))
                .filter_map(|it| serde_json::from_value(it.clone()).ok())
                .collect();
            let computed = computed_scores(&arguments.iter().collect::<Vec<_>>());
            let stated = [&card["evidence_quality"], &card["citation_accuracy"]]
                .into_iter()
                .chain(list(&card["penalties"]));
            let own = [&computed.evidence_quality, &computed.citation_accuracy]
                .into_iter()
                .chain(&computed.penalties);
            if !stated.map(|score| score["value"].as_f64()).eq(own.map(|score| Some(score.value))) {
                self.fault("A side's computed scores do not follow from its citations.");
            }
        }
        let total = |card: &Value| card["total"]["value"].as_f64();
        let (won, lost): (Vec<_>, Vec<_>) = list(&report["jury"]["scorecards"])
            .iter()
            .partition(|card| card["side"] == report["jury"]["winner"]);
        if won.iter().zip(&lost).any(|(won, lost)| total(won) <= total(lost)) {
            self.fault("The winner does not have the higher total.");
        }
        if report["jury"].is_object() {
            self.cannot_repeat(
                "An LLM scored logic and rebuttal, and so had a say in the totals and the winner.",
            );
        }
        if let Some(stated) = report["faithfulness"].get("overall") {
            let mut claims: Vec<Point> = Vec::new();
            for point in points(report)
                .into_iter()
                .filter_map(|(_, it)| serde_json::from_value::<Point>(it.clone()).ok())
            {
                if !claims.iter().any(|known| known.id == point.id) {
                    claims.push(point);
                }
            }
            let own = Faithfulness::of(&claims.iter().collect::<Vec<_>>()).overall;
            let is_near = own
                .rate
                .zip(stated["rate"].as_f64())
                .is_none_or(|(own, stated)| (own - stated).abs() < ROUNDING);
            if stated["claims"] != own.claims || stated["supported"] != own.supported || !is_near {
                self.fault("The faithfulness rate does not follow from the claims.");
            }
            self.cannot_repeat("An LLM wrote the perspectives, the briefing and the open questions. Only their claims are audited.");
        }
        if list(&report["contradictions"]).iter().any(|it| it["found_by"] == "llm") {
            self.cannot_repeat("An LLM found some of the contradictions.");
        }
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}
