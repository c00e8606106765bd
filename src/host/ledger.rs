use async_trait::async_trait;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Failure, Network, Result};

/// Holds one job to account.
#[async_trait(?Send)]
pub trait Ledger {
    /// Comes before each call that costs money, and fails once a cap is reached.
    async fn charge(&self) -> Result<()>;

    /// Comes after each spot check of the LLM.
    async fn count_spot_check(&self) -> Result<()> {
        Ok(())
    }

    fn record(&self, span: Span);
}

/// For work outside any job, such as a model's download.
pub struct NoLedger;

#[async_trait(?Send)]
impl Ledger for NoLedger {
    async fn charge(&self) -> Result<()> {
        Ok(())
    }

    fn record(&self, _: Span) {}
}

/// One thing that a job did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Span {
    pub kind: SpanKind,
    /// A stage's, source's or model's name. Never the user's text.
    pub name: String,
    /// The claim or query that it was about.
    pub subject: Option<String>,
    #[cfg_attr(test, ts(type = "string"))]
    pub started: Timestamp,
    pub milliseconds: u64,
    pub failure: Option<Failure>,
    pub exchange: Option<Exchange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SpanKind {
    Stage,
    Search,
    /// A request that has an LLM's provider search the web. It is no LLM call of a check.
    SearchCall,
    Llm,
    CacheHit,
}

/// A call to an LLM, exactly as it left and came back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Exchange {
    pub provider: String,
    pub system: String,
    pub prompt: String,
    pub reply: String,
    /// As the provider counted them, if it did.
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
}

/// A span that is under way. It is recorded when it is dropped, as cancelled unless it was ended.
pub struct OpenSpan<'a> {
    network: &'a Network,
    pub span: Span,
}

impl OpenSpan<'_> {
    pub fn end<T>(mut self, result: Result<T>) -> Result<T> {
        self.span.failure = result.as_ref().err().cloned();
        result
    }
}

impl Drop for OpenSpan<'_> {
    fn drop(&mut self) {
        self.span.milliseconds = self.network.milliseconds_since(self.span.started);
        self.network.ledger.record(self.span.clone());
    }
}

impl Network {
    pub fn begin(&self, kind: SpanKind, name: &str, subject: Option<&str>) -> OpenSpan<'_> {
        let span = Span {
            kind,
            name: name.to_owned(),
            subject: subject.map(str::to_owned),
            started: self.clock.now(),
            milliseconds: 0,
            failure: Some(Failure::cancelled()),
            exchange: None,
        };
        OpenSpan { network: self, span }
    }

    pub fn milliseconds_since(&self, then: Timestamp) -> u64 {
        u64::try_from(self.clock.now().duration_since(then).as_millis()).unwrap_or(0)
    }
}
