//! What one job answers for.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use async_trait::async_trait;

use super::spending::{PaidCalls, Spending};
use crate::host::{Ledger, Result, Span};
use crate::privacy::Gate;
use crate::trace::Trace;

pub(crate) struct Account {
    paid_calls: Rc<PaidCalls>,
    caps: Spending,
    page: RefCell<Option<String>>,
    is_private: bool,
    is_capped: Cell<bool>,
    trace: RefCell<Option<Trace>>,
    /// It knows the interviews that came with the request, so the job's trace must leave through it.
    pub gate: RefCell<Option<Rc<Gate>>>,
}

impl Account {
    pub(crate) fn new(
        paid_calls: Rc<PaidCalls>,
        caps: Spending,
        is_private: bool,
        trace: Option<Trace>,
    ) -> Self {
        let (page, is_capped, gate) = Default::default();
        Self { paid_calls, caps, page, is_private, is_capped, gate, trace: RefCell::new(trace) }
    }

    pub(crate) fn charge_to(&self, page: Option<String>) {
        self.page.replace(page);
    }

    /// A private window's job leaves none.
    pub(crate) fn take_trace(&self) -> Option<Trace> {
        self.trace.take().filter(|_| !self.is_private)
    }

    /// Whether one of the user's own caps has refused a call.
    pub(crate) fn is_capped(&self) -> bool {
        self.is_capped.get()
    }
}

#[async_trait(?Send)]
impl Ledger for Account {
    async fn charge(&self) -> Result<()> {
        let page = self.page.borrow().clone();
        let charged = self.paid_calls.charge(self.caps, page.as_ref(), self.is_private).await;
        charged.inspect_err(|_| self.is_capped.set(true))
    }

    async fn count_spot_check(&self) -> Result<()> {
        if self.is_private { Ok(()) } else { self.paid_calls.count_spot_check().await }
    }

    fn record(&self, span: Span) {
        if let Some(trace) = self.trace.borrow_mut().as_mut() {
            trace.add(span);
        }
    }
}
