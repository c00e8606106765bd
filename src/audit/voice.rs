//! Who is speaking. That someone said a thing is not that it is so.

use std::ops::Range;

use crate::text::{Cues, sentences, terms, words};

const SAYING: &str = "said|says|say|saying|told|stated|tweeted|argued|argues|according to|wrote that|writes that|posted that|declared that|warned that|warns that";
/// These report speech only beside a quotation: one also writes a novel, and posts a loss.
const SAYING_IF_QUOTED: &str = "wrote|writes|posted|declared|warned|warns|added|announced";
/// With these a writer keeps her distance from the words that she passes on.
const DISTANCING: &str = "claimed|claims that|claim that|claiming|claims to|alleg*|rumour*|rumor*|purport*|supposedly|reportedly|insist*|asserted|maintained that|maintains that|viral|myth that|belief that";
/// Their word on their own field is what a newsroom prints as fact.
const AUTHORITIES: &str = "police|official*|officer|agency|authorit*|bureau|office|department|ministry|court|judge|census|survey|study|studies|research*|scientist*|data|figures|statistics|report|records|audit*|analysis|institute|nasa|historian*|expert*|regulator*|commission";
const DENYING: &str = "is false|are false|was false|not true|untrue|hoax|fake|fabricated|debunked|baseless|unfounded|is incorrect|is wrong|false claim|falsely";
const HEDGING: &str = "might|could|possibl*|perhaps|potential*|suggest*|hint*|plan|plans|planned|planning|propos*|considering|intend*|expected to|aims to|hopes to|if|whether|associat*|linked|correlat*";
const CLAIMING: &str = "claim|claims|post|posts|message|headline";
const EXAMINING: [&str; 8] =
    ["claim", "fact check", "fact-check", "we rate", "our ruling", "viral", "rumo", "social media"];
const FINDING_AGAINST: &str =
    "false|misleading|no evidence|half true|barely true|pants on fire|satire|satirical|exaggerat*";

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// The source itself, or an authority that it cites.
    Own,
    /// Its own, with a "may" or a "plans to" that the statement lacks.
    Hedged,
    Hearsay,
    /// The source repeats the statement only to deny it.
    Denial,
}

/// In whose voice the source gives the statement: the voice of the sentence that is closest to it.
pub fn voice(statement: &str, source: &str) -> Voice {
    let spans = sentences(source);
    let Some(closest) = closest(statement, source, &spans) else { return Voice::Own };
    let (claim, sentence) = (Cues::of(statement), Cues::of(&source[spans[closest].clone()]));
    let is_spoken = sentence.any(SAYING) || source[spans[closest].clone()].starts_with(['"', '“']);
    let own = &source[spans[closest].clone()];
    // Whoever is told a thing does not vouch for it.
    let addressee = sentence
        .position("told|tells")
        .filter(|&at| sentence.position(AUTHORITIES).is_some_and(|it| it > at));
    let is_claimed = sentence.position("claim|claims").is_some_and(|at| {
        at == 0 || sentence.position("post|posts|video|message|users").is_some_and(|it| it < at)
    });
    let is_reported = sentence.any(DISTANCING)
        || is_claimed
        || is_only_raised(statement, own, closest + 1 < spans.len())
        || (is_spoken && (!sentence.any(AUTHORITIES) || addressee.is_some()));
    if is_attribution(statement) || claim.any(DISTANCING) || claim.any(DENYING) {
        return Voice::Own;
    }
    // A sentence that holds only a part of the statement does not set the voice of the whole.
    let (wanted, given): (Vec<_>, Vec<_>) =
        (terms(statement).collect(), terms(&source[spans[closest].clone()]).collect());
    if 2 * wanted.iter().filter(|term| given.contains(term)).count() < wanted.len() {
        return Voice::Own;
    }
    let with_sequel =
        Cues::of(&source[spans[closest].start..spans[(closest + 2).min(spans.len() - 1)].end]);
    match (is_reported || sentence.any(CLAIMING), with_sequel.any(DENYING)) {
        (true, true) => Voice::Denial,
        _ if is_reported => Voice::Hearsay,
        _ if is_hedged(&source[spans[closest].clone()]) && !is_hedged(statement) => Voice::Hedged,
        _ => Voice::Own,
    }
}

/// The sentence asks, supposes or rates the statement, by its form. A question's answer is the judge's to read.
fn is_only_raised(statement: &str, sentence: &str, has_sequel: bool) -> bool {
    let wanted: Vec<_> = terms(statement).collect();
    let holds_it = |clause: &str| {
        3 * wanted.iter().filter(|it| terms(clause).any(|term| term == **it)).count()
            >= 2 * wanted.len()
    };
    let is_condition = |clause: &str| {
        Cues::of(clause).position("if|whether|suppose|supposing|assuming|imagine|unless") == Some(0)
    };
    let bare = sentence.trim_end_matches(['.', '"', '”', ')', ' ']);
    let rating = bare
        .rsplit(['–', '—', ':', '|', '('])
        .next()
        .filter(|it| it.len() < bare.len() && words(it).count() <= 2);
    let prompt = bare.split_once(':').map(|(lead, _)| Cues::of(lead));
    (bare.ends_with('?') && !has_sequel && holds_it(bare))
        || (!Cues::of(statement).any("if|whether|unless")
            && bare.split(", ").any(|it| is_condition(it) && holds_it(it)))
        || rating.is_some_and(|it| Cues::of(it).any(FINDING_AGAINST))
        || prompt.is_some_and(|it| it.any("true or false|myth|fact or fiction"))
}

/// Cues ignore case, and "May" is a month.
pub fn is_hedged(sentence: &str) -> bool {
    sentence.contains(" may ") || Cues::of(sentence).any(HEDGING)
}

fn closest(statement: &str, source: &str, spans: &[Range<usize>]) -> Option<usize> {
    let wanted: Vec<_> = terms(statement).collect();
    let shared = |span: &Range<usize>| {
        terms(&source[span.clone()]).filter(|term| wanted.contains(term)).count()
    };
    (0..spans.len()).rev().max_by_key(|&index| shared(&spans[index]))
}

/// The words that a denial is about, without their "posts claim that".
pub fn denied_words<'a>(statement: &str, source: &'a str) -> &'a str {
    let spans = sentences(source);
    let sentence =
        closest(statement, source, &spans).map_or(source, |index| &source[spans[index].clone()]);
    let lead_end =
        [" that ", ": "].iter().filter_map(|link| Some(sentence.find(link)? + link.len())).min();
    let is_lead = |&end: &usize| {
        [SAYING, DISTANCING, CLAIMING, DENYING]
            .iter()
            .any(|cues| Cues::of(&sentence[..end]).any(cues))
    };
    &sentence[lead_end.filter(is_lead).unwrap_or(0)..]
}

/// An article that examines a claim and finds against it repeats that claim in many forms, and its
/// ruling may stand far from any of them.
pub fn is_debunk(document: &str) -> bool {
    const LONGEST_ARTICLE: usize = 40_000;
    const BYTES_FOR_EACH_MENTION: usize = 2500;
    if document.len() > LONGEST_ARTICLE {
        return false;
    }
    let lower = document.to_lowercase();
    let mentions: usize = EXAMINING.iter().map(|cue| lower.matches(cue).count()).sum();
    let cues = Cues::of(document);
    mentions >= 2.max(document.len() / BYTES_FOR_EACH_MENTION)
        && (cues.any(DENYING) || cues.any(FINDING_AGAINST))
}

pub fn denies(sentence: &str) -> bool {
    Cues::of(sentence).any(DENYING)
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

    #[test]
    fn a_debunk_is_known_by_the_whole_article() {
        assert!(is_debunk(
            "A viral claim is about Osk. Osk banned bicycles. We asked around. We rate it False."
        ));
        assert!(!is_debunk(
            "Osk banned bicycles, after a false alarm. Cyclists may claim a refund."
        ));
    }

    #[test]
    fn passing_words_on_is_not_vouching_for_them() {
        let statement = "The estuary is clean.";
        assert_eq!(voice(statement, "The estuary is clean. Its owner said nothing."), Voice::Own);
        assert_eq!(voice(statement, "The estuary is clean, the regulator said."), Voice::Own);
        for raised in [
            "If the estuary is clean, the oysters will return.",
            "Is the estuary clean?",
            "Fact or fiction: the estuary is clean.",
            "The estuary is clean – Misleading",
            "An angler told the regulator that the estuary is clean.",
        ] {
            assert_eq!(voice(statement, raised), Voice::Hearsay, "{raised}");
        }
        assert_eq!(voice(statement, "The estuary may be clean."), Voice::Hedged);
        assert_eq!(voice(statement, "The owner said that the estuary is clean."), Voice::Hearsay);
        assert_eq!(
            voice(statement, "Posts claim the estuary is clean. That is not true."),
            Voice::Denial
        );
        assert_eq!(
            voice(
                "The owner said the estuary is clean.",
                "The owner said that the estuary is clean."
            ),
            Voice::Own
        );
    }
}
