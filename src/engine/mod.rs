//! The public face of the core: settings, jobs and their events.

mod event;
mod requests;
mod settings;
#[cfg(test)]
mod typescript;

pub use event::JobEvent;
pub use requests::{AddReport, CheckRequest, SetupInfo};
pub use settings::Settings;
