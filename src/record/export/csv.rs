//! One row for each citation or nearest passage, and one for each claim, point or finding that has none.

use super::outline::{Outline, attribution, nearest, reason_of, ruling_in_words, verdict_of};
use super::{findings, one_line, plain, web_link};
use crate::audit::Citation;
use crate::check::ClaimResult;
use crate::draft::{Finding, Sentence};
use crate::record::entry::Entry;
use crate::retrieve::Excerpt;

const HEAD: &str = "id,date,kind,subject,speaker,statement,verdict,confidence,reason,review,note,page,stance,status,objection,quote,title,publisher,source_date,source_kind,link";

pub fn write(entries: &[Entry]) -> String {
    // Excel reads the file as UTF-8 only after this mark.
    let mut file = format!("\u{feff}{HEAD}\r\n");
    for entry in entries {
        let report = &entry.report;
        let claims = report.claims().iter().map(|result: &ClaimResult| {
            let finding = result.finding();
            let confidence = finding.map_or(String::new(), |it| it.confidence.to_string());
            let [text, speaker, statement, reason] =
                [&result.claim.text, "", "", reason_of(result)].map(str::to_owned);
            let cited = finding.iter().flat_map(|it| &it.citations).map(cells_of);
            let near =
                finding.into_iter().flat_map(nearest).map(|it| cells(["", "nearest", ""], it));
            let item = [text, speaker, statement, verdict_of(result), confidence, reason];
            (
                item,
                entry.decision_on(result).map(ruling_in_words),
                cited.chain(near).collect::<Vec<_>>(),
            )
        });
        let points = report.points().into_iter().map(|(speaker, point)| {
            let confidence =
                point.confidence.map_or(String::new(), |it| format!("{it:?}").to_lowercase());
            let objection = point.objection.as_deref().unwrap_or_default();
            let cells = [report.subject(), speaker, &point.statement, "", &confidence, objection];
            let cited = point.citations.iter().map(cells_of).collect();
            (cells.map(str::to_owned), entry.review.decision.as_ref().map(ruling_in_words), cited)
        });
        let sentences = report.draft().into_iter().flat_map(|it| &it.sentences);
        let findings = sentences.flat_map(|sentence| rows_of(report.subject(), sentence));
        for (item, ruling, cited) in claims.chain(points).chain(findings) {
            let kind = format!("{:?}", report.kind()).to_lowercase();
            let review = [ruling, Some(entry.review.note.clone()), entry.url.clone()];
            let own = [
                &[entry.id.clone(), entry.made_at.clone(), kind],
                &item[..],
                &review.map(Option::unwrap_or_default),
            ]
            .concat();
            for cells in if cited.is_empty() { vec![Default::default()] } else { cited } {
                file +=
                    &own.iter().chain(&cells).map(|text| cell(text)).collect::<Vec<_>>().join(",");
                file += "\r\n";
            }
        }
    }
    file
}

/// What is said of an item, a person's ruling on it, and its citations.
type Rows = ([String; 6], Option<String>, Vec<[String; 9]>);

fn rows_of(subject: &str, sentence: &Sentence) -> Vec<Rows> {
    let status = findings::status_of(sentence).1;
    let item = |reason: &str| [subject, "", &sentence.text, status, "", reason].map(str::to_owned);
    let rows = |finding: &Finding| {
        let mut outline = Outline::default();
        outline.finding(&Finding { citations: Vec::new(), ruling: None, ..finding.clone() });
        let reason: Vec<_> = outline.0.iter().flat_map(plain::lines).collect();
        // There is no column for the place, so it goes with the title.
        let placed = |cited: &Citation| {
            let mut cited = cited.clone();
            cited.excerpt.title = attribution(&cited.excerpt);
            cells_of(&cited)
        };
        let ruling = finding.ruling.as_ref().map(findings::ruling_in_words);
        (item(&reason.join(" · ")), ruling, finding.citations.iter().map(placed).collect())
    };
    if sentence.findings.is_empty() {
        let cause = sentence.failure.as_ref().map_or("", |failure| &failure.message);
        return vec![(item(cause), None, Vec::new())];
    }
    sentence.findings.iter().map(rows).collect()
}

fn cells_of(Citation { excerpt, stance, status, objection, .. }: &Citation) -> [String; 9] {
    let [stance, status] =
        [format!("{stance:?}"), format!("{status:?}")].map(|it| it.to_lowercase());
    cells([&stance, &status, objection.as_deref().unwrap_or_default()], excerpt)
}

fn cells(audit: [&str; 3], excerpt: &Excerpt) -> [String; 9] {
    let kind = excerpt.profile.as_ref().and_then(|profile| profile.kind);
    let [stance, status, objection] = audit.map(str::to_owned);
    [
        stance,
        status,
        objection,
        excerpt.quote.clone(),
        excerpt.title.clone(),
        excerpt.publisher().unwrap_or_default().to_owned(),
        excerpt.date.clone().unwrap_or_default(),
        serde_json::json!(kind).as_str().unwrap_or("unknown").to_owned(),
        web_link(excerpt.link.as_deref()).unwrap_or_default(),
    ]
}

/// A spreadsheet runs a cell that starts like a formula, quoted or not. Where it splits at
/// semicolons instead, a cell can start after any of them.
fn cell(text: &str) -> String {
    let defused = |part: &str| {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{}", if is_formula { "'" } else { "" }, part.replace('"', "\"\""))
    };
    format!("\"{}\"", one_line(text).trim().split(';').map(defused).collect::<Vec<_>>().join(";"))
}
