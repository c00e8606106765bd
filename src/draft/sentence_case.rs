//! All that was observed of one sentence, from which its case and its findings are made.

use std::ops::Range;

use super::lines::Lines;
use super::note::Note;
use super::statement::Statement;
use super::{Finding, Kind, Outcome, Sentence};
use crate::audit::{Citation, Evidence, Quote, is_unticked, misreading, witness};
use crate::text::utf16_len;
use crate::verdict::{
    Case, Decider, Exhibit, Force, Mark, Objection, Observation, Opinion, Policy, Rule, Signals,
    Stance, Standing, Status, decide, mark,
};

const NEAREST: &str = "This is only the nearest passage.";

#[derive(Clone)]
pub struct SentenceCase<'a> {
    pub statement: &'a Statement,
    pub notes: Vec<Note>,
    /// The lines that bear on it, best first.
    pub nearest: Vec<usize>,
    /// Its first exhibit is what code and the judge observed.
    pub case: Case,
    /// The quotes of each exhibit.
    quotes: Vec<Vec<Citation>>,
    /// What an LLM says is wrong: its kind, the sentence's words and the source's.
    pub fault: Option<(Kind, Range<usize>, String)>,
}

impl<'a> SentenceCase<'a> {
    pub fn new(statement: &'a Statement, notes: Vec<Note>, nearest: Vec<usize>) -> Self {
        Self { statement, notes, nearest, case: Case::default(), quotes: Vec::new(), fault: None }
    }

    /// The notes tell only against a confirmation.
    pub fn exhibit(
        &mut self,
        stance: Stance,
        evidence: &Evidence,
        judge: Option<Signals>,
    ) -> &mut Exhibit {
        let mut profiles = evidence.quotes.iter().map(|quote| &quote.found.profile);
        let void = profiles.find(|profile| profile.is_retracted || profile.weight == 0.0);
        let void = void.map(|it| Objection::VoidSource { because: it.weighed_because.clone() });
        let void = void.or(evidence.quotes.iter().any(is_unticked).then_some(Objection::Unticked));
        let cite = |it: &Quote| Citation {
            statement: self.statement.read_as.clone(),
            ..Citation::unread(Some(&it.found), Some(it.span.clone()), stance)
        };
        let citations: Vec<_> = evidence.quotes.iter().map(cite).collect();
        let void = void.or(misreading(&citations));
        let mut observations = vec![Observation::of(Rule::Source, Force::Binding, void)];
        let noted = self.notes.iter().filter(|_| stance == Stance::Supports);
        observations.extend(noted.filter_map(|note| observation(note, &self.statement.text)));
        self.quotes.push(citations);
        self.case.exhibits.push(Exhibit {
            id: self.case.exhibits.len().to_string(),
            part: None,
            language: None,
            stance,
            witnesses: evidence.quotes.iter().map(witness).collect(),
            observations,
            clash: None,
            judge,
            llm: None,
            critic: None,
        });
        self.case.exhibits.last_mut().expect("it was just added")
    }

    /// Words that were cited for the last exhibit, and do not stand in the passage.
    pub fn refuse(&mut self, cited: Citation, objection: Objection) {
        if let Some((exhibit, quotes)) = self.case.exhibits.last_mut().zip(self.quotes.last_mut()) {
            exhibit
                .observations
                .insert(0, Observation::of(Rule::Quote, Force::Binding, Some(objection)));
            quotes.push(cited);
        }
    }

    /// Code has proved a fault in it.
    pub fn has_proof(&self) -> bool {
        self.notes.iter().any(Note::is_proven)
    }

    /// Takes back all that a model which has failed a spot check said of it.
    pub fn withdraw(&mut self, model: &str) {
        self.case.opinion = Some(Opinion::silent(model, Standing::FailedSpotCheck));
        self.case.exhibits.retain(|exhibit| exhibit.llm.is_none());
        self.case.states_no_fact = false;
        self.fault = None;
    }

    /// `start` is where the sentence stands in the draft, in UTF-16 units.
    pub fn sentence(&self, lines: &Lines, start: usize) -> Sentence {
        let (status, decider) = mark(&self.case);
        let text = &self.statement.text;
        let finding = |kind, outcome, span: &Range<usize>, message| {
            let start = start + utf16_len(&text[..span.start]);
            let draft = text[span.clone()].to_owned();
            Finding {
                kind,
                outcome,
                message,
                start,
                end: start + utf16_len(&draft),
                draft,
                source: None,
                working: None,
                difference: Vec::new(),
                citations: Vec::new(),
                ruling: None,
            }
        };
        let of_note = |note: &Note| {
            let stance =
                if note.outcome() == Outcome::Differs { Stance::Refutes } else { Stance::Supports };
            let cite = |(line, span): &(usize, Range<usize>)| Citation {
                status: Status::Supported,
                ..Citation::unread(Some(&lines.all[*line].found), Some(span.clone()), stance)
            };
            Finding {
                source: note.source.clone(),
                working: note.working.clone(),
                difference: note.difference.clone(),
                citations: note.cites.iter().map(cite).collect(),
                ..finding(
                    note.kind,
                    note.outcome(),
                    &note.span,
                    note.message(&text[note.span.clone()]),
                )
            }
        };
        // An LLM that decides has been shown the guesses, and its word takes their place.
        let stands = |note: &&Note| decider != Decider::Llm || note.outcome() == Outcome::Agrees;
        let is_disputed = |note: &&Note| {
            decider == Decider::Llm
                && self.fault.as_ref().is_some_and(|(_, span, _)| {
                    span.len() < text.len()
                        && span.start < note.span.end
                        && note.span.start < span.end
                })
        };
        let mut findings: Vec<_> =
            self.notes.iter().filter(stands).filter(|it| !is_disputed(it)).map(of_note).collect();
        let outcome = match status {
            Mark::Confirmed => Outcome::Agrees,
            Mark::Problem => Outcome::Differs,
            _ => Outcome::NotFound,
        };
        // Her ruling on a missing name must not close a sentence that nothing bears out.
        let is_unread =
            findings.iter().all(|it| it.outcome != Outcome::Agrees || it.kind == Kind::Name);
        if status == Mark::NotFactual {
            findings.clear();
        } else if status == Mark::Confirmed
            || (status == Mark::Unconfirmed && (self.statement.is_allegation() || is_unread))
            || !findings.iter().any(|it| it.outcome == outcome)
        {
            let fault = self.fault.clone().filter(|_| status == Mark::Problem);
            let (kind, span, source) =
                fault.unwrap_or((Kind::Meaning, 0..text.len(), String::new()));
            let (message, citations) = self.as_a_whole(status);
            findings.push(Finding {
                source: Some(source).filter(|it| !it.is_empty()),
                citations,
                ..finding(kind, outcome, &span, message)
            });
        }
        findings.sort_by_key(|it| (it.outcome, it.kind != Kind::Meaning, it.start));
        for cited in findings.iter_mut().flat_map(|it| &mut it.citations) {
            cited.statement.clone_from(&self.statement.read_as);
        }
        for finding in findings.iter_mut().filter(|it| it.outcome == Outcome::Differs) {
            let caution = misreading(&finding.citations).map(|it| it.words(Stance::Refutes));
            if let Some(caution) = caution.filter(|it| !finding.message.contains(it)) {
                finding.message += &format!(" {caution}");
            }
        }
        Sentence {
            text: text.clone(),
            start,
            end: start + utf16_len(text),
            status,
            findings,
            is_allegation: self.statement.is_allegation(),
            decider,
            failure: None,
            change: None,
            read_as: self.statement.read_as.clone(),
            case: Some(self.case.clone()),
        }
    }

    /// What the last exhibit comes to, which is the LLM's if there is one.
    fn as_a_whole(&self, status: Mark) -> (String, Vec<Citation>) {
        let decision = decide(&self.case, &Policy::for_drafts());
        let last = self.case.exhibits.len() - 1;
        let index = decision
            .shown
            .first()
            .copied()
            .filter(|_| decision.conclusion.doubt().is_none())
            .unwrap_or(last);
        let (exhibit, ruling) = (&self.case.exhibits[index], &decision.rulings[index]);
        let ruled = |cited: &Citation| Citation {
            reading: exhibit.id.clone(),
            steps: Vec::new(),
            ..cited.ruled(exhibit, ruling)
        };
        let mut citations: Vec<_> = self.quotes[index].iter().map(ruled).collect();
        let opinion = self.case.opinion.as_ref().filter(|it| !it.explanation.is_empty());
        let message = match (status, opinion, ruling.objection().filter(|_| exhibit.llm.is_some()))
        {
            (_, _, Some(objection)) => objection.words(exhibit.stance),
            (_, Some(opinion), _) => {
                let guesses = self
                    .notes
                    .iter()
                    .filter(|it| it.outcome() == Outcome::Differs && status != Mark::Problem);
                let overruled = guesses.map(|it| {
                    format!(
                        " {} overruled a caution: {}",
                        opinion.model,
                        it.message(&self.statement.text[it.span.clone()])
                    )
                });
                opinion.explanation.clone() + &overruled.collect::<String>()
            }
            (Mark::Confirmed, ..) => "The sources bear this out.".to_owned(),
            (Mark::Problem, ..) => "The source seems to say otherwise. Read the quote.".to_owned(),
            _ if citations.is_empty() => "Nothing on this was found in the sources.".to_owned(),
            _ => "The nearest passages do not settle this.".to_owned(),
        };
        if status == Mark::Unconfirmed && exhibit.llm.is_none() {
            citations.iter_mut().for_each(|cited| {
                (cited.status, cited.objection) = (Status::Weak, Some(NEAREST.to_owned()))
            });
        }
        (message, citations)
    }
}

fn observation(note: &Note, sentence: &str) -> Option<Observation> {
    let (claimed, given) = (sentence[note.span.clone()].to_owned(), note.source.clone());
    let rule = match note.kind {
        Kind::Quotation | Kind::Speaker => Rule::Quotation,
        Kind::Name | Kind::Title => Rule::Names,
        Kind::Figure => Rule::Figures,
        Kind::Date => Rule::Period,
        Kind::Direction | Kind::Rank | Kind::Arithmetic | Kind::Meaning => Rule::Arithmetic,
    };
    let objection = match note.outcome() {
        Outcome::Agrees => return None,
        Outcome::NotFound => Objection::NotFound { claimed },
        Outcome::Differs => Objection::Differs { claimed, given },
    };
    // No model can vouch for a quotation that no source has.
    let binds = note.is_proven() || note.kind == Kind::Quotation;
    Some(Observation::of(
        rule,
        if binds { Force::Binding } else { Force::Advisory },
        Some(objection),
    ))
}
