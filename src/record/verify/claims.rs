//! Does each verdict follow from its citations?

use super::Verifier;
use crate::audit::{Citation, has_only_figures_of, is_attribution};
use crate::check::{Audience, Correction, Finding, Report, quoted, sourcing};
use crate::claims::parts;
use crate::host::Result;
use crate::retrieve::{Disclosure, Selection};
use crate::verdict::{Case, Decision, Policy, Stance, Verdict, Words};

impl Verifier<'_> {
    pub(super) async fn check(&mut self, report: &Report) -> Result<()> {
        for result in &report.claims {
            let Some(finding) = result.finding() else { continue };
            self.about.clone_from(&result.claim.text);
            self.set_days(&finding.as_of, &finding.checked_at);
            let statements = [vec![self.about.clone()], parts(&self.about)].concat();
            self.has_its_quotes(finding, &statements);
            let stated = finding.trail.case.as_ref();
            if stated.is_some() && report.method.policy.is_none() {
                self.fault("It has a case, but does not name the policy that decided it.");
            }
            let (case, decision) = self
                .citations(&finding.citations, &statements, stated, &Policy::for_claims())
                .await?;
            if self.excuse.is_none() {
                self.follows(finding, &case, &decision);
            } else {
                self.still_follows(finding, &decision, &statements);
            }
            if let Some(correction) = &finding.correction {
                self.correction(correction).await?;
            }
            self.count_conclusion();
        }
        let own = Report::of(report.claims.clone(), report.method.clone());
        self.disclosure(&report.disclosure, &own.disclosure);
        Ok(())
    }

    /// What holds under any policy. `statements` are the claim, and then its parts.
    fn has_its_quotes(&mut self, finding: &Finding, statements: &[String]) {
        let sound = || finding.citations.iter().filter(|cited| cited.holds());
        let has = |stance| sound().any(|cited| cited.stance == stance);
        let is_shown = |statement: &String| sound().any(|cited| cited.statement == *statement);
        let is_carried = match (finding.verdict, finding.doubt) {
            (Verdict::True, None) => {
                !has(Stance::Refutes)
                    && (is_shown(&statements[0]) || statements[1..].iter().all(is_shown))
            }
            (Verdict::False, None) => !has(Stance::Supports) && statements.iter().any(is_shown),
            (Verdict::Uncertain, None) => {
                return self.fault("The verdict is UNCERTAIN, but no doubt is on record.");
            }
            (Verdict::Uncertain, Some(doubt)) => {
                doubt != crate::verdict::Doubt::NothingFound || finding.citations.is_empty()
            }
            _ => false,
        };
        if !is_carried {
            self.does_not_follow(finding);
        }
    }

    fn does_not_follow(&mut self, finding: &Finding) {
        let verdict = finding.verdict.name();
        self.fault(format!(
            "The verdict {verdict} does not follow from the quotes that passed the audit."
        ));
    }

    /// The finding must say exactly what its case decides.
    fn follows(&mut self, finding: &Finding, case: &Case, decision: &Decision) {
        let Decision { conclusion, by, shown, .. } = decision;
        let mut cited: Vec<_> = finding.citations.iter().map(|cited| &cited.reading).collect();
        cited.dedup();
        if (finding.verdict, finding.doubt) != (conclusion.verdict(), conclusion.doubt())
            || !shown.iter().map(|&index| &case.exhibits[index].id).eq(cited)
        {
            return self.does_not_follow(finding);
        }
        if (finding.confidence - conclusion.confidence()).abs() > 0.006 {
            let (verdict, stated) = (finding.verdict.name(), finding.confidence);
            self.fault(format!(
                "The evidence does not bear out {verdict} with a confidence of {stated}."
            ));
        }
        let Words { reason, next_step, decided_by, remarks, weighing } = Words::of(case, decision);
        if finding.reason != reason {
            self.fault(format!(
                "The reason “{}” is not the one that its case gives.",
                finding.reason
            ));
        }
        let selection = Selection {
            searched: finding.trail.searched.clone(),
            queries: finding.trail.queries.clone(),
            failed: finding.warnings.iter().map(|failure| failure.message.clone()).collect(),
            blocked: finding.disclosure.selection.blocked.clone(),
        };
        let quotes: Vec<_> = quoted(&finding.citations).collect();
        self.disclosure(&finding.disclosure, &Disclosure::of(&quotes, selection));
        if finding.sourcing != sourcing(finding.verdict, &finding.citations, Audience::User) {
            self.fault("What it says of its sources is not what its citations give.");
        }
        if finding.was_said != is_attribution(&self.about) {
            self.fault("It mistakes whether the verdict is on what someone said.");
        }
        let stated = (
            &finding.next_step,
            &finding.decided_by,
            finding.decider,
            &finding.remarks,
            &finding.weighing,
        );
        if stated != (&next_step, &decided_by, Some(*by), &remarks, &weighing) {
            self.fault("What it says of how it was decided is not what its case gives.");
        }
        if *by == crate::verdict::Decider::Llm {
            self.cannot_repeat(format!(
                "This was decided by {decided_by}, and the reason may be in the LLM's words."
            ));
        }
    }

    /// For a report that need not come out the same.
    fn still_follows(&mut self, finding: &Finding, decision: &Decision, statements: &[String]) {
        let (then, now) = (finding.verdict, decision.conclusion.verdict());
        if then == Verdict::Uncertain {
            return self.differs("Only the quotes of an UNCERTAIN can be checked.");
        }
        if then != now {
            self.differs(format!("Its quotes now give {}, not {}.", now.name(), then.name()));
        } else if finding.confidence > decision.conclusion.confidence() + 0.011 {
            self.differs(format!(
                "Its quotes now give less than a confidence of {}.",
                finding.confidence
            ));
        }
        let texts = |cited: &Citation| {
            [
                cited.passage.clone(),
                cited.excerpt.title.clone(),
                cited.excerpt.date.clone().unwrap_or_default(),
            ]
        };
        let known: Vec<_> =
            finding.citations.iter().flat_map(texts).chain(statements.to_vec()).collect();
        let known = known.join("\n\n");
        if !has_only_figures_of(&finding.reason, &known) {
            let remark = "The reason has a figure that is in neither the claim nor the evidence.";
            // Other rules may read the same digits otherwise, but none brings in new ones.
            if numbers(&finding.reason).all(|number| numbers(&known).any(|it| it == number)) {
                self.differs(remark);
            } else {
                self.fault(remark);
            }
        }
    }

    async fn correction(&mut self, correction: &Correction) -> Result<()> {
        let Correction { text, citations, case } = correction;
        if citations.is_empty() {
            self.fault("Its correction has no citation.");
        }
        let statements = std::slice::from_ref(text);
        self.citations(citations, statements, case.as_ref(), &Policy::for_citations()).await?;
        Ok(())
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty())
}
