use proptest::prelude::*;

use super::{run, sources};
use crate::deliberation::fakes::document;
use crate::draft::Outcome;
use crate::host::fuzzing::config;
use crate::text::byte_offset;
use crate::verdict::{Mark, mark};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "Ada Kearsley", "Tom Oke", "Östlund’s", "she", "said", "that", "according to", "the finance director", "ferries", "moorings",
    "rose", "fell", "from", "to", "by", "of", "and", "more than", "doubled", "the biggest", "second", "might", "£9.4m", "12,800",
    "27%", "0", "a third", "two weeks", "a month", "2023/24", "11 July", "Tuesday", "last year", "plan built on sand", "🌍", "\"",
    "“", "”", "'", "…", "[", "]", "(", ")", ",", ".", ":", "–", "\n", "\r\n\r\n", "Tom Oke:", "#",
];

fn text() -> impl Strategy<Value = String> {
    let piece = (proptest::sample::select(PIECES), proptest::sample::select(&[" ", " ", ""][..]));
    proptest::collection::vec(piece, 1..30)
        .prop_map(|all| all.into_iter().flat_map(|(piece, gap)| [piece, gap]).collect())
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_word_is_accounted_for(draft in text(), source in text()) {
        let mut sources = sources();
        sources.push(document("Notes", "2025-02-10", &source));
        let report = run(&draft, sources, None, None).unwrap();
        let at = |start, end| &draft[byte_offset(&draft, start).unwrap()..byte_offset(&draft, end).unwrap()];
        let covered: String = report.sentences.iter().map(|it| at(it.start, it.end)).collect();
        prop_assert_eq!(covered.split_whitespace().collect::<String>(), draft.split_whitespace().collect::<String>());
        for sentence in &report.sentences {
            prop_assert_eq!(mark(sentence.case.as_ref().unwrap()).0, sentence.status);
            prop_assert!(sentence.findings.iter().all(|it| at(it.start, it.end) == it.draft));
            let worst = sentence.findings.iter().map(|it| it.outcome).min();
            let expected = match sentence.status {
                Mark::Problem => Some(Outcome::Differs),
                Mark::Unconfirmed => Some(Outcome::NotFound),
                Mark::Confirmed => Some(Outcome::Agrees),
                _ => None,
            };
            prop_assert_eq!(worst, expected);
        }
    }
}
