//! The stages of a debate or a panel in its trace. Each lasts until the next begins.

use std::cell::RefCell;

use crate::debate::DebateEvent;
use crate::host::{Network, OpenSpan, Result, SpanKind};
use crate::panel::PanelEvent;

pub(crate) struct Stages<'a> {
    network: &'a Network,
    subject: String,
    current: RefCell<Option<OpenSpan<'a>>>,
}

impl<'a> Stages<'a> {
    pub(crate) fn new(network: &'a Network, subject: &str) -> Self {
        Self { network, subject: subject.to_owned(), current: RefCell::default() }
    }

    pub(crate) fn enter(&self, name: &str) {
        let _ = self.end(Ok(()));
        self.current.replace(Some(self.network.begin(SpanKind::Stage, name, Some(&self.subject))));
    }

    pub(crate) fn follow_debate(&self, event: &DebateEvent) {
        match event {
            DebateEvent::Speaking { round, side } => {
                self.enter(&format!("{}, round {round}", side.name().to_lowercase()));
            }
            DebateEvent::Paused { .. } => self.enter("pause"),
            DebateEvent::JuryOut => self.enter("jury"),
            DebateEvent::Spoke { .. } | DebateEvent::Added { .. } => {}
        }
    }

    pub(crate) fn follow_panel(&self, event: &PanelEvent) {
        match event {
            PanelEvent::Seated { .. } => self.enter("experts"),
            PanelEvent::Comparing => self.enter("contradictions"),
            PanelEvent::Briefing => self.enter("briefing"),
            PanelEvent::Testified { .. } => {}
        }
    }

    pub(crate) fn end<T>(&self, result: Result<T>) -> Result<T> {
        match self.current.take() {
            Some(span) => span.end(result),
            None => result,
        }
    }
}
