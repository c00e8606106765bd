//! One look at some evidence: what code finds in it, and what the judge makes of it.

use std::collections::HashSet;

use super::figures::{self, Figure, reword, workings};
use super::names::{self, Name};
use super::signals::{Signals, logit};
use super::voice::{Quotation, Voice, denied_words, quotation, voice};
use super::{Auditor, Evidence, Stance, time};
use crate::host::Result;
use crate::models::{Entailment, Pair};
use crate::text::{Agreement, quantities, terms};

/// How sure the judge must be of the statement once it has the source's figures.
const MENDED: f32 = 0.9;

/// Below this logit, a reading does not lean at all.
const NO_LEANING: f64 = -3.0;

pub struct Reading {
    pub evidence: Evidence,
    pub statement: String,
    /// What else a model's explanation may mention, such as the motion of a debate.
    pub background: String,
    pub(super) names: Vec<Name>,
    pub(super) figures: Vec<Figure>,
    /// The source has an amount that none of the statement's stands for.
    pub(super) has_other_amounts: bool,
    pub(super) quotation: Option<Quotation>,
    pub(super) voice: Voice,
    pub(super) changed: Option<String>,
    pub(super) stale: Option<String>,
    /// `None` without the judge.
    pub judged: Option<Judged>,
}

pub struct Judged {
    pub odds: Entailment,
    /// The statement with the source's figures in place of those that differ, if the source entails that.
    pub mended: Option<String>,
    pub signals: Signals,
}

impl Judged {
    /// How far this reading leans against a stance.
    pub fn opposition_to(&self, stance: Stance) -> f64 {
        let other_side = if stance == Stance::Supports { "contradicts" } else { "entails" };
        (self.signals.get(other_side) - NO_LEANING).max(0.0)
    }

    /// Takes in the strongest opposition among other readings, and whether a closer passage was read.
    pub fn set_among_others(&mut self, opposition: f64, is_secondary: bool) {
        self.signals.set("opposition", opposition);
        self.signals.set("secondary", f64::from(u8::from(is_secondary)));
    }

    /// How likely a verdict on this reading is to be right. A judge in doubt gives none by itself.
    pub fn confidence(&self, stance: Stance) -> f64 {
        let agrees = match stance {
            Stance::Supports => self.odds.entails > 0.5,
            Stance::Refutes => self.odds.contradicts > 0.5 || self.mended.is_some(),
        };
        self.signals.likelihood(stance).min(if agrees { 1.0 } else { 0.5 })
    }
}

impl Auditor<'_> {
    pub async fn read(&self, statement: &str, evidence: Evidence) -> Result<Reading> {
        let context = time::spell_out_years(&evidence.in_context(), statement, evidence.date());
        let quoted = time::spell_out_years(&evidence.sentences(), statement, evidence.date());
        let mut figures = figures::compare(statement, &quoted);
        figures::supply_years(
            &mut figures,
            &format!("{} ({})", evidence.passages(), evidence.date().unwrap_or_default()),
        );
        let mut reading = Reading {
            statement: statement.to_owned(),
            background: String::new(),
            // Other languages capitalise other words.
            names: if self.is_english {
                names::compare(statement, &evidence.passages())
            } else {
                Vec::new()
            },
            has_other_amounts: quantities(&quoted).len()
                > figures
                    .iter()
                    .filter(|figure| !figure.is_date && figure.counterpart.is_some())
                    .count(),
            figures,
            quotation: quotation(statement, &context),
            voice: voice(statement, &context),
            changed: time::may_have_changed(statement, self.as_of, self.today, evidence.date()),
            stale: time::is_stale(statement, self.as_of, evidence.date()),
            judged: None,
            evidence: evidence.clone(),
        };
        if self.use_judge {
            let heard = if reading.voice == Voice::Denial {
                denied_words(statement, &context)
            } else {
                &context
            };
            reading.judged =
                Some(self.judge(&reading, heard.to_owned() + &workings(&reading.figures)).await?);
        }
        Ok(reading)
    }

    async fn judge(&self, reading: &Reading, premise: String) -> Result<Judged> {
        let Reading { statement, figures, .. } = reading;
        let needs_rewording = |figure: &Figure| {
            figure.agreement == Agreement::Fits
                || (figure.agreement == Agreement::Equal && !figure.is_date)
        };
        let worded = match &reading.quotation {
            Some(Quotation { span, original: Some(original) }) => {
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
        let pairs: Vec<_> = statements
            .into_iter()
            .map(|statement| Pair {
                evidence: premise.clone(),
                statement: names::reword(&statement, &reading.names),
            })
            .collect();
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
        let mut signals = signals(reading, &premise, odds, mended_odds);
        if let Some(mended) = &mended {
            // The wrong figure makes the very passage that has the right one look less relevant.
            let relevance = self.hunter.models.rank(mended, &[premise]).await?[0];
            signals.set("relevance", signals.get("relevance").max(f64::from(relevance.round())));
        }
        Ok(Judged { odds, mended, signals })
    }
}

fn signals(reading: &Reading, premise: &str, odds: Entailment, mended: f32) -> Signals {
    let wanted: HashSet<_> =
        terms(&reword(&reading.statement, &reading.figures, Figure::is_confirmed)).collect();
    let given: HashSet<_> = terms(premise).collect();
    let contradicts = if mended > MENDED { odds.contradicts.max(mended) } else { odds.contradicts };
    Signals::new([
        ("entails", logit(odds.entails)),
        ("contradicts", logit(contradicts)),
        (
            "relevance",
            reading.evidence.quotes.iter().map(|quote| quote.found.relevance).fold(-12.0, f32::max),
        ),
        ("coverage", wanted.intersection(&given).count() as f32 / wanted.len().max(1) as f32),
        ("opposition", 0.0),
        ("secondary", 0.0),
        ("length", (wanted.len() as f32).ln_1p()),
        ("on_subject", f32::from(u8::from(reading.evidence.is_titled_after(&reading.statement)))),
    ])
}
