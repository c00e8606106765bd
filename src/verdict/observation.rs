//! What each rule of the audit can find.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Observation {
    pub rule: Rule,
    #[serde(flatten)]
    pub outcome: Outcome,
    pub force: Force,
}

impl Observation {
    pub fn of(rule: Rule, force: Force, objection: Option<Objection>) -> Self {
        let passed = Outcome::Pass { matches: Vec::new() };
        let outcome = objection.map_or(passed, |objection| Outcome::Fail { objection });
        Self { rule, outcome, force }
    }

    pub fn not_run(rule: Rule) -> Self {
        Self { rule, outcome: Outcome::NotRun, force: Force::Advisory }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RuleOutcome"))]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Outcome {
    Pass {
        /// The statement's figures that pass without being the source's own, each with the
        /// source's figure that it fits, if it was not worked out.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<(String, Option<String>)>>", optional))]
        matches: Vec<(String, Option<String>)>,
    },
    Fail {
        objection: Objection,
    },
    NotRun,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Force {
    /// Code can prove it, and no model overrules it.
    Binding,
    /// A guess. It vetoes the judge, and advises an LLM in good standing.
    Advisory,
}

/// In the order in which their objections are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Quote,
    Source,
    Orders,
    Subject,
    Figures,
    Names,
    Quotation,
    Period,
    Arithmetic,
    Debunk,
    Hearsay,
    Dates,
    Relevance,
    Grounding,
}

impl Rule {
    pub fn step(self) -> Step {
        match self {
            Self::Quote | Self::Source | Self::Orders => Step::Quote,
            Self::Subject | Self::Figures | Self::Names | Self::Quotation | Self::Period => {
                Step::Specifics
            }
            Self::Arithmetic => Step::Arithmetic,
            Self::Debunk | Self::Hearsay | Self::Dates | Self::Relevance => Step::Meaning,
            Self::Grounding => Step::Grounding,
        }
    }

    /// Its objection is that the source only repeats the statement.
    pub fn is_on_hearsay(self) -> bool {
        matches!(self, Self::Debunk | Self::Hearsay)
    }
}

/// The rules, as a reader is shown them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// The passage exists, the quote stands in it, and the source can be cited.
    Quote,
    /// Names, numbers and dates are in the source.
    Specifics,
    /// Derived numbers recompute.
    Arithmetic,
    /// The source means it, with its hedges, scope and speaker.
    Meaning,
    /// Nothing rests on general knowledge.
    Grounding,
}

/// `claimed` is in the statement's words, and `given` in the source's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Objection {
    NeverRetrieved,
    NoLongerThere,
    NotInPassage,
    NotQuoted,
    VoidSource {
        because: String,
    },
    GivesOrders,
    Unticked,
    /// This word of the quote was recognised in a picture with doubt.
    MayBeMisread {
        word: String,
    },
    UnnamedSubject {
        words: String,
    },
    FigureDiffers {
        claimed: String,
        given: String,
    },
    FigureNear {
        claimed: String,
        given: String,
    },
    FigureAbsent {
        claimed: String,
    },
    /// The source has amounts, but none of this kind.
    FigureUnlike {
        claimed: String,
    },
    NameAbsent {
        name: String,
    },
    OtherSubject {
        name: String,
    },
    FigureOfAnother {
        name: String,
    },
    Misquoted {
        given: Option<String>,
    },
    /// Either they or the quotation may be wrong.
    CaptionsDiffer,
    /// The source gives the quoted words to this person.
    OtherSpeaker {
        name: String,
    },
    /// Some detail of a draft is not as the source has it.
    Differs {
        claimed: String,
        given: Option<String>,
    },
    NotFound {
        claimed: String,
    },
    OtherPeriod {
        claimed: String,
        given: Option<String>,
    },
    DoesNotRecompute {
        claimed: String,
        unlike: Option<[String; 2]>,
    },
    Debunked,
    Hearsay,
    /// A source that differs is undated, or from another time.
    MayHaveChanged {
        as_of: String,
        dated: Option<String>,
    },
    /// A source that agrees is too old.
    Stale {
        as_of: String,
        dated: String,
    },
    OffTopic,
    FromMemory,

    // The rest come from the policy.
    JudgeDisagrees,
    JudgeUnsure,
    /// It is from another time, and the judge does not find that it bears on the statement.
    OtherTime,
    CriticObjects {
        model: String,
        words: String,
    },
    LlmUnsure {
        model: String,
    },
    NoStanding {
        model: String,
        standing: Standing,
    },
    NeedsSecondSite,
    OnlyRepeats,
    Rumoured,
    Uncorroborated,
    NotAudited,
    OnlyLeans,
    TooLight {
        title: String,
        because: String,
    },
    OnlyPart,
    /// The judge accepts it, and the LLM that decides does not.
    LlmDiffers {
        model: String,
    },
}

/// Whether an LLM may decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LlmStanding"))]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Good,
    FailedExam,
    FailedSpotCheck,
}
