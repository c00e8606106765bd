//! What each job did, kept on the device and sent on only if the user asks.

mod deleted;
mod otlp;
mod store;
#[cfg(test)]
mod tests;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub use deleted::Deleted;
pub use otlp::{OtlpExporter, OtlpSettings};
pub use store::{TraceListing, TraceStore};

use crate::host::{Failure, FailureKind, Span, SpanKind, random_id};

const VERSION: u32 = 1;
/// Past these a job's spans are only counted, so that one long job cannot fill the disk.
const MOST_SPANS: usize = 2000;
const MOST_TEXT_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trace {
    pub version: u32,
    pub job: JobSummary,
    /// In the order in which they began.
    pub spans: Vec<Span>,
    /// They count in the totals.
    pub spans_left_out: usize,
    #[serde(skip)]
    text_bytes: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JobSummary {
    pub id: String,
    pub task: String,
    /// The start of the first claim or query that it was about.
    pub subject: Option<String>,
    #[cfg_attr(test, ts(type = "string"))]
    pub started: Timestamp,
    pub failure: Option<Failure>,
    pub totals: Totals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Totals {
    pub jobs: u64,
    pub milliseconds: u64,
    pub llm_calls: u64,
    /// Those of LLM calls, and of web searches through an LLM's provider.
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub searches: u64,
    pub cache_hits: u64,
    /// Each distinct failure of a job. Being cancelled is none.
    pub errors: u64,
}

impl Trace {
    pub fn new(task: &str, started: Timestamp) -> Self {
        let totals = Totals { jobs: 1, ..Totals::default() };
        let job = JobSummary {
            id: random_id(),
            task: task.into(),
            subject: None,
            started,
            failure: None,
            totals,
        };
        Self { version: VERSION, job, spans: Vec::new(), spans_left_out: 0, text_bytes: 0 }
    }

    pub fn add(&mut self, span: Span) {
        const SUBJECT_CHARACTERS: usize = 120;
        if self.job.subject.is_none()
            && !matches!(span.kind, SpanKind::Search | SpanKind::SearchCall)
        {
            let subject = span.subject.as_deref();
            self.job.subject = subject.map(|text| text.chars().take(SUBJECT_CHARACTERS).collect());
        }
        self.count_error(span.failure.as_ref());
        let totals = &mut self.job.totals;
        totals.searches += u64::from(span.kind == SpanKind::Search);
        totals.cache_hits += u64::from(span.kind == SpanKind::CacheHit);
        if let Some(exchange) = &span.exchange {
            totals.llm_calls += u64::from(span.kind == SpanKind::Llm);
            totals.input_tokens += exchange.input_tokens.unwrap_or(0);
            totals.output_tokens += exchange.output_tokens.unwrap_or(0);
            self.text_bytes += exchange.system.len() + exchange.prompt.len() + exchange.reply.len();
        }
        if self.spans.len() >= MOST_SPANS || self.text_bytes > MOST_TEXT_BYTES {
            self.spans_left_out += 1;
            return;
        }
        let place = self.spans.partition_point(|earlier| earlier.started <= span.started);
        self.spans.insert(place, span);
    }

    pub fn end(&mut self, milliseconds: u64, failure: Option<Failure>) {
        self.count_error(failure.as_ref());
        self.job.totals.milliseconds = milliseconds;
        self.job.failure = failure;
    }

    /// Leaves its steps, times and counts.
    pub fn remove_texts(&mut self) {
        self.job.subject = None;
        for span in &mut self.spans {
            span.subject = None;
            if let Some(exchange) = &mut span.exchange {
                (exchange.prompt, exchange.reply) = Default::default();
            }
        }
    }

    /// One failure climbs from a call through its stage to the job.
    fn count_error(&mut self, failure: Option<&Failure>) {
        let is_new = failure.is_some_and(|failure| failure.kind != FailureKind::Cancelled)
            && !self.spans.iter().any(|span| span.failure.as_ref() == failure);
        self.job.totals.errors += u64::from(is_new);
    }
}

impl std::ops::AddAssign for Totals {
    fn add_assign(&mut self, more: Self) {
        self.jobs += more.jobs;
        self.milliseconds += more.milliseconds;
        self.llm_calls += more.llm_calls;
        self.input_tokens += more.input_tokens;
        self.output_tokens += more.output_tokens;
        self.searches += more.searches;
        self.cache_hits += more.cache_hits;
        self.errors += more.errors;
    }
}
