//! One side's turn, when an LLM speaks for it.

use serde_json::{Value, json};

use super::report::{ArgumentKind, DebateArgument, Side, Turn, arguments_of};
use crate::deliberation::{
    Deliberation, Draft, choice, draft_fields, list, list_of, object, text_of, texts_of,
};
use crate::host::Result;
use crate::retrieve::Found;
use crate::text::{Agreement, quantities};

const MOST_ARGUMENTS_A_TURN: usize = 3;
const EVIDENCE_BUDGET: usize = 12_000;
const KINDS: [(&str, ArgumentKind); 5] = [
    ("evidence", ArgumentKind::Evidence),
    ("rebuttal", ArgumentKind::Rebuttal),
    ("gap", ArgumentKind::Gap),
    ("assumption", ArgumentKind::Assumption),
    ("bias", ArgumentKind::Bias),
];

/// `added` are passages of the documents that the user has just handed in.
pub async fn speak(
    deliberation: &mut Deliberation<'_>,
    turn: &mut Turn,
    earlier: &[Turn],
    added: &[Found],
) -> Result<()> {
    let side = turn.side;
    let other = Side::BOTH[1 - side as usize];
    // The latest come first, since a long list loses its end.
    let latest_first = |side| {
        let mut arguments: Vec<_> = arguments_of(side, earlier).collect();
        arguments.reverse();
        arguments
    };
    let (own, opposed) = (latest_first(side), latest_first(other));
    let mut question = json!({
        "motion": deliberation.text,
        "your_side": side.field(),
        "round": turn.round,
        "your_arguments": own.iter().map(|one| json!(one.point.statement)).collect::<Value>(),
        "opposing_arguments": opposed.iter().map(|one| shown(deliberation, one, true)).collect::<Value>(),
    });
    let system = include_str!("../llm/prompts/debate-search.txt");
    let mut passages =
        deliberation.research(side.name(), system, question.clone(), !earlier.is_empty()).await?;
    passages.retain(|found| !added.iter().any(|new| new.passage == found.passage));
    question["passages"] = deliberation.shown(&[added, &passages].concat(), EVIDENCE_BUDGET);

    let mut argument = draft_fields();
    argument["kind"] = choice(&KINDS.map(|(name, _)| name));
    argument["answers"] = json!({"type": "string"});
    let fields = json!({
        "arguments": list_of(object(argument)),
        "missing_evidence": list_of(json!({"type": "string"})),
        "concede": {"type": "boolean"},
    });
    let system = match side {
        Side::Proponent => concat!(
            include_str!("../llm/prompts/proponent.txt"),
            include_str!("../llm/prompts/citing.txt")
        ),
        Side::DevilsAdvocate => concat!(
            include_str!("../llm/prompts/devils-advocate.txt"),
            include_str!("../llm/prompts/citing.txt")
        ),
    };
    let reply = deliberation.ask(system, &mut question, fields).await?;

    let (mut drafts, mut roles) = (Vec::new(), Vec::new());
    for item in list(&reply["arguments"]).iter().take(MOST_ARGUMENTS_A_TURN) {
        let Some(mut draft) = Draft::read(side.next_id(earlier, drafts.len()), item) else {
            continue;
        };
        let target = text_of(&item["answers"], 20).to_lowercase();
        let target = opposed.iter().find(|one| one.point.id == target).map(|one| &one.point);
        draft.background = target.map(|point| point.statement.clone()).unwrap_or_default();
        let kind = KINDS.iter().find(|(name, _)| item["kind"] == *name);
        roles.push((kind.map_or(ArgumentKind::Evidence, |(_, kind)| *kind), target));
        drafts.push(draft);
    }
    let points = deliberation.vet(&during(turn), drafts).await;
    for (point, (kind, target)) in points.into_iter().zip(roles) {
        let known =
            format!("{} {}", deliberation.text, target.map_or("", |point| &point.statement));
        let needs_source = matches!(kind, ArgumentKind::Evidence | ArgumentKind::Rebuttal)
            || !point.citations.is_empty()
            || has_new_figure(&point.statement, &known);
        let answers = target.map(|point| point.id.clone());
        turn.arguments.push(DebateArgument { point, kind, answers, needs_source });
    }
    // There is nothing to concede to before the other side has made a sound point.
    turn.concedes = reply["concede"] == true && opposed.iter().any(|one| one.point.holds());
    turn.gaps = texts_of(&reply["missing_evidence"]);
    Ok(())
}

pub fn during(turn: &Turn) -> String {
    format!("{}, round {}", turn.side.name(), turn.round)
}

/// Calling a claim a probe does not spare it the need for a source.
fn has_new_figure(statement: &str, known: &str) -> bool {
    let known = quantities(known);
    (quantities(statement).iter())
        .any(|figure| !known.iter().any(|other| figure.agreement_with(other) <= Agreement::Fits))
}

/// An argument as another speaker or the jury sees it. Quotes that failed the audit are never shown.
pub fn shown(deliberation: &Deliberation<'_>, argument: &DebateArgument, is_cited: bool) -> Value {
    let DebateArgument { point, kind, answers, needs_source } = argument;
    let mut shown = json!({"id": point.id, "kind": kind, "statement": point.statement});
    if let Some(answers) = answers {
        shown["answers"] = json!(answers);
    }
    if *needs_source {
        shown["audit"] = json!(point.status);
    }
    if is_cited {
        shown["citations"] = deliberation.sound_quotes(point);
    } else {
        shown["relevance"] = json!(point.reasoning);
    }
    shown
}
