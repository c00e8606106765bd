//! What a readable report says, apart from how Markdown, HTML or plain text writes it.

use super::web_link;
use crate::audit::Citation;
use crate::check::{ClaimResult, Decision, Finding, Outcome};
use crate::record::entry::Entry;
use crate::record::report::Body;
use crate::retrieve::Excerpt;
use crate::verdict::{Decider, Mark, Stance, Verdict};

pub enum Block {
    Heading(usize, String),
    /// A label, which may be empty, and its text.
    Paragraph(String, String),
    Link(&'static str, String),
    /// The words before, the quote, and the words after.
    Quote([String; 3]),
    List(Vec<String>),
    /// The first row is the head.
    Table(Vec<Vec<String>>),
    Columns(Vec<Vec<Block>>),
    /// A paragraph of some class, whose words differ in look.
    Marked(&'static str, Vec<Piece>),
}

pub struct Piece {
    pub text: String,
    pub look: Look,
}

#[derive(Clone, Copy)]
pub enum Look {
    Plain,
    Stressed,
    /// Words of a draft's sentence, and whether a finding is on them.
    Sentence(Mark, bool),
    /// A sentence's sign and number, which follow it.
    Number,
}

impl Piece {
    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), look: Look::Plain }
    }
}

#[derive(Default)]
pub(super) struct Outline(pub Vec<Block>);

pub fn of(entries: &[Entry]) -> Vec<Block> {
    let mut outline = Outline::default();
    for entry in entries {
        match &*entry.report.clone().for_reading().body {
            Body::Check(check) => check.claims.iter().for_each(|claim| outline.claim(claim, entry)),
            Body::Debate(debate) => outline.debate(debate, entry),
            Body::Panel(panel) => outline.panel(panel, entry),
            Body::Draft(draft) => outline.draft(draft, entry),
        }
        outline.section("Disclosure", entry.report.method_and_disclosure().1.summary.clone());
    }
    outline.0
}

/// The four states never share their words.
pub fn verdict_of(result: &ClaimResult) -> String {
    match &result.outcome {
        Outcome::Checked(it) if it.was_said && it.verdict != Verdict::Uncertain => {
            format!("{} (on whether this was said)", it.verdict.name())
        }
        Outcome::Checked(finding) => finding.verdict.name().to_owned(),
        Outcome::NotCheckable { .. } => "Not checkable".to_owned(),
        Outcome::Failed { .. } => "Check failed".to_owned(),
    }
}

pub fn reason_of(result: &ClaimResult) -> &str {
    match &result.outcome {
        Outcome::Checked(finding) => &finding.reason,
        Outcome::NotCheckable { reason, .. } => reason,
        Outcome::Failed { failure } => &failure.message,
    }
}

pub fn ruling_in_words(decision: &Decision) -> String {
    let what = decision
        .overruled_to
        .map_or("Approved".to_owned(), |to| format!("Overruled to {}", to.name()));
    let reason =
        if decision.reason.is_empty() { ".".to_owned() } else { format!(": {}", decision.reason) };
    format!("{what} by a person on {}{reason}", day(&decision.at))
}

/// The uncited passages that a readable report shows.
pub fn nearest(finding: &Finding) -> &[Excerpt] {
    if finding.verdict == Verdict::Uncertain { &finding.nearest } else { &[] }
}

pub fn day(time: &str) -> &str {
    time.get(..10).unwrap_or(time)
}

pub fn attribution(excerpt: &Excerpt) -> String {
    let page = excerpt.page.map(|page| format!("p. {page}"));
    let read = excerpt.read_at.as_deref().map(|time| format!("read on {}", day(time)));
    let parts = [
        Some(excerpt.title.as_str()),
        excerpt.publisher(),
        excerpt.date.as_deref(),
        page.as_deref(),
        excerpt.place.as_deref(),
        excerpt.is_snippet.then_some("a search snippet"),
        read.as_deref(),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    if parts.is_empty() { excerpt.source.clone() } else { parts.join(", ") }
}

/// For a format that shows nothing around a quote. A cell's value says little without its row.
pub fn with_its_row([before, quote, _]: &[String; 3]) -> String {
    let row = before.rsplit('\n').next().and_then(|line| line.strip_prefix("- "));
    let is_value = !quote.contains(char::is_whitespace) && before.ends_with(": ");
    format!("{}{quote}", row.filter(|_| is_value).unwrap_or_default())
}

impl Outline {
    pub fn heading(&mut self, level: usize, words: &str) {
        self.0.push(Block::Heading(level, words.to_owned()));
    }

    pub fn say(&mut self, label: &str, words: &str) {
        if !words.is_empty() {
            self.0.push(Block::Paragraph(label.to_owned(), words.to_owned()));
        }
    }

    fn list(&mut self, items: Vec<String>) {
        if !items.is_empty() {
            self.0.push(Block::List(items));
        }
    }

    pub fn section(&mut self, heading: &str, items: Vec<String>) {
        if !items.is_empty() {
            self.heading(2, heading);
            self.list(items);
        }
    }

    pub fn review(&mut self, entry: &Entry, decision: Option<&Decision>) {
        self.say("Review", &decision.map(ruling_in_words).unwrap_or_default());
        self.say("Note", &entry.review.note);
        self.0.extend(web_link(entry.url.as_deref()).map(|url| Block::Link("Found on", url)));
    }

    fn claim(&mut self, result: &ClaimResult, entry: &Entry) {
        self.heading(1, &result.claim.text);
        let sourcing = result.finding().and_then(|it| it.sourcing.as_ref());
        let sourcing = sourcing.map_or(String::new(), |it| format!(". {it}."));
        self.say("Plumbline's verdict", &format!("{}{sourcing}", verdict_of(result)));
        self.review(entry, entry.decision_on(result));
        self.say("Why", reason_of(result));
        let Some(finding) = result.finding() else { return };
        finding.remarks.iter().for_each(|remark| self.say("", remark));
        self.say("Next step", finding.next_step.as_deref().unwrap_or_default());
        let Finding { decided_by, checked_at, as_of, .. } = finding;
        self.say(
            "",
            &format!(
                "Decided by {decided_by} on {}, reading the claim as of {as_of}.",
                day(checked_at)
            ),
        );
        if !finding.citations.is_empty() {
            self.heading(2, "Evidence");
            finding.citations.iter().for_each(|cited| self.citation(cited));
        }
        if let Some(correction) = &finding.correction {
            let heading = if correction.holds() {
                "What the evidence says instead"
            } else {
                "⚠ A correction that failed the audit"
            };
            self.heading(2, heading);
            self.say("", &correction.text);
            correction.citations.iter().for_each(|cited| self.citation(cited));
        }
        if !nearest(finding).is_empty() {
            self.heading(2, "The nearest passages");
            for excerpt in nearest(finding) {
                self.say("", &attribution(excerpt));
                self.quote(excerpt);
                self.0.extend(
                    web_link(excerpt.link.as_deref()).map(|url| Block::Link("Source", url)),
                );
            }
        }
        self.section("How the sources were weighed", finding.weighing.clone());
    }

    pub fn quote(&mut self, excerpt: &Excerpt) {
        self.0.push(Block::Quote(
            [&excerpt.before, &excerpt.quote, &excerpt.after].map(String::clone),
        ));
    }

    pub fn citation(&mut self, cited: &Citation) {
        let Citation { excerpt, stance, status, objection, .. } = cited;
        let side = if *stance == Stance::Supports { "for" } else { "against" };
        let state = match cited.decided_by {
            Decider::Nobody => "⚠ Not audited".to_owned(),
            _ if cited.holds() => format!("{status:?}"),
            _ => format!("⚠ {status:?}"),
        };
        self.say(&format!("{state}, cited {side}"), &attribution(excerpt));
        if cited.verbatim {
            self.quote(excerpt);
        } else {
            self.say("Words that were not found in the source", &excerpt.quote);
        }
        self.say("Objection", objection.as_deref().unwrap_or_default());
        self.0.extend(web_link(excerpt.link.as_deref()).map(|url| Block::Link("Source", url)));
        let facts = excerpt.profile.iter().flat_map(|profile| &profile.facts);
        let known = facts.filter_map(|it| {
            Some(format!("{}: {} (from {})", it.label, it.value.as_ref()?, it.from))
        });
        self.list(known.chain(excerpt.licence.iter().map(|it| format!("Licence: {it}"))).collect());
    }
}
