//! Steps 2 and 3 of the audit, which are decided in code.

use super::figures::Figure;
use super::ruling::{Fault, Outcome};
use super::{Reading, names};
use crate::retrieve::Origin;
use crate::text::{Agreement, Cues, terms};

/// Such things happen more than once, so a report of another year does not deny this one.
const RECURRING: &str = "won|win|lost|beat|visited|hosted|played|toured|elected|re elected|nominated|awarded|rose|fell|raised|cut|increased|decreased|grew|held|met|struck|flooded|erupted|fined|arrested|resigned|appeared|performed|attended|voted";

impl Reading {
    /// The figure that the source has otherwise, if that is all that is wrong with the statement.
    pub fn conflict(&self) -> Option<String> {
        self.judged.as_ref()?.mended.as_ref()?;
        self.stated_figures()
            .find(|figure| figure.agreement == Agreement::Differs)
            .map(both_figures)
    }

    fn stated_figures(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(|figure| figure.derivation.is_none())
    }

    /// A search for "it opened in 1936" finds anything that did. A text that the user or the author
    /// chose is another matter.
    pub(super) fn has_a_subject(&self) -> Result<(), (Fault, String)> {
        let is_chosen = self
            .evidence
            .quotes
            .iter()
            .all(|quote| matches!(quote.found.origin, Origin::Given | Origin::Linked));
        let names_the_title = self.names_the_title();
        match names::unnamed_subject(&self.statement).filter(|_| !is_chosen && !names_the_title) {
            Some(subject) => Err((
                Fault::Inconclusive,
                format!(
                    "The claim does not say who or what “{subject}” is, so the source may be about something else."
                ),
            )),
            None => Ok(()),
        }
    }

    fn names_the_title(&self) -> bool {
        let claimed: Vec<_> = terms(&self.statement).collect();
        let subject: Vec<_> =
            terms(self.evidence.title().split('(').next().unwrap_or_default()).collect();
        !subject.is_empty() && subject.iter().all(|term| claimed.contains(term))
    }

    pub(super) fn has_the_specifics(&self) -> Outcome {
        if let Some(figure) = self.stated_figures().find(|figure| !figure.is_confirmed()) {
            let fault = if figure.agreement == Agreement::Near {
                Fault::Inconclusive
            } else {
                Fault::Mismatch
            };
            return Err((fault, both_figures(figure)));
        }
        if let Some(name) = self.names.iter().find(|name| !name.is_in_source && !name.is_doubtful) {
            return Err((Fault::Mismatch, format!("The source does not mention “{}”.", name.text)));
        }
        if self.quotation.as_ref().is_some_and(|quotation| quotation.original.is_none()) {
            return Err((Fault::Mismatch, "The source does not have the quoted words.".to_owned()));
        }
        let matches: Vec<_> = self
            .stated_figures()
            .filter(|figure| figure.agreement == Agreement::Fits)
            .map(|figure| {
                format!(
                    " “{}” fits the source's “{}”.",
                    figure.text,
                    figure.counterpart.as_deref().unwrap_or_default()
                )
            })
            .collect();
        Ok(format!("Every name, number and date is in the source.{}", matches.concat()))
    }

    /// A refutation needs the same subject, the same period, and one incompatible fact.
    pub(super) fn is_about_the_same(&self) -> Outcome {
        let names_the_title = self.names_the_title();
        if let Some(subject) =
            self.names.first().filter(|name| !name.is_in_source && !names_the_title)
        {
            return Err((
                Fault::Mismatch,
                format!(
                    "The source does not mention “{}”, so it may be about something else.",
                    subject.text
                ),
            ));
        }
        let (dates, amounts): (Vec<_>, Vec<_>) =
            self.stated_figures().partition(|figure| figure.is_date);
        let amount_differs = amounts.iter().any(|amount| amount.agreement == Agreement::Differs);
        let cues = Cues::of(&self.statement);
        let recurs = amounts.iter().any(|amount| amount.counterpart.is_some())
            || (cues.any(RECURRING) && !cues.any("first|only|last"));
        let is_other_period = |date: &&&Figure| {
            (amount_differs && !date.is_confirmed())
                || (recurs && date.agreement == Agreement::Differs)
        };
        if let Some(date) = dates.iter().find(is_other_period) {
            return Err((
                Fault::Mismatch,
                format!("The source may be about another time. {}", both_figures(date)),
            ));
        }
        if let Some(name) = self.names.iter().find(|name| {
            !name.is_in_source
                && !name.is_doubtful
                && (amount_differs || dates.iter().any(|date| date.agreement == Agreement::Differs))
        }) {
            return Err((
                Fault::Mismatch,
                format!(
                    "The source does not mention “{}”, so its figure may be for something else.",
                    name.text
                ),
            ));
        }
        let is_unsettled = |amount: &&&Figure| {
            amount.agreement == Agreement::Near
                || (amount.agreement == Agreement::Unlike && self.has_other_amounts)
        };
        if let Some(amount) = amounts.iter().find(is_unsettled).filter(|_| !amount_differs) {
            return Err((Fault::Inconclusive, both_figures(amount)));
        }
        Ok("The source is about the same subject and period.".to_owned())
    }

    pub(super) fn adds_up(&self) -> Outcome {
        let mut derived = self.figures.iter().filter(|figure| figure.derivation.is_some());
        if let Some(figure) = derived.clone().find(|figure| !figure.is_confirmed()) {
            let why = figure.unlike_terms.as_ref().map_or(String::new(), |[one, other]| {
                format!(" “{one}” and “{other}” cannot be added.")
            });
            return Err((
                Fault::Inconclusive,
                format!(
                    "“{}” cannot be worked out from the source's figures in like units.{why}",
                    figure.text
                ),
            ));
        }
        Ok(derived.next().map_or("No number is derived.".to_owned(), |figure| {
            format!("“{}” recomputes from the source's figures.", figure.text)
        }))
    }
}

fn both_figures(figure: &Figure) -> String {
    let Figure { text, .. } = figure;
    match (&figure.counterpart, figure.agreement) {
        (Some(other), Agreement::Near) => format!(
            "The claim has “{text}” and the source “{other}”, which neither confirms nor refutes it."
        ),
        (Some(other), _) => format!("The claim has “{text}”, but the source has “{other}”."),
        (None, _) => format!("The source has nothing that can be compared with “{text}”."),
    }
}
