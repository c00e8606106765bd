//! Checks every sentence of a draft against the story's own sources, as a copy desk does.

mod arithmetic;
mod by_llm;
mod checker;
mod consistency;
mod dates;
mod desk;
mod direction;
mod docket;
mod figures;
mod hedges;
mod lines;
mod meaning;
mod mention;
mod names;
mod note;
mod period;
mod quotations;
mod ranks;
mod report;
mod revision;
mod search;
mod statement;
#[cfg(test)]
mod tests;
mod titles;

pub use checker::{DraftChecker, Story};
pub use desk::DeskAction;
pub use report::{
    Change, DraftReport, Finding, Kind, Outcome, Ruling, RulingAction, Sentence, SignOff,
    StorySource,
};
pub use statement::sentence_spans;
