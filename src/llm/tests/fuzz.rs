use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::host::fuzzing::{config, damage, is_named, text_of};

const PROVIDERS: &[Provider] = &[Provider::OpenaiCompatible, Provider::Anthropic, Provider::Ollama];
const CHATTER: &str = "Sure|```|```json|verdict|[0-9]{1,3}|\\[|\\]";
const BROKEN: &str =
    r#"\{|\}|\[|\]|"verdict":|"quote":|"false"|"TRUE"|null|,|</?think>|```|\\u[0-9d]{4}"#;

/// Whatever comes, it ends soon, and a failure has a name and does not give the key away.
fn outcome(provider: Provider, reply: Response) -> Result<Answer> {
    let server = scripted([reply]);
    let outcome = ask(&llm(provider, &server));
    assert!(server.requests.borrow().len() < 12);
    if let Err(failure) = &outcome {
        assert!(is_named(failure) && !format!("{failure:?}").contains(KEY), "{failure:?}");
    }
    outcome
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn the_answer_is_found_among_any_chatter(before in text_of(CHATTER), after in text_of(CHATTER)) {
        let text = format!("{}{ANSWER}{}", before.replace('{', ""), after.replace('{', ""));
        prop_assert_eq!(outcome(Provider::Ollama, says(Provider::Ollama, &text)), answer());
    }

    #[test]
    fn no_answer_is_made_up(provider in select(PROVIDERS), text in text_of(BROKEN)) {
        let is_answer = outcome(provider, says(provider, &text)).is_ok();
        prop_assert!(!is_answer || text.contains("\"verdict\":") && text.contains("\"quote\":"));
    }

    #[test]
    fn a_damaged_reply_is_read_or_named(provider in select(PROVIDERS), damage in damage()) {
        let sound = says(provider, ANSWER);
        for body in damage.to_file(&sound.body) {
            drop(outcome(provider, Response { body, ..sound.clone() }));
        }
    }

    #[test]
    fn any_error_is_named(
        provider in select(PROVIDERS),
        status in select(&[400_u16, 401, 402, 403, 404, 413, 429, 500, 529][..]),
        words in text_of("try again in|retry in|[0-9]{1,25}|[.smh]|ms|tokens|context length|max_tokens|maximum|limit|requested|schema|per day"),
        wait in "[0-9]{1,25}|-1|1e308|NaN|soon",
    ) {
        let headers = vec![("retry-after".to_owned(), wait)];
        let reply = Response { headers, ..error(status, "", &format!("{words} {KEY}")) };
        prop_assert!(outcome(provider, reply).is_err());
    }
}
