//! How a sentence is put: as someone's speech, or with a hedge.

use crate::text::Cues;

const SAYING: &str = "said|says|say|saying|told|stated|tweeted|argued|argues|according to|wrote that|writes that|posted that|declared that|warned that|warns that";
/// These report speech only beside a quotation: one also writes a novel, and posts a loss.
const SAYING_IF_QUOTED: &str = "wrote|writes|posted|declared|warned|warns|added|announced";
const HEDGING: &str = "might|could|possibl*|perhaps|potential*|suggest*|hint*|plan|plans|planned|planning|propos*|considering|intend*|expected to|aims to|hopes to|if|whether|associat*|linked|correlat*";

/// Whether the statement reports that someone said something.
pub fn is_attribution(statement: &str) -> bool {
    let cues = Cues::of(statement);
    // A title in quote marks has no comma or colon to introduce it.
    let is_quoted =
        [": \"", ": “", ", \"", ", “", ",\"", ",”"].iter().any(|mark| statement.contains(mark));
    cues.any(SAYING)
        || (is_quoted && cues.any(SAYING_IF_QUOTED))
        || cues.any("announced that|claimed that|claims that|alleged that|insisted|denied")
}

/// Cues ignore case, and "May" is a month.
pub fn is_hedged(sentence: &str) -> bool {
    sentence.contains(" may ") || Cues::of(sentence).any(HEDGING)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_speech_is_an_attribution() {
        assert!(is_attribution("Halden wrote: \"The bridge is safe.\""));
        assert!(is_attribution("Halden wrote that the bridge is safe."));
        assert!(!is_attribution("Halden wrote \"Salt Road\" in 1990."));
        assert!(!is_attribution("The mill posted a loss."));
    }
}
