//! An article that examines a claim and finds against it repeats that claim in many forms, and its
//! ruling may stand further from them than the judge can read.

use crate::text::{Cues, Language};

const EXAMINING: [&str; 8] =
    ["claim", "fact check", "fact-check", "we rate", "our ruling", "viral", "rumo", "social media"];
const FINDING_AGAINST: &str = "false|falsely|not true|untrue|hoax|fake|fabricated|debunked|baseless|unfounded|is incorrect|is wrong|misleading|no evidence|half true|barely true|pants on fire|satire|satirical|exaggerat*";
const LONGEST_ARTICLE: usize = 40_000;
const BYTES_FOR_EACH_MENTION: usize = 2500;

/// Fewer signs are enough in a text that has the claim word for word.
pub fn is_debunk(document: &str, language: Language, repeats_the_claim: bool) -> bool {
    if document.len() > LONGEST_ARTICLE {
        return false;
    }
    let document = &language.gloss(document).text;
    let lower = document.to_lowercase();
    let mentions: usize = EXAMINING.iter().map(|cue| lower.matches(cue).count()).sum();
    match repeats_the_claim {
        true => mentions > 1 || (mentions > 0 && finds_against(document)),
        false => {
            mentions >= 2.max(document.len() / BYTES_FOR_EACH_MENTION) && finds_against(document)
        }
    }
}

pub fn finds_against(text: &str) -> bool {
    Cues::of(text).any(FINDING_AGAINST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_debunk_is_known_by_the_whole_article() {
        assert!(is_debunk(
            "A viral claim is about Osk. Osk banned bicycles. We asked around. We rate it False.",
            Language::ENGLISH,
            false
        ));
        assert!(!is_debunk(
            "Osk banned bicycles, after a false alarm. Cyclists may claim a refund.",
            Language::ENGLISH,
            false
        ));
    }
}
