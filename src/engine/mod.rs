//! The public face of the core: settings, jobs and their events.

mod checks;
mod deliberations;
mod drafts;
mod jobs;
mod library;
mod limits;
mod privacy;
mod records;
mod retrievers;
mod setup;
mod tasks;
#[cfg(test)]
mod typescript;

use std::cell::RefCell;
use std::rc::Rc;

use async_lock::RwLock;
use jiff::civil::Date;
use jiff::tz::TimeZone;

pub use jobs::event::JobEvent;
pub use setup::settings::Settings;

use crate::host::{Network, Storage};
use crate::library::{GraphBuilder, Library};
use crate::models::{EMBEDDER_ID, Judge, Models};
use crate::record::History;
use crate::sources::{LinkHost, Pace};
use crate::trace::Trace;
use checks::cache::Cache;
use deliberations::Deliberations;
use jobs::account::Account;
use jobs::recent::Recent;
use jobs::remembering::Remembering;
use jobs::spending::{PaidCalls, Spending};
use jobs::tracing::Tracer;
use jobs::turns::Turns;
use privacy::Anonymiser;
use setup::llm::RecentLlm;

pub type Events<'a> = &'a dyn Fn(JobEvent);

/// Gives the models, that go with a judge.
pub type ModelsWith = Rc<dyn Fn(Judge) -> Rc<dyn Models>>;

/// What an engine runs on.
pub struct Host {
    pub network: Network,
    pub models: ModelsWith,
    pub model_storage: Rc<dyn Storage>,
    /// Holds recent results, and the LLMs' exam results.
    pub cache_storage: Rc<dyn Storage>,
    /// Holds what cannot be made again: history, pseudonyms and the count of paid calls.
    pub record_storage: Rc<dyn Storage>,
    pub library_storage: Option<Rc<dyn Storage>>,
    pub graphs: Rc<dyn GraphBuilder>,
    pub links: Rc<dyn LinkHost>,
}

/// Each folder lists its tasks in a table. Any number of them may run at once, each on a clone that
/// shares everything but its account.
#[derive(Clone)]
pub struct Engine {
    network: Network,
    links: Rc<dyn LinkHost>,
    pace: Rc<Pace>,
    models_with: ModelsWith,
    turns: Rc<Turns>,
    /// Each job that prepares the models holds it for reading.
    preparing: Rc<RwLock<()>>,
    model_storage: Rc<dyn Storage>,
    cache_storage: Rc<dyn Storage>,
    cache: Rc<Cache>,
    library: Option<Rc<Library>>,
    settings: Rc<RefCell<Rc<Settings>>>,
    llm: Rc<RefCell<Option<RecentLlm>>>,
    anonymiser: Rc<Anonymiser>,
    deliberations: Rc<Deliberations>,
    views: Rc<RefCell<Views>>,
    paid_calls: Rc<PaidCalls>,
    tracer: Rc<Tracer>,
    history: Rc<History>,
    record_storage: Rc<dyn Storage>,
    account: Rc<Account>,
}

/// The span on screen, by page and part.
type Views = Recent<(String, u32), (usize, usize)>;

impl Engine {
    pub fn new(host: Host) -> Self {
        let clock = host.network.clock.clone();
        let paid_calls = Rc::new(PaidCalls::new(host.record_storage.clone(), clock.clone()));
        Self {
            account: Rc::new(Account::new(paid_calls.clone(), Spending::default(), false, None)),
            tracer: Rc::new(Tracer::new(host.record_storage.clone())),
            paid_calls,
            history: Rc::new(History::new(host.record_storage.clone())),
            record_storage: host.record_storage.clone(),
            views: Rc::default(),
            anonymiser: Rc::new(Anonymiser::new(&host)),
            deliberations: Rc::default(),
            cache: Rc::new(Cache::new(host.cache_storage.clone(), clock.clone())),
            cache_storage: host.cache_storage,
            library: host
                .library_storage
                .map(|storage| Rc::new(Library::new(storage, clock, host.graphs, EMBEDDER_ID))),
            links: host.links,
            pace: Rc::default(),
            preparing: Rc::default(),
            models_with: host.models,
            turns: Turns::new(host.network.clock.clone()),
            network: host.network,
            model_storage: host.model_storage,
            settings: Rc::default(),
            llm: Rc::default(),
        }
    }

    /// A new job asks again whatever refused an earlier one, unless both are rows of a batch.
    fn for_job(&self, task: &str, is_private: bool, is_in_batch: bool) -> Self {
        let caps = self.settings().spending.unwrap_or_default();
        let trace = Trace::new(task, self.network.clock.now());
        let account = Rc::new(Account::new(self.paid_calls.clone(), caps, is_private, Some(trace)));
        let network = Network {
            ledger: account.clone(),
            refusals: if is_in_batch { self.network.refusals.clone() } else { Rc::default() },
            waits: Rc::default(),
            ..self.network.clone()
        };
        Self { network, account, ..self.clone() }
    }

    /// The models as one job sees them, with the judge that the settings choose.
    fn models(&self, urgent: bool) -> Rc<dyn Models> {
        self.models_with(self.settings().judge_size().into(), urgent)
    }

    fn models_with(&self, judge: Judge, urgent: bool) -> Rc<dyn Models> {
        Rc::new(Remembering::new(self.turns.models((self.models_with)(judge), urgent)))
    }

    fn today(&self) -> Date {
        self.network.clock.now().to_zoned(TimeZone::UTC).date()
    }

    fn settings(&self) -> Rc<Settings> {
        self.settings.borrow().clone()
    }
}
