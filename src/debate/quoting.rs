//! A debate without an LLM: the judge reads the closest passages, and each side quotes its best.

use super::motion::Motion;
use super::report::{ArgumentKind, DebateArgument, Side, Turn};
use crate::audit::Quote;
use crate::deliberation::{Deliberation, Point, Search, worth_quoting};
use crate::host::Result;
use crate::models::Pair;
use crate::retrieve::Found;
use crate::text::without_figures;
use crate::verdict::{Policy, Stance, decide};

/// The judge reads each, so this bounds the time.
const MOST_READINGS: usize = 10;
const MOST_QUOTES_A_TURN: usize = 4;
const MOST_BACKGROUND: usize = 3;
/// The judge is asked these of each sentence, where the motion is a policy. It denies more readily
/// than it affirms, so either one alone would favour a side.
const OUTCOMES: [&str; 2] = ["It has a positive effect.", "It has a negative effect."];
/// How far it must lean, as the logarithm of the odds of a benefit to a drawback.
const CLEAR_PREFERENCE: f32 = 2.0;
/// Below this probability it hears neither, however the two compare.
const FAINTEST_LEANING: f32 = 0.01;
const LEAST_RELEVANCE: f32 = -6.0;
const SEARCHER: &str = "Both sides";

#[derive(Default)]
pub struct Quoter {
    /// On the topic, but for neither side.
    pub background: Vec<Point>,
    /// For each side, what it has not yet said: the strongest first.
    cases: [Vec<(f64, Point)>; 2],
}

impl Quoter {
    /// The proponent's turn finds the quotes of both sides. Later rounds read only what was added.
    pub async fn speak(
        &mut self,
        deliberation: &mut Deliberation<'_>,
        turn: &mut Turn,
        earlier: &[Turn],
        added: &[Found],
    ) -> Result<()> {
        if turn.side == Side::Proponent {
            let motion = Motion::of(&deliberation.text);
            let passages =
                if turn.round == 1 { search(deliberation, &motion).await? } else { added.into() };
            let figures =
                if turn.round == 1 { deliberation.figures(SEARCHER).await? } else { Vec::new() };
            self.sort(deliberation, &motion, &passages, &figures).await?;
        }
        let case = std::mem::take(&mut self.cases[turn.side as usize]);
        deliberation.leave_out(case.len().saturating_sub(MOST_QUOTES_A_TURN));
        for (_, point) in case.into_iter().take(MOST_QUOTES_A_TURN) {
            turn.arguments.push(DebateArgument {
                point: Point { id: turn.side.next_id(earlier, turn.arguments.len()), ..point },
                kind: ArgumentKind::Evidence,
                answers: None,
                needs_source: true,
            });
        }
        Ok(())
    }

    async fn sort(
        &mut self,
        deliberation: &mut Deliberation<'_>,
        motion: &Motion,
        passages: &[Found],
        figures: &[Quote],
    ) -> Result<()> {
        let mut quotes = deliberation.quotable(&deliberation.text, passages).await?;
        quotes.retain(|quote| quote.found.relevance > LEAST_RELEVANCE);
        let mut neutral = Vec::new();
        match motion {
            Motion::Fact(statement) => {
                for found in passages.iter().take(MOST_READINGS) {
                    // A passage that has no quote left is a copy of another.
                    let Some(quote) = quotes.iter().find(|it| it.found.passage == found.passage)
                    else {
                        continue;
                    };
                    if !self.sort_by_stance(deliberation, statement, found).await? {
                        neutral.push(quote);
                    }
                }
            }
            Motion::Policy { opposes_its_subject } => {
                for quote in quotes.iter().take(MOST_READINGS) {
                    // A benefit of something else is no argument.
                    if !quote.found.is_relevant()
                        || !self.sort_by_outcome(deliberation, *opposes_its_subject, quote).await?
                    {
                        neutral.push(quote);
                    }
                }
            }
            Motion::Open => neutral.extend(&quotes),
        }
        let most = if *motion == Motion::Open { 2 * MOST_QUOTES_A_TURN } else { MOST_BACKGROUND };
        for figure in figures {
            if !self.has_taken_a_side(figure) {
                self.background.push(deliberation.quote_figure(self.next_id(), figure).await?);
            }
        }
        let neutral = worth_quoting(neutral.into_iter().cloned().collect(), figures);
        deliberation.leave_out(neutral.len().saturating_sub(most));
        for quote in neutral.iter().take(most) {
            self.background.push(deliberation.quote(self.next_id(), quote).await?);
        }
        Ok(())
    }

    fn next_id(&self) -> String {
        format!("background-{}", self.background.len() + 1)
    }

    fn has_taken_a_side(&self, quote: &Quote) -> bool {
        let said = self.cases.iter().flat_map(|case| case.iter().take(MOST_QUOTES_A_TURN));
        said.flat_map(|(_, point)| &point.citations).any(|cited| {
            cited.excerpt.doc_id == quote.found.passage.document.id
                && cited.excerpt.quote.contains(quote.text())
        })
    }

    /// Whether the passage took a side. One that only leans is kept as weak, with its objection.
    async fn sort_by_stance(
        &mut self,
        deliberation: &Deliberation<'_>,
        statement: &str,
        found: &Found,
    ) -> Result<bool> {
        let auditor = deliberation.auditor();
        let reading =
            auditor.read_enough(statement, &auditor.pick(statement, &[found]).await?).await?;
        let (stance, policy) = (reading.leaning(), Policy::for_sides());
        let file = deliberation.case_on(&reading, stance).await?;
        let decision = decide(&file.case, &policy);
        if decision.shown.is_empty() {
            return Ok(false);
        }
        let words: Vec<_> = reading.evidence.quotes.iter().map(Quote::text).collect();
        let point = Point::uncited(String::new(), words.join(" … ")).resting_on(file, &policy);
        self.put(stance == Stance::Supports, decision.conclusion.confidence(), point);
        Ok(true)
    }

    /// Whether the sentence reports a benefit or a drawback.
    async fn sort_by_outcome(
        &mut self,
        deliberation: &Deliberation<'_>,
        opposes_its_subject: bool,
        quote: &Quote,
    ) -> Result<bool> {
        let pairs = OUTCOMES.map(|it| Pair { evidence: quote.text().into(), statement: it.into() });
        let odds = deliberation.models_for([&quote.found].into_iter()).judge(&pairs).await?;
        let benefit = odds[0].entails + odds[1].contradicts;
        let drawback = odds[1].entails + odds[0].contradicts;
        let preference = (benefit.max(1e-4) / drawback.max(1e-4)).ln();
        if preference.abs() < CLEAR_PREFERENCE || benefit.max(drawback) < FAINTEST_LEANING {
            return Ok(false);
        }
        let point = deliberation.quote(String::new(), quote).await?;
        self.put((preference > 0.0) != opposes_its_subject, quote.found.relevance.into(), point);
        Ok(true)
    }

    /// What passed the audit comes before all that did not.
    fn put(&mut self, is_for: bool, strength: f64, point: Point) {
        let case = &mut self.cases[usize::from(!is_for)];
        let place = case
            .partition_point(|(other, known)| (known.holds(), *other) >= (point.holds(), strength));
        case.insert(place, (strength, point));
    }
}

async fn search(deliberation: &mut Deliberation<'_>, motion: &Motion) -> Result<Vec<Found>> {
    let text = deliberation.text.clone();
    let Motion::Fact(statement) = motion else {
        return deliberation.search_topic(SEARCHER, &text, MOST_READINGS).await;
    };
    // A claim's own figure hides the sources that have another.
    let mut queries = vec![statement.clone(), without_figures(statement, deliberation.language())];
    queries.dedup();
    let searches: Vec<_> = queries.iter().map(|it| Search::plain(it, MOST_READINGS)).collect();
    deliberation.search_all(SEARCHER, &searches).await
}
