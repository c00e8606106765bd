//! One row for each citation, and one for each claim or point that has none.

use serde_json::Value;

use super::outline::{decision_of, verdict_of};
use super::{one_line, web_link};
use crate::audit::Citation;
use crate::record::entry::Entry;
use crate::record::report::{citations, list, points, subject, text};

const HEAD: &str = "id,date,kind,subject,speaker,statement,verdict,confidence,reason,review,note,page,stance,status,objection,quote,title,publisher,source_date,source_kind,link";

pub fn write(entries: &[Entry]) -> String {
    // Excel reads the file as UTF-8 only after this mark.
    let mut file = format!("\u{feff}{HEAD}\r\n");
    for entry in entries {
        let report = &entry.report;
        let claims = list(&report["claims"]).iter().map(|claim| (String::new(), claim));
        for (speaker, item) in claims.chain(points(report)) {
            let is_claim = item.get("state").is_some();
            let confidence = &item["confidence"];
            let own = [
                entry.id.clone(),
                entry.made_at.clone(),
                format!("{:?}", entry.kind()).to_lowercase(),
                item["text"].as_str().unwrap_or(subject(report)).to_owned(),
                speaker,
                text(&item["statement"]).to_owned(),
                if is_claim { verdict_of(item, report) } else { String::new() },
                confidence
                    .as_f64()
                    .map_or(text(confidence).to_owned(), |number| number.to_string()),
                [&item["reason"], &item["failure"]["message"], &item["objection"]]
                    .into_iter()
                    .find_map(Value::as_str)
                    .unwrap_or_default()
                    .to_owned(),
                decision_of(entry).unwrap_or_default(),
                entry.review.note.clone(),
                entry.url.clone().unwrap_or_default(),
            ];
            let cited: Vec<_> = citations(&item["citations"]).iter().map(cells_of).collect();
            for cells in if cited.is_empty() { vec![Default::default()] } else { cited } {
                file +=
                    &own.iter().chain(&cells).map(|text| cell(text)).collect::<Vec<_>>().join(",");
                file += "\r\n";
            }
        }
    }
    file
}

fn cells_of(Citation { excerpt, stance, status, objection, .. }: &Citation) -> [String; 9] {
    let kind = excerpt.profile.as_ref().and_then(|profile| profile.kind);
    [
        format!("{stance:?}").to_lowercase(),
        format!("{status:?}").to_lowercase(),
        objection.clone().unwrap_or_default(),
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
