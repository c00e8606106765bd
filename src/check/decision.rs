//! A person's ruling on a result.

use serde::{Deserialize, Serialize};

use crate::verdict::Verdict;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Decision {
    /// The person's own verdict. Absent if she approved the machine's.
    pub overruled_to: Option<Verdict>,
    pub reason: String,
    pub at: String,
}

impl Decision {
    /// The same verdict of hers, where the machine has said `then` and now says `now`.
    #[must_use]
    pub fn carried(&self, then: Verdict, now: Verdict) -> Self {
        let overruled_to = Some(self.overruled_to.unwrap_or(then)).filter(|&hers| hers != now);
        Self { overruled_to, ..self.clone() }
    }
}
