//! The cited works, for Zotero and Mendeley.

use super::outline::day;
use super::{one_line, web_link};
use crate::host::Result;
use crate::provenance::SourceKind;
use crate::record::entry::Entry;
use crate::record::report::refusal;

struct Work {
    kind: Option<SourceKind>,
    title: String,
    authors: Vec<String>,
    publisher: Option<String>,
    date: Option<String>,
    doi: Option<String>,
    url: Option<String>,
    read_on: String,
    note: Option<String>,
}

fn works(entries: &[Entry]) -> Result<Vec<Work>> {
    let (mut works, mut seen) = (Vec::new(), Vec::new());
    for entry in entries {
        for excerpt in entry
            .report
            .citations()
            .into_iter()
            .filter(|cited| cited.verbatim)
            .map(|cited| cited.excerpt.clone())
        {
            let identity = (excerpt.doc_id.clone(), excerpt.title.clone());
            if seen.contains(&identity) {
                continue;
            }
            seen.push(identity);
            let profile = excerpt.profile.clone().unwrap_or_default();
            works.push(Work {
                kind: profile.kind,
                publisher: excerpt.publisher().map(str::to_owned),
                title: Some(excerpt.title)
                    .filter(|title| !title.is_empty())
                    .unwrap_or("Untitled".to_owned()),
                authors: excerpt.authors,
                date: excerpt.date,
                doi: profile.doi,
                url: web_link(excerpt.link.as_deref().and_then(|link| link.split('#').next())),
                read_on: day(&entry.made_at).to_owned(),
                note: profile.is_retracted.then(|| "Retracted".to_owned()),
            });
        }
    }
    if works.is_empty() {
        return Err(refusal(
            "No source is cited, so there is no reference to export.",
            "Choose a result that has a quote.",
        ));
    }
    Ok(works)
}

pub fn ris(entries: &[Entry]) -> Result<String> {
    let mut file = String::new();
    for work in works(entries)? {
        let (kind, container) = match work.kind {
            Some(SourceKind::PeerReviewed) => ("JOUR", "T2"),
            Some(SourceKind::News) => ("NEWS", "T2"),
            Some(SourceKind::ReferenceWork) => ("ENCYC", "T2"),
            Some(SourceKind::Preprint) => ("UNPB", "PB"),
            _ if work.url.is_some() => ("ELEC", "T2"),
            _ => ("GEN", "PB"),
        };
        let first = [("TY", Some(kind.to_owned())), ("TI", Some(work.title))];
        let authors = work.authors.iter().map(|author| ("AU", Some(surname_first(author))));
        let rest = [
            (container, work.publisher),
            ("PY", work.date.as_deref().and_then(|date| date.get(..4)).map(str::to_owned)),
            ("DA", work.date.map(|date| date.replace('-', "/"))),
            ("DO", work.doi),
            ("UR", work.url),
            ("Y2", Some(work.read_on.replace('-', "/"))),
            ("N1", work.note),
            ("ER", Some(String::new())),
        ];
        for (tag, value) in first.into_iter().chain(authors).chain(rest) {
            file.extend(value.map(|value| format!("{tag}  - {}\r\n", one_line(&value))));
        }
        file += "\r\n";
    }
    Ok(file)
}

pub fn bibtex(entries: &[Entry]) -> Result<String> {
    let mut file = String::new();
    for (work, number) in works(entries)?.into_iter().zip(1..) {
        let is_article = matches!(work.kind, Some(SourceKind::PeerReviewed | SourceKind::News));
        let year = work.date.as_deref().and_then(|date| date.get(..4));
        let lead = work.authors.first().map_or(work.title.clone(), |author| surname_first(author));
        let lead = lead.split_whitespace().next().unwrap_or_default().to_lowercase();
        let key: String = lead
            .chars()
            .chain(year.unwrap_or_default().chars())
            .filter(char::is_ascii_alphanumeric)
            .collect();
        let authors: Vec<_> = work
            .authors
            .iter()
            .map(|author| match surname_first(author) {
                name if name.contains(',') && !name.contains(" and ") => tex(&name),
                name => format!("{{{}}}", tex(&name)),
            })
            .collect();
        // These two are read verbatim, so only their braces and backslashes need care.
        let verbatim = |text: String| {
            one_line(&text).replace('{', "%7B").replace('}', "%7D").replace('\\', "%5C")
        };
        let fields = [
            ("title", Some(format!("{{{}}}", tex(&work.title)))),
            ("author", Some(authors.join(" and ")).filter(|all| !all.is_empty())),
            (
                if is_article { "journal" } else { "howpublished" },
                work.publisher.as_deref().map(tex),
            ),
            ("year", year.map(tex)),
            ("date", work.date.as_deref().map(tex)),
            ("doi", work.doi.map(verbatim)),
            ("url", work.url.map(verbatim)),
            ("urldate", Some(tex(&work.read_on))),
            ("note", work.note),
        ];
        file += &format!("@{}{{{key}ref{number},\n", if is_article { "article" } else { "misc" });
        file.extend(
            fields
                .into_iter()
                .filter_map(|(name, value)| Some(format!("  {name} = {{{}}},\n", value?))),
        );
        file += "}\n\n";
    }
    Ok(file)
}

/// "Ilse Varga" and "Varga IM" both become "Varga, …". A longer name may be a body's, and stays.
fn surname_first(author: &str) -> String {
    let is_initials = |word: &str| word.len() <= 4 && !word.contains(char::is_lowercase);
    match author.split_whitespace().collect::<Vec<_>>()[..] {
        _ if author.contains(',') => author.to_owned(),
        [surname, initials] if is_initials(initials) => format!("{surname}, {initials}"),
        [given, surname] => format!("{surname}, {given}"),
        [given, middle, surname] if is_initials(middle) => format!("{surname}, {given} {middle}"),
        _ => author.to_owned(),
    }
}

fn tex(text: &str) -> String {
    let escaped = |c: char| match c {
        '\\' => "\\textbackslash{}".to_owned(),
        // BibTeX counts even escaped braces.
        '{' => "\\textbraceleft{}".to_owned(),
        '}' => "\\textbraceright{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '#' | '$' | '%' | '&' | '_' => format!("\\{c}"),
        c => c.to_string(),
    };
    one_line(text).chars().map(escaped).collect()
}
