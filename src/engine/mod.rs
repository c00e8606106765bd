//! The public face of the core: settings, jobs and their events.

mod auditing;
mod browsing;
mod cache;
mod check_request;
mod checking;
mod claims;
mod endpoints;
mod event;
mod requests;
mod settings;
mod setup;
mod shelving;
mod tasks;
mod transfer;
mod turns;
#[cfg(test)]
mod typescript;

use std::cell::RefCell;
use std::rc::Rc;

pub use event::JobEvent;
pub use settings::Settings;

use crate::host::{Network, Storage};
use crate::library::{GraphBuilder, Library};
use crate::models::{EMBEDDER_ID, Models};
use crate::sources::LinkHost;
use cache::Cache;
use setup::RecentLlm;
use turns::Turns;

pub type Events<'a> = &'a dyn Fn(JobEvent);

/// What an engine runs on.
pub struct Host {
    pub network: Network,
    pub models: Rc<dyn Models>,
    pub model_storage: Rc<dyn Storage>,
    /// Holds recent results, and the LLMs' exam results.
    pub cache_storage: Rc<dyn Storage>,
    pub library_storage: Option<Rc<dyn Storage>>,
    pub graphs: Rc<dyn GraphBuilder>,
    pub links: Rc<dyn LinkHost>,
}

/// Its tasks are listed in `tasks.rs`. Any number of them may run at once.
pub struct Engine {
    network: Network,
    links: Rc<dyn LinkHost>,
    turns: Rc<Turns>,
    model_storage: Rc<dyn Storage>,
    cache_storage: Rc<dyn Storage>,
    cache: Cache,
    library: Option<Rc<Library>>,
    settings: RefCell<Rc<Settings>>,
    llm: RefCell<Option<RecentLlm>>,
}

impl Engine {
    pub fn new(host: Host) -> Self {
        let clock = host.network.clock.clone();
        Self {
            cache: Cache::new(host.cache_storage.clone(), clock.clone()),
            cache_storage: host.cache_storage,
            library: host
                .library_storage
                .map(|storage| Rc::new(Library::new(storage, clock, host.graphs, EMBEDDER_ID))),
            network: host.network,
            links: host.links,
            turns: Turns::new(host.models),
            model_storage: host.model_storage,
            settings: RefCell::default(),
            llm: RefCell::default(),
        }
    }

    fn settings(&self) -> Rc<Settings> {
        self.settings.borrow().clone()
    }
}
