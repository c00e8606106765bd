use serde::{Deserialize, Serialize};

/// A way of weighing a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Lens {
    Empiricist,
    Philosopher,
    Economist,
    Historian,
    Humanist,
    ReligiousScholar,
}

pub struct Outlook {
    pub name: &'static str,
    pub asks: &'static str,
    /// In percent: logic, evidence quality, rebuttal strength, citation accuracy.
    pub weights: [f64; 4],
}

impl Lens {
    pub const USUAL: [Self; 2] = [Self::Empiricist, Self::Philosopher];

    pub fn name(self) -> &'static str {
        self.outlook().name
    }

    /// Citation accuracy weighs the same under all of them.
    pub(super) fn outlook(self) -> Outlook {
        let (name, asks, [logic, evidence, rebuttal]) = match self {
            Self::Empiricist => (
                "Empiricist",
                "Do measurements bear it out, and is a cause shown or only a correlation?",
                [20.0, 40.0, 15.0],
            ),
            Self::Philosopher => (
                "Philosopher",
                "Are the terms clear, the premises stated and the inferences valid?",
                [35.0, 15.0, 25.0],
            ),
            Self::Economist => (
                "Economist",
                "Are costs, incentives, trade-offs and alternatives counted?",
                [25.0, 30.0, 20.0],
            ),
            Self::Historian => (
                "Historian",
                "Are precedents apt, and sources read in their time and context?",
                [20.0, 35.0, 20.0],
            ),
            Self::Humanist => (
                "Humanist",
                "Who gains and who is harmed, in welfare, dignity and rights?",
                [30.0, 20.0, 25.0],
            ),
            Self::ReligiousScholar => (
                "Religious Scholar",
                "Are moral duties and traditions treated fairly, with no one faith assumed?",
                [30.0, 20.0, 25.0],
            ),
        };
        Outlook { name, asks, weights: [logic, evidence, rebuttal, 25.0] }
    }
}
