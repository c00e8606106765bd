mod draft_exports;
mod exports;
mod fuzz;
mod history;
mod private;
mod rulings;
mod stories;

use serde_json::{Value, json};

use super::Entry;
use crate::audit::Citation;
use crate::check::Trail;
use crate::draft::DraftReport;
use crate::retrieve::{Disclosure, Excerpt};
use crate::text::utf16_len;
use crate::verdict::{Stance, Status};

/// A report of one FALSE claim, in which `words` are the claim, the quote and the source's title.
fn report(words: &str, checked_at: &str) -> Value {
    let excerpt = Excerpt {
        doc_id: "audit".into(),
        title: words.into(),
        quote: words.into(),
        source: "Osk Courier".into(),
        date: Some("2024-03-02".into()),
        link: Some("https://example.org/audit#:~:text=cost".into()),
        ..Excerpt::default()
    };
    let unread = Citation::unread(None, None, Stance::Refutes);
    let cited = Citation { excerpt, status: Status::Supported, verbatim: true, ..unread };
    json!({"version": 1, "disclosure": Disclosure::default(), "claims": [{
        "start": 0, "end": 0, "decided_by": "", "nearest": [], "warnings": [], "was_said": false, "cached": false,
        "trail": Trail::default(), "weighing": [], "disclosure": Disclosure::default(),
        "text": words, "state": "checked", "verdict": "FALSE", "confidence": 0.9, "reason": words,
        "as_of": "2026-06-15", "checked_at": checked_at, "citations": [cited],
    }]})
}

fn entry(words: &str) -> Entry {
    let page = Some("https://news.example.net/barrier".to_owned());
    Entry::new(report(words, "2026-06-15T12:00:00Z"), page, None).unwrap()
}

/// One story, checked at this hour. Each sentence differs from a source that has the same words.
fn draft(sentences: &[&str], hour: u8) -> DraftReport {
    let mut start = 0;
    let mut sentence = |text: &&str| {
        let span = (start, start + utf16_len(text));
        start = span.1 + 1;
        let finding = json!({
            "kind": "figure", "outcome": "differs", "message": text, "draft": text, "start": span.0,
            "end": span.1, "source": text, "working": text, "difference": [{"text": text, "side": "source"}],
            "citations": report(text, "")["claims"][0]["citations"],
        });
        json!({
            "text": text, "start": span.0, "end": span.1, "status": "problem", "findings": [finding],
            "is_allegation": false, "decider": "code", "read_as": text,
        })
    };
    let all: Vec<_> = sentences.iter().map(&mut sentence).collect();
    serde_json::from_value(json!({
        "version": 1, "kind": "draft", "story": "barrier", "text": sentences.join(" "),
        "as_of": "2026-06-15", "checked_at": format!("2026-06-15T{hour:02}:00:00Z"),
        "sources": [{"id": "/desk/audit.pdf", "title": "The audit", "digest": "a1"}],
        "sentences": all, "removed": [], "warnings": [], "disclosure": Disclosure::default(),
    }))
    .unwrap()
}
