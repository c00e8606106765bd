//! Do a draft's sentences, their statuses, their findings and its sign-off fit together?

use super::Verifier;
use crate::check::quoted;
use crate::draft::{DraftReport, Finding, Kind, Outcome, Sentence};
use crate::retrieve::Disclosure;
use crate::verdict::{Case, Decider, Exhibit, Mark, Objection, mark};

impl Verifier<'_> {
    pub(super) fn draft(&mut self, report: &DraftReport, subject: &str) {
        let units: Vec<_> = report.text.encode_utf16().collect();
        let words = |start, end| String::from_utf16(units.get(start..end)?).ok();
        let is_blank = |start, end| {
            let is_space = |c: char| c.is_whitespace() || c == '\u{feff}';
            words(start, end).is_some_and(|gap| gap.chars().all(is_space))
        };
        let (mut done, mut is_covered) = (0, true);
        for sentence in &report.sentences {
            self.about.clone_from(&sentence.text);
            if words(sentence.start, sentence.end).as_ref() != Some(&sentence.text) {
                self.fault("This sentence does not stand at its place in the draft.");
            }
            is_covered &= is_blank(done, sentence.start);
            done = sentence.end;
            for Finding { draft, start, end, citations, .. } in &sentence.findings {
                let is_within = sentence.start <= *start && *end <= sentence.end;
                if !is_within || words(*start, *end).as_ref() != Some(draft) {
                    self.fault(format!("“{draft}” does not stand at its place in the sentence."));
                }
                for cited in citations {
                    self.quote(cited, std::slice::from_ref(&sentence.read_as));
                }
            }
            self.status(sentence);
            self.count_conclusion();
        }
        subject.clone_into(&mut self.about);
        if !is_covered || !is_blank(done, units.len()) {
            self.fault("Its sentences do not cover its text once and in order.");
        }
        if report.sign_off.as_ref() != report.valid_sign_off() {
            self.fault("Its sign-off is for another text or other sources, or something is open.");
        }
        let findings = report.sentences.iter().flat_map(|it| &it.findings);
        let quotes: Vec<_> = findings.flat_map(|it| quoted(&it.citations)).collect();
        let own = Disclosure::of(&quotes, report.disclosure.selection.clone());
        self.disclosure(&report.disclosure, &own);
    }

    fn status(&mut self, sentence: &Sentence) {
        let Sentence { status, findings, decider, failure, case, .. } = sentence;
        let has = |outcome| findings.iter().any(|it| it.outcome == outcome);
        let is_quoted = || findings.iter().flat_map(|it| &it.citations).any(|it| it.holds());
        let fits = match status {
            Mark::Confirmed => is_quoted() && !has(Outcome::Differs) && !has(Outcome::NotFound),
            Mark::Problem => has(Outcome::Differs),
            Mark::Unconfirmed => has(Outcome::NotFound) && !has(Outcome::Differs),
            Mark::NotFactual | Mark::Failed => findings.is_empty(),
        };
        if !fits || failure.is_some() != (*status == Mark::Failed) {
            self.fault("Its findings do not fit its status.");
        }
        let Some(case) = case.as_ref().filter(|_| *status != Mark::Failed) else {
            if (*status, *decider) != (Mark::Failed, Decider::Nobody) {
                self.fault("It lacks the case from which it was decided.");
            }
            return;
        };
        if mark(case) != (*status, *decider) {
            self.differs("Its status does not follow from its case.");
        } else if *decider == Decider::Llm {
            self.cannot_repeat("An LLM decided this sentence.");
        } else if *status != Mark::NotFactual && !are_those_of(case, findings) {
            self.differs("Its findings are not those of its case.");
        }
    }
}

/// Whatever code found to differ or to be missing is a finding, and the other way round.
fn are_those_of(case: &Case, findings: &[Finding]) -> bool {
    let failures = case.exhibits.iter().flat_map(Exhibit::failures);
    let observed: Vec<_> = failures
        .filter_map(|(_, objection)| match objection {
            Objection::Differs { claimed, given } => Some((Outcome::Differs, claimed, given)),
            Objection::NotFound { claimed } => Some((Outcome::NotFound, claimed, &None)),
            _ => None,
        })
        .collect();
    let is_it = |it: &Finding, (outcome, draft, source): &(Outcome, &String, &Option<String>)| {
        (it.outcome, &it.draft) == (*outcome, draft) && (source.is_none() || it.source == **source)
    };
    let mut specific =
        findings.iter().filter(|it| it.outcome != Outcome::Agrees && it.kind != Kind::Meaning);
    observed.iter().all(|one| findings.iter().any(|it| is_it(it, one)))
        && specific.all(|it| observed.iter().any(|one| is_it(it, one)))
}
