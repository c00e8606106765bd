//! How two figures compare.

/// How a source's amount or date bears on a claim's. The better agreement is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    Equal,
    /// Rounded, converted, or within the claim's bound.
    Fits,
    /// Too close or too vague to refute it, but no confirmation.
    Near,
    Differs,
    /// Not the same kind of thing.
    Unlike,
}
