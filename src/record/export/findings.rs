//! A draft's findings in words, alike in a report and in a comment.

use super::outline::{Block, Look, Outline, Piece, attribution, day};
use super::web_link;
use crate::audit::Citation;
use crate::draft::{Finding, Kind, Outcome, Ruling, RulingAction, Sentence};
use crate::text::{Run, Side};
use crate::verdict::Mark;

/// The five states never share their sign or their words.
pub fn status_of(sentence: &Sentence) -> (&'static str, &'static str) {
    match sentence.status {
        Mark::Problem => ("✗", "Problem"),
        Mark::Unconfirmed if sentence.is_allegation => ("?", "Unconfirmed allegation"),
        Mark::Unconfirmed => ("?", "Unconfirmed"),
        Mark::Failed => ("!", "Check failed"),
        Mark::Confirmed => ("✓", "Confirmed"),
        Mark::NotFactual => ("–", "States no fact"),
    }
}

pub fn label_of(Finding { kind, outcome, .. }: &Finding) -> String {
    let kind = if *kind == Kind::Meaning { "Statement".to_owned() } else { format!("{kind:?}") };
    match outcome {
        Outcome::Differs => format!("{kind} differs"),
        Outcome::NotFound => format!("{kind} not confirmed"),
        Outcome::Agrees => format!("{kind} agrees"),
    }
}

pub fn ruling_in_words(Ruling { action, reason, at }: &Ruling) -> String {
    let what = match action {
        RulingAction::Accept => "Accepted",
        RulingAction::Dismiss => "Dismissed",
        RulingAction::OwnCheck => "Checked by a person",
    };
    format!("{what} on {}{}{reason}", day(at), if reason.is_empty() { "." } else { ": " })
}

impl Outline {
    pub fn finding(&mut self, finding: &Finding) {
        self.say(&label_of(finding), &finding.message);
        if !finding.difference.is_empty() {
            self.wording("Draft", &finding.difference, Side::Draft);
            self.wording("Source", &finding.difference, Side::Source);
        } else if let Some(source) = &finding.source {
            self.say("Draft / source", &format!("{} / {source}", finding.draft));
        }
        self.say("Working", finding.working.as_deref().unwrap_or_default());
        finding.citations.iter().for_each(|cited| self.source(cited));
        self.say("Ruling", &finding.ruling.as_ref().map(ruling_in_words).unwrap_or_default());
    }

    pub fn failure(&mut self, sentence: &Sentence) {
        if let Some(failure) = &sentence.failure {
            self.say("Not checked", &format!("{} {}", failure.message, failure.next_step));
        }
    }

    pub fn source(&mut self, Citation { excerpt, verbatim, objection, .. }: &Citation) {
        self.say("From", &attribution(excerpt));
        if *verbatim {
            self.quote(excerpt);
        } else {
            self.say("Words that were not found in the source", &excerpt.quote);
        }
        self.say("Objection", objection.as_deref().unwrap_or_default());
        self.0.extend(web_link(excerpt.link.as_deref()).map(|url| Block::Link("Source", url)));
    }

    fn wording(&mut self, label: &'static str, runs: &[Run], side: Side) {
        let mut pieces = vec![Piece::plain(&format!("{label}:"))];
        for run in runs.iter().filter(|run| run.side == side || run.side == Side::Both) {
            let look = if run.side == side { Look::Stressed } else { Look::Plain };
            pieces.extend([Piece::plain(" "), Piece { text: run.text.trim().to_owned(), look }]);
        }
        self.0.push(Block::Marked("wording", pieces));
    }
}
