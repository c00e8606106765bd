//! Checks every sentence of a draft against the story's own sources, as a copy desk does.

mod by_llm;
mod checker;
mod desk;
mod gathering;
mod lines;
mod meaning;
mod mention;
mod note;
mod observing;
mod other_languages;
mod people;
mod period;
mod report;
mod revision;
mod rules;
mod search;
mod sentence_case;
mod statement;
#[cfg(test)]
mod tests;

pub use checker::DraftChecker;
pub use desk::DeskAction;
pub use gathering::Story;
pub use report::{
    Change, DraftReport, Finding, Kind, Outcome, Ruling, RulingAction, Sentence, SignOff,
    StorySource,
};
pub use statement::sentence_spans;
