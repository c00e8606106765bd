//! The rules on names, figures, quotations and arithmetic.

use super::figures::Figure;
use super::names::Name;
use super::{Reading, names};
use crate::retrieve::Origin;
use crate::text::{Agreement, Cues, terms};
use crate::verdict::Force::{Advisory, Binding};
use crate::verdict::{Objection, Observation, Outcome, Rule, Stance};

/// Such things happen more than once, so a report of another year does not deny this one.
const RECURRING: &str = "won|win|lost|beat|visited|hosted|played|toured|elected|re elected|nominated|awarded|rose|fell|raised|cut|increased|decreased|grew|held|met|struck|flooded|erupted|fined|arrested|resigned|appeared|performed|attended|voted";

impl Reading {
    pub(super) fn on_specifics(&self, stance: Stance) -> Vec<Observation> {
        let is_for = stance == Stance::Supports;
        let names = self.names.as_deref().map_or(Observation::not_run(Rule::Names), |names| {
            let objection = if is_for { absent_name(names) } else { self.other_subject(names) };
            Observation::of(Rule::Names, Advisory, objection)
        });
        let mut observations = vec![
            Observation::of(Rule::Subject, Advisory, self.unnamed_subject()),
            names,
            self.arithmetic(stance),
        ];
        let misquote = self.quotation.as_ref().and_then(|it| it.objection.clone());
        if is_for {
            observations.extend([
                self.figures_agree(),
                Observation::of(Rule::Quotation, Binding, misquote),
            ]);
        } else {
            observations.extend([
                Observation::of(Rule::Figures, Advisory, self.unsettled_amount()),
                Observation::of(Rule::Period, Advisory, self.other_period()),
            ]);
            let misheard = misquote.filter(|it| *it == Objection::CaptionsDiffer);
            observations
                .extend(misheard.map(|it| Observation::of(Rule::Quotation, Binding, Some(it))));
        }
        observations
    }

    /// The figure that the source has otherwise, if that is all that is wrong with the statement.
    pub(super) fn clash(&self) -> Option<[String; 2]> {
        self.mended.as_ref()?;
        let figure = self.stated_figures().find(|figure| figure.agreement == Agreement::Differs)?;
        Some([figure.text.clone(), figure.counterpart.clone()?])
    }

    fn stated_figures(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.figures.iter().filter(|figure| figure.derivation.is_none())
    }

    fn amounts(&self) -> impl Iterator<Item = &Figure> {
        self.stated_figures().filter(|figure| !figure.is_date)
    }

    fn amount_differs(&self) -> bool {
        self.amounts().any(|amount| amount.agreement == Agreement::Differs)
    }

    /// A search for "it opened in 1936" finds anything that did. A text that the user or the author
    /// chose is another matter.
    fn unnamed_subject(&self) -> Option<Objection> {
        let is_chosen = (self.evidence.quotes.iter())
            .all(|quote| matches!(quote.found.origin, Origin::Given | Origin::Linked));
        let words = names::unnamed_subject(&self.gloss)?;
        let words = self.language.gloss(&self.statement).in_own_words(words);
        (!is_chosen && !self.names_the_title()).then_some(Objection::UnnamedSubject { words })
    }

    fn names_the_title(&self) -> bool {
        let claimed: Vec<_> = terms(&self.statement).collect();
        let subject: Vec<_> =
            terms(self.evidence.title().split('(').next().unwrap_or_default()).collect();
        !subject.is_empty() && subject.iter().all(|term| claimed.contains(term))
    }

    /// Only a figure that differs for the same thing binds.
    fn figures_agree(&self) -> Observation {
        let open = self.stated_figures().filter(|figure| !figure.is_confirmed());
        let is_proof = |figure: &&Figure| {
            figure.is_same_thing && (figure.agreement == Agreement::Differs || figure.is_exact_gap)
        };
        if let Some(figure) = open.clone().find(is_proof) {
            return Observation::of(Rule::Figures, Binding, Some(objection_to(figure)));
        }
        if let Some(figure) = open.clone().next() {
            return Observation::of(Rule::Figures, Advisory, Some(objection_to(figure)));
        }
        if let Some(claimed) = self.borrowed.clone() {
            return Observation::of(
                Rule::Figures,
                Advisory,
                Some(Objection::FigureAbsent { claimed }),
            );
        }
        let fitting = self.stated_figures().filter(|figure| figure.agreement == Agreement::Fits);
        let matches = fitting.map(|it| (it.text.clone(), it.counterpart.clone())).collect();
        Observation { rule: Rule::Figures, outcome: Outcome::Pass { matches }, force: Binding }
    }

    /// A refutation needs the same subject.
    fn other_subject(&self, names: &[Name]) -> Option<Objection> {
        if let Some(subject) = names
            .first()
            .filter(|it| !it.is_in_source && !self.names_the_title() && self.is_on_another(names))
        {
            return Some(Objection::OtherSubject { name: subject.text.clone() });
        }
        let differs = self.stated_figures().any(|figure| figure.agreement == Agreement::Differs);
        let absent =
            names.iter().find(|name| differs && !name.is_in_source && !name.is_doubtful)?;
        Some(Objection::FigureOfAnother { name: absent.text.clone() })
    }

    /// The source opens with a name that the statement lacks, or shares none with it. Otherwise an
    /// absent first name is more likely a description, as in "Former Tavian mayor Ada Reck".
    fn is_on_another(&self, names: &[Name]) -> bool {
        let opens_with_another = |text: &str| {
            let first = names::name_spans(text).into_iter().next();
            let first = first.filter(|it| terms(&text[..it.start]).count() == 0);
            first.is_some_and(|it| {
                names::compare(&text[it], &self.gloss).iter().all(|it| !it.is_in_source)
            })
        };
        !names.iter().any(|name| name.is_in_source)
            || self
                .evidence
                .quotes
                .iter()
                .take(1)
                .any(|it| opens_with_another(&it.found.language.gloss(it.text()).text))
    }

    fn other_period(&self) -> Option<Objection> {
        let cues = Cues::of(&self.gloss);
        let recurs = self.amounts().any(|amount| amount.counterpart.is_some())
            || (cues.any(RECURRING) && !cues.any("first|only|last"));
        let date = self.stated_figures().filter(|figure| figure.is_date).find(|date| {
            (self.amount_differs() && !date.is_confirmed())
                || (recurs && date.agreement == Agreement::Differs)
        })?;
        Some(Objection::OtherPeriod { claimed: date.text.clone(), given: date.counterpart.clone() })
    }

    /// A small gap, or an amount in other units, refutes nothing.
    fn unsettled_amount(&self) -> Option<Objection> {
        let amount = self.amounts().filter(|_| !self.amount_differs()).find(|amount| {
            amount.agreement == Agreement::Near
                || (amount.agreement == Agreement::Unlike && self.has_other_amounts)
        })?;
        Some(match objection_to(amount) {
            Objection::FigureAbsent { claimed } => Objection::FigureUnlike { claimed },
            near => near,
        })
    }

    /// That a total does not recompute is proof only against a TRUE, and only if its terms are there.
    fn arithmetic(&self, stance: Stance) -> Observation {
        let derived = self.figures.iter().filter(|figure| figure.derivation.is_some());
        let Some(figure) = derived.clone().find(|figure| !figure.is_confirmed()) else {
            let matches = derived.map(|figure| (figure.text.clone(), None)).collect();
            return Observation {
                rule: Rule::Arithmetic,
                outcome: Outcome::Pass { matches },
                force: Binding,
            };
        };
        let is_proof = stance == Stance::Supports && figure.has_its_terms;
        let objection = Objection::DoesNotRecompute {
            claimed: figure.text.clone(),
            unlike: figure.unlike_terms.clone(),
        };
        Observation::of(
            Rule::Arithmetic,
            if is_proof { Binding } else { Advisory },
            Some(objection),
        )
    }
}

fn absent_name(names: &[Name]) -> Option<Objection> {
    let name = names.iter().find(|name| !name.is_in_source && !name.is_doubtful)?;
    Some(Objection::NameAbsent { name: name.text.clone() })
}

fn objection_to(figure: &Figure) -> Objection {
    let claimed = figure.text.clone();
    match (figure.counterpart.clone(), figure.agreement) {
        (Some(given), Agreement::Near) => Objection::FigureNear { claimed, given },
        (Some(given), _) => Objection::FigureDiffers { claimed, given },
        (None, _) => Objection::FigureAbsent { claimed },
    }
}
