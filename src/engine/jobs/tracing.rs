//! Keeps the trace of each job, and the tasks that show them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use async_trait::async_trait;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::table::tasks;
use crate::engine::limits::publication_date;
use crate::engine::{Engine, Events, JobEvent};
use crate::host::{Failure, Network, Result, SpanKind, Storage};
use crate::library::Document;
use crate::privacy::Gate;
use crate::sources::{Query, Source};
use crate::trace::{Deleted, OtlpExporter, OtlpSettings, Trace, TraceListing, TraceStore};

/// A task that records a span is a job too. The rest only read or set something.
const JOBS: &[&str] = &[
    "check",
    "audit",
    "audit_links",
    "draft",
    "debate",
    "panel",
    "add_documents",
    "add_file",
    "push_library",
    "read_zotero",
];
/// A collector that is down must not slow every job.
const REST_AFTER_FAILURE: SignedDuration = SignedDuration::from_mins(1);

tasks! {
    TracingTasks, run_tracing:
    /// Takes a day as `YYYY-MM-DD`. By default, the latest.
    list_traces(Option<String>) -> TraceListing;
    get_trace(String) -> Option<Trace>;
    clear_traces(()) -> ();
    /// Sends an empty trace.
    test_otlp(OtlpSettings) -> ();
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct TraceSettings {
    /// Keep traces on the device, as by default.
    pub keep: Option<bool>,
    pub otlp: Option<OtlpSettings>,
}

pub(crate) struct Tracer {
    store: TraceStore,
    /// A job that is cancelled cannot wait for its own trace to be stored.
    ended: RefCell<Vec<(Trace, Option<Rc<Gate>>)>>,
    next_export: Cell<Timestamp>,
    /// A job that was running then may have read what was deleted.
    last_deletion: Cell<Timestamp>,
}

impl Tracer {
    pub(crate) fn new(storage: Rc<dyn Storage>) -> Self {
        let [next_export, last_deletion] = [Timestamp::MIN; 2].map(Cell::new);
        Self {
            store: TraceStore::new(storage),
            ended: RefCell::default(),
            next_export,
            last_deletion,
        }
    }
}

/// Ends a job's trace when it is dropped.
pub(crate) struct Running<'a> {
    pub job: &'a Engine,
    pub failure: Option<Failure>,
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        let Engine { account, network, tracer, .. } = self.job;
        let Some(mut trace) = account.take_trace() else {
            return account.gate.take().iter().for_each(|gate| self.job.hold_given(gate));
        };
        if JOBS.contains(&trace.job.task.as_str()) || !trace.spans.is_empty() {
            trace.end(network.milliseconds_since(trace.job.started), self.failure.take());
            tracer.ended.borrow_mut().push((trace, account.gate.take()));
        }
    }
}

impl Engine {
    /// Stores and exports the traces of jobs that have ended. No fault here costs a job its result.
    pub async fn save_traces(&self, events: Events<'_>) {
        let TraceSettings { keep, otlp } = self.settings().trace.clone().unwrap_or_default();
        for (mut trace, gate) in self.tracer.ended.take() {
            if let Some(gate) = &gate {
                self.remember_given(gate, trace.job.failure.is_none(), events).await;
            }
            if trace.job.started < self.tracer.last_deletion.get() {
                trace.remove_texts();
            }
            if keep != Some(false) {
                let _ = self.tracer.store.add(&trace).await;
            }
            let is_due = self.network.clock.now() >= self.tracer.next_export.get();
            if let Some(otlp) = otlp.as_ref().filter(|_| is_due)
                && let Err(failure) = self.export_trace(otlp, &trace, gate).await
            {
                self.tracer.next_export.set(self.network.clock.now() + REST_AFTER_FAILURE);
                events(JobEvent::Notice { failure });
            }
        }
    }

    /// Takes what was deleted out of the traces. It is asked for only if there are any.
    pub(crate) async fn forget_in_traces(&self, deleted: impl FnOnce() -> Deleted) -> Result<()> {
        self.tracer.last_deletion.set(self.network.clock.now());
        if self.tracer.store.is_empty().await? {
            return Ok(());
        }
        self.tracer.store.forget(&deleted()).await
    }

    async fn export_trace(
        &self,
        settings: &OtlpSettings,
        trace: &Trace,
        gate: Option<Rc<Gate>>,
    ) -> Result<()> {
        let gate = gate.unwrap_or_else(|| self.gate(&self.models(false), false));
        OtlpExporter::new(settings)?.send(trace, &self.network, &gate).await
    }

    pub(crate) fn traced(&self, source: Box<dyn Source>, is_public: bool) -> Box<dyn Source> {
        Box::new(TracedSource { source, is_public, network: self.network.clone() })
    }

    async fn list_traces(&self, day: Option<String>, _: Events<'_>) -> Result<TraceListing> {
        self.tracer.store.list(publication_date(day.as_deref())?).await
    }

    async fn get_trace(&self, id: String, _: Events<'_>) -> Result<Option<Trace>> {
        self.tracer.store.get(&id).await
    }

    pub(crate) async fn clear_traces(&self, (): (), _: Events<'_>) -> Result<()> {
        self.tracer.last_deletion.set(self.network.clock.now());
        self.tracer.store.clear().await
    }

    async fn test_otlp(&self, settings: OtlpSettings, _: Events<'_>) -> Result<()> {
        let trace = Trace::new("test_otlp", self.network.clock.now());
        OtlpExporter::new(&settings)?.send(&trace, &self.network, &Gate::default()).await
    }
}

struct TracedSource {
    source: Box<dyn Source>,
    is_public: bool,
    network: Network,
}

#[async_trait(?Send)]
impl Source for TracedSource {
    fn name(&self) -> &str {
        self.source.name()
    }

    async fn search(&self, query: &Query) -> Result<Vec<Document>> {
        let span = self.network.begin(SpanKind::Search, self.name(), Some(query.text.as_str()));
        span.end(self.source.search(query).await)
    }

    fn deadline(&self) -> Duration {
        self.source.deadline()
    }

    fn is_public(&self) -> bool {
        self.is_public
    }

    fn is_paid(&self) -> bool {
        self.source.is_paid()
    }

    fn wants_vector(&self) -> bool {
        self.source.wants_vector()
    }

    async fn fetch_again(&self, kept: &Rc<Document>) -> Result<Option<Rc<Document>>> {
        self.source.fetch_again(kept).await
    }
}
