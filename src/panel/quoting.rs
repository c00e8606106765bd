//! A panel without an LLM: each expert gets the closest sentences that touch its field.

use super::Expert;
use super::report::{PanelEvent, Seat, Testimony};
use crate::audit::Quote;
use crate::deliberation::{Amount, Deliberation, Search, counted, worth_quoting};
use crate::host::Result;
use crate::text::{Cues, Dimension, quantities};

const MOST_QUOTES: usize = 3;
const PASSAGES: usize = 8;
const PASSAGES_FOR_AN_ANGLE: usize = 2;
/// On the ranker's scale. A sentence that is further behind the best is about something else.
const RELEVANCE_GAP: f32 = 9.0;
const LEAST_RELEVANCE: f32 = -5.0;
/// What one cue adds to the cosine between a sentence and a field.
const WORTH_OF_A_CUE: f32 = 0.1;

pub async fn testify(
    deliberation: &mut Deliberation<'_>,
    named: &[Expert],
    events: &dyn Fn(PanelEvent),
) -> Result<Vec<Testimony>> {
    let experts = if named.is_empty() { &Expert::ALL } else { named };
    let topic = deliberation.text.clone();
    let mut passages = deliberation.search_topic("The panel", &topic, PASSAGES).await?;
    for field in experts.iter().map(|expert| expert.field()) {
        let search = Search::plain(&format!("{topic} {}", field.angle), PASSAGES_FOR_AN_ANGLE);
        let found = deliberation.search_all(field.name, &[search]).await;
        passages.extend(deliberation.salvage(field.name, found).unwrap_or_default());
    }
    let figures = deliberation.figures("The panel").await?;
    let mut quotes = deliberation.quotable(&topic, &passages).await?;
    let best = quotes.first().map_or(0.0, |quote| quote.found.relevance);
    quotes.retain(|quote| quote.found.relevance >= (best - RELEVANCE_GAP).max(LEAST_RELEVANCE));
    let quotes = worth_quoting(quotes, &figures);
    let shares = share_out(deliberation, &quotes, experts).await?;
    deliberation
        .leave_out(shares.iter().map(|share| share.len().saturating_sub(MOST_QUOTES)).sum());
    let mut shares: Vec<_> =
        experts.iter().zip(shares).map(|(expert, share)| (*expert, &figures[..0], share)).collect();
    // The figures stay together, and come first.
    if !figures.is_empty() {
        let (expert, _, share) = shares.remove(keeper_of(deliberation, &figures, experts).await?);
        shares.insert(0, (expert, &figures, share));
    }
    shares.retain(|(_, figures, share)| figures.len() + share.len() > 0 || !named.is_empty());

    let seats = shares.iter().map(|(expert, figures, share)| {
        let quotes = counted(figures.len() + share.len().min(MOST_QUOTES), "quote");
        Seat { expert: *expert, reason: format!("{quotes} in this field.") }
    });
    let seats: Vec<_> = seats.collect();
    events(PanelEvent::Seated { seats: seats.clone() });
    let mut testimonies = Vec::new();
    for (seat, (expert, figures, share)) in seats.into_iter().zip(shares) {
        let mut testimony = Testimony::of(seat);
        for (quote, number) in figures.iter().zip(1..) {
            testimony.claims.push(deliberation.quote_figure(expert.claim_id(number), quote).await?);
        }
        for (quote, number) in share.into_iter().take(MOST_QUOTES).zip(figures.len() + 1..) {
            testimony.claims.push(deliberation.quote(expert.claim_id(number), quote).await?);
        }
        events(PanelEvent::Testified { testimony: testimony.clone() });
        testimonies.push(testimony);
    }
    Ok(testimonies)
}

/// The place of the expert who presents the figures: the one whose field most of them touch.
async fn keeper_of(
    deliberation: &Deliberation<'_>,
    figures: &[Quote],
    experts: &[Expert],
) -> Result<usize> {
    let is_money = Amount::asked_by(&deliberation.text) == Some(Amount::Money);
    if let Some(place) = experts.iter().position(|it| is_money && *it == Expert::Finance) {
        return Ok(place);
    }
    let shares = share_out(deliberation, figures, experts).await?;
    Ok((0..experts.len()).max_by_key(|place| shares[*place].len()).unwrap_or(0))
}

/// Each sentence goes to the one expert whose field is nearest, by meaning and by cue words.
async fn share_out<'a>(
    deliberation: &Deliberation<'_>,
    quotes: &'a [Quote],
    experts: &[Expert],
) -> Result<Vec<Vec<&'a Quote>>> {
    let angles = experts.iter().map(|expert| expert.field().angle);
    let texts: Vec<_> = angles.chain(quotes.iter().map(Quote::text)).map(str::to_owned).collect();
    let vectors = deliberation.models_for(std::iter::empty()).embed(&texts).await?;
    let (angles, sentences) = vectors.split_at(experts.len());
    let mut shares = vec![Vec::new(); experts.len()];
    for (quote, vector) in quotes.iter().zip(sentences) {
        let cues = Cues::of(quote.text());
        let has_money = (quantities(quote.text()).iter())
            .any(|amount| matches!(amount.unit.dimension, Dimension::Money(_)));
        let nearness = |index: usize| {
            let cosine: f32 = angles[index].iter().zip(vector).map(|(a, b)| a * b).sum();
            let used = experts[index].field().cues.split('|').filter(|cue| cues.any(cue)).count();
            let money = 2 * usize::from(has_money && experts[index] == Expert::Finance);
            cosine + WORTH_OF_A_CUE * (used + money) as f32
        };
        let nearest = (0..experts.len()).max_by(|a, b| nearness(*a).total_cmp(&nearness(*b)));
        shares[nearest.unwrap_or(0)].push(quote);
    }
    Ok(shares)
}
