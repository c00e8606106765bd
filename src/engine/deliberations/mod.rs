//! The tasks of the debate and the panel.

mod request;
mod stages;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::channel::mpsc::{UnboundedSender, unbounded};
use serde_json::json;

use crate::check::EXAM_CALLS;
use crate::debate::{self, Debate, DebateReport, Steering};
use crate::deliberation::{CommonEvent, Deliberation, Estimate, Llms};
use crate::engine::checks::request::CheckRequest;
use crate::engine::jobs::event::DeliberationEvent;
use crate::engine::jobs::table::tasks;
use crate::engine::limits::publication_date;
use crate::engine::{Engine, Events, JobEvent};
use crate::host::{Failure, FailureKind, Result};
use crate::llm::LlmSettings;
use crate::panel::{self, Panel, PanelReport};
use request::{DebateRequest, DocumentAllowance, PanelRequest, SteerRequest, Topic};
use stages::Stages;

tasks! {
    DeliberationTasks, run_deliberation:
    /// It calls no LLM. Without one, it is all zeros.
    estimate_debate(DebateRequest) -> Estimate;
    debate(DebateRequest) -> DebateReport;
    /// Adds documents to a running debate, or tells it how to go on. If it fails, nothing has changed.
    steer_debate(SteerRequest) -> ();
    estimate_panel(PanelRequest) -> Estimate;
    panel(PanelRequest) -> PanelReport;
}

/// The debates that are running.
#[derive(Default)]
pub(crate) struct Deliberations {
    started: Cell<usize>,
    debates: RefCell<Vec<RunningDebate>>,
}

struct RunningDebate {
    id: String,
    /// Closed once the debate is over or cancelled.
    steering: UnboundedSender<Steering>,
    allowance: DocumentAllowance,
}

impl Engine {
    async fn estimate_debate(&self, request: DebateRequest, _: Events<'_>) -> Result<Estimate> {
        self.estimate(&request.topic, debate::estimate(request.rounds()?)).await
    }

    async fn estimate_panel(&self, request: PanelRequest, _: Events<'_>) -> Result<Estimate> {
        self.estimate(&request.topic, panel::estimate(request.experts().len())).await
    }

    async fn debate(&self, request: DebateRequest, events: Events<'_>) -> Result<DebateReport> {
        let tell = |event| events(JobEvent::Deliberation { event });
        let (rounds, lenses) = (request.rounds()?, request.lenses());
        let estimate = self.estimate(&request.topic, debate::estimate(rounds)).await?;
        let allowance = request.topic.validate()?;
        let on_step = |event| tell(DeliberationEvent::Either(event));
        let page = request.topic.kept_under();
        let deliberation = self.deliberation(request.topic, &on_step).await?;
        let (id, (sender, steering)) = (self.new_id(), unbounded());
        let running = &self.deliberations.debates;
        running.borrow_mut().retain(|debate| !debate.steering.is_closed());
        running.borrow_mut().push(RunningDebate { id: id.clone(), steering: sender, allowance });
        on_step(CommonEvent::Started { id, mode: deliberation.mode(), estimate });
        let pauses = request.pause == Some(true);
        let stages = Stages::new(&self.network, &deliberation.text);
        let on_turn = &|event| {
            stages.follow_debate(&event);
            tell(DeliberationEvent::Debate(event));
        };
        let debate = Debate { deliberation, rounds, lenses, pauses, steering, events: on_turn };
        let mut report = stages.end(debate.hold().await)?;
        if let Some(page) = page {
            report.proceedings.entry = self.keep(json!(report), page, events).await;
        }
        Ok(report)
    }

    async fn steer_debate(&self, request: SteerRequest, events: Events<'_>) -> Result<()> {
        let over = || {
            let message = "That debate is over, or has gone to the jury.";
            Failure::new(FailureKind::Input, message, "Start a new one with these documents.")
        };
        let is_it = |it: &RunningDebate| it.id == request.id && !it.steering.is_closed();
        if !self.deliberations.debates.borrow().iter().any(is_it) {
            return Err(over());
        }
        let mut documents = request.documents.unwrap_or_default();
        if let Some(url) = request.url {
            documents.push(self.read_url(url, events).await?);
        }
        let mut debates = self.deliberations.debates.borrow_mut();
        let debate = debates.iter_mut().find(|debate| is_it(debate)).ok_or_else(over)?;
        debate.allowance = debate.allowance.after(&documents)?;
        let documents = documents.into_iter().map(Rc::new).collect();
        let steering = Steering { documents, direction: request.direction };
        debate.steering.unbounded_send(steering).map_err(|_| over())
    }

    async fn panel(&self, request: PanelRequest, events: Events<'_>) -> Result<PanelReport> {
        let tell = |event| events(JobEvent::Deliberation { event });
        let experts = request.experts();
        let estimate = self.estimate(&request.topic, panel::estimate(experts.len())).await?;
        let on_step = |event| tell(DeliberationEvent::Either(event));
        let page = request.topic.kept_under();
        let deliberation = self.deliberation(request.topic, &on_step).await?;
        on_step(CommonEvent::Started { id: self.new_id(), mode: deliberation.mode(), estimate });
        let stages = Stages::new(&self.network, &deliberation.text);
        stages.enter("seating");
        let on_turn = &|event| {
            stages.follow_panel(&event);
            tell(DeliberationEvent::Panel(event));
        };
        let mut report =
            stages.end(Panel { deliberation, experts, events: on_turn }.sit().await)?;
        if let Some(page) = page {
            report.proceedings.entry = self.keep(json!(report), page, events).await;
        }
        Ok(report)
    }

    /// With the time in it, so that a worker's successor does not hand out the same.
    fn new_id(&self) -> String {
        let number = self.deliberations.started.replace(self.deliberations.started.get() + 1);
        format!("{}-{number}", self.network.clock.now().as_millisecond())
    }

    async fn estimate(&self, topic: &Topic, calls: Estimate) -> Result<Estimate> {
        topic.validate()?;
        let Some(llms) = self.llms(topic)? else { return Ok(Estimate::default()) };
        let exam = if llms.auditor.stored().await?.is_some() { 0 } else { EXAM_CALLS };
        Ok(Estimate { expected: calls.expected + exam, most: calls.most + exam, exam })
    }

    fn llms(&self, topic: &Topic) -> Result<Option<Llms>> {
        let model = topic.audit_model.as_deref().map(str::trim).filter(|model| !model.is_empty());
        let Some((speaker, settings)) = self.llm()?.zip(self.settings().llm.clone()) else {
            let message = "An audit model was chosen, but no LLM is set up.";
            let unusable = Failure::new(FailureKind::Settings, message, "Set up its provider.");
            return model.map_or(Ok(None), |_| Err(unusable));
        };
        let auditor = match model {
            Some(model) => Rc::new(self.examiner(LlmSettings { model: model.into(), ..settings })?),
            None => speaker.clone(),
        };
        Ok(Some(Llms { speaker, auditor }))
    }

    async fn deliberation<'a>(
        &self,
        topic: Topic,
        events: &'a dyn Fn(CommonEvent),
    ) -> Result<Deliberation<'a>> {
        let llms = self.llms(&topic)?;
        let mut settings = self.settings().without(&topic.skip_sources.unwrap_or_default());
        if topic.anonymize == Some(true) {
            settings = settings.anonymising_everything();
        }
        let documents = topic.documents.unwrap_or_default();
        let mut request = CheckRequest {
            url: topic.url,
            after: topic.context,
            collections: topic.collections,
            exclude: topic.exclude,
            is_private: topic.is_private,
            evidence: topic.only_documents.filter(|only| *only).map(|_| Vec::new()),
            ..CheckRequest::default()
        };
        let engine = self.under(&settings);
        let mut retriever = engine.retriever_for(&request, &settings).await;
        // With no source on and an empty library, the documents are all that there is.
        if retriever.is_err() && settings.sources.is_empty() && !documents.is_empty() {
            request.evidence = Some(Vec::new());
            retriever = engine.retriever_for(&request, &settings).await;
        }
        let retriever = retriever?;
        let as_of = publication_date(topic.date.as_deref())?.unwrap_or(retriever.today());
        let mut deliberation =
            Deliberation::new(&topic.text, retriever, as_of, llms, settings.needs_judge(), events)?;
        deliberation.add(&documents.into_iter().map(Rc::new).collect::<Vec<_>>());
        Ok(deliberation)
    }
}
