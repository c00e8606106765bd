//! What could slant a report: who paid for its sources, and how they came to be chosen.

use serde::{Deserialize, Serialize};

use super::{Excerpt, independent_sources};
use crate::provenance::{DomainNote, Fact};
use crate::text::counted;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Disclosure {
    pub funding: Vec<Interest>,
    pub conflicts: Vec<Interest>,
    /// The user's own notes on the owner or stance of the cited domains.
    pub stances: Vec<DomainNote>,
    pub selection: Selection,
    /// Those of the quoted sources, as far as they are known.
    pub publishers: Vec<String>,
    /// Copies of one story count once.
    pub independent_sources: usize,
    pub earliest: Option<String>,
    pub latest: Option<String>,
    pub undated: usize,
    /// All of the above, as sentences.
    pub summary: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Interest {
    /// The cited source's title.
    pub title: String,
    pub statement: String,
    pub from: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Selection {
    /// The sources that answered.
    pub searched: Vec<String>,
    pub queries: Vec<String>,
    /// Each failure, as a sentence.
    pub failed: Vec<String>,
    /// Blocked domains that turned up, and were left out.
    pub blocked: Vec<String>,
}

impl Disclosure {
    pub fn of(quotes: &[&Excerpt], selection: Selection) -> Self {
        let Selection { searched, queries, failed, blocked } = selection;
        let [searched, queries, failed, blocked] =
            [searched, queries, failed, blocked].map(distinct);
        let mut works: Vec<&Excerpt> = Vec::new();
        for quote in quotes {
            if !works
                .iter()
                .any(|work| (&work.doc_id, &work.title) == (&quote.doc_id, &quote.title))
            {
                works.push(quote);
            }
        }
        let profiles = || works.iter().filter_map(|work| Some((*work, work.profile.as_ref()?)));
        let interests = |label: &str| {
            let facts = profiles()
                .flat_map(|(work, profile)| profile.facts.iter().map(move |fact| (work, fact)));
            let interest = |(work, fact): (&Excerpt, &Fact)| {
                Some(Interest {
                    title: work.title.clone(),
                    statement: fact.value.clone()?,
                    from: fact.from.clone(),
                })
            };
            facts.filter(|(_, fact)| fact.label == label).filter_map(interest).collect()
        };
        let notes = profiles().filter_map(|(_, profile)| profile.note.clone());
        let dates = || works.iter().filter_map(|work| work.date.clone());
        let mut disclosure = Self {
            funding: interests(Fact::FUNDING),
            conflicts: interests(Fact::CONFLICTS),
            stances: distinct(
                notes.filter(|note| note.owner.is_some() || note.stance.is_some()).collect(),
            ),
            selection: Selection { searched, queries, failed, blocked },
            publishers: distinct(
                works.iter().filter_map(|work| work.publisher()).map(str::to_owned).collect(),
            ),
            independent_sources: independent_sources(works.iter().copied()),
            earliest: dates().min(),
            latest: dates().max(),
            undated: works.len() - dates().count(),
            summary: Vec::new(),
        };
        disclosure.summary = disclosure.on_selection();
        if !works.is_empty() {
            disclosure.summary.extend(disclosure.on_sources(works.len()));
        }
        disclosure
    }

    fn on_selection(&self) -> Vec<String> {
        let Selection { searched, queries, failed, blocked } = &self.selection;
        let mut lines = Vec::new();
        if !searched.is_empty() {
            let searches = match queries.len() {
                0 => String::new(),
                1 => ", with 1 query".to_owned(),
                count => format!(", with {count} queries"),
            };
            lines.push(format!(
                "Searched{searches}: {}. Nothing else was consulted.",
                searched.join(", ")
            ));
        }
        lines.extend(failed.iter().map(|failure| format!("Failed: {failure}")));
        if !blocked.is_empty() {
            lines.push(format!("Left out because you have blocked them: {}.", blocked.join(", ")));
        }
        lines
    }

    fn on_sources(&self, works: usize) -> Vec<String> {
        let publishers = match self.publishers.len() {
            0 => "no known publisher".to_owned(),
            count => {
                format!("{} ({})", counted(count, "known publisher"), self.publishers.join(", "))
            }
        };
        let independent = counted(self.independent_sources, "independent source");
        let mut lines = vec![format!(
            "The quotes come from {}: {independent}, and {publishers}.",
            counted(works, "document")
        )];
        let undated = if self.undated > 0 {
            format!(", with {} undated", self.undated)
        } else {
            String::new()
        };
        lines.push(match self.earliest.as_ref().zip(self.latest.as_ref()) {
            None => "The evidence is undated.".to_owned(),
            Some((first, last)) if first == last => {
                format!("The evidence is from {first}{undated}.")
            }
            Some((first, last)) => format!("The evidence runs from {first} to {last}{undated}."),
        });
        for (label, interests) in
            [("Funding of", &self.funding), ("Conflicts stated in", &self.conflicts)]
        {
            let line = |it: &Interest| {
                format!("{label} “{}”, from {}: {}", it.title, it.from, it.statement)
            };
            lines.extend(interests.iter().map(line));
        }
        if self.funding.is_empty() && self.conflicts.is_empty() {
            lines.push("No funder or conflict of interest is known, which does not mean that there is none.".to_owned());
        }
        for DomainNote { domain, owner, stance, .. } in &self.stances {
            lines.extend(
                owner.iter().map(|owner| format!("Your note on the owner of {domain}: {owner}")),
            );
            lines.extend(
                stance
                    .iter()
                    .map(|stance| format!("Your note on the stance of {domain}: {stance}")),
            );
        }
        lines
    }
}

fn distinct<T: PartialEq>(items: Vec<T>) -> Vec<T> {
    let mut kept = Vec::new();
    items.into_iter().for_each(|item| super::retriever::push_new(&mut kept, item));
    kept
}
