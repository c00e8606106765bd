use futures::executor::block_on;
use serde_json::{Value, json};

use super::*;
use crate::host::fakes::{FakeServer, MemoryStorage, reply};
use crate::sources::CrossrefSettings;

const TODAY: Date = jiff::civil::date(2026, 6, 15);

fn at(url: &str, text: &str) -> Document {
    Document { id: url.into(), url: Some(url.into()), text: text.into(), ..Document::default() }
}

fn profile_by(profiler: &Profiler, document: &Document) -> Rc<SourceProfile> {
    block_on(profiler.profile(document, &Gate::default(), TODAY)).0
}

fn profile(document: &Document) -> Rc<SourceProfile> {
    profile_by(&Profiler::default(), document)
}

fn fact<'a>(profile: &'a SourceProfile, label: &str) -> Option<&'a str> {
    profile.facts.iter().find(|fact| fact.label == label).unwrap().value.as_deref()
}

fn with_crossref(status: u16, work: Value) -> (Profiler, Rc<FakeServer>) {
    let server = FakeServer::new(move |_| Ok(reply(status, json!({"message": work}))));
    let crossref = Crossref::new(&CrossrefSettings::default(), &server.network()).unwrap();
    (Profiler::new(DomainList::default(), Some(crossref)), server)
}

fn notices(notices: &[(&str, u32)]) -> Value {
    let notice =
        |(kind, year): &(&str, u32)| json!({"type": kind, "updated": {"date-parts": [[year, 2]]}});
    json!({
        "DOI": "10.1234/nests", "type": "journal-article", "title": ["Heron nests on the Osk"],
        "funder": [{"name": "Osk Bird Fund"}], "updated-by": notices.iter().map(notice).collect::<Value>(),
    })
}

#[test]
fn the_address_tells_the_kind_and_the_jurisdiction() {
    for (url, kind, jurisdiction, level) in [
        (
            "https://www.ca9.uscourts.gov/a",
            "Primary record",
            "United States",
            Some("Federal court of appeals"),
        ),
        ("https://dot.ca.gov/a", "Primary record", "United States, CA", Some("State government")),
        ("https://www.va.gov/a", "Primary record", "United States", Some("Federal government")),
        ("https://www.gov.uk/a", "Primary record", "United Kingdom", Some("National government")),
        ("https://www.leeds.gov.uk/a", "Primary record", "United Kingdom", None),
        (
            "https://www.epa.gov/newsreleases/a",
            "Press release",
            "United States",
            Some("Federal government"),
        ),
    ] {
        let profile = profile(&at(url, "Text."));
        let found = ["Kind", "Jurisdiction", "Level"].map(|label| fact(&profile, label));
        assert_eq!(found, [Some(kind), Some(jurisdiction), level], "{url}");
    }
    for url in [
        "https://gov.uk.example.org/",
        "https://notarxiv.org/",
        "https://pubmed.ncbi.nlm.nih.gov/1",
    ] {
        let profile = profile(&at(url, "Text."));
        assert_eq!(
            (fact(&profile, "Kind"), fact(&profile, "Age"), profile.weight),
            (None, None, 1.0)
        );
    }
}

#[test]
fn an_age_is_no_finer_than_its_date() {
    for (date, age) in [("2026-06-14", "1 day"), ("2026-01", "5 months"), ("2019", "About 7 years")]
    {
        let profile = profile(&Document { date: Some(date.into()), ..Document::default() });
        assert_eq!(fact(&profile, "Age"), Some(&*format!("{age} ({date})")));
    }
}

#[test]
fn crossref_gives_retractions_corrections_and_funders() {
    let paper = at("https://journal.example.org/doi/10.1234/Nests/full", "Text.");
    for (record, weight) in [
        (&[("correction", 2019), ("retraction", 2020), ("retraction", 2020)][..], 0.0),
        (&[("retraction", 2020), ("reinstatement", 2021)], 1.25),
        (&[("expression_of_concern", 2020)], 0.4),
        (&[("correction", 2019)], 1.25),
    ] {
        let (profiler, server) = with_crossref(200, notices(record));
        profile_by(&profiler, &paper);
        let profile = profile_by(&profiler, &paper);
        assert_eq!(
            (profile.weight, fact(&profile, Fact::FUNDING)),
            (weight, Some("Osk Bird Fund"))
        );
        let asked: Vec<_> =
            server.requests.take().into_iter().map(|it| it.url.to_string()).collect();
        assert_eq!(asked, ["https://api.crossref.org/works/10.1234%2Fnests"]);
    }
}

#[test]
fn a_failed_look_up_is_unknown_and_never_a_clean_record() {
    let paper = at("https://doi.org/10.1234/nests", "Text.");
    for (status, fails) in [(404, false), (500, true), (200, true)] {
        let profiler = with_crossref(status, json!({})).0;
        let (profile, failure) = block_on(profiler.profile(&paper, &Gate::default(), TODAY));
        assert_eq!(
            (fact(&profile, "Retractions and corrections"), failure.is_some()),
            (None, fails)
        );
    }
}

#[test]
fn a_printed_doi_counts_only_for_the_paper_itself() {
    for (opening, is_retracted) in [("Heron nests on the Osk", true), ("Why journals fail", false)]
    {
        let text = format!("{opening}\n\nSee https://doi.org/10.1234/nests.");
        let pdf = Document { text, page_starts: Some(vec![0]), ..Document::default() };
        let profiler = with_crossref(200, notices(&[("retraction", 2020)])).0;
        assert_eq!(profile_by(&profiler, &pdf).is_retracted, is_retracted);
    }
    let titled = |title: &str| profile(&Document { title: title.into(), ..Document::default() });
    assert!(titled("RETRACTED: Heron nests").is_retracted);
    assert!(!titled("Retracted papers: a survey").is_retracted);
}

#[test]
fn funding_and_conflicts_are_read_from_the_text() {
    let text = "Herons nest in trees. This study was funded by Osk Mining.\n\n## Competing interests\n\nOne author holds shares.";
    let profile = profile(&at("https://example.org/", text));
    assert_eq!(fact(&profile, Fact::FUNDING), Some("This study was funded by Osk Mining."));
    assert_eq!(fact(&profile, Fact::CONFLICTS), Some("One author holds shares."));
}

#[test]
fn copies_of_a_wire_story_are_known_by_their_credit_or_their_words() {
    let story = "Osk council cut bus fares by a tenth on Monday. Ferry tickets will cost four pounds from next June. Drivers began a second week of strikes over night pay.";
    let of = |text: &str| profile(&at("https://example.org/", text));
    assert!(
        of("OSK (Reuters) - Fares fell.")
            .is_same_story(&of("OSK, May 2 (Reuters) — Tickets are cheaper."))
    );
    assert!(of(story).is_same_story(&of(&format!(
        "Our partners in the capital sent this long report today. {story}"
    ))));
    assert!(!of(story).is_same_story(&of("Osk council cut bus fares by a tenth on Monday. We asked ten passengers what they made of the change.")));
}

#[test]
fn the_list_takes_pasted_addresses_and_refuses_a_bad_file_whole() {
    let storage = MemoryStorage::default();
    let import = |file: Value| {
        block_on(async {
            DomainList::change(&storage, DomainList::parse(&file.to_string())?.domains).await
        })
    };
    let list = import(json!({"version": 1, "domains": [
        {"domain": " https://WWW.Example.org/news ", "standing": "blocked"},
        {"domain": "*.data.example.org", "standing": "trusted", "owner": " Osk Trust "},
    ]}));
    let profiler = Profiler::new(list.clone().unwrap(), None);
    assert!(
        !profiler.admits(&at("https://blog.example.org/", ""))
            && profiler.admits(&at("https://anexample.org/", ""))
    );
    assert_eq!(profiler.blocked(), ["example.org"]);
    let trusted = profile_by(&profiler, &at("https://eu.data.example.org/", ""));
    assert_eq!((trusted.weight, fact(&trusted, "Owner")), (1.5, Some("Osk Trust")));

    for (domains, cause) in [
        (json!([{"domain": "a.org", "standing": "trusted"}, {"domain": "two words"}]), "two words"),
        (json!([{"domain": "a.org", "standing": "banned"}]), "banned"),
        (json!([{"domain": "a.org", "stnding": "blocked"}]), "stnding"),
    ] {
        assert!(
            import(json!({"version": 1, "domains": domains})).unwrap_err().message.contains(cause)
        );
    }
    assert!(import(json!({"version": 2})).unwrap_err().message.contains("later version"));
    assert_eq!(block_on(DomainList::load(&storage)), list);
    assert_eq!(
        import(json!({"version": 1, "domains": [{"domain": "example.org"}]}))
            .unwrap()
            .domains
            .len(),
        1
    );
}
