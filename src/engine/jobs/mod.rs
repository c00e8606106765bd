//! What every job has: events, its turn on the models, a count of paid calls and a trace.

pub(crate) mod account;
pub(crate) mod event;
pub(crate) mod recent;
pub(crate) mod remembering;
pub(crate) mod spending;
pub(crate) mod table;
pub(crate) mod tracing;
pub(crate) mod turns;
