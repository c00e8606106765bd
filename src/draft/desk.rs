//! What a person does with a checked draft: she rules on its findings, and signs it off.

use serde::Deserialize;

use super::report::{DraftReport, Finding, Outcome, Ruling, RulingAction, Sentence, SignOff};
use crate::host::{Failure, FailureKind, Result};
use crate::verdict::Mark;

const LONGEST_REASON: usize = 10_000;
const LONGEST_NAME: usize = 200;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum DeskAction {
    /// The finding is right. `sentence` and `finding` are places in the report's lists, from 0.
    Accept {
        sentence: usize,
        finding: usize,
    },
    Dismiss {
        sentence: usize,
        finding: usize,
        reason: String,
    },
    /// She has checked it herself, as in "Rang the clerk".
    OwnCheck {
        sentence: usize,
        finding: usize,
        note: String,
    },
    /// Opens the finding again, and so voids a sign-off.
    Withdraw {
        sentence: usize,
        finding: usize,
    },
    SignOff {
        name: String,
    },
    WithdrawSignOff,
}

impl Sentence {
    /// Without a heading's marks, which are not for readers.
    pub fn words(&self) -> &str {
        let text = self.text.trim_start_matches('\u{feff}');
        text.trim_start_matches('#').strip_prefix(' ').unwrap_or(text)
    }
}

impl Finding {
    pub fn is_open(&self) -> bool {
        self.outcome != Outcome::Agrees && self.ruling.is_none()
    }
}

// `pkg/desk.ts` has the same order and the same count, for views.
impl DraftReport {
    /// The findings that wait for a ruling, and the sentences that could not be checked.
    pub fn open_count(&self) -> usize {
        let open = |sentence: &Sentence| match sentence.status {
            Mark::Failed => 1,
            _ => sentence.findings.iter().filter(|finding| finding.is_open()).count(),
        };
        self.sentences.iter().map(open).sum()
    }

    /// The most urgent first, each with its place in the text's order.
    pub fn in_desk_order(&self) -> Vec<(usize, &Sentence)> {
        let rank = |sentence: &Sentence| match sentence.status {
            Mark::Problem => 0,
            Mark::Unconfirmed if sentence.is_allegation => 1,
            Mark::Failed => 2,
            Mark::Unconfirmed => 3,
            Mark::Confirmed => 4,
            Mark::NotFactual => 5,
        };
        let ranked =
            |wanted| self.sentences.iter().enumerate().filter(move |(_, it)| rank(it) == wanted);
        (0..=5).flat_map(ranked).collect()
    }

    /// `now` is in ISO 8601.
    pub fn act(&mut self, action: &DeskAction, now: &str) -> Result<()> {
        let ruling = |action, reason| Some(Ruling { action, reason, at: now.to_owned() });
        match action {
            DeskAction::Accept { sentence, finding } => {
                self.rule(*sentence, *finding, ruling(RulingAction::Accept, String::new()))?;
            }
            DeskAction::Dismiss { sentence, finding, reason } => {
                let missing = ("To dismiss a finding takes a reason.", "Say why it is wrong.");
                let reason = written(reason, "reason", LONGEST_REASON, missing)?;
                self.rule(*sentence, *finding, ruling(RulingAction::Dismiss, reason))?;
            }
            DeskAction::OwnCheck { sentence, finding, note } => {
                let missing = ("Your own check takes a note.", "Say how you checked it.");
                let note = written(note, "note", LONGEST_REASON, missing)?;
                self.rule(*sentence, *finding, ruling(RulingAction::OwnCheck, note))?;
            }
            DeskAction::Withdraw { sentence, finding } => self.rule(*sentence, *finding, None)?,
            DeskAction::SignOff { name } => self.sign(name, now)?,
            DeskAction::WithdrawSignOff => self.sign_off = None,
        }
        self.sign_off = self.valid_sign_off().cloned();
        Ok(())
    }

    /// A sign-off stands only for the text and sources that were signed, with nothing open.
    pub fn valid_sign_off(&self) -> Option<&SignOff> {
        self.sign_off.as_ref().filter(|it| it.digest == self.digest() && self.open_count() == 0)
    }

    fn rule(&mut self, sentence: usize, finding: usize, ruling: Option<Ruling>) -> Result<()> {
        let found = self.sentences.get_mut(sentence).and_then(|it| it.findings.get_mut(finding));
        let found = found.ok_or_else(|| {
            refusal(
                &format!("The draft has no finding {finding} in sentence {sentence}."),
                "Count sentences and findings from 0, as the report lists them.",
            )
        })?;
        found.ruling = ruling;
        Ok(())
    }

    fn sign(&mut self, name: &str, now: &str) -> Result<()> {
        let missing = ("To sign off takes a name.", "Say who signs.");
        let name = written(name, "name", LONGEST_NAME, missing)?;
        let open = match self.open_count() {
            0 => {
                self.sign_off = Some(SignOff { name, at: now.to_owned(), digest: self.digest() });
                return Ok(());
            }
            1 => "1 point is".to_owned(),
            count => format!("{count} points are"),
        };
        Err(refusal(
            &format!("The story cannot be signed off: {open} still open."),
            "Rule on each open finding, and check again if a sentence failed.",
        ))
    }
}

fn written(text: &str, what: &str, longest: usize, missing: (&str, &str)) -> Result<String> {
    match text.trim() {
        "" => Err(refusal(missing.0, missing.1)),
        text if text.chars().count() > longest => {
            Err(refusal(&format!("A {what} has at most {longest} characters."), "Shorten it."))
        }
        text => Ok(text.to_owned()),
    }
}

fn refusal(message: &str, next_step: &str) -> Failure {
    Failure::new(FailureKind::Input, message, next_step)
}
