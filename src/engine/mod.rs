//! The public face of the core: settings, jobs and their events.

#[cfg(test)]
mod typescript;
