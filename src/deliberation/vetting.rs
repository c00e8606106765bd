//! Takes what an LLM put forward through the audit.

use serde_json::{Value, json};

use super::reference::{Reference, split};
use super::{Confidence, Deliberation, Point, choice, list, list_of, object, prose_of, text_of};
use crate::audit::{
    CaseFile, Citation, Entry, Evidence, Proposal, Quote, is_grounded, unconfirmable,
};
use crate::check::Examiner;
use crate::host::Result;
use crate::verdict::{Criticism, Objection, Opinion, Policy, Stance, Standing};

const MOST_CITATIONS: usize = 4;
/// The judge reads 512 tokens, and needs room for the evidence.
const LONGEST_STATEMENT: usize = 600;
const LONGEST_QUOTE: usize = 1500;
/// For one set of points. A small window takes several, and the judge alone rules on what is left.
pub const MOST_AUDIT_CALLS: usize = 3;

/// A point as a model wrote it.
pub struct Draft {
    point: Point,
    citations: Vec<(Reference, String)>,
    /// What its reasoning may mention without a source, such as the argument that it answers.
    pub background: String,
}

/// The schema's fields for a [`Draft`].
pub fn draft_fields() -> Value {
    let citation = object(json!({"source": {"type": "string"}, "quote": {"type": "string"}}));
    json!({
        "citations": list_of(citation),
        "statement": {"type": "string"},
        "relevance": {"type": "string"},
        "confidence": choice(&["high", "medium", "low"]),
    })
}

impl Draft {
    /// `None` if it states nothing.
    pub fn read(id: String, item: &Value) -> Option<Self> {
        let (statement, inline) = split(&text_of(&item["statement"], LONGEST_QUOTE));
        let cited = |cited: &Value| {
            let source = Reference::read(&text_of(&cited["source"], LONGEST_QUOTE));
            (source, text_of(&cited["quote"], LONGEST_QUOTE))
        };
        let mut citations: Vec<_> = list(&item["citations"]).iter().map(cited).collect();
        for reference in inline {
            if !citations.iter().any(|(known, _)| known.chunk_id == reference.chunk_id) {
                citations.push((reference, String::new()));
            }
        }
        citations.dedup();
        citations.truncate(MOST_CITATIONS);
        let point = Point {
            reasoning: prose_of(&item["relevance"], LONGEST_STATEMENT),
            // Leaving it out is no way round the penalty for unsupported certainty.
            confidence: Confidence::read(&item["confidence"]).or(Some(Confidence::High)),
            ..Point::uncited(id, statement.chars().take(LONGEST_STATEMENT).collect())
        };
        (!statement.is_empty()).then_some(Self { point, citations, background: String::new() })
    }
}

/// A point on its way to a ruling. All its quotes make one exhibit, so that it has one state.
struct Pending {
    point: Point,
    entry: Option<Entry>,
    quotes: Vec<Quote>,
}

impl Deliberation<'_> {
    /// Every draft comes back as a point, whatever fails.
    pub async fn vet(&self, during: &str, drafts: Vec<Draft>) -> Vec<Point> {
        let during = &format!("{during}, in the audit");
        let mut all = Vec::new();
        for draft in drafts {
            all.push(self.read_draft(during, draft).await);
        }
        let policy = Policy::for_citations();
        let is_open = |it: &&mut Pending| {
            it.entry.as_ref().is_some_and(|it| policy.needs_critic(&it.exhibit))
        };
        let mut open: Vec<_> = all.iter_mut().filter(is_open).collect();
        self.salvage(during, self.review(&mut open).await);
        let opinion = self.opinion().await;
        let settle = |Pending { point, entry, .. }| {
            let mut file = CaseFile::of(entry);
            file.case.opinion.clone_from(&opinion);
            point.resting_on(file, &policy)
        };
        all.into_iter().map(settle).collect()
    }

    /// The auditor, as it stands now.
    async fn opinion(&self) -> Option<Opinion> {
        let auditor = &self.llms.as_ref()?.auditor;
        // One that could not sit its exam has reviewed nothing.
        let standing =
            auditor.stored().await.ok().flatten().map_or(Standing::Good, |it| it.standing());
        Some(Opinion::silent(auditor.llm.model(), standing))
    }

    async fn read_draft(&self, during: &str, draft: Draft) -> Pending {
        let Draft { mut point, citations, background } = draft;
        let (statement, stance) = (point.statement.as_str(), Stance::Supports);
        let (mut quotes, mut refused, mut unread) = (Vec::new(), Vec::new(), Vec::new());
        for (reference, words) in &citations {
            let found = self.passages.resolve(reference, words);
            match self.salvage(during, self.auditor().anchor(found, words).await) {
                Some(Ok(quote)) => quotes.push(quote),
                Some(Err(objection)) => {
                    let mut entry = Entry::refused(statement, stance, (found, words), objection);
                    if found.is_none() {
                        entry.citations[0].excerpt.title.clone_from(&reference.title);
                    }
                    refused.push(entry);
                }
                None => unread.push(Citation::unanchored(found, words, stance)),
            }
        }
        let passages = quotes.iter().map(|quote| quote.found.passage.titled_text());
        let known: Vec<_> =
            passages.chain([statement, &self.text, &background].map(str::to_owned)).collect();
        let reasoning = std::mem::take(&mut point.reasoning);
        let proposal = Proposal { sureness: 1.0, explanation: &reasoning, can_change: false };
        let mut entry = None;
        if !unread.is_empty() {
            // A failure is not a finding, so the point is neither passed nor held against its speaker.
            let real =
                quotes.drain(..).map(|it| Citation::unread(Some(&it.found), Some(it.span), stance));
            entry = Some(Entry::unread(statement, stance, real.chain(unread).collect(), ()));
        } else if !quotes.is_empty() {
            let (auditor, evidence) = (self.auditor(), Evidence { quotes: quotes.clone() });
            let reading = self.salvage(during, auditor.read(statement, evidence.clone()).await);
            let reading = reading.unwrap_or_else(|| auditor.glance(statement, evidence));
            entry = Some(reading.entry(stance, Some(proposal)));
        }
        let entry = entry.into_iter().chain(refused).reduce(Entry::joined);
        // Nobody audits the reasoning, so it may bring in no fact of its own.
        if is_grounded(&reasoning, &known.join("\n\n")) {
            point.reasoning = reasoning;
        }
        Pending { point, entry, quotes }
    }

    /// The audit model sees each statement with its evidence, and nothing of who made it or why.
    async fn review(&self, mut open: &mut [&mut Pending]) -> Result<()> {
        let Some(llms) = self.llms.as_ref().filter(|_| !open.is_empty()) else { return Ok(()) };
        let policy = Policy::for_citations();
        for _ in 0..MOST_AUDIT_CALLS {
            if open.is_empty() || llms.auditor.standing().await? != Standing::Good {
                break;
            }
            let item = |statement: &str, pending: &Pending| {
                let evidence = pending.quotes.iter().map(|quote| {
                    let mut shown = self.passages.shown(&quote.found);
                    shown["quote"] = json!(quote.text());
                    shown
                });
                let cautions =
                    pending.entry.iter().flat_map(|entry| policy.cautions(&entry.exhibit));
                let cautions: Vec<_> = cautions.map(|it| it.words(Stance::Supports)).collect();
                json!({"statement": statement, "evidence": evidence.collect::<Value>(), "cautions": cautions})
            };
            let mut items: Vec<_> = open.iter().map(|it| item(&it.point.statement, it)).collect();
            let planted = spot_check(&llms.auditor, open[0]).await?;
            items.splice(1..1, planted.iter().map(|statement| item(statement, open[0])));
            items.iter_mut().zip(1..).for_each(|(item, number)| item["number"] = json!(number));
            let mut question = json!({"items": items});
            let review = json!({"number": {"type": "integer"}, "objection": {"type": "string"}, "upheld": {"type": "boolean"}});
            let fields = json!({"reviews": list_of(object(review))});
            let system = include_str!("../llm/prompts/review.txt");
            let reply = self.ask_auditor(system, &mut question, fields).await?;
            let criticism = |number: usize| {
                let review = list(&reply["reviews"]).iter().find(|one| one["number"] == number)?;
                let objection = text_of(&review["objection"], LONGEST_STATEMENT);
                let objection = (!review["upheld"].as_bool()?).then_some(objection);
                Some(Criticism { probability: f64::from(u8::from(objection.is_none())), objection })
            };
            let mut reviews: Vec<_> = (1..=list(&question["items"]).len()).map(criticism).collect();
            if planted.is_some()
                && reviews.len() > 1
                && let Some(review) = reviews.remove(1)
            {
                llms.auditor.record_spot_check(review.objection.is_some()).await?;
            }
            let (shown, rest) = open.split_at_mut(reviews.len());
            for (entry, review) in shown.iter_mut().flat_map(|it| &mut it.entry).zip(reviews) {
                entry.exhibit.critic = review;
            }
            open = rest;
        }
        Ok(())
    }

    /// Rules on a point once more: a source may change while a debate goes on, and the auditor may
    /// lose its standing.
    pub async fn reconsider(&self, during: &str, point: &mut Point) {
        let Some(mut entry) = point.entry() else { return };
        for cited in point.citations.iter().filter(|cited| cited.verbatim) {
            let found = self.passages.get(&cited.excerpt.doc_id, &cited.excerpt.chunk_id);
            let anchored = self.auditor().anchor(found, &cited.excerpt.quote).await;
            if let Some(Err(_)) = self.salvage(during, anchored) {
                entry.object(Objection::NoLongerThere);
            }
        }
        let mut file = CaseFile::of([entry]);
        file.case.opinion = self.opinion().await;
        *point = point.clone().resting_on(file, &Policy::for_citations());
    }
}

/// The point with a figure or a name changed, which a sound auditor must refuse.
async fn spot_check(
    auditor: &Examiner,
    Pending { point, quotes, .. }: &Pending,
) -> Result<Option<String>> {
    let Some(seed) = auditor.spot_check_seed(&point.statement).await? else { return Ok(None) };
    let quoted: Vec<_> = quotes.iter().map(Quote::text).collect();
    let passages: Vec<_> = quotes.iter().map(|quote| quote.found.passage.titled_text()).collect();
    Ok(unconfirmable(&point.statement, &quoted.join("\n\n"), &passages.join("\n\n"), seed))
}
