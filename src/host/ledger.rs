use async_trait::async_trait;

use super::Result;

/// Holds one job to account.
#[async_trait(?Send)]
pub trait Ledger {
    /// Comes before each call that costs money, and fails once a cap is reached.
    async fn charge(&self) -> Result<()>;
}

/// For work outside any job, such as a model's download.
pub struct NoLedger;

#[async_trait(?Send)]
impl Ledger for NoLedger {
    async fn charge(&self) -> Result<()> {
        Ok(())
    }
}
