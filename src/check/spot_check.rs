//! Now and then an LLM is sent a case whose answer code knows, in the same form as a real one.

use super::Examiner;
use super::questions::{Answer, Brief};
use crate::audit::{Quote, is_plain_statement, unconfirmable};
use crate::host::{Result, SpanKind};
use crate::verdict::Stance;

/// Until it has passed so many, every verdict brings one.
const PROBATION: u32 = 3;
/// From then on, one verdict in so many does.
const INTERVAL: u64 = 6;
/// No real passage bears on these.
const UNRELATED: [&str; 4] = [
    "The Quessington ferry carried 61,000 passengers in 2014.",
    "Aldric Varnholt founded the Drumaldie glassworks.",
    "The Osterwick assembly has never raised its harbour dues.",
    "Mirela Quessington won the Varnholt prize for her third novel.",
];

impl Examiner {
    /// The seed of the spot check that this statement brings, if it brings one. The statement
    /// alone settles that, so that a run repeats.
    pub async fn spot_check_seed(&self, statement: &str) -> Result<Option<usize>> {
        let hash = xxhash_rust::xxh3::xxh3_64(statement.as_bytes());
        let passed = self.stored().await?.map_or(0, |result| result.spot_checks);
        Ok((passed < PROBATION || hash.is_multiple_of(INTERVAL)).then_some((hash >> 40) as usize))
    }

    /// It looks for the fault that would explain the verdict: a model that confirms whatever
    /// resembles its passages, or one that refutes it.
    pub(super) async fn spot_check(
        &self,
        brief: Brief<'_>,
        stance: Stance,
        quotes: &[Quote],
    ) -> Result<()> {
        let Some(seed) = self.spot_check_seed(brief.claim).await? else { return Ok(()) };
        let quoted = quotes.iter().map(Quote::text).collect::<Vec<_>>().join("\n\n");
        let shown: Vec<_> =
            brief.passages.iter().map(|found| found.passage.titled_text()).collect();
        let plain = quotes
            .iter()
            .find(|quote| is_plain_statement(quote.text()) && quote.is_all_of_its_sentence());
        let (claim, passages, wrong): (_, _, &[Answer]) = match (stance, plain) {
            (Stance::Supports, _) => (
                unconfirmable(brief.claim, &quoted, &shown.join("\n\n"), seed),
                brief.passages,
                &[Answer::True],
            ),
            (Stance::Refutes, Some(quote)) => {
                (Some(quote.text().to_owned()), vec![quote.alone()], &[Answer::False])
            }
            (Stance::Refutes, None) => (None, brief.passages, &[]),
        };
        let (claim, wrong) = match &claim {
            Some(claim) => (claim.as_str(), wrong),
            None => (UNRELATED[seed % UNRELATED.len()], &[Answer::True, Answer::False][..]),
        };
        let span = self.network.begin(SpanKind::Stage, "spot check", Some(claim));
        let mut brief = Brief { claim, passages, ..brief };
        let answer = span.end(brief.synthesise(&[], true).await)?;
        self.record_spot_check(!wrong.contains(&answer.verdict)).await
    }
}
