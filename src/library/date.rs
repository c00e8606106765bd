//! A document's date: `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.

use jiff::civil::Date;

use crate::host::{Failure, FailureKind, Result};

pub(super) const DATE_ADVICE: &str = "Write it as YYYY, YYYY-MM or YYYY-MM-DD.";

/// Says why a date that the user gave cannot be used.
pub fn validate_date(date: &str) -> Result<()> {
    let message = format!("“{}” is not a date.", date.chars().take(40).collect::<String>());
    is_date(date)
        .then_some(())
        .ok_or_else(|| Failure::new(FailureKind::Input, message, DATE_ADVICE))
}

pub(super) fn is_date(date: &str) -> bool {
    let missing = match date.len() {
        4 => "-01-01",
        7 => "-01",
        _ => "",
    };
    let whole = format!("{date}{missing}");
    whole.parse::<Date>().is_ok_and(|parsed| parsed.to_string() == whole)
}
