//! The check of a draft, and the desk's rulings on it.

pub(crate) mod check;
pub(crate) mod request;
pub(crate) mod stories;
