//! Checks every sentence of a draft against the story's own sources, as a copy desk does.

mod desk;
mod report;

pub use desk::DeskAction;
pub use report::{
    Change, DraftReport, Finding, Kind, Outcome, Ruling, RulingAction, Sentence, SignOff,
    StorySource,
};
