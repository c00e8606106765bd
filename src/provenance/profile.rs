use jiff::Unit;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::SourceKind;
use super::{DomainList, DomainNote, Standing, address, statements};
use crate::host::Failure;
use crate::library::Document;
use crate::sources::{Update, Work};
use crate::text::counted;

const YOUR_LIST: &str = "your list of domains";
const ITS_ADDRESS: &str = "its address";
const ITS_TEXT: &str = "its own text";
const CROSSREF: &str = "Crossref";

/// What is known of a cited source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SourceProfile {
    /// All of it in words, to be shown in this order.
    pub facts: Vec<Fact>,
    pub kind: Option<SourceKind>,
    pub domain: Option<String>,
    pub doi: Option<String>,
    pub is_retracted: bool,
    /// The news agency that it credits.
    pub agency: Option<String>,
    /// The user's own note on its domain.
    pub note: Option<DomainNote>,
    /// How much it counts, where 1 is an ordinary source and 0 is none.
    pub weight: f64,
    /// Why it has that weight, reading on after "because".
    pub weighed_because: String,
    /// Hashes of its sentences, by which its copies are known.
    pub story: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fact {
    /// Such as "Kind" or "Funding".
    pub label: String,
    /// Absent if it is unknown.
    pub value: Option<String>,
    /// Where the value comes from, or why there is none.
    pub from: String,
}

/// What came of asking Crossref. Each but the first has the DOI.
pub(super) enum Lookup {
    NoDoi,
    NotAsked(String),
    Unknown(String),
    Failed(String, Failure),
    Found(String, Work),
}

impl Default for SourceProfile {
    fn default() -> Self {
        Self {
            facts: Vec::new(),
            kind: None,
            domain: None,
            doi: None,
            is_retracted: false,
            agency: None,
            note: None,
            weight: 1.0,
            weighed_because: "nothing is known for or against it".to_owned(),
            story: String::new(),
        }
    }
}

impl Fact {
    pub const JURISDICTION: &str = "Jurisdiction";
    pub const FUNDING: &str = "Funding";
    pub const CONFLICTS: &str = "Stated conflicts";
}

impl SourceProfile {
    pub(super) fn of(
        document: &Document,
        domains: &DomainList,
        lookup: &Lookup,
        today: Date,
    ) -> Self {
        let domain = address::domain_of(document);
        let mut profile = Self {
            note: domain.as_deref().and_then(|domain| domains.note_on(domain)).cloned(),
            agency: statements::agency(document).map(str::to_owned),
            story: statements::story(document),
            domain,
            ..Self::default()
        };
        let work = if let Lookup::Found(_, work) = lookup { Some(work) } else { None };
        let place = profile.domain.as_deref().map(address::place_of).unwrap_or_default();
        let (kind, from) = profile.kind_of(document, work, place.kind);
        profile.kind = kind;
        profile.state("Kind", kind.map(|kind| kind.name().to_owned()), from);
        let age = document.known_date().and_then(|date| age(date, today));
        let from = if age.is_some() { "its date" } else { "it has no date" };
        profile.state("Age", age, from);
        if place.jurisdiction.is_some() {
            profile.state(Fact::JURISDICTION, place.jurisdiction, ITS_ADDRESS);
            let from = if place.level.is_some() { ITS_ADDRESS } else { "its address does not say" };
            profile.state("Level", place.level.map(str::to_owned), from);
        }
        profile.mention("News agency", profile.agency.clone(), "its dateline or byline");
        profile.state_standing_in_the_record(document, lookup);
        let funders = work.map(|work| work.funders.join("; ")).filter(|names| !names.is_empty());
        profile.mention(Fact::FUNDING, funders, CROSSREF);
        profile.mention(Fact::FUNDING, statements::funding(document), ITS_TEXT);
        profile.mention(Fact::CONFLICTS, statements::conflicts(document), ITS_TEXT);
        if let Some(note) = profile.note.clone() {
            let standing = note.standing.map(|standing| format!("{standing:?}"));
            profile.mention("Standing", standing, YOUR_LIST);
            profile.mention("Owner", note.owner, YOUR_LIST);
            profile.mention("Stance", note.stance, YOUR_LIST);
        }
        let (weight, because) = profile.weigh(work.is_some_and(Work::is_in_doubt));
        Self { weight, weighed_because: because.to_owned(), ..profile }
    }

    /// Whether two texts are from one agency, or are copies of one story.
    pub fn is_same_story(&self, other: &Self) -> bool {
        let (ours, theirs): (Vec<_>, Vec<_>) =
            (self.story.split_whitespace().collect(), other.story.split_whitespace().collect());
        let shared = ours.iter().filter(|hash| theirs.contains(hash)).count();
        (self.agency.is_some() && self.agency == other.agency)
            || (self.doi.is_some() && self.doi == other.doi)
            || (shared >= 2 && 3 * shared >= ours.len().min(theirs.len()))
    }

    fn state(&mut self, label: &str, value: Option<String>, from: &str) {
        self.facts.push(Fact { label: label.to_owned(), value, from: from.to_owned() });
    }

    /// For what most sources do not have, and so is not worth showing as unknown.
    fn mention(&mut self, label: &str, value: Option<String>, from: &str) {
        if value.is_some() {
            self.state(label, value, from);
        }
    }

    fn kind_of(
        &self,
        document: &Document,
        work: Option<&Work>,
        by_domain: Option<SourceKind>,
    ) -> (Option<SourceKind>, &'static str) {
        use SourceKind::{FactCheck, News, PeerReviewed, Preprint, PressRelease, ReferenceWork};
        let registered = work.and_then(|work| match work.kind.as_str() {
            "journal-article" => Some(PeerReviewed),
            "posted-content" => Some(Preprint),
            "reference-entry" => Some(ReferenceWork),
            _ => None,
        });
        let is_journal = registered == Some(PeerReviewed);
        let is_release_address =
            address::url_of(document).is_some_and(|url| address::is_press_release(&url));
        let is_fact_check_address = by_domain == Some(News)
            && address::url_of(document).is_some_and(|url| address::is_fact_check(&url));
        let signs = [
            (self.note.as_ref().and_then(|note| note.kind), YOUR_LIST),
            (
                registered,
                if is_journal { "Crossref, which lists it as a journal article" } else { CROSSREF },
            ),
            (document.id.starts_with("europe-pmc:PPR:").then_some(Preprint), "Europe PMC"),
            (
                document.id.starts_with("europe-pmc:MED:").then_some(PeerReviewed),
                "Europe PMC, which lists it in PubMed",
            ),
            (
                document.id.contains("#review-").then_some(FactCheck),
                "Google's index of fact-checks",
            ),
            (is_fact_check_address.then_some(FactCheck), ITS_ADDRESS),
            (is_release_address.then_some(PressRelease), ITS_ADDRESS),
            (statements::is_press_release(document).then_some(PressRelease), ITS_TEXT),
            (by_domain, ITS_ADDRESS),
            (self.agency.as_ref().map(|_| News), "its dateline or byline"),
        ];
        signs
            .into_iter()
            .find(|(kind, _)| kind.is_some())
            .unwrap_or((None, "nothing says what it is"))
    }

    fn state_standing_in_the_record(&mut self, document: &Document, lookup: &Lookup) {
        const LABEL: &str = "Retractions and corrections";
        if statements::is_titled_retracted(&document.title) {
            self.is_retracted = true;
            self.state(LABEL, Some("Retracted".to_owned()), "its title");
        }
        let (doi, value, from) = match lookup {
            Lookup::NoDoi => return,
            Lookup::NotAsked(doi) => (doi, None, "Crossref is switched off"),
            Lookup::Unknown(doi) => (doi, None, "Crossref does not have this DOI"),
            Lookup::Failed(doi, _) => (doi, None, "Crossref could not be asked"),
            Lookup::Found(doi, work) => {
                self.is_retracted |=
                    work.is_retracted() || statements::is_titled_retracted(&work.title);
                let described = |Update { kind, date }: &Update| {
                    let kind = kind.replace('_', " ");
                    date.as_ref().map_or(kind.clone(), |date| format!("{kind} ({date})"))
                };
                let updates: Vec<_> = work.updates.iter().map(described).collect();
                let none = if self.is_retracted { "Retracted" } else { "None on record" };
                (
                    doi,
                    Some(if updates.is_empty() { none.to_owned() } else { updates.join("; ") }),
                    CROSSREF,
                )
            }
        };
        self.doi = Some(doi.clone());
        self.state(LABEL, value, from);
    }

    /// The first reason that applies decides. No trust outweighs a retraction or a doubt on record.
    fn weigh(&self, is_in_doubt: bool) -> (f64, &str) {
        match (self.note.as_ref().and_then(|note| note.standing), self.kind) {
            _ if self.is_retracted => (0.0, "it has been retracted"),
            (Some(Standing::Blocked), _) => (0.0, "you have blocked its domain"),
            _ if is_in_doubt => (0.4, "its journal has put part or all of it in doubt"),
            (Some(Standing::Demoted), _) => (0.4, "you have demoted its domain"),
            (Some(Standing::Trusted), _) => (1.5, "you trust its domain"),
            (_, Some(SourceKind::PrimaryRecord)) => (1.25, "it is a primary record"),
            (_, Some(SourceKind::PeerReviewed)) => (1.25, "it is from a scholarly journal"),
            (_, Some(SourceKind::Preprint)) => (0.75, "it has not been peer-reviewed"),
            (_, Some(SourceKind::PressRelease)) => (0.75, "it is a party's own announcement"),
            _ => (1.0, &self.weighed_because),
        }
    }
}

/// No finer than the date itself.
fn age(date: &str, today: Date) -> Option<String> {
    let whole: Date = format!("{date}-01-01").get(..10)?.parse().ok()?;
    let span = whole.until((Unit::Year, today)).ok()?;
    let count = |count: i32, unit| counted(count.unsigned_abs() as usize, unit);
    let words = match (date.len(), span.get_years(), span.get_months()) {
        _ if whole > today => "Dated in the future".to_owned(),
        (4, 0, _) => "From this year".to_owned(),
        (4, years, _) => format!("About {}", count(years.into(), "year")),
        (7, 0, 0) => "From this month".to_owned(),
        (_, 0, 0) => count(span.get_days(), "day"),
        (_, 0, months) => count(months, "month"),
        (_, years, _) => count(years.into(), "year"),
    };
    Some(format!("{words} ({date})"))
}
