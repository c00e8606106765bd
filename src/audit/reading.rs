//! One look at some evidence: what code finds in it, and what the judge makes of it.

use std::collections::HashSet;

use super::attribution::{Quotation, quotation};
use super::figures::{self, Figure, reword, workings};
use super::logit;
use super::names::{self, Name};
use super::periods;
use super::voice::{Voice, adds_a_hedge, is_echo};
use super::{Auditor, Days, Evidence, Picks, direction, tables};
use crate::host::Result;
use crate::models::{Judge, Models, Pair};
use crate::text::{Agreement, Cues, Language, has_unread_number, on_one_clock, quantities};
use crate::verdict::{Outcome, Signals, Stance};

/// How sure the judge must be of the statement once it has the source's figures.
const MENDED: f32 = 0.9;
const HOLDS_IN_REVERSE: f32 = 0.1;
/// The judge's logit, over which more sentences would not change its mind.
const SETTLED: f64 = 4.0;
/// A source with this share of the statement's words may be passing it on.
const MOST_WORDS: f64 = 0.75;

pub struct Reading {
    pub evidence: Evidence,
    pub statement: String,
    pub(super) language: Language,
    /// The statement as the rules read it.
    pub(super) gloss: String,
    pub(super) days: Days,
    /// `None` where the statement or the source is in a language that the rules do not read.
    pub(super) names: Option<Vec<Name>>,
    pub(super) figures: Vec<Figure>,
    /// The source has an amount that none of the statement's stands for.
    pub(super) has_other_amounts: bool,
    /// Its word of direction, if the source has one only for something else.
    pub(super) borrowed: Option<String>,
    pub(super) quotation: Option<Quotation>,
    /// `None` without the judge.
    pub(super) voice: Option<Voice>,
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

    pub fn is_hearsay(&self) -> bool {
        self.voice.is_some_and(|voice| voice.is_hearsay)
    }

    /// The judge is sure, and no name or figure is wanting.
    fn is_settled(&self) -> bool {
        let is_sure = self.signals.is_some_and(|it| it.entails.max(it.contradicts) > SETTLED);
        let specifics = self.on_specifics(self.leaning());
        is_sure && !specifics.iter().any(|it| matches!(it.outcome, Outcome::Fail { .. }))
    }
}

impl Auditor<'_> {
    pub async fn read(&self, statement: &str, evidence: Evidence) -> Result<Reading> {
        let (mut reading, context) = self.look(statement, evidence);
        let models = self.retriever.models_for(self.language, reading.evidence.found());
        if let Some(models) = models.filter(|_| self.use_judge) {
            let ranked = tables::with_true_rank(statement, &reading.evidence);
            let premise = context
                + &workings(&reading.figures)
                + &ranked.map_or(String::new(), |it| format!(" {it}"));
            self.judge(&**models, &mut reading, premise).await?;
        }
        Ok(reading)
    }

    /// Fewer sentences are quicker to read, and make the better quote.
    pub async fn read_enough(&self, statement: &str, picks: &Picks) -> Result<Reading> {
        let (reading, all) = (self.read(statement, picks.fewest()).await?, picks.all());
        if reading.is_settled() || all.sentences() == reading.evidence.sentences() {
            return Ok(reading);
        }
        self.read(statement, all).await
    }

    /// A reading by code alone.
    pub fn glance(&self, statement: &str, evidence: Evidence) -> Reading {
        self.look(statement, evidence).0
    }

    /// With the quotes in their context.
    fn look(&self, own_words: &str, evidence: Evidence) -> (Reading, String) {
        let ours = self.language.gloss(own_words);
        let statement = ours.text.as_str();
        let [context, theirs, whole] =
            [Evidence::in_context, Evidence::sentences, Evidence::passages]
                .map(|text_of| evidence.gloss(statement, text_of));
        let (quoted, passages) = (&theirs.text, &whole.text);
        let mut figures = figures::compare(statement, quoted);
        let date = evidence.date().unwrap_or_default();
        figures::supply_years(&mut figures, &format!("{passages} ({date})"));
        periods::match_bases(&mut figures, statement, quoted);
        periods::match_fiscal_years(&mut figures, statement, passages);
        // The right figure may stand in a sentence that was not quoted.
        for (figure, anywhere) in figures.iter_mut().zip(figures::compare(statement, passages)) {
            figure.is_same_thing &= !anywhere.is_confirmed() || figure.is_confirmed();
        }
        let has_unread = has_unread_number(quoted);
        if has_unread {
            figures::drop_rivals(&mut figures);
        }
        let compared = figures.iter().filter(|it| !it.is_date && it.counterpart.is_some()).count();
        figures.iter_mut().for_each(|figure| figure.put_in_own_words(&ours, &theirs));
        let is_read =
            self.language.is_supported() && evidence.found().all(|it| it.language.is_supported());
        let mut names = is_read.then(|| names::compare(statement, passages));
        names.iter_mut().flatten().for_each(|name| name.text = ours.in_own_words(&name.text));
        let reading = Reading {
            statement: own_words.to_owned(),
            language: self.language,
            gloss: statement.to_owned(),
            days: self.days,
            names,
            has_other_amounts: has_unread || quantities(quoted).len() > compared,
            figures,
            quotation: quotation(own_words, statement, &evidence),
            borrowed: direction::borrowed(statement, quoted).map(str::to_owned),
            voice: None,
            signals: None,
            mended: None,
            evidence,
        };
        (reading, context.original().to_owned())
    }

    async fn judge(
        &self,
        models: &dyn Models,
        reading: &mut Reading,
        premise: String,
    ) -> Result<()> {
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
        let answers = models.judge(&pairs).await?;
        let mut odds = answers[0];
        let mended_odds = answers.get(1).map_or(0.0, |answer| answer.entails);
        let is_multilingual = models.which_judge() == Judge::Multilingual;
        // That judge is apt to accept either figure, and its word then shows no clash.
        let is_clash = !is_multilingual
            || odds.contradicts > 0.5
            || figures.iter().any(|it| differs(it) && it.is_same_thing);
        let mended =
            (mended_odds > MENDED && is_clash).then(|| reword(statement, figures, differs));
        let relevances = reading.evidence.quotes.iter().map(|quote| quote.found.relevance);
        let mut relevance = relevances.fold(-12.0, f32::max);
        let (ours, theirs) = (self.language, reading.evidence.language());
        let wanted = ours.terms_beside(theirs, &reword(statement, figures, Figure::is_confirmed));
        let wanted: HashSet<_> = wanted.into_iter().collect();
        let given = theirs.terms_beside(ours, &premise).into_iter().collect();
        let covered = wanted.intersection(&given).count();
        if is_multilingual && mended.is_none() && odds.contradicts > 0.5 {
            // A contradiction holds both ways. In a long premise that judge also hears some that don't.
            let reversed =
                Pair { evidence: statement.clone(), statement: reading.evidence.words() };
            let back = models.judge(&[reversed]).await?[0].contradicts;
            if back < HOLDS_IN_REVERSE {
                odds.contradicts = back;
            }
        }
        if let Some(mended) = &mended {
            odds.contradicts = odds.contradicts.max(mended_odds);
            // The wrong figure makes the very passage that has the right one look less relevant.
            let scores = models.rank(mended, std::slice::from_ref(&premise)).await?;
            relevance = relevance.max(scores[0].round());
        }
        let coverage = rounded(covered as f32 / wanted.len().max(1) as f32);
        let Pair { evidence: premise, statement: worded } = &pairs[0];
        let mut voice = if reading.evidence.is_tabular() {
            Voice::default()
        } else if is_multilingual {
            Voice::by_words(&reading.gloss, &reading.evidence, odds)
        } else if odds.contradicts > 0.5 {
            self.voice_against(statement, premise).await?
        } else if odds.entails > 0.5 {
            let evidence = &reading.evidence;
            let around = evidence.gloss(statement, Evidence::with_surroundings).text;
            self.voice_for(worded, &on_one_clock(&(around + &workings(figures)))).await?
        } else if coverage >= MOST_WORDS {
            self.voice_beside(worded, premise).await?
        } else {
            Voice::default()
        };
        if !voice.is_hearsay && !is_multilingual && odds.entails.max(odds.contradicts) > 0.5 {
            voice.is_hearsay = self.is_only_quoted(statement, &reading.evidence).await?;
        }
        let source = theirs.gloss(premise).text;
        let is_negated = |text: &str| Cues::of(text).is_negative();
        reading.signals = Some(Signals {
            judge: models.which_judge(),
            entails: rounded(logit(odds.entails)),
            contradicts: rounded(logit(odds.contradicts)),
            vouches: voice.vouches.map(rounded),
            relevance: rounded(relevance),
            coverage,
            terms: wanted.len(),
            anchors: None,
            missing: (is_multilingual && ours == theirs).then(|| {
                wanted.len() - covered
                    + usize::from(is_negated(&reading.gloss) != is_negated(&source))
            }),
            is_hedged: adds_a_hedge(&reading.gloss, &source),
            is_echo: is_echo(statement, premise),
            is_closest: true,
        });
        (reading.voice, reading.mended) = (Some(voice), mended);
        Ok(())
    }
}

/// So that a report holds exactly what decided it.
fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}
