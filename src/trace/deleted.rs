//! What the user has deleted, and whether a trace still holds some of it. In doubt it does.

use std::collections::HashSet;

use serde_json::json;

use super::Trace;
use crate::privacy::{has_pseudonym, phrases};

pub enum Deleted {
    /// Claims, motions or questions, as JSON writes them.
    Subjects(Vec<String>),
    /// The phrases of some documents. One that was too short to have any could be in any prompt.
    Documents { phrases: HashSet<u64>, has_short: bool },
}

impl Deleted {
    pub fn subjects(subjects: &[String]) -> Self {
        let escaped = |subject: &String| {
            let quoted = json!(subject).to_string();
            quoted[1..quoted.len() - 1].to_owned()
        };
        Self::Subjects(subjects.iter().map(escaped).collect())
    }

    /// Takes each document's text, and that of its new version, which may be empty.
    pub fn documents(versions: impl Iterator<Item = [String; 2]>) -> Self {
        let (mut gone, mut has_short) = (HashSet::new(), false);
        for [old, new] in versions.map(|texts| texts.map(|text| phrases(&text))) {
            has_short |= old.is_empty();
            gone.extend(old.difference(&new));
        }
        Self::Documents { phrases: gone, has_short }
    }

    /// Takes a trace or a cached result, as it is stored.
    pub fn is_in(&self, stored: &[u8]) -> bool {
        match self {
            Self::Subjects(subjects) => {
                let stored = String::from_utf8_lossy(stored);
                subjects.iter().any(|subject| stored.contains(subject))
            }
            Self::Documents { phrases: gone, has_short } => {
                let Ok(trace) = serde_json::from_slice::<Trace>(stored) else { return true };
                // A prompt is JSON, in which a line break would run into the next word.
                let has_phrase = |text: &String| {
                    !phrases(&text.replace("\\n", " ").replace("\\t", " ")).is_disjoint(gone)
                };
                let exchanges = trace.spans.iter().filter_map(|span| span.exchange.as_ref());
                let mut sent = exchanges.flat_map(|it| [&it.prompt, &it.reply]);
                sent.any(|text| *has_short || has_pseudonym(text) || has_phrase(text))
                    || trace.spans.iter().filter_map(|span| span.subject.as_ref()).any(has_phrase)
            }
        }
    }
}
