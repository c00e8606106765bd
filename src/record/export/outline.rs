//! What a readable report says, apart from how Markdown or HTML writes it.

use serde_json::Value;

use super::{one_line, web_link};
use crate::audit::{Citation, Stance, Status};
use crate::record::entry::Entry;
use crate::record::report::{ReportKind, citations, list, spoken, subject, text};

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
}

#[derive(Default)]
struct Outline(Vec<Block>);

pub fn of(entries: &[Entry]) -> Vec<Block> {
    let mut outline = Outline::default();
    for entry in entries {
        match entry.kind() {
            ReportKind::Check => {
                list(&entry.report["claims"]).iter().for_each(|claim| outline.claim(claim, entry))
            }
            ReportKind::Debate => outline.debate(entry),
            ReportKind::Panel => outline.panel(entry),
        }
        outline.section("Disclosure", lines(&entry.report["disclosure"]["summary"]));
    }
    outline.0
}

pub fn for_clipboard(entries: &[Entry]) -> String {
    let mut blocks = Vec::new();
    for entry in entries {
        let claims = entry.report["claims"]
            .as_array()
            .map_or(std::slice::from_ref(&entry.report), Vec::as_slice);
        for claim in claims {
            let mut lines =
                vec![format!("{}: {}", verdict_of(claim, &entry.report), text(&claim["text"]))];
            lines.extend(decision_of(entry));
            let cited = citations(claim.get("citations").unwrap_or(claim));
            for Citation { excerpt, .. } in
                cited.iter().filter(|cited| cited.status == Status::Supported)
            {
                lines.push(format!("“{}” ({})", excerpt.quote, attribution(excerpt)));
                lines.extend(web_link(excerpt.link.as_deref()));
            }
            blocks.push(lines.iter().map(|line| one_line(line)).collect::<Vec<_>>().join("\n"));
        }
    }
    blocks.join("\n\n")
}

/// The four states never share their words.
pub fn verdict_of(claim: &Value, report: &Value) -> String {
    match (text(&claim["state"]), claim["was_said"] == true && claim["verdict"] != "UNCERTAIN") {
        ("checked", true) => format!("{} (on whether this was said)", text(&claim["verdict"])),
        ("checked", false) => text(&claim["verdict"]).to_owned(),
        ("not_checkable", _) => "Not checkable".to_owned(),
        ("failed", _) => "Check failed".to_owned(),
        _ => spoken(&report["kind"]),
    }
}

pub fn decision_of(entry: &Entry) -> Option<String> {
    let decision = entry.review.decision.as_ref()?;
    let what = decision
        .overruled_to
        .map_or("Approved".to_owned(), |to| format!("Overruled to {}", to.name()));
    let reason =
        if decision.reason.is_empty() { ".".to_owned() } else { format!(": {}", decision.reason) };
    Some(format!("{what} by a person on {}{reason}", day(&decision.at)))
}

pub fn day(time: &str) -> &str {
    time.get(..10).unwrap_or(time)
}

fn attribution(excerpt: &crate::retrieve::Excerpt) -> String {
    let page = excerpt.page.map(|page| format!("p. {page}"));
    let parts = [
        Some(excerpt.title.as_str()),
        excerpt.publisher(),
        excerpt.date.as_deref(),
        page.as_deref(),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    if parts.is_empty() { excerpt.source.clone() } else { parts.join(", ") }
}

fn lines(value: &Value) -> Vec<String> {
    list(value).iter().map(|line| text(line).to_owned()).collect()
}

fn percent(share: &Value) -> String {
    share.as_f64().map_or("none".to_owned(), |share| format!("{:.0}%", share * 100.0))
}

impl Outline {
    fn heading(&mut self, level: usize, words: &str) {
        self.0.push(Block::Heading(level, words.to_owned()));
    }

    fn say(&mut self, label: &str, words: &str) {
        if !words.is_empty() {
            self.0.push(Block::Paragraph(label.to_owned(), words.to_owned()));
        }
    }

    fn list(&mut self, items: Vec<String>) {
        if !items.is_empty() {
            self.0.push(Block::List(items));
        }
    }

    fn section(&mut self, heading: &str, items: Vec<String>) {
        if !items.is_empty() {
            self.heading(2, heading);
            self.list(items);
        }
    }

    fn review(&mut self, entry: &Entry) {
        self.say("Review", &decision_of(entry).unwrap_or_default());
        self.say("Note", &entry.review.note);
        self.0.extend(web_link(entry.url.as_deref()).map(|url| Block::Link("Found on", url)));
    }

    fn claim(&mut self, claim: &Value, entry: &Entry) {
        self.heading(1, text(&claim["text"]));
        let confidence = claim["confidence"].as_f64().filter(|&confidence| confidence > 0.0);
        let confidence = confidence.map_or(String::new(), |_| {
            format!(", with {} confidence", percent(&claim["confidence"]))
        });
        self.say(
            "Plumbline's verdict",
            &format!("{}{confidence}", verdict_of(claim, &entry.report)),
        );
        self.review(entry);
        self.say("Why", claim["reason"].as_str().unwrap_or(text(&claim["failure"]["message"])));
        self.say("Next step", text(&claim["next_step"]));
        if claim["state"] == "checked" {
            let [by, on, as_of] =
                ["decided_by", "checked_at", "as_of"].map(|field| text(&claim[field]));
            self.say(
                "",
                &format!("Decided by {by} on {}, reading the claim as of {as_of}.", day(on)),
            );
        }
        if !list(&claim["citations"]).is_empty() {
            self.heading(2, "Evidence");
            citations(&claim["citations"]).iter().for_each(|cited| self.citation(cited));
        }
        if claim["correction"].is_object() {
            self.heading(2, "What the evidence says instead");
            self.say("", text(&claim["correction"]["text"]));
            citations(&claim["correction"]).iter().for_each(|cited| self.citation(cited));
        }
        self.section("How the sources were weighed", lines(&claim["weighing"]));
    }

    fn citation(
        &mut self,
        Citation { excerpt, stance, status, objection, verbatim, .. }: &Citation,
    ) {
        let side = if *stance == Stance::Supports { "for" } else { "against" };
        let warning = if *status == Status::Supported { "" } else { "⚠ " };
        self.say(&format!("{warning}{status:?}, cited {side}"), &attribution(excerpt));
        if *verbatim {
            self.0.push(Block::Quote(
                [&excerpt.before, &excerpt.quote, &excerpt.after].map(String::clone),
            ));
        } else {
            self.say("Words that were not found in the source", &excerpt.quote);
        }
        self.say("Objection", objection.as_deref().unwrap_or_default());
        self.0.extend(web_link(excerpt.link.as_deref()).map(|url| Block::Link("Source", url)));
        let facts =
            excerpt.profile.iter().flat_map(|profile| &profile.facts).map(|fact| {
                match &fact.value {
                    Some(value) => format!("{}: {value} (from {})", fact.label, fact.from),
                    None => format!("{}: unknown ({})", fact.label, fact.from),
                }
            });
        self.list(
            facts
                .chain(excerpt.licence.iter().map(|licence| format!("Licence: {licence}")))
                .collect(),
        );
    }

    fn points(&mut self, points: &Value) {
        for point in list(points) {
            let fails = point["status"] != "supported" && point["needs_source"] != false;
            let answers =
                point["answers"].as_str().map_or(String::new(), |id| format!(", answering {id}"));
            let label = format!("{}{}{answers}", if fails { "⚠ " } else { "" }, text(&point["id"]));
            self.say(&label, text(&point["statement"]));
            self.say("", text(&point["reasoning"]));
            self.say("Stated confidence", text(&point["confidence"]));
            if fails && list(&point["citations"]).is_empty() {
                self.say("Objection", text(&point["objection"]));
            }
            citations(&point["citations"]).iter().for_each(|cited| self.citation(cited));
        }
    }

    fn titled_points(&mut self, heading: &str, points: &Value) {
        if !list(points).is_empty() {
            self.heading(2, heading);
            self.points(points);
        }
    }

    fn opening(&mut self, entry: &Entry) {
        let report = &entry.report;
        self.heading(1, &format!("{}: {}", spoken(&report["kind"]), subject(report)));
        self.say("", text(&report["notice"]));
        let model = report["model"]
            .as_str()
            .map_or("without an LLM".to_owned(), |model| format!("with {model}"));
        self.say(
            "",
            &format!("Held on {} {model}, as of {}.", day(&entry.made_at), text(&report["as_of"])),
        );
        self.review(entry);
        self.say("Thin coverage", &lines(&report["coverage"]["notes"]).join(" "));
    }

    fn contradictions(&mut self, report: &Value) {
        let line = |it: &Value| {
            format!(
                "{}, between {}: {}",
                spoken(&it["severity"]),
                lines(&it["between"]).join(" and "),
                text(&it["explanation"])
            )
        };
        self.section("Contradictions", list(&report["contradictions"]).iter().map(line).collect());
    }

    fn debate(&mut self, entry: &Entry) {
        let (report, jury) = (&entry.report, &entry.report["jury"]);
        self.opening(entry);
        if jury.is_object() {
            self.heading(2, "The jury");
            self.say(
                "Winner",
                &jury["winner"].as_str().map_or("None".to_owned(), |_| spoken(&jury["winner"])),
            );
            self.say("", text(&jury["reason"]));
            self.0.push(Block::Columns(list(&jury["scorecards"]).iter().map(scorecard).collect()));
            self.titled_points("Synthesis", &jury["synthesis"]);
        }
        for round in list(&report["turns"]).chunk_by(|a, b| a["round"] == b["round"]) {
            self.heading(2, &format!("Round {}", round[0]["round"]));
            let column = |turn: &Value| {
                let mut own = Self::default();
                own.heading(3, &spoken(&turn["side"]));
                own.points(&turn["arguments"]);
                own.say("Looked for in vain", &lines(&turn["gaps"]).join(" "));
                own.say("", if turn["concedes"] == true { "This side concedes." } else { "" });
                own.say(
                    "",
                    if turn["failed"] == true { "This turn was lost to a failure." } else { "" },
                );
                own.0
            };
            self.0.push(Block::Columns(round.iter().map(column).collect()));
        }
        self.say("", text(&report["why_it_ended"]));
        self.titled_points("Background", &report["background"]);
        self.contradictions(report);
    }

    fn panel(&mut self, entry: &Entry) {
        let (report, briefing) = (&entry.report, &entry.report["briefing"]);
        self.opening(entry);
        if let Some(overall) = report["faithfulness"].get("overall") {
            let rate = percent(&overall["rate"]);
            self.say(
                "Faithfulness",
                &format!(
                    "{} of {} claims passed the audit ({rate}).",
                    overall["supported"], overall["claims"]
                ),
            );
            let counts = ["claims", "supported", "weak", "unsupported", "missing"];
            let head = ["Stated confidence"]
                .into_iter()
                .chain(counts)
                .map(|name| spoken(&name.into()))
                .collect();
            let row = |tally: &Value| {
                [spoken(&tally["confidence"])]
                    .into_iter()
                    .chain(counts.map(|name| tally[name].to_string()))
                    .collect()
            };
            let rows = list(&report["faithfulness"]["by_confidence"]).iter().map(row);
            self.0.push(Block::Table([head].into_iter().chain(rows).collect()));
        }
        self.titled_points("Briefing", &briefing["findings"]);
        self.titled_points("Where the experts differ", &briefing["disagreements"]);
        self.section("Open questions", lines(&briefing["open_questions"]));
        self.contradictions(report);
        for testimony in list(&report["experts"]) {
            self.heading(2, &spoken(&testimony["seat"]["expert"]));
            self.say(
                "",
                if testimony["failed"] == true {
                    "This expert's work was lost to a failure."
                } else {
                    ""
                },
            );
            self.say("Perspective, not audited", text(&testimony["perspective"]));
            self.points(&testimony["claims"]);
            self.say("Uncertainties", &lines(&testimony["uncertainties"]).join(" "));
            self.say("Follow-up questions", &lines(&testimony["follow_up_questions"]).join(" "));
        }
    }
}

fn scorecard(card: &Value) -> Vec<Block> {
    let line = |name: String, score: &Value| {
        Some(format!("{name} {}. {}", score["value"].as_f64()?, text(&score["explanation"])))
    };
    let parts = ["total", "logic", "evidence_quality", "rebuttal_strength", "citation_accuracy"];
    let parts =
        parts.iter().filter_map(|&name| line(format!("{}:", spoken(&name.into())), &card[name]));
    let penalties =
        list(&card["penalties"]).iter().filter_map(|penalty| line("Penalty:".to_owned(), penalty));
    let lenses = list(&card["lenses"]).iter().filter_map(|lens| {
        Some(format!(
            "{} {}",
            line(format!("{}:", spoken(&lens["lens"])), &lens["score"])?,
            text(&lens["comment"])
        ))
    });
    vec![
        Block::Heading(3, spoken(&card["side"])),
        Block::List(parts.chain(penalties).chain(lenses).collect()),
    ]
}
