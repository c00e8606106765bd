//! Checks every sentence of a draft against the story's own sources, as a copy desk does.

mod report;

pub use report::{
    Change, DraftReport, Finding, Kind, Outcome, Ruling, RulingAction, Sentence, SignOff,
    StorySource,
};
