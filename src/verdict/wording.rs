//! Objections, reasons and deciders in words. Nothing reads these back.

use serde::{Deserialize, Serialize};

use super::decision::Weighing;
use super::{
    Case, Conclusion, Decider, Decision, Doubt, Exhibit, Objection, Outcome, Reason, Rule, Ruling,
    Stance, Standing, Step,
};

const THE_JUDGE: &str = "the on-device judge";

const WITHOUT_JUDGE: &str =
    "The on-device judge was still downloading, so only your LLM has read this.";

/// A decision, as a reader is told it.
pub struct Words {
    pub reason: String,
    pub next_step: Option<String>,
    pub decided_by: String,
    /// Each caution that an LLM overruled, and why an LLM had no say.
    pub remarks: Vec<String>,
    pub weighing: Vec<String>,
}

impl Words {
    pub fn of(case: &Case, decision: &Decision) -> Self {
        let model = case.opinion.as_ref().map_or("", |opinion| &opinion.model);
        let decided_by = match (decision.by, decision.conclusion) {
            (_, Conclusion::Uncertain(Doubt::NothingFound)) => "the search".to_owned(),
            (Decider::Code | Decider::Nobody, _) => "the audit".to_owned(),
            (Decider::Judge, _) => THE_JUDGE.to_owned(),
            (Decider::Llm, Conclusion::Verdict { .. }) => format!("{model} and its critic"),
            (Decider::Llm, Conclusion::Uncertain(_)) => model.to_owned(),
        };
        let overruled = decision.shown.iter().flat_map(|&index| {
            let stance = case.exhibits[index].stance;
            let line =
                move |it: &Objection| format!("{model} overruled a caution: {}", it.words(stance));
            decision.rulings[index].overruled.iter().map(line)
        });
        let barred = case.opinion.iter().filter(|opinion| opinion.standing != Standing::Good);
        let barred =
            barred.map(|it| format!("{model} {}, so it had no say.", failure_of(it.standing)));
        Self {
            reason: reason(case, decision),
            next_step: decision.conclusion.doubt().map(|doubt| next_step(doubt).to_owned()),
            decided_by,
            remarks: overruled
                .chain(barred)
                .chain(case.lacked_the_judge.then(|| WITHOUT_JUDGE.to_owned()))
                .collect(),
            weighing: decision.weighings.iter().flat_map(|it| weighing(case, it)).collect(),
        }
    }
}

fn reason(case: &Case, decision: &Decision) -> String {
    let name_of = |index: usize, untitled| {
        named(case.exhibits[index].witnesses.first().map_or("", |it| &it.title), untitled)
    };
    let (model, explanation) =
        case.opinion.as_ref().map_or(("", ""), |it| (&it.model, &it.explanation));
    match decision.reason {
        Reason::NothingFound => {
            let (sources, is_complete) = (case.searched.as_ref())
                .map_or((String::new(), true), |it| (it.sources.join(", "), it.is_complete));
            let failed = if is_complete { "" } else { ", and not every source could be searched" };
            format!("No passage about this was found (searched: {sources}){failed}.")
        }
        Reason::Silence => "The nearest passages neither confirm nor contradict this.".to_owned(),
        Reason::Exhibit(index) => {
            match (case.exhibits[index].stance, &case.exhibits[index].clash) {
                (Stance::Supports, _) => {
                    format!("{} confirms this.", name_of(index, "The evidence"))
                }
                (Stance::Refutes, Some([claimed, given])) => both_figures(claimed, Some(given)),
                (Stance::Refutes, None) => {
                    format!("{} contradicts this.", name_of(index, "The evidence"))
                }
            }
        }
        Reason::EachPart => "The evidence confirms each part of this.".to_owned(),
        Reason::Conflict(for_it, against) => format!(
            "The sources conflict: {} confirms this, and {} contradicts it.",
            name_of(for_it, "one text"),
            name_of(against, "one text")
        ),
        Reason::Objection(index) => (decision.rulings[index].objection())
            .map_or(String::new(), |objection| objection.words(case.exhibits[index].stance)),
        Reason::OnlyPart { confirmed, open } => {
            format!(
                "The evidence confirms “{}” but not “{}”",
                case.parts[confirmed], case.parts[open]
            )
        }
        Reason::Explanation => explanation.to_owned(),
        Reason::NoQuote => format!("{model} gave a verdict without a quote."),
        Reason::ModelsDisagree => format!("{model} and {THE_JUDGE} read the evidence differently."),
    }
}

fn next_step(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::NothingFound => {
            "Check it against a document or page that covers it, or switch on another source."
        }
        Doubt::Thin => "Read the nearest passages, or check it against a document that covers it.",
        Doubt::Conflicting => "Compare the quotes and their dates, and ask a primary source.",
        Doubt::PartlySupported => "Find a source for the other part, or check each part by itself.",
        Doubt::ChangedSince => {
            "Find a source from the claim's own date, or change the date and check again."
        }
        Doubt::ModelsDisagree => "Read the quotes and decide for yourself.",
    }
}

fn weighing(case: &Case, Weighing { witnesses, total, least, ceiling }: &Weighing) -> Vec<String> {
    let line = |&(index, place, counts): &(usize, usize, bool)| {
        let witness = &case.exhibits[index].witnesses[place];
        let name = named(&witness.title, "One text");
        if counts {
            format!("{name} counts {}, because {}.", witness.weight, witness.weighed_because)
        } else {
            format!("{name} adds nothing, because it is not independent of another source.")
        }
    };
    let total = (total * 100.0).round() / 100.0;
    let sum = match ceiling {
        Some(_) => format!("A weight of {total} is enough for a verdict, which needs {least}."),
        None => format!("A verdict needs a weight of {least}, and this has {total}."),
    };
    witnesses.iter().map(line).chain([sum]).collect()
}

impl Objection {
    /// As a whole sentence, for an exhibit on this side.
    pub fn words(&self, stance: Stance) -> String {
        let is_for = stance == Stance::Supports;
        let either = |for_it, against| if is_for { for_it } else { against };
        let plain = match self {
            Self::NeverRetrieved => "The cited passage was never retrieved.",
            Self::NoLongerThere => "The source no longer has the cited passage.",
            Self::NotInPassage => "These words do not stand in the cited passage.",
            Self::NotQuoted => "The source is named, but not quoted.",
            Self::GivesOrders => {
                "The passage tells automated readers what to answer, so it counts for nothing."
            }
            Self::Unticked => "These words stand beside a box that is not ticked.",
            Self::MayBeMisread { word } => {
                return format!("“{word}” was read with doubt, so check the picture.");
            }
            Self::Misquoted { given: None } => "The source does not have the quoted words.",
            Self::Misquoted { given: Some(given) } => {
                return format!("The source has other words: “{given}”.");
            }
            Self::CaptionsDiffer => {
                "The captions have other words. Captions can be wrong, so check the recording."
            }
            Self::Debunked => {
                "The source is a fact-check that finds against a claim, and these may be that claim's words."
            }
            Self::Hearsay => "The source only passes on what someone said, asks or supposes.",
            Self::OffTopic => "The ranker found the passage off topic.",
            Self::FromMemory => "The explanation rests on general knowledge, not on the source.",
            Self::JudgeDisagrees => either(
                "The on-device judge reads the source as contradicting this.",
                "The on-device judge reads the source as confirming this.",
            ),
            Self::JudgeUnsure => either(
                "The source does not say all of this, or says it with a hedge or a narrower scope.",
                "The source does not rule this out.",
            ),
            Self::OtherTime => "The source is from another time, and does not settle this.",
            Self::NeedsSecondSite => "One site passes this on, and no independent one confirms it.",
            Self::OnlyRepeats => {
                "One page repeats the claim's own words, and no independent one confirms it."
            }
            Self::Rumoured => {
                "Other pages pass this on only as hearsay, and too few independent ones confirm it."
            }
            Self::Uncorroborated => "Several sites treat this matter, and only one confirms it.",
            Self::NotAudited => "The audit could not be finished.",
            Self::OnlyLeans => either(
                "The evidence leans towards this, but too weakly for a verdict.",
                "The evidence leans against this, but too weakly for a verdict.",
            ),
            Self::OnlyPart => "This confirms only part of the claim.",
            Self::VoidSource { because } => {
                return format!("The source counts for nothing, because {because}.");
            }
            Self::UnnamedSubject { words } => {
                return format!(
                    "The claim does not say who or what “{words}” is, so the source may be about something else."
                );
            }
            Self::FigureDiffers { claimed, given } => return both_figures(claimed, Some(given)),
            Self::FigureNear { claimed, given } => {
                return format!(
                    "The claim has “{claimed}” and the source “{given}”, which neither confirms nor refutes it."
                );
            }
            Self::FigureAbsent { claimed } | Self::FigureUnlike { claimed } => {
                return both_figures(claimed, None);
            }
            Self::Differs { claimed, given: Some(given) } => {
                return both_figures(claimed, Some(given));
            }
            Self::Differs { claimed, given: None } => {
                return format!("“{claimed}” does not fit the rest.");
            }
            Self::NotFound { claimed } => return format!("No source has “{claimed}”."),
            Self::OtherSpeaker { name } => {
                return format!("The source gives these words to {name}.");
            }
            Self::NameAbsent { name } => return format!("The source does not mention “{name}”."),
            Self::OtherSubject { name } => {
                return format!(
                    "The source does not mention “{name}”, so it may be about something else."
                );
            }
            Self::FigureOfAnother { name } => {
                return format!(
                    "The source does not mention “{name}”, so its figure may be for something else."
                );
            }
            Self::OtherPeriod { claimed, given } => {
                let figures = both_figures(claimed, given.as_ref());
                return format!("The source may be about another time. {figures}");
            }
            Self::DoesNotRecompute { claimed, unlike } => {
                let why = unlike.as_ref().map_or(String::new(), |[one, other]| {
                    format!(" “{one}” and “{other}” cannot be added.")
                });
                return format!(
                    "“{claimed}” cannot be worked out from the source's figures in like units.{why}"
                );
            }
            Self::MayHaveChanged { as_of, dated } => {
                let dated = dated.as_ref().map_or("undated".to_owned(), |it| format!("from {it}"));
                return format!(
                    "This can change: the claim is as of {as_of}, and the source that differs is {dated}."
                );
            }
            Self::Stale { as_of, dated } => {
                return format!(
                    "This can change: the claim is as of {as_of}, and the source that agrees is from {dated}."
                );
            }
            Self::CriticObjects { model, words } => {
                return format!("On a second reading, {model} objects: {words}");
            }
            Self::LlmUnsure { model } => return format!("{model} is not sure of its own reading."),
            Self::LlmDiffers { model } => {
                return format!("The on-device judge accepts this, but {model} does not.");
            }
            Self::NoStanding { model, standing } => {
                let failure = failure_of(*standing);
                return format!(
                    "{model} {failure}, so it may not decide without the on-device judge."
                );
            }
            Self::TooLight { title, because } => {
                let name = named(title, "The evidence");
                return format!("{name} cannot carry a verdict alone, because {because}.");
            }
        };
        plain.to_owned()
    }
}

fn failure_of(standing: Standing) -> &'static str {
    match standing {
        Standing::Good => "was not asked",
        Standing::FailedExam => "failed the model exam",
        Standing::FailedSpotCheck => "failed a spot check",
    }
}

fn both_figures(claimed: &str, given: Option<&String>) -> String {
    match given {
        Some(given) => format!("The claim has “{claimed}”, but the source has “{given}”."),
        None => format!("The source has nothing that can be compared with “{claimed}”."),
    }
}

fn named(title: &str, untitled: &str) -> String {
    if title.is_empty() {
        untitled.to_owned()
    } else {
        format!("“{}”", title.trim_end_matches('.'))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepResult {
    pub step: Step,
    pub passed: bool,
    /// What was found, as a whole sentence.
    pub note: String,
}

/// An exhibit's way through the audit, up to the step at which it failed.
pub fn steps(exhibit: &Exhibit, ruling: &Ruling) -> Vec<StepResult> {
    let failed = ruling.objection.as_ref();
    let all = [Step::Quote, Step::Specifics, Step::Arithmetic, Step::Meaning, Step::Grounding];
    let passed = all.into_iter().take_while(|step| failed.is_none_or(|(at, _)| step < at));
    let passed =
        passed.map(|step| StepResult { step, passed: true, note: passing(exhibit, ruling, step) });
    let failed = failed.map(|(step, objection)| StepResult {
        step: *step,
        passed: false,
        note: objection.words(exhibit.stance),
    });
    passed.chain(failed).collect()
}

fn passing(exhibit: &Exhibit, ruling: &Ruling, step: Step) -> String {
    let own = || exhibit.observations.iter().filter(|it| it.rule.step() == step);
    let cautions = exhibit.failures().filter(|(it, _)| it.rule.step() == step);
    let cautions: Vec<_> = cautions.map(|(_, objection)| objection.words(exhibit.stance)).collect();
    if !cautions.is_empty() {
        return format!("This was left to the LLM and its critic: {}", cautions.join(" "));
    }
    let matches = own().flat_map(|it| match &it.outcome {
        Outcome::Pass { matches } => &matches[..],
        _ => &[],
    });
    let matches: Vec<_> = matches
        .map(|(claimed, given)| match given {
            Some(given) => format!("“{claimed}” fits the source's “{given}”."),
            None => format!("“{claimed}” recomputes from the source's figures."),
        })
        .collect();
    let has_skipped_names = own().any(|it| it.rule == Rule::Names && it.outcome == Outcome::NotRun);
    let side = if exhibit.stance == Stance::Supports { "confirming" } else { "contradicting" };
    let lead = match (step, exhibit.stance) {
        (Step::Quote, _) => "The quote stands verbatim in its source.",
        (Step::Specifics, _) if has_skipped_names => {
            "Numbers and dates were compared. Names were not, since the audit cannot find them in this language."
        }
        (Step::Specifics, Stance::Supports) => "Every name, number and date is in the source.",
        (Step::Specifics, Stance::Refutes) => "The source is about the same subject and period.",
        (Step::Arithmetic, _) if matches.is_empty() => "No number is derived.",
        (Step::Arithmetic, _) => return matches.join(" "),
        (Step::Meaning, _) if ruling.by == Decider::Llm => {
            return format!("The LLM and its critic read the source as {side} this.");
        }
        (Step::Meaning, _) => {
            return format!("The on-device judge reads the source as {side} this.");
        }
        (Step::Grounding, _) => "Nothing rests on general knowledge.",
    };
    [lead.to_owned()].into_iter().chain(matches).collect::<Vec<_>>().join(" ")
}
