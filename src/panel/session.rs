//! The course of a panel: the router, each expert's own research and answer, then the briefing.

use futures::StreamExt;
use serde_json::{Value, json};

use super::report::{Briefing, Faithfulness, PanelEvent, PanelReport, Seat, Testimony};
use super::{Expert, briefing, quoting};
use crate::deliberation::{
    Confidence, Deliberation, Draft, Estimate, MOST_AUDIT_CALLS, Point, choice, draft_fields,
    is_lasting, list, list_of, object, prose_of, text_of, texts_of,
};
use crate::host::Result;
use crate::retrieve::Found;

/// The characters of evidence that one expert reads.
const CONTEXT_BUDGET: usize = 12_000;
const MOST_CLAIMS: usize = 4;
const USUAL_SEATS: usize = 3;
/// A local server answers one call at a time, and the others wait against their deadlines.
const EXPERTS_AT_ONCE: usize = 2;
const QUOTATION_ONLY: &str = "No LLM is set up, so this is quotation only: a selection of the sources’ own words, not an answer. The closest are sorted by the expert whose field they touch. Nobody has weighed them, and the sources may say more.";

pub struct Panel<'a> {
    pub deliberation: Deliberation<'a>,
    /// Those that the user named. If there are none, the router chooses.
    pub experts: Vec<Expert>,
    pub events: &'a dyn Fn(PanelEvent),
}

/// An expert is a search, an answer and an audit. Then come the comparison, the briefing and its audit.
pub fn estimate(named_experts: usize) -> Estimate {
    let (router, usual, most) = match named_experts {
        0 => (1, USUAL_SEATS, Expert::ALL.len()),
        named => (0, named, named),
    };
    Estimate {
        expected: router + 3 * usual + usize::from(usual > 1) + 2,
        most: router + (3 + MOST_AUDIT_CALLS) * most + 2 + MOST_AUDIT_CALLS,
        exam: 0,
    }
}

impl Panel<'_> {
    /// Fails only if no expert could work.
    pub async fn sit(mut self) -> Result<PanelReport> {
        let has_llm = self.deliberation.has_llm();
        let mut experts = if has_llm {
            self.hear_experts().await?
        } else {
            quoting::testify(&mut self.deliberation, &self.experts, self.events).await?
        };
        let deliberation = &self.deliberation;
        (self.events)(PanelEvent::Comparing);
        let contradictions = briefing::contradictions(deliberation, &experts).await;
        let mut briefing = None;
        if has_llm && experts.iter().flat_map(|one| &one.claims).any(Point::holds) {
            (self.events)(PanelEvent::Briefing);
            let written = briefing::write(deliberation, &experts, &contradictions).await;
            briefing = deliberation.salvage(briefing::SYNTHESISER, written);
            for claim in experts.iter_mut().flat_map(|one| &mut one.claims) {
                deliberation.reconsider(briefing::SYNTHESISER, claim).await;
            }
        }
        let briefed = briefing.iter().flat_map(Briefing::points);
        let claims: Vec<&Point> =
            experts.iter().flat_map(|one| &one.claims).chain(briefed).collect();
        let faithfulness = has_llm.then(|| Faithfulness::of(&claims));
        let bare = experts.iter().filter(|one| !one.failed && !one.claims.iter().any(Point::holds));
        let gaps = bare.map(|one| {
            format!("{} has no claim that passed the audit.", one.seat.expert.field().name)
        });
        let notice = (!has_llm).then(|| QUOTATION_ONLY.to_owned());
        let proceedings =
            deliberation.proceedings(notice, deliberation.coverage(gaps.collect()), &claims);
        Ok(PanelReport {
            kind: "panel".to_owned(),
            proceedings,
            experts,
            briefing,
            contradictions,
            faithfulness,
        })
    }

    async fn hear_experts(&mut self) -> Result<Vec<Testimony>> {
        let seats = self.route().await?;
        (self.events)(PanelEvent::Seated { seats: seats.clone() });
        let mut prepared = Vec::new();
        for seat in seats {
            let system = include_str!("../llm/prompts/panel-search.txt");
            let question = brief_for(&self.deliberation, seat.expert);
            let passages =
                self.deliberation.research(seat.expert.field().name, system, question, false).await;
            prepared.push((seat, passages));
        }
        let Self { deliberation, events, .. } = &*self;
        let hearings = prepared.into_iter().map(|(seat, passages)| async move {
            let mut testimony = Testimony::of(seat);
            let outcome = match passages {
                Ok(passages) => answer(deliberation, &mut testimony, &passages).await,
                Err(failure) => Err(failure),
            };
            let name = testimony.seat.expert.field().name;
            testimony.failed = deliberation.salvage(name, outcome.clone()).is_none();
            events(PanelEvent::Testified { testimony: testimony.clone() });
            (testimony, outcome)
        });
        let heard: Vec<_> =
            futures::stream::iter(hearings).buffered(EXPERTS_AT_ONCE).collect().await;
        if heard.iter().all(|(testimony, _)| testimony.failed) {
            heard.iter().try_for_each(|(_, outcome)| outcome.clone())?;
        }
        Ok(heard.into_iter().map(|(testimony, _)| testimony).collect())
    }

    async fn route(&self) -> Result<Vec<Seat>> {
        let seat = |reason: &str, expert: &Expert| Seat { expert: *expert, reason: reason.into() };
        if !self.experts.is_empty() {
            return Ok(self
                .experts
                .iter()
                .map(|one| seat("You chose this expert.", one))
                .collect());
        }
        let mut question = json!({"question": self.deliberation.text, "experts": {}});
        for field in Expert::ALL.map(Expert::field) {
            question["experts"][field.name] = json!(field.angle);
        }
        let names = Expert::ALL.map(|expert| expert.field().name);
        let called = object(json!({"expert": choice(&names), "reason": {"type": "string"}}));
        let system = include_str!("../llm/prompts/route.txt");
        let reply = match self
            .deliberation
            .ask(system, &mut question, json!({"panel": list_of(called)}))
            .await
        {
            Err(failure) if is_lasting(&failure) => return Err(failure),
            reply => self.deliberation.salvage("The router", reply).unwrap_or_default(),
        };
        let chosen = |expert: &Expert| {
            let called =
                list(&reply["panel"]).iter().find(|it| it["expert"] == expert.field().name);
            Some(seat(&text_of(&called?["reason"], 300), expert))
        };
        let seats: Vec<_> = Expert::ALL.iter().filter_map(chosen).collect();
        let everyone = |one| seat("The router chose nobody, so all were called.", one);
        Ok(if seats.is_empty() { Expert::ALL.iter().map(everyone).collect() } else { seats })
    }
}

fn brief_for(deliberation: &Deliberation<'_>, expert: Expert) -> Value {
    let field = expert.field();
    json!({"question": deliberation.text, "your_field": field.name, "attends_to": field.angle})
}

async fn answer(
    deliberation: &Deliberation<'_>,
    testimony: &mut Testimony,
    passages: &[Found],
) -> Result<()> {
    // With nothing to read, a model could only answer from memory.
    if passages.is_empty() {
        return Ok(());
    }
    let expert = testimony.seat.expert;
    let mut question = brief_for(deliberation, expert);
    question["passages"] = deliberation.shown(passages, CONTEXT_BUDGET);
    let sentences = list_of(json!({"type": "string"}));
    let fields = json!({
        "claims": list_of(object(draft_fields())),
        "perspective": {"type": "string"},
        "confidence": draft_fields()["confidence"],
        "uncertainties": sentences,
        "follow_up_questions": sentences,
    });
    let system = concat!(
        include_str!("../llm/prompts/expert.txt"),
        include_str!("../llm/prompts/citing.txt")
    );
    let reply = deliberation.ask(system, &mut question, fields).await?;
    let items = list(&reply["claims"]).iter().take(MOST_CLAIMS).zip(1..);
    let drafts = items.filter_map(|(item, number)| Draft::read(expert.claim_id(number), item));
    testimony.claims = deliberation.vet(expert.field().name, drafts.collect()).await;
    testimony.perspective = prose_of(&reply["perspective"], 800);
    testimony.confidence = Confidence::read(&reply["confidence"]);
    testimony.uncertainties = texts_of(&reply["uncertainties"]);
    testimony.follow_up_questions = texts_of(&reply["follow_up_questions"]);
    Ok(())
}
