//! What is made of the experts' claims together: their contradictions, and one briefing.

use serde_json::{Value, json};

use super::Expert;
use super::report::{Briefing, Testimony};
use crate::deliberation::{
    Contradiction, Deliberation, Draft, Point, Severity, choice, draft_fields, list, list_of,
    object, prose_of, text_of, texts_of,
};
use crate::host::Result;
use crate::verdict::Decider;

pub const SYNTHESISER: &str = "The synthesiser";
const MOST_POINTS: usize = 7;
const SEVERITIES: [(&str, Severity); 3] =
    [("high", Severity::High), ("medium", Severity::Medium), ("low", Severity::Low)];

/// The experts take turns, so that a list that is cut short silences none of them.
fn claims_of(experts: &[Testimony]) -> Vec<(Expert, &Point)> {
    let longest = experts.iter().map(|one| one.claims.len()).max().unwrap_or(0);
    let at =
        |rank| experts.iter().filter_map(move |one| Some((one.seat.expert, one.claims.get(rank)?)));
    (0..longest).flat_map(at).collect()
}

/// The judge's come first. The LLM adds those that take more than comparing two sentences.
pub async fn contradictions(
    deliberation: &Deliberation<'_>,
    experts: &[Testimony],
) -> Vec<Contradiction> {
    let claims = claims_of(experts);
    let points: Vec<_> = claims.iter().map(|(_, point)| *point).collect();
    // Quotations are no expert's own, so any two may conflict.
    let are_opposed = |a: usize, b: usize| !deliberation.has_llm() || claims[a].0 != claims[b].0;
    let mut found = deliberation.contradictions(&points, &are_opposed).await;
    if deliberation.has_llm() && claims.iter().any(|(expert, _)| *expert != claims[0].0) {
        let proposed = deliberation
            .salvage("Looking for contradictions", ask_llm(deliberation, &claims).await);
        for proposed in proposed.unwrap_or_default() {
            let is_known = |known: &Contradiction| {
                proposed.between.iter().all(|id| known.between.contains(id))
            };
            if !found.iter().any(is_known) {
                found.push(proposed);
            }
        }
    }
    let of = |(_, severity)| found.iter().filter(move |one| one.severity == severity).cloned();
    SEVERITIES.into_iter().flat_map(of).collect()
}

async fn ask_llm(
    deliberation: &Deliberation<'_>,
    claims: &[(Expert, &Point)],
) -> Result<Vec<Contradiction>> {
    let shown = |(expert, point): &(Expert, &Point)| json!({"id": point.id, "expert": expert, "statement": point.statement});
    let mut question = json!({"question": deliberation.text, "claims": claims.iter().map(shown).collect::<Value>()});
    let pair = json!({
        "first": {"type": "string"},
        "second": {"type": "string"},
        "explanation": {"type": "string"},
        "severity": choice(&SEVERITIES.map(|(name, _)| name)),
    });
    let system = include_str!("../llm/prompts/contradictions.txt");
    let fields = json!({"contradictions": list_of(object(pair))});
    let reply = deliberation.ask_auditor(system, &mut question, fields).await?;
    let read = |item: &Value| {
        let [first, second] = ["first", "second"].map(|field| {
            let id = text_of(&item[field], 30).to_lowercase();
            claims.iter().find(|(_, point)| point.id == id)
        });
        let (first, second) = first.zip(second).filter(|(first, second)| first.0 != second.0)?;
        Some(Contradiction {
            between: [first.1.id.clone(), second.1.id.clone()],
            severity: SEVERITIES.iter().find(|(name, _)| item["severity"] == *name)?.1,
            explanation: prose_of(&item["explanation"], 400),
            found_by: Decider::Llm,
        })
    };
    Ok(list(&reply["contradictions"]).iter().filter_map(read).collect())
}

/// The synthesiser sees only claims that passed the audit, so that agreement cannot launder a fault.
pub async fn write(
    deliberation: &Deliberation<'_>,
    experts: &[Testimony],
    contradictions: &[Contradiction],
) -> Result<Briefing> {
    let rivals = |point: &Point| -> Vec<&String> {
        let pairs = contradictions.iter().filter(|one| one.between.contains(&point.id));
        pairs.flat_map(|one| &one.between).filter(|id| **id != point.id).collect()
    };
    let sound = claims_of(experts).into_iter().filter(|(_, point)| point.holds());
    let (disputed, agreed): (Vec<_>, Vec<_>) = sound.partition(|(_, it)| !rivals(it).is_empty());
    let shown = disputed.iter().chain(&agreed).map(|(_, point)| {
        json!({"id": point.id, "statement": point.statement, "citations": deliberation.sound_quotes(point), "contradicted_by": rivals(point)})
    });
    let mut question = json!({"question": deliberation.text, "claims": shown.collect::<Value>()});
    let mut point = draft_fields();
    point["section"] = choice(&["answer", "finding", "disagreement"]);
    let fields = json!({
        "briefing": list_of(object(point)),
        "open_questions": list_of(json!({"type": "string"})),
    });
    let system = concat!(
        include_str!("../llm/prompts/brief.txt"),
        include_str!("../llm/prompts/citing.txt")
    );
    let reply = deliberation.ask(system, &mut question, fields).await?;
    let (mut drafts, mut sections) = (Vec::new(), Vec::new());
    for item in list(&reply["briefing"]).iter().take(MOST_POINTS) {
        if let Some(draft) = Draft::read(format!("briefing-{}", drafts.len() + 1), item) {
            drafts.push(draft);
            sections.push(&item["section"]);
        }
    }
    let open_questions = texts_of(&reply["open_questions"]);
    let mut briefing = Briefing { open_questions, ..Briefing::default() };
    for (point, section) in deliberation.vet(SYNTHESISER, drafts).await.into_iter().zip(sections) {
        // What rests on a contested quote is no finding, whatever the synthesiser calls it.
        let is_contested = disputed.iter().any(|(_, claim)| share_a_quote(claim, &point));
        match section.as_str() {
            Some("answer") if point.holds() => briefing.answer.push(point),
            _ if is_contested || section == "disagreement" => briefing.disagreements.push(point),
            _ => briefing.findings.push(point),
        }
    }
    // Nor can it drop one side of a dispute.
    for (_, claim) in disputed {
        if !briefing.disagreements.iter().any(|point| share_a_quote(claim, point)) {
            briefing.disagreements.push(claim.clone());
        }
    }
    Ok(briefing)
}

fn share_a_quote(a: &Point, b: &Point) -> bool {
    a.holds()
        && b.holds()
        && a.citations.iter().any(|ours| b.citations.iter().any(|it| it.overlaps(ours)))
}
