//! Text for the clipboard. A verdict comes with its quote and link; any other report comes whole.

use super::outline::{self, Block, Look, Piece, attribution, nearest, ruling_in_words, verdict_of};
use super::{one_line, web_link};
use crate::check::ClaimResult;
use crate::record::entry::Entry;
use crate::record::report::ReportKind;
use crate::verdict::Verdict;

pub fn write(entries: &[Entry]) -> String {
    let mut paragraphs = Vec::new();
    for entry in entries {
        paragraphs.extend(entry.report.claims().iter().map(|result| claim(result, entry)));
        if entry.report.kind() != ReportKind::Check {
            paragraphs
                .push(outline::of(std::slice::from_ref(entry)).iter().flat_map(lines).collect());
        }
    }
    let written = |lines: &Vec<String>| {
        lines.iter().map(|line| one_line(line)).collect::<Vec<_>>().join("\n")
    };
    paragraphs.iter().map(written).collect::<Vec<_>>().join("\n\n").trim_start().to_owned()
}

fn claim(result: &ClaimResult, entry: &Entry) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", verdict_of(result), result.claim.text)];
    lines.extend(entry.decision_on(result).map(ruling_in_words));
    let Some(finding) = result.finding() else { return lines };
    if finding.verdict == Verdict::Uncertain {
        lines.push(finding.reason.clone());
    }
    let cited = finding.citations.iter().filter(|cited| cited.holds()).map(|it| ("", &it.excerpt));
    let nearest = nearest(finding).iter().map(|excerpt| ("Nearest passage: ", excerpt));
    for (label, excerpt) in cited.chain(nearest) {
        lines.push(format!("{label}“{}” ({})", excerpt.quote, attribution(excerpt)));
        lines.extend(web_link(excerpt.link.as_deref()));
    }
    lines
}

pub fn lines(block: &Block) -> Vec<String> {
    match block {
        Block::Heading(_, words) => vec![String::new(), words.clone()],
        Block::Paragraph(label, words) if label.is_empty() => vec![words.clone()],
        Block::Paragraph(label, words) => vec![format!("{label}: {words}")],
        Block::Link(label, url) => vec![format!("{label}: {url}")],
        Block::Quote(words) => vec![format!("“{}”", outline::with_its_row(words))],
        Block::List(items) => items.iter().map(|item| format!("- {item}")).collect(),
        Block::Table(rows) => rows.iter().map(|cells| cells.join(" | ")).collect(),
        Block::Marked(_, pieces) => vec![as_text(pieces)],
        Block::Columns(columns) => columns.iter().flatten().flat_map(lines).collect(),
    }
}

pub fn as_text(pieces: &[Piece]) -> String {
    let written = |Piece { text, look }: &Piece| match look {
        Look::Stressed => format!("*{text}*"),
        Look::Number => format!(" [{text}]"),
        Look::Plain | Look::Sentence(..) => text.clone(),
    };
    pieces.iter().map(written).collect()
}
