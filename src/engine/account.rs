//! What one job answers for.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use async_trait::async_trait;

use super::spending::{Purse, Spending};
use crate::host::{Ledger, Result};

pub(super) struct Account {
    purse: Rc<Purse>,
    caps: Spending,
    page: RefCell<Option<String>>,
    is_private: Cell<bool>,
    is_capped: Cell<bool>,
}

impl Account {
    pub(super) fn new(purse: Rc<Purse>, caps: Spending) -> Self {
        let (page, is_private, is_capped) = Default::default();
        Self { purse, caps, page, is_private, is_capped }
    }

    pub(super) fn belongs_to(&self, page: Option<String>, is_private: bool) {
        self.page.replace(page);
        self.is_private.set(is_private);
    }

    /// Whether one of the user's own caps has refused a call.
    pub(super) fn is_capped(&self) -> bool {
        self.is_capped.get()
    }
}

#[async_trait(?Send)]
impl Ledger for Account {
    async fn charge(&self) -> Result<()> {
        let page = self.page.borrow().clone();
        let charged = self.purse.charge(self.caps, page.as_ref(), self.is_private.get()).await;
        charged.inspect_err(|_| self.is_capped.set(true))
    }
}
