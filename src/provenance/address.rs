//! What a document's address says of it.

use url::Url;

use super::SourceKind;
use crate::library::Document;

/// Each row is `kind | jurisdiction | level | domains`.
const KNOWN_DOMAINS: &str = include_str!("known-domains.txt");
/// Under a country's ending, only its public bodies can register these.
const OFFICIAL_LABELS: [&str; 5] = ["gov", "gouv", "gob", "govt", "gv"];
const US_STATES: &str = "al ak az ar ca co ct de fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj nm ny nc nd oh ok or pa ri sc sd tn tx ut vt va wa wv wi wy";

#[derive(Default)]
pub struct Place {
    pub kind: Option<SourceKind>,
    pub jurisdiction: Option<String>,
    pub level: Option<&'static str>,
}

pub fn host_of(url: &Url) -> Option<String> {
    Some(url.host_str()?.trim_end_matches('.').trim_start_matches("www.").to_owned())
}

pub fn url_of(document: &Document) -> Option<Url> {
    Url::parse(document.url.as_deref()?).ok()
}

pub fn domain_of(document: &Document) -> Option<String> {
    host_of(&url_of(document)?)
}

/// `a.example.org`, `example.org`, `org`.
pub fn with_parents(domain: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(domain), |domain| Some(domain.split_once('.')?.1))
}

pub fn place_of(domain: &str) -> Place {
    let is_exact = |listed: &str| listed.strip_prefix('=') == Some(domain);
    let listed = with_parents(domain).find_map(|parent| {
        KNOWN_DOMAINS.lines().filter(|row| !row.starts_with('#')).find_map(|row| {
            let [kind, jurisdiction, level, domains] =
                row.split('|').map(str::trim).collect::<Vec<_>>()[..]
            else {
                return None;
            };
            domains.split(' ').any(|listed| listed == parent || is_exact(listed)).then(|| Place {
                kind: serde_json::from_value(kind.into()).ok(),
                jurisdiction: Some(jurisdiction.to_owned()).filter(|name| !name.is_empty()),
                level: Some(level).filter(|level| !level.is_empty()),
            })
        })
    });
    listed.or_else(|| official(domain)).unwrap_or_default()
}

fn official(domain: &str) -> Option<Place> {
    let labels: Vec<_> = domain.rsplit('.').collect();
    let is_state = |code: &str| US_STATES.split(' ').any(|state| state == code);
    let (jurisdiction, level) = match labels[..] {
        ["gov", state, ..] | ["us", state, "state", ..] if is_state(state) => {
            (format!("United States, {}", state.to_uppercase()), Some("State government"))
        }
        ["gov", _, ..] => ("United States".to_owned(), None),
        [country, label, ..] if country.len() == 2 && OFFICIAL_LABELS.contains(&label) => {
            (format!("The country of .{country}"), None)
        }
        _ => return None,
    };
    Some(Place { kind: Some(SourceKind::PrimaryRecord), jurisdiction: Some(jurisdiction), level })
}

/// Anyone can name a page so, which is why only a known newsroom's counts.
pub fn is_fact_check(url: &Url) -> bool {
    url.as_str().to_lowercase().replace(['-', '_'], "").contains("factcheck")
}

pub fn is_press_release(url: &Url) -> bool {
    let is_named = |segment: &str| {
        let words = segment.to_lowercase().replace(['-', '_'], "");
        matches!(words.trim_end_matches('s'), "pressrelease" | "newsrelease" | "mediarelease")
    };
    url.path_segments().is_some_and(|mut segments| segments.any(is_named))
}

/// The DOI that the document is filed under, in lower case.
pub fn doi_of(document: &Document) -> Option<String> {
    let in_address = || {
        let url = url_of(document)?;
        let path = url.path().replace("%2F", "/").replace("%2f", "/");
        let is_doi_path = url.host_str()?.ends_with("doi.org")
            || path.contains("/doi/")
            || path.contains("/article/10.");
        let doi = doi_in(&path).filter(|_| is_doi_path)?;
        Some(
            ["/full", "/abstract", "/pdf", ".pdf"]
                .iter()
                .fold(doi.as_str(), |doi, end| doi.trim_end_matches(end))
                .to_owned(),
        )
    };
    let stated = document.doi.as_deref().or(document.id.strip_prefix("doi:"));
    stated.and_then(doi_in).or_else(in_address)
}

pub fn doi_in(text: &str) -> Option<String> {
    const LONGEST: usize = 200;
    text.match_indices("10.").find_map(|(start, _)| {
        let doi =
            text[start..].split(char::is_whitespace).next()?.trim_end_matches(['.', ',', ';']);
        let doi = if doi.contains('(') { doi } else { doi.trim_end_matches(')') };
        let (registrant, suffix) = doi.get(3..)?.split_once('/')?;
        let is_doi = registrant.len() >= 4 && registrant.bytes().all(|byte| byte.is_ascii_digit());
        (is_doi && !suffix.is_empty() && doi.len() <= LONGEST).then(|| doi.to_lowercase())
    })
}
