//! One look at some evidence: what code finds in it, and what the judge makes of it.

use std::collections::HashSet;

use super::attribution::{Quotation, quotation};
use super::figures::{self, Figure, reword, workings};
use super::names::{self, Name};
use super::periods;
use super::voice::{Voice, denied_words, voice};
use super::{Auditor, Days, Evidence, time};
use crate::host::Result;
use crate::models::{Entailment, Pair};
use crate::text::{Agreement, has_unread_number, on_one_clock, quantities, terms};
use crate::verdict::{Signals, Stance};

/// How sure the judge must be of the statement once it has the source's figures.
const MENDED: f32 = 0.9;

pub struct Reading {
    pub evidence: Evidence,
    pub statement: String,
    pub(super) days: Days,
    /// `None` for a language whose names cannot be told by their capitals.
    pub(super) names: Option<Vec<Name>>,
    pub(super) figures: Vec<Figure>,
    /// The source has an amount that none of the statement's stands for.
    pub(super) has_other_amounts: bool,
    pub(super) quotation: Option<Quotation>,
    pub(super) voice: Voice,
    /// `None` without the judge.
    pub(super) signals: Option<Signals>,
    /// The statement with the source's figures in place of those that differ, if the source entails that.
    pub mended: Option<String>,
}

impl Reading {
    /// The side that the evidence leans to.
    pub fn leaning(&self) -> Stance {
        let is_against = self.signals.is_some_and(|signals| signals.contradicts > signals.entails);
        if is_against || self.mended.is_some() { Stance::Refutes } else { Stance::Supports }
    }
}

impl Auditor<'_> {
    pub async fn read(&self, statement: &str, evidence: Evidence) -> Result<Reading> {
        let (mut reading, context) = self.look(statement, evidence);
        if self.use_judge {
            let heard = match reading.voice {
                Voice::Denial => denied_words(statement, &context),
                _ => &context,
            };
            let premise = heard.to_owned() + &workings(&reading.figures);
            self.judge(&mut reading, premise).await?;
        }
        Ok(reading)
    }

    /// A reading by code alone.
    pub fn glance(&self, statement: &str, evidence: Evidence) -> Reading {
        self.look(statement, evidence).0
    }

    /// With the quotes in their context.
    fn look(&self, statement: &str, evidence: Evidence) -> (Reading, String) {
        let plain = |text| evidence.in_plain_numbers(text, statement);
        let context =
            time::spell_out_years(&plain(evidence.in_context()), statement, evidence.date());
        let quoted =
            time::spell_out_years(&plain(evidence.sentences()), statement, evidence.date());
        let passages = plain(evidence.passages());
        let mut figures = figures::compare(statement, &quoted);
        let date = evidence.date().unwrap_or_default();
        figures::supply_years(&mut figures, &format!("{passages} ({date})"));
        periods::match_bases(&mut figures, statement, &quoted);
        periods::match_fiscal_years(&mut figures, statement, &passages);
        // The right figure may stand in a sentence that was not quoted.
        for (figure, anywhere) in figures.iter_mut().zip(figures::compare(statement, &passages)) {
            figure.is_same_thing &= !anywhere.is_confirmed() || figure.is_confirmed();
        }
        let has_unread = has_unread_number(&quoted);
        if has_unread {
            figures::drop_rivals(&mut figures);
        }
        let compared = figures.iter().filter(|it| !it.is_date && it.counterpart.is_some()).count();
        let reading = Reading {
            statement: statement.to_owned(),
            days: self.days,
            names: self.is_english.then(|| names::compare(statement, &passages)),
            has_other_amounts: has_unread || quantities(&quoted).len() > compared,
            figures,
            quotation: quotation(statement, &evidence),
            voice: voice(statement, &context),
            signals: None,
            mended: None,
            evidence,
        };
        (reading, context)
    }

    async fn judge(&self, reading: &mut Reading, premise: String) -> Result<()> {
        let Reading { statement, figures, .. } = &*reading;
        let needs_rewording = |figure: &Figure| {
            figure.agreement == Agreement::Fits
                || (figure.agreement == Agreement::Equal && !figure.is_date)
        };
        let worded = match &reading.quotation {
            Some(Quotation { span, original: Some(original), .. }) => {
                format!("{}{original}{}", &statement[..span.start], &statement[span.end..])
            }
            _ => reword(statement, figures, needs_rewording),
        };
        let differs = |figure: &Figure| figure.agreement == Agreement::Differs;
        let mut statements = vec![worded];
        if figures.iter().any(differs) {
            statements.push(reword(statement, figures, |figure| {
                needs_rewording(figure) || differs(figure)
            }));
        }
        let names = reading.names.as_deref().unwrap_or_default();
        let pair = |it: String| Pair {
            evidence: on_one_clock(&premise),
            statement: on_one_clock(&names::reword(&it, names)),
        };
        let pairs: Vec<_> = statements.into_iter().map(pair).collect();
        let answers = self.hunter.models.judge(&pairs).await?;
        let mut odds = answers[0];
        if reading.voice == Voice::Denial {
            // If the denied words are the statement's, the source contradicts it. If not, it is silent.
            odds =
                Entailment { entails: 0.0, neutral: 1.0 - odds.entails, contradicts: odds.entails };
        }
        let mended_odds = answers.get(1).map_or(0.0, |answer| answer.entails);
        let is_mended = mended_odds > MENDED && matches!(reading.voice, Voice::Own | Voice::Hedged);
        let mended = is_mended.then(|| reword(statement, figures, differs));
        let relevances = reading.evidence.quotes.iter().map(|quote| quote.found.relevance);
        let mut relevance = relevances.fold(-12.0, f32::max);
        let wanted: HashSet<_> = terms(&reword(statement, figures, Figure::is_confirmed)).collect();
        let covered = wanted.intersection(&terms(&premise).collect()).count();
        if let Some(mended) = &mended {
            odds.contradicts = odds.contradicts.max(mended_odds);
            // The wrong figure makes the very passage that has the right one look less relevant.
            relevance =
                relevance.max(self.hunter.models.rank(mended, &[premise]).await?[0].round());
        }
        reading.signals = Some(Signals {
            entails: rounded(logit(odds.entails)),
            contradicts: rounded(logit(odds.contradicts)),
            relevance: rounded(relevance),
            coverage: rounded(covered as f32 / wanted.len().max(1) as f32),
            terms: wanted.len(),
            anchors: None,
            on_subject: reading.evidence.is_titled_after(statement),
            is_hedged: reading.voice == Voice::Hedged,
            is_closest: true,
        });
        reading.mended = mended;
        Ok(())
    }
}

pub fn logit(probability: f32) -> f32 {
    let probability = probability.clamp(1e-4, 1.0 - 1e-4);
    (probability / (1.0 - probability)).ln()
}

/// So that a report holds exactly what decided it.
fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}
