use serde_json::{Value, json};

use super::draft;
use super::exports::{HOSTILE, written};
use crate::record::{Entry, Format, Imprint, WordFile, export, private_sources, remove_notes};

/// Its first sentence is confirmed, its second has a dismissed problem, and its third failed.
fn story(change: impl FnOnce(&mut Value)) -> Entry {
    let mut report = json!(draft(&["Fares fell.", "It cost £84m.", "It leaks."], 1));
    let sentences = &mut report["sentences"];
    sentences[0]["status"] = json!("confirmed");
    sentences[0]["findings"][0]["outcome"] = json!("agrees");
    let finding = &mut sentences[1]["findings"][0];
    (finding["draft"], finding["source"]) = (json!("£84m"), json!("£48m"));
    (finding["start"], finding["end"], finding["difference"]) = (json!(20), json!(24), json!([]));
    finding["ruling"] =
        json!({"action": "dismiss", "reason": "Ada rang", "at": "2026-06-16T08:00:00Z"});
    let cited = &mut finding["citations"][0];
    (cited["title"], cited["link"]) = (json!("Ledger"), json!(null));
    (cited["page"], cited["place"]) = (json!(3), json!("cell D4"));
    (sentences[2]["status"], sentences[2]["findings"]) = (json!("failed"), json!([]));
    sentences[2]["failure"] =
        json!({"kind": "network", "message": "No answer.", "next_step": "Retry."});
    change(&mut report);
    Entry::new(report, None, None).unwrap()
}

#[test]
fn a_page_marks_the_draft_up_and_lists_problems_first() {
    let html = written(&story(|_| ()), Format::Html);
    let wanted = [
        "Not signed off:</b> 1 open",
        "<span class=\"problem\"><b>£84m</b></span><span class=\"problem\">.</span><sup>✗2</sup>",
        "<h3>✗ 2. It cost £84m.</h3>",
        "£84m / £48m",
        "Ledger, Osk Courier, 2024-03-02, p. 3, cell D4",
        "Dismissed on 2026-06-16: Ada rang",
        "No answer. Retry.",
        "<h3>✓ 1. Fares fell.</h3>",
    ];
    let places = wanted.map(|words| html.find(words).unwrap_or_else(|| panic!("{words}\n{html}")));
    assert!(places.is_sorted());
    let forged = json!({"name": "Ada", "at": "2026-06-16T09:00:00Z", "digest": "0"});
    assert!(written(&story(|it| it["sign_off"] = forged), Format::Text).contains("Not signed off"));
    assert!(!written(&story(|_| ()), Format::Json).contains("/desk/"));
}

#[test]
fn a_cell_is_quoted_with_its_row_and_a_heading_without_its_marks() {
    let mut report = json!(draft(&["\u{feff}## Fares fall"], 1));
    let cited = &mut report["sentences"][0]["findings"][0]["citations"][0];
    (cited["before"], cited["quote"]) =
        (json!("- Line: Tram\n- Line: Ferry; Fare: "), json!("4.10"));
    let text = written(&Entry::new(report, None, None).unwrap(), Format::Text);
    assert!(text.starts_with("Draft: Fares fall\n") && text.contains("\nFares fall [✗1]\n"));
    assert!(text.contains("\n“Line: Ferry; Fare: 4.10”\n"));
}

#[test]
fn a_drafts_text_stays_text() {
    let entry = Entry::new(json!(draft(&[HOSTILE], 1)), None, None).unwrap();
    assert!(!written(&entry, Format::Html).contains("<img"));
    assert!(!written(&entry, Format::Markdown).contains("\n# Head"));
    let csv = written(&entry, Format::Csv);
    assert!(!csv.contains("\"=") && !csv.contains(";@") && csv.lines().count() == 2);
}

#[test]
fn a_word_file_has_a_comment_on_what_does_not_agree_and_on_what_failed() {
    let original = WordFile { name: "Story.DOCM".into(), base64: String::new() };
    let word = |entries: &[Entry]| {
        export(entries, Format::Docx, &Imprint::default(), Some(original.clone()))
    };
    let file = word(&[story(|_| ())]).unwrap();
    let commented = file.word.unwrap();
    let comments: Vec<_> =
        commented.comments.iter().map(|it| (it.start, it.end, it.paragraphs.join("|"))).collect();
    let problem = "Figure differs: It cost £84m.|Draft / source: £84m / £48m|Working: It cost £84m.|\
        From: Ledger, Osk Courier, 2024-03-02, p. 3, cell D4|“It cost £84m.”|\
        Ruling: Dismissed on 2026-06-16: Ada rang";
    let failed = "Not checked: No answer. Retry.";
    assert_eq!(comments, [(20, 24, problem.to_owned()), (26, 35, failed.to_owned())]);
    assert_eq!(
        (&*file.name, commented.original),
        ("plumbline-fares-fell.docm", Some(original.clone()))
    );

    let masked = word(&[story(|it| it["altered"] = json!("pseudonyms"))]).unwrap();
    assert_eq!(masked.word.unwrap().original, None);
    assert!(word(&[super::entry("Fares fell")]).unwrap_err().message.contains("one draft"));
}

#[test]
fn its_sources_her_reasons_and_its_earlier_wording_are_private() {
    let entry = story(|it| it["removed"] = json!(["He is a crook."]));
    let named = |entry: &Entry, format| private_sources(std::slice::from_ref(entry), format);
    let reason = "Your reason for the ruling on “£84m”";
    assert_eq!(named(&entry, Format::Docx), ["Ledger", reason]);
    assert_eq!(named(&entry, Format::Html), ["Ledger", "The audit", reason]);
    assert!(named(&entry, Format::Json).contains(&"The draft's earlier wording".to_owned()));
    assert!(!written(&entry, Format::Html).contains("crook"));

    let bare = story(remove_notes);
    assert_eq!(named(&bare, Format::Docx), ["Ledger"]);
    assert!(written(&bare, Format::Markdown).contains("Dismissed on 2026-06-16."));
}
