mod catalogue;
mod durability;
mod format;
mod indexing;
mod model;
mod search;
mod splitting;
mod support;
