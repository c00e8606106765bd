//! Many servers answer for a page that is gone with status 200, and say so only in words.

use crate::library::Document;
use crate::text::WordSet;

/// A page with more text than this has something of its own to say.
const LONGEST_NOTICE: usize = 600;
/// Between "page" and what is wrong with it, as in "the page that you were looking for".
const MOST_WORDS_BETWEEN: usize = 6;
static PAGES: WordSet = WordSet::new("article content document file page post resource story url");
/// All that a headline such as "Oops! Error 404: that page could not be found" is made of.
static OF_A_NOTICE: WordSet = WordSet::new(
    "404 410 an are available be been can cannot can't could couldn't does doesn't error exist
    exists find for found has http is longer looking no not oops removed requested sorry that the
    this was we were whoops you you're",
);
const FAULTS: [&str; 8] = [
    "not found",
    "not be found",
    "n't be found",
    "not exist",
    "n't exist",
    "no longer exists",
    "no longer available",
    "has been removed",
];

pub fn says_it_is_missing(Document { title, text, .. }: &Document) -> bool {
    let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let headlines = title.split(['|', '–', '—', '·']).flat_map(|part| part.split(" - "));
    let is_short = text.len() <= LONGEST_NOTICE;
    headlines.chain([first_line]).any(|line| is_notice(&words_of(line), is_short))
        || (is_short && text.split(['.', '\n']).any(|line| tells_of_loss(&words_of(line))))
}

fn words_of(line: &str) -> Vec<String> {
    let line: String = line.chars().take(LONGEST_NOTICE).collect();
    let line = line.to_lowercase().replace('’', "'");
    let words = line.split(|c: char| !c.is_alphanumeric() && c != '\'');
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A long page that is called "HTTP 404" is about that status.
fn is_notice(words: &[String], is_short: bool) -> bool {
    let line = words.join(" ");
    words.iter().all(|word| OF_A_NOTICE.has(word) || PAGES.has(word))
        && (tells_of_loss(words)
            || line.ends_with("not found")
            || (is_short && line.contains("404")))
}

fn tells_of_loss(words: &[String]) -> bool {
    let is_lost = |at: usize| {
        // A file or a document that is missing can be news.
        let is_this_page = words[at] == "page" || words[..at].last().is_some_and(|it| it == "this");
        let after = words[at + 1..].iter().take(MOST_WORDS_BETWEEN + 3);
        let after = after.take_while(|word| OF_A_NOTICE.has(word)).cloned().collect::<Vec<_>>();
        let (before, after) = (words[..at].join(" "), after.join(" "));
        let is_sought =
            ["t find the", "t find that", "t find this"].iter().any(|it| before.ends_with(it));
        (is_this_page || after.contains("you"))
            && (is_sought || FAULTS.iter().any(|fault| after.contains(fault)))
    };
    (0..words.len()).any(|at| PAGES.has(&words[at]) && is_lost(at))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_missing(title: &str, text: &str) -> bool {
        says_it_is_missing(&Document {
            title: title.into(),
            text: text.into(),
            ..Document::default()
        })
    }

    #[test]
    fn a_notice_that_the_page_is_gone_is_told_from_news_of_something_missing() {
        let long = "Most read: fares rise in Osk. ".repeat(40);
        for (title, text) in [
            ("Page not found | Osk Courier", long.as_str()),
            ("Osk Courier - 404 Not Found", &long),
            ("Osk Courier", "# Oops! That page can’t be found.\n\nTry a search."),
            ("Osk Courier", "Sorry, we couldn't find the page you were looking for."),
            ("Osk Courier", "Home\n\nThe article you requested is no longer available."),
            ("Error 404", "Go back to the front page."),
        ] {
            assert!(is_missing(title, text), "{title}: {text}");
        }
        for (title, text) in [
            ("Missing hiker not found", "The hiker was not found on Monday."),
            ("Audit", "The file could not be found, the auditor said."),
            ("HTTP 404 - Encyclopedia", long.as_str()),
            ("Why you see “page not found”", &long),
            ("Route 404", "Bus 404 runs to Osk."),
        ] {
            assert!(!is_missing(title, text), "{title}: {text}");
        }
    }
}
