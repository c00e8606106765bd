use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Expert {
    Engineering,
    Finance,
    Policy,
    Academia,
    Industry,
}

pub struct Field {
    pub name: &'static str,
    /// What the expert attends to.
    pub angle: &'static str,
    /// Words that mark a sentence as this expert's business.
    pub cues: &'static str,
}

impl Expert {
    pub const ALL: [Self; 5] =
        [Self::Engineering, Self::Finance, Self::Policy, Self::Academia, Self::Industry];

    pub fn name(self) -> &'static str {
        self.field().name
    }

    pub(super) fn field(self) -> Field {
        let (name, angle, cues) = match self {
            Self::Engineering => (
                "Engineering",
                "design, construction, technology, performance, reliability and safety",
                "engineer*|design*|built|build*|construct*|technolog*|technical|capacity|efficien*|reliab*|safety|maintenance|repair*|infrastructure|install*|completed|equipment|metres|meters",
            ),
            Self::Finance => (
                "Finance",
                "costs, prices, funding, investment, debt and financial risk",
                "cost*|price*|fund*|invest*|debt|borrow*|loan*|budget*|revenue*|profit*|paid|pay|spend*|spent|financ*|econom*|fare|fares|income|subsid*|cheap*|expensive",
            ),
            Self::Policy => (
                "Policy",
                "government decisions, law, regulation and public interest",
                "government*|council*|law|laws|legal*|regulat*|polic*|vote*|parliament*|congress|minist*|mayor|treaty|agreement|ban|banned|legislat*|court|mandate*|permit*",
            ),
            Self::Academia => (
                "Academia",
                "scientific research, studies, data, methods and their limits",
                "stud*|research*|scien*|evidence|data|survey*|census|analys*|estimate*|experiment*|observ*|measure*|models|universit*|journal|review*|findings",
            ),
            Self::Industry => (
                "Industry",
                "companies, markets, customers, supply chains and jobs",
                "compan*|industr*|market*|business*|customer*|passenger*|supplier*|supply|demand|manufactur*|production|employ*|jobs|worker*|operator*|commercial*|trade|cargo|sales|fleet",
            ),
        };
        Field { name, angle, cues }
    }

    /// Of its nth claim, from 1.
    pub(super) fn claim_id(self, number: usize) -> String {
        format!("{}-{number}", self.field().name.to_lowercase())
    }
}
