//! Two wordings, word for word.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Some words, and which of the two texts has them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WordRun"))]
pub struct Run {
    pub text: String,
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WordSide"))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Both,
    Draft,
    Source,
}

/// Each word is given as it is compared and as it is written.
pub fn difference(draft: &[(&str, &str)], source: &[(&str, &str)]) -> Vec<Run> {
    fn compared<'a>(words: &[(&'a str, &str)]) -> Vec<&'a str> {
        words.iter().map(|(plain, _)| *plain).collect()
    }
    let steps = capture_diff_slices(Algorithm::Myers, &compared(draft), &compared(source));
    let runs = steps.iter().flat_map(|step| match step.as_tag_tuple() {
        (DiffTag::Equal, ours, _) => vec![(Side::Both, &draft[ours])],
        (_, ours, theirs) => vec![(Side::Draft, &draft[ours]), (Side::Source, &source[theirs])],
    });
    let run = |(side, words): (Side, &[(&str, &str)])| {
        let text = words.iter().map(|(_, written)| *written).collect::<Vec<_>>().join(" ");
        (!text.is_empty()).then_some(Run { text, side })
    };
    runs.filter_map(run).collect()
}
