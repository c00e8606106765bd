use std::rc::Rc;

use jiff::civil::Date;

use super::argument::{Argument, SURE};
use super::conclusion::{Conclusion, THE_JUDGE, next_step};
use super::report::{Rejected, quoted};
use super::{Correction, Doubt, Examiner, Finding, Trail, Verdict, by_judge, by_llm, correct};
use crate::audit::{Auditor, Stance, is_attribution, nearest_sentence};
use crate::claims::{Candidate, parts};
use crate::host::{Network, Result, SpanKind};
use crate::retrieve::{Disclosure, Excerpt, Found, Harvest, Hunter, Quest, Selection};
use crate::text::without_figures;

const NEAREST_PASSAGES: usize = 3;

/// Checks the claims of one job.
pub struct Checker {
    pub hunter: Hunter,
    /// Its ledger is told of each stage.
    pub network: Network,
    /// The day on which the claims were made.
    pub as_of: Date,
    pub llm: Option<Rc<Examiner>>,
    pub use_judge: bool,
}

/// A claim, with the links of its sentence.
pub struct Subject {
    pub candidate: Candidate,
    pub links: Vec<String>,
}

/// One claim on its way through the stages.
struct Inquiry<'a> {
    auditor: Auditor<'a>,
    llm: Option<&'a Examiner>,
    subject: &'a Subject,
    harvest: Harvest,
    /// What the judge found by itself, on the whole claim and then on its parts.
    arguments: Vec<Argument>,
}

impl Checker {
    pub async fn check(
        &self,
        subject: &Subject,
        with_llm: bool,
        on_nearest: &dyn Fn(Vec<Excerpt>),
    ) -> Result<Finding> {
        let is_english = subject.candidate.language == "en";
        let auditor = Auditor {
            hunter: &self.hunter,
            as_of: self.as_of,
            today: self.hunter.today(),
            use_judge: self.use_judge && is_english,
            is_english,
        };
        let mut inquiry = Inquiry {
            auditor,
            llm: self.llm.as_deref().filter(|_| with_llm),
            subject,
            harvest: Harvest::default(),
            arguments: Vec::new(),
        };
        let stage =
            |name| self.network.begin(SpanKind::Stage, name, Some(&subject.candidate.claim.text));
        stage("hunt").end(inquiry.hunt().await)?;
        on_nearest(
            inquiry
                .harvest
                .found
                .iter()
                .take(NEAREST_PASSAGES)
                .map(|found| inquiry.preview(found))
                .collect(),
        );
        let conclusion = stage("synthesise and criticise").end(inquiry.decide().await)?;
        let correction = stage("correct").end(Ok(inquiry.correct(&conclusion).await))?;
        Ok(inquiry.finding(conclusion, correction))
    }
}

impl<'a> Inquiry<'a> {
    fn claim(&self) -> &'a str {
        &self.subject.candidate.claim.text
    }

    async fn search(&mut self, query: &str) -> Result<()> {
        if self.harvest.queries.iter().any(|asked| asked == query) {
            return Ok(());
        }
        let Subject { candidate, links } = self.subject;
        let quest = Quest {
            claim: self.claim(),
            query,
            hypothetical: candidate.hypothetical.as_deref(),
            language: &candidate.language,
            links,
        };
        self.auditor.hunter.hunt(quest, &mut self.harvest).await
    }

    /// A second search, with other words, runs only when nothing passes the gate.
    async fn hunt(&mut self) -> Result<()> {
        let suggested = self.subject.candidate.queries.iter().map(String::as_str);
        for query in suggested.chain([self.claim()]).take(2) {
            if self.harvest.relevant().is_empty() {
                self.search(query).await?;
            }
        }
        Ok(())
    }

    /// The claim's own figure hides the sources that have another.
    async fn search_without_figures(&mut self) -> Result<bool> {
        let known = self.harvest.found.len();
        self.search(&without_figures(self.claim())).await?;
        Ok(self.harvest.found.len() > known)
    }

    async fn decide(&mut self) -> Result<Conclusion> {
        if self.harvest.relevant().is_empty() {
            let failed = if self.harvest.failures.is_empty() {
                ""
            } else {
                ", and not every source could be searched"
            };
            let reason = format!(
                "No passage about this was found (searched: {}){failed}.",
                self.harvest.searched.join(", ")
            );
            return Ok(Conclusion::uncertain(
                Doubt::NothingFound,
                reason,
                "the search",
                Vec::new(),
            ));
        }
        if self.auditor.use_judge {
            self.argue().await?;
            let is_confirmed = self
                .arguments
                .iter()
                .any(|argument| argument.stance() == Stance::Supports && argument.holds(SURE));
            if is_confirmed && self.search_without_figures().await? {
                self.argue().await?;
            }
        }
        let own: Vec<_> = self.arguments.iter().collect();
        if let Some(examiner) = self.llm {
            let opinion =
                by_llm::consult(examiner, &self.auditor, self.claim(), self.harvest.relevant())
                    .await?;
            return Ok(Conclusion::of_opinion(&opinion, &own, examiner.llm.model()));
        }
        let whole = Conclusion::of(&own, THE_JUDGE);
        if whole.doubt != Some(Doubt::Thin) {
            return Ok(whole);
        }
        Ok(self.decide_by_parts().await?.unwrap_or(whole))
    }

    async fn argue(&mut self) -> Result<()> {
        by_judge::argue(&self.auditor, self.claim(), self.harvest.relevant(), &mut self.arguments)
            .await
    }

    /// The judge calls a long claim neutral, although it can decide each part.
    async fn decide_by_parts(&mut self) -> Result<Option<Conclusion>> {
        let parts = parts(self.claim());
        if parts.len() < 2 {
            return Ok(None);
        }
        let mut decided = Vec::new();
        for part in parts {
            let passages = self.auditor.hunter.rank_for(&part, self.harvest.relevant()).await?;
            let mut arguments = Vec::new();
            by_judge::argue(&self.auditor, &part, &passages, &mut arguments).await?;
            decided.push((part, Conclusion::of(&arguments.iter().collect::<Vec<_>>(), THE_JUDGE)));
            self.arguments.extend(arguments);
        }
        Ok(Conclusion::of_parts(decided))
    }

    /// The verdict stands without a correction, so a failure here is only a warning.
    async fn correct(&mut self, conclusion: &Conclusion) -> Option<Correction> {
        let corrected = match (self.llm, conclusion.verdict, conclusion.doubt) {
            (_, Verdict::True, _) | (_, _, Some(Doubt::NothingFound | Doubt::Conflicting)) => {
                Ok(None)
            }
            // Only the judge can pass a correction.
            _ if !self.auditor.use_judge => Ok(None),
            (Some(examiner), ..) => match self.search_without_figures().await {
                Ok(_) => {
                    correct::ask_llm(examiner, &self.auditor, self.claim(), self.harvest.relevant())
                        .await
                }
                Err(failure) => Err(failure),
            },
            (None, verdict, _) => {
                let is_refutation = |argument: &&Argument| {
                    verdict == Verdict::False
                        && argument.citations.first() == conclusion.citations.first()
                };
                match self.arguments.iter().find(is_refutation) {
                    Some(refutation) => correct::mend(&self.auditor, refutation).await,
                    None => Ok(None),
                }
            }
        };
        corrected.map_err(|failure| self.harvest.failures.push(failure)).ok()?
    }

    fn preview(&self, found: &Found) -> Excerpt {
        found.excerpt(nearest_sentence(self.claim(), found))
    }

    fn finding(self, conclusion: Conclusion, correction: Option<Correction>) -> Finding {
        let Conclusion { verdict, confidence, reason, doubt, decided_by, citations, weighing } =
            conclusion;
        let selection = Selection {
            searched: self.harvest.searched.clone(),
            queries: self.harvest.queries.clone(),
            failed: self.harvest.failures.iter().map(|failure| failure.message.clone()).collect(),
            blocked: self.auditor.hunter.profiler.blocked(),
        };
        let disclosure = Disclosure::of(&quoted(&citations).collect::<Vec<_>>(), selection);
        let is_cited = |found: &Found| {
            citations.iter().any(|cited| {
                cited.verbatim
                    && cited.excerpt.chunk_id == found.passage.id
                    && cited.excerpt.doc_id == found.passage.document.id
            })
        };
        let uncited = self.harvest.found.iter().enumerate().filter(|(_, found)| !is_cited(found));
        let rejected: Vec<_> = uncited
            .map(|(rank, found)| Rejected {
                excerpt: self.preview(found),
                why: self.why_not(rank, found).to_owned(),
            })
            .collect();
        Finding {
            verdict,
            confidence: (confidence * 100.0).round() / 100.0,
            reason,
            doubt,
            next_step: doubt.map(|doubt| next_step(doubt).to_owned()),
            decided_by,
            nearest: rejected
                .iter()
                .take(NEAREST_PASSAGES)
                .map(|rejected| rejected.excerpt.clone())
                .collect(),
            citations,
            was_said: is_attribution(self.claim()),
            correction,
            as_of: self.auditor.as_of.to_string(),
            checked_at: self.auditor.hunter.clock.now().to_string(),
            cached: false,
            weighing,
            disclosure,
            trail: Trail {
                readings: self.arguments.iter().filter_map(Argument::record).collect(),
                rejected,
                queries: self.harvest.queries,
                searched: self.harvest.searched,
            },
            warnings: self.harvest.failures,
        }
    }

    fn why_not(&self, rank: usize, found: &Found) -> &str {
        match self.arguments.iter().find(|argument| argument.reading.evidence.draws_on(found)) {
            Some(argument) => argument
                .ruling
                .objection()
                .unwrap_or("It was read, but did not decide the verdict."),
            None if rank >= self.harvest.relevant().len() => "The ranker found it off topic.",
            None => "Other passages were closer to the claim.",
        }
    }
}
