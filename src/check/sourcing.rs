//! What a TRUE or a FALSE rests on, in one line: how many independent sources, and of what kind.

use crate::audit::Citation;
use crate::provenance::{Fact, SourceKind};
use crate::retrieve::{Excerpt, Place, independent_sources, origins};
use crate::verdict::{Decider, Verdict};

const NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// Who reads the line. The public is not told where the user keeps a text.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    User,
    Public,
}

/// Such as "Two independent sources: an official site and a news report". UNCERTAIN has none.
pub fn sourcing<'a>(
    verdict: Verdict,
    citations: impl IntoIterator<Item = &'a Citation>,
    audience: Audience,
) -> Option<String> {
    let basis: Vec<_> = citations.into_iter().filter(|cited| cited.holds()).collect();
    if verdict == Verdict::Uncertain || basis.is_empty() {
        return None;
    }
    let quotes: Vec<_> = basis.iter().map(|cited| &cited.excerpt).collect();
    let firsts = origins(&quotes).into_iter().enumerate().filter(|(place, origin)| place == origin);
    let kinds: Vec<_> = firsts.map(|(place, _)| Kind::of(quotes[place], audience)).collect();
    let count = match (kinds.len(), number(kinds.len())) {
        (1, one) => format!("{one} source"),
        (all, many) if all == each_enough(&basis) => format!("{many} independent sources"),
        (_, many) => format!("{many} sources taken together"),
    };
    Some(format!("{}{}{}", count[..1].to_uppercase(), &count[1..], described(&kinds)))
}

/// How many independent sources bear out the least covered part of the claim. What the judge had
/// to piece together from several counts once.
fn each_enough(basis: &[&Citation]) -> usize {
    let counts = |&(place, cited): &(usize, &&Citation)| {
        cited.decided_by == Decider::Llm
            || basis[..place].iter().all(|earlier| earlier.reading != cited.reading)
    };
    let behind = |part: &&Citation| {
        let counted = basis.iter().enumerate().filter(counts).map(|(_, cited)| cited);
        let on_it = counted.filter(|cited| cited.statement == part.statement);
        independent_sources(on_it.map(|cited| &cited.excerpt))
    };
    basis.iter().map(behind).min().unwrap_or(0)
}

fn number(count: usize) -> String {
    NUMBERS.get(count - 1).map_or(count.to_string(), |&word| word.to_owned())
}

#[derive(Clone, Copy, PartialEq)]
struct Kind {
    noun: &'static str,
    /// Where the user keeps it, reading on after the noun.
    place: &'static str,
}

impl Kind {
    fn of(quote: &Excerpt, audience: Audience) -> Option<Self> {
        let place = match quote.found_in {
            _ if audience == Audience::Public => "",
            _ if quote.in_library => " in your library",
            Some(Place::Given) => " that you gave",
            Some(Place::OwnServer) => " on your server",
            _ => "",
        };
        let noun = quote.profile.as_ref().and_then(|profile| {
            let is_official = profile.facts.iter().any(|fact| fact.label == Fact::JURISDICTION);
            Some(match profile.kind? {
                SourceKind::PrimaryRecord if is_official => "official page",
                SourceKind::PrimaryRecord => "primary record",
                SourceKind::PeerReviewed => "journal article",
                SourceKind::Preprint => "preprint",
                SourceKind::News => "news report",
                SourceKind::ReferenceWork => "reference work",
                SourceKind::PressRelease => "press release",
                SourceKind::FactCheck => "fact-check",
            })
        });
        Some(Self { noun: noun.or((!place.is_empty()).then_some("document"))?, place })
    }

    fn counted(self, count: usize, all: usize) -> String {
        let Self { noun, place } = self;
        match count {
            1 if noun.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {noun}{place}"),
            1 => format!("a {noun}{place}"),
            _ if count == all => format!("{noun}s{place}"),
            _ => format!("{} {noun}s{place}", number(count)),
        }
    }
}

/// What follows the count. Nothing is said of a source whose kind is unknown.
fn described(kinds: &[Option<Kind>]) -> String {
    let mut phrases: Vec<String> = Vec::new();
    for kind in kinds.iter().flatten() {
        let count = kinds.iter().filter(|other| **other == Some(*kind)).count();
        let phrase = kind.counted(count, kinds.len());
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    let lead = if kinds.contains(&None) { ", including" } else { ":" };
    match phrases.split_last() {
        None => String::new(),
        Some((only, [])) => format!("{lead} {only}"),
        Some((last, others)) => format!("{lead} {} and {last}", others.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::provenance::SourceProfile;
    use crate::verdict::{Stance, Status};
    use SourceKind::{News, Preprint, PrimaryRecord};

    fn cited(site: &str, kind: Option<SourceKind>) -> Citation {
        let excerpt = Excerpt {
            doc_id: site.into(),
            quote: site.into(),
            link: Some(format!("https://{site}.example/")),
            profile: Some(SourceProfile { kind, ..SourceProfile::default() }),
            ..Excerpt::default()
        };
        Citation {
            excerpt,
            status: Status::Supported,
            reading: site.into(),
            decided_by: Decider::Judge,
            ..Citation::unread(None, None, Stance::Supports)
        }
    }

    fn line(citations: &[Citation]) -> String {
        sourcing(Verdict::True, citations, Audience::User).unwrap()
    }

    #[test]
    fn it_names_the_kinds_that_are_known() {
        let (post, herald) = (cited("post", Some(News)), cited("herald", Some(News)));
        let mut office = cited("office", Some(PrimaryRecord));
        let place = Fact { label: Fact::JURISDICTION.into(), value: None, from: String::new() };
        office.excerpt.profile.as_mut().unwrap().facts.push(place);
        assert_eq!(line(&[cited("blog", None)]), "One source");
        assert_eq!(line(&[post.clone(), herald.clone()]), "Two independent sources: news reports");
        assert_eq!(
            line(&[office, post.clone(), herald]),
            "Three independent sources: an official page and two news reports"
        );
        assert_eq!(
            line(&[cited("blog", None), post]),
            "Two independent sources, including a news report"
        );
    }

    #[test]
    fn copies_and_failed_quotes_are_not_counted() {
        let mut copy = cited("mirror", Some(News));
        copy.excerpt.quote = "post".into();
        let weak = Citation { status: Status::Weak, ..cited("herald", Some(News)) };
        let citations = [cited("post", Some(News)), copy, weak];
        assert_eq!(line(&citations), "One source: a news report");
        assert_eq!(sourcing(Verdict::Uncertain, &citations, Audience::User), None);
    }

    #[test]
    fn sources_that_need_each_other_are_not_called_independent() {
        let other_part = Citation { statement: "Its other half.".into(), ..cited("blog", None) };
        let same_reading = Citation { reading: "post".into(), ..cited("blog", None) };
        for second in [other_part, same_reading] {
            assert_eq!(line(&[cited("post", None), second]), "Two sources taken together");
        }
    }

    #[test]
    fn only_the_user_is_told_where_she_keeps_a_text() {
        let mut citations = [cited("archive", Some(Preprint)), cited("minutes", None)];
        citations.iter_mut().for_each(|cited| cited.excerpt.in_library = true);
        assert_eq!(line(&citations[1..]), "One source: a document in your library");
        assert_eq!(
            sourcing(Verdict::False, &citations, Audience::Public).unwrap(),
            "Two independent sources, including a preprint"
        );
    }
}
