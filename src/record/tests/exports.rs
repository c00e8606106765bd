use serde_json::{Value, json};

use super::{entry, report};
use crate::record::{Entry, Format, Imprint, export, private_sources};

pub const HOSTILE: &str =
    "=1+1;@SUM(A1) </script><img src=x> [a](http://x.org) }\\input{x} 5% \"q\"\nER  - \n# Head";

pub fn written(entry: &Entry, format: Format) -> String {
    export(std::slice::from_ref(entry), format, &Imprint::default(), None).unwrap().text
}

pub fn decided(words: &str, overruled_to: Option<&str>) -> Entry {
    let decision = json!({"overruled_to": overruled_to, "reason": "I rang them.", "at": "2026-06-16T08:00:00Z"});
    let review = json!({"note": "", "decision": decision, "changed_at": ""});
    Entry { review: serde_json::from_value(review).unwrap(), ..entry(words) }
}

#[test]
fn text_stays_text_in_every_format() {
    let mut entry = decided(HOSTILE, None);
    entry.url = Some("javascript:alert(1)".into());
    let html = written(&entry, Format::Html);
    assert!(html.contains("<mark>=1+1;@SUM(A1) &lt;/script&gt;&lt;img src=x&gt;"));
    assert!(!html.contains("<img") && !html.contains("javascript"));
    let markdown = written(&entry, Format::Markdown);
    assert!(markdown.contains(r"> \=1+1;\@SUM(A1) \</script\>\<img src=x\> \[a\](http\://x.org)"));
    assert!(!markdown.contains("\n# Head"));
    let csv = written(&entry, Format::Csv);
    assert!(
        csv.contains(",\"'=1+1;'@SUM(A1) ") && csv.contains(r#"""q"""#) && csv.lines().count() == 2
    );
    assert_eq!(written(&entry, Format::Ris).matches("\nER  -").count(), 1);
    assert!(
        written(&entry, Format::Bibtex).contains(
            r"\textbraceright{}\textbackslash{}input\textbraceleft{}x\textbraceright{} 5\%"
        )
    );
    let review = written(&entry, Format::ClaimReview);
    assert!(!review.contains('<'));
    assert_eq!(serde_json::from_str::<Value>(&review).unwrap()[0]["claimReviewed"], HOSTILE);
}

#[test]
fn a_copy_has_the_verdict_the_quote_and_the_link() {
    assert_eq!(
        written(&decided("Fares fell", Some("TRUE")), Format::Text),
        "FALSE: Fares fell\nOverruled to TRUE by a person on 2026-06-16: I rang them.\n\
         “Fares fell” (Fares fell, Osk Courier, 2024-03-02)\nhttps://example.org/audit#:~:text=cost"
    );
}

#[test]
fn claim_review_takes_only_what_a_person_stands_behind() {
    let entries =
        [entry("Untouched"), decided("Approved", None), decided("Overruled", Some("TRUE"))];
    assert!(export(&entries[..1], Format::ClaimReview, &Imprint::default(), None).is_err());
    let file = export(&entries, Format::ClaimReview, &Imprint::default(), None).unwrap();
    let reviews: Vec<Value> = serde_json::from_str(&file.text).unwrap();
    let rated = reviews.iter().map(|it| {
        json!([it["claimReviewed"], it["reviewRating"]["ratingValue"], it["citation"].is_array()])
    });
    assert_eq!(rated.collect::<Value>(), json!([["Approved", 1, true], ["Overruled", 5, false]]));
}

pub fn changed(words: &str, change: impl FnOnce(&mut Value)) -> Entry {
    let mut report = report(words, "2026-06-15T12:00:00Z");
    change(&mut report["claims"][0]);
    Entry::new(report, None, None).unwrap()
}

fn diary() -> Value {
    let mut excerpt = report("Diary", "")["claims"][0]["citations"][0].clone();
    excerpt["in_library"] = json!(true);
    excerpt
}

#[test]
fn an_uncertain_is_followed_by_its_nearest_passages() {
    let open = changed("Fares fell", |claim| {
        (claim["verdict"], claim["nearest"]) = (json!("UNCERTAIN"), json!([diary()]))
    });
    assert!(
        written(&open, Format::Markdown)
            .contains("## The nearest passages\n\nDiary, Osk Courier, 2024-03-02\n\n> Diary")
    );
    assert!(written(&open, Format::Text).contains("\nNearest passage: “Diary”"));
    assert!(written(&open, Format::Csv).contains(r#""nearest","","Diary""#));
    for format in [Format::Markdown, Format::Text, Format::Csv] {
        assert_eq!(private_sources(std::slice::from_ref(&open), format), ["Diary"]);
    }
}

#[test]
fn a_correction_that_failed_is_marked() {
    let corrected = |status: &str| {
        let mut cited = diary();
        cited["status"] = json!(status);
        let correction = json!({"text": "Fares rose.", "citations": [cited]});
        written(&changed("Fares fell", |claim| claim["correction"] = correction), Format::Markdown)
    };
    assert!(corrected("supported").contains("## What the evidence says instead"));
    assert!(corrected("weak").contains("## ⚠ A correction that failed the audit"));
}

#[test]
fn a_field_of_another_release_is_kept() {
    let entry =
        changed("Fares fell", |claim| claim["trail"]["readings"] = json!([{"title": "Memo"}]));
    assert!(written(&entry, Format::Json).contains("readings"));
}

#[test]
fn private_text_is_named_before_it_is_exported() {
    let with = |field: &str, value: Value| {
        private_sources(
            &[changed("Memo", |claim| claim["citations"][0][field] = value)],
            Format::Html,
        )
    };
    assert!(with("page", json!(1)).is_empty());
    for (field, value) in
        [("in_library", json!(true)), ("link", json!(null)), ("link", json!("http://wiki.lan/a"))]
    {
        assert_eq!(with(field, value), ["Memo"]);
    }
    let uncited = changed("Public", |claim| claim["nearest"] = json!([diary()]));
    assert_eq!(
        [Format::Json, Format::Csv].map(|format| private_sources(
            std::slice::from_ref(&uncited),
            format
        )
        .len()),
        [1, 0]
    );
}
