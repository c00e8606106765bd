//! The citation form: `[Source: title | doc_id=… | chunk_id=… | year=…]`.

use std::ops::Range;

const LONGEST_TITLE: usize = 100;

/// What a model wrote of a source. Only the ids are believed, and only if they were handed out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reference {
    pub title: String,
    pub doc_id: String,
    pub chunk_id: String,
}

impl Reference {
    /// The title loses the marks of the form, so that it cannot pose as an id.
    pub fn written(&self, year: Option<&str>) -> String {
        let plain = self.title.replace(['[', ']', '|', '=', ':'], " ");
        let title = plain.split_whitespace().collect::<Vec<_>>().join(" ");
        let title: String = title.chars().take(LONGEST_TITLE).collect();
        let Self { doc_id, chunk_id, .. } = self;
        let year = year.unwrap_or("unknown");
        format!("[Source: {title} | doc_id={doc_id} | chunk_id={chunk_id} | year={year}]")
    }

    /// Forgives lost brackets, another order, other separators, quote marks and letter case.
    pub fn read(text: &str) -> Self {
        let lower = text.to_ascii_lowercase();
        let start = lower.find("source:").map_or(0, |at| at + "source:".len());
        let title = text[start..].split(['|', ']']).next().unwrap_or_default();
        let bare = lower.trim_matches(|c: char| !c.is_ascii_alphanumeric());
        let is_bare_id = bare.strip_prefix('c').is_some_and(|rest| rest.parse::<u32>().is_ok());
        Self {
            title: title.trim_matches(['[', ' ']).to_owned(),
            doc_id: value_of(&lower, "doc"),
            chunk_id: if is_bare_id { bare.to_owned() } else { value_of(&lower, "chunk") },
        }
    }
}

/// What follows the last `name_id=`, `name id:` or `name=`.
fn value_of(text: &str, name: &str) -> String {
    let value = |(at, _)| {
        let rest = text[at + name.len()..].trim_start_matches(['_', '-', ' ', '\\']);
        let rest = rest.strip_prefix("id").unwrap_or(rest).trim_start_matches([' ', '"', '\'']);
        let rest = rest.strip_prefix(['=', ':'])?.trim_start_matches([' ', '"', '\'', '`', '*']);
        rest.split(|c: char| !c.is_alphanumeric()).next()
    };
    text.rmatch_indices(name).find_map(value).unwrap_or_default().to_owned()
}

/// Prose without the references that stand in it, and those references.
pub fn split(prose: &str) -> (String, Vec<Reference>) {
    let (mut rest, mut kept, mut references) = (prose, String::new(), Vec::new());
    while let Some(span) = next_marker(rest) {
        kept += rest[..span.start].trim_end();
        references.push(Reference::read(&rest[span.clone()]));
        rest = &rest[span.end..];
    }
    kept += rest;
    (kept.split_whitespace().collect::<Vec<_>>().join(" "), references)
}

fn next_marker(text: &str) -> Option<Range<usize>> {
    let start = text.to_ascii_lowercase().find("[source:")?;
    Some(start..text[start..].find(']').map_or(text.len(), |end| start + end + 1))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_sloppy_reference_is_still_read() {
        for written in [
            "[Source: Tram report | doc_id=d2 | chunk_id=c14 | year=2025]",
            "Source: Tram report | CHUNK_ID = \"C14\" | Doc-ID: d2",
            "(Tram report, doc id=d2, chunk=c14; year=n.d.)",
            "[source: Tram report | doc\\_id=`d2` | chunk\\_id=**c14**",
        ] {
            let Reference { doc_id, chunk_id, .. } = Reference::read(written);
            assert_eq!([doc_id, chunk_id], ["d2", "c14"], "{written}");
        }
        assert_eq!(Reference::read("[c3]").chunk_id, "c3");
        assert_eq!(Reference::read("The chunky doctor's report").chunk_id, "");
    }

    #[test]
    fn references_are_taken_out_of_prose() {
        let (prose, found) = split("Fares fell [Source: A | doc_id=d1 | chunk_id=c2]. By 10%.");
        assert_eq!((prose.as_str(), found[0].chunk_id.as_str()), ("Fares fell. By 10%.", "c2"));
    }

    const PIECES: &str =
        r#"(\[Source:|\]|\||doc_id=|chunk_id=|chunk|doc: |year=|c7|d9|İ|"| |\PC{0,4}){0,24}"#;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 1000, ..ProptestConfig::default() })]

        #[test]
        fn any_text_can_be_read(text in PIECES) {
            let reference = Reference::read(&text);
            prop_assert!(text.to_ascii_lowercase().contains(&reference.chunk_id));
            let (prose, references) = split(&text);
            prop_assert_eq!(references.is_empty(), !text.to_ascii_lowercase().contains("[source:"));
            prop_assert!(prose.len() <= text.len());
        }

        #[test]
        fn no_title_can_change_the_ids(title in PIECES) {
            let reference = Reference { title, doc_id: "d1".into(), chunk_id: "c2".into() };
            let (prose, read) = split(&reference.written(Some("2020")));
            prop_assert_eq!((prose.as_str(), read.len()), ("", 1));
            prop_assert_eq!((read[0].doc_id.as_str(), read[0].chunk_id.as_str()), ("d1", "c2"));
        }
    }
}
