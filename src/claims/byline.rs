//! The line that says who wrote a text and when. It has names and a date, and claims nothing.

use super::tokens::{Token, is_verb, tokens};
use crate::text::{WordSet, is_month};

const LONGEST_BYLINE: usize = 200;
/// Room for a post, such as "chief political correspondent".
const MOST_PLAIN_WORDS: usize = 3;
static CREDITS: WordSet = WordSet::new(
    "additional edited first last modified photo photograph photographs photos posted published
    reported reporting reviewed story updated words written",
);
static OF_TIME: WordSet = WordSet::new("a.m ago am hours min mins minute minutes p.m pm read");
static REACTIONS: WordSet = WordSet::new(
    "bookmarks comments like likes quotes replies reply repost reposts retweet retweets shares views",
);

/// The name, handle and age over a post, or the counts under it, as a screenshot has them.
fn is_frame_of_post(line: &str) -> bool {
    let is_figure = |word: &str| !word.starts_with(char::is_alphabetic);
    let is_reaction = |word: &str| REACTIONS.has(&word.to_lowercase());
    match line.split_once(" @") {
        Some((name, rest)) => {
            !name.split_whitespace().any(|word| word.starts_with(char::is_lowercase))
                && !line.ends_with(['.', '!'])
                && rest.split_whitespace().skip(1).all(|word| is_figure(word) || is_month(word))
        }
        None => {
            line.split_whitespace().any(is_reaction)
                && line.split_whitespace().all(|word| is_figure(word) || is_reaction(word))
        }
    }
}

pub fn is_byline(sentence: &str) -> bool {
    if sentence.len() > LONGEST_BYLINE {
        return false;
    }
    if is_frame_of_post(sentence) {
        return true;
    }
    let tokens = tokens(sentence);
    let credits = tokens.iter().take_while(|token| token.among(&CREDITS)).count();
    let rest = &tokens[credits..];
    let opens_like_one = match rest {
        [by, name, ..] if by.is(&["by"]) => name.is_name() || name.is(&["our"]),
        [next, after, ..] if credits > 0 && next.is(&[":", "on", "at"]) => {
            next.is(&[":"]) || after.is_time() || after.is_number()
        }
        [next, ..] if credits > 0 => next.is_time() || next.is_number(),
        _ => rest.iter().any(|token| token.is(&["·", "•"])) && rest.iter().any(Token::is_time),
    };
    let is_label = |token: &Token| token.among(&CREDITS) || token.among(&OF_TIME);
    let is_plain = |token: &&Token| {
        token.text.starts_with(char::is_lowercase) && !token.is_function_word() && !is_label(token)
    };
    opens_like_one
        && !(0..rest.len()).any(|at| is_verb(rest, at) && !is_label(&rest[at]))
        && rest.iter().filter(is_plain).count() <= MOST_PLAIN_WORDS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byline_is_told_from_a_sentence_that_opens_like_one() {
        for line in [
            "By Jane Okafor, 3 November 2026",
            "By Jane Okafor and Tom Reed, transport correspondents, in Port Ellery",
            "Written by Jane Okafor | Updated 14:05, 3 Nov 2026 | 4 min read",
            "Published on 3 November 2026, last updated 2 hours ago",
            "Jane Okafor · 3 November 2026",
            "Osk Watch @oskwatch - 3h",
            "Jane Okafor @jane_o · Nov 3, 2026",
            "312 Reposts 1.2K Likes",
        ] {
            assert!(is_byline(line), "{line}");
        }
        for line in [
            "By 2020, fares had doubled.",
            "By March 2020 the toll stood at 14.",
            "Written by Jane Austen, the novel sold 2 million copies.",
            "Published on 3 May 1932, the report was the first of its kind.",
            "Mayor @adareck raised fares by 8%",
            "Fares were raised by @adareck",
            "The post drew 312 reposts",
            "Last March the ferry carried 4,000 people.",
        ] {
            assert!(!is_byline(line), "{line}");
        }
    }
}
